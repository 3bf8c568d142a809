"""The commands that statements use. One that is in no table here is reported."""

Forms = tuple[tuple[str, str], ...]

# Arguments are in pylatexenc's notation: { is required, [ is optional, * is an optional star.
# These bear only on layout, or stand for what a page shows anyway.
SILENT_MACROS: Forms = (
    ("", "nextsample remainingsamples maketitle noindent indent centering raggedright raggedleft"),
    ("", "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont"),
    ("", "sc scshape sf sffamily relax protect ignorespaces unskip leavevmode strut null fi"),
    ("", "vfill nobreak allowbreak sloppy fussy samepage frenchspacing tightlist FloatBarrier"),
    ("", "makeatletter makeatother arraybackslash endhead endfirsthead endfoot endlastfoot"),
    ("", "hline boldmath unboldmath - / @ !"),
    ("[", "toprule midrule bottomrule pagebreak nopagebreak nolinebreak addlinespace"),
    ("{", "problemname cline hhline pagestyle thispagestyle hypersetup index vphantom linespread"),
    ("{", "usetikzlibrary tikzset pgfplotsset sisetup noalign newlength selectlanguage needspace"),
    ("*{", "vspace enlargethispage"),
    ("[{", "documentclass usepackage captionsetup cmidrule lstset setlist"),
    ("{{", "setlength addtolength fontsize"),
    ("{{{", "definecolor"),
)
# Of these only the last argument is text.
WRAPPER_MACROS: Forms = (
    ("{", "text mbox hbox fbox textrm textsf textsc textup textmd textnormal centerline"),
    ("[[[{{", "parbox"),
    ("[[{", "makebox framebox"),
    ("[{", "shortstack makecell thead"),
    ("{[{", "scalebox"),
    ("{[[{", "raisebox"),
    ("{{", "foreignlanguage"),
    ("*{{{", "resizebox"),
    ("{{{", "multicolumn"),
    ("[{[{[{", "multirow"),
)
OTHER_MACROS: Forms = (
    ("{", "symbol verbatim path phantom hphantom enquote graphicspath uppercase MakeUppercase"),
    ("{", "textsuperscript textsubscript sout st xout cancel uline ul"),
    ("*{", "tag"),
    ("[", "linebreak footnotemark"),
    ("[{", "cellcolor rowcolor footnotetext"),
    ("{{", "href setcounter addtocounter"),
    ("[{{", "rule"),
    ("[[{", "subfigure subfloat"),
    ("{{{", "illustration"),
    ("*[{", "caption subcaption paragraph includegraphics"),
    ("*{[{", "captionof"),
)
ENVIRONMENTS: Forms = (
    ("[{", "tabular longtable"),
    ("{[{", "tabular* tabularx tabulary"),
    ("[[[{", "minipage subfigure subtable"),
    ("[{[{", "wrapfigure wraptable"),
    ("{", "multicols spacing"),
    ("[", "compactitem compactenum"),
)
PLAIN_ENVIRONMENTS = """
    document center flushleft flushright multicols spacing samepage sloppypar framed
    tiny scriptsize footnotesize small normalsize large Large
"""
HEADINGS = (
    *(("section", 2), ("subsection", 3), ("subsubsection", 4)),
    *(("paragraph", 4), ("subparagraph", 4)),
)
# The headings of Polygon's statements.
NAMED_HEADINGS = (
    *(("InputFile", "Input"), ("OutputFile", "Output"), ("Interaction", "Interaction")),
    *(("Scoring", "Scoring"), ("Note", "Note"), ("Notes", "Notes")),
)
MARKS = (
    *(("textsuperscript", "sup"), ("textsubscript", "sub")),
    *((name, "struck") for name in ("sout", "st", "xout", "cancel")),
    *((name, "underlined") for name in ("underline", "uline", "ul")),
)
ROW_ENDS = ("\\", "tabularnewline")
LINE_ENDS = (*ROW_ENDS, "newline", "linebreak", "break")
PARAGRAPH_ENDS = ("par", "smallskip", "medskip", "bigskip", "newpage", "clearpage", "hrule")
SPACES = (" ", "\n", "hfill", "hfil", "enspace", "space", "xspace")
WIDE_SPACES = (("quad", 1), ("qquad", 2), ("hspace", 1))
ACCENTS = frozenset("'`\"^~=.cHkbdruv")
# What pylatexenc's tables lack, or give as a look-alike of the ASCII character.
SYMBOLS = (
    *(("LaTeX", "LaTeX"), ("TeX", "TeX"), ("%", "%"), ("slash", "/")),
    *(("textbar", "|"), ("textless", "<"), ("textgreater", ">"), ("textunderscore", "_")),
    *(("textquotedbl", '"'), ("textquotesingle", "'"), ("textasciigrave", "`")),
    *(("textasciicircum", "^"), ("textbraceleft", "{"), ("textbraceright", "}")),
    *((",", "\xa0"), ("thinspace", "\xa0"), ("nobreakspace", "\xa0"), ("textvisiblespace", "␣")),
    *(("euro", "€"), ("EUR", "€"), ("texteuro", "€"), ("pounds", "£"), ("degree", "°")),
    *(("S", "§"), ("P", "¶"), ("copyright", "©"), ("checkmark", "✓"), ("textellipsis", "…")),
    *(("lq", "\u2018"), ("rq", "\u2019"), ("og", "«\xa0"), ("fg", "\xa0»")),
    *(("glqq", "„"), ("grqq", "“")),
)


def is_among(name: str, macros: Forms) -> bool:
    return any(name in names.split() for _, names in macros)
