"""Writes the accepted tables as records, in a stable order, whole or not at all."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tbcap_tui.captioning.prompts import recipe_input
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.dataset.records import Record
from tbcap_tui.curation.drafting.drafts import drafts_of
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables, record_id
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.summary import TASK_SENTENCES
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.files import replacing
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.filters import FILTER_NAMES
from tbcap_tui.plain import counted, json_line
from tbcap_tui.store import queue

SUFFIXES = (".json", ".jsonl")
_NOT_ACCEPTED = {"pending": "on pending pages", "rejected": "on rejected pages", "conflict": "on pages in conflict"}


@dataclass(frozen=True)
class ExportOptions:
    strict: bool = False
    least_sentences: int = 0  # of the caption
    training: Recipe | None = None


@dataclass
class ExportReport:
    written: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    stale_captions: int = 0

    @property
    def omissions(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items() if count)
        tables = f"Left out {counted(self.left_out.total(), 'table')}: {reasons}." if reasons else "Left out no table."
        if not self.stale_captions:
            return tables
        return f"{tables} Left out {counted(self.stale_captions, 'stale generated caption')}: generate again."

    def __str__(self) -> str:
        return f"Wrote {counted(self.written, 'table')}. {self.omissions}"


def export(
    project: Project,
    target: Path,
    options: ExportOptions,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> ExportReport:
    check_target(project, target)
    opening, between, closing = ("[\n", ",\n", "\n]\n") if target.suffix.lower() == ".json" else ("", "\n", "\n")
    report = ExportReport()
    with replacing(target) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        for index, record in enumerate(export_records(project, options, report, progress, cancelled)):
            file.write((between if index else opening) + json_line(record))
        refuse_empty(report)
        file.write(closing)
    return report


def check_target(project: Project, target: Path) -> None:
    project.refuse_as_target(target)
    if target.suffix.lower() not in SUFFIXES:
        raise TbcapError(f"{target}: an export's name ends in .json (an array) or .jsonl (a record a line).")


def refuse_empty(report: ExportReport) -> None:
    if not report.written:
        raise TbcapError(f"No accepted table to write, so nothing was written. {report.omissions}")


def export_records(
    project: Project,
    options: ExportOptions,
    report: ExportReport,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> Iterator[dict[str, Any]]:
    """Streams the records, and counts in the report every table that it passes over."""
    with project.db.reading() as tx:
        total = queue.tally(tx).get("accepted", queue.Tally(0, 0)).tables
        report.left_out.update({reason: queue.table_count(tx, status) for status, reason in _NOT_ACCEPTED.items()})
        report.left_out["left out by a curator"] = queue.table_count(tx, "accepted") - total
    least = max(options.least_sentences, TASK_SENTENCES if options.training else 0)
    for done, table in enumerate(accepted_tables(project), 1):
        if cancelled():
            raise Cancelled("Stopped, and nothing was written.")
        if options.strict and not table.passes_strict:
            report.left_out["failing a filter" if table.caption_sentences else "with no caption"] += 1
        elif len(table.caption_sentences) < least:
            report.left_out[f"with a caption of fewer than {counted(least, 'sentence')}"] += 1
        else:
            record, stale = table_record(project, table)
            if options.training:
                record["input"] = recipe_input(table.evidence("continue"), options.training)
                record["target"] = " ".join(table.reference("continue"))
            report.written += 1
            report.stale_captions += stale
            yield record
        progress("Exporting", done, total)


def table_record(project: Project, table: AcceptedTable) -> tuple[dict[str, Any], int]:
    """The record in plain JSON types, and the number of stale generated captions left out of it."""
    page, grid, state, stated = table.page, table.table, table.page.state, table.stated
    verdicts, (drafts, stale) = state.verdicts(grid.id), _drafts(project, table)
    as_stated = "filters" in stated and verdicts == {name: (stated["filters"] or {}).get(name) for name in verdicts}
    fields = {
        "page": page.name,
        "paper": page.paper,
        "source": table.context.source_of(page),
        "title": table.context.facts.title,
        "licence": table.context.facts.licence,
        **{name: value for name, value in vars(grid).items() if name in Record.model_fields},
        **stated,
        "id": table.id,
        "label": table.label,
        "caption": table.caption_sentences,
        "caption_box": table.caption.box if table.caption else None,
        "continues": _continues(table),
        "sentences": table.sentences,
        "mentions": table.mentions,
        "filters": stated["filters"] if as_stated else verdicts,
        "overruled": [name for name in FILTER_NAMES if name in {*state.overruled, *stated.get("overruled", ())}],
        "decided_by": stated.get("decided_by", state.decided_by),
        "edited": bool(state.corrections) or stated.get("edited", False),
        "generated": drafts,
    }
    return Record.model_validate(fields).model_dump(mode="json", exclude_unset=True, warnings=False), stale


def _drafts(project: Project, table: AcceptedTable) -> tuple[list[dict[str, Any]], int]:
    """Those that a record came with stand first, unless they were made again here."""
    current, stale = drafts_of(project, table)
    made, extras = (
        {(str(draft.signature), draft.task) for draft in current},
        table.page.state.extras.get(table.table.id),
    )
    imported = table.stated.get("generated", [])
    stale += len(extras.fields.get("generated", [])) - len(imported) if extras else 0
    imported = [each for each in imported if each.get("kept") or (each.get("signature"), each.get("task")) not in made]
    return [*imported, *(draft.model_dump() for draft in current)], stale


def _continues(table: AcceptedTable) -> str | None:
    if not table.table.continued:
        return None
    if table.stated.get("continues") is not None:
        return str(table.stated["continues"])
    before = table.context.page_before(table.page)
    return record_id(before, before.state.reading.tables[-1]) if before and before.state.reading.tables else None
