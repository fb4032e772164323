"""The words of one line in one cell, and the parting of cells that stand as close as words do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode, multimode

from tbcap_tui.layout.geometry import Word, drawn_apart

ALIGNED = 1.2  # page units, for rounding


@dataclass(eq=False)
class Phrase:
    words: list[Word]
    x0: int
    x1: int
    first: int  # columns
    last: int

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    @property
    def bottom(self) -> int:
        return max(self.words, key=lambda word: word.x1 - word.x0).y1

    def overlaps(self, other: "Phrase") -> bool:
        return self.first <= other.last and other.first <= self.last


def part_crowded(lines: list[list[Phrase]]) -> list[list[Phrase]]:
    """Cuts a phrase that crosses columns, if each part then lines up with the other cells of its column."""
    if all(phrase.first == phrase.last for line in lines for phrase in line):
        return lines
    anchors: dict[int, list[tuple[int, float]]] = defaultdict(list)
    lengths: dict[int, list[int]] = defaultdict(list)
    for phrase in (phrase for line in lines for phrase in line if phrase.first == phrase.last):
        anchors[phrase.first] += _anchors(phrase.words)
        lengths[phrase.first].append(len(phrase.words))
    alignments = {column: multimode(own) for column, own in anchors.items()}
    usual = {column: mode(counts) for column, counts in lengths.items()}
    parted = [[part for phrase in line for part in _parts(phrase, alignments, usual)] for line in lines]
    # A phrase that has its line to itself is a subheading, unless it makes a whole row.
    return [
        line if len(line) == 1 and _is_one_title(parts, len(usual)) else parts
        for line, parts in zip(lines, parted, strict=True)
    ]


def _is_one_title(parts: Sequence[Phrase], columns: int) -> bool:
    is_worded = all(part.text[0].isalpha() for part in parts) and not any(p.words[0].traits.odd_gap for p in parts[1:])
    return len(parts) < min(columns, 3) or (is_worded and any(part.text[0].islower() for part in parts[1:]))


def _is_spaced(before: Word, word: Word) -> bool:
    """By its font's own space, within a text that reads on."""
    is_space = word.traits.is_ordered and not (drawn_apart(before, word) or word.traits.odd_gap)
    reads_on = before.text[-1].isalpha() and (word.text[0].islower() or (word.text[0] == "(" and ")" not in word.text))
    return is_space and (reads_on or before.text[-1] == ",")


def _anchors(words: Sequence[Word]) -> list[tuple[int, float]]:
    """The left edge, the middle and the right edge, numbered."""
    left, right = words[0].x0, max(word.x1 for word in words)
    return list(enumerate((left, (left + right) // 2, right)))


def _parts(phrase: Phrase, alignments: dict[int, list[tuple[int, float]]], usual: dict[int, int]) -> list[Phrase]:
    """`usual` is the commonest number of words in each column's cells."""

    def fits(words: Sequence[Word], column: int) -> bool:
        own = dict(_anchors(words))
        return any(abs(own[kind] - place) <= ALIGNED for kind, place in alignments.get(column, ()))

    def starts_at(word: Word, column: int) -> bool:
        return any(kind == 0 and abs(word.x0 - place) <= ALIGNED for kind, place in alignments.get(column, ()))

    parts, rest = [], phrase.words
    for column in range(phrase.first, phrase.last):
        spaces = (cut for cut in range(1, min(len(rest), 20)) if rest[cut].x0 - rest[cut - 1].x1 > 1)
        cuts = [cut for cut in spaces if fits(rest[:cut], column) and not _is_spaced(rest[cut - 1], rest[cut])]
        # A cell that is set flush left fits wherever it is cut, so the next cell decides.
        sure = [cut for cut in cuts if starts_at(rest[cut], column + 1)]
        ends = range(1, min(len(rest), 20) + 1)
        sure = sure or [cut for cut in cuts if any(fits(rest[cut:end], column + 1) for end in ends[cut:])]
        if not sure:
            return [phrase]
        likeliest = len(rest) - sum(usual.get(later, 1) for later in range(column + 1, phrase.last + 1))
        _, chosen = min((abs(cut - likeliest), cut) for cut in sure)
        parts.append(rest[:chosen])
        rest = rest[chosen:]
    if not parts or not fits(rest, phrase.last):
        return [phrase]
    numbered = enumerate([*parts, rest], phrase.first)
    return [Phrase(words, words[0].x0, max(word.x1 for word in words), at, at) for at, words in numbered]
