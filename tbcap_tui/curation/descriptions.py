"""Lists who the papers are, and keeps curators' corrections of that as revisions, which undo and merge."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from tbcap_tui.curation.open_doubts import open_doubts
from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.project import Project, now
from tbcap_tui.curation.saving import Batch
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.names import address_of, docbank_paper
from tbcap_tui.paper.reading import MISSING_TABLE
from tbcap_tui.store import papers, queue
from tbcap_tui.store.database import Tx
from tbcap_tui.store.models import RECORDS, PaperRevisionRow
from tbcap_tui.store.papers import Corrections, Facts

FIELDS = ("title", "authors", "year", "doi", "url", "licence")
DESCRIPTION = TypeAdapter(Description)
_UNSET = object()


def described(facts: Facts, page_name: str, stated: Mapping[str, Any] = {}) -> dict[str, Any]:
    """As a record has it. `stated` is what an imported record came with, which only a correction replaces."""
    known = facts.description
    url = address_of(known._replace(arxiv=known.arxiv or docbank_paper(page_name)))
    fields = known._asdict() | {"authors": list(known.authors), "url": url}
    corrected = {name: fields[name] if name != "url" else known.url for name in facts.corrections}
    return {name: corrected.get(name, stated.get(name, fields[name])) for name in FIELDS}


def listed_papers(project: Project) -> Iterator[dict[str, Any]]:
    """What `tbcap papers --json` prints."""
    with project.db.reading() as tx:
        missing: dict[str, list[str]] = defaultdict(list)
        for page in (page_in(tx, page_id) for page_id in queue.missing_tables(tx)):
            doubts = (doubt for doubt in open_doubts(page.state) if doubt.kind == MISSING_TABLE)
            missing[page.paper or page.name] += [doubt.detail for doubt in doubts]
        for paper, facts, page_id, name, kind, tables in papers.listed(tx):
            stated = _stated(tx, page_id) if page_id and kind == RECORDS else {}
            yield {"paper": paper, **described(facts, name or "", stated), "tables": tables, "missing": missing[paper]}


def _stated(tx: Tx, page_id: int) -> dict[str, Any]:
    """Of a page's first record, but for a user's own fields of the same names."""
    fields = next(iter(page_in(tx, page_id).state.extras.values())).fields
    return {name: fields[name] for name in FIELDS if name in fields and is_valid({name: fields[name]})}


def is_valid(corrections: Corrections) -> bool:
    try:
        DESCRIPTION.validate_json(json.dumps(corrections), strict=True)
    except ValidationError:
        return False
    return corrections.keys() <= set(FIELDS)


def correct(tx: Tx, paper: str, corrections: Corrections, batch: Batch) -> bool:
    """Sets all of the paper's corrections, and says whether that changed any."""
    known = papers.facts(tx, paper)
    if corrections == known.corrections:
        return False
    before, after = json.dumps(known.corrections), json.dumps(corrections)
    made = {"uuid": uuid4().hex, "author": batch.author, "made_at": now(), "batch": batch.id}
    papers.add_revision(tx, PaperRevisionRow(paper=paper, before=before, after=after, **made))
    papers.put(tx, paper, known._replace(corrections=corrections))
    return True


def restore(tx: Tx, revision: PaperRevisionRow, batch: Batch, *, redo: bool) -> bool:
    """Undoes or redoes a revision. False where someone else has changed one of its fields since."""
    present, before, after = (
        papers.facts(tx, revision.paper).corrections,
        *map(json.loads, (revision.before, revision.after)),
    )
    expected, wanted = (before, after) if redo else (after, before)
    if any(
        present.get(name, _UNSET) not in (expected.get(name, _UNSET), wanted.get(name, _UNSET))
        for name in _changed(before, after)
    ):
        return False
    correct(tx, revision.paper, _applied(present, expected, wanted), batch)
    return True


def replay(tx: Tx, paper: str) -> set[str]:
    """After a merge: of two corrections of a field, the later stands. Returns the fields that were disputed."""
    present: Corrections = {}
    overruled: set[str] = set()
    for revision in papers.revisions_where(tx, paper=paper):
        before, after = json.loads(revision.before), json.loads(revision.after)
        for name in _changed(before, after):
            is_known = name not in present or present[name] in (before.get(name, _UNSET), after.get(name, _UNSET))
            overruled = overruled - {name} if is_known else overruled | {name}
        present = _applied(present, before, after)
    papers.put(tx, paper, papers.facts(tx, paper)._replace(corrections=present))
    return overruled


def set_by_others(history: Iterable[PaperRevisionRow], author: str) -> list[str]:
    """The fields that someone else changed last."""
    last = {name: each.author for each in history for name in _changed(json.loads(each.before), json.loads(each.after))}
    return [name for name, by in last.items() if by != author]


def _changed(before: Corrections, after: Corrections) -> list[str]:
    return [name for name in FIELDS if before.get(name, _UNSET) != after.get(name, _UNSET)]


def _applied(present: Corrections, before: Corrections, after: Corrections) -> Corrections:
    changed = _changed(before, after)
    kept = {name: value for name, value in present.items() if name not in changed}
    return kept | {name: after[name] for name in changed if name in after}
