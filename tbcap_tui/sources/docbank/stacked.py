"""Makes one word of what is printed one above the other: fractions, and upper and lower errors."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Page, Size
from tbcap_tui.layout.text.lines import are_scraps

LONGEST_FRACTION = 12  # ems
SHORT_FRACTION = 3  # ems
# In text sizes, from the fraction's bar to the bottom of a token.
NUMERATOR = (-0.7, 0.25)
DEEPEST_DENOMINATOR = 1.4
BASELINE = 0.45
MOST_NEAR = 200  # words

# The two signs and one of the numbers are merged with the value. The other number is a token of its own.
STACKED_ERRORS = re.compile(r"(.*\d)(?:\+−|−\+)(\d[\d.]*)(.*)")
_DECIMAL = re.compile(r"\d+\.\d+")
_BOTTOM = attrgetter("y1")
_ERROR = re.compile(r"\d[\d.]*")


def with_fractions(
    words: Sequence[Word], page: Page, size: Size, text_of: Callable[[list[Word]], str]
) -> Sequence[Word]:
    """Replaces what stands over and under a short rule by `a/b`."""
    by_bottom = sorted(words, key=_BOTTOM)
    fractions, used = [], set()
    for at, start, end in page.horizontals_between(
        by_bottom[0].y1 - 0.25 * size.tall, by_bottom[-1].y1 - 0.2 * size.tall
    ):
        if end - start > LONGEST_FRACTION * size.em:
            continue
        first = bisect_left(by_bottom, at + NUMERATOR[0] * size.tall, key=_BOTTOM)
        near = by_bottom[first : bisect_right(by_bottom, at + DEEPEST_DENOMINATOR * size.tall, key=_BOTTOM)][:MOST_NEAR]
        within = [word for word in near if start - 1 <= word.x0 and word.x1 <= end + 1 and word not in used]
        over = sorted((word for word in within if word.y1 <= at + NUMERATOR[1] * size.tall), key=attrgetter("x0"))
        under = sorted((word for word in within if word not in over), key=attrgetter("x0"))
        if not over or not under or min(word.x0 for word in within) > start + 2 or not are_scraps(within):
            continue
        if all(
            _DECIMAL.fullmatch(half[0].text) and half[0].y1 - half[0].y0 > 0.85 * size.tall for half in (over, under)
        ):
            continue  # an underlined value, and the one in the next row
        # A rule between two rows of a table has no text level with it.
        level = [word.y1 for word in near if word not in within and abs((word.y1 - at) / size.tall - BASELINE) < 0.25]
        if level or all(word.y1 - word.y0 < 0.85 * size.tall for word in within):
            text = "/".join(f"({half})" if re.search("[ +−]", half) else half for half in map(text_of, (over, under)))
            base = level[0] if level else round(at + BASELINE * size.tall)
            fractions.append(Word(text, start, base, end, base, "fraction", over[0].role))
            used.update(within)
    return sorted([*(word for word in words if word not in used), *fractions], key=attrgetter("x0")) if used else words


def is_lone_numerator(word: Word, page: Page, size: Size) -> bool:
    """Whether a word that `with_fractions` left is one: DocBank can merge the denominator into other text."""
    if not 0 < word.y1 - word.y0 < 0.85 * size.tall:
        return False
    bars = page.horizontals_between(word.y1 - NUMERATOR[1] * size.tall, word.y1 - NUMERATOR[0] * size.tall / 2)
    return any(
        start - 1 <= word.x0 and word.x1 <= end + 1 and end - start < word.x1 - word.x0 + size.em
        for _, start, end in bars[:MOST_NEAR]
    )


def is_struck_by_bar(word: Word, page: Page, size: Size) -> bool:
    """Whether a short rule runs through a word, which then holds a part of a fraction."""
    margin = max(0.3 * (word.y1 - word.y0), 0.3 * size.tall)
    bars = page.horizontals_between(word.y0 + margin, word.y1 - margin)
    return any(map(str.isalnum, word.text)) and any(
        min(end, word.x1) - max(start, word.x0) > 2 and end - start < SHORT_FRACTION * size.em
        for _, start, end in bars[:MOST_NEAR]
    )


def with_errors(words: Sequence[Word], size: Size) -> Sequence[Word]:
    """Writes a value with different errors upwards and downwards as `1.0^{+0.3}_{−0.2}`. `words` are one line's."""
    for word in [word for word in words if "+" in word.text]:
        found = STACKED_ERRORS.fullmatch(word.text)
        within = (o for o in words if o is not word and word.x0 < o.x0 < word.x1 - 1 and _ERROR.fullmatch(o.text))
        if found and (other := next(within, None)):
            is_upper = word.y1 - other.y1 > 0.3 * size.tall
            upper, lower = (other.text, found[2]) if is_upper else (found[2], other.text)
            whole = replace(word, text=f"{found[1]}^{{+{upper}}}_{{−{lower}}}{found[3]}", x1=max(word.x1, other.x1))
            words = [whole if kept is word else kept for kept in words if kept is not other]
    return words
