"""Imported records form pages that have no source. A later record can add to such a page."""

import hashlib
import itertools
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.features import ON_REQUEST
from tbcap_tui.curation.dataset.formats.html_table import for_teds
from tbcap_tui.curation.dataset.records import table_record
from tbcap_tui.curation.drafting.papers import Paper
from tbcap_tui.curation.drafting.tables import AcceptedTable, loaded_in_parts, record_id
from tbcap_tui.curation.extras import IMPORTER, Extras, fingerprints, split_records
from tbcap_tui.curation.intake.record_files import read_records
from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.pages import Page, imported_records, load_page, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import Batch, append
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import Cancelled
from tbcap_tui.jobs import IsCancelled, Progress
from tbcap_tui.paper.names import docbank_paper, place_of
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import batched
from tbcap_tui.store import pages, papers, queue
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import RECORDS, PageRow

_PAGES_PER_TRANSACTION = 50
_WAY_ON = "An export only adds pages. To bring in a colleague's work on these, use `tbcap merge` or `tbcap patch apply`"

Record = dict[str, Any]
Placed = tuple[str, Record]  # with its file and line


class RecordImport:
    def __init__(self, project: Project, report: ImportReport, licence: str | None) -> None:
        self._project, self._report, self._licence, self._batch = project, report, licence, Batch(IMPORTER)
        self._paper: tuple[str, Paper] | None = None

    def run(self, path: Path, progress: Progress, cancelled: IsCancelled) -> None:
        records = read_records(path, self._report.problems)
        runs = itertools.groupby(records, lambda placed: str(placed[1].get("page") or placed[1]["id"]))
        done, owners = 0, self._owners
        for part in batched(((name, list(run)) for name, run in runs), _PAGES_PER_TRANSACTION):
            if cancelled():
                raise Cancelled("Import stopped. The same import goes on from here.")
            with self._project.db.writing() as tx:
                refused = [each for name, placed in part for each in self._store(tx, name, placed, owners)]
            for row, placed in refused:
                self._compare(row, placed)
            done += len(part)
            progress(f"Importing records: {done:,} pages", done, None)

    @cached_property
    def _owners(self) -> dict[str, str]:
        """The page of each imported record, by its id."""
        with self._project.db.reading() as tx:
            page_ids = pages.of_records(tx)
        stored = (page for part in loaded_in_parts(self._project, page_ids) for page in part)
        return {each.fields["id"]: page.name for page in stored for each in page.state.extras.values()}

    def _store(
        self, tx: Tx, name: str, placed: list[Placed], owners: dict[str, str]
    ) -> list[tuple[PageRow, list[Placed]]]:
        """Returns those that differ from what the project was given before."""
        row, new, differing = pages.by_name(tx, name), dict[str, Record](), []
        if row and row.reader_version is not None:
            return [(row, placed)]
        known = imported_records(tx, row.id) if row else {}
        for where, record in placed:
            id = record["id"]
            owner = owners.get(id) or _page_that_exports(tx, id) or name
            if owner != name or new.get(id, record) != record:
                self._report.problems.append(f"{where}: an earlier record has the same id, {id}, and was kept")
            elif id not in known:
                new[id], owners[id] = record, name
            elif known[id] != _fingerprint(record):
                differing.append((where, record))
        page = page_in(tx, row.id) if row and new else None
        if row and page and page.rivals:
            return [(row, placed)]
        if page:
            _complete(tx, page, [*new.values()], [record["id"] for _, record in placed], self._batch)
        elif new:
            self._add(tx, name, [*new.values()])
        self._report.records += len(new)
        self._report.unchanged += bool(row and not new and not differing)
        return [(row, differing)] if row and differing else []

    def _add(self, tx: Tx, name: str, records: list[Record]) -> None:
        first, number = records[0], place_of(name).number
        paper, sha256 = (
            first.get("paper") or docbank_paper(name),
            hashlib.sha256(json.dumps(records, sort_keys=True).encode()),
        )
        row = {"name": name, "paper": paper, "number": number, "sha256": sha256.digest(), "crc32": 0, "size": -1}
        (page_id,) = pages.add(tx, [{**row, "reader_version": None, "kind": RECORDS, "context": False}], [None])
        reading, extras = _split(records)
        state = PageState(reading, "accepted", first.get("decided_by") or IMPORTER, extras=extras)
        append(
            tx, Page(page_id, name, paper, number, state), Change("import", "import as accepted", state), self._batch
        )
        papers.give_licence(tx, paper or name, self._licence)
        self._report.added += 1

    def _compare(self, row: PageRow, placed: list[Placed]) -> None:
        """They may be this project's own export."""
        page = load_page(self._project, row.id)
        if self._paper is None or self._paper[0] != (page.paper or page.name):
            self._paper = page.paper or page.name, Paper.of(self._project, page)
        own = {record_id(page, table): table for table in page.state.kept_tables if page.status == "accepted"}
        for where, record in placed:
            table = own.get(record["id"])
            if not table or not _says_the_same(
                record, table_record(AcceptedTable(page, table, self._paper[1]))[0], page
            ):
                self._report.differs(where, row.name, _WAY_ON)
                return
        self._report.unchanged += 1


def _says_the_same(given: Record, own: Record, page: Page) -> bool:
    """An export's options add fields. Drafts and mentions change while the page does not."""
    passing = () if page.state.is_of_records else {*ON_REQUEST, "generated", "mentions"}
    return all(name in own and own[name] == value for name, value in given.items() if name not in passing)


def _page_that_exports(tx: Tx, record_id: str) -> str | None:
    name, _, number = record_id.rpartition("#")
    row = pages.by_name(tx, name) if number.isdecimal() else None
    return row.name if row and row.reader_version is not None and queue.holds(tx, row.id) else None


def _split(records: Sequence[Record]) -> tuple[Reading, dict[int, Extras]]:
    reading, extras = split_records(records)
    for table in reading.tables:
        if "html" in extras[table.id].fields and extras[table.id].fields["html"] == for_teds(table):
            del extras[table.id].fields["html"]  # it follows the cells, unless it is the user's own
    return reading, extras


def _fingerprint(record: Record) -> str:
    return fingerprints(*_split([record]), record.get("decided_by"))[record["id"]]


def _complete(tx: Tx, page: Page, records: list[Record], order: list[str], batch: Batch) -> None:
    """The tables stand in the file's order, where the file has them all."""
    state, old = page.state, page.state.reading
    as_it_stands = {"rows": [], "caption": [], "sentences": list(old.sentences), "decided_by": state.decided_by}
    added, theirs = _split([as_it_stands, *records])
    shift, extras = max(state.extras) - 1, dict(state.extras)
    tables = list(old.tables)
    for index, table in enumerate(added.tables[1:]):
        tables.append(replace(table, id=table.id + shift, caption=len(old.captions) + index))
        extras[table.id + shift] = theirs[table.id]
    places = {id: at for at, id in enumerate(order)}
    if all(each.fields["id"] in places for each in extras.values()):
        tables.sort(key=lambda table: places[extras[table.id].fields["id"]])
    reading = replace(old, tables=tuple(tables), captions=old.captions + added.captions[1:])
    append(tx, page, Change("import", "import more records", replace(state, reading=reading, extras=extras)), batch)
