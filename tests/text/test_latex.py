import random
import re

import pytest

from judge.text.latex.reading import NoFigure, read_latex
from judge.text.latex.writing import escaped, markdown_to_latex
from judge.text.markup import faults_in, markdown_parser

FIGURES = (("map", "map.png"), ("a_b c.png", "a_b c.png"))
INPUTS = (("limits", r"\def\most{9}Limits."), ("loop", r"\input{loop}\input{loop}"))


def find_figure(name: str) -> str:
    if name not in dict(FIGURES):
        raise NoFigure(f"the figure {name} is missing.")
    return dict(FIGURES)[name]


def read(latex: str) -> str:
    return read_latex(latex, find_figure, dict(INPUTS).get).markdown.removesuffix("\n")


def reported(latex: str) -> str:
    return "\n".join(gap.message for gap in read_latex(latex, find_figure, dict(INPUTS).get).gaps)


def write(markdown: str) -> str:
    return markdown_to_latex(markdown, dict(FIGURES).get).removesuffix("\n")


def html(markdown: str) -> str:
    return markdown_parser().render(markdown).strip()


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        ("\\problemname{X}\na % gone\n b\n \nc%\n\nd\\nextsample", "a b\n\nc\n\nd"),
        (r"\section*{Input} a \begin{Output}b\end{Output}", "## Input\n\na\n\n## Output\n\nb"),
        (r"\textbf{a }b {\em c} {\tt d--e} \textsc{f}", "**a** b *c* `d--e` f"),
        (r"``a''---\"o\ss{} \'{\i}~\% \ldots", "“a”—öß í\xa0% …"),
        (r"\verb|%a_{| \texttt{\{\textbackslash\^{}\}}", r"`%a_{` `{\^}`"),
        ("\\begin{lstlisting}[language=C]\na % ```\n\\end{lstlisting}", "````\na % ```\n````"),
        (r"a\\b\\", "a\\\nb"),
        (r"\noindent a\vskip 1cm plus 2pt b\hspace{1em}c\vspace{2mm}", "a\n\nb c"),
        (
            r"\href{https://a.test/%20#b}{c} \href{tool.py}{d}",
            "[c](https://a.test/%20#b) [d](tool.py)",
        ),
        (r"if a:\\\quad b\\~~c", "if a:\\\n&nbsp;&nbsp;&nbsp;&nbsp;b\\\n&nbsp;&nbsp;c"),
        (r"a\footnote{b}", "a (b)"),
        (r"\illustration{0.3}{map}{By \emph{me}}", "[![](map.png){width=100%} By *me*]{aside=30}"),
        (r"\includegraphics[width=2cm]{a_b c.png}", "![](a_b%20c.png){width=2cm}"),
        (
            r"\begin{minipage}{.5\textwidth}\includegraphics[width=0.8\linewidth]{map}\end{minipage}",
            "![](map.png){width=40%}",
        ),
        (r"10\textsuperscript{9} H\textsubscript2O", "10[9]{.sup} H[2]{.sub}O"),
        (
            r"\sout{a \underline{b}} {\color{red}c}",
            "[a]{.struck} [[b]{.underlined}]{.struck} [c]{.red}",
        ),
        (r"5\euro, \pounds 3, $2\euro$", "5€, £3, $2€$"),
        (r"\SI{5}{\metre} \qty{e9}{\kilo\byte\per\second}", "5\xa0m 10⁹\xa0kB\xa0s⁻¹"),
        (r"\def\most{100000}\num{\most} $n\le\num{12345}$", "100\xa0000 $n\\le\\text{12~345}$"),
        (r"\verb|a  b| and \verb| c |, \verb*|d e|", "`a  b` and `  c  `, `d␣e`"),
        ("\\begin{alltt}\n a  % $\n  \\textbf{b}\n\\end{alltt}", "```\n a  % $\n  b\n```"),
        (r"\verbatiminput{limits}", "```\n\\def\\most{9}Limits.\n```"),
        (r"\newenvironment{x}[1]{\bf #1:}{.}\begin{x}{a}b\end{x} c", "**a:b.** c"),
        (r"\let\b\textbf\b{a}", "**a**"),
        (r"\ref{x}\begin{figure}[h]\caption{A}\label{x}\end{figure}", "1\n\n*Figure 1: A*"),
        (
            r"\begin{table}\caption{A}\end{table}\begin{table}\label{x}\caption{B}\end{table}\cref{x}",
            "*Table 1: A*\n\n*Table 2: B*\n\nTable 2",
        ),
        (r"\section{Rules}\label{x}See \ref{x}", "## Rules\n\nSee “Rules”"),
        (
            r"\begin{align}a\nonumber\\b\label{x}\end{align}\eqref{x}",
            "$$\n\\begin{aligned}a \\\\b \\qquad\\text{(1)}\\end{aligned}\n$$\n\n(1)",
        ),
        (
            r"\begin{enumerate}[start=3]\item a\item\label{x}b\end{enumerate}\ref{x}",
            "3. a\n4. b\n\n4",
        ),
        (r"\begin{enumerate}[(i)]\item a\item b\end{enumerate}", "- **(i)** a\n- **(ii)** b"),
        (r"\begin{enumerate}[label=\Alph*:]\item a\end{enumerate}", "- **A:** a"),
        (r"\begin{quote}a\end{quote}", "> a"),
        (r"\begin{description}\item[a] b\end{description}", "- **a** b"),
        (
            r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
            "1. a\n\n   - b\n\n2. c",
        ),
        (
            r"\begin{tabular}{|l|r|}\hline\multicolumn{2}{c}{a}\\$|x|$&b\\\hline\end{tabular}",
            "|  |  |\n| --- | --: |\n| [a]{columns=2} |  |\n| $\\|x\\|$ | b |",
        ),
        (r"$ a $ \(\mbox{b $c_{1}$}\)", r"$a$ $\text{b }c_{1}\text{}$"),
        (r"a \[x\] b", "a\n\n$$\nx\n$$\n\nb"),
        (r"\begin{align*}a&=b\end{align*}", "$$\n\\begin{aligned}a&=b\\end{aligned}\n$$"),
        (r"\newcommand{\under}[2][n]{#1\le#2}$\under{k}, \under[a]b$", r"$n\le k, a\le b$"),
        (r"\input{limits} $\most$", "Limits. $9$"),
    ],
)
def test_reading(latex, markdown):
    assert (read(latex), reported(latex)) == (markdown, "")


@pytest.mark.parametrize(
    ("latex", "markdown", "report"),
    [
        (r"a \unknown{b}{c}", r"a `\unknown`{b}{c}", r"\unknown is not understood"),
        (r"\cite[p]{b}", r"`\cite`\[p\]{b}", r"\cite is not understood"),
        (r"\SI{5}{\furlong}", r"`\SI`{5}{`\furlong`}", r"\furlong is not understood"),
        (r"\begin{odd}a\end{odd}", "a", r"\begin{odd} is not understood"),
        (r"\begin{tikzpicture}\draw (0,0);\end{tikzpicture}", r"\[figure\]", "only LaTeX can"),
        (r"\illustration{0.3}{lost}{A map}", r"[\[figure\] A map]{aside=30}", "lost is missing"),
        (r"\includegraphics[angle=90]{map}", "![](map.png)", "angle=90 is not applied"),
        (r"\href{file:x}{d}", "d", "file:x is no web address"),
        (r"\textcolor{teal}{a}", "a", "teal is a colour that is not shown"),
        (r"\begin{alltt}a\sout{b}\end{alltt}", "```\nab\n```", "shown as plain"),
        (r"\ref{x}", "??", r"\ref{x} refers to nothing"),
        (r"$\nosuch$", r"`\nosuch`", "Unknown command"),
        (r"a\input{lost}", "a", "lost could not be read"),
        (r"a\input{loop}", "a", "could not be read"),
        (r"\def\a{\a\a}\a b", "b", r"\a expands too far"),
        (r"\renewcommand{\labelenumi}{x}", "", "cannot be redefined"),
        (r"a\end{center}b", "ab", "not valid LaTeX"),
        ("a}b", "ab", "closes nothing"),
        ("{" * 51 + "a", "```\n" + "{" * 51 + "a\n```", "nested more than 50 deep"),
    ],
)
def test_what_cannot_be_shown_is_reported(latex, markdown, report):
    assert read(latex) == markdown and report in reported(latex)


@pytest.mark.parametrize(
    ("rows", "has_heading"),
    [
        (r"a&b\\1&2\\3&4", False),
        (r"\hline a&b\\\hline 1&2\\\hline 3&4\\\hline", False),
        (r"\hline a&b\\\hline 1&2\\\hline", False),
        (r"\hline a&b\\\hline 1&2\\3&4\\\hline", True),
        (r"\hline a&b\\\hline\hline 1&2\\\hline 3&4\\\hline", True),
        (r"a&b\\\hline 1&2", True),
        (r"\toprule a&b\\\midrule 1&2\\\bottomrule", True),
        (r"\textbf{a}&\bf b\\1&2", True),
    ],
)
def test_a_heading_is_a_row_that_looks_like_one(rows, has_heading):
    first = read(rf"\begin{{tabular}}{{ll}}{rows}\end{{tabular}}").partition("\n")[0]
    assert first == ("| a | b |" if has_heading else "|  |  |")


@pytest.mark.parametrize(("name", "tag"), [("enumerate", "<ol>"), ("itemize", "<ul>")])
def test_lists_in_a_row_stay_apart(name, tag):
    shown = html(read(rf"\begin{{{name}}}\item a\end{{{name}}}" * 3))
    assert shown.count(tag) == 3 and "//" not in shown


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"1. *a* \_b\_ <i> [c](d) \$e\$ \&lt;", "1. *a* _b_ &lt;i&gt; [c](d) $e$ &amp;lt;"),
        ("- a", "- a"),
        (r"[a]\{.sup\}", "[a]{.sup}"),
        (r"a!\sout{\textbf{(b)}}(c)", "a!<s><strong>(b)</strong></s>(c)"),
        (
            r"\href{http://a.test}{b\textsuperscript{c}}",
            '<a href="http://a.test">b<sup>c</sup></a>',
        ),
        (r"\# a", "# a"),
        ("1$x$2", '1<span class="math inline">x</span>2'),
        (r"a\textbf{(b)}c", "a<strong>(b)</strong>c"),
        (r"\texttt{a}\texttt{b}", "<code>ab</code>"),
        (r"a!\href{http://a.test}{b}", 'a!<a href="http://a.test">b</a>'),
    ],
)
def test_markup_survives_its_neighbours(latex, shown):
    assert html(read(latex)) == f"<p>{shown}</p>"


@pytest.mark.parametrize(
    "latex",
    [
        r"\textcolor{" * 1000,
        r"\item[" * 1000,
        r"\sqrt[" * 40,
        r"\begin{itemize}\item" * 1000,
        r"\def\a#1{\a{#1#1#1#1}}\a{x}",
        "$" + "{" * 1000,
        "\\verb",
        "\ud800$\ud800$",
        "x" * 300_000,
    ],
    ids=lambda latex: ascii(latex[:20]),
)
def test_malformed_text_keeps_its_words(latex, tmp_path):
    markdown = read("start " + latex)
    assert "start" in markdown
    assert not list(faults_in(markdown, tmp_path))


def test_random_text_leaves_no_bad_formula(tmp_path):
    pieces = [
        *"{}[]$$$&|`*_^%#~\\ \n1a-!",
        *re.findall(
            r"\S+", r"$$ \[ \] \\ \$ \verb \item \textbf{ \emph{ \texttt{ \def\a \a #1 \' \frac"
        ),
        *re.findall(
            r"\S+", r"$x$ $\bad$ \section{ \footnote{ \href{http://a.test} \multicolumn{2} \text{"
        ),
        *(
            rf"\{end}{{{name}}}"
            for end in ("begin", "end")
            for name in ("itemize", "quote", "align")
        ),
        r"\begin{tabular}{ll}",
        "\n\n",
    ]
    generator = random.Random(1)
    for _ in range(1000):
        latex = "".join(generator.choices(pieces, k=generator.randint(1, 30)))
        assert not list(faults_in(read(latex), tmp_path)), latex


def test_no_word_is_lost_without_a_report():
    pieces = [
        *("WORD" for _ in range(12)),
        *"{}}}[]$&~ *",
        *re.findall(
            r"\S+", r"\\ \item \item[ \textbf{ \sout{ \footnote{ \caption{ \odd \odd{ \par"
        ),
        *re.findall(r"\S+", r"\section{ \mbox{ \multicolumn{2}{c}{ \textcolor{red}{ \tt \hline \c"),
        *(rf"\{end}{{{it}}}" for end in ("begin", "end") for it in ("enumerate", "quote", "odd")),
        *(r"\begin{tabular}{ll}", r"\end{tabular}", "\n\n"),
    ]
    generator, unreported = random.Random(2), 0
    for _ in range(1500):
        chosen = generator.choices(pieces, k=generator.randint(1, 8))
        # A ] or * straight after a command is its option, so there a word is no text.
        latex = re.sub(r"(\\\\|\\section|\\caption) *\[", r"\1{}[", " ".join(chosen))
        if not reported(latex):
            unreported += 1
            text = re.sub("<[^>]*>", "", html(read(latex)))
            assert text.count("ORD") == latex.count("WORD"), latex
    assert unreported > 200


@pytest.mark.parametrize(
    ("markdown", "latex"),
    [
        ("a ≤ b < c", r"a {$\leq$} b {\textless} c"),
        ("## A & B", r"\section*{A \& B}"),
        ("*a* **b** `c_d`", r"\emph{a} \textbf{b} \texttt{c\_d}"),
        ("- [a]", "\\begin{itemize}\n\\item {[}a{]}\n\\end{itemize}"),
        ("3. a", "\\begin{enumerate}\n\\item[3.] a\n\\end{enumerate}"),
        ("```\na_b\n```", "\\begin{verbatim}\na_b\n\\end{verbatim}"),
        ("```\n\\end{verbatim}\n```", "\\noindent\n\\texttt{{\\textbackslash}end\\{verbatim\\}}"),
        ("$a \\lt b$\n\n$$x$$", "$a < b$\n\n\\[x\\]"),
        (r"$\input{a}$", r"\texttt{{\textbackslash}input\{a\}}"),
        ("[a](https://a.test/#b) [c](d)", r"\href{https://a.test/\#b}{a} c"),
        ("![a](a_b%20c.png)", r"\includegraphics[width=0.6\textwidth]{a_b c.png}"),
        ("![a](lost.png)", r"\emph{a}"),
    ],
)
def test_writing(markdown, latex):
    assert write(markdown) == latex


@pytest.mark.parametrize(
    "markdown",
    [
        "| a | b |\n| --- | --: |\n| $\\|x\\|$ | `y` |",
        "> a\\\n> b",
        "1. a\n2. **b** $c$",
        "`a  b` and ``a`b``",
        "10[9]{.sup} [a *b*]{.struck} [c]{.red}",
        "|  |  |\n| --- | --- |\n| a | b |\n| c | d |",
    ],
)
def test_round_trip(markdown):
    assert html(read(write(markdown))) == html(markdown)


@pytest.mark.parametrize("text", ["#$%&_{}~^\\<>|[]*", "a--b ''c'' \"d\" `e`", "åЖ…"])
def test_escaped_text_reads_back(text):
    (inline,) = (token for token in markdown_parser().parse(read(escaped(text))) if token.children)
    assert "".join(child.content for child in inline.children) == text
