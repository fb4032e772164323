"""The letters of a stored page, and finding the same page in another project."""

from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.pages import imported_states
from tbcap_tui.curation.patch.entries import Source
from tbcap_tui.curation.patch.spelling import letters_of
from tbcap_tui.curation.sheets import printed_text
from tbcap_tui.errors import TbcapError
from tbcap_tui.sources.docbank.parsing import parse_tokens
from tbcap_tui.sources.docbank.source import unpack
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow


class Unusable(TbcapError):
    """The source is missing here, or differs."""


def described(tx: Tx, row: PageRow) -> tuple[Source, str]:
    """With its letters."""
    pdf = papers.pdf_where(tx, id=row.pdf_id) if row.reads_pdf else None
    letters = _letters(tx, row, from_pdf=pdf is not None)
    source = Source(
        kind="pdf" if pdf else "records" if row.reader_version is None else "page file",
        name=(pdf or row).name,
        sha256=(pdf or row).sha256.hex(),
        page=row.pdf_page if pdf else None,
        letters=digest(letters),
    )
    return source, letters


def found(tx: Tx, source: Source) -> tuple[PageRow, str]:
    """A PDF is known by its hash, under any name. A page file may have been saved in another way."""
    row = _pdf_page(tx, source) if source.kind == "pdf" else pages.by_name(tx, source.name)
    if row is None:
        raise Unusable(f"{source.name}{'' if source.page is None else f', page {source.page + 1}'}: missing")
    letters = _letters(tx, row, from_pdf=source.kind == "pdf")
    if digest(letters) == source.letters:
        return row, letters
    if source.kind == "pdf":
        raise Unusable(f"{source.name}: the same file, but this release of pypdfium2 finds other letters in it")
    raise Unusable(f"{source.name}: differs from the patch's source, whose SHA-256 is {source.sha256}")


def _pdf_page(tx: Tx, source: Source) -> PageRow | None:
    pdf = papers.pdf_where(tx, sha256=bytes.fromhex(source.sha256))
    if pdf is None:
        fault = "differs from the patch's PDF" if papers.pdf_where(tx, name=source.name) else "missing. It is a PDF"
        raise Unusable(f"{source.name}: {fault}, whose SHA-256 is {source.sha256}")
    return papers.page_of_pdf(tx, pdf.id, source.page or 0)


def _letters(tx: Tx, row: PageRow, *, from_pdf: bool) -> str:
    if from_pdf:
        return letters_of(printed_text(tx, row))
    if packed := pages.source(tx, row.id):
        return letters_of("".join(token.text for token in parse_tokens(unpack(packed))))
    texts: set[str] = set()
    for state in imported_states(tx, row.id):
        texts.update(state.reading.sentences, *(each.fields.get("sentences", ()) for each in state.extras.values()))
        texts.update(" ".join((each.label or "", *each.sentences)) for each in state.reading.captions)
        texts.update(" ".join((*map(" ".join, table.rows), *table.notes)) for table in state.reading.tables)
    return letters_of("".join(sorted(texts)))
