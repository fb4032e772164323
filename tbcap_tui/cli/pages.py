"""Commands that read pages."""

import gc
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tbcap_tui.cli.common import (
    PATH,
    fail_with,
    images_option,
    open_project,
    project_options,
    say,
    show,
    showing_progress,
    threads_option,
    together,
    workers_option,
)
from tbcap_tui.curation.intake.inspecting import inspect_paths, inspected_pages
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.pictures import refer_to_pictures
from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.paper.reading import Reading, check_filters
from tbcap_tui.paper.report import reading_report
from tbcap_tui.plain import json_line, one_line

if TYPE_CHECKING:
    from tbcap_tui.witnesses.second_reader.looking import SecondReader

_PATHS = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH)
_second_reader_options = together(
    click.option("--all-pages", is_flag=True, help="Also look for tables on pages where none was read or missed."),
    click.option("--model", metavar="NAME", help="Another Table Transformer to read them, or its folder."),
    click.option("--finder", metavar="NAME", help="Another Table Transformer to find tables, or its folder."),
    threads_option,
)


def _second_reader(threads: int | None, **names: str | None) -> "SecondReader":
    """Closed when the command ends."""
    from tbcap_tui.witnesses.second_reader.looking import Models, SecondReader

    models = Models(**{role: name for role, name in names.items() if name})
    return click.get_current_context().with_resource(SecondReader(models, threads, say))


@click.command("import")
@_PATHS
@images_option
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Queue N table pages, drawn at random.")
@click.option("--seed", type=int, metavar="S", help="The sample's seed.  [default: 0]")
@click.option("--passing", is_flag=True, help="Draw the sample from pages that pass all three filters.")
@click.option("--licence", metavar="TEXT", help="The licence of these papers, for their records and the card.")
@workers_option
@project_options
def import_(
    paths: tuple[Path, ...],
    images: Path | None,
    sample: int | None,
    seed: int | None,
    passing: bool,
    licence: str | None,
    workers: int | None,
) -> None:
    """Import PDFs, JATS, LaTeXML's HTML, page files and exports, also in folders and archives."""
    from tbcap_tui.curation.intake.importing import import_paths

    if sample is None and (passing or seed is not None):
        raise click.UsageError("--seed and --passing go with --sample.")
    gc.set_threshold(50_000)  # a paper makes many objects, and few circles
    project = open_project(create=True)
    if images:
        refer_to_pictures(project, images)
    drawn = Sample(sample, seed or 0, passing) if sample else None
    with showing_progress() as progress:
        report = import_paths(project, paths, sample=drawn, licence=licence, workers=workers, progress=progress)
    _conclude(report)


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=PATH)
@click.option("--missing", is_flag=True, help="Print the arXiv URL of each paper that has no PDF.")
@click.option("--html", is_flag=True, help="With --missing: the URL of the HTML of each that has no markup.")
@workers_option
@project_options
def attach(paths: tuple[Path, ...], missing: bool, html: bool, workers: int | None) -> None:
    """Give imported papers their PDFs or their markup."""
    from tbcap_tui.curation.intake import attaching

    if missing == bool(paths) or (html and not missing):
        raise click.UsageError("Give either files, alone or in folders and zips, or --missing, which --html goes with.")
    if missing:
        show(attaching.missing_links(open_project(), of_markup=html))
        return
    with showing_progress() as progress:
        report = attaching.attach(open_project(), paths, workers, progress)
    _conclude(report)


@click.command()
@_PATHS
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for every page.")
@click.option("--verify", "is_verified", is_flag=True, help="Have a second reader check each table, as verify does.")
@click.option("--images", type=PATH, help="With --verify: the pictures of DocBank's pages.")
@_second_reader_options
@workers_option
def inspect(
    paths: tuple[Path, ...],
    as_json: bool,
    is_verified: bool,
    images: Path | None,
    all_pages: bool,
    workers: int | None,
    **choice: Any,
) -> None:
    """Show how pages are read. Needs no project."""
    if not is_verified and (images or all_pages or any(choice.values())):
        raise click.UsageError("--images, --all-pages, --model, --finder and --threads go with --verify.")
    problems: list[str] = []
    pages = inspect_paths(paths, problems, workers)
    if is_verified:
        from tbcap_tui.curation.verifying.unstored import verified

        found = inspected_pages(paths, problems, workers)
        pages = verified(found, _second_reader(**choice), images, say, all_pages=all_pages)
    for name, reading in pages:
        show([json_line(reading_report(name, reading))] if as_json else _in_words(name, reading))
    fail_with(problems)


@click.command()
@_second_reader_options
@project_options
def verify(all_pages: bool, **choice: Any) -> None:
    """Have a trained model read each table's picture, to confirm or doubt it.

    Stop it at any time: it goes on from there. The review screen can be open meanwhile.
    """
    from tbcap_tui.curation.verifying import job

    with showing_progress() as progress:
        report = job.verify(open_project(), _second_reader(**choice), progress, all_pages=all_pages)
    say(report)
    fail_with([*report.problems])


@click.command()
@click.argument("names", metavar="PAGE_OR_PAPER...", nargs=-1, required=True)
@click.option("--force", is_flag=True, help="Remove decided and edited pages too.")
@project_options
def remove(names: tuple[str, ...], force: bool) -> None:
    """Take out what was imported by mistake, after a backup."""
    from tbcap_tui.curation.intake import removing

    say(removing.remove(open_project(), names, force=force))


@click.command()
@workers_option
@project_options
def refresh(workers: int | None) -> None:
    """Read pending, unedited pages again, after an upgrade."""
    from tbcap_tui.curation.intake import refreshing

    with showing_progress() as progress:
        report = refreshing.refresh(open_project(), workers, progress)
    say(report)


def _conclude(report: ImportReport) -> None:
    say(report)
    for name in report.unmatched:
        say(one_line(f"{name}: no page of its PDF has the same words, so it stays as it was"))
    fail_with(report.problems)


def _in_words(name: str, reading: Reading) -> Iterator[str]:
    yield f"== {name}"
    for filter_name, verdict in check_filters(reading).items():
        yield f"{'pass' if verdict.passed else 'FAIL'}  {filter_name.replace('_', ' ')}: {verdict.evidence}"
    yield from (f"doubt: {doubt_words(doubt, reading)}" for doubt in doubts_of(reading))
    for table in reading.tables:
        caption = reading.caption_of(table)
        yield f"-- table {table.id}{f' at {tuple(table.box)}' if table.box else ''}: " + (
            (caption.label or "no label") if caption else "no caption"
        )
        yield from ["  confirmed by the second reader"] * bool(table.confirmed_by)
        yield from (f"  {n}. {sentence}" for n, sentence in enumerate(caption.sentences if caption else (), 1))
        yield from ("  | " + " | ".join(row) + " |" for row in table.rows)
    yield "-- body text"
    yield from (f"  {n}. {sentence}" for n, sentence in enumerate(reading.sentences, 1))
    yield ""
