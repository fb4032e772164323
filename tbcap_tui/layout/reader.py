"""Reads a page: its tables and captions first, then the prose around them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tbcap_tui.layout.floats.captions import CaptionBlock, caption_from
from tbcap_tui.layout.floats.finding import Floats, FoundTable, find_floats
from tbcap_tui.layout.floats.frames import SUB_CAPTION
from tbcap_tui.layout.floats.leftover import leftover
from tbcap_tui.layout.floats.parts import Ending, Sought, ending_of
from tbcap_tui.layout.geometry import box_of, holds, padded, shared_height
from tbcap_tui.layout.page import Page, Part, Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.layout.rules import MOST_OF_WIDTH
from tbcap_tui.layout.text.body import body_sentences
from tbcap_tui.layout.text.columns import Gutter, count_columns
from tbcap_tui.layout.text.furniture import HEAD_ZONE, TOP_OF_TEXT
from tbcap_tui.layout.text.lines import Line
from tbcap_tui.layout.text.prose import text_of, unsure_break
from tbcap_tui.paper.labels import says_continued
from tbcap_tui.paper.reading import MISSING_TABLE, Box, Caption, Doubt, Reading, Table
from tbcap_tui.paper.sentences import split_sentences

_log = logging.getLogger(__name__)

READER_VERSION = 3
FAR_CAPTION = 5.0  # text sizes
LIST_OF_TABLES = 5  # captions on a page


@dataclass(frozen=True)
class _View:
    part: Part
    floats: Floats

    def note_ends(self) -> dict[Box, int]:
        return {table.box: table.notes_to for table in self.floats.tables}

    def taken(self) -> list[Box]:
        titles = (box_of(table.title) for table in self.floats.tables if table.title)
        return [*(table.box for table in self.floats.tables), *(each.box for each in self.floats.captions), *titles]


def read_page(sheet: Sheet, name: str = "a page") -> Reading:
    """Never raises: a page that defeats the reader gets a doubt, and its name goes to the log."""
    return read_if_table(sheet, name, always=True) or Reading()


def read_if_table(
    sheet: Sheet, name: str = "a page", *, always: bool = False, sought: Sought = Sought()
) -> Reading | None:
    """None, as soon as that is known, if the page has neither a table nor a table's caption."""
    _log.debug("Reading %s", name)
    try:
        # The cheap look judges rules on the whole page, upright. On a part of it, rules alone are not trusted.
        views = [_View(part, find_floats(part.page, len(sheet.parts) == 1, sought)) for part in sheet.parts]
        return _reading(views) if always or any(view.floats.tables or view.floats.captions for view in views) else None
    except Exception as error:
        _log.exception("The reader failed on %s", name)
        return Reading(doubts=(Doubt("failed", detail=type(error).__name__),))


def _reading(views: Sequence[_View]) -> Reading:
    page, gutter = views[0].part.page, views[0].floats.gutter
    taken = [view.part.on_sheet(box) for view in views for box in view.taken()]
    rest = leftover(page, taken, gutter, views[0].note_ends())
    columns, close_call = count_columns(rest.lines, gutter)
    if page.usual_columns and (close_call or not any(line.plain_words() > 4 for line in rest.lines)):
        columns, close_call = page.usual_columns, False
    order = gutter if columns == 2 else None
    body = rest if order == gutter else leftover(page, taken, order, views[0].note_ends())
    notes = [rest.notes, *(leftover(view.part.page, view.taken(), None, view.note_ends()).notes for view in views[1:])]

    blocks = [(view, block) for view in views for block in view.floats.captions]
    blocks.sort(key=lambda pair: _place(pair[1].box, pair[0], order))
    indexes = {block: index for index, (_, block) in enumerate(blocks)}
    found = [
        (view, table, view_notes.get(table.box, []))
        for view, view_notes in zip(views, notes, strict=True)
        for table in view.floats.tables
    ]
    found.sort(key=lambda entry: _place(entry[1].box, entry[0], order))
    doubts = [doubt for view in views[1:] if view.floats.tables for doubt in view.part.page.sideways_doubts()]
    return Reading(
        columns,
        body_sentences(body.lines, page, order),
        tuple(_table(number, *entry, indexes) for number, entry in enumerate(found, 1)),
        tuple(_caption(block, view.part) for view, block in blocks),
        (
            *(Doubt(MISSING_TABLE, detail=label) for label in _labels_without_table(views)),
            *doubts,
            *dict.fromkeys(doubt for view in views for doubt in view.part.page.doubts),
            *[Doubt("columns")] * (close_call and bool(found)),
        ),
    )


def _labels_without_table(views: Sequence[_View]) -> list[str]:
    """But for a list of the paper's tables."""
    linked = [table.caption.label.text for view in views for table in view.floats.tables if table.caption]
    labels = (caption.label for view in views for caption in view.floats.captions)
    unlinked = [label.text for label in labels if not (label.text in linked or says_continued(label.rest))]
    return [*dict.fromkeys(unlinked)] if len(unlinked) < LIST_OF_TABLES else []


def last_ending(sheet: Sheet, reading: Reading) -> Ending | None:
    """Of the page's last table, if nothing follows it."""
    if not reading.tables or not (box := reading.tables[-1].box):
        return None
    part = words_in(sheet, box)[1]
    return ending_of(part.upright(box), part.page, sideways=bool(part.turn))


def _table(number: int, view: _View, found: FoundTable, notes: list[Line], indexes: dict[CaptionBlock, int]) -> Table:
    sentences = split_sentences(text_of(notes, view.part.page)) if notes else ()
    unclear = [Doubt("unclear_in_notes", detail=detail) for detail in _unclear_in(notes, view.part.page)]
    has_siblings = sum(table.caption is found.caption for table in view.floats.tables) > 1
    is_titled = has_siblings and bool(sentences and SUB_CAPTION.match(sentences[0]))
    return replace(
        found.grid,
        sub_caption=" ".join(sentences) if is_titled else text_of(found.title, view.part.page) or None,
        id=number,
        box=view.part.on_sheet(found.box),
        caption=indexes[found.caption] if found.caption else None,
        notes=() if is_titled else sentences,
        continued=found.carries_on or _is_continued(found, view.part.page),
        doubts=(*_place_doubts(found, indexes, view.part.page), *found.grid.doubts, *unclear[:1]),
    )


def _place_doubts(found: FoundTable, indexes: dict[CaptionBlock, int], page: Page) -> Iterator[Doubt]:
    yield from (Doubt("rival_caption", caption=indexes[rival]) for rival in found.rivals if rival in indexes)
    if found.gap > FAR_CAPTION:
        yield Doubt("far_caption")
    if found.caption and not found.caption.label.of_table:
        yield Doubt("figure_caption")
    if found.area.sought:
        yield Doubt("sought")
    if found.area.parts > 1:
        yield Doubt("parts", detail=str(found.area.parts))
    if found.has_rows_beside:
        yield Doubt("rows_beside")
    x0, y0, x1, y1 = found.box
    is_ruled = any(rule.share_of(found.box) > MOST_OF_WIDTH for rule in page.horizontals_between(y0 - 9, y1 + 9))
    is_walled = any(x0 < r.at < x1 and min(r.end, y1) - max(r.start, y0) > 0.7 * (y1 - y0) for r in page.verticals)
    if not (found.area.framed or found.area.labelled or is_ruled or is_walled):
        yield Doubt("no_edges")


def _caption(block: CaptionBlock, part: Part) -> Caption:
    doubts = part.page.caption_doubts([line.words for line in block.lines])
    doubts += [Doubt("guessed_caption")] * any(word.traits.guessed for line in block.lines for word in line.words)
    if unclear := next(_unclear_in(block.lines, part.page), None):
        doubts.append(Doubt("unclear_in_caption", detail=unclear))
    if broken := unsure_break([line.raw_text for line in block.lines], part.page):
        doubts.append(Doubt("broken_word", detail=broken))
    doubts += [Doubt("open_ended")] * block.open_ended
    return replace(caption_from(block.lines, part.page), box=part.on_sheet(block.box), doubts=tuple(doubts))


def _unclear_in(lines: Sequence[Line], page: Page) -> Iterator[str]:
    """In words: each glyph that may be another, and each mark within a line that is no text."""
    words = [word for line in lines for word in line.words]
    yield from (f"“{word.text}” may be “{word.traits.rival}”" for word in words if word.traits.rival)
    for line in lines if page.ink else ():
        reach = padded(box_of(line.words), 1.5 * page.size.em, -1)
        for mark in (mark for mark in page.ink if holds(reach, mark) and mark.y1 - mark.y0 < 2 * page.size.tall):
            if not any(holds(mark, word) for word in words):  # else it is their ground, or a ring
                nearest = max(line.words, key=lambda word: min(word.x1 - mark.x0, mark.x1 - word.x0))
                yield f"something is printed beside “{nearest.text}” that is no text: check for a sign"


def _place(box: Box, view: _View, gutter: Gutter | None) -> tuple[bool, int, bool, int, int]:
    """Sorts floats into reading order: by stretch of the page, then left before right, then from the top."""
    boxes = sorted(view.taken(), key=lambda other: other[1])
    if gutter and not view.part.turn:
        stretch = sum(x0 < gutter.left and x1 > gutter.right + 1 and y0 <= box[1] for x0, y0, x1, _ in boxes)
        return False, stretch, box[0] >= gutter.left, box[1], box[0]
    stretch, bottom = 0, -1
    for other in boxes:
        stretch += bottom <= other[1] <= box[1]
        bottom = max(bottom, other[3])
    on_right = any(other[2] <= box[0] and shared_height(other, box) > 0 for other in boxes)
    return bool(view.part.turn), stretch, on_right, box[1], box[0]


def _is_continued(table: FoundTable, page: Page) -> bool:
    if caption := table.caption:
        return says_continued(" ".join([caption.label.rest, *(line.raw_text for line in caption.lines[1:])]))
    above = {word.y1 for word in page.words if word.y1 < table.box[1]}
    only_head = not above or (max(above) < HEAD_ZONE and max(above) - min(above) < page.size.tall)
    return table.box[1] < TOP_OF_TEXT and only_head
