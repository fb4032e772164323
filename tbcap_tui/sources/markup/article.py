"""A paper as its markup states it."""

from typing import NamedTuple

from tbcap_tui.paper.description import Description
from tbcap_tui.paper.reading import Reading


class Paragraph(NamedTuple):
    heading: str | None  # the nearest one over it
    text: str


class Article(NamedTuple):
    description: Description
    pages: tuple[Reading, ...]  # one for each table, or for the sub-tables of one caption, in the paper's order
    paragraphs: tuple[Paragraph, ...]  # all of the body text
    text: str  # all of the file's text, as the parser gives it. Patches point into it, so it can never change
