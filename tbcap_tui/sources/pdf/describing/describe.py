"""Puts a paper's description together."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pypdfium2 import PdfPage, PdfTextPage

from tbcap_tui.paper.description import Description
from tbcap_tui.sources.pdf.describing.byline import authors_of
from tbcap_tui.sources.pdf.describing.doi import doi_of
from tbcap_tui.sources.pdf.describing.front import Front
from tbcap_tui.sources.pdf.describing.imprint import arxiv_of, licence_of, url_of, year_of
from tbcap_tui.sources.pdf.describing.metadata import Stated, links_on
from tbcap_tui.sources.pdf.describing.title import title_of
from tbcap_tui.sources.pdf.text.tokens import Style


class Cover(NamedTuple):
    """What needs the first pages open."""

    title: str | None
    authors: tuple[str, ...]
    links: list[str]
    stated: Stated


def cover_of(loaded: Sequence[tuple[PdfPage, PdfTextPage, str]], stated: Stated, style: Style) -> Cover:
    page, text, printed = loaded[0]
    links = links_on(page)
    if len(loaded) > 1 and "Commons" in loaded[1][2] and "Commons" not in printed:  # behind a cover sheet
        links += links_on(loaded[1][0])
    front = Front(page, text, printed)
    title = title_of(front, stated.titles, printed, style)
    return Cover(title.text, authors_of(front, title.lines, stated.authors, printed), links, stated)


def described(cover: Cover, stem: str, pages: Sequence[str], last_pages: Iterable[str]) -> Description:
    """`pages` are the texts from the first on. `last_pages` follow them, perhaps after a gap."""
    title, authors, links, stated = cover
    arxiv = arxiv_of(stem, pages[0])
    doi = doi_of(pages, stated.identifiers, links, title)
    year = year_of(pages, stated.dates)
    licence = licence_of([*pages, *last_pages], stated.rights, links)
    return Description(title, authors, year, doi, url_of(pages, stated.url), licence, arxiv)
