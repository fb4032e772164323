"""What `tbcap check` has against each accepted table: signs in its record, and its witnesses."""

from collections.abc import Iterator
from functools import lru_cache, partial

from tbcap_tui.curation.checks import problems
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.pages import Page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.second_opinion import objections
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.curation.twins.comparing import contradictions, doubled_pages, has_both_sources
from tbcap_tui.paper.doubts import doubt_words
from tbcap_tui.paper.reading import Doubt
from tbcap_tui.store import pages


def checked_tables(project: Project) -> Iterator[tuple[AcceptedTable, list[str]]]:
    @lru_cache(maxsize=1)  # a paper's tables follow one another
    def of_paper(context: Paper, paper: str) -> dict[tuple[int, int], list[str]]:
        return _of_twins(project, paper) if has_both_sources(context.pages) else {}

    for table in accepted_tables(project):
        of_twin = of_paper(table.context, table.paper).get((table.page.id, table.table.id), [])
        of_model = [
            doubt_words(doubt, table.page.state.reading)
            for doubt in of_second_reader(project, table.page)
            if (doubt.table or table.page.state.kept_tables[0].id) == table.table.id
        ]
        yield (
            table,
            [
                *problems(table.page.state, table.table, partial(load_sheet, project, table.page.id)),
                *of_twin,
                *of_model,
            ],
        )


def objections_to(project: Project, page: Page) -> list[str]:
    """What the witnesses have against a page that was decided or edited before they spoke."""
    found = _of_twins(project, page.paper or page.name) if page.status == "accepted" else {}
    of_twin = [words for (page_id, _), own in found.items() if page_id == page.id for words in own]
    return of_twin + [doubt_words(doubt, page.state.reading) for doubt in of_second_reader(project, page)]


def is_doubled(table: AcceptedTable) -> bool:
    """Whether it is a table of markup that is accepted in print too."""
    if not (table.page.state.reading.cited and has_both_sources(table.context.pages)):
        return False
    with table.context.project.db.reading() as tx:
        return table.page.id in doubled_pages(tx, table.paper)


def _of_twins(project: Project, paper: str) -> dict[tuple[int, int], list[str]]:
    with project.db.reading() as tx:
        return contradictions(tx, paper) if has_both_sources(pages.of_paper(tx, paper)) else {}


def of_second_reader(project: Project, page: Page) -> list[Doubt]:
    with project.db.reading() as tx:
        return objections(tx, page)
