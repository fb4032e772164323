"""The same document can have another name in another project, and another document the same name."""

from tbcap_tui.curation.descriptions import replay
from tbcap_tui.curation.twins.placing import Newcomer, free_name, paper_of, readings_of
from tbcap_tui.sources.registry import MARKUP_KINDS
from tbcap_tui.store import documents, papers
from tbcap_tui.store.database import Database, Tx
from tbcap_tui.store.documents import StoredDocument
from tbcap_tui.store.models import PageRow, PaperRevisionRow


class DocumentNames:
    def __init__(self, database: Database, theirs: Tx) -> None:
        """Brings in the documents that this project lacks, and what is known of their papers."""
        self._own: dict[int, StoredDocument] = {}  # by their id
        self._names: dict[tuple[int, int | None], str] = {}  # of our pages, by their document's id and page
        self._papers: dict[str, str] = {}  # ours, by theirs
        self.revisions, self.overruled = 0, list[str]()  # of descriptions
        self.renamed: dict[str, str] = {}  # our names of documents, by theirs
        held, facts = documents.all_where(theirs), papers.facts_of(theirs)
        with database.reading() as ours:
            shared = ((each, documents.where(ours, sha256=each.sha256)) for each in held)
            self._papers |= {each.paper: own.paper for each, own in shared if own}
        for document in held:
            with database.writing() as ours:
                own = documents.where(ours, sha256=document.sha256) or self._add(ours, theirs, document)
                self._own[document.id] = own
                self.renamed |= {document.name: own.name} if own.name != document.name else {}
                self._names |= {(document.id, row.document_page): row.name for row in documents.pages_of(ours, own.id)}
        with database.writing() as ours:
            for paper, known in facts.items():
                own_paper = self._papers.get(paper, paper)
                papers.note(ours, own_paper, known.stated)
                if known.licence_given and not papers.facts(ours, own_paper).licence_given:
                    papers.give_licence(ours, own_paper, known.stated.licence)
            self._take_corrections(ours, theirs)

    def as_ours(self, row: PageRow) -> PageRow:
        """Their page under the names that it has here. Its id stays theirs."""
        if row.document_id is None:
            return row
        own, fields = self._own[row.document_id], row.model_dump()
        if row.is_of_document:
            fields |= {"name": f"{own.name}_{row.document_page}", "paper": own.paper}
        name = self._names.get((row.document_id, row.document_page), fields["name"])
        return PageRow(**{**fields, "document_id": own.id, "name": name})

    def _add(self, ours: Tx, theirs: Tx, document: StoredDocument) -> StoredDocument:
        description = papers.facts(theirs, document.paper).description
        readings = readings_of(theirs, documents.pages_of(theirs, document.id))
        new = Newcomer(document.kind, document.sha256, document.name, document.origin, description, readings)
        paper = self._papers.get(document.paper) or paper_of(ours, new) or description.arxiv
        numbers = [row.document_page or 0 for row in documents.pages_of(theirs, document.id) if row.is_of_document]
        name = free_name(ours, new, numbers, paper)
        paper = self._papers.setdefault(document.paper, paper or name)
        papers.note(ours, paper, papers.facts(theirs, document.paper).stated, replacing=document.kind in MARKUP_KINDS)
        return documents.add(ours, document._replace(name=name, paper=paper), documents.packed(theirs, document.id))

    def _take_corrections(self, ours: Tx, theirs: Tx) -> None:
        known, changed = {revision.uuid for revision in papers.revisions_where(ours)}, set()
        for revision in (each for each in papers.revisions_where(theirs) if each.uuid not in known):
            changed.add(paper := self._papers.get(revision.paper, revision.paper))
            papers.add_revision(ours, PaperRevisionRow(**{**revision.model_dump(), "paper": paper}))
            self.revisions += 1
        self.overruled = [f"the {name} of {paper}" for paper in sorted(changed) for name in sorted(replay(ours, paper))]
