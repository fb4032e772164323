"""A curator's verdicts on drafts. One holds for the words that were rated, whichever run wrote them."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any, get_args

from tbcap_tui.captioning.generated import Generated, Rating
from tbcap_tui.curation.hashes import digest
from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.state import Change, PageState, Rated
from tbcap_tui.store import revisions
from tbcap_tui.store.database import Tx

RATINGS: tuple[Rating, ...] = get_args(Rating)


def rate(state: PageState, table_id: int, draft: Generated, rating: Rating) -> Change:
    """The same rating again takes it away."""
    ratings, key = dict(state.ratings), _key(table_id, draft)
    if ratings.pop(key, None) == (draft.recipe, rating):
        return Change("rate", f"unrate a draft for table {table_id}", replace(state, ratings=ratings))
    ratings[key] = Rated(draft.recipe, rating)
    return Change("rate", f"rate a draft for table {table_id} as {rating}", replace(state, ratings=ratings))


def with_rating(state: PageState, table_id: int, draft: Generated) -> Generated:
    rated = state.ratings.get(_key(table_id, draft))
    return draft.model_copy(update={"rating": rated.rating if rated else None})


def rating_figures(tx: Tx) -> dict[str, dict[str, Any]]:
    """For each recipe, how many drafts were rated, and the share of each rating."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for page_id in revisions.pages_with(tx, ("rate", "patch")):
        for recipe, rating in page_in(tx, page_id).state.ratings.values():
            counts[recipe][rating] += 1
    return {
        recipe: {"rated": count.total(), **{rating: count[rating] / count.total() for rating in RATINGS}}
        for recipe, count in sorted(counts.items())
    }


def _key(table_id: int, draft: Generated) -> str:
    return digest(table_id, draft.recipe, draft.model, draft.task, draft.text)
