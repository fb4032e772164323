"""Queries on the queue, and the search of its pages' text."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Integer, and_, column, delete, exists, false, or_, text, update
from sqlmodel import col, func, select

from tbcap_tui.paper.reading import FILTER_NAMES
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import PageRow, ProposalRow, QueueRow, RevisionRow

Show = Literal["all", "pending", "accepted", "rejected", "conflict", "flagged", "audit", "suspect"]
Verdicts = Literal["any", "passing", "failing", "one_column", "single_table", "three_sentences"]
Doubts = Literal["any", "doubtful", "sure", "verified"]
Assurance = Literal["doubted", "sure", "model", "markup"]  # the last two name the witness

_SEARCH_TERM = re.compile(r'"[^"]*"|[^\s"]+')
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_FILTERS = {name: col(getattr(QueueRow, name)).is_(True) for name in FILTER_NAMES}
_PASSING = and_(*_FILTERS.values())
_HAS_TABLE = col(QueueRow.tables) > 0
FOR_REVIEW = or_(_HAS_TABLE, col(QueueRow.missing_tables) > 0)
_ACCEPTED = and_(col(QueueRow.status) == "accepted", _HAS_TABLE)


@dataclass(frozen=True)
class Selection:
    """Which pages of the queue."""

    show: Show = "all"
    verdicts: Verdicts = "any"  # a filter's name selects the pages that fail it
    doubts: Doubts = "any"
    least_sentences: int = 0  # of each caption on the page
    most_sentences: int | None = None  # of the shortest one
    paper: str = ""
    search: str = ""
    untouched: bool = False  # and with a table: what a rule may decide


class Entry(NamedTuple):
    page_id: int
    name: str
    status: str
    sure: bool
    verified: bool
    flagged: bool


class Tally(NamedTuple):
    pages: int
    tables: int


def put(tx: Tx, row: dict[str, Any]) -> None:
    query = f"INSERT OR REPLACE INTO queue ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    tx.connection().exec_driver_sql(query, (*row.values(),))


def put_text(tx: Tx, page_id: int, captions: str, cells: str, body: str) -> None:
    tx.connection().exec_driver_sql(
        "INSERT OR REPLACE INTO search (rowid, captions, cells, body) VALUES (?, ?, ?, ?)",
        (page_id, captions, cells, body),
    )


def decide_by_rule(tx: Tx, page_ids: Sequence[int], status: str) -> None:
    tx.exec(update(QueueRow).where(col(QueueRow.page_id).in_(page_ids)).values(status=status, by_rule=True))


def never_revised(tx: Tx, page_ids: Sequence[int]) -> set[int]:
    """Of those that have a proposal."""
    revised = exists().where(col(RevisionRow.page_id) == ProposalRow.page_id)
    query = select(ProposalRow.page_id).where(col(ProposalRow.page_id).in_(page_ids), ~revised)
    return set(tx.connection().execute(query).scalars())


def holds(tx: Tx, page_id: int) -> bool:
    return tx.exec(select(QueueRow.page_id).where(QueueRow.page_id == page_id)).first() is not None


def remove(tx: Tx, page_id: int) -> None:
    tx.exec(delete(QueueRow).where(col(QueueRow.page_id) == page_id))
    tx.connection().exec_driver_sql("DELETE FROM search WHERE rowid = ?", (page_id,))


def ids(tx: Tx, selection: Selection, *, doubts_first: bool = False) -> list[int]:
    order = (
        (col(QueueRow.sure), col(QueueRow.trust), col(QueueRow.sort_key)) if doubts_first else (col(QueueRow.sort_key),)
    )
    query = select(QueueRow.page_id).where(*_conditions(selection)).order_by(*order)
    return list(tx.connection().execute(query).scalars())


def names(tx: Tx, selection: Selection) -> dict[int, tuple[str, str]]:
    """Each selected page's name and paper."""
    query = select(QueueRow.page_id, QueueRow.name, QueueRow.paper).where(*_conditions(selection))
    return {page_id: (name, paper) for page_id, name, paper in tx.connection().execute(query)}


def among(tx: Tx, selection: Selection, page_ids: Sequence[int]) -> set[int]:
    query = select(QueueRow.page_id).where(col(QueueRow.page_id).in_(page_ids), *_conditions(selection))
    return set(tx.connection().execute(query).scalars())


def count(tx: Tx, selection: Selection) -> int:
    return tx.exec(select(func.count()).select_from(QueueRow).where(*_conditions(selection))).one()


def entries(tx: Tx, page_ids: Sequence[int]) -> dict[int, Entry]:
    query = select(*(getattr(QueueRow, field) for field in Entry._fields)).where(col(QueueRow.page_id).in_(page_ids))
    return {row[0]: Entry(*row) for row in tx.connection().execute(query)}


def revised(tx: Tx) -> Sequence[int]:
    """In the order of an export."""
    has_revision = exists().where(col(RevisionRow.page_id) == QueueRow.page_id)
    return tx.exec(select(QueueRow.page_id).where(has_revision).order_by(QueueRow.sort_key)).all()


def audited(tx: Tx) -> Sequence[int]:
    return tx.exec(select(QueueRow.page_id).where(col(QueueRow.audit) > "")).all()


def tally(tx: Tx) -> dict[str, Tally]:
    """By status: the pages that hold or miss a table, and their tables that are not left out."""
    query = select(QueueRow.status, func.count(), func.sum(QueueRow.kept_tables)).where(FOR_REVIEW)
    return {status: Tally(pages, tables) for status, pages, tables in tx.exec(query.group_by(QueueRow.status))}


def accepted_unseen(tx: Tx, page_ids: Container[int] | None = None) -> Counter[tuple[str, Assurance]]:
    """The pages that a rule accepted and nobody corrected, by their kind of source and by what speaks for them."""
    fields: tuple[Any, ...] = (PageRow.id, PageRow.kind, QueueRow.sure, QueueRow.verified, QueueRow.by_model)
    query = select(*fields).join(QueueRow).where(_ACCEPTED, col(QueueRow.by_rule), ~col(QueueRow.touched))
    return Counter(
        (kind, "doubted" if not sure else "sure" if not verified else "model" if by_model else "markup")
        for page_id, kind, sure, verified, by_model in tx.connection().execute(query)
        if page_ids is None or page_id in page_ids
    )


def table_count(tx: Tx, status: str) -> int:
    """All tables of the pages with the status, the left-out ones too."""
    return tx.exec(select(func.sum(QueueRow.tables)).where(QueueRow.status == status)).one() or 0


def missing_count(tx: Tx) -> int:
    """Of the tables that no person has looked for."""
    unseen = or_(col(QueueRow.status) == "pending", col(QueueRow.by_rule))
    return tx.exec(select(func.sum(QueueRow.missing_tables)).where(col(QueueRow.missing_tables) > 0, unseen)).one() or 0


def missing_tables(tx: Tx) -> Sequence[int]:
    """The pages on which a table is most likely."""
    return tx.exec(select(QueueRow.page_id).where(col(QueueRow.missing_tables) > 0).order_by(QueueRow.sort_key)).all()


def linked_pages(tx: Tx) -> Sequence[tuple[int, str, int, str]]:
    """For each table that runs over a page's end: the id and status of that page, and of the next."""
    query = """
        SELECT earlier.page_id, earlier.status, later.page_id, later.status FROM queue AS later JOIN queue AS earlier
        ON earlier.sort_key = (SELECT max(sort_key) FROM queue WHERE sort_key < later.sort_key AND tables > 0)
        WHERE later.continued AND earlier.paper = later.paper ORDER BY later.sort_key"""
    return [*map(tuple, tx.connection().exec_driver_sql(query))]


def mark_suspect(tx: Tx, page_id: int) -> None:
    tx.exec(update(QueueRow).where(col(QueueRow.page_id) == page_id).values(suspect=True))


def funnel(tx: Tx) -> dict[str, int]:
    """Each filter's count is of the pages that also pass the filters before it."""
    counts: dict[str, Any] = {
        "table_pages": func.count(),
        **{name: func.count().filter(*list(_FILTERS.values())[:n]) for n, name in enumerate(_FILTERS, 1)},
        "accepted": func.count().filter(_ACCEPTED),
        "accepted_by_rule": func.count().filter(_ACCEPTED, col(QueueRow.by_rule)),
        "rejected_by_rule": func.count().filter(col(QueueRow.status) == "rejected", col(QueueRow.by_rule)),
        "task_tables": func.sum(QueueRow.task_tables).filter(_ACCEPTED),
    }
    row = tx.connection().execute(select(*counts.values()).where(_HAS_TABLE)).one()
    return {name: number or 0 for name, number in zip(counts, row, strict=True)}


def _conditions(selection: Selection) -> list[ColumnElement[bool]]:
    status, sentences = col(QueueRow.status), col(QueueRow.caption_sentences)
    shown: dict[str, ColumnElement[bool]] = {
        "all": or_(FOR_REVIEW, col(QueueRow.flagged), status == "conflict"),
        "conflict": status == "conflict",
        "flagged": col(QueueRow.flagged).is_(True),
        "audit": col(QueueRow.audit) == "due",
        "suspect": and_(_ACCEPTED, col(QueueRow.suspect)),
    }
    conditions = [shown.get(selection.show, and_(status == selection.show, FOR_REVIEW))]
    if selection.verdicts in ("passing", "failing"):
        conditions.append(_PASSING if selection.verdicts == "passing" else ~_PASSING)
    elif selection.verdicts != "any":
        conditions.append(~_FILTERS[selection.verdicts])
    if selection.doubts != "any":
        conditions.append(col(QueueRow.sure).is_(selection.doubts != "doubtful"))
    if selection.doubts == "verified":
        conditions.append(col(QueueRow.verified).is_(True))
    if selection.least_sentences:
        conditions.append(sentences >= selection.least_sentences)
    if selection.most_sentences is not None:
        conditions.append(sentences <= selection.most_sentences)
    if selection.paper:
        conditions.append(col(QueueRow.paper) == selection.paper)
    if selection.untouched:
        conditions += [col(QueueRow.touched).is_(False), _HAS_TABLE]
    for number, term in enumerate(_SEARCH_TERM.findall(selection.search.replace("\0", " "))):
        conditions.append(col(QueueRow.page_id).in_(_holding(term, number)))
    if selection.search.strip() and not _SEARCH_TERM.search(selection.search.replace("\0", " ")):
        conditions.append(false())
    return conditions


def _holding(term: str, number: int) -> Any:
    """The index knows only words, so symbols, and scripts that have no spaces, are looked for in the text itself."""
    plain, tests, values = term.strip('"'), [], {}
    if not _UNSPACED.search(plain) and (any(map(str.isalnum, plain)) or not plain.strip()):
        tests.append(f"search MATCH :words{number}")
        values[f"words{number}"] = (
            term if term.startswith('"') else f'"{term}"*'
        )  # quoted, so that it is no FTS5 syntax
    if _UNSPACED.search(plain) or not all(each.isalnum() or each.isspace() for each in plain):
        tests.append(f"instr(lower(captions || ' ' || cells || ' ' || body), lower(:text{number}))")
        values[f"text{number}"] = plain
    return (
        text(f"SELECT rowid FROM search WHERE {' AND '.join(tests)}")
        .bindparams(**values)
        .columns(column("rowid", Integer))
    )
