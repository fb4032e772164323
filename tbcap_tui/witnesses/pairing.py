"""Finds each printed table's twin in the paper's markup."""

from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.paper.labels import Place, place_labelled
from tbcap_tui.paper.reading import MISSING_TABLE, Reading, Table
from tbcap_tui.witnesses.comparing import held_share, terms_of

# Shares of a printed table's words and numbers that its twin has.
SAME_TABLE = 0.6
FURTHER_PART = 0.8
LABEL = 0.5  # what the same label is worth
LEAST_TERMS = 6  # of a table that has no label to go by


class Part(NamedTuple):
    page: int  # among the printed ones
    table: Table


def twins_of(printed: Sequence[Reading], marked: Sequence[Reading]) -> dict[int, list[Part]]:
    """For each page of the markup that has a twin, its printed parts in order. A label can differ between versions."""
    wholes = _wholes(printed)
    terms, places = [terms_of(page.tables) for page in marked], [*map(place_of_markup, marked)]
    pairs = []
    for index, (place, parts) in enumerate(wholes):
        own = terms_of(part.table for part in parts)
        for number, theirs in enumerate(terms):
            share, is_named = held_share(own, theirs), place is not None and place == places[number]
            # Of two tables that hold it, the one with less else.
            worth = share + LABEL * is_named + 0.1 * held_share(theirs, own)
            if is_named or (share >= SAME_TABLE and own.total() >= LEAST_TERMS):
                pairs.append((-worth, index, number, share >= FURTHER_PART and (is_named or place is None)))
    taken: dict[int, int] = {}
    for further in (False, True):
        for _, index, number, may_be_part in sorted(pairs):
            if index not in taken and (may_be_part if further else number not in taken.values()):
                taken[index] = number
    found: dict[int, list[Part]] = {}
    for index, number in sorted(taken.items()):
        found.setdefault(number, []).extend(wholes[index][1])
    return found


def share_a_table(printed: Sequence[Reading], marked: Sequence[Reading]) -> bool | None:
    """By the cells alone. None where either has no legible table to tell by."""
    legible = (page for page in printed if all(doubt.kind == MISSING_TABLE for doubt in page.doubts))
    ours = [own for page in legible for table in page.tables if (own := terms_of([table])).total() >= LEAST_TERMS]
    theirs = [terms_of(page.tables) for page in marked]
    if any(held_share(own, other) >= SAME_TABLE for own in ours for other in theirs):
        return True
    return False if ours and theirs and all(theirs) else None  # a picture can be any table


def place_of_markup(page: Reading) -> Place | None:
    return place_labelled(page.captions[0].label) if page.captions else None


def _wholes(printed: Sequence[Reading]) -> list[tuple[Place | None, list[Part]]]:
    """A table's later parts, and the sub-tables of one caption, belong to it."""
    wholes: list[tuple[Place | None, list[Part]]] = []
    last: str | None = None
    for number, page in enumerate(printed):
        for table in page.tables:
            label = caption.label if (caption := page.caption_of(table)) else None
            is_near = bool(wholes) and number - wholes[-1][1][-1].page <= 1
            if is_near and (label == last if label else table.continued):
                wholes[-1][1].append(Part(number, table))
            else:
                wholes.append((place_labelled(label), [Part(number, table)]))
                last = label
    return wholes
