"""What a page shows when merged revisions give it several heads. Nothing here depends on the order of merges."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tbcap_tui.curation.project import is_rule
from tbcap_tui.curation.state import PageState
from tbcap_tui.store.revisions import Revision

_ABSTAINS, _RULE, _PERSON = range(3)


class Head(NamedTuple):
    revision: Revision
    state: PageState

    @property
    def owner(self) -> str:
        """Whose version it is. After an undo, that need not be who wrote the revision."""
        return self.state.decided_by if self.revision.kind == "undo" and self.state.decided_by else self.revision.author


def leaves(history: Sequence[Revision]) -> list[Revision]:
    parents = {parent for revision in history for parent in revision.parents.split()}
    return [revision for revision in history if revision.uuid not in parents]


def before_settling(history: Sequence[Revision]) -> list[Revision]:
    """The revisions whose authors had not yet seen another line of work on the page."""
    children: dict[str, list[str]] = {}
    for revision in history:
        for parent in revision.parents.split():
            children.setdefault(parent, []).append(revision.uuid)
    settled: set[str] = set()
    waiting = [revision.uuid for revision in history if len(revision.parents.split()) > 1]
    while waiting:
        settled.add(uuid := waiting.pop())
        waiting.extend(child for child in children.get(uuid, ()) if child not in settled)
    return [revision for revision in history if revision.uuid not in settled]


def settle(heads: Sequence[Head]) -> tuple[PageState, tuple[Head, ...]]:
    """The state to show, from heads given oldest first, and the heads in conflict if there are any."""
    if len(heads) == 1:
        return heads[0].state, ()
    rank = max(map(_rank, heads))
    leading = [head for head in heads if _rank(head) == rank]
    first = leading[0].state
    in_conflict = rank != _ABSTAINS and any(differences(first, head.state) for head in leading[1:])
    return with_asides(first, [head.state for head in heads]), tuple(leading) if in_conflict else ()


def with_asides(state: PageState, others: Sequence[PageState]) -> PageState:
    """Adds what the other heads hold beyond dispute: notes, flags, kept captions, ratings and audit draws."""
    states = [state, *others]
    return replace(
        state,
        flagged=any(each.flagged for each in states),
        note=" / ".join(dict.fromkeys(each.note for each in states if each.note)),
        kept={table: kept for each in reversed(states) for table, kept in each.kept.items()},
        ratings={draft: rated for each in reversed(states) for draft, rated in each.ratings.items()},
        audit=next((each.audit for each in states if each.audit), None),
    )


def differences(one: PageState, other: PageState) -> list[str]:
    ours, theirs = _substance(one), _substance(other)
    return [aspect for aspect in ours if ours[aspect] != theirs[aspect]]


def _substance(state: PageState) -> dict[str, object]:
    reading = state.reading
    return {
        "decision": state.decision,
        "filters": state.verdicts(),
        "tables": [replace(table, caption=None) for table in state.kept_tables],
        "captions": [reading.caption_of(table) for table in state.kept_tables],
        "text": reading.sentences,
    }


def _rank(head: Head) -> int:
    state = head.state
    decided_by_person = state.decided_by is not None and not is_rule(state.decided_by)
    if decided_by_person or state.touched or head.revision.kind == "reopen":
        return _PERSON
    return _ABSTAINS if state.decision == "pending" else _RULE
