"""Which accepted tables go into an export, each as a record, in a stable order."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tbcap_tui.curation.dataset.examples import Training
from tbcap_tui.curation.dataset.features import columns_with
from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.curation.dataset.joining import in_parts, joined
from tbcap_tui.curation.dataset.records import grid_fields, table_record
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.summary import TASK_SENTENCES
from tbcap_tui.curation.verifying.checking import is_doubled
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.plain import counted
from tbcap_tui.store import queue

_NOT_ACCEPTED = {"pending": "on pending pages", "rejected": "on rejected pages", "conflict": "on pages in conflict"}


@dataclass(frozen=True)
class ExportOptions:
    strict: bool = False
    least_sentences: int = 0  # of the caption
    training: Training | None = None
    join: bool = False  # tables that run over pages
    crops: bool = False
    licences: tuple[str, ...] = ()  # none, for any
    papers: Container[str] | None = None  # that have a split

    @property
    def columns(self) -> dict[str, Any]:
        wanted = {"input": self.training, "target": self.training, "parts": self.join, "crop": self.crops}
        wanted["messages"] = self.training and self.training.messages
        return columns_with(*(name for name, is_wanted in wanted.items() if is_wanted))


@dataclass
class ExportReport:
    written: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    stale_captions: int = 0
    joined: int = 0  # later parts
    crops: int | None = None
    other_files: int = 0
    orphans: int = 0  # later parts whose earlier part was not written

    @property
    def omissions(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items() if count)
        tables = f"Left out {counted(self.left_out.total(), 'table')}: {reasons}." if reasons else "Left out no table."
        if self.orphans:
            tables += f" {counted(self.orphans, 'table continues', 'tables continue')} one that was left out."
        if not self.stale_captions:
            return tables
        return f"{tables} Left out {counted(self.stale_captions, 'stale generated caption')}: generate again."

    def refuse_empty(self) -> None:
        if not self.written:
            raise TbcapError(f"No accepted table to write, so nothing was written. {self.omissions}")

    def __str__(self) -> str:
        crops = "" if self.crops is None else f" and {counted(self.crops, 'crop')}"
        parts = f" Joined {counted(self.joined, 'part')} from later pages." * bool(self.joined)
        others = f" Left in place {counted(self.other_files, 'file')} that this export did not write."
        return (
            f"Wrote {counted(self.written, 'table')}{crops}.{parts} {self.omissions}{others * bool(self.other_files)}"
        )


class Exported(NamedTuple):
    record: dict[str, Any]
    captioned: Captioned
    parts: Sequence[AcceptedTable]


def exported_tables(
    project: Project,
    options: ExportOptions,
    report: ExportReport,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> Iterator[Exported]:
    """Streams them, and counts in the report every table that it passes over."""
    with project.db.reading() as tx:
        total = queue.tally(tx).get("accepted", queue.Tally(0, 0)).tables
        report.left_out.update({reason: queue.table_count(tx, status) for status, reason in _NOT_ACCEPTED.items()})
        report.left_out["left out by a curator"] = queue.table_count(tx, "accepted") - total
    tables, done, ids = accepted_tables(project), 0, set[str]()
    for parts in in_parts(tables) if options.join else ([table] for table in tables):
        if cancelled():
            raise Cancelled("Stopped, and nothing was written.")
        outcome = "with the id of an earlier table" if parts[0].id in ids else _exported(parts, options, report)
        if isinstance(outcome, str):
            report.left_out[outcome] += len(parts)
        else:
            report.orphans += parts[0].continues is not None and parts[0].continues not in ids
            ids.update(part.id for part in parts)
            report.written += 1
            report.joined += len(parts) - 1
            yield outcome
        progress("Exporting", done := done + len(parts), total)


def export_records(project: Project, options: ExportOptions, report: ExportReport) -> Iterator[dict[str, Any]]:
    return (each.record for each in exported_tables(project, options, report))


def _exported(parts: Sequence[AcceptedTable], options: ExportOptions, report: ExportReport) -> Exported | str:
    """Or why it is left out."""
    lead, training = next((part for part in parts if part.caption_sentences), parts[0]), options.training
    least = max(options.least_sentences, 0 if not training else TASK_SENTENCES if training.task == "continue" else 1)
    licence = lead.description["licence"]
    if is_doubled(lead):
        return "of markup whose printed twin is accepted too (`tbcap check` lists them)"
    if options.licences and _licence_key(licence) not in map(_licence_key, options.licences):
        return f"under {licence}" if licence else "with no stated licence"
    if options.papers is not None and lead.paper not in options.papers:
        return "of papers that the file of splits lacks"
    if options.strict and not lead.passes_strict:
        return "failing a filter" if lead.caption_sentences else "with no caption"
    if len(lead.caption_sentences) < least:
        return f"with a caption of fewer than {counted(least, 'sentence')}"
    grid = replace(joined([part.table for part in parts]), id=lead.table.id, caption=lead.table.caption)
    example = training.fields(replace(lead, table=grid)) if training else {}
    if example is None:
        return "whose input would hold its target"
    record, stale = table_record(lead)
    if len(parts) > 1:
        record |= grid_fields(grid) | {"continues": parts[0].continues}
        record["sentences"] = [*dict.fromkeys(sentence for part in parts for sentence in part.sentences)]
        record["edited"] = any(part.page.state.corrections for part in parts) or record["edited"]
    if options.join:
        record["parts"] = [part.id for part in parts]
    report.stale_captions += stale
    return Exported(record | example, Captioned(grid, lead.label, lead.caption_sentences), parts)


def _licence_key(licence: object) -> str:
    return re.sub(r"[\s_-]", "", str(licence or "")).casefold()
