"""Finds the captions of tables and figures, and how far each one runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tbcap_tui.layout.geometry import SPACE_BEFORE, box_of, drawn_apart, shared_width, union
from tbcap_tui.layout.page import SMALL_PRINT, Page
from tbcap_tui.layout.text.columns import Gutter
from tbcap_tui.layout.text.lines import CRAMPED, MOST_STRAYS, Line, are_scraps, in_one_size, is_tabular, joined, rows_of
from tbcap_tui.layout.text.prose import text_of
from tbcap_tui.paper.labels import OPENERS, Label, is_among, says_continued, split_label
from tbcap_tui.paper.reading import Box, Caption
from tbcap_tui.paper.sentences import split_sentences

# Distances between baselines, in text sizes.
SINGLE_SPACING = 1.55
DOUBLE_SPACING = 2.7
SAME_SPACING = 1.2  # times the spacing so far
LEVEL = 0.45
BESIDE = 12.0  # captions this level can stand side by side
# In ems.
WIDE_SPACE = 0.7  # less than any gutter
LOOSE_SPACE = 1.6
GAP_AFTER_LABEL = 4.0
FLUSH = 1.0
MOST_OPENERS = 60  # on a page; a list of tables or figures has the most
MOST_LINES = 60
MOST_IN_CELL = 5  # words

_BREAKS_OFF = re.compile(r"([,=]|[a-z]-|\b(the|of|and|in|for|with|to))$")
_ENDS_SENTENCE = re.compile(r"[.?!][)”]?$")


@dataclass(eq=False)
class CaptionBlock:
    label: Label
    lines: list[Line]
    pieces: list[Line]
    box: Box
    sure: bool  # otherwise it is a caption only if a table stands next to it
    open_ended: bool  # the text after it could belong to it


def find_captions(
    pieces: Sequence[Line], page: Page, gutter: Gutter | None, sought: Sequence[str] = ()
) -> list[CaptionBlock]:
    """`pieces` are the page's lines, cut at wide gaps, from the top down. A `sought` label needs less proof."""
    openers = [piece for piece in pieces if piece.words[0].text.startswith(OPENERS)][:MOST_OPENERS]
    starts = [(piece, label) for piece in openers if (label := _opening_label(piece, pieces, page))]
    blocks: list[CaptionBlock] = []
    used: set[Line] = set()
    for start, label in starts:
        if start in used:
            continue
        reach = (start.y1 - DOUBLE_SPACING * page.size.tall, start.y1 + 0.4 * page.size.tall)
        nearby = [piece for piece in pieces if reach[0] <= piece.y1 <= reach[1] and piece not in used]
        is_sought = is_among(label.text, sought) and not re.match(r"[a-z]+ |[,;)]", label.rest)
        if not (is_sought and (label.rest or not label.mark)) and _continues_paragraph(start, label, nearby, page):
            continue
        below = [piece for piece in pieces if piece.y1 > start.y0 + 0.5 * page.size.tall and piece not in used]
        for other, other_label in starts:
            if shared_width(other.box, start.box) < 0 and abs(other.y1 - start.y1) < BESIDE * page.size.tall:
                below = _on_own_side(below, start, other, not (label.rest or other_label.rest), page)
        below = _drawn_after(start, below)
        if gutter and gutter.side_of(start) < 0 and not start.words[0].traits.is_ordered:
            below = [piece for piece in below if piece.x0 < gutter.left]
        if block := _grown(start, below, page):
            block = block if label.rest else _with_title_before(block, [p for p in nearby if p not in used], page)
            block.open_ended = block.open_ended or _is_cut_short(block, pieces, page)
            blocks.append(block)
            used.update(block.pieces)
    return blocks


def _is_cut_short(block: CaptionBlock, pieces: Sequence[Line], page: Page) -> bool:
    """Whether text that the page draws at another time goes on from one of its lines, after no more than a space."""
    others = [piece for piece in pieces if piece not in block.pieces]
    return any(
        0 <= piece.x0 - line.x1 <= WIDE_SPACE * page.size.em and piece.words[0].traits.is_ordered
        for line in block.lines
        for piece in _level_with(line, others, page)
    )


def _with_title_before(block: CaptionBlock, nearby: Sequence[Line], page: Page) -> CaptionBlock:
    """A label that has nothing after it can stand at the end of its title's line."""
    (label, *more), size = block.lines, page.size
    level = [piece for piece in nearby if abs(piece.y1 - label.y1) <= 1 and piece.x1 < label.x0]
    if more or len(level) != 1 or len(label.words) > 2 or level[0].plain_words() < 2 or not block.label.of_table:
        return block
    title, rules = level[0], page.horizontals_between(label.y1 - 1, label.y1 + 2 * size.tall)
    if not any(rule.start <= title.x0 + 2 and label.x1 - size.em <= rule.end for rule in rules):
        return block
    return replace(block, lines=[label, title], pieces=[*block.pieces, title], box=union([label.box, title.box]))


def _drawn_after(start: Line, pieces: list[Line]) -> list[Line]:
    """Where the order is known: what is drawn from the label on, until the drawing goes back up the page."""
    if not (first := start.words[0].traits.order):
        return pieces
    taken, last = set(), start
    for piece in sorted((p for p in pieces if p.words[0].traits.order >= first), key=lambda p: p.words[0].traits.order):
        skipped = piece.words[0].traits.order - max(word.traits.order for word in last.words) > MOST_STRAYS
        if piece.y1 < last.y0 - (last.y1 - last.y0) or skipped:
            break
        taken.add(last := piece)
    return [piece for piece in pieces if piece in taken]


def _on_own_side(pieces: Sequence[Line], start: Line, neighbour: Line, centred: bool, page: Page) -> list[Line]:
    """Leaves out what belongs to a caption that stands beside this one."""
    between = (start.x0 + start.x1 + neighbour.x0 + neighbour.x1) / 4
    wall = between if centred else max(start.x0, neighbour.x0) - page.size.em
    on_left = start.x0 < neighbour.x0
    return [p for p in pieces if p.y1 < neighbour.y0 or (p.x0 < wall if on_left else p.x1 > wall + page.size.em)]


def caption_from(lines: Sequence[Line], page: Page) -> Caption:
    text = text_of(lines, page)
    # In a cramped token such as "Table12", the number can pass for a script.
    label = split_label(text) or split_label(" ".join([lines[0].raw_text, text_of(lines[1:], page)]))
    box = box_of(word for line in lines for word in line.words)
    return Caption(label.text if label else None, split_sentences(label.rest if label else text), box)


def _opening_label(piece: Line, pieces: Sequence[Line], page: Page) -> Label | None:
    first = piece.words[0]
    label = split_label(piece.raw_text)
    if not label and len(piece.words) == 1:
        # A loosely justified line can part the word from its number.
        after = [p for p in _level_with(piece, pieces, page) if p.x0 - piece.x1 < GAP_AFTER_LABEL * page.size.em]
        label = split_label(joined([piece, *after]).raw_text)
    if label and not label.mark and not piece.share_in_role("caption"):
        # A table's cell can name a figure or another table.
        level = [other for other in pieces if abs(other.y1 - piece.y1) <= 1 and other is not piece]
        in_row = any(other.share_in_role("table") for other in level) and first.role == "table"
        crowded = first.role == "table" or any(shared_width(o.box, piece.box) > -3 * page.size.em for o in level)
        if in_row or (not label.of_table and (not label.rest[0].isupper() if label.rest else crowded)):
            return None
    before = (word for word in page.words if word.y1 == first.y1 and 0 <= first.x0 - word.x1 <= SPACE_BEFORE)
    return None if label and any(word is not first and not drawn_apart(word, first) for word in before) else label


def _continues_paragraph(start: Line, label: Label, nearby: Sequence[Line], page: Page) -> bool:
    """Whether this is a sentence that names a table, and happens to do so at the start of a line."""
    size = page.size
    labelled = start.share_in_role("caption") > 0
    reads_on = re.match(r"[a-z]+( |$)|[,;)]" if _is_set_apart(start, page) else r"[a-z,;)(]", label.rest)
    if not label.mark and reads_on and not labelled and not says_continued(label.rest):
        return True
    if labelled or label.mark == "|" or (_is_set_apart(start, page) and label.rest):
        return False
    if start.words[0].traits.is_ordered:  # a sentence is drawn in one go
        nearby = [p for p in nearby if any(not drawn_apart(word, start.words[0]) for word in p.words)]
    same_line = [p for p in nearby if p.y1 == start.y1 and 0 < start.x0 - p.x1 < LOOSE_SPACE * size.em]
    if any(piece.share_in_role("paragraph") == 1 for piece in same_line) and label.mark != ":":
        return True
    above = [p for p in nearby if p.y1 < start.y0 + 0.3 * size.tall and shared_width(p.box, start.box) > 0]
    if not above:
        return False
    row = rows_of(above, size)[-1]
    line = joined(row)
    if is_tabular(row, size) or line.share_in_role("table") > 0.5 or _rule_between(line, start, page):
        return False
    unfinished = line.plain_words() >= 3 and not _ENDS_SENTENCE.search(line.raw_text)
    flush = -FLUSH * size.em <= line.x0 - start.x0 <= 2.5 * size.em and line.x1 >= start.x1 - FLUSH * size.em
    return unfinished and flush and (start.y1 - line.y1 <= SINGLE_SPACING * size.tall or label.mark == ".")


def _is_set_apart(start: Line, page: Page) -> bool:
    """Whether its type shows it to be a caption: a bold label, in small print."""
    return start.words[0].traits.bold and page.size_of(start.words).tall < SMALL_PRINT * page.size.tall


def _grown(start: Line, below: Sequence[Line], page: Page) -> CaptionBlock | None:
    pieces = _chained([start], _level_with(start, below, page), page)
    lines = [joined(pieces)]
    label = split_label(lines[0].raw_text)
    if not label:
        return None
    open_ended = False
    while under := _next_row(lines, below, page):
        line = joined(under)
        is_cramped = line.y1 - lines[-1].y1 < CRAMPED * page.size.tall and not line.share_in_role("table")
        if is_cramped and are_scraps(line.words) and not in_one_size(line.words, lines[-1].words):
            pieces += under  # the lower half of a fraction, or a deep subscript
            lines[-1] = joined([lines[-1], line])
            continue
        if _opens_cells(under, below, page):
            break
        if not _carries_on(lines, under, page):
            open_ended = _might_carry_on(lines, under, page)
            break
        pieces += under
        lines.append(line)
    labelled = any(line.share_in_role("caption") for line in lines)
    sure = labelled or label.mark in (":", "|") or (not label.rest and not label.mark) or says_continued(label.rest)
    sure = sure or (_is_set_apart(start, page) and label.rest[:1].isupper())
    return CaptionBlock(label, lines, pieces, box_of(word for line in lines for word in line.words), sure, open_ended)


def _opens_cells(row: Sequence[Line], below: Sequence[Line], page: Page) -> bool:
    """Whether the page goes on to draw short texts further along the line, past the caption's reach."""
    last, cells = row[-1], 0
    for piece in _level_with(last, below, page):
        if not last.words[-1].traits.is_ordered or piece.words[0].traits.order != last.words[-1].traits.order + 1:
            break
        last, cells = piece, cells + 1
    return cells > 0 and len(joined(row).words) < MOST_IN_CELL


def _level_with(piece: Line, others: Sequence[Line], page: Page) -> list[Line]:
    """What follows the piece on its line."""
    level = (other for other in others if abs(other.y1 - piece.y1) <= LEVEL * page.size.tall and other.x0 > piece.x0)
    return sorted(level, key=lambda other: other.x0)


def _next_row(lines: Sequence[Line], below: Sequence[Line], page: Page) -> list[Line]:
    extent, tall = union(line.box for line in lines), page.size.tall
    last = max(word.y1 for word in lines[-1].words)
    near = [piece for piece in below if LEVEL * tall < piece.y1 - lines[-1].y1 <= DOUBLE_SPACING * tall]
    near = [piece for piece in near if piece.y1 > last or piece.words[0] not in lines[-1].words]
    under = [piece for piece in near if shared_width(piece.box, extent) > 0]
    if not under or len(lines) >= MOST_LINES:
        return []
    row = rows_of(under, page.size)[0]
    return _chained(row, _level_with(row[-1], near, page), page)


def _chained(taken: list[Line], following: Sequence[Line], page: Page) -> list[Line]:
    """Adds the pieces to the right that only a loose space parts from the caption."""
    taken = list(taken)
    for piece in following:
        gap = (piece.x0 - taken[-1].x1) / page.size.em
        label = split_label(joined(taken).raw_text)
        labelled = piece.share_in_role("caption") > 0
        if (label and not label.rest) or (len(taken) == 1 and taken[0].raw_text in OPENERS):
            fits = gap <= GAP_AFTER_LABEL and not piece.share_in_role("table") > taken[0].share_in_role("table")
        elif labelled:
            fits = gap <= GAP_AFTER_LABEL
        else:
            fits = gap <= LOOSE_SPACE and (len(piece.words) < 3 or not taken[-1].share_in_role("caption"))
        if not fits:
            break
        taken.append(piece)
    return taken


def _carries_on(lines: Sequence[Line], row: Sequence[Line], page: Page) -> bool:
    size, last, line = page.size, lines[-1], joined(row)
    label = split_label(line.raw_text)
    pitch = line.y1 - last.y1
    spacing = last.y1 - lines[-2].y1 if len(lines) > 1 else None
    steady = pitch <= (SAME_SPACING * spacing + 1 if spacing else SINGLE_SPACING * size.tall)
    if _rule_between(last, line, page) or (label and (label.mark == ":" or not steady)):
        return False
    opening = split_label(lines[0].raw_text)
    bare_label = len(lines) == 1 and opening is not None and not opening.rest
    if line.words[0].traits.is_sized and not bare_label and not _in_same_type(last, line):
        is_smaller = page.size_of(line.words).tall < page.size_of(last.words).tall
        if not (is_smaller and len(row) == 1 and line.plain_words() > 5):  # as a description under a title is
            return False
    finished = bool(_ENDS_SENTENCE.search(last.raw_text)) and not bare_label
    is_lettered = finished and not spacing and line.raw_text.startswith("(a)")
    if is_lettered and (len(row) > 1 or not _is_full(last, [*lines, line], page)):
        return False  # the title of a panel
    if line.share_in_role("caption") > 0.3:
        return steady or not spacing or not finished or pitch <= SINGLE_SPACING * size.tall
    if line.share_in_role("table") > 0.5 > lines[0].share_in_role("table"):
        return False
    # Formulas leave uneven gaps too, but only a caption's line is flush with the one above.
    is_level = min(abs(line.x0 - last.x0), abs(line.x1 - last.x1)) <= 2
    flush = is_level and not finished and len(line.pieces(LOOSE_SPACE * size.em)) == 1
    if is_tabular(row, size) and not (flush and len(line.words) > 2 * len(row)):
        return False
    if any(earlier.share_in_role("caption") > 0.3 for earlier in lines):
        return steady and (not finished or bool(spacing)) and _is_full(last, [*lines, line], page)
    if bare_label:
        return pitch <= (SINGLE_SPACING if opening and opening.mark else DOUBLE_SPACING) * size.tall
    if not _is_full(last, [*lines, line], page):
        return steady and _centred(last, line, page) and not (finished and line.width > last.width + 6 * size.em)
    # A double-spaced caption shows by its first line breaking off.
    if not spacing and finished and _stands_over_a_table(last, line, page):
        return True
    return steady or (not spacing and not finished and _same_size(last, line, page))


def _stands_over_a_table(first: Line, second: Line, page: Page) -> bool:
    """Then a line that is flush with the caption's first can only be its second."""
    tall = page.size.tall
    sides = ((first.y0 - 3 * tall, first.y0), (second.y1, second.y1 + 7 * tall))
    above, below = (any(rule.share_of(first.box) > 0 for rule in page.horizontals_between(*side)) for side in sides)
    return below and not above and abs(first.x0 - second.x0) <= 2 and _same_size(first, second, page)


def _might_carry_on(lines: Sequence[Line], row: Sequence[Line], page: Page) -> bool:
    last, line = lines[-1], joined(row)
    if _rule_between(last, line, page) or line.share_in_role("table") > 0.5:
        return False
    if _BREAKS_OFF.search(last.raw_text):
        return True
    if is_tabular(row, page.size) or line.plain_words() < 3:
        return False
    labelled = any(earlier.share_in_role("caption") for earlier in lines)
    filled = not labelled and last.x1 >= line.x1 - 2
    return line.y1 - last.y1 <= (0.8 * DOUBLE_SPACING if filled else SINGLE_SPACING) * page.size.tall


def _is_full(line: Line, block: Sequence[Line], page: Page) -> bool:
    """Whether the next word would not have fitted on the line."""
    word = block[-1].words[0]
    return line.x1 + (word.x1 - word.x0) + FLUSH * page.size.em >= max(other.x1 for other in block)


def _centred(a: Line, b: Line, page: Page) -> bool:
    return abs(a.x0 + a.x1 - b.x0 - b.x1) <= FLUSH * page.size.em


def _in_same_type(upper: Line, lower: Line) -> bool:
    """Whether the lower line has words of a size that the upper one has."""
    sizes = {word.traits.size for word in upper.words}
    return any(abs(word.traits.size - size) <= 0.05 * size for word in lower.words for size in sizes)


def _same_size(a: Line, b: Line, page: Page) -> bool:
    return abs(page.size_of(a.words).tall - page.size_of(b.words).tall) <= 0.15 * page.size.tall


def _rule_between(upper: Line, lower: Line, page: Page) -> bool:
    rules = page.horizontals_between(upper.y1 - 1, lower.y0 + 0.3 * page.size.tall)
    least = max(3 * page.size.em, 0.25 * min(upper.width, lower.width))
    return any(min(rule.end, lower.x1 + least) - max(rule.start, lower.x0 - least) > least for rule in rules)
