"""What `tbcap check` has against each accepted table: signs in its record, and its paper's markup."""

from collections.abc import Iterator
from functools import lru_cache

from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.twins.comparing import contradictions
from tbcap_tui.sources.registry import MARKUP_KINDS
from tbcap_tui.store import documents


def checked_tables(project: Project) -> Iterator[tuple[AcceptedTable, list[str]]]:
    @lru_cache(maxsize=1)  # a paper's tables follow one another
    def of_paper(paper: str) -> dict[tuple[int, int], list[str]]:
        return _of_markup(project, paper)

    for table in accepted_tables(project):
        of_markup = (
            [] if table.page.state.reading.cited else of_paper(table.paper).get((table.page.id, table.table.id), [])
        )
        yield table, [*problems(table.page.state.reading, table.table), *of_markup]


def objections_to(project: Project, page: Page) -> list[str]:
    """What the markup has against an accepted page."""
    is_open = page.status != "accepted" or page.state.reading.cited
    found = {} if is_open else _of_markup(project, page.paper or page.name)
    return [words for (page_id, _), own in found.items() if page_id == page.id for words in own]


def _of_markup(project: Project, paper: str) -> dict[tuple[int, int], list[str]]:
    with project.db.reading() as tx:
        has_markup = any(each.kind in MARKUP_KINDS for each in documents.all_where(tx, paper=paper))
        return contradictions(tx, paper) if has_markup else {}
