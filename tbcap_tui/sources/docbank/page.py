"""DocBank's tokens as a page for the reader, with what their extraction broke mended."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import inf
from typing import Self, get_args

from tbcap_tui.layout.geometry import FIGURE, RULE, Role, Token, Word
from tbcap_tui.layout.page import FIGURE_FONT, CellWords, Part, Size, Spelled, largest_figures, size_of
from tbcap_tui.layout.rules import horizontal_rules, vertical_rules
from tbcap_tui.paper.reading import Box, Doubt, Position
from tbcap_tui.sources.docbank.cells import spelled_cells
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.fused_signs import SIGN_FONT, with_signs_parted, with_underscores
from tbcap_tui.sources.docbank.glyphs import token_text
from tbcap_tui.sources.docbank.maths import first_unsettled
from tbcap_tui.sources.docbank.merged_scripts import first_garbled
from tbcap_tui.sources.docbank.scripts import fractions_joined, line_text
from tbcap_tui.sources.docbank.sideways import part_sideways, with_heads_turned
from tbcap_tui.sources.docbank.suspects import first_suspect
from tbcap_tui.sources.headings import heading_words, imprint_words

TOO_TALL = 1.5  # text sizes
GLUED_TO_OPERATOR = 2.8  # text sizes
TOUCHING = 0.4  # ems
BESIDE = 1.5
ENLARGED = 1.3  # of the size of the text around a table
LEAST_WORDS = 8
_LARGE_OPERATOR = re.compile(r"[∑∏∫∮⋃⋂√⎛-⎮()\[\]{}]")
_RUN_TOGETHER = re.compile(r"[A-Za-z]{20}|\d\.\d+−?\d+\.\d+(?![.\d])")
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)} | {"equation": "formula", "section": "heading"}


@dataclass(frozen=True)
class DocBankSheet:
    raw: Sequence[Token]

    @cached_property
    def tokens(self) -> list[Token]:
        return [t if t.text.isascii() and "(" not in t.text else t._replace(text=token_text(t)) for t in self.raw]

    @cached_property
    def parts(self) -> list[Part]:
        upright, turned, turn = part_sideways(self.raw)
        return [Part(page_of(upright)), *([Part(page_of(turned), turn)] if turned else [])]


class DocBankPage(MeasuredPage):
    keeps_credits = True  # DocBank labels them as paragraphs, and the body is scored by its labels

    def line_text(self, words: Sequence[Word]) -> str:
        return line_text(words, self, self.size)

    def margin_words(self, lines: Sequence[Sequence[Word]]) -> set[Word]:
        return imprint_words(lines, self)

    def heading_words(self, column: Sequence[Sequence[Word]], pitch: float) -> set[Word]:
        return heading_words(column, pitch)

    def as_table(self, words: Sequence[Word], size: Size) -> Self:
        # A table can be scaled, so its fonts are measured within it.
        return replace(self, words=list(fractions_joined(with_heads_turned(words), self, size)), one_size=True)

    def spell_cells(self, cells: CellWords, lines: Sequence[Sequence[Word]], size: Size) -> dict[Position, Spelled]:
        return spelled_cells(cells, lines, self, size)

    def caption_doubts(self, lines: Sequence[Sequence[Word]]) -> list[Doubt]:
        words = [word for line in lines for word in line]
        if mixed := first_garbled(words, self.size):
            return [Doubt("mixed_lines", detail=mixed[:24])]
        suspects = (first_suspect(line, self.line_text(line), self, self.size) for line in lines)
        unsettled = (first_unsettled(line, self.line_text(line), self, self.size) for line in lines)
        found = (("lost_in_caption", suspects), ("mathematics_in_caption", unsettled))
        return [Doubt(kind, detail=word.text[:24]) for kind, words in found for word in words if word][:1]

    def sideways_doubts(self) -> list[Doubt]:
        """DocBank keeps only the wider spaces of sideways text, and none of its scripts."""
        joined = [word.text[:24] for word in self.words if _RUN_TOGETHER.search(word.text)]
        return [Doubt("lost_spaces", detail=joined[0]) if joined else Doubt("sideways")]


def page_of(tokens: Iterable[Token]) -> DocBankPage:
    words, rules, figures = [], [], []
    for token in tokens:
        text, x0, y0, x1, y1, font, label = token
        if text == RULE:
            rules.append(Box(x0, y0, x1, y1))
        elif text == FIGURE:
            figures.append(Box(x0, y0, x1, y1))
        else:
            if not text.isascii() or "(cid:" in text or "`" in text or "..." in text:
                text = token_text(token)
            if text and not text.isspace():
                if x0 > x1 or y0 > y1:
                    x0, y0, x1, y1 = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
                words.append(Word(text, x0, y0, x1, y1, font, _ROLES.get(label, "other")))
    size = _text_size([word for word in words if word.font != FIGURE_FONT] or words)
    words = with_underscores(with_signs_parted(words, *size), rules, *size)
    baselines = {word.y1 for word in words if word.text.isascii()}
    starts = {(word.x0, word.y1) for word in words if word.text[0].isdigit()}
    for index, word in enumerate(words):
        if word.y1 - word.y0 > TOO_TALL * size.tall and not word.text.isascii() and word.font != SIGN_FONT:
            settled = len(word.text) == 1 or not baselines.isdisjoint(range(word.y1 - 1, word.y1 + 2))
            signs_a_number = not starts.isdisjoint(product(range(word.x1 - 1, word.x1 + 2), (word.y1 - 1, word.y1)))
            reach = TOUCHING if signs_a_number else BESIDE if settled else inf
            _restore_baseline(word, words[max(index - 1, 0) : index + 2], reach, size)
    for word in words:
        if word.y1 - word.y0 > GLUED_TO_OPERATOR * size.tall:
            _free_from_operator(word, size)
    return DocBankPage(words, horizontal_rules(rules), vertical_rules(rules), largest_figures(figures), size)


def _restore_baseline(word: Word, neighbours: Sequence[Word], reach: float, size: Size) -> None:
    """In some PDFs a maths symbol reaches far below its line, and only its top is level with its neighbours'.

    The likelier it is to stand where it should, the shorter the `reach` within which a neighbour counts.
    """
    for other in neighbours:
        beside = max(other.x0 - word.x1, word.x0 - other.x1) < reach * size.em
        level = abs(other.y0 - word.y0) <= 1 and other.y1 - other.y0 > 0.85 * size.tall
        if level and 0.5 * size.tall < word.y1 - other.y1 < size.tall and beside:
            word.y1 = other.y1


def _free_from_operator(word: Word, size: Size) -> None:
    """A displayed sum or bracket can reach up into the line above, and is then merged with a word there."""
    letters = _LARGE_OPERATOR.sub("", word.text)
    if letters != word.text and len(letters) > 1 and letters.rstrip(".,:;").isalpha() and letters.isascii():
        word.text, word.y1 = letters, word.y0 + round(size.tall)


def _text_size(words: Sequence[Word]) -> Size:
    """A table that was scaled up to the page's width can have more words than the text around it."""
    size, around = size_of(words), [word for word in words if word.role != "table"]
    if LEAST_WORDS <= len(around) < len(words) and size.em > ENLARGED * (smaller := size_of(around, size)).em:
        return smaller
    return size
