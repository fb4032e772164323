"""Finds what stands in a page's margins: running heads, line numbers and arXiv's stamp."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import FIGURE, RULE, Word, box_of, shared_width
from tbcap_tui.layout.page import FIGURE_FONT, PAGE_SIDE, SMALL_PRINT
from tbcap_tui.layout.rules import OPEN_CORNER, horizontal_rules, stacks
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.pdf.text.tokens import PdfToken, Setting, Style

# Shares of the page, in thousandths.
HEAD_ZONE, FOOT_ZONE = 130, 870
STAMP_ZONE = 70
SIDEBAR = 250  # the prose beside one begins no further left
LEAST_LINE_NUMBERS = 6
LEAST_PROSE = 5  # lines
LEAST_HEAD = 12  # letters, for a part of a running head
# In text sizes.
NEXT_ROW = 2.8
NEXT_LINE = 1.5
HEADER = 5
TALL_ROW = 6
ALIGNED = 2  # page units
OFF_CENTRE = 20  # page units, doubled
MOST_IN_CELL = 4  # words
_VALUE = re.compile(r"[−–+<>-]?\d+([.,]\d+)?%?")


def head_key(line: str) -> str:
    """What stays the same from page to page."""
    return "".join(filter(str.isalpha, line)).lower()[:60]


def in_margins(tokens: Sequence[PdfToken], setting: Setting) -> set[int]:
    """By index."""
    words = {index: token for index, token in enumerate(tokens) if token.text not in (RULE, FIGURE)}
    found = {index for index, word in words.items() if word.traits.angle and word.x1 < STAMP_ZONE}
    upright = {index: word for index, word in words.items() if not word.traits.angle and word.font != FIGURE_FONT}
    found |= _line_numbers(upright) | _overprinted_page_number(upright)
    levels: dict[int, list[int]] = defaultdict(list)
    for index, word in upright.items():
        if index not in found:
            levels[word.y1].append(index)
    for y in (*sorted(levels)[:2], *sorted(levels)[-2:]):
        line = sorted((words[index] for index in levels[y]), key=lambda word: word.x0)
        is_repeated = head_key("".join(word.text for word in line)) in setting.style.running_heads
        if is_repeated and not HEAD_ZONE < y < FOOT_ZONE:
            above = [[words[index] for index in levels[at]] for at in levels if at < y and levels[at][0] not in found]
            if not (_heads_a_table(line, tokens) or _is_a_row(line, above)):
                found.update(levels[y])
    return found


def beside_prose(lines: Sequence[Sequence[Word]], style: Style) -> set[Word]:
    """A sidebar, and the heads that `in_margins` spares because a table's row could be among them."""
    found, small = set[Word](), SMALL_PRINT * style.body_size
    for line in (line for line in lines if not HEAD_ZONE < line[0].y1 < FOOT_ZONE):
        key = head_key("".join(word.text for word in line))
        is_part = len(key) >= LEAST_HEAD and all(word.traits.size < small for word in line)
        if any(key == head or (is_part and key in head) for head in style.running_heads):
            found.update(line)
    full = ([word for word in line if word.traits.size >= small] for line in lines)
    starts = sorted(words[0].x0 for words in full if len(words) > 7)
    if len(starts) >= LEAST_PROSE and SIDEBAR < (edge := starts[len(starts) // 10]) < 0.4 * PAGE_SIDE:
        for line in lines:
            if not any(word.x0 < edge - ALIGNED and word.x1 > edge - 4 * ALIGNED for word in line):
                found.update(word for word in line if word.x1 < edge and word.traits.size < small)
    return found


def _overprinted_page_number(words: dict[int, PdfToken]) -> set[int]:
    """A float that is too tall reaches down to it. It is drawn last, in the middle, on a baseline of its own."""
    last = max(words, key=lambda index: words[index].traits.order, default=None)
    if (
        last is None
        or not (number := words[last]).text.isdecimal()
        or abs(number.x0 + number.x1 - PAGE_SIDE) > OFF_CENTRE
    ):
        return set()
    others = [word.y1 for index, word in words.items() if index != last]
    return {last} if number.y1 > FOOT_ZONE and number.y1 not in others and max(others, default=0) > number.y0 else set()


def _is_a_row(line: Sequence[PdfToken], above: Sequence[Sequence[PdfToken]]) -> bool:
    """Rows can have the same letters too. One has several values, or keeps to the columns of a row close above it."""
    y, tall = line[0].y1, line[0].y1 - line[0].y0
    own = _phrases(line, tall)
    values = [phrase[0].text for phrase in own if len(phrase) == 1 and _VALUE.fullmatch(phrase[0].text)]
    if len(values) + any(not value.isdecimal() for value in values) > 2:
        return True
    near = [words for words in above if tall / 2 < y - words[0].y1 < TALL_ROW * tall]
    if all(y - words[0].y1 > (NEXT_ROW if len(own) > 1 else NEXT_LINE) * tall for words in near):
        return False
    rows = [_phrases(words, tall) for words in near]
    rows = [cells for cells in rows if len(cells) > 2 or (len(cells) == 2 and min(map(len, cells)) <= MOST_IN_CELL)]
    fitting = sum(all(any(_are_aligned(box_of(p), box_of(cell)) for cell in cells) for p in own) for cells in rows)
    return fitting > (len(own) == 1)  # the second line of a running head is flush with its first


def _are_aligned(one: Box, other: Box) -> bool:
    left, right = one.x0 - other.x0, one.x1 - other.x1
    return min(abs(left), abs(right), abs(left + right) / 2) <= ALIGNED


def _heads_a_table(line: Sequence[PdfToken], tokens: Sequence[PdfToken]) -> bool:
    """A header row repeats too. It has cells close under its own, or is the first band between a table's rules."""
    y, tall = line[0].y1, line[0].y1 - line[0].y0
    near = [t for t in tokens if y + tall / 2 < t.y1 < y + NEXT_ROW * tall and t.text not in (RULE, FIGURE)]
    if not near:
        return False
    first = min(word.y1 for word in near)
    heads, cells = _phrases(line, tall), _phrases([word for word in near if word.y1 <= first + 1], tall)
    under = [
        cell
        for cell in cells
        if len(cell) <= MOST_IN_CELL and sum(shared_width(box_of(cell), box_of(h)) > 0 for h in heads) == 1
    ]
    if len(heads) > 1 and len(under) > max(1, len(cells) / 2):
        return True
    rules = horizontal_rules((token.box for token in tokens if token.text == RULE), OPEN_CORNER)
    return any(
        y - NEXT_ROW * tall < upper.at < y - tall / 2 and y - 2 <= lower.at < y + HEADER * tall
        for stack in stacks(rules)
        for upper, lower in pairwise(stack)
        if first < lower.at or (len(stack) > 2 and first < lower.at + 2 * tall)
    )


def _phrases(words: Sequence[PdfToken], gap: int) -> list[list[PdfToken]]:
    phrases: list[list[PdfToken]] = []
    for word in sorted(words, key=lambda word: word.x0):
        if not phrases or word.x0 - phrases[-1][-1].x1 > gap:
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _line_numbers(words: dict[int, PdfToken]) -> set[int]:
    """Numbers that count up evenly outside all other text, and stand beside prose too."""
    numbers = {index: word for index, word in words.items() if word.text.isdecimal() and len(word.text) < 6}
    others = [word for index, word in words.items() if index not in numbers]
    if len(numbers) < LEAST_LINE_NUMBERS or not others:
        return set()
    left, right = min(word.x0 for word in others), max(word.x1 for word in others)
    found = set()
    for side in (
        [i for i, w in numbers.items() if w.x1 < left - 3],
        [i for i, w in numbers.items() if w.x0 > right + 3],
    ):
        values = [int(numbers[index].text) for index in sorted(side, key=lambda index: numbers[index].y1)]
        counts = sum(later - earlier in (1, 5) for earlier, later in pairwise(values)) >= 0.8 * len(values)
        if len(values) >= LEAST_LINE_NUMBERS and counts and sum(word.x0 < left + 3 for word in others) >= 3:
            prose = {word.y1 for word in others if word.x0 < left + 3 and word.text.islower()}
            if any(abs(numbers[index].y1 - y) < 6 for index in side for y in prose):
                found.update(side)
    return found
