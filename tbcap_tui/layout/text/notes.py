"""Finds the small print under a table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import shared_width
from tbcap_tui.layout.page import SMALL_PRINT, Page
from tbcap_tui.layout.rules import MOST_OF_WIDTH
from tbcap_tui.layout.text.lines import ENDS_SENTENCE, Line, are_scraps, is_tabular, joined, lines_of, rows_of
from tbcap_tui.paper.labels import is_to_be_continued
from tbcap_tui.paper.reading import Box
from tbcap_tui.paper.scripts import script

# In text sizes.
CLINGING = 0.6
APART = 1.3
FARTHEST = 2.6
NEXT_NOTE = 2.4  # between baselines
SAME_SPACING = 1.25  # times the spacing so far
SMALLER = 0.97  # where sizes are exact
MOST_NOTE_ROWS = 5
MOST_NOTE_LINES = 25

_NOTE_TITLE = re.compile(r"(Notes?|NOTES?|Sources?|References|Abbreviations?|Legend|Key) ?[.:—–]")
_NOTE_MARK = re.compile(_NOTE_TITLE.pattern + r"|[∗*†‡§¶⋆]|\(?[a-f]\)? ?[A-Z]|" + script("^"))
# "SD, standard deviation;" and "Values are means".
_EXPLAINS = re.compile(
    r"\S{1,12} ?[,:=] ?[^;]{2,60}[;.]( |$)|(Data|Values|Results|Means?|Numbers|Figures) (are|were|in|with)"
)
_SLANTED = re.compile("Ital|CMTI|CMSL|Obli|-It")
_SECTION = re.compile(r"\d{1,2}(\.\d{1,2})+\.? [A-Z]|\d{1,2}\.? [A-Z]")
_REFERENCE = re.compile(r"\[\d{1,3}\] [A-Z]\w+,? [A-Z]")
_DOI = re.compile(r"((?i:doi):? ?|https?://(dx\.)?doi\.org/)+10\.\d{4,9}/\S+")


def notes_under(box: Box, lines: Sequence[Line], page: Page, known_to: int = 0) -> list[Line]:
    """The note lines among `lines`, which run from the top down, if the box holds a table.

    Those as far down as `known_to` stood within the table's frame.
    """
    below = [line for line in lines if line.y0 + line.y1 > 2 * box[3] and shared_width(line.box, box) > 0]
    framed = [line for line in below if line.y1 <= known_to]
    return framed + _notes_among(below[len(framed) :], box._replace(y1=known_to) if framed else box, lines, page)


def is_note(line: Line) -> bool:
    """And not a line that only stands among the notes."""
    return not (_DOI.fullmatch(line.raw_text) or is_to_be_continued(line.raw_text))


def opens_note(text: str) -> bool:
    return bool(_NOTE_TITLE.match(text) or text.startswith(("^{", *"∗*†‡§¶")))


def is_worded_as_note(text: str) -> bool:
    return bool(_NOTE_MARK.match(text) or _EXPLAINS.match(text))


def _notes_among(below: Sequence[Line], box: Box, lines: Sequence[Line], page: Page) -> list[Line]:
    tall = page.size.tall
    rules = [r.at for r in page.horizontals_between(box.y1 - tall, box.y1 + 1.2 * tall) if r.share_of(box) > 0]
    if not below or below[0].y0 - box[3] > (FARTHEST + 1) * tall or not _holds_cells(box, page):
        return []
    first = below[0]
    gap = (first.y0 - max([box[3], *(at for at in rules if at < first.y0 + 0.4 * tall)])) / tall
    is_scrap = are_scraps(first.words) and not (first.words[0].traits.is_sized and len(first.words) > 2)
    is_other = first.share_in_role("heading", "footer") > 0.5 or _REFERENCE.match(first.raw_text)
    if gap > FARTHEST or is_other or is_scrap or _is_heading(first, page):
        return []
    block = _block_from(below, page)
    words = [word for line in block for word in line.words]
    rest = [word for line in lines if line not in block for word in line.words]
    has_mark = _NOTE_MARK.match(first.raw_text)
    if not has_mark and any(is_tabular(line.pieces(2 * page.size.em), page.size) for line in block[:2]):
        return []
    limit = SMALLER * page.size.em if first.words[0].traits.is_sized else SMALL_PRINT * page.size_of(rest).em
    small = page.size_of(words).em < limit
    slanted = 2 * sum(bool(_SLANTED.search(word.font)) for word in words) > len(words) and len(block) < 7
    marked = has_mark or first.share_in_role("table", "caption") > 0.5
    clinging = gap <= CLINGING and len(block) < 7 and _set_off(block, below, page)
    return block if small or marked or clinging or (slanted and gap < 1.6) else []


def _is_heading(line: Line, page: Page) -> bool:
    """Of the next section."""
    if not line.words[0].traits.is_sized or len(line.words) > 14 or _NOTE_MARK.match(line.raw_text):
        return False
    is_small = page.size_of(line.words).tall < SMALL_PRINT * page.size.tall
    is_bold = all(word.traits.bold for word in line.words)
    is_styled = is_bold or all(_SLANTED.search(word.font) for word in line.words if word.text.isalpha())
    is_numbered = bool(_SECTION.match(line.raw_text))
    return not is_small and (is_numbered or (is_styled and not ENDS_SENTENCE.search(line.raw_text)))


def without_notes(pieces: list[Line], box: Box, page: Page) -> list[Line]:
    """Cuts off the notes that were set as a table's last rows."""
    rows = rows_of([piece for piece in pieces if shared_width(piece.box, box) > 0], page.size)
    end = len(rows)
    while end > 2 and not is_note(joined(rows[end - 1])):
        end -= 1
    last_cells = max((index for index in range(end) if is_tabular(rows[index], page.size)), default=end)
    for index in range(max(min(end - MOST_NOTE_ROWS, last_cells + 1), end - MOST_NOTE_LINES, 2), end):
        row = rows[index]
        titled = _NOTE_TITLE.match(row[0].raw_text)
        marked = _NOTE_MARK.match(row[0].raw_text) and len(row) == 1 and row[0].plain_words() > 3
        ruled_off = page.horizontals_between(rows[index - 1][0].y1 - 2, row[0].y0 + 2)
        is_plain = (titled or (marked and ruled_off)) and all(len(later) <= 2 for later in rows[index:end])
        may_be = index > last_cells and row[0].words[0].traits.is_sized
        if is_plain or (may_be and _are_notes(rows[:index], rows[index:end], box, page)):
            end = index
            break
    return [piece for row in rows[:end] for piece in row] if end < len(rows) else pieces


def is_body_text(rest: Sequence[Line], cells: Sequence[Line], page: Page) -> bool:
    """Whether the lines that were cut off a table are in the body's type, and apart from its cells or larger."""
    first = min(rest, key=lambda line: line.y1)
    is_apart = first.y0 - max(cell.y1 for cell in cells) > APART * page.size.tall
    own, above = page.size_of(first.words).tall, page.size_of([word for cell in cells for word in cell.words]).tall
    is_large = first.words[0].traits.is_sized and own > SMALLER * page.size.tall
    return (is_apart or above < SMALL_PRINT * own) and is_large and not is_worded_as_note(first.raw_text)


def _are_notes(cells: Sequence[Sequence[Line]], rows: Sequence[Sequence[Line]], box: Box, page: Page) -> bool:
    """Lines of text under a table's last cells, that do not keep to a column, and are set or worded as notes."""
    lines, left = [joined(row) for row in rows], min(row[0].x0 for row in cells)
    first, text = lines[0], " ".join(line.raw_text for line in lines)
    if first.x0 - left > 1.5 * page.size.em or 4 * (1 + sum(line.plain_words() for line in lines)) < len(text.split()):
        return False

    def is_ruled(upper: Line, lower: Line) -> bool:
        return any(rule.share_of(box) > MOST_OF_WIDTH for rule in page.horizontals_between(upper.y1 - 2, lower.y0 + 2))

    starts = sorted(row[1].x0 for row in cells if len(row) > 1)
    crosses = max(line.x1 for line in lines) > starts[len(starts) // 2]
    own, above = page.size_of(first.words), page.size_of([w for row in cells[-3:] for p in row for w in p.words])
    is_worded = is_worded_as_note(text)
    is_sentence = text.endswith(".") and (len(text.split()) > 5 or "=" in text)
    is_set_off = is_ruled(cells[-1][0], first)
    if any(is_ruled(upper, lower) for upper, lower in pairwise(lines)) and not is_worded:
        return False
    is_smaller = own.tall < SMALLER * above.tall
    return is_smaller + is_worded + is_sentence + (crosses or is_set_off) >= 2 and (crosses or is_smaller or is_worded)


def _holds_cells(box: Box, page: Page) -> bool:
    rows = [line.pieces(page.size.em) for line in lines_of(page.words_in(box), page.size)]
    ruled = any(rule.share_of(box) > MOST_OF_WIDTH for rule in page.horizontals_between(box.y0, box.y1))
    return ruled or 3 * sum(is_tabular(row, page.size) for row in rows) > len(rows)


def _block_from(lines: Sequence[Line], page: Page) -> list[Line]:
    block = [lines[0]]
    for line in lines[1:]:
        pitch = line.y1 - block[-1].y1
        limit = SAME_SPACING * (block[1].y1 - block[0].y1) + 1 if len(block) > 1 else 1.55 * page.size.tall
        broken_off = len(block) == 1 and len(block[0].words) > 9 and not ENDS_SENTENCE.search(block[0].words[-1].text)
        own, first = (page.size_of(each.words).tall for each in (line, block[0]))
        is_small = line.words[0].traits.is_sized and first < SMALL_PRINT * page.size.tall
        if is_small and own > 1.08 * first and len(block[0].words) > 2:
            break
        goes_on = broken_off or _NOTE_MARK.match(line.raw_text) or (is_small and pitch < 2.2 * first and own == first)
        if pitch > limit and not (pitch <= NEXT_NOTE * page.size.tall and goes_on):
            break
        block.append(line)
    return block


def _set_off(block: Sequence[Line], below: Sequence[Line], page: Page) -> bool:
    return len(below) == len(block) or below[len(block)].y0 - block[-1].y1 > page.size.tall
