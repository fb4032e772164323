"""A stored page's reading, words and picture, whichever its source."""

from functools import partial

from tbcap_tui.curation.project import Project
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.reading import Box, Reading
from tbcap_tui.sources.protocol import Source, StoredPage
from tbcap_tui.sources.registry import OF_PAGES, source_of
from tbcap_tui.store import documents, pages
from tbcap_tui.store.database import Tx
from tbcap_tui.store.documents import StoredDocument
from tbcap_tui.store.models import RECORDS, PageRow

NO_SHEET = "Markup and imported records have no printed page, so only their text can be edited."


def stored_page(tx: Tx, row: PageRow, *, in_document: bool = False) -> tuple[Source, StoredPage] | None:
    """In the source that it is read from, or else in its document. None for imported records."""
    document = documents.where(tx, id=row.document_id) if row.document_id else None
    if document and (in_document or document.kind == row.kind):
        return source_of(document.kind), _page_in_document(tx, document, row.document_page or 0)
    return None if in_document else page_file(tx, row)


def page_file(tx: Tx, row: PageRow) -> tuple[Source, StoredPage] | None:
    """The page's own file, even where it is now read from a document."""
    if row.kind == RECORDS or row.is_of_document:
        return None
    source = next((source for source in OF_PAGES if source.kind == row.kind), OF_PAGES[0])
    return source, StoredPage(row.name, row.sha256, lambda: pages.source(tx, row.id) or b"")


def _page_in_document(tx: Tx, document: StoredDocument, number: int) -> StoredPage:
    return StoredPage(
        document.name, document.sha256, partial(documents.packed, tx, document.id), number, document.style
    )


def load_sheet(project: Project, page_id: int) -> Sheet | None:
    """None for markup and imported records."""
    with project.db.reading() as tx:
        return sheet_in(tx, page_id)


def sheet_in(tx: Tx, page_id: int) -> Sheet | None:
    found, proposal = stored_page(tx, pages.by_id(tx, page_id)), pages.proposal(tx, page_id)
    return found and found[0].sheet(found[1]._replace(tokens=proposal.tokens if proposal else None))


def read_source(tx: Tx, row: PageRow) -> Reading | None:
    found = stored_page(tx, row)
    return found and found[0].reading(found[1])


def rendered(project: Project, page_id: int, pixels: int, box: Box | None = None) -> bytes | None:
    """As `Source.picture`. None without a document that has pictures."""
    with project.db.reading() as tx:
        found = stored_page(tx, pages.by_id(tx, page_id), in_document=True)
        return found and found[0].picture(found[1], pixels, box)


def knows_glyphs(project: Project, page_id: int) -> bool:
    with project.db.reading() as tx:
        found = stored_page(tx, pages.by_id(tx, page_id))
        return found is not None and found[0].has_pictures


def load_glyphs(project: Project, page_id: int) -> list[Glyph] | None:
    """None unless the page is read from a source that knows them."""
    with project.db.reading() as tx:
        found = stored_page(tx, pages.by_id(tx, page_id))
        return found and found[0].glyphs(found[1])


def is_same_file(packed: bytes | None, other: bytes | None) -> bool:
    """Whether two page files hold the same tokens, whatever their line ends."""
    if packed is None or other is None:
        return False
    own, theirs = (StoredPage("", b"", partial(bytes, each)) for each in (packed, other))
    return any(source.sheet(own) == source.sheet(theirs) for source in OF_PAGES)
