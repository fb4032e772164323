"""The text of a table's paper, from whatever pages of it are imported."""

import re
from contextlib import suppress
from functools import cached_property

from tbcap_tui.captioning.inputs.evidence import Neighbour
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.pages import Page, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.layout.text.mentions import mentions_of
from tbcap_tui.sources.docbank.names import docbank_paper
from tbcap_tui.sources.stored import unpack
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import StoreError
from tbcap_tui.store.models import PageRow

# How "Table" or "Tbl" can start, hyphenated too. Not within "stable", and not the label after a tab.
_MAY_CITE = re.compile(rb"[Tt](?<![a-z\t]t)(?:[Aa][Bb-]|[Bb][Ll])")


class Paper:
    """Reads each page on first need, and stores the reading. Keep one only for the length of a job."""

    def __init__(self, project: Project, page: Page) -> None:
        self._project = project
        self._loaded = {page.id: page}
        with project.db.reading() as tx:
            self.pages = pages.of_paper(tx, page.paper) if page.paper else [pages.by_id(tx, page.id)]
            self.facts = papers.paper(tx, page.paper or page.name)
        self._rows = {row.id: row for row in self.pages}

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        return self._sentences(list(self.pages))

    def mentions(self, label: str | None) -> tuple[str, ...]:
        return mentions_of(label, self._citing_sentences) if label else ()

    def page_before(self, page: Page) -> Page | None:
        number = None if page.number is None else page.number - 1
        stem = page.name.rpartition("_")[0]
        own = self._rows[page.id]
        in_pdf = (
            row for row in self.pages if own.pdf_page and (row.pdf_id, row.pdf_page) == (own.pdf_id, own.pdf_page - 1)
        )
        row = next((row for row in self.pages if row.name == f"{stem}_{number}"), None) or next(in_pdf, None)
        return self._page(row) if row else None

    def source_of(self, page: Page) -> str | None:
        if self._rows[page.id].reads_pdf:
            return "pdf"
        return "docbank" if page.state.has_source and docbank_paper(page.name) else None

    @cached_property
    def _citing_sentences(self) -> tuple[str, ...]:
        return self._sentences([row for row in self.pages if self._may_cite(row)])

    def _may_cite(self, row: PageRow) -> bool:
        """Spares an export from reading most of the pages that hold no table."""
        if row.may_cite is not None:
            return row.may_cite
        with self._project.db.reading() as tx:
            packed = None if pages.proposal(tx, row.id) else pages.source(tx, row.id)
        return packed is None or bool(_MAY_CITE.search(unpack(packed)))

    def _sentences(self, rows: list[PageRow]) -> tuple[str, ...]:
        # Imported records of one paper often share sentences.
        return tuple(dict.fromkeys(sentence for row in rows for sentence in _all_text(self._page(row).state)))

    def _page(self, row: PageRow) -> Page:
        if row.id not in self._loaded:
            with self._project.db.reading() as tx:
                page = self._loaded[row.id] = page_in(tx, row.id)
                newly_read = not page.heads and pages.proposal(tx, row.id) is None
            if newly_read:
                with suppress(StoreError), self._project.db.writing(wait=False) as tx:  # only a cache
                    if pages.proposal(tx, row.id) is None:
                        pages.put_proposal(
                            tx, row.id, READER_VERSION, READING_JSON.dump_json(page.state.reading).decode()
                        )
        return self._loaded[row.id]

    @cached_property
    def tables(self) -> dict[tuple[int, int], Neighbour]:
        """By page and table id. Decided or not, so that a draft does not depend on the order of the work."""
        found = {}
        for page in map(self._page, self.pages):
            reading = page.state.reading
            for table in reading.tables:
                label = caption.label if (caption := reading.caption_of(table)) else None
                sentences = tuple(page.state.stated(table.id).get("sentences", reading.sentences))
                found[page.id, table.id] = Neighbour(label, table.rows, table.notes, sentences)
        return found


def _all_text(state: PageState) -> list[str]:
    return [*state.reading.sentences, *(s for table in state.extras for s in state.stated(table).get("sentences", ()))]
