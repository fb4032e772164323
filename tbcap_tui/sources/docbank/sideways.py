"""Turns the sideways part of a page upright."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from tbcap_tui.layout.geometry import FIGURE, RULE, Token, Word, box_of, holds, padded, union
from tbcap_tui.layout.page import FIGURE_FONT, PAGE_SIDE, Turn
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.docbank.glyphs import CID

LEAST_SIDEWAYS_WORDS = 6
TURNED_FONT = "turned"
REACH = 45  # page units between the parts of one sideways float
THINNEST = 3  # page units; a thinner token was cut off at the page's edge
NARROWEST_LETTER = 6

_CHARACTER = re.compile(rf"{CID.pattern}|.", re.DOTALL)
_FORWARDS = re.compile(r"[A-Z][a-z]{2,}|\(.+\)|0\.\d+[1-9]|\w{2,}[,.:]")


def reads_sideways(word: Word | Token) -> bool:
    """Whether a token is far too narrow and tall for its letters."""
    width, count = word.x1 - word.x0, len(word.text)
    plain = word.text.isascii() and "(cid" not in word.text
    return plain and count > 3 and word.y1 - word.y0 > max(width, 12) and THINNEST < width < NARROWEST_LETTER * count


def _reads_upright(token: Token) -> bool:
    return len(token.text) > 2 and token.x1 - token.x0 > 2.2 * (token.y1 - token.y0)


def part_sideways(tokens: Sequence[Token]) -> tuple[Sequence[Token], list[Token], Turn]:
    """The upright tokens, the sideways ones turned upright, and the turn that did it."""
    marked = [
        token
        for token in tokens
        if token.y1 - token.y0 > token.x1 - token.x0
        and token.font != FIGURE_FONT
        and token.text[:4] != "##LT"
        and reads_sideways(token)
    ]
    if len(marked) < LEAST_SIDEWAYS_WORDS:
        return tokens, [], Turn(True)
    area = box_of(marked)
    words = [token for token in tokens if token.text not in (RULE, FIGURE)]
    upright_within = sum(_reads_upright(token) for token in words if holds(area, token))
    # Turned column heads stand in one band, all starting or all ending level.
    level = max(sum(abs(token[side] - marked[0][side]) <= 2 for token in marked) for side in (2, 4))  # type: ignore[operator]
    if 3 * upright_within > len(marked) or (
        area[3] - area[1] < 150 and (2 * level > len(marked) or area[3] - area[1] < 80)
    ):
        return tokens, [], Turn(True)
    area = _grown(area, words)
    inside = [holds(area, token) and (token.text == RULE or not _reads_upright(token)) for token in tokens]
    backwards = sum(
        bool(_FORWARDS.fullmatch(token.text[::-1])) - bool(_FORWARDS.fullmatch(token.text)) for token in marked
    )
    turn = Turn(backwards >= 0)
    turned = [_turned(token, turn) for token, within in zip(tokens, inside, strict=True) if within]
    return [token for token, within in zip(tokens, inside, strict=True) if not within], turned, turn


def _grown(area: Box, words: Sequence[Token]) -> Box:
    """Takes in the short tokens nearby, whose shape does not tell which way they read."""
    upright_lines = {token.y1 for token in words if _reads_upright(token)}
    unclear = [
        t
        for t in words
        if t.label == "table" or (t.y1 not in upright_lines and t.y1 < 0.87 * PAGE_SIDE and t.y0 > 0.1 * PAGE_SIDE)
    ]
    unclear = [token for token in unclear if not _reads_upright(token)]
    for _ in range(20):
        reach = padded(area, REACH, REACH)
        grown = union([area, *(token.box for token in unclear if holds(reach, token))])
        if grown == area:
            break
        area = grown
    return padded(area, 12, 12)


def with_heads_turned(words: Sequence[Word]) -> Sequence[Word]:
    """Column heads are often set on their side, and their tokens then run backwards."""
    height = median(word.y1 - word.y0 for word in words)
    # Short ones show by being alike in width, and unlike in height.
    short = [word for word in words if 1 < len(word.text) < 5 and word.text.isalpha() and word.text.isascii()]
    tall = [word for word in short if word.y1 - word.y0 > max(1.25 * height, word.x1 - word.x0)]
    turned = [word for word in words if reads_sideways(word)]
    turned += [word for word in tall[:50] if any(_are_level_heads(word, other) for other in tall[:50])]
    if not turned:
        return words
    _, top, _, bottom = box_of(turned)
    width = turned[0].x1 - turned[0].x0

    def is_turned(word: Word) -> bool:
        alike = len(turned) > 1 and top <= word.y0 and word.y1 <= bottom + 1 and abs(word.x1 - word.x0 - width) <= 1
        return alike or word in turned

    return [replace(word, text=word.text[::-1], font=TURNED_FONT) if is_turned(word) else word for word in words]


def _are_level_heads(one: Word, other: Word) -> bool:
    return one.y1 == other.y1 and one.y0 != other.y0 and abs(one.x1 - one.x0 - other.x1 + other.x0) <= 1


def _turned(token: Token, turn: Turn) -> Token:
    """Text that runs upwards is spelled backwards."""
    text = token.text
    if turn.upwards and text not in (RULE, FIGURE):
        text = "".join(reversed([found[0] for found in _CHARACTER.finditer(text)]))
    return Token(text, *turn.box(token.box), token.font, token.label)
