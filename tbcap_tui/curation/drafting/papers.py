"""The text of a table's paper, from whatever pages of it are imported."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from tbcap_tui.captioning.inputs.evidence import Neighbour
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.pages import Page, page_in, stored_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.labels import Place, cites, place_labelled, places_named
from tbcap_tui.paper.names import docbank_paper
from tbcap_tui.sources.docbank.glance import may_cite
from tbcap_tui.sources.docbank.source import unpack
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import StoreError
from tbcap_tui.store.papers import Leaf, StoredPaper


class Paper:
    """Reads each page on first need, and stores the reading. Keep one only for the length of a job."""

    def __init__(self, project: Project, stored: StoredPaper, loaded: Iterable[Page]) -> None:
        self.project, self.facts, self.pages = project, stored.facts, stored.pages
        self._loaded = {page.id: page for page in loaded}
        self._rows = {row.id: row for row in self.pages}
        self._order = {row.id: at for at, row in enumerate(self.pages)}
        self._citing: dict[Place, dict[tuple[int, int], str]] = defaultdict(dict)  # by page and sentence

    @staticmethod
    def of(project: Project, page: Page, others: Iterable[Page] = ()) -> "Paper":
        with project.db.reading() as tx:
            return Paper(project, papers.of_pages(tx, [page.id])[page.paper or page.name], [*others, page])

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        # Imported records of one paper often share sentences.
        return tuple(dict.fromkeys(each for page in self._pages(self.pages) for each in _all_text(page.state)))

    @cached_property
    def text_digest(self) -> str:
        return digest(self.sentences)

    def mentions(self, label: str | None) -> tuple[str, ...]:
        if label is None or (place := place_labelled(label)) is None:
            return ()
        for page in self._pages([*self._unsearched.pop(None, ()), *self._unsearched.pop(place, ())]):
            for at, sentence in enumerate(_all_text(page.state)):
                for named in places_named(sentence) if "ab" in (low := sentence.lower()) or "tbl" in low else ():
                    self._citing[named][self._order[page.id], at] = sentence
        return tuple(dict.fromkeys(each for _, each in sorted(self._citing[place].items()) if cites(each, label)))

    def page_before(self, page: Page) -> Page | None:
        """None too where it is known to hold no table."""
        own, stem = self._rows[page.id], page.name.rpartition("_")[0]
        row = self._places.get(f"{stem}_{None if page.number is None else page.number - 1}")
        row = row or self._places.get((own.pdf_id, (own.pdf_page or 0) - 1))
        return self._pages([row])[0] if row and (row.is_revised or not row.unread) else None

    def source_of(self, page: Page) -> str | None:
        if self._rows[page.id].reads_pdf:
            return "pdf"
        return "docbank" if page.state.has_source and docbank_paper(page.name) else None

    def may_have_drafts(self, page: Page) -> bool:
        """As it was when this object was made."""
        return self._rows[page.id].is_drafted

    @cached_property
    def tables(self) -> dict[tuple[int, int], Neighbour]:
        """By page and table id. Decided or not, so that a draft does not depend on the order of the work."""
        found = {}
        for page in self._pages(self.pages):
            reading = page.state.reading
            for table in reading.tables:
                label = caption.label if (caption := reading.caption_of(table)) else None
                sentences = tuple(page.state.stated(table.id).get("sentences", reading.sentences))
                opening = "".join(caption.sentences[:1]) if caption else ""
                found[page.id, table.id] = Neighbour(label, table.rows, table.notes, sentences, opening)
        return found

    @cached_property
    def _places(self) -> dict[object, Leaf]:
        return {key: row for row in self.pages for key in (row.name, (row.pdf_id, row.pdf_page))}

    @cached_property
    def _unsearched(self) -> dict[Place | None, list[Leaf]]:
        """The pages by the tables that they may cite. None is for any table."""
        found = defaultdict(list)
        for row in self.pages:
            places: set[Place] | None = None
            if row.id not in self._loaded and not row.is_revised:
                places = set() if row.may_cite is False else may_cite(unpack(row.unread)) if row.unread else None
            for place in (None,) if places is None else places:
                found[place].append(row)
        return found

    def _pages(self, rows: Sequence[Leaf]) -> list[Page]:
        if wanted := {row.id for row in rows if row.id not in self._loaded}:
            with self.project.db.reading() as tx:
                self._loaded |= stored_pages(tx, [*wanted])
                newly_read = [page_in(tx, page_id) for page_id in wanted if page_id not in self._loaded]
            self._loaded |= {page.id: page for page in newly_read}
            self._keep(newly_read)
        return [self._loaded[row.id] for row in rows]

    def _keep(self, newly_read: list[Page]) -> None:
        """Only a cache, so it is worth neither a wait nor an error."""
        readings = {page.id: READING_JSON.dump_json(page.state.reading).decode() for page in newly_read}
        if readings:
            with suppress(StoreError), self.project.db.writing(wait=False, synced=False) as tx:
                pages.add_proposals(tx, READER_VERSION, readings)


def _all_text(state: PageState) -> list[str]:
    return [*state.reading.sentences, *(s for table in state.extras for s in state.stated(table).get("sentences", ()))]
