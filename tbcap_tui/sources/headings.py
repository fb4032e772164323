"""Knows a page's headings by their type, and its imprint by its words. Both serve only to keep the prose clean."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import SMALL_PRINT, Page
from tbcap_tui.layout.text.body import MATHS_FONT
from tbcap_tui.layout.text.furniture import FOOT_ZONE, HEAD_ZONE
from tbcap_tui.layout.text.lines import PLAIN_WORD
from tbcap_tui.paper.sentences import LONGEST_HEADING, is_credits_heading, is_run_in_heading

MOST_LINES = 3
MOST_UNSTYLED = 12  # words, of a heading in the prose's own type
LARGER = 1.08  # times the prose's size
SMALLEST = 0.7
SPACED = 1.2  # times the usual distance between baselines
SHORT_LINE = 0.85  # of the column's width

_BOLD = re.compile(r"Bold|CMBX|SFBX|Medi|Black|Demi|Heavy|[-.]B|CMCSC|Caps")
_SLANTED = re.compile(r"Ital|CMTI|CMSL|SFTI|Obli|-It|\.I$")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_NUMBER = re.compile(r"\d{1,2}(\.\d{1,2})*\.?|[A-Z](\.\d{1,2})+\.?|[IVX]+\.|\|")
_STOP = re.compile(r"[.?!:][)”\]]?(\^\{[^}]*\}|\d{0,2}|\[[\d,–-]+\])$")
_IN_A_SENTENCE = re.compile(r"[=.,]|\b([Ww]e|is|are|be|by|as|that|have|has|[Ll]et|then)\b")
_IMPRINT = re.compile(
    r"[©ª] ?((19|20)\d\d|The Author)|\bISSN:? ?\d{4}|^Copyright:? (\(c\) )?\d{4}"
    r"|Creative Commons (Attribution|licen)|All rights reserved|^Received:? \d{1,2} [A-Z][a-z]+ \d{4}"
)
_VENUE = re.compile(
    r"(?i:doi):? ?10\.\d{4}|doi\.org/10\.|^(Proceedings of|Preprint\b|(Accepted|Submitted) (for|to|at) )"
    r"|^(Published|Under review) as |^\d+(st|nd|rd|th) .*Conference|\bPage \d+ of \d+"
)

Words = Sequence[Word]


class _Type(NamedTuple):
    is_bold: bool
    is_slanted: bool
    is_large: bool


def imprint_words(lines: Sequence[Words], page: Page) -> set[Word]:
    """Lines of copyright, DOI or venue that are small or stand at the page's edge, and the small print under them."""
    found: set[Word] = set()
    small: Words = ()  # the last such line
    for line in lines:
        text, y = " ".join([word.text for word in line]), line[0].y1
        is_at_edge = not HEAD_ZONE < y < FOOT_ZONE
        is_under = bool(small) and 0 < y - small[0].y1 < 1.5 * page.size.tall and abs(line[0].x0 - small[0].x0) < 100
        if is_under or _IMPRINT.search(text) or (is_at_edge and _VENUE.search(text)):
            if page.size_of(line).em < SMALL_PRINT * page.size.em:
                found.update(small := line)
            elif not is_under and is_at_edge and _stands_apart(line, lines, page):
                found.update(line)
    return found


def _stands_apart(line: Words, lines: Sequence[Words], page: Page) -> bool:
    others = (other for other in lines if other[0].x0 < line[-1].x1 and line[0].x0 < other[-1].x1)
    return not any(0 < abs(other[0].y1 - line[0].y1) < 1.5 * page.size.tall for other in others)


def heading_words(column: Sequence[Words], pitch: float) -> set[Word]:
    """Of the headings in these lines, whether they stand alone or open a paragraph's first line."""
    return _Column(column, pitch).headings() if column else set()


class _Column:
    def __init__(self, lines: Sequence[Words], pitch: float, size: float = 0.0) -> None:
        self.lines, self.pitch = lines, pitch
        self.bases = [sorted([word.y1 for word in line])[len(line) // 2] for line in lines]
        self.width = sorted(line[-1].x1 - line[0].x0 for line in lines)[3 * len(lines) // 4]
        sizes = Counter(word.traits.size for line in lines for word in line[1:4])
        self.size = size or max(sizes, key=sizes.__getitem__, default=0.0)

    def headings(self) -> set[Word]:
        found: set[Word] = set()
        for at, line in enumerate(self.lines):
            above = self.lines[at - 1][-1] if at else None
            is_apart = above is None or above in found or self._is_spaced(at)
            if line[0] not in found and (is_apart or (above and _STOP.search(above.text))):
                found.update(self._styled(at, is_apart) or self._unstyled(at, is_apart))
            if line[0] in found and (rest := [word for word in line if word not in found]):
                # A subheading can follow on the same line.
                found.update(_Column([rest, *self.lines[at + 1 : at + 3]], self.pitch, self.size).run_in())
        return found

    def run_in(self) -> Words:
        words = self._styled(0, is_apart=True)
        return words if words and words[-1].text.endswith(".") else ()

    def _is_spaced(self, at: int) -> bool:
        return self.bases[at] - self.bases[at - 1] > SPACED * self.pitch

    def _type(self, word: Word) -> _Type:
        is_bold = word.traits.bold or bool(_BOLD.search(word.font))
        is_large = word.traits.size > LARGER * self.size > 0
        return _Type(is_bold, not is_bold and not is_large and bool(_SLANTED.search(word.font)), is_large)

    def _styled(self, at: int, is_apart: bool) -> Words:
        first = next(filter(_is_lettered, self.lines[at]), None)
        if first is None or not any(own := self._type(first)) or first.traits.size < SMALLEST * self.size:
            return ()
        above = [word for word in self.lines[at - 1] if _is_lettered(word)] if not is_apart else []
        if above and self._type(above[-1]) == own:
            return ()
        words, rest, is_whole = self._stretch(at, first)
        title, after = _title(words), " ".join(word.text for word in rest[:3])
        if not (title[:1].isalnum() and len(words) <= LONGEST_HEADING) or title.split()[0].islower():
            return ()
        is_numbered = bool(_NUMBER.fullmatch(words[0].text)) and "." in words[0].text.rstrip(".")
        is_strong = not own.is_slanted or is_numbered
        if not is_whole or title.endswith("."):
            return words if is_run_in_heading(title, after, is_strong=is_strong) else ()
        reads_on = after.partition(" ")[0].islower() or title.endswith((",", ";"))
        leads_prose = bool(rest) and _is_lettered(rest[0]) and (is_apart or words[-1].x1 - words[0].x0 < self.width)
        return words if own.is_large or (not reads_on and (is_strong or leads_prose)) else ()

    def _stretch(self, at: int, first: Word) -> tuple[list[Word], Words, bool]:
        """The words in the first one's type, the text after them, and whether they end with their line."""
        own, words = self._type(first), list[Word]()
        for index, line in enumerate(self.lines[at : at + MOST_LINES + 1], at):
            lettered = [(place, word) for place, word in enumerate(line) if _is_lettered(word)]
            end = next((place for place, word in lettered if self._type(word) != own), None)
            if words:
                is_other = not lettered or end == lettered[0][0] or lettered[0][1].traits.size != first.traits.size
                if is_other or (self._is_spaced(index) and not own.is_large) or _NUMBER.fullmatch(line[0].text):
                    return words, line, True
            if end is not None:
                while end > 1 and _opens_the_text(line[end - 1], line[end - 2], first):
                    end -= 1
                return [*words, *line[:end]], line[end:], False
            words += line
        return (words if at + MOST_LINES >= len(self.lines) else []), (), True

    def _unstyled(self, at: int, is_apart: bool) -> Words:
        """A short line with no stop, between a paragraph's end and the capital that begins another."""
        line, below = self.lines[at], self.lines[at + 1 : at + 2]
        if len(line) > MOST_UNSTYLED or not below:
            return ()
        title = _title(line)
        if is_credits_heading(title) and title[0].isupper() and not title.endswith("."):
            return line
        if not (is_apart and title[:1].isupper() and re.search(r"[\w)]$", title)) or _IN_A_SENTENCE.search(title):
            return ()
        is_short = line[-1].x1 - line[0].x0 < SHORT_LINE * self.width and 2 * sum(map(_is_lettered, line)) >= len(line)
        is_prose = below[0][0].text[0].isupper() and sum(bool(PLAIN_WORD.fullmatch(w.text)) for w in below[0]) > 4
        return line if is_short and is_prose else ()


def _is_lettered(word: Word) -> bool:
    """Numbers, signs and formulas take any type."""
    return bool(_LETTERS.search(word.text)) and not MATHS_FONT.search(word.font)


def _opens_the_text(word: Word, before: Word, first: Word) -> bool:
    """As “A” or a formula does, after the heading."""
    return not _is_lettered(word) and word.font != first.font and (word.text not in ".:" or before.text[-1] in ".:")


def _title(words: Words) -> str:
    """Without its number."""
    start = next((at for at, word in enumerate(words) if not _NUMBER.fullmatch(word.text)), len(words))
    return " ".join(word.text for word in words[start:])
