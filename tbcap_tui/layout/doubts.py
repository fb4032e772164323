"""Says where a reading could be wrong."""

import re
from collections.abc import Iterable, Iterator

from tbcap_tui.layout.captions import CaptionBlock
from tbcap_tui.layout.floats import FoundTable
from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.glyphs import UNKNOWN
from tbcap_tui.layout.grid import UNMARKED_POWER
from tbcap_tui.layout.reading import Caption, Reading, Table, caption_letter

FAR_CAPTION = 5.0  # text sizes
SPARSE = 0.55  # share of filled cells

_DECIMALS = re.compile(r"[−+-]?\d+\.\d+( [−-]?\d+\.\d+)+")
_RUN_TOGETHER = re.compile(r"[A-Za-z]{20}|\d\.\d+−?\d+\.\d+(?![.\d])")
_NAMES_CELL = re.compile(r"(?:in )?table (\d+)\b.* in row (\d+), column (\d+)")


def table_name(table: Table, reading: Reading) -> str:
    """The screen's number for the table, and the paper's own where it has one."""
    caption = reading.caption_of(table)
    return f"table {table.id}" + (f" (“{caption.label}”)" if caption and caption.label else "")


def caption_name(index: int, caption: Caption) -> str:
    return f"caption {caption_letter(index)} (“{caption.label}”)"


def link_doubts(table: Table, found: FoundTable, rivals: list[int], reading: Reading) -> Iterator[str]:
    name = table_name(table, reading)
    for index in rivals:
        yield f"{caption_name(index, reading.captions[index])} is about as near to table {table.id}: check the link"
    if table.caption is None and table.continued:
        yield f"{name} has no caption and opens the page: check that it continues a table from the page before"
    elif table.caption is None and not rivals:
        yield f"{name} has no caption: check that it is a table"
    elif found.gap > FAR_CAPTION:
        yield f"{name} is far from its caption: check the link, and that no row is missing"
    if found.area.parts > 1:
        yield f"{name} is made of {found.area.parts} separate parts: check that they are one table"
    if not found.area.framed and not found.area.labelled:
        yield f"{name} has no rules or labels to show its edges: check its first and last rows"


def grid_doubts(table: Table, found: FoundTable, reading: Reading) -> Iterator[str]:
    name, grid = table_name(table, reading), found.grid
    cells = [(row, column, text) for row, texts in enumerate(table.rows, 1) for column, text in enumerate(texts, 1)]
    if unreadable := next((cell for cell in cells if UNKNOWN in cell[2]), None):
        yield f"{name} has a character that could not be read, in row {unreadable[0]}, column {unreadable[1]}"
    if grid.garbled:
        row, column = grid.garbled
        yield f"in {name}, the source runs stacked text together, first in row {row + 1}, column {column + 1}"
    if len(table.rows) < 2 or len(table.rows[0]) < 2:
        yield f"{name} has only one {'row' if len(table.rows) < 2 else 'column'}: check its region"
    elif crowded := next(
        (cell for cell in cells[table.header_rows * len(table.rows[0]) :] if _is_crowded(cell[2])), None
    ):
        yield f"{name} has several numbers in row {crowded[0]}, column {crowded[1]}: check for merged cells"
    elif grid.weak_border is not None:
        column = grid.weak_border + 1
        yield f"in {name}, text runs across columns {column} and {column + 1}: check that they are two"
    elif grid.guessed_wraps:
        yield f"in {name}, lines were joined as wrapped cells with no rules to go by: check its rows"
    elif any(
        len(column) > 2 and all(map(UNMARKED_POWER.fullmatch, column))
        for column in zip(*table.rows[table.header_rows :], strict=True)
    ):
        yield f"{name} has a column of values like “104”: check whether they are powers of ten"
    elif grid.filled < SPARSE:
        yield f"{name} has many empty cells: check its rows and columns"


def doubted_cell(table: Table, reading: Reading) -> tuple[int, int] | None:
    """The row and column, from 0, of the first cell of this table that a doubt names."""
    named = (found for found in map(_NAMES_CELL.match, reading.doubts) if found and int(found[1]) == table.id)
    return next(((int(found[2]) - 1, int(found[3]) - 1) for found in named), None)


def caption_doubts(index: int, block: CaptionBlock, garbled: str | None, reading: Reading) -> Iterator[str]:
    caption = reading.captions[index]
    name = caption_name(index, caption)
    if not any(table.caption == index for table in reading.tables):
        yield f"{name} has no table: it may be a picture, on another page, or missed"
    if any(UNKNOWN in sentence for sentence in caption.sentences):
        yield f"{name} has a character that could not be read"
    if garbled:
        yield f"in {name}, the source runs two lines together at “{garbled[:24]}”: check its words and sentences"
    if block.open_ended:
        yield f"text follows {name} closely: check where the caption ends"
    elif not caption.sentences:
        yield f"{name} has no text after its label"


def sideways_doubts(words: Iterable[Word]) -> Iterator[str]:
    """DocBank keeps only the wider spaces of sideways text."""
    if fused := next((word.text for word in words if _RUN_TOGETHER.search(word.text)), None):
        yield f"the sideways text has lost spaces, as in “{fused[:24]}”: check its words and cells"


def _is_crowded(text: str) -> bool:
    return bool(_DECIMALS.fullmatch(text))
