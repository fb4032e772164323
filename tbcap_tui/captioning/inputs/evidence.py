"""All that a recipe may see of a table, and what comes of it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tbcap_tui.paper.reading import Position, Rows, Span

Task = Literal["continue", "whole"]


class Neighbour(NamedTuple):
    """Any table of the paper, as far as it tells which sentences are about it."""

    label: str | None
    rows: Rows
    notes: tuple[str, ...]
    page_sentences: tuple[str, ...]
    first_sentence: str = ""  # which the task of continuing gives away


@dataclass(frozen=True)
class Evidence:
    """Every reference, of other tables too, is kept out of here, so no recipe can read it."""

    rows: Rows
    header_rows: int = 1
    spans: tuple[Span, ...] = ()
    label: str | None = None
    first_sentence: str | None = None  # None asks for a whole caption
    notes: tuple[str, ...] = ()
    page_sentences: tuple[str, ...] = ()
    paper_sentences: tuple[str, ...] = ()  # every imported page of the paper in order, this one included
    mentions: tuple[str, ...] = ()
    bold: tuple[Position, ...] = ()
    underlined: tuple[Position, ...] = ()
    neighbours: tuple[Neighbour, ...] = ()  # this table too
    place: int = 0  # among them

    @property
    def task(self) -> Task:
        return "whole" if self.first_sentence is None else "continue"
