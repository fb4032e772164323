"""Takes out what was imported by mistake."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.twins.comparing import compare_sources
from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import counted, one_line
from tbcap_tui.sources.registry import MARKUP_KINDS
from tbcap_tui.store import documents, pages, removal, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.documents import StoredDocument

_NAMED = 5


class Removed(NamedTuple):
    pages: int
    backup: Path

    def __str__(self) -> str:
        return f"Removed {counted(self.pages, 'page')}. The project as it was is in {self.backup}."


def remove(project: Project, names: Sequence[str], *, force: bool = False) -> Removed:
    """All of them or none."""
    with project.db.reading() as tx:
        _chosen(tx, names, force)
    backup = project.back_up()
    with project.db.writing() as tx:
        page_ids = _chosen(tx, names, force)  # again, as someone may have decided one meanwhile
        of_papers = {pages.by_id(tx, page_id).paper for page_id in page_ids} & documents.papers_with(tx, MARKUP_KINDS)
        removal.remove_pages(tx, page_ids, [each.id for name in names for each in _documents(tx, name)])
        for paper in filter(None, of_papers):
            compare_sources(tx, paper)
    return Removed(len(page_ids), backup)


def _chosen(tx: Tx, names: Sequence[str], force: bool) -> list[int]:
    chosen: dict[int, str] = {}
    for name in names:
        page, named = pages.by_name(tx, name), _documents(tx, name)
        own = [row for each in named for row in documents.pages_of(tx, each.id) if row.is_of_document]
        rows = [page] if page else pages.of_paper(tx, name) or own
        if not (rows or named):
            raise TbcapError(f"Nothing was removed: this project has no page or paper {one_line(name)}.")
        chosen |= {row.id: row.name for row in rows}
    worked = [name for page_id, name in chosen.items() if not force and _holds_work(tx, page_id)]
    if worked:
        raise TbcapError(
            f"Nothing was removed: {counted(len(worked), 'page is', 'pages are')} decided or edited "
            f"({one_line(', '.join(worked[:_NAMED]))}). With --force, that work goes too."
        )
    return list(chosen)


def _documents(tx: Tx, name: str) -> list[StoredDocument]:
    """Of a paper, or else the one of that name."""
    return documents.all_where(tx, paper=name) or documents.all_where(tx, name=name)


def _holds_work(tx: Tx, page_id: int) -> bool:
    page = page_in(tx, page_id) if revisions.of_page(tx, page_id) else None
    return page is not None and (page.status != "pending" or page.state.touched)
