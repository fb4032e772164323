"""Puts back the signs that DocBank fused with the line above, and the underscores that TeX draws as rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from tbcap_tui.layout.geometry import Word
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.docbank.glyphs import SCRIPT_FONT

TALL_SIGN = 1.4  # text sizes
NARROWEST_SIGN = 0.6  # ems
SCRIPT_HEIGHT = 0.68  # text sizes
SIGN_FONT = "sign"
MOST_NEIGHBOURS = 400  # words on one baseline

_SIGN = re.compile("[−±∓×∼≈≃≤≥≪≫→∈∞∝≡]")
_ERROR_SIGNS = re.compile(r"\+−|−\+")  # of a value's upper and lower error
WIDTHS = (0.2, 0.7)  # ems
ABOVE_BOTTOM = 0.35  # text sizes: a token's box goes down to its descenders


def with_signs_parted(words: list[Word], em: float, tall: float) -> list[Word]:
    signed = [word for word in words if word.y1 - word.y0 > TALL_SIGN * tall and _SIGN.search(word.text)]
    if all(len(word.text) == 1 for word in signed):
        return words
    on_baseline: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        on_baseline[word.y1].append(word)

    def beside(word: Word) -> list[Word]:
        level = (other for y in range(word.y1 - 1, word.y1 + 2) for other in on_baseline.get(y, ())[:MOST_NEIGHBOURS])
        return [other for other in level if other.y0 > word.y0 + 0.4 * tall]

    # Where signs hang below their line instead, a fused one is the number's own.
    lone = [word for word in signed if len(word.text) == 1]
    rising = next((word for word in lone if any(abs(other.x0 - word.x1) < em / 2 for other in beside(word))), None)
    if rising is None:
        return words
    fused = [word for word in signed if len(word.text) > 1 and not _ERROR_SIGNS.search(word.text)]
    parted = {word: _parted(word, beside(word), em, tall) for word in fused}
    if not any(parted.values()):
        return words
    heights = Counter((word.font, word.y1 - word.y0) for word in words if word.text.isascii())
    usual = dict(font_height for font_height, _ in reversed(heights.most_common()))
    result = []
    for word in words:
        signs = parted.get(word, [])
        if signs:
            own = SCRIPT_HEIGHT * tall if SCRIPT_FONT.search(word.font) else usual.get(word.font, tall)
            height = round(min(own, 1.1 * tall))
            # One unit in, so that it sorts after a sign of its own line that starts at the same place.
            word = replace(word, text=_SIGN.sub("", word.text), x0=word.x0 + 1, y1=word.y0 + height)
        result += [word, *signs] if word.text else signs
    return result


def _parted(word: Word, line: Sequence[Word], em: float, tall: float) -> list[Word]:
    """The token's signs, each in a gap of the line below. None unless the token covers a word there."""
    covered = [other for other in line if min(word.x1, other.x1) - max(word.x0, other.x0) > 1]
    if all(other.y1 - other.y0 < 0.8 * tall for other in covered):
        return []
    gaps, reach = [], word.x0
    for other in sorted(line, key=lambda other: other.x0):
        if other.x1 > reach and other.x0 < word.x1:
            gaps.append((reach, other.x0))
            reach = other.x1
    gaps = [(start, end) for start, end in (*gaps, (reach, word.x1)) if end - start >= NARROWEST_SIGN * em]
    signs = _SIGN.findall(word.text)
    if len(gaps) > len(signs) == 1 and gaps[0][0] == word.x0 and word.text[0] == signs[0]:
        del gaps[1:]  # Characters are ordered from left to right, so one that opens the token stands at its left edge.
    if len(gaps) != len(signs):
        return []
    placed = []
    for sign, (start, end) in zip(signs, gaps, strict=True):
        # A sign between two values has a space on each side, which the token's box leaves out at its own ends.
        space = 0.0 if end - start <= 0.85 * em else 0.22 * em
        left = start + space * (start > word.x0 or word.text[0] != sign)
        right = end - space * (end < word.x1 or word.text[-1] != sign)
        placed.append(Word(sign, round(left), word.y0, round(right), word.y1, SIGN_FONT, word.role))
    return placed


def with_underscores(words: list[Word], rules: Sequence[Box], em: float, tall: float) -> list[Word]:
    short = sorted(
        rule for rule in rules if WIDTHS[0] * em <= rule[2] - rule[0] <= WIDTHS[1] * em and rule[1] == rule[3]
    )
    if not short:
        return words
    ending = {(word.x1, word.y1): word for word in words}
    starting = {(word.x0, word.y1): word for word in words}
    joined, bottoms = set(), {word.y1 for word in words}
    for x0, at, x1, _ in short:
        near = sorted(bottoms.intersection(range(at - 1, at + round(ABOVE_BOTTOM * tall) + 1)))
        for bottom, before, after in product(near, range(4), range(3)):
            left, right = ending.get((x0 - before, bottom)), starting.get((x1 + after, bottom))
            if left and right and left.text[-1].isalnum() and right.text[0].isalnum() and right not in joined:
                left.text, left.x1 = f"{left.text}_{right.text}", right.x1
                ending[left.x1, bottom] = left
                joined.add(right)
                break
    return [word for word in words if word not in joined]
