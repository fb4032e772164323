"""Imported records form pages that have no source, and one accepted revision."""

import hashlib
import json
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.exporting import table_record
from tbcap_tui.curation.drafting.tables import accepted_table, record_id
from tbcap_tui.curation.extras import IMPORTER, split_records
from tbcap_tui.curation.intake.record_files import read_records
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.pages import Page, page_named
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.parallel import batched
from tbcap_tui.sources.docbank.names import docbank_paper, place_of
from tbcap_tui.store import pages
from tbcap_tui.store.database import Tx

EXPORT_SUFFIXES = (".json", ".jsonl", ".ndjson")
_PAGES_PER_TRANSACTION = 50

Records = list[dict[str, Any]]


def import_records(
    project: Project, path: Path, report: ImportReport, progress: Progress, cancelled: IsCancelled
) -> None:
    grouped, places = _by_page(path, report.problems)
    batch, done = Batch(IMPORTER), 0
    for names in batched(grouped, _PAGES_PER_TRANSACTION):
        if cancelled():
            raise Cancelled("Import stopped. The same import goes on from here.")
        with project.db.writing() as tx:
            stored = pages.by_names(tx, names)
            for name in names:
                if name not in stored:
                    _add(tx, name, grouped[name], batch)
                    report.added += 1
                    report.records += len(grouped[name])
        for name, row in stored.items():
            if row.sha256 == _digest(grouped[name]) or _came_from_here(project, name, grouped[name]):
                report.unchanged += 1
            else:
                report.differs(places[name], name)
        done += len(names)
        progress("Importing records", done, len(grouped))


def _by_page(path: Path, problems: list[str]) -> tuple[dict[str, Records], dict[str, str]]:
    """The records of each page, and where its first one stands."""
    grouped: dict[str, Records] = {}
    places: dict[str, str] = {}
    seen: dict[str, dict[str, Any]] = {}
    for where, record in read_records(path, problems):
        if seen.setdefault(record["id"], record) is not record:
            if seen[record["id"]] != record:
                problems.append(f"{where}: an earlier record has the same id, {record['id']}, and was kept")
            continue
        name = record.get("page") or record["id"]
        grouped.setdefault(name, []).append(record)
        places.setdefault(name, where)
    return grouped, places


def _add(tx: Tx, name: str, records: Records, batch: Batch) -> None:
    first, place = records[0], place_of(name)
    paper = first.get("paper") or docbank_paper(name)
    row = {
        "name": name,
        "paper": paper,
        "number": place.number,
        "sha256": _digest(records),
        "crc32": 0,
        "size": -1,
        "reader_version": None,
        "context": False,
    }
    (page_id,) = pages.add(tx, [row], [None])
    reading, extras = split_records(records)
    state = PageState(reading, "accepted", first.get("decided_by") or IMPORTER, extras=extras)
    append(tx, Page(page_id, name, paper, place.number, state), Change("import", "import as accepted", state), batch)


def _digest(records: Records) -> bytes:
    return hashlib.sha256(json.dumps(records, sort_keys=True).encode()).digest()


def _came_from_here(project: Project, name: str, records: Records) -> bool:
    """Whether the records are this project's own export of the page."""
    page = page_named(project, name)
    if page is None or page.status != "accepted":
        return False
    own = {record_id(page, table): table.id for table in page.state.kept_tables}
    return all(
        record["id"] in own
        and record.items() <= table_record(project, accepted_table(project, page, own[record["id"]]))[0].items()
        for record in records
    )
