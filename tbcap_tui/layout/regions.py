"""Reads the parts of a page that a curator points at."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tbcap_tui.docbank.tokens import Token
from tbcap_tui.layout.blocks import blocks_of, usual_pitch
from tbcap_tui.layout.body import body_sentences, leftover
from tbcap_tui.layout.captions import caption_from
from tbcap_tui.layout.columns import emptiest_strip, find_gutter, in_reading_order, lines_by_column
from tbcap_tui.layout.geometry import Word, box_of
from tbcap_tui.layout.grid import read_grid
from tbcap_tui.layout.lines import Line, lines_of
from tbcap_tui.layout.page import Page, page_of
from tbcap_tui.layout.prose import text_of
from tbcap_tui.layout.reading import Box, Caption, Table
from tbcap_tui.layout.sideways import Turn, part_sideways


class TextBox(NamedTuple):
    box: Box
    text: str


def read_table(tokens: Sequence[Token], box: Box, table_id: int) -> Table | None:
    """Whatever is in the box, as a grid. None if it holds no text."""
    words, page, turn = _words_in(tokens, box)
    if not words:
        return None
    grid = read_grid(words, page)
    return Table(table_id, grid.rows, grid.header_rows, grid.spans, _on_page(words, turn))


def read_caption(tokens: Sequence[Token], box: Box) -> Caption | None:
    """Whatever is in the box, as a caption, with or without a label. None if it holds no text."""
    words, page, turn = _words_in(tokens, box)
    return replace(caption_from(lines_of(words, page.size), page), box=_on_page(words, turn)) if words else None


def read_body(tokens: Sequence[Token], columns: int, taken: Sequence[Box]) -> tuple[str, ...]:
    """The body's sentences, read in that many columns around the boxes of the tables and captions."""
    page = page_of(part_sideways(tokens)[0])
    gutter = None if columns < 2 else find_gutter(page.words, page.size) or emptiest_strip(page.words, page.size)
    return body_sentences(leftover(page, taken, gutter).lines, page, gutter)


def text_blocks(tokens: Sequence[Token]) -> list[TextBox]:
    """Paragraph-like blocks, in reading order."""
    return [
        _text_box(block, page, turn)
        for page, turn, runs in _runs(tokens)
        for pitch in [usual_pitch(runs, page.size)]
        for run in runs
        for block in blocks_of(run, pitch, page.size)
    ]


def text_lines(tokens: Sequence[Token]) -> list[TextBox]:
    """Lines, cut at the gutter, in reading order."""
    return [_text_box([line], page, turn) for page, turn, runs in _runs(tokens) for run in runs for line in run]


def _runs(tokens: Sequence[Token]) -> list[tuple[Page, Turn | None, list[list[Line]]]]:
    upright, turned, turn = part_sideways(tokens)
    parts = []
    for page, page_turn in ((page_of(upright), None), (page_of(turned), turn)):
        gutter = find_gutter(page.words, page.size)
        parts.append((page, page_turn, in_reading_order(lines_by_column(page.words, page.size, gutter), gutter)))
    return parts


def _text_box(lines: Sequence[Line], page: Page, turn: Turn | None) -> TextBox:
    return TextBox(_on_page([word for line in lines for word in line.words], turn), text_of(lines, page))


def _words_in(tokens: Sequence[Token], box: Box) -> tuple[list[Word], Page, Turn | None]:
    """The words in the box, turned upright if most of them are sideways, and the page that they then stand on."""
    upright, turned, turn = part_sideways(tokens)
    page, turned_page = page_of(upright), page_of(turned)
    words, turned_words = page.words_in(box), turned_page.words_in(turn.box(box))
    return (turned_words, turned_page, turn) if len(turned_words) > len(words) else (words, page, None)


def _on_page(words: Sequence[Word], turn: Turn | None) -> Box:
    return turn.back(box_of(words)) if turn else box_of(words)
