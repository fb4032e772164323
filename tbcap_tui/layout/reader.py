"""Reads a page: its tables and captions first, then the prose around them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tbcap_tui.docbank.tokens import Token, parse_tokens
from tbcap_tui.layout.body import body_sentences, leftover
from tbcap_tui.layout.captions import CaptionBlock, caption_from
from tbcap_tui.layout.columns import Gutter, count_columns
from tbcap_tui.layout.doubts import caption_doubts, grid_doubts, link_doubts, sideways_doubts
from tbcap_tui.layout.filters import LEAST_SENTENCES
from tbcap_tui.layout.floats import Floats, FoundTable, find_floats
from tbcap_tui.layout.furniture import HEAD_ZONE, TOP_OF_TEXT
from tbcap_tui.layout.geometry import shared_height
from tbcap_tui.layout.glance import may_hold_table
from tbcap_tui.layout.labels import says_continued
from tbcap_tui.layout.lines import Line
from tbcap_tui.layout.merged_scripts import first_garbled
from tbcap_tui.layout.page import Page, page_of
from tbcap_tui.layout.prose import text_of
from tbcap_tui.layout.reading import Box, Caption, Reading, Table
from tbcap_tui.layout.sentences import split_sentences
from tbcap_tui.layout.sideways import Turn, part_sideways

READER_VERSION = 1


@dataclass(frozen=True)
class _View:
    """The upright or the sideways part of a page."""

    page: Page
    floats: Floats
    turn: Turn | None

    def on_page(self, box: Box) -> Box:
        return self.turn.back(box) if self.turn else box

    def taken(self) -> list[Box]:
        return [*(table.box for table in self.floats.tables), *(caption.box for caption in self.floats.captions)]


def read_page(tokens: Sequence[Token]) -> Reading:
    """Never raises: a page that defeats the reader gets a doubt."""
    try:
        return _reading(_views(tokens))
    except Exception as error:
        return _failed(error)


def read_if_table(data: bytes) -> Reading | None:
    """The reading of a valid page, or None, as soon as that is known, if the page has no table."""
    if not may_hold_table(data):
        return None
    tokens = parse_tokens(data)
    try:
        views = _views(tokens)
        return _reading(views) if any(view.floats.tables for view in views) else None
    except Exception as error:
        return _failed(error)


def _failed(error: Exception) -> Reading:
    return Reading(doubts=(f"the page could not be read ({type(error).__name__}): mark any table yourself",))


def _views(tokens: Sequence[Token]) -> list[_View]:
    upright, turned, turn = part_sideways(tokens)
    pages = [(page_of(upright), None), *([(page_of(turned), turn)] if turned else [])]
    # The cheap look judges rules on the whole page, upright. On a part of it, rules alone are not trusted.
    return [_View(page, find_floats(page, bare_tables=not turned), page_turn) for page, page_turn in pages]


def _reading(views: Sequence[_View]) -> Reading:
    page, gutter = views[0].page, views[0].floats.gutter
    taken = [view.on_page(box) for view in views for box in view.taken()]
    rest = leftover(page, taken, gutter)
    columns, close_call = count_columns(rest.lines, gutter)
    order = gutter if columns == 2 else None
    body = rest if order == gutter else leftover(page, taken, order)
    notes = [rest.notes, *(leftover(view.page, view.taken(), None).notes for view in views[1:])]

    blocks = [(view, block) for view in views for block in view.floats.captions]
    blocks.sort(key=lambda pair: _place(pair[1].box, pair[0], order))
    indexes = {block: index for index, (_, block) in enumerate(blocks)}
    found = [
        (view, table, view_notes.get(table.box, []))
        for view, view_notes in zip(views, notes, strict=True)
        for table in view.floats.tables
    ]
    found.sort(key=lambda entry: _place(entry[1].box, entry[0], order))
    reading = Reading(
        columns,
        body_sentences(body.lines, page, order),
        tuple(_table(number, *entry, indexes) for number, entry in enumerate(found, 1)),
        tuple(_caption(block, view) for view, block in blocks),
    )

    doubts: list[str] = []
    for table, (_, source, _) in zip(reading.tables, found, strict=True):
        doubts += link_doubts(table, source, [indexes[rival] for rival in source.rivals if rival in indexes], reading)
        doubts += grid_doubts(table, source, reading)
    for index, (view, block) in enumerate(blocks):
        garbled = first_garbled([word for line in block.lines for word in line.words], view.page.size)
        doubts += caption_doubts(index, block, garbled, reading)
    doubts += sideways_doubts(word for view in views[1:] if view.floats.tables for word in view.page.words)
    if close_call and found:
        doubts.append("the page mixes full-width and narrow text: check its number of columns")
    if found and _could_fall_either_way(reading.sentences):
        doubts.append("the body text has about three sentences, some of them fragments: check their count")
    return replace(reading, doubts=tuple(doubts))


def _place(box: Box, view: _View, gutter: Gutter | None) -> tuple[bool, int, bool, int, int]:
    """Sorts floats into reading order: by stretch of the page, then left before right, then from the top."""
    boxes = sorted(view.taken(), key=lambda other: other[1])
    if gutter and not view.turn:
        stretch = sum(x0 < gutter.left and x1 > gutter.right + 1 and y0 <= box[1] for x0, y0, x1, _ in boxes)
        return False, stretch, box[0] >= gutter.left, box[1], box[0]
    stretch, bottom = 0, -1
    for other in boxes:
        stretch += bottom <= other[1] <= box[1]
        bottom = max(bottom, other[3])
    on_right = any(other[2] <= box[0] and shared_height(other, box) > 0 for other in boxes)
    return bool(view.turn), stretch, on_right, box[1], box[0]


def _table(number: int, view: _View, found: FoundTable, notes: list[Line], indexes: dict[CaptionBlock, int]) -> Table:
    return Table(
        id=number,
        rows=found.grid.rows,
        header_rows=found.grid.header_rows,
        spans=found.grid.spans,
        box=view.on_page(found.box),
        caption=indexes[found.caption] if found.caption else None,
        notes=split_sentences(text_of(notes, view.page)) if notes else (),
        continued=_is_continued(found, view.page),
    )


def _caption(block: CaptionBlock, view: _View) -> Caption:
    return replace(caption_from(block.lines, view.page), box=view.on_page(block.box))


def _is_continued(table: FoundTable, page: Page) -> bool:
    if table.caption:
        return says_continued(table.caption.label.rest)
    above = {word.y1 for word in page.words if word.y1 < table.box[1]}
    only_head = not above or (max(above) < HEAD_ZONE and max(above) - min(above) < page.size.tall)
    return table.box[1] < TOP_OF_TEXT and only_head


def _could_fall_either_way(sentences: Sequence[str]) -> bool:
    whole = sum(
        len(sentence.split()) > 5 and sentence[0].isupper() and sentence.endswith(".") for sentence in sentences
    )
    return len(sentences) >= LEAST_SENTENCES and whole < LEAST_SENTENCES - 1
