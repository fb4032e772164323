"""The tables and paragraphs of a JATS article, ready to be typeset. Text is HTML, with b, i, sup, sub and br."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from lxml.etree import _Element

TAGS = {"bold": "b", "italic": "i", "sup": "sup", "sub": "sub"}
UNCLEAR = "{*}math", "inline-formula", "disp-formula", "graphic", "inline-graphic", "list", "hr"
MOST_COLUMNS = 10
_UNBROKEN = re.compile(r"\S+(?: ± \S+)?")


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    rows: int
    columns: int


@dataclass(frozen=True)
class RealTable:
    cells: list[Cell]
    header_rows: int
    caption: str
    notes: str

    @property
    def height(self) -> int:
        return 1 + max(cell.row for cell in self.cells)

    @property
    def width(self) -> int:
        return max(cell.column + cell.columns for cell in self.cells)

    def covering(self, row: int) -> list[Cell]:
        """From left to right, with those that begin higher."""
        return sorted((c for c in self.cells if c.row <= row < c.row + c.rows), key=lambda cell: cell.column)

    def widths(self, room: float) -> list[float]:
        """In letters. Each column holds its longest word, and those with longer texts share what room is left."""
        texts = [[plain(c.text) for c in self.cells if (c.column, c.columns) == (x, 1)] for x in range(self.width)]
        least = [1 + max(map(len, _UNBROKEN.findall("\n".join(own))), default=2) for own in texts]
        wanted = [max(1 + max(map(len, own), default=0) - word, 0) for own, word in zip(texts, least, strict=True)]
        spare, roots = max(room - sum(least), 0), sum(more**0.5 for more in wanted) or 1
        return [word + min(more, spare * more**0.5 / roots) for word, more in zip(least, wanted, strict=True)]

    def answer(self, number: int) -> dict[str, Any]:
        texts = {(cell.row, cell.column): plain(cell.text) for cell in self.cells}
        return {
            "label": f"Table {number}",
            "caption": plain(self.caption),
            "notes": plain(self.notes),
            "rows": [[texts.get((y, x), "") for x in range(self.width)] for y in range(self.height)],
            "spans": [cell[1:] for cell in self.cells if cell.rows * cell.columns > 1],
            "header_rows": self.header_rows,
            "clear": True,
            "caption_clear": True,
        }


def plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup.replace("<br>", " "))).split())


def paragraphs_of(root: _Element) -> list[str]:
    """They mention no table."""
    texts = (plain(_marked_up(p)) for p in root.iterfind("body//sec/p") if len(p) < 9)
    return [re.sub(r"(?i)\btab", "", text)[:900] for text in texts] or ["Text."]


def tables_of(root: _Element) -> Iterator[RealTable]:
    """Those that can be set plainly."""
    for wrap in root.iter("table-wrap"):
        grids, caption, foot = wrap.findall(".//table"), wrap.find("caption"), wrap.find("table-wrap-foot")
        if len(grids) != 1 or caption is None or next(grids[0].iter(*UNCLEAR), None) is not None:
            continue
        cells, header = _cells_of(grids[0]), len(grids[0].findall("thead/tr"))
        table = RealTable(cells, header, _marked_up(caption), "" if foot is None else _marked_up(foot))
        filled = {cell.row for cell in cells if plain(cell.text)}
        if header and cells and header + 2 <= table.height == len(filled) and table.width <= MOST_COLUMNS:
            yield table


def _marked_up(element: _Element) -> str:
    inner = html.escape(element.text or "") + "".join(
        (_marked_up(child) if isinstance(child.tag, str) else "") + html.escape(child.tail or "") for child in element
    )
    if element.tag in TAGS:
        return f"<{TAGS[element.tag]}>{inner}</{TAGS[element.tag]}>"
    return "<br>" if element.tag == "break" else inner + " " * (element.tag in ("p", "title", "label"))


def _cells_of(table: _Element) -> list[Cell]:
    """Short rows are filled up with empty cells."""
    cells, taken, rows = [], set[tuple[int, int]](), list(table.iter("tr"))
    for y, row in enumerate(rows):
        x = 0
        for cell in row.iterchildren("td", "th"):
            while (y, x) in taken:
                x += 1
            tall, wide = (max(int(cell.get(name) or 1), 1) for name in ("rowspan", "colspan"))
            taken |= {(y + dy, x + dx) for dy in range(tall) for dx in range(wide)}
            cells.append(Cell(" ".join(_marked_up(cell).split()), y, x, min(tall, len(rows) - y), wide))
    width = 1 + max((x for _, x in taken), default=0)
    return cells + [Cell("", y, x, 1, 1) for y in range(len(rows)) for x in range(width) if (y, x) not in taken]
