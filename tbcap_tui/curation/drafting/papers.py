"""The text of a table's paper, from whatever pages of it are imported."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property

from tbcap_tui.captioning.inputs.evidence import Length, Neighbour
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.pages import Page, page_in, proposal_in, stored_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import stored_page
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.paper.labels import Place, cites, label_of, mentions_of, place_labelled, places_named
from tbcap_tui.paper.names import docbank_paper
from tbcap_tui.paper.reading import Caption
from tbcap_tui.sources.protocol import PageSource
from tbcap_tui.sources.registry import BY_KIND, MARKUP_KINDS
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import StoreError, Tx
from tbcap_tui.store.papers import Leaf, StoredPaper


class Tables:
    """All of a paper's, decided or not, so that a draft does not depend on the order of the work."""

    def __init__(self, own_pages: Iterable[Page]) -> None:
        self.places: dict[tuple[int, int], int] = {}  # by page and table id
        self._captions: dict[tuple[str | None, tuple[str, ...]], Length] = {}
        found = list[Neighbour]()
        for page, table in ((own, table) for own in own_pages for table in own.state.reading.tables):
            caption = page.state.reading.caption_of(table) or Caption(None, ())
            sentences = tuple(page.state.stated(table.id).get("sentences", page.state.reading.sentences))
            self.places[page.id, table.id] = len(found)
            found.append(Neighbour(caption.label, table.rows, sentences, "".join(caption.sentences[:1])))
            if caption.sentences and not table.continued:
                title, *rest = (len(sentence.split()) for sentence in caption.sentences)
                self._captions[caption.label, caption.sentences] = Length(title, sum(rest))
        self.with_openings = tuple(found)
        self.plain = tuple(each._replace(first_sentence="") for each in found)

    def lengths_besides(self, label: str | None, caption: tuple[str, ...]) -> tuple[Length, ...]:
        """A table's parts share its label, and sub-tables its caption."""
        others = (key for key in self._captions if not (label and key[0] == label) and key != (label, caption))
        return tuple(self._captions[key] for key in others)


class Paper:
    """Reads each page on first need, and stores the reading. Keep one only for the length of a job."""

    def __init__(self, project: Project, stored: StoredPaper, loaded: Iterable[Page]) -> None:
        self.project, self.facts, self.pages = project, stored.facts, stored.pages
        self._sections = stored.sections
        # Of a paper's two sources, each table takes its text from its own.
        self._printed = [row for row in self.pages if row.kind not in MARKUP_KINDS]
        self._loaded = {page.id: page for page in loaded}
        self._given, self._ignores_other_edits = set(self._loaded), False
        self._digest_of_printed: str | None = None
        self._rows = {row.id: row for row in self.pages}
        self._order = {row.id: at for at, row in enumerate(self.pages)}
        self._citing: dict[Place, dict[tuple[int, int], str]] = defaultdict(dict)  # by page and sentence
        self._texts: dict[int | None, tuple[tuple[str, ...], str]] = {}
        self._tables: dict[int | None, Tables] = {}

    @staticmethod
    def of(project: Project, page: Page, others: Iterable[Page] = ()) -> "Paper":
        with project.db.reading() as tx:
            return Paper(project, papers.of_pages(tx, [page.id])[page.paper or page.name], [*others, page])

    def sentences(self, page: Page) -> tuple[str, ...]:
        """All of the paper's, from the source of this page."""
        return self._text(page)[0]

    def text_digest(self, page: Page) -> str:
        return self._text(page)[1]

    def digest_of_sources(self, page: Page) -> str:
        """Of the pages from this one's source, and of the text that was changed on them. It opens no PDF."""
        if self._side(page) is not None:  # no edit reaches the body of markup
            return digest(page.state.reading.sentences)
        if self._digest_of_printed is None:
            revised = self._pages([row for row in self._printed if row.is_revised or row.id in self._given])
            with self.project.db.reading() as tx:
                texts = [(each.number, _all_text(each.state)) for each in revised if self._has_own_text(tx, each)]
            self._digest_of_printed = digest([(row.number, row.document_id is None) for row in self._printed], texts)
        return self._digest_of_printed

    def as_given(self) -> "Paper":
        """For its digest: as if only the pages that this object was made with had been edited."""
        other = copy(self)
        other._ignores_other_edits, other._digest_of_printed = True, None
        return other

    def section(self, page: Page, label: str | None) -> str | None:
        if cited := page.state.reading.cited:
            return cited.section
        return self._headings.get(label_of(place)) if (place := place_labelled(label)) else None

    def mentions(self, page: Page, label: str | None) -> tuple[str, ...]:
        if cited := (reading := page.state.reading).cited:
            return tuple(each for each in reading.sentences if each in cited.mentions or cites(each, label or ""))
        if label is None or (place := place_labelled(label)) is None:
            return ()
        for other in self._pages([*self._unsearched.pop(None, ()), *self._unsearched.pop(place, ())]):
            for at, sentence in enumerate(_all_text(other.state)):
                for named in places_named(sentence) if "ab" in (low := sentence.lower()) or "tbl" in low else ():
                    self._citing[named][self._order[other.id], at] = sentence
        return mentions_of(label, dict.fromkeys(each for _, each in sorted(self._citing[place].items())))

    def page_before(self, page: Page) -> Page | None:
        """None too where it is known to hold no table."""
        own, stem = self._rows[page.id], page.name.rpartition("_")[0]
        row = self._places.get(f"{stem}_{None if page.number is None else page.number - 1}")
        row = row or self._places.get((own.document_id, (own.document_page or 0) - 1))
        return self._pages([row])[0] if row and (row.is_revised or not row.unread) else None

    def source_of(self, page: Page) -> str | None:
        """None for imported records, and for page files that are not named as DocBank's are."""
        source = BY_KIND.get(self._rows[page.id].kind)
        return source.kind if source and (not isinstance(source, PageSource) or docbank_paper(page.name)) else None

    def may_have_drafts(self, page: Page) -> bool:
        """As it was when this object was made."""
        return self._rows[page.id].is_drafted

    def tables(self, page: Page) -> Tables:
        if (key := self._side(page)) not in self._tables:
            self._tables[key] = Tables(self._pages([row for row in self.pages if self._side(row) == key]))
        return self._tables[key]

    def _has_own_text(self, tx: Tx, page: Page) -> bool:
        if page.state.is_of_records:
            return True
        if self._ignores_other_edits and page.id not in self._given:
            return False
        return page.state.reading.sentences != proposal_in(tx, page.id).sentences

    def _side(self, page: Page | Leaf) -> int | None:
        """The id of its document, for markup."""
        row = self._rows[page.id]
        return row.document_id if row.kind in MARKUP_KINDS else None

    def _text(self, page: Page) -> tuple[tuple[str, ...], str]:
        if (key := self._side(page)) not in self._texts:
            if key is None:
                found: Iterable[str] = (each for own in self._pages(self._printed) for each in _all_text(own.state))
            else:
                with self.project.db.reading() as tx:
                    stored = stored_page(tx, pages.by_id(tx, page.id))
                    found = (stored and stored[0].body(stored[1])) or ()
            sentences = tuple(dict.fromkeys(found))  # imported records of one paper often share some
            self._texts[key] = sentences, digest(sentences)
        return self._texts[key]

    @cached_property
    def _headings(self) -> dict[str, str]:
        """Markup knows them better than the print does."""
        in_order = sorted(self._sections, key=lambda each: each[0] in MARKUP_KINDS)
        return {label: heading for _, sections in in_order for label, heading in json.loads(sections).items()}

    @cached_property
    def _places(self) -> dict[object, Leaf]:
        return {key: row for row in self.pages for key in (row.name, (row.document_id, row.document_page))}

    @cached_property
    def _unsearched(self) -> dict[Place | None, list[Leaf]]:
        """The pages by the tables that they may cite. None is for any table."""
        found = defaultdict(list)
        for row in self._printed:
            source = BY_KIND.get(row.kind)
            places: set[Place] | None = None
            if row.id not in self._loaded and not row.is_revised:
                if row.may_cite is False:
                    places = set()
                elif row.unread and isinstance(source, PageSource):
                    places = source.may_cite(row.unread)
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
