"""A stored page's tokens and picture, whichever its source."""

from pydantic import TypeAdapter

from tbcap_tui.curation.project import Project
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.reader import read_page
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.docbank import source
from tbcap_tui.sources.pdf.helpers import Pdf, on_demand
from tbcap_tui.sources.pdf.results import PageResult, Wanted
from tbcap_tui.sources.pdf.text import tokens
from tbcap_tui.sources.pdf.text.sheet import PdfSheet
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow

STYLE_JSON = TypeAdapter(tokens.Style)


def load_sheet(project: Project, page_id: int) -> Sheet | None:
    """None for imported records."""
    with project.db.reading() as tx:
        row = pages.by_id(tx, page_id)
        if not row.reads_pdf:
            packed = pages.source(tx, page_id)
            return source.unpack_sheet(packed) if packed else None
        proposal = pages.proposal(tx, page_id)
        packed = (proposal and proposal.tokens) or read_pdf_page(tx, row, "tokens").tokens
    return PdfSheet(tokens.unpack(packed) if packed else [])


def read_source(tx: Tx, row: PageRow) -> Reading | None:
    if row.reads_pdf:
        return read_pdf_page(tx, row, "readings").reading
    packed = pages.source(tx, row.id)
    return read_page(source.unpack_sheet(packed), row.name) if packed else None


def read_pdf_page(tx: Tx, row: PageRow, wanted: Wanted) -> PageResult:
    pdf, style = _pdf_of(tx, row)
    result: PageResult = on_demand.call(pdf, "read", [row.pdf_page], style, wanted, pdf.where)[0]
    return result


def printed_text(tx: Tx, row: PageRow) -> str:
    return str(on_demand.call(_pdf_of(tx, row)[0], "printed", row.pdf_page))


def rendered(project: Project, page_id: int, pixels: int) -> bytes | None:
    """The page as a PPM file's bytes, so many pixels wide. None without a PDF."""
    with project.db.reading() as tx:
        row = pages.by_id(tx, page_id)
        return None if row.pdf_id is None else on_demand.call(_pdf_of(tx, row)[0], "render", row.pdf_page, pixels)


def _pdf_of(tx: Tx, row: PageRow) -> tuple[Pdf, tokens.Style]:
    pdf = papers.pdf_where(tx, id=row.pdf_id)
    assert pdf is not None
    opened = Pdf(pdf.name, pdf.sha256, lambda: source.unpack(papers.packed_pdf(tx, pdf.id)))
    return opened, STYLE_JSON.validate_json(pdf.style)
