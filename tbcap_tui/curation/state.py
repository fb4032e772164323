"""A page's whole state, as each revision stores it."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AliasChoices, BeforeValidator, Field, TypeAdapter

from tbcap_tui.captioning.generated import Generated, Rating
from tbcap_tui.curation.extras import Extras, from_whole_records
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.reading import FILTER_NAMES, FilterName, Reading, Table, check_filters

Decision = Literal["pending", "accepted", "rejected"]
Correction = Literal["link", "caption", "table", "grid", "columns", "body"]
_ExtrasById = Annotated[
    dict[int, Extras], BeforeValidator(from_whole_records), Field(validation_alias=AliasChoices("extras", "given"))
]


@dataclass(frozen=True)
class Kept:
    """A generated caption that the curator chose. It never becomes the table's own caption."""

    basis: str
    generated: Generated


class Pinned(NamedTuple):
    """What a patch's author exported of other pages, which another reader might make something else of."""

    label: str | None
    continued: bool
    mentions: tuple[str, ...]
    continues: str | None
    basis: str | None = None  # with one, it gives only the mentions, and only until the paper's text changes


class Rated(NamedTuple):
    recipe: str
    rating: Rating


@dataclass(frozen=True)
class AuditDraw:
    """Marks a page as drawn for checking, from the pages of one bulk accept."""

    group: str
    population: int


@dataclass(frozen=True)
class PageState:
    reading: Reading
    decision: Decision = "pending"
    decided_by: str | None = None
    reason: str = ""  # for a rejection
    flagged: bool = False
    note: str = ""
    overruled: dict[FilterName, bool] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()
    left_out: tuple[int, ...] = ()
    kept: dict[int, Kept] = field(default_factory=dict)
    ratings: dict[str, Rated] = field(default_factory=dict)  # by a hash of the table's id and the draft
    pinned: dict[int, Pinned] = field(default_factory=dict)
    audit: AuditDraw | None = None
    dismissed: tuple[str, ...] = ()  # of doubts
    extras: _ExtrasById = field(default_factory=dict)  # of imported records
    version: Literal[1] = 1

    @property
    def corrected(self) -> bool:
        """Whether a person disagreed with the machine about anything on the page."""
        return bool(self.corrections or self.overruled or self.left_out)

    @property
    def is_of_records(self) -> bool:
        """Whether it came as records of an export, and so has no source to doubt."""
        return bool(self.extras)

    @property
    def touched(self) -> bool:
        return self.corrected or self.flagged

    @property
    def kept_tables(self) -> list[Table]:
        return [table for table in self.reading.tables if table.id not in self.left_out]

    def table(self, table_id: int) -> Table:
        for table in self.reading.tables:
            if table.id == table_id:
                return table
        raise TbcapError(f"This page has no table {table_id}.")

    def stated(self, table_id: int) -> dict[str, Any]:
        """The fields that the table's imported record came with, and that still hold."""
        extras = self.extras.get(table_id)
        outdated = extras.outdated(self.reading, self.table(table_id), self.decided_by) if extras else ()
        return {name: value for name, value in extras.fields.items() if name not in outdated} if extras else {}

    def verdicts(self, table_id: int | None = None) -> dict[str, bool | None]:
        """The curator's overrule, or else what the reading says. Of an imported record, only edited text is judged."""
        found: dict[str, bool | None] = {name: check.passed for name, check in check_filters(self.reading).items()}
        if extras := self.extras.get(table_id or 1):
            edited = "sentences" in extras.outdated(self.reading, self.table(table_id or 1), self.decided_by)
            stated = extras.fields.get("filters") or {}
            found = {**stated, "three_sentences": found["three_sentences"]} if edited else stated
        return {name: self.overruled.get(name, found.get(name)) for name in FILTER_NAMES}


class Change(NamedTuple):
    """What an edit makes of a page, with words for the history and for undo."""

    kind: str
    summary: str
    state: PageState


STATE_JSON = TypeAdapter(PageState)
