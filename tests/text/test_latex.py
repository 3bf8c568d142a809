import random
import re

import pytest

from judge.text.latex.reading import latex_to_markdown
from judge.text.latex.writing import escaped, markdown_to_latex
from judge.text.markup import faults_in, markdown_parser

FIGURES = (("map", "map.png"), ("a_b c.png", "a_b c.png"))
INPUTS = (("limits", r"\def\most{9}Limits."), ("loop", r"\input{loop}\input{loop}"))


def read(latex: str) -> str:
    return latex_to_markdown(latex, dict(FIGURES).get, dict(INPUTS).get).removesuffix("\n")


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
        (r"\href{https://a.test/%20#b}{c} \href{file:x}{d}", "[c](https://a.test/%20#b) d"),
        (r"a\footnote{b} \unknown{c}", "a (b) c"),
        (r"\illustration{0.3}{map}{A \emph{map}}", "![A map](map.png)"),
        (r"\illustration{0.3}{lost}{A map}", "*A map*"),
        (r"\includegraphics[width=2cm]{a_b c.png}", "![](a_b%20c.png)"),
        (r"\begin{tikzpicture}\draw (0,0);\end{tikzpicture}", r"\[figure\]"),
        (r"\ref{x}\begin{figure}[h]\caption{A}\label{x}\end{figure}", "1\n\n*A*"),
        (r"\begin{quote}a\end{quote}", "> a"),
        (r"\begin{description}\item[a] b\end{description}", "- **a** b"),
        (
            r"\begin{enumerate}\item a\begin{itemize}\item b\end{itemize}\item c\end{enumerate}",
            "1. a\n\n   - b\n\n2. c",
        ),
        (
            r"\begin{tabular}{|l|r|}\hline\multicolumn{2}{c}{a}\\$|x|$&b\\\hline\end{tabular}",
            "| a |  |\n| --- | --: |\n| $\\|x\\|$ | b |",
        ),
        (r"$ a $ \(\mbox{b}\) $\nosuch$", r"$a$ $\text{b}$ `\nosuch`"),
        (r"a \[x\] b", "a\n\n$$\nx\n$$\n\nb"),
        (r"\begin{align*}a&=b\end{align*}", "$$\n\\begin{aligned}a&=b\\end{aligned}\n$$"),
        (r"\newcommand{\under}[2][n]{#1\le#2}$\under{k}, \under[a]b$", r"$n\le k, a\le b$"),
        (r"\input{limits} $\most$\input{lost}\input{loop}", "Limits. $9$"),
        (r"\def\a{\a\a}\a b", "b"),
        ("{" * 1000 + "a", "a"),
        (r"a \'\frac\verb", "a"),
    ],
)
def test_reading(latex, markdown):
    assert read(latex) == markdown


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"1. *a* \_b\_ <i> [c](d) \$e\$ \&lt;", "1. *a* _b_ &lt;i&gt; [c](d) $e$ &amp;lt;"),
        ("- a", "- a"),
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
    ],
)
def test_round_trip(markdown):
    assert html(read(write(markdown))) == html(markdown)


@pytest.mark.parametrize("text", ["#$%&_{}~^\\<>|[]*", "a--b ''c'' \"d\" `e`", "åЖ…"])
def test_escaped_text_reads_back(text):
    (inline,) = (token for token in markdown_parser().parse(read(escaped(text))) if token.children)
    assert "".join(child.content for child in inline.children) == text
