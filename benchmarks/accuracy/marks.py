"""What every kind of label needs: a sheet of marks, and ways to compare text and boxes."""

import re
import unicodedata
from collections import defaultdict

_SAME_SIGNS = {"-": "−–—‐", "'": "‘’′", '"': "“”", "*": "∗⋆★", "Δ": "∆", "~": "∼", "✓": "✔", "✗": "✘✕×", "⋅": "·•"}
_SIGNS = {ord(sign): usual for usual, signs in _SAME_SIGNS.items() for sign in signs}


class Marks:
    def __init__(self):
        self.misses, self.computed, self.doubted = [], {}, set()  # the last has kinds of doubt
        self._totals = defaultdict(lambda: [0, 0])

    def mark(self, figure, right, where=None, out_of=1):
        self._totals[figure][0] += right
        self._totals[figure][1] += out_of
        if where and not right:
            self.misses.append(f"{figure}: {where}")
        return right

    def counts(self, figure):
        """How many were right, and out of how many."""
        return tuple(self._totals[figure])

    def figures(self):
        shares = {figure: right / total for figure, (right, total) in self._totals.items() if total}
        return {figure: round(value, 3) for figure, value in sorted((shares | self.computed).items())}


def letters(text):
    decomposed = unicodedata.normalize("NFKD", re.sub(r"\(cid:\d+\)", "", text)).lower()
    return "".join(character for character in decomposed if character.isascii() and character.isalnum())


def comparable(text):
    """Keeps a script's mark only where it changes a number, and a space only between two words or two numbers."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = re.sub(r"(?P<up>\^{[^{}]*})(?P<down>_{[^{}]*})", r"\g<down>\g<up>", text)
    text = re.sub(r"(\d[_^]){([-+]?\d)|[_^]?{|}", lambda found: "".join(found.groups("")), text)
    joined = ""
    for word in text.split():
        joined += " " * bool(re.fullmatch(r"[A-Za-z]{2}|\d\d", joined[-1:] + word[0])) + word
    return joined


def paired(labelled, found):
    """Each labelled table with the found one whose box is its own, or None; and the found ones that are left."""
    left, pairs = list(found), []
    for table in labelled:
        best = max(left, key=lambda other: _jaccard(table["box"], other["box"]), default=None)
        is_found = best is not None and _jaccard(table["box"], best["box"]) >= 0.5
        pairs.append((table, left.pop(left.index(best)) if is_found else None))
    return pairs, left


def _jaccard(one, other):
    shared = _area([*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])])
    return shared and shared / (_area(one) + _area(other) - shared)


def _area(box):
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)
