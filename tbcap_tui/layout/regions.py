"""Reads the parts of a page that a curator points at."""

from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.layout.floats.captions import caption_from
from tbcap_tui.layout.floats.leftover import leftover
from tbcap_tui.layout.geometry import Word, box_of
from tbcap_tui.layout.grid.cells import read_grid
from tbcap_tui.layout.page import Part, Sheet
from tbcap_tui.layout.text.body import body_sentences
from tbcap_tui.layout.text.columns import emptiest_strip, find_gutter, in_reading_order, lines_by_column
from tbcap_tui.layout.text.lines import blocks_of, lines_of, usual_pitch
from tbcap_tui.paper.reading import Box, Caption, Table


def read_table(sheet: Sheet, box: Box, table_id: int) -> Table | None:
    """Whatever is in the box, as a grid. None if it holds no text."""
    words, part = words_in(sheet, box)
    return replace(read_grid(words, part.page), id=table_id, box=part.on_sheet(box_of(words))) if words else None


def read_caption(sheet: Sheet, box: Box) -> Caption | None:
    """Whatever is in the box, as a caption, with or without a label. None if it holds no text."""
    words, part = words_in(sheet, box)
    if not words:
        return None
    return replace(caption_from(lines_of(words, part.page.size), part.page), box=part.on_sheet(box_of(words)))


def read_body(sheet: Sheet, columns: int, taken: Sequence[Box]) -> tuple[str, ...]:
    """The body's sentences, read in that many columns around the boxes of the tables and captions."""
    page = sheet.parts[0].page
    gutter = None if columns < 2 else find_gutter(page.words, page.size) or emptiest_strip(page.words, page.size)
    return body_sentences(leftover(page, taken, gutter).lines, page, gutter)


def text_blocks(sheet: Sheet) -> list[list[Box]]:
    """The lines of each paragraph-like block, cut at the gutter, in reading order."""
    blocks = []
    for part in sheet.parts:
        words, size = part.page.words, part.page.size
        gutter = find_gutter(words, size)
        runs = in_reading_order(lines_by_column(words, size, gutter), gutter)
        pitch = usual_pitch(runs, size)
        found = (block for run in runs for block in blocks_of(run, pitch, size))
        blocks += [[part.on_sheet(box_of(line.words)) for line in block] for block in found]
    return blocks


def words_in(sheet: Sheet, box: Box) -> tuple[list[Word], Part]:
    """The words in the box, turned upright if most of them are sideways, and the part that they then stand on."""
    found = ((part.page.words_in(part.upright(box)), part) for part in sheet.parts)
    return max(found, key=lambda each: len(each[0]))
