"""Makes one paper of its print and its markup: each table is in the queue once, and is compared with its twin."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.pages import Page, stored_pages
from tbcap_tui.curation.project import RULE_PREFIX, is_rule
from tbcap_tui.curation.proposing import is_curated, own_reading, propose
from tbcap_tui.curation.saving import Batch
from tbcap_tui.curation.summary import summarise
from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.paper.reading import Reading, Table
from tbcap_tui.sources.registry import MARKUP_KINDS, source_of
from tbcap_tui.store import pages, queue
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import RECORDS, PageRow
from tbcap_tui.store.papers import Leaf
from tbcap_tui.witnesses.pairing import twins_of
from tbcap_tui.witnesses.twins import DISAGREEMENTS, Witnessed, witnessed


class Compared(NamedTuple):
    paper: str
    readings: dict[int, Reading | None]  # of the pages that may have changed. None for one that left the queue
    confirmed: int = 0  # tables
    differing: int = 0
    added: int = 0  # that only the markup has
    contradicted: int = 0  # decided pages


class _Side(NamedTuple):
    row: PageRow
    page: Page
    own: Reading  # as its source has it, or as a curator has left it


def compare_sources(tx: Tx, paper: str) -> Compared:
    """Can be run at any time. A page that someone has worked on stays as it is, and its twin gives way to it."""
    printed, marked, spare = _sides(tx, paper)
    was_compared = any(side.own is not side.page.state.reading for side in printed)
    if not (was_compared or marked):
        return Compared(paper, {})
    found, batch, readings = _witnessed(printed, marked), Batch(RULE_PREFIX + "markup"), dict[int, Reading | None]()
    added = 0
    for number, side in [*enumerate(marked), *((None, side) for side in spare)]:
        parts = found.twins.get(number, ()) if number is not None else None
        if is_curated(side.page):
            for at, table in parts if parts and side.page.status != "rejected" else ():
                found.printed[at] = _without_table(found.printed[at], table.id)
        elif parts is None or parts:
            readings[side.row.id] = None
            queue.remove(tx, side.row.id)
            # A sample can have left the twin out of the queue, and it now has to stand for both.
            for at, _ in parts if parts and not side.row.context else ():
                printed[at].row.context = False
        elif not side.row.context:
            added += len(side.own.tables) * bool(printed)
            summarise(tx, side.page)
    tables, contradicted = list[Table](), 0
    for side, reading in zip(printed, found.printed, strict=True):
        if not is_curated(side.page):
            proposal, own = pages.proposal(tx, side.row.id), READING_JSON.dump_json(side.own).decode()
            is_changed = READING_JSON.dump_json(reading).decode() != own
            propose(tx, side.row, reading, proposal.tokens if proposal else None, batch, own if is_changed else None)
            readings[side.row.id] = None if side.row.context else reading
            tables += reading.tables
        elif side.page.status == "accepted" and _objections(side.page, reading):
            queue.mark_suspect(tx, side.row.id)
            contradicted += 1
    differing = sum(any(doubt.kind in DISAGREEMENTS for doubt in table.doubts) for table in tables)
    return Compared(paper, readings, sum(t.is_confirmed_by_markup for t in tables), differing, added, contradicted)


def contradictions(tx: Tx, paper: str) -> dict[tuple[int, int], list[str]]:
    """What the other source has against the paper's accepted tables, by page and table."""
    printed, marked, _ = _sides(tx, paper)
    found, objections = _witnessed(printed, marked), dict[tuple[int, int], list[str]]()
    for side, reading in zip(printed, found.printed, strict=True):
        for table_id, words in _objections(side.page, reading) if side.page.status == "accepted" else ():
            objections.setdefault((side.row.id, table_id), []).append(words)
    for number, parts in found.twins.items():
        twin = marked[number]
        for at, table in parts if twin.page.status == "accepted" else ():
            if printed[at].page.status == "accepted":
                objections.setdefault((printed[at].row.id, table.id), []).append(f"the same table is {twin.row.name}")
            elif _disagrees(found.printed[at], table.id):
                words = f"its print, on {printed[at].row.name}, is read in another way"
                objections.setdefault((twin.row.id, twin.own.tables[0].id), []).append(words)
    return objections


def doubled_pages(tx: Tx, paper: str) -> set[int]:
    """The pages of markup whose tables are accepted in print. A merge or a patch can accept both."""
    printed, marked, _ = _sides(tx, paper)
    accepted = {
        (at, table.id)
        for at, side in enumerate(printed)
        for table in side.page.state.kept_tables
        if side.page.status == "accepted"
    }
    twins = twins_of([side.own for side in printed], [side.own for side in marked])
    return {marked[n].row.id for n, parts in twins.items() if all((at, table.id) in accepted for at, table in parts)}


def has_both_sources(of_paper: Iterable[PageRow | Leaf]) -> bool:
    return len({row.kind in MARKUP_KINDS for row in of_paper if row.kind != RECORDS}) > 1


def _disagrees(page: Reading, table_id: int) -> bool:
    table = next(each for each in page.tables if each.id == table_id)
    caption = page.caption_of(table)
    return any(doubt.kind in DISAGREEMENTS for doubt in (*table.doubts, *(caption.doubts if caption else ())))


def _sides(tx: Tx, paper: str) -> tuple[list[_Side], list[_Side], list[_Side]]:
    """The printed pages with a reading, the pages of the markup that counts, and those of any further markup."""
    rows = [row for row in pages.of_paper(tx, paper) if row.kind != RECORDS]
    loaded = stored_pages(tx, [row.id for row in rows])
    sides = [_Side(row, loaded[row.id], own_reading(tx, loaded[row.id])) for row in rows if row.id in loaded]
    markup = [side for side in sides if side.row.kind in MARKUP_KINDS]
    lead = min(
        markup, key=lambda side: (not is_curated(side.page), side.row.context, side.row.document_id), default=None
    )
    marked = [side for side in markup if lead and side.row.document_id == lead.row.document_id]
    printed = [side for side in sides if side.row.kind not in MARKUP_KINDS]
    # Beside page files, a document's own pages that stay out of the queue can hold the same tables again.
    if any(not side.row.is_of_document for side in printed):
        printed = [side for side in printed if not (side.row.context and side.row.is_of_document)]
    return printed, marked, [side for side in markup if side not in marked]


def _witnessed(printed: Sequence[_Side], marked: Sequence[_Side]) -> Witnessed:
    garbled = [
        at for at, side in enumerate(printed) if source_of(side.row.kind).garbles_cells and not is_curated(side.page)
    ]
    readings = [_unwitnessed(side.own) if is_curated(side.page) else side.own for side in printed]
    return witnessed(readings, [side.own for side in marked], marked[0].row.kind if marked else "", garbled)


def _unwitnessed(reading: Reading) -> Reading:
    tables = tuple(replace(table, doubts=()) for table in reading.tables)
    return replace(reading, tables=tables, captions=tuple(replace(each, doubts=()) for each in reading.captions))


def _objections(page: Page, compared: Reading) -> list[tuple[int, str]]:
    """But for those that a person had before them when they accepted the page."""
    state, owners = page.state, {table.caption: table.id for table in compared.tables}
    seen = set() if is_rule(state.decided_by) else {(d.kind, d.table, d.caption) for d in doubts_of(state.reading)}
    return [
        (doubt.table or owners.get(doubt.caption, 0), doubt_words(doubt, compared))
        for doubt in doubts_of(compared)
        if doubt.kind in DISAGREEMENTS and (doubt.kind, doubt.table, doubt.caption) not in seen
    ]


def _without_table(reading: Reading, table_id: int) -> Reading:
    """And without its caption, unless another table has it too."""
    tables = [table for table in reading.tables if table.id != table_id]
    gone = {table.caption for table in reading.tables} - {table.caption for table in tables}
    kept = [index for index in range(len(reading.captions)) if index not in gone]
    tables = [replace(t, caption=None if t.caption is None else kept.index(t.caption)) for t in tables]
    return replace(reading, tables=tuple(tables), captions=tuple(reading.captions[index] for index in kept))
