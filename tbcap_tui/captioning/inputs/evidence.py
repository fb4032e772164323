"""All that a recipe may see of a table."""

from dataclasses import dataclass
from typing import NamedTuple

from tbcap_tui.captioning.recipes import Task
from tbcap_tui.paper.reading import Position, Rows, Span


class Length(NamedTuple):
    """Of a caption, in words."""

    title: int  # its first sentence
    rest: int


class Neighbour(NamedTuple):
    """Any table of the paper, as far as it tells which sentences are about it."""

    label: str | None
    rows: Rows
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
    paper_title: str | None = None
    section: str | None = None  # the heading over the first mention
    other_captions: tuple[Length, ...] = ()  # of the paper's tables that do not share this one's

    @property
    def task(self) -> Task:
        return "whole" if self.first_sentence is None else "continue"
