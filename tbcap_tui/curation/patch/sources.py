"""The letters of a stored page, and finding the same page in another project."""

from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.pages import imported_states
from tbcap_tui.curation.patch.entries import Source
from tbcap_tui.curation.patch.spelling import letters_of
from tbcap_tui.curation.sheets import page_file, stored_page
from tbcap_tui.errors import TbcapError
from tbcap_tui.sources.protocol import DocumentSource
from tbcap_tui.sources.registry import OF_DOCUMENTS
from tbcap_tui.store import documents, pages
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import RECORDS, PageRow

DOCUMENT_KINDS = {source.kind: source for source in OF_DOCUMENTS}


class Unusable(TbcapError):
    """The source is missing here, or differs."""


def described(tx: Tx, row: PageRow) -> tuple[Source, str]:
    """With its letters."""
    source, stored = stored_page(tx, row) or (None, None)
    in_document = isinstance(source, DocumentSource)
    letters = _letters(tx, row, in_document=in_document)
    identity = Source(
        kind=source.in_patch or source.kind if source else RECORDS,
        name=(stored or row).name,
        sha256=(stored or row).sha256.hex(),
        page=row.document_page if in_document else None,
        letters=digest(letters),
    )
    return identity, letters


def found(tx: Tx, source: Source) -> tuple[PageRow, str]:
    """A document is known by its hash, under any name. A page file may have been saved in another way."""
    in_document = source.kind in DOCUMENT_KINDS
    row = _page_of_document(tx, source) if in_document else pages.by_name(tx, source.name)
    if row is None:
        raise Unusable(f"{source.name}{'' if source.page is None else f', page {source.page + 1}'}: missing")
    letters = _letters(tx, row, in_document=in_document)
    if digest(letters) == source.letters:
        return row, letters
    if in_document:
        raise Unusable(f"{source.name}: the same file, but this release of pypdfium2 or lxml finds other letters in it")
    raise Unusable(f"{source.name}: differs from the patch's source, whose SHA-256 is {source.sha256}")


def name_here(tx: Tx, source: Source) -> str:
    document = source.kind in DOCUMENT_KINDS and documents.where(tx, sha256=bytes.fromhex(source.sha256))
    return document.name if document else source.name


def _page_of_document(tx: Tx, source: Source) -> PageRow | None:
    document, noun = documents.where(tx, sha256=bytes.fromhex(source.sha256)), DOCUMENT_KINDS[source.kind].noun
    if document is None:
        is_named = documents.where(tx, name=source.name, kind=source.kind)
        fault = f"differs from the patch's {noun}" if is_named else f"missing. It is a {noun}"
        raise Unusable(f"{source.name}: {fault}, whose SHA-256 is {source.sha256}")
    return documents.page_of(tx, document.id, source.page or 0)


def _letters(tx: Tx, row: PageRow, *, in_document: bool) -> str:
    if stored := stored_page(tx, row, in_document=True) if in_document else page_file(tx, row):
        return letters_of(stored[0].text(stored[1]))
    texts: set[str] = set()
    for state in imported_states(tx, row.id):
        texts.update(state.reading.sentences, *(each.fields.get("sentences", ()) for each in state.extras.values()))
        texts.update(" ".join((each.label or "", *each.sentences)) for each in state.reading.captions)
        texts.update(" ".join((*map(" ".join, table.rows), *table.notes)) for table in state.reading.tables)
    return letters_of("".join(sorted(texts)))
