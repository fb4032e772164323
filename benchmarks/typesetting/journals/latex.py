"""An article as pdfLaTeX sets it. Its author lets long cells wrap, or breaks them by hand over several rows."""

import html
import re
import subprocess
import textwrap
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.typesetting.journals.articles import Cell, RealTable, plain

CLASSES = ("{article}", "[11pt]{article}", "{llncs}", "{elsarticle}", "{amsart}", "[onecolumn]{IEEEtran}")
FONTS = ("lmodern", "times", "mathptmx", "mathpazo", "txfonts", "charter")
PREAMBLE = r"\usepackage[T1]{fontenc}\usepackage{booktabs,multirow,array,adjustbox}\textwidth=16cm\hoffset=-1cm"
COMMANDS = {"<b>": r"\textbf{", "<i>": r"\textit{", "<sup>": r"\textsuperscript{", "<sub>": r"\textsubscript{"}
SIGN_NAMES = r"- \le \ge \sim \approx ' * \to < > | \alpha \beta \gamma \delta \varepsilon \kappa \lambda \mu \pi"
SIGN_NAMES += r" \rho \sigma \tau \chi \omega \Delta \Phi"
MATHS = dict(zip("−≤≥∼≈′∗→<>|αβγδεκλμπρστχωΔΦ", SIGN_NAMES.split(), strict=True))
SIGNS = {ord(sign): f"${name}$" for sign, name in MATHS.items()} | {ord(sign): rf"\{sign}" for sign in "#$%&_{}"}
SIGNS |= {ord(sign): f"{{{sign}}}" for sign in "[*"} | {ord("‐"): "-", ord("~"): r"$\sim$", ord("^"): r"\^{}"}
LETTER = 0.5  # ems
LONGEST_FLOAT = 30  # lines


class Habits(NamedTuple):
    by_hand: bool  # long cells are broken over several rows
    rules: str  # "book", "rows" or "grid"
    box: str  # the column type of a cell that wraps
    align: str
    room: int  # letters


def typeset(tables: Sequence[RealTable], prose: Sequence[str], random: Random, target: Path) -> bool:
    choice = random.choice
    rules, box = choice(["book", "book", "book", "rows", "grid"]), choice(["p", "p", "L", "L", "m"])
    habits = Habits(random.random() < 0.35, rules, box, choice("lccr"), choice([70, 90, 110]))
    parts = [
        rf"\documentclass{choice(CLASSES)}{PREAMBLE}\usepackage{{{choice(FONTS)}}}",
        r"\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}",
        r"\renewcommand\thetable{\arabic{table}}\begin{document}",
        rf"\renewcommand\arraystretch{{{choice([1, 1, 1.1, 1.3])}}}\tabcolsep={choice([2, 3, 4, 6, 6])}pt",
    ]
    for table in tables:
        parts += [_latex(html.escape(choice(prose))), _float(table, habits), r"\clearpage"]
    target.with_suffix(".tex").write_text("\n\n".join([*parts, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", f"{target.stem}.tex"]
    return not subprocess.run(command, cwd=target.parent, capture_output=True, check=False).returncode


def can_set(table: RealTable) -> bool:
    texts = [table.caption, *(cell.text for cell in table.cells)]
    return table.height <= LONGEST_FLOAT and all(map(_is_known, plain(" ".join(texts))))


def _is_known(character: str) -> bool:
    is_latin = " " <= character <= "ÿ" and character != "\\" and unicodedata.category(character)[0] != "C"
    return is_latin or ord(character) in SIGNS or character in "–—‘’“”†‡"


def _latex(markup: str) -> str:
    def spelt(part: str) -> str:
        if part.startswith("<"):
            return " " if part == "<br>" else COMMANDS.get(part, "}")
        return "".join(filter(_is_known, html.unescape(re.sub(r"\s", " ", part)))).translate(SIGNS)

    return "".join(map(spelt, re.split("(<[^>]*>)", markup)))


def _float(table: RealTable, habits: Habits) -> str:
    widths, wall = table.widths(habits.room), "|" * (habits.rules == "grid")
    top, middle, bottom = (r"\toprule", r"\midrule", r"\bottomrule") if habits.rules == "book" else [r"\hline"] * 3
    lines = [top]
    for y in range(table.height):
        cells = table.covering(y)
        stacks = [_lines(cell, sum(widths[cell.column :][: cell.columns]), habits) * (cell.row == y) for cell in cells]
        for at in range(max(map(len, stacks))):
            texts = (stack[at] if at < len(stack) else (habits.align, "") for stack in stacks)
            parts = (
                rf"\multicolumn{{{cell.columns}}}{{{wall * (not cell.column)}{kind}{wall}}}{{{text}}}"
                for cell, (kind, text) in zip(cells, texts, strict=True)
            )
            lines.append(" & ".join(parts) + r" \\")
        ended = [cell for cell in cells if cell.row + cell.rows == y + 1]
        if y + 1 in (table.header_rows, table.height):
            lines.append(middle if y + 1 == table.header_rows else bottom)
        elif habits.rules != "book":
            lines += [rf"\cline{{{cell.column + 1}-{cell.column + cell.columns}}}" for cell in ended]
        elif y < table.header_rows:
            lines += [rf"\cmidrule(lr){{{c.column + 1}-{c.column + c.columns}}}" for c in ended if c.columns > 1]
    grid = "\n".join([rf"\begin{{tabular}}{{{'l' * table.width}}}", *lines, r"\end{tabular}"])
    fitted = rf"\adjustbox{{max width=\linewidth,max totalheight=.7\textheight}}{{{grid}}}"
    return rf"\begin{{table}}[ht!]\centering\caption{{{_latex(table.caption)}}}\smallskip\small{fitted}\end{{table}}"


def _lines(cell: Cell, letters: float, habits: Habits) -> list[tuple[str, str]]:
    """Its column type and its text, for each row of the source that it takes."""
    align = "l" if not cell.column else "c" if cell.columns > 1 else habits.align
    if len(plain(cell.text)) <= letters:
        return [(align, _latex(cell.text))]
    if habits.by_hand:
        lines = textwrap.wrap(plain(cell.text), round(letters), break_long_words=False, break_on_hyphens=False)
        return [(align, _latex(html.escape(line))) for line in lines]
    return [(f"{habits.box}{{{LETTER * letters:.1f}em}}", _latex(cell.text))]
