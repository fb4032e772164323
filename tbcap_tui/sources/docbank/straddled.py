"""Parts a word that has a subscript or a denominator under its middle.

DocBank merges what is raised into its word, and leaves what is lowered as a token of its own. So J with the
superscript `ab` and the subscript `i` comes as `Jab`, with `i` under the `a`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Size
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.stacked import LONGEST_FRACTION

INSIDE = 0.25  # ems from either end of the word
CAPITAL, NARROW = 1.6, 0.55  # of a small letter's width
LONGEST_LINE = 200  # words

# In `x2/2` only the first digit is raised, but halves and roots are common exponents.
_SUPERSCRIPT = re.compile(r"1/\d|[35]/2|\d+\.\d+|(?:[^\W_][\u0300-\u036f]?)+(?:[,;][^\W_]+)*|\([^\W_]+\)")
_NUMERATOR = re.compile(r"\d+|[^\W_]")


def with_straddled_parted(words: Sequence[Word], top: int, base: int, page: MeasuredPage, size: Size) -> Sequence[Word]:
    """`words` are one line's, from left to right, and its ordinary tokens reach from `top` to `base`."""
    lowered = [word for word in words if word.y1 > base and word.y0 > top + 0.3 * (base - top)]
    if not lowered or len(words) > LONGEST_LINE:
        return words
    margin = INSIDE * size.em
    for word in [word for word in words if abs(word.y1 - base) <= 1 and "{" not in word.text]:
        under = [low for low in lowered if word.x0 + margin < low.x0 < word.x1 - margin]
        is_tall = word.y0 < top or 0 < page.usual_height(word.font) < word.y1 - word.y0 - 1
        if under and is_tall and (text := _parted(word, under, page, size)):
            whole = replace(word, text=text, y1=base, x1=max(word.x1, under[-1].x1))
            words = [whole if kept is word else kept for kept in words if kept not in under]
    return words


def _parted(word: Word, under: Sequence[Word], page: MeasuredPage, size: Size) -> str | None:
    """None where the characters over a token cannot be told."""
    text, pieces, done = word.text, [], 0
    starts = [_index_at(word, low.x0) for low in under]
    # The character before the next script is what that one belongs to.
    for low, start, limit in zip(under, starts, [*(start - 1 for start in starts[1:]), len(text)], strict=True):
        is_fraction = _has_bar(low, page, size)
        raised = (_NUMERATOR if is_fraction else _SUPERSCRIPT).match(text, start, limit)
        if not raised or start <= done or not low.text[0].isalnum() or text[start - 1].isdigit():
            return None
        if is_fraction and not _is_bracketed(text, *raised.span()):
            return None
        pieces += [text[done:start], f"{raised[0]}/{low.text}" if is_fraction else f"_{{{low.text}}}^{{{raised[0]}}}"]
        done = raised.end()
    return "".join(pieces) + text[done:]


def _index_at(word: Word, x: int) -> int:
    """Of the character that begins there, by an estimate of each one's width."""
    edges = list(accumulate(CAPITAL if each.isupper() else NARROW if each in "il()[],;." else 1 for each in word.text))
    place = edges[-1] * (x - word.x0) / (word.x1 - word.x0)
    # The characters before a script are set larger than it, so the estimate tends to be too far right.
    return min(range(len(edges)), key=lambda index: abs(edges[index] + 0.2 - place)) + 1


def _has_bar(low: Word, page: MeasuredPage, size: Size) -> bool:
    bars = page.horizontals_between(low.y0 - 0.3 * size.tall, low.y0 + 0.3 * size.tall)
    return any(
        start - 1 <= low.x0 and low.x1 <= end + 1 and end - start < LONGEST_FRACTION * size.em
        for _, start, end in bars[:LONGEST_LINE]
    )


def _is_bracketed(text: str, start: int, end: int) -> bool:
    """Only then is it plain where a numerator begins and ends."""
    return text[start - 1] == "(" and text[end : end + 1] == ")"
