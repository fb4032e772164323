"""What was read from a page. Revisions store these as JSON, so a new field needs a default."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple, get_args

from tbcap_tui.paper.format_1 import OR_WORDS
from tbcap_tui.plain import counted

UNKNOWN = "\ufffd"  # stands for a glyph that could not be read
MISSING_TABLE = "missing_table"  # the kind of doubt whose detail is the label of a table that was not found
UNREAD_TABLE = "unread_table"  # the kind whose box holds a table that only the second reader saw
LOST_TABLES = (MISSING_TABLE, UNREAD_TABLE)
Rows = tuple[tuple[str, ...], ...]
Position = tuple[int, int]  # row and column, from 0
FilterName = Literal["one_column", "single_table", "three_sentences"]
FILTER_NAMES: tuple[FilterName, ...] = get_args(FilterName)
LEAST_SENTENCES = 3
BY_MODEL = "model"  # as `Table.confirmed_by`, which otherwise names a kind of markup


class Box(NamedTuple):
    """In units that run from 0 to 1000 on each axis, whatever the page's shape."""

    x0: int
    y0: int
    x1: int
    y1: int


class Span(NamedTuple):
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True)
class Rival:
    """Another reading of a whole table."""

    rows: Rows
    header_rows: int = 1
    spans: tuple[Span, ...] = ()
    bold: tuple[Position, ...] = ()


@dataclass(frozen=True)
class Doubt:
    kind: str
    table: int | None = None  # a table's id
    caption: int | None = None  # an index into Reading.captions
    cells: tuple[Position, ...] = ()
    detail: str = ""
    rivals: tuple[str, ...] = ()  # what each of the cells more likely says; with no cells, the sentences in question
    rival: Rival | None = None
    box: Box | None = None  # of the rival, where that is another region


# Only what the source showed is noted. `doubts.doubts_of` adds what the reading shows by itself.
Noted = tuple[Annotated[Doubt, OR_WORDS], ...]


@dataclass(frozen=True)
class Caption:
    label: str | None
    sentences: tuple[str, ...]
    box: Box | None = None
    doubts: Noted = field(default=(), compare=False)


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
    sub_caption: str | None = None  # its own, where it shares a caption
    bold: tuple[Position, ...] = ()
    underlined: tuple[Position, ...] = ()
    doubts: Noted = field(default=(), compare=False)
    stated: bool = field(default=False, compare=False)  # markup has the same grid, so no shape of it is suspect
    confirmed_by: str = field(default="", compare=False)  # a witness that agrees with its cells as they stand

    @property
    def squared(self) -> Rows:
        """An imported record's rows can differ in length."""
        width = max(map(len, self.rows), default=0)
        return tuple(row + ("",) * (width - len(row)) for row in self.rows)

    @property
    def is_confirmed_by_markup(self) -> bool:
        return self.stated and self.confirmed_by not in ("", BY_MODEL)

    def span_at(self, row: int, column: int) -> Span:
        return span_at(self.spans, row, column)


@dataclass(frozen=True)
class Cited:
    """Where markup cites a table. The page's sentences are those of the paragraphs that do."""

    section: str | None = None  # the heading over the first of them
    paragraphs: tuple[int, ...] = ()  # the index of each one's first sentence
    mentions: tuple[str, ...] = ()  # the sentences that hold a cross-reference to the table


@dataclass(frozen=True)
class Reading:
    columns: int = 1
    sentences: tuple[str, ...] = ()
    tables: tuple[Table, ...] = ()
    captions: tuple[Caption, ...] = ()  # every table caption on the page, linked or not
    doubts: Noted = field(default=(), compare=False)
    cited: Cited | None = field(default=None, compare=False)  # only for a page of markup

    @property
    def is_for_review(self) -> bool:
        """Whether its page belongs in the queue."""
        return bool(self.tables) or any(doubt.kind in LOST_TABLES for doubt in self.doubts)

    def part_before(self, table: Table) -> Table | None:
        """The table that a continued one carries on, where that ends in the column to its left."""
        own = table.box
        left = [t for t in self.tables if own and t.box and t.box.x1 <= own.x0 and t.box.y1 > own.y0]
        return max(left, key=lambda each: each.box.y1 if each.box else 0, default=None)

    def caption_of(self, table: Table) -> Caption | None:
        return None if table.caption is None else self.captions[table.caption]

    def with_table(self, table: Table) -> "Reading":
        """In place of the one with its id."""
        return replace(self, tables=tuple(table if each.id == table.id else each for each in self.tables))


def caption_letter(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(rounds + 1) if rounds else "")


def span_at(spans: Iterable[Span], row: int, column: int) -> Span:
    """The cell that covers a position, as a span of one by one if it is a plain cell."""
    covering = (s for s in spans if s.row <= row < s.row + s.rows and s.column <= column < s.column + s.columns)
    return next(covering, Span(row, column))


def filled_share(rows: Rows) -> float:
    return sum(bool(cell) for row in rows for cell in row) / (sum(map(len, rows)) or 1)


class Verdict(NamedTuple):
    passed: bool
    evidence: str


def check_filters(reading: Reading) -> dict[FilterName, Verdict]:
    tables, sentences = len(reading.tables), len(reading.sentences)
    return {
        "one_column": Verdict(reading.columns == 1, counted(reading.columns, "column")),
        "single_table": Verdict(tables == 1, counted(tables, "table")),
        "three_sentences": Verdict(sentences >= LEAST_SENTENCES, counted(sentences, "sentence")),
    }
