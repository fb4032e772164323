"""Queries on revisions, on the undo stack, and on opinions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, insert, update
from sqlmodel import col, func, select

from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import OpinionRow, RevisionRow, StepRow


class Revision(NamedTuple):
    """A revision without its state, which is large."""

    uuid: str
    page_id: int
    parents: str
    author: str
    made_at: str
    batch: str
    kind: str
    summary: str


_REVISIONS = select(*(getattr(RevisionRow, field) for field in Revision._fields))


def of_page(tx: Tx, page_id: int) -> list[Revision]:
    """Oldest first, in the same order in every copy of a project."""
    rows = tx.connection().execute(_REVISIONS.where(RevisionRow.page_id == page_id))
    return sorted((Revision(*row) for row in rows), key=lambda revision: (revision.made_at, revision.uuid))


def of_pages(tx: Tx, page_ids: Sequence[int]) -> dict[int, list[Revision]]:
    """Of those that have any, as `of_page` gives them."""
    query = _REVISIONS.where(col(RevisionRow.page_id).in_(page_ids)).order_by(RevisionRow.made_at, RevisionRow.uuid)
    found: dict[int, list[Revision]] = {}
    for revision in map(Revision._make, tx.connection().execute(query)):
        found.setdefault(revision.page_id, []).append(revision)
    return found


def of_batch(tx: Tx, batch: str) -> list[Revision]:
    rows = tx.connection().execute(_REVISIONS.where(RevisionRow.batch == batch).order_by(RevisionRow.id))
    return [Revision(*row) for row in rows]


def batch_size(tx: Tx, batch: str) -> int:
    return tx.exec(select(func.count()).where(RevisionRow.batch == batch)).one()


def revised_pages(tx: Tx) -> Sequence[int]:
    return tx.exec(select(RevisionRow.page_id).distinct()).all()


def pages_with(tx: Tx, kinds: Sequence[str]) -> Sequence[int]:
    return sorted(set(tx.exec(select(RevisionRow.page_id).where(col(RevisionRow.kind).in_(kinds)))))


def authors(tx: Tx) -> Sequence[str]:
    """In the order of their first revisions."""
    first = func.min(RevisionRow.made_at)
    return tx.exec(select(RevisionRow.author).group_by(RevisionRow.author).order_by(first, RevisionRow.author)).all()


def state(tx: Tx, uuid: str) -> str:
    return tx.exec(select(RevisionRow.state).where(RevisionRow.uuid == uuid)).one()


def states(tx: Tx, uuids: Sequence[str]) -> dict[str, str]:
    query = select(RevisionRow.uuid, RevisionRow.state).where(col(RevisionRow.uuid).in_(uuids))
    return dict(tx.exec(query).all())


def add_on_proposals(tx: Tx, made: Sequence[Revision], before: str, after: str) -> None:
    """Each state is the page's proposal between two pieces of JSON, so no reading has to leave SQLite."""
    tx.connection().exec_driver_sql(
        f"INSERT INTO revision ({', '.join(Revision._fields)}, state) "
        f"SELECT {'?, ' * len(Revision._fields)}? || reading || ? FROM proposal WHERE page_id = ?",
        [(*revision, before, after, revision.page_id) for revision in made],
    )


def add(tx: Tx, revision: Revision, state: str) -> None:
    tx.connection().execute(insert(RevisionRow), {**revision._asdict(), "state": state})


def push_step(tx: Tx, step: StepRow) -> None:
    """A new step ends what could be redone. A batch that is written in parts is one step."""
    tx.exec(delete(StepRow).where(col(StepRow.curator) == step.curator, col(StepRow.undone)))
    tx.connection().execute(insert(StepRow).prefix_with("OR IGNORE"), step.model_dump(exclude={"id"}))


def next_step(tx: Tx, curator: str, *, undone: bool) -> StepRow | None:
    """The step to redo where `undone`, else the step to undo."""
    nearest_first = col(StepRow.id).asc() if undone else col(StepRow.id).desc()
    stack = select(StepRow).where(StepRow.curator == curator, StepRow.undone == undone)
    return tx.exec(stack.order_by(nearest_first).limit(1)).first()


def mark_step(tx: Tx, step: StepRow, *, undone: bool) -> None:
    tx.exec(update(StepRow).where(col(StepRow.batch) == step.batch).values(undone=undone))


def drop_step(tx: Tx, step: StepRow) -> None:
    tx.exec(delete(StepRow).where(col(StepRow.batch) == step.batch))


def recent_steps(tx: Tx, curator: str, limit: int) -> Sequence[tuple[str, str]]:
    """The kind and time of each, newest first."""
    stack = select(StepRow.kind, StepRow.made_at).where(StepRow.curator == curator, col(StepRow.undone).is_(False))
    return tx.exec(stack.order_by(col(StepRow.id).desc()).limit(limit)).all()


def put_opinions(tx: Tx, page_id: int, opinions: Mapping[str, str]) -> None:
    tx.exec(delete(OpinionRow).where(col(OpinionRow.page_id) == page_id))
    for curator, opinion in opinions.items():
        tx.connection().execute(insert(OpinionRow), {"page_id": page_id, "curator": curator, "opinion": opinion})


def opinions(tx: Tx) -> Iterable[tuple[int, str, str]]:
    """Page, curator and opinion, in that order."""
    rows = select(OpinionRow.page_id, OpinionRow.curator, OpinionRow.opinion)
    return tx.exec(rows.order_by(col(OpinionRow.page_id), col(OpinionRow.curator)))
