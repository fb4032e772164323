"""Writes the accepted tables as records, in a stable order, whole or not at all."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tbcap_tui.captioning.prompts import recipe_input
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.drafts import drafts_of
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.summary import TASK_SENTENCES
from tbcap_tui.curation.tables import AcceptedTable, accepted_tables, record_id
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.files import replacing
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.filters import FILTER_NAMES
from tbcap_tui.plain import counted, json_line
from tbcap_tui.store import queue

SUFFIXES = (".json", ".jsonl")
_NOT_ACCEPTED = {"pending": "on pending pages", "rejected": "on rejected pages", "conflict": "on pages in conflict"}
# The fields of an imported record that an edit can change, and what they are where it did not state them.
_EDITABLE: dict[str, object] = {
    "label": None,
    "caption": [],
    "rows": [],
    "header_rows": 1,
    "spans": [],
    "sentences": [],
}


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
    page, grid, state = table.page, table.table, table.page.state
    drafts = drafts_of(project, table)
    record = {
        "id": table.id,
        "page": page.name,
        "paper": page.paper,
        "label": table.label,
        "caption": table.caption_sentences,
        "rows": grid.rows,
        "header_rows": grid.header_rows,
        "spans": grid.spans,
        "notes": grid.notes,
        "box": grid.box,
        "caption_box": table.caption.box if table.caption else None,
        "continues": _continues(table),
        "sentences": table.sentences,
        "mentions": table.mentions,
        "filters": state.verdicts(grid.id),
        "overruled": [name for name in FILTER_NAMES if name in {*state.overruled, *table.given.get("overruled", ())}],
        "decided_by": state.decided_by,
        "edited": bool(state.corrections) or table.given.get("edited", False),
        "generated": [asdict(draft) for draft in drafts.current],
    }
    record = json.loads(json.dumps(record))
    stale = _restore_given(record, table) if table.given else 0
    return record, drafts.stale + stale


def _restore_given(record: dict[str, Any], table: AcceptedTable) -> int:
    """Puts back what an imported record stated and no edit changed. Returns how many of its captions went stale."""
    given, state = table.given, table.page.state
    record.update({name: value for name, value in given.items() if name not in record or name in ("page", "paper")})
    if "filters" in given and not state.overruled:
        record["filters"] = given["filters"]
    if "decided_by" in given and len(state.given) > 1 and state.decided_by == state.given[1].get("decided_by"):
        record["decided_by"] = given["decided_by"]
    imported = given.get("generated", [])
    if any(record[name] != given.get(name, default) for name, default in _EDITABLE.items()):
        record.pop("input", None)
        record.pop("target", None)
        return len(imported)
    made_here = {(draft["signature"], draft["task"]) for draft in record["generated"]}
    record["generated"][:0] = [
        each for each in imported if each.get("kept") or (each.get("signature"), each.get("task")) not in made_here
    ]
    return 0


def _continues(table: AcceptedTable) -> str | None:
    if not table.table.continued:
        return None
    if table.given.get("continues") is not None:
        return str(table.given["continues"])
    before = table.context.page_before(table.page)
    return record_id(before, before.state.reading.tables[-1]) if before and before.state.reading.tables else None
