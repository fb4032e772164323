"""The public functions. They take and give plain data, in the shapes of `inspect --json` and of an export."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.metrics.scoring import score_caption
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport, export_records
from tbcap_tui.curation.drafting.generating import generate_for_accepted
from tbcap_tui.curation.intake.inspecting import document_pages
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.reader import read_page
from tbcap_tui.paper.report import reading_report
from tbcap_tui.sources.listing import list_files
from tbcap_tui.sources.registry import OF_PAGES, SOURCES


def read_pages(*paths: str | os.PathLike[str]) -> Iterator[tuple[str, list[Token]]]:
    """The name and tokens of each page in page files, PDFs, folders and zips. Raises at the first bad file."""
    with list_files(map(Path, paths)) as listing:
        if listing.problems:
            raise TbcapError(listing.problems[0])
        for source, file in ((each, file) for each in OF_PAGES for file in listing.of(each)):
            try:
                yield file.name, source.tokens(file.read(), file.where)
            except TbcapError as error:
                if not file.may_be(error):
                    raise
        for of_documents, name, page in document_pages(listing, "tokens", _refuse):
            yield name, of_documents.unpacked(page.tokens) if page.tokens else []


def analyse_page(name: str, tokens: Sequence[Token]) -> dict[str, Any]:
    """What `tbcap inspect --json` prints for the page."""
    sheet = next(filter(None, (source.sheet_of(tokens) for source in reversed(SOURCES))))  # the first takes any
    return _plain(reading_report(name, read_page(sheet, name)))


def open_project(path: str | os.PathLike[str], curator: str | None = None) -> Project:
    """An existing project, to pass to the other functions. Use it in a `with` block, or call its `close`."""
    return Project.open(Path(path), curator)


def iter_tables(project: Project, *, strict: bool = False) -> Iterator[dict[str, Any]]:
    """The records of an export, one at a time."""
    return export_records(project, ExportOptions(strict), ExportReport())


def generate(
    project: Project, recipe: str, *, model: str | None = None, limit: int | None = None
) -> dict[str, dict[str, Any]]:
    """As `tbcap generate`. Returns the new captions by table id, and raises after storing them if any table failed."""
    made: dict[str, dict[str, Any]] = {}

    def note(table_id: str, generated: Generated) -> None:
        made[table_id] = generated.model_dump(mode="json")

    with Captioner(project.outputs) as captioner:
        report = generate_for_accepted(
            project, make_recipe(recipe, model=model), captioner, limit=limit, on_caption=note
        )
    if report.failures:
        raise TbcapError("\n".join(report.failures))
    return made


def score(text: str, reference: str) -> dict[str, float]:
    """bleu from 0 to 100, and rouge1, rouge2, rougeL and meteor from 0 to 1."""
    return score_caption(text, reference)


def _refuse(problem: str) -> None:
    raise TbcapError(problem)


def _plain(value: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(value)))
