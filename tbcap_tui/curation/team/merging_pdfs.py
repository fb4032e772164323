"""The same PDF can have another name in another project, and another PDF the same name."""

from tbcap_tui.curation.naming import free_name
from tbcap_tui.store import papers
from tbcap_tui.store.database import Database, Tx
from tbcap_tui.store.models import PageRow


class PdfNames:
    def __init__(self, database: Database, theirs: Tx) -> None:
        """Brings in the PDFs that this project lacks, and what is known of their papers."""
        self._own: dict[int, papers.StoredPdf] = {}  # by their id
        self._names: dict[tuple[int, int | None], str] = {}  # of our pages, by their PDF's id and page
        renamed = {}
        for pdf in papers.pdfs(theirs):
            with database.writing() as ours:
                own = papers.pdf_where(ours, sha256=pdf.sha256)
                if own is None:
                    numbers = [row.pdf_page or 0 for row in papers.pages_of_pdf(theirs, pdf.id) if row.is_of_pdf]
                    arxiv = (
                        pdf.paper if (papers.paper(theirs, pdf.paper).link or "").startswith("https://arxiv") else None
                    )
                    name = free_name(ours, pdf.name, pdf.sha256, numbers, arxiv)
                    own = papers.add_pdf(
                        ours, pdf._replace(name=name, paper=arxiv or name), papers.packed_pdf(theirs, pdf.id)
                    )
                self._own[pdf.id], renamed[pdf.paper] = own, own.paper
                self._names |= {(pdf.id, row.pdf_page): row.name for row in papers.pages_of_pdf(ours, own.id)}
        with database.writing() as ours:
            for paper in papers.all_papers(theirs):
                papers.note(ours, renamed.get(paper.id, paper.id), **paper.model_dump(exclude={"id"}))

    def as_ours(self, row: PageRow) -> PageRow:
        """Their page under the names that it has here. Its id stays theirs."""
        if row.pdf_id is None:
            return row
        own, fields = self._own[row.pdf_id], row.model_dump()
        if row.is_of_pdf:
            fields |= {"name": f"{own.name}_{row.pdf_page}", "paper": own.paper}
        return PageRow(
            **{**fields, "pdf_id": own.id, "name": self._names.get((row.pdf_id, row.pdf_page), fields["name"])}
        )
