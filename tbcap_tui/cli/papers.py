"""`tbcap papers`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tbcap_tui.cli.common import PATH, open_project, project_options, say, show
from tbcap_tui.curation.dataset import paper_lists
from tbcap_tui.curation.descriptions import listed_papers
from tbcap_tui.plain import counted, json_line

_AUTHORS_SHOWN = 3


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each paper.")
@click.option("--csv", "target", type=PATH, metavar="FILE", help="Write the list as CSV, to be corrected.")
@click.option("--set", "corrected", type=PATH, metavar="FILE", help="Correct the descriptions from such a CSV.")
@project_options
def papers(as_json: bool, target: Path | None, corrected: Path | None) -> None:
    """List the papers with their titles, authors and licences, or correct those."""
    project = open_project()
    if corrected:
        count = paper_lists.set_descriptions(project, corrected)
        say(f"Corrected {counted(count, 'paper')}." + " One u in the app takes that back." * bool(count))
    if target:
        say(f"Wrote {counted(paper_lists.write_papers(project, target), 'paper')}.")
    if as_json or not (corrected or target):
        for paper in listed_papers(project):
            show([json_line(paper)] if as_json else _in_words(paper))


def _in_words(paper: dict[str, Any]) -> Iterator[str]:
    missing = f", and lacks {', '.join(paper['missing'])}" * bool(paper["missing"])
    yield f"{paper['paper']}: {counted(paper['tables'], 'table')}{missing}. {paper['licence'] or 'No licence known'}."
    authors = ", ".join(paper["authors"][:_AUTHORS_SHOWN]) + " and others" * (len(paper["authors"]) > _AUTHORS_SHOWN)
    lines = (paper["title"], ", ".join(str(each) for each in (authors, paper["year"]) if each), paper["url"])
    yield from (f"  {line}" for line in lines if line)
