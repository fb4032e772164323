"""Queries on papers: who they are, how curators have corrected that, and which pages they have."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import delete, exists, insert
from sqlmodel import col, func, select

from tbcap_tui.paper.description import Description, limits_of
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import (
    DocumentRow,
    DraftRow,
    PageRow,
    PaperRevisionRow,
    PaperRow,
    ProposalRow,
    QueueRow,
    RevisionRow,
    SourceRow,
)

Corrections = dict[str, Any]  # by the names of a description's fields


class Facts(NamedTuple):
    stated: Description = Description()  # by its sources, or by `import --licence`
    corrections: Corrections = {}  # noqa: RUF012
    licence_given: bool = False  # by the user, so no source may replace it

    @property
    def description(self) -> Description:
        corrected = self.stated._replace(**{k: v for k, v in self.corrections.items() if k in Description._fields})
        return corrected._replace(authors=tuple(corrected.authors))


class Leaf(NamedTuple):
    """A page, as far as its paper has to know it."""

    id: int
    name: str
    number: int | None
    kind: str
    document_id: int | None
    document_page: int | None
    may_cite: bool | None
    is_revised: bool
    is_drafted: bool
    unread: bytes | None  # its packed source, where no reading is stored


class StoredPaper(NamedTuple):
    facts: Facts
    pages: list[Leaf]
    sections: list[tuple[str, str]]  # each document's kind, and its sections as JSON


class Listed(NamedTuple):
    paper: str
    facts: Facts
    page_id: int | None  # one of its pages
    page_name: str | None
    page_kind: str | None
    tables: int


_FACTS = ("title", "authors", "year", "doi", "link", "licence", "arxiv", "corrected", "licence_given")
_PAPERS = f"SELECT id, {', '.join(_FACTS)} FROM paper"
_PUT = insert(PaperRow).prefix_with("OR REPLACE")
_PAPER_OF_PAGE = func.coalesce(PageRow.paper, PageRow.name)
_LEAVES: Any = sqlalchemy.select(
    _PAPER_OF_PAGE,
    *(getattr(PageRow, field) for field in Leaf._fields[:7]),
    exists().where(col(RevisionRow.page_id) == PageRow.id),
    exists().where(col(DraftRow.page_id) == PageRow.id),
    select(SourceRow.packed)
    .where(SourceRow.page_id == PageRow.id, ~exists().where(col(ProposalRow.page_id) == PageRow.id).correlate(PageRow))
    .scalar_subquery(),
).select_from(PageRow)


def facts(tx: Tx, paper: str) -> Facts:
    """Empty where nothing is known of it."""
    return facts_of(tx, [paper]).get(paper, Facts())


def facts_of(tx: Tx, papers: Collection[str] | None = None) -> dict[str, Facts]:
    """Of these papers or of all, where anything is known."""
    query = _PAPERS if papers is None else f"{_PAPERS} WHERE id IN ({', '.join('?' * len(papers))})"
    return {
        paper: Facts(
            Description(title, tuple(json.loads(authors or "[]")), *rest), json.loads(corrected or "{}"), bool(given)
        )
        for paper, title, authors, *rest, corrected, given in tx.connection().exec_driver_sql(query, (*(papers or ()),))
    }


def put(tx: Tx, paper: str, known: Facts) -> None:
    title, authors, *rest = known.stated
    values = title, json.dumps(authors), *rest, json.dumps(known.corrections), known.licence_given
    row = dict(zip(_FACTS, values, strict=True), id=paper, doi_key=(known.description.doi or "").lower() or None)
    tx.connection().execute(_PUT, row)


def forget(tx: Tx, paper: str) -> None:
    tx.exec(delete(PaperRow).where(col(PaperRow.id) == paper))
    tx.exec(delete(PaperRevisionRow).where(col(PaperRevisionRow.paper) == paper))


def note(tx: Tx, paper: str, description: Description, *, replacing: bool = False) -> None:
    """Fills in what was not known of the paper, or replaces it. The user's licence stays, and so does a stricter."""
    known = facts(tx, paper)
    kept = {name for name, value in known.stated._asdict().items() if value and not replacing}
    own, other = limits_of(known.stated.licence), limits_of(description.licence)
    if known.licence_given or own > other:
        kept.add("licence")
    elif own < other:
        kept.discard("licence")
    new = {name: value for name, value in description._asdict().items() if value and name not in kept}
    if known.stated._replace(**new) != known.stated:
        put(tx, paper, known._replace(stated=known.stated._replace(**new)))


def give_licence(tx: Tx, paper: str, licence: str | None) -> None:
    if licence:
        known = facts(tx, paper)
        put(tx, paper, known._replace(stated=known.stated._replace(licence=licence), licence_given=True))


def with_doi(tx: Tx, doi: str) -> Sequence[str]:
    query = "SELECT id FROM paper WHERE doi_key = ? ORDER BY id"
    return tx.connection().exec_driver_sql(query, (doi.lower(),)).scalars().all()


def of_pages(tx: Tx, page_ids: Sequence[int]) -> dict[str, StoredPaper]:
    """Their papers, by id. A page with no paper is one of its own, under its name."""
    run, chosen = tx.connection().execute, col(PageRow.id).in_(page_ids)
    ids = run(select(PageRow.paper).where(chosen).distinct()).scalars().all()
    leaves: dict[str, list[Leaf]] = {}
    for paper, *leaf in run(_LEAVES.where(chosen | col(PageRow.paper).in_(ids))):
        leaves.setdefault(paper, []).append(Leaf(*leaf))
    known = facts_of(tx, [*leaves])
    found = {paper: StoredPaper(known.get(paper, Facts()), own, []) for paper, own in leaves.items()}
    for each in found.values():  # SQLite would copy the sources to sort them
        each.pages.sort(key=lambda leaf: (-1 if leaf.number is None else leaf.number, leaf.name))
    sections = select(DocumentRow.paper, DocumentRow.kind, DocumentRow.sections).order_by(col(DocumentRow.id))
    for paper, kind, own in run(sections.where(col(DocumentRow.paper).in_([*found]))):
        found[paper].sections.append((kind, own))
    return found


def listed(tx: Tx) -> Iterator[Listed]:
    """Every paper, by id: those of markup with no table too."""
    run, known = tx.connection().execute, facts_of(tx)
    tables = dict(tx.exec(select(QueueRow.paper, func.sum(QueueRow.tables)).group_by(QueueRow.paper)).all())
    # Beside min, SQLite takes the other columns from the row that has it.
    first = select(_PAPER_OF_PAGE, func.min(PageRow.id), PageRow.name, PageRow.kind).group_by(_PAPER_OF_PAGE)
    pages: dict[str, Any] = dict.fromkeys(tx.exec(select(DocumentRow.paper)), (None,) * 3)
    pages |= {paper: page for paper, *page in run(first)}
    for paper, (page_id, name, kind) in sorted(pages.items()):
        yield Listed(paper, known.get(paper, Facts()), page_id, name, kind, tables.get(paper, 0))


def lacking(tx: Tx, kind: str, document_kinds: Collection[str]) -> Sequence[tuple[str, str]]:
    """The papers with pages of that kind and no such document, each with the name of one page."""
    having = select(DocumentRow.paper).where(col(DocumentRow.kind).in_(document_kinds))
    query = select(_PAPER_OF_PAGE, PageRow.name).where(col(PageRow.paper).not_in(having), PageRow.kind == kind)
    return tx.exec(query.group_by(col(PageRow.paper)).order_by(col(PageRow.paper))).all()


def revisions_where(tx: Tx, **values: object) -> Sequence[PaperRevisionRow]:
    """Oldest first, in the same order in every copy of a project."""
    query = select(PaperRevisionRow).filter_by(**values)
    return tx.exec(query.order_by(PaperRevisionRow.made_at, PaperRevisionRow.uuid)).all()


def add_revision(tx: Tx, revision: PaperRevisionRow) -> None:
    tx.connection().execute(insert(PaperRevisionRow), revision.model_dump())
