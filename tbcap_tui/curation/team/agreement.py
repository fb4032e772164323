"""How far two curators agreed on the pages that both decided, before anyone settled them."""

import itertools
import json
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from tbcap_tui.curation.heads import before_settling, leaves
from tbcap_tui.curation.pages import heads_in
from tbcap_tui.curation.project import is_rule
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.paper.reading import FILTER_NAMES
from tbcap_tui.store import revisions
from tbcap_tui.store.database import Tx

_SAME_REGION = 0.5
Opinion = dict[str, Any]


def record_opinions(tx: Tx, page_id: int) -> None:
    """Only a merge changes these: every later revision of a forked page descends from a settling."""
    states = [head.state for head in heads_in(tx, leaves(before_settling(revisions.of_page(tx, page_id))))]
    opinions = {
        state.decided_by: json.dumps(_opinion(state))
        for state in states
        if state.decided_by and not is_rule(state.decided_by) and not state.is_of_records
    }
    revisions.put_opinions(tx, page_id, opinions if len(opinions) > 1 else {})


def agreement(tx: Tx) -> list[dict[str, Any]]:
    """One entry for each pair of curators."""
    pairs: dict[tuple[str, str], list[tuple[Opinion, Opinion]]] = {}
    for _, rows in itertools.groupby(revisions.opinions(tx), key=lambda row: row[0]):
        opinions = [(curator, json.loads(opinion)) for _, curator, opinion in rows]
        for (one, ours), (other, theirs) in itertools.combinations(opinions, 2):
            pairs.setdefault((one, other), []).append((ours, theirs))
    return [_pair_agreement(curators, pairs[curators]) for curators in sorted(pairs)]


def cohens_kappa(ratings: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """None where both always gave one and the same answer, which leaves kappa undefined."""
    first, second = (Counter(side) for side in zip(*ratings, strict=True))
    total = len(ratings)
    by_chance = sum(first[answer] * second[answer] for answer in first)
    agreed = total * sum(one == other for one, other in ratings)
    return None if by_chance == total**2 else (agreed - by_chance) / (total**2 - by_chance)


def _opinion(state: PageState) -> Opinion:
    reading = state.reading
    captions = map(reading.caption_of, reading.tables)
    links = [
        (table.box, caption and (caption.box or ())) for table, caption in zip(reading.tables, captions, strict=True)
    ]
    return {"decision": state.decision, **state.verdicts(), "links": links}


def _pair_agreement(curators: tuple[str, str], opinions: list[tuple[Opinion, Opinion]]) -> dict[str, Any]:
    links = [
        _same_caption(caption, other_caption)
        for ours, theirs in opinions
        for table, caption in ours["links"]
        for other_table, other_caption in theirs["links"]
        if overlap(table, other_table) >= _SAME_REGION
    ]
    ratings = {name: [(ours[name], theirs[name]) for ours, theirs in opinions] for name in ("decision", *FILTER_NAMES)}
    return {
        "curators": list(curators),
        "pages": len(opinions),
        "kappa": {name: cohens_kappa(pairs) for name, pairs in ratings.items()},
        "agreed": {name: sum(one == other for one, other in pairs) for name, pairs in ratings.items()},
        "links": {"tables": len(links), "agreed": sum(links)},
    }


def _same_caption(one: Any, other: Any) -> bool:
    """Each is a box, None for no caption, or empty for a caption that was typed."""
    return overlap(one, other) >= _SAME_REGION if one and other else bool(one == other)
