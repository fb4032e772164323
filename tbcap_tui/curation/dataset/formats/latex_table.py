"""A table as a LaTeX float to `\\input`. It needs booktabs, and uses multirow and amssymb where they are loaded."""

import math
import re
from collections.abc import Sequence

from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.curation.dataset.formats.latex_text import escaped, exact, sentence, stand_ins
from tbcap_tui.curation.edits.latex_commands import EXACT, FIT
from tbcap_tui.paper.reading import Table
from tbcap_tui.paper.scripts import Cell, cells_by_row, without_scripts

# A document need not load graphicx, so pdfTeX is asked directly. Other engines do need it.
_FITTING = r"""[1]{{\sbox0{#1}% shrinks a table that is larger than the page
  \dimen0=\dimexpr1pt*\linewidth/(\wd0+65536)\relax \dimen2=\dimexpr ROOMpt*\textheight/(\ht0+\dp0+65536)\relax
  \ifdim\dimen2<\dimen0 \dimen0=\dimen2 \fi \edef\by{\csname strip@pt\endcsname\dimen0}%
  \ifdim\dimen0<1pt \ifnum0\ifdefined\pdfsetmatrix\the\pdfoutput\fi>0
    \dimen0=\by\wd0 \dimen2=\by\ht0 \dimen4=\by\dp0
    \sbox0{\pdfsave\pdfsetmatrix{\by\space0 0 \by}\rlap{\box0}\pdfrestore}\wd0=\dimen0 \ht0=\dimen2 \dp0=\dimen4
  \else\ifdefined\scalebox\sbox0{\scalebox{\by}{\box0}}\fi\fi\fi \leavevmode\box0}}"""
# An article's page, in characters of half an em and in lines.
_PAGE_WIDTH, _PAGE_HEIGHT, _BETWEEN_COLUMNS = 69, 39, 2.4
_SMALL_PRINT, _MOST_ROOM, _LEAST_ROOM = 0.8, 0.85, 0.25
_ADDRESS = re.compile(r"(?:://|www\.)\S+")
_LINE_LENGTHS = (10_000, 100, 70, 50, 40, 30, 24, 18, 14)


def write(captioned: Captioned) -> str:
    table = captioned.table
    texts = (captioned.caption, *table.notes, *map(" ".join, table.rows))
    tabular, room = _tabular(table), _room_beside(captioned.caption, table.notes)
    lines = [
        *[f"% {escaped(captioned.label or '')}"] * bool(captioned.label),
        r"\begin{table}",
        r"\centering",
        *stand_ins(" ".join(texts)),
        *[rf"\providecommand{{{EXACT}}}[2]{{#2}}"] * any(EXACT in line for line in tabular),
        *[r"\providecommand{\multirow}[3]{#3}"] * any(span.rows > 1 for span in table.spans),
        rf"\providecommand{{{FIT}}}{_FITTING}".replace("ROOM", f"{room:.2f}"),
        *[rf"\caption[]{{{sentence(captioned.caption)}}}"] * bool(captioned.caption),
        f"{FIT}{{%",
        *tabular,
        "}",
        *(rf"\par{{\footnotesize {_breakable(note)}\par}}" for note in table.notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _room_beside(caption: str, notes: Sequence[str]) -> float:
    """The share of the page's height that they leave."""
    lines: float = math.ceil(len(caption) / _PAGE_WIDTH) + 2
    lines += _SMALL_PRINT * sum(math.ceil(_SMALL_PRINT * len(note) / _PAGE_WIDTH) for note in notes)
    return min(max(1 - lines * _MOST_ROOM / _PAGE_HEIGHT, _LEAST_ROOM), _MOST_ROOM)


def _breakable(note: str) -> str:
    """A web address can be longer than a line."""
    return _ADDRESS.sub(lambda found: re.sub(r"(?<=\w[/.=])(?=\w)", r"\\allowbreak{}", found[0]), sentence(note))


def _tabular(table: Table) -> list[str]:
    width, rows = max(map(len, table.rows), default=0), list(cells_by_row(table))
    longest = max(_LINE_LENGTHS, key=lambda length: _scale(rows, width, length))
    wrapped = {cell.span.column for row in rows for cell in row if cell.span.columns == 1 and _wrap(cell, longest)}
    columns = "l" + "".join("l" if x in wrapped else "c" for x in range(1, width))
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule"]
    for y, cells in enumerate(rows, 1):
        starting, written, x = {cell.span.column: cell for cell in cells}, [], 0
        while x < width:
            written.append(_cell(starting[x], longest) if x in starting else "")
            x += starting[x].span.columns if x in starting else 1
        lines.append((" & ".join(written) or "{}") + r" \\")  # a row with nothing in it is only room
        if y == table.header_rows:
            lines.append(r"\midrule")
        groups = (cell.span for cell in cells if cell.span.columns > 1 == cell.span.rows and y < table.header_rows)
        lines += [rf"\cmidrule(lr){{{span.column + 1}-{span.column + span.columns}}}" for span in groups]
    return [*lines, r"\bottomrule", r"\end{tabular}%"]


def _cell(cell: Cell, longest: int) -> str:
    text, span = exact(cell.text), cell.span
    text = "{}" * text.startswith("(") + text  # \cmidrule would take it for its trimming
    text = rf"\underline{{{text}}}" if cell.underlined else text
    text = rf"\textbf{{{text}}}" if cell.bold else text
    if length := _wrap(cell, longest):
        text = rf"\parbox[t]{{{length / 2:g}em}}{{\raggedright\strut {text}\strut}}"
    text = rf"\multirow{{{span.rows}}}{{*}}{{{text}}}" if span.rows > 1 else text
    return rf"\multicolumn{{{span.columns}}}{{c}}{{{text}}}" if span.columns > 1 else text


def _wrap(cell: Cell, longest: int) -> int:
    """The length of the cell's lines, or 0 for one line. An underline cannot be broken."""
    if len(cell.text) <= longest or cell.underlined:
        return 0
    text = without_scripts(cell.text)
    # Capitals are wider. \multirow makes no room for more lines than it has rows.
    word = max((len(each) + sum(map(str.isupper, each)) / 2 for each in text.split()), default=0)
    least = max(word * 1.2, 1.4 * len(text) / cell.span.rows if cell.span.rows > 1 else 0)
    length = max(longest * cell.span.columns, math.ceil(least))
    return length if length < min(len(text), _LINE_LENGTHS[0] // 5) else 0


def _scale(rows: Sequence[Sequence[Cell]], width: int, longest: int) -> float:
    """About how far the table must shrink, with its cells wrapped at that length."""
    columns, height = [0.0] * width, 0
    for row in rows:
        lines = 1
        for cell in row:
            length, (_, x, tall, wide) = _wrap(cell, longest), cell.span
            columns[x : x + wide] = [max(each, (length or len(cell.text)) / wide) for each in columns[x : x + wide]]
            lines = max(lines, math.ceil(len(cell.text) / length) if length and tall == 1 else 1)
        height += lines
    return min(1, _PAGE_WIDTH / (sum(columns) + _BETWEEN_COLUMNS * width or 1), _PAGE_HEIGHT / (height or 1))
