"""Finds the small print under a table."""

import re
from collections.abc import Sequence

from tbcap_tui.layout.geometry import shared_width
from tbcap_tui.layout.page import Page
from tbcap_tui.layout.reading import Box
from tbcap_tui.layout.text.blocks import ENDS_SENTENCE
from tbcap_tui.layout.text.lines import PIECE_GAP, Line, are_scraps, is_tabular, lines_of, rows_of

# In text sizes.
CLINGING = 0.6
FARTHEST = 2.6
SMALL_PRINT = 0.93
SAME_SPACING = 1.25  # times the spacing so far
MOST_NOTE_ROWS = 5

_NOTE_TITLE = re.compile(r"(Notes?|NOTES?|Sources?|References|Abbreviations|Legend) ?[.:—–]")
_NOTE_MARK = re.compile(_NOTE_TITLE.pattern + r"|[∗*†‡§¶⋆]|\(?[a-f]\)? ?[A-Z]")
_SLANTED = re.compile("Ital|CMTI|CMSL|Obli|-It")


def notes_under(box: Box, lines: Sequence[Line], page: Page) -> list[Line]:
    """The note lines among `lines`, which run from the top down, if the box holds a table."""
    tall = page.size.tall
    below = [line for line in lines if line.y0 + line.y1 > 2 * box[3] and shared_width(line.box, box) > 0]
    rules = [
        r.at
        for r in page.horizontals_between(box[3] - tall, box[3] + 1.2 * tall)
        if r.start < box[2] and r.end > box[0]
    ]
    if not below or below[0].y0 - box[3] > (FARTHEST + 1) * tall or not _holds_cells(box, page):
        return []
    first = below[0]
    gap = (first.y0 - max([box[3], *(at for at in rules if at < first.y0 + 0.4 * tall)])) / tall
    if gap > FARTHEST or first.share_labelled("section", "footer") > 0.5 or are_scraps(first.words):
        return []
    block = _block_from(below, page)
    words = [word for line in block for word in line.words]
    rest = [word for line in lines if line not in block for word in line.words]
    if any(is_tabular(line.pieces(2 * page.size.em), page.size) for line in block[:2]) and not _NOTE_MARK.match(
        first.raw_text
    ):
        return []
    small = page.size_of(words).em < SMALL_PRINT * page.size_of(rest).em
    slanted = 2 * sum(bool(_SLANTED.search(word.font)) for word in words) > len(words) and len(block) < 7
    marked = _NOTE_MARK.match(first.raw_text) or first.share_labelled("table", "caption") > 0.5
    clinging = gap <= CLINGING and len(block) < 7 and _set_off(block, below, page)
    return block if small or marked or clinging or (slanted and gap < 1.6) else []


def without_notes(pieces: list[Line], box: Box, page: Page) -> list[Line]:
    """Cuts off the notes that were set as a table's last rows."""
    rows = rows_of([piece for piece in pieces if shared_width(piece.box, box) > 0], page.size)
    for index in range(max(len(rows) - MOST_NOTE_ROWS, 2), len(rows)):
        row = rows[index]
        titled = _NOTE_TITLE.match(row[0].raw_text)
        marked = _NOTE_MARK.match(row[0].raw_text) and len(row) == 1 and row[0].plain_words() > 3
        ruled_off = page.horizontals_between(rows[index - 1][0].y1 - 2, row[0].y0 + 2)
        if (titled or (marked and ruled_off)) and all(len(later) <= 2 for later in rows[index:]):
            return [piece for earlier in rows[:index] for piece in earlier]
    return pieces


def _holds_cells(box: Box, page: Page) -> bool:
    rows = [line.pieces(PIECE_GAP * page.size.em) for line in lines_of(page.words_in(box), page.size)]
    ruled = any(
        rule.start < box[2] and rule.end - rule.start > 0.8 * (box[2] - box[0]) and rule.end > box[0]
        for rule in page.horizontals_between(box[1], box[3])
    )
    return ruled or 3 * sum(is_tabular(row, page.size) for row in rows) > len(rows)


def _block_from(lines: Sequence[Line], page: Page) -> list[Line]:
    block = [lines[0]]
    for line in lines[1:]:
        pitch = line.y1 - block[-1].y1
        limit = SAME_SPACING * (block[1].y1 - block[0].y1) + 1 if len(block) > 1 else 1.55 * page.size.tall
        broken_off = len(block) == 1 and len(block[0].words) > 9 and not ENDS_SENTENCE.search(block[0].words[-1].text)
        if pitch > limit and not (pitch <= 2.4 * page.size.tall and (broken_off or _NOTE_MARK.match(line.raw_text))):
            break
        block.append(line)
    return block


def _set_off(block: Sequence[Line], below: Sequence[Line], page: Page) -> bool:
    return len(below) == len(block) or below[len(block)].y0 - block[-1].y1 > page.size.tall
