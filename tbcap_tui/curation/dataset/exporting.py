"""Writes the accepted tables in one of the formats. Nothing takes its place until all is written."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tbcap_tui.curation.dataset.crops import with_crops
from tbcap_tui.curation.dataset.file_names import FileNames
from tbcap_tui.curation.dataset.formats.registry import OneFile, format_for
from tbcap_tui.curation.dataset.selecting import Exported, ExportOptions, ExportReport, exported_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.safe_writing import filling, replacing


def export(
    project: Project,
    target: Path,
    options: ExportOptions,
    form: str | None = None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> ExportReport:
    project.refuse_as_target(target)
    chosen, report = format_for(target, form), ExportReport(crops=0 if options.crops else None)
    is_one_file = isinstance(chosen, OneFile)
    folder = target.with_name(f"{target.stem}-crops") if is_one_file else target
    names, written = FileNames(), set[str]()

    def put(name: str, data: bytes) -> None:
        (staged / name).write_bytes(data)
        written.add(name)

    def named() -> Iterator[tuple[str, Exported]]:
        tables = exported_tables(project, options, report, progress, cancelled)
        for each, png in with_crops(project, tables, options.crops):
            stem = names.stem(each.record["id"]) if options.crops or not is_one_file else ""
            if report.crops is not None:
                if png:
                    put(f"{stem}.png", png)
                    report.crops += 1
                each.record["crop"] = f"{folder.name}/{stem}.png" if png else None
            yield stem, each
        report.refuse_empty()

    with ExitStack() as unfinished:
        staged = unfinished.enter_context(filling(folder)) if options.crops or not is_one_file else folder
        if isinstance(chosen, OneFile):
            partial = unfinished.enter_context(replacing(target))
            chosen.write(partial, (each.record for _, each in named()), options.columns)
        else:
            for stem, each in named():
                put(stem + chosen.suffix, chosen.write(each.captioned).encode())
    suffixes = {Path(name).suffix for name in written}
    report.other_files = sum(file.name not in written for suffix in suffixes for file in folder.glob(f"*{suffix}"))
    return report
