"""What was read from a page. Revisions store these as JSON, so a new field needs a default."""

from dataclasses import dataclass
from string import ascii_uppercase

Box = tuple[int, int, int, int]
Rows = tuple[tuple[str, ...], ...]
Span = tuple[int, int, int, int]  # row, column, rows, columns


@dataclass(frozen=True)
class Caption:
    label: str | None
    sentences: tuple[str, ...]
    box: Box | None = None


@dataclass(frozen=True)
class Table:
    id: int  # from 1, in reading order; edits never renumber or reuse one
    rows: Rows
    header_rows: int = 1
    spans: tuple[Span, ...] = ()
    box: Box | None = None
    caption: int | None = None  # an index into Reading.captions
    notes: tuple[str, ...] = ()  # sentences of the small print under the table
    continued: bool = False  # it carries on a table from the page before


@dataclass(frozen=True)
class Reading:
    columns: int = 1
    sentences: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    captions: tuple[Caption, ...] = ()  # every table caption on the page, linked or not
    doubts: tuple[str, ...] = ()

    def caption_of(self, table: Table) -> Caption | None:
        return None if table.caption is None else self.captions[table.caption]


def caption_letter(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(rounds + 1) if rounds else "")
