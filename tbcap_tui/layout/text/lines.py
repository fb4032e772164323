"""Gathers words into lines."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from operator import attrgetter

from tbcap_tui.layout.geometry import Role, Word, shared_width
from tbcap_tui.layout.page import Size
from tbcap_tui.paper.reading import Box

SCRIPT_REACH = 0.62  # of the text size: how far from its line's baseline a script can stand
CRAMPED = 0.9  # text sizes: a few words this close to a line are its deep scripts or denominators
MOST_STRAYS = 12
LONGEST_SEARCH = 100  # words
PIECE_GAP = 0.9  # ems: wider than a space, narrower than the gap between a table's columns
PLAIN_WORD = re.compile(r"[(“]?[^\W\d_][a-zà-ÿ’'-]+[).,;:”?]*")

_LETTERS = re.compile("[A-Za-z]{4}")
_left_edge = attrgetter("x0")
BLOCK_GAP = 1.3  # times the usual distance between baselines
INDENT = 0.7  # ems
ENDS_SENTENCE = re.compile(r"[.?!:][)”\]]?\d{0,2}$")


class Line:
    """Words on one baseline, from left to right. Its height is the text's, whatever its tokens claim."""

    __slots__ = ("words", "x0", "x1", "y0", "y1")

    def __init__(self, words: list[Word], y0: int, y1: int) -> None:
        self.words = words
        self.x0 = words[0].x0
        self.x1 = max([word.x1 for word in words])
        self.y0 = y0
        self.y1 = y1

    @property
    def box(self) -> Box:
        return Box(self.x0, self.y0, self.x1, self.y1)

    @property
    def width(self) -> int:
        return self.x1 - self.x0

    @property
    def raw_text(self) -> str:
        return " ".join([word.text for word in self.words])

    def share_in_role(self, *roles: Role) -> float:
        return len([word for word in self.words if word.role in roles]) / len(self.words)

    def plain_words(self) -> int:
        return len([word for word in self.words if PLAIN_WORD.fullmatch(word.text)])

    def without(self, gone: set[Word]) -> "Line | None":
        kept = [word for word in self.words if word not in gone]
        return self if len(kept) == len(self.words) else Line(kept, self.y0, self.y1) if kept else None

    def pieces(self, gap: float) -> list["Line"]:
        """The line cut at every gap wider than this."""
        pieces, first, reach = [], 0, self.words[0].x1
        space = gap / 3
        for index, word in enumerate(self.words):
            if word.x0 - reach > space and (word.x0 - reach > gap or _is_other_text(self.words[index - 1], word)):
                pieces.append(self._part(self.words[first:index]))
                first = index
            if word.x1 > reach:
                reach = word.x1
        return [*pieces, self._part(self.words[first:])] if pieces else [self]

    def _part(self, words: list[Word]) -> "Line":
        """Texts that stand side by side need not share a baseline."""
        is_level = any(word.y1 == self.y1 for word in words)
        shift = 0 if is_level else max(words, key=lambda word: word.x1 - word.x0).y1 - self.y1
        return Line(words, self.y0 + shift, self.y1 + shift)


def _is_other_text(before: Word, after: Word) -> bool:
    """As where prose runs around a float."""
    return abs(after.traits.order - before.traits.order) > MOST_STRAYS


def joined(lines: Sequence[Line]) -> Line:
    longest = max(lines, key=attrgetter("width"))
    return Line(sorted([word for line in lines for word in line.words], key=_left_edge), longest.y0, longest.y1)


def lines_of(words: Iterable[Word], size: Size, script_reach: float = SCRIPT_REACH) -> list[Line]:
    """From the top down. The baselines with the most ink found lines, and the others join the nearest."""
    levels: dict[int, list[Word]] = defaultdict(list)
    for word in words:
        levels[word.y1].append(word)
    if len(levels) == 1:  # as in most cells
        return [Line(sorted(level, key=_left_edge), y - round(size.tall), y) for y, level in levels.items()]
    ink = {y: sum([word.x1 - word.x0 for word in level]) for y, level in levels.items()}
    reach = int(script_reach * size.tall)
    members: dict[int, list[Word]] = {}
    strays = []
    for y in sorted(levels, key=lambda y: (-ink[y], y)):
        if members.keys().isdisjoint(range(y - reach, y + reach + 1)):
            members[y] = levels[y]
        else:
            strays.append(y)
    for y in strays:
        near = [y + offset for offset in _nearest_first(reach) if y + offset in members]
        rivals = [at for at in near if abs(at - y) <= abs(near[0] - y) + 0.3 * size.tall]
        for word in levels[y]:
            touched = (at for at in rivals if len(rivals) > 1 and _touches(word, members[at]))
            members[next(touched, near[0])].append(word)
    for upper, lower in pairwise(sorted(members)):
        if lower - upper < CRAMPED * size.tall and upper in members and script_reach == SCRIPT_REACH:
            minor, major = sorted((upper, lower), key=ink.__getitem__)
            scraps = len(members[minor]) <= MOST_STRAYS and 3 * ink[minor] < ink[major] and are_scraps(members[minor])
            scraps = scraps and not in_one_size(members[minor], members[major])
            if scraps and all(_is_beside(word, members[major], size.em / 2) for word in members[minor]):
                members[major] += members.pop(minor)
    return [Line(sorted(members[y], key=_left_edge), y - round(size.tall), y) for y in sorted(members)]


@cache
def _nearest_first(reach: int) -> list[int]:
    """Subscripts hang closer to their line than superscripts rise, so ties go to the line below."""
    return sorted(range(-reach, reach + 1), key=lambda offset: abs(offset) * (1.5 if offset < 0 else 1))


def are_scraps(words: Sequence[Word]) -> bool:
    """Whether these could be scripts or denominators: a line of small print holds whole words."""
    return not any(_LETTERS.search(word.text) for word in words)


def in_one_size(words: Sequence[Word], others: Sequence[Word]) -> bool:
    """Where sizes are known. Then neither holds the other's scripts."""
    return max(word.traits.size for word in words) == max(word.traits.size for word in others) > 0


def _touches(word: Word, others: Sequence[Word]) -> bool:
    return any(-1 <= word.x0 - other.x1 <= 1 or -1 <= other.x0 - word.x1 <= 1 for other in others[:LONGEST_SEARCH])


def _is_beside(word: Word, others: Sequence[Word], gap: float) -> bool:
    return any(other.x0 - gap <= word.x1 and word.x0 <= other.x1 + gap for other in others[:LONGEST_SEARCH])


def pieces_of(lines: Iterable[Line], size: Size) -> list[Line]:
    """The lines cut at gaps wider than a space, from the top down."""
    pieces = []
    for piece in (piece for line in lines for piece in line.pieces(PIECE_GAP * size.em)):
        bottoms = {word.y1 for word in piece.words}
        # Two lines can both have joined a line of the text beside them, which stands halfway between.
        doubled = max(bottoms) - min(bottoms) >= size.tall and not any(
            are_scraps([word for word in piece.words if word.y1 == y]) for y in (min(bottoms), max(bottoms))
        )
        pieces += lines_of(piece.words, size) if doubled else [piece]
    return sorted(pieces, key=attrgetter("y1"))


def rows_of(pieces: Iterable[Line], size: Size) -> list[list[Line]]:
    """Pieces of lines, gathered again by baseline."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=attrgetter("y1")):
        if rows and piece.y1 - rows[-1][0].y1 <= SCRIPT_REACH * size.tall:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=_left_edge) for row in rows]


def is_tabular(row: Sequence[Line], size: Size) -> bool:
    """Whether a row's gaps are those of cells, and not the even ones of loosely justified prose."""
    if len(row) < 2:
        return False
    line = joined(row)
    if len(line.words) < 4 or line.plain_words() < 0.7 * len(line.words):
        return True
    gaps = sorted(right.x0 - left.x1 for left, right in pairwise(line.words))
    space = gaps[1] if len(row) > 4 else gaps[len(gaps) // 3]  # among many cells, few gaps are spaces
    return gaps[-1] > 2 * size.em or gaps[-1] > 2.6 * max(space, 0.3 * size.em)


def usual_pitch(runs: Sequence[Sequence[Line]], size: Size) -> float:
    """The distance between the baselines of running text."""
    pairs = (pair for run in runs for pair in pairwise(run))
    pitches = sorted(lower.y1 - upper.y1 for upper, lower in pairs if min(len(upper.words), len(lower.words)) > 4)
    return min(max(pitches[len(pitches) // 2], size.tall), 2.7 * size.tall) if pitches else 1.25 * size.tall


def blocks_of(run: Sequence[Line], pitch: float, size: Size) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in run:
        if blocks and not _begins_block(blocks[-1], line, pitch, size):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _begins_block(block: Sequence[Line], line: Line, pitch: float, size: Size) -> bool:
    last = block[-1]
    if line.y1 - last.y1 > BLOCK_GAP * pitch or shared_width(last.box, line.box) <= 0:
        return True
    indented = line.x0 - last.x0 > INDENT * size.em and abs(line.x0 + line.x1 - last.x0 - last.x1) > size.em
    return indented and len(block) > 1 and bool(ENDS_SENTENCE.search(last.words[-1].text))
