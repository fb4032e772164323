"""Puts back the underscores of names such as `max_depth`, which TeX draws as short rules."""

from collections.abc import Sequence
from itertools import product

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.reading import Box

WIDTHS = (0.2, 0.7)  # ems
ABOVE_BOTTOM = 0.35  # text sizes: a token's box goes down to its descenders


def with_underscores(words: list[Word], rules: Sequence[Box], em: float, tall: float) -> list[Word]:
    short = sorted(
        rule for rule in rules if WIDTHS[0] * em <= rule[2] - rule[0] <= WIDTHS[1] * em and rule[1] == rule[3]
    )
    if not short:
        return words
    ending = {(word.x1, word.y1): word for word in words}
    starting = {(word.x0, word.y1): word for word in words}
    joined = set()
    for x0, at, x1, _ in short:
        for bottom, before, after in product(range(at - 1, at + round(ABOVE_BOTTOM * tall) + 1), range(4), range(3)):
            left, right = ending.get((x0 - before, bottom)), starting.get((x1 + after, bottom))
            if left and right and left.text[-1].isalnum() and right.text[0].isalnum() and right not in joined:
                left.text, left.x1 = f"{left.text}_{right.text}", right.x1
                ending[left.x1, bottom] = left
                joined.add(right)
                break
    return [word for word in words if word not in joined]
