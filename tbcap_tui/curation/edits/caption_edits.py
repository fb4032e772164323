"""Corrections of captions, their links, and the body text."""

from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.curation.edits.corrections import corrected, with_body_reread
from tbcap_tui.curation.open_doubts import after_rewording
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import read_caption
from tbcap_tui.paper.reading import Box, Caption, Reading, caption_letter

_SAME_REGION = 0.5


def link(state: PageState, table_id: int, caption: int | None) -> Change:
    """Links a caption, or unlinks with None. A table that had the caption gets this table's in exchange."""
    if caption is not None and not 0 <= caption < len(state.reading.captions):
        raise TbcapError(f"This page has no caption {caption_letter(caption)}.")
    summary = f"unlink table {table_id}" if caption is None else f"link {caption_letter(caption)} to table {table_id}"
    return corrected(state, "link", summary, _linked(state, state.reading, table_id, caption))


def caption_from_region(state: PageState, sheet: Sheet, table_id: int, box: Box) -> Change:
    """Makes the text in the box the table's caption. A caption that lay there grows or shrinks to it."""
    caption = read_caption(sheet, box)
    if caption is None:
        raise TbcapError("There is no text in that region.")
    captions = list(state.reading.captions)
    there = [index for index, other in enumerate(captions) if overlap(other.box, box) >= _SAME_REGION]
    own = state.table(table_id).caption
    index = own if own is not None and own in there else next(iter(there), len(captions))
    captions[index : index + 1] = [caption]
    reading = _linked(state, replace(state.reading, captions=tuple(captions)), table_id, index)
    summary = f"set the region of caption {caption_letter(index)}"
    return corrected(state, "caption", summary, with_body_reread(state.reading, reading, sheet))


def edit_caption(state: PageState, table_id: int, label: str, sentences: Sequence[str]) -> Change:
    """Sets the words, label and sentence breaks of the table's caption, and gives it one if it had none."""
    table, captions = state.table(table_id), list(state.reading.captions)
    index = len(captions) if table.caption is None else table.caption
    old = state.reading.caption_of(table) or Caption(None, ())
    caption = Caption(label.strip() or None, _tidied(sentences), old.box, after_rewording(old, sentences))
    if table.caption is None and caption == Caption(None, ()):
        return Change("caption", "", state)
    captions[index : index + 1] = [caption]
    reading = replace(state.reading, captions=tuple(captions)).with_table(replace(table, caption=index))
    return corrected(state, "caption", f"edit the caption of table {table_id}", reading)


def drop_caption(state: PageState, sheet: Sheet | None, table_id: int) -> Change:
    """Says that the table's caption is no caption at all, so that it can be body text again."""
    index = state.table(table_id).caption
    if index is None:
        raise TbcapError(f"Table {table_id} has no caption.")
    old = state.reading
    moved = {other: other - (other > index) for other in range(len(old.captions)) if other != index}
    reading = replace(
        old,
        captions=old.captions[:index] + old.captions[index + 1 :],
        tables=tuple(replace(t, caption=None if t.caption is None else moved.get(t.caption)) for t in old.tables),
    )
    reading = with_body_reread(old, reading, sheet) if sheet else reading
    return corrected(state, "caption", f"mark {caption_letter(index)} as not a caption", reading)


def share_caption(state: PageState, table_id: int, other_id: int) -> Change:
    table = replace(state.table(table_id), caption=state.table(other_id).caption)
    return corrected(state, "link", f"share the caption of table {other_id}", state.reading.with_table(table))


def edit_notes(state: PageState, table_id: int, sub_caption: str, notes: Sequence[str]) -> Change:
    table = replace(state.table(table_id), sub_caption=sub_caption.strip() or None, notes=_tidied(notes))
    return corrected(state, "caption", f"edit the notes of table {table_id}", state.reading.with_table(table))


def edit_body(state: PageState, sentences: Sequence[str]) -> Change:
    return corrected(state, "body", "edit the body text", replace(state.reading, sentences=_tidied(sentences)))


def set_columns(state: PageState, sheet: Sheet, columns: int) -> Change:
    reading = with_body_reread(state.reading, replace(state.reading, columns=columns), sheet)
    return corrected(state, "columns", f"set the columns to {columns}", reading)


def _linked(state: PageState, reading: Reading, table_id: int, caption: int | None) -> Reading:
    table = state.table(table_id)
    for other in reading.tables:
        if caption is not None and other.caption == caption != table.caption:
            reading = reading.with_table(replace(other, caption=table.caption))
    return reading.with_table(replace(table, caption=caption))


def _tidied(sentences: Sequence[str]) -> tuple[str, ...]:
    return tuple(sentence.strip() for sentence in sentences if sentence.strip())
