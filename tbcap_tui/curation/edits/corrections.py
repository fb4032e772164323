"""What every correction of a reading shares."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from tbcap_tui.curation.edits.notes import newly_covered, without_lines
from tbcap_tui.curation.open_doubts import without_answered
from tbcap_tui.curation.sheets import NO_SHEET
from tbcap_tui.curation.state import Change, Correction, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import read_body
from tbcap_tui.paper.reading import Box, Reading


def corrected(state: PageState, kind: Correction, summary: str, reading: Reading) -> Change:
    if reading == state.reading:
        return Change(kind, summary, state)
    return Change(
        kind,
        summary,
        replace(_with_reading(state, without_answered(state.reading, reading)), corrections=_adding(state, kind)),
    )


def reset(state: PageState, proposal: Reading) -> Change:
    """Back to the machine's reading, and pending. The flag and its note stay."""
    fresh = replace(state, decision="pending", decided_by=None, reason="", overruled={}, corrections=(), left_out=())
    fresh = replace(fresh, dismissed=(), pinned={})
    return Change("reset", "reset to the machine's reading", _with_reading(fresh, proposal))


def with_body_reread(before: Reading, after: Reading, sheet: Sheet | None) -> Reading:
    """Reads the body around the new regions, and carries over the curator's edits of sentences that still stand.

    What the regions have grown over leaves the notes too.
    """
    if not sheet:
        raise TbcapError(NO_SHEET)
    if covered := newly_covered(sheet, _regions(before), _regions(after)):
        after = replace(after, tables=tuple(without_lines(table, covered) for table in after.tables))
    was, now = (read_body(sheet, reading.columns, _regions(reading)) for reading in (before, after))
    if was == now:
        return replace(after, sentences=before.sentences)
    edits = _edits(was, before.sentences)
    return replace(after, sentences=tuple(edited for sentence in now for edited in edits.get(sentence, (sentence,))))


def _with_reading(state: PageState, reading: Reading) -> PageState:
    ids = {table.id for table in reading.tables}
    return replace(state, reading=reading, left_out=tuple(table for table in state.left_out if table in ids))


def _adding(state: PageState, kind: Correction) -> tuple[Correction, ...]:
    return tuple(sorted({*state.corrections, kind}))


def _regions(reading: Reading) -> list[Box]:
    boxes = [table.box for table in reading.tables] + [caption.box for caption in reading.captions]
    return [box for box in boxes if box]


def _edits(read: Sequence[str], edited: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """What became of each sentence as it was read."""
    became: dict[str, tuple[str, ...]] = {}
    for step, start, stop, new_start, new_stop in SequenceMatcher(None, read, edited, autojunk=False).get_opcodes():
        new = tuple(edited[new_start:new_stop])
        if step == "insert" and start:
            became[read[start - 1]] = (read[start - 1], *new)
        elif step == "insert" and read:
            became[read[0]] = (*new, read[0])
        elif step in ("replace", "delete"):
            became.update(dict.fromkeys(read[start:stop], ()))
            became[read[start]] = new
    return became
