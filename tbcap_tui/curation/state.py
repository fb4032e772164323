"""A page's whole state, as each revision stores it."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from tbcap_tui.errors import TbcapError
from tbcap_tui.generated import Generated
from tbcap_tui.layout.filters import FILTER_NAMES, FilterName, check_filters
from tbcap_tui.layout.reading import Reading, Table

Decision = Literal["pending", "accepted", "rejected"]
Correction = Literal["link", "caption", "table", "grid", "columns", "body"]


@dataclass(frozen=True)
class Kept:
    """A generated caption that the curator chose. It never becomes the table's own caption."""

    basis: str
    generated: Generated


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
    audit: AuditDraw | None = None
    given: dict[int, dict[str, Any]] = field(default_factory=dict)  # imported records by table id, as they came
    version: Literal[1] = 1

    @property
    def corrected(self) -> bool:
        """Whether a person disagreed with the machine about anything on the page."""
        return bool(self.corrections or self.overruled or self.left_out)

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

    def verdicts(self, table_id: int | None = None) -> dict[str, bool | None]:
        """The curator's overrule, or else what the reading says. An imported record says it itself, or is silent."""
        if self.given:
            stated = self.given.get(table_id or min(self.given), {}).get("filters") or {}
            return {name: self.overruled.get(name, stated.get(name)) for name in FILTER_NAMES}
        return {name: self.overruled.get(name, check.passed) for name, check in check_filters(self.reading).items()}


class Change(NamedTuple):
    """What an edit makes of a page, with words for the history and for undo."""

    kind: str
    summary: str
    state: PageState


STATE_JSON = TypeAdapter(PageState)
READING_JSON = TypeAdapter(Reading)
