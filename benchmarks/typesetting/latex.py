"""A random paper in LaTeX, with a table on each page."""

import subprocess

from benchmarks.typesetting import values
from benchmarks.typesetting.tables import random_table

# Each with whether it has two columns, and how it writes a table's label.
CLASSES = [
    ("[10pt]{article}", False, "Table {n}"),
    ("[11pt,a4paper]{article}", False, "Table {n}"),
    ("[12pt]{article}", False, "Table {n}"),
    ("[twocolumn]{article}", True, "Table {n}"),
    ("[conference]{IEEEtran}", True, "TABLE {roman}"),
    ("[aps,twocolumn]{revtex4-2}", True, "TABLE {roman}"),
    ("[aps,preprint]{revtex4-2}", False, "TABLE {roman}"),
    ("{llncs}", False, "Table {n}"),
    ("{elsarticle}", False, "Table {n}"),
    ("{amsart}", False, "Table {n}"),
]
FONTS = ["", "", "{times}", "{times}", "{lmodern}", "[T1]{fontenc}", "{mathptmx}", "{mathpazo}", "{txfonts}"]
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]
PREAMBLE = r"""
\usepackage{xcolor,colortbl,amsmath,amssymb,booktabs,multirow,makecell,pifont,graphicx,array,rotating,adjustbox}
\pdfinfoomitdate=1 \pdftrailerid{} \pdfsuppressptexinfo=-1
\newcommand\labelled[1]{\color[RGB]{#1,0,0}}
"""


def prose(random, sentences):
    return " ".join(values.words(random, random.randint(7, 20)) + "." for _ in range(sentences))


def write_paper(random, target, pages):
    """Returns each page's tables, or None where LaTeX fails."""
    (kind, two_columns, label), font = random.choice(CLASSES), random.choice(FONTS)
    parts, truths, above = (
        [rf"\documentclass{kind}", PREAMBLE, font and rf"\usepackage{font}", r"\begin{document}"],
        [],
        random.random() < 0.7,
    )
    for number in range(1, pages + 1):
        sideways = not two_columns and random.random() < 0.06
        shared = not sideways and random.random() < 0.06
        tables = [random_table(random, 3 if shared else 5 if two_columns else 9) for _ in range(1 + shared)]
        sentences = [values.same(prose(random, 1)) for _ in range(random.randint(1, 3))]
        if random.random() < 0.3:
            sentences.append(
                values.joined(values.same("Here"), values.symbol(random), values.same("is the usual scale."))
            )
        source, caption = values.joined(*sentences)
        fitted = rf"\adjustbox{{max width=\linewidth,max totalheight=0.{2 if shared else 5}\textheight}}"
        cells = r"\par\vspace{5ex}".join(rf"{fitted}{{\labelled{{10}}{table.latex()}}}" for table in tables)
        cells = (
            random.choice(["", r"\small", r"\footnotesize"])
            + rf"\renewcommand\arraystretch{{{random.choice([1, 1.1, 1.3])}}}"
            + cells
        )
        heading = rf"\caption{{\leavevmode{{\protect\normalfont\protect\labelled{{20}}{source}}}}}"
        whole = rf"{heading}\smallskip{{{cells}}}" if above else f"{{{cells}}}{heading}"
        float_name = "sidewaystable" if sideways else "table"
        around = ["", ""] if sideways else [prose(random, random.randint(2, 5)) for _ in range(2)]
        parts += [
            around[0],
            rf"\begin{{{float_name}}}[ht!]\centering{whole}\end{{{float_name}}}",
            around[1],
            r"\clearpage",
        ]
        truths.append(
            [
                {"label": label.format(n=number, roman=ROMAN[number - 1]), "caption": caption, **table.truth()}
                for table in tables
            ]
        )
    target.with_suffix(".tex").write_text("\n\n".join([*parts, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", target.with_suffix(".tex").name]
    return None if subprocess.run(command, cwd=target.parent, capture_output=True, check=False).returncode else truths
