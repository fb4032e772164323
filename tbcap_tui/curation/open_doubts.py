"""How a doubt ends: its cause is edited away, or the curator dismisses it. `Grid` ends those about cells."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.layout.geometry import overlap
from tbcap_tui.paper.doubts import OF_LINK, doubt_words, doubts_of
from tbcap_tui.paper.format_1 import STORED
from tbcap_tui.paper.reading import MISSING_TABLE, UNREAD_TABLE, Box, Caption, Doubt, Reading, Table

_ANSWERED_BY_OVERRULE = {"columns": "one_column", "few_sentences": "three_sentences"}
_OF_REGION = {"parts", "no_edges", "rows_beside", "sought", "far_caption", "second_region"}
_IN_ROW = "\tin "
_SAME_PLACE = 0.5
_OF_NOTES = {"unclear_in_notes", "notes_differ"}
_OF_A_WORD = {
    "mixed_lines",
    "lost_in_caption",
    "mathematics_in_caption",
    "broken_word",
}  # of a caption, which their detail quotes


def open_doubts(state: PageState) -> list[Doubt]:
    found = [] if state.is_of_records else doubts_of(state.reading)
    missing = {doubt.detail for doubt in found if doubt.kind == MISSING_TABLE}

    def is_open(doubt: Doubt) -> bool:
        is_repeated = doubt.kind == "no_table" and state.reading.captions[doubt.caption or 0].label in missing
        return not is_repeated and _ANSWERED_BY_OVERRULE.get(doubt.kind) not in state.overruled

    return undismissed(filter(is_open, found), state)


def undismissed(found: Iterable[Doubt], state: PageState) -> list[Doubt]:
    doubts = []
    for doubt in found:
        # Earlier releases did not name the row.
        kept = [{mark, mark.partition(_IN_ROW)[0]}.isdisjoint(state.dismissed) for mark in _marks(doubt, state)]
        if any(kept):
            cells, rivals = tuple(compress(doubt.cells, kept)), tuple(compress(doubt.rivals, kept))
            doubts.append(replace(doubt, cells=cells, rivals=rivals) if doubt.cells else doubt)
    return doubts


def dismiss(state: PageState, doubts: Iterable[Doubt]) -> Change:
    marks = {mark for doubt in doubts for mark in _marks(doubt, state)}
    return Change("dismiss", "dismiss a doubt", replace(state, dismissed=tuple(sorted({*state.dismissed, *marks}))))


def without_answered(before: Reading, after: Reading) -> Reading:
    """The edited reading, less the noted doubts that the edit answers."""
    old = {table.id: table for table in before.tables}
    computed = {doubt_words(doubt, before) for doubt in doubts_of(before) if doubt.kind != STORED}

    def of_table(table: Table) -> Table:
        was = old.get(table.id, replace(table, box=None))
        is_edited = (was.rows, was.spans, was.header_rows) != (table.rows, table.spans, table.header_rows)
        is_relinked = table.id not in old or _moved_caption(before, after, was.caption) != table.caption
        is_relinked = is_relinked or _box_of(before.caption_of(was)) != _box_of(after.caption_of(table))
        answered = {
            *(OF_LINK if is_relinked or (was.caption is None) != (table.caption is None) else ()),
            *(_OF_REGION if was.box != table.box else ()),
            # Two tables' notes that a merge puts together have not been looked at.
            *(_OF_NOTES if was.notes != table.notes and (was.box == table.box or not table.notes) else ()),
            *(["picture"] if is_edited else ()),
        }
        moved = ((doubt, _moved_caption(before, after, doubt.caption)) for doubt in table.doubts)
        doubts = tuple(
            replace(doubt, caption=index)
            for doubt, index in moved
            if doubt.kind not in answered and (index is not None or doubt.caption is None)
        )
        return replace(table, doubts=doubts, confirmed_by="" if is_edited else table.confirmed_by)

    def is_answered(doubt: Doubt) -> bool:
        return {
            "columns": before.columns != after.columns,
            UNREAD_TABLE: any(overlap(doubt.box, table.box) > _SAME_PLACE for table in after.tables),
            "failed": bool(after.tables),
            "lost_spaces": doubt.detail in _text(before) and doubt.detail not in _text(after),
            STORED: doubt.detail in computed,
        }.get(doubt.kind, False)

    kept = tuple(doubt for doubt in after.doubts if not is_answered(doubt))
    return replace(after, tables=tuple(map(of_table, after.tables)), doubts=kept)


def beyond_cells(table: Table) -> tuple[Doubt, ...]:
    """Its doubts about its link and its notes, which no new reading of its cells answers."""
    return tuple(doubt for doubt in table.doubts if doubt.kind in OF_LINK | _OF_NOTES)


def after_rewording(caption: Caption, sentences: Sequence[str]) -> tuple[Doubt, ...]:
    """Its doubts about words that still stand. A new label or new sentence breaks answer none."""
    before, after = (" ".join(each).split() for each in (caption.sentences, sentences))

    def stands(doubt: Doubt) -> bool:
        if doubt.kind == "open_ended":
            return before[-1:] == after[-1:]
        quoted = doubt.detail.replace("-", "") if doubt.kind in _OF_A_WORD else None
        return any(word in after for word in before if quoted and quoted in word.replace("-", ""))

    return tuple(doubt for doubt in caption.doubts if before == after or stands(doubt))


def _moved_caption(before: Reading, after: Reading, index: int | None) -> int | None:
    """Captions keep their places, unless one is dropped."""
    if index is None or len(after.captions) >= len(before.captions):
        return index
    return next((at for at, caption in enumerate(after.captions) if caption == before.captions[index]), None)


def _box_of(caption: Caption | None) -> Box | None:
    return caption.box if caption else None


def _marks(doubt: Doubt, state: PageState) -> list[str]:
    """What a dismissal remembers. A cell goes by its text and its row's first, as rows can move."""
    rows = state.table(doubt.table).rows if doubt.table else ()
    subject = doubt.table or (state.reading.captions[doubt.caption].box if doubt.caption is not None else "")
    cells = [rows[y][x] + _IN_ROW + next(filter(None, rows[y]), "") for y, x in doubt.cells]
    return [f"{doubt.kind} {subject} {text}" for text in cells or [doubt.detail]]


def _text(reading: Reading) -> str:
    texts = [*(row for table in reading.tables for row in table.rows), *(each.sentences for each in reading.captions)]
    return "\n".join(map(" ".join, texts))
