"""Marks the scripts that DocBank merged into their word: it writes ten to the fourth as `104`.

Only the token's box gives such a script away, by reaching higher or lower than others of its font.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import EMS_PER_DIGIT, POINT_WIDTH, Size
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.glyphs import SCRIPT_FONT

SCRIPT_DIGIT = 0.75  # of an ordinary digit's width
TALLER = 1.14  # than the font's usual tokens, and so more than rounding can explain
TALL_DIGITS = 1.7  # height over width; Computer Modern's ordinary digits stay below it
CRAMMED = 0.33  # ems for each character
OVERPRINTED = 1.0  # ems
NARROWER = 1.2  # page units, and so more than rounding can explain

_END = r"([)\],.;:%]*)"
_NEGATIVE_POWER_OF_TEN = re.compile(r"((?:.*[^\d.])?10)(−\d+(?:\.\d+)?)((?:[^\d.].*|\.)?)")
_POWER_OF_TEN = re.compile(r"10([1-9]\d?)")
_RAISED = tuple(
    map(
        re.compile,
        (
            r"((?:.*[^\d.])?10)(\+?[1-9]\d?)((?:[^\d.]\D*|\.)?)",
            rf"(.*[A-Za-z\d)])(−\d+(?:/\d)?){_END}",
            rf"(\d+|[ijkn])(st|nd|rd|th){_END}",
            rf"(.*\d|.*[A-Z]{{2}}|.*\))([a-h]){_END}",
            rf"(.*[^\W\d_][.,]?|.*\))(\d\d?(?:[,–]\d\d?)*){_END}",
        ),
    )
)
_ISOTOPE = re.compile(r"(\d{1,3})([A-Z][a-z]?\W*)")
_DIGITS = re.compile(rf"(\d{{2,6}}){_END}")
_INDEX = re.compile(rf"(\(?[^\W\d_]{{1,3}})(\d\d?){_END}")
_NAMED_INDEX = re.compile(rf"(\(?[^\W\d_])([^\W_]+(?:,[^\W_]+)?){_END}")
_MATHS_ITALIC = re.compile("CMMI|MathItalic")
_EVEN_DIGITS = re.compile("CMR|SFRM|NimbusRom|URWPallad|TeXGyre")
_COMPUTER_MODERN = re.compile(r"CMR\d")


class Baseline:
    """How the ordinary tokens of a line stand."""

    def __init__(self, words: Sequence[Word]) -> None:
        extents: Counter[tuple[int, int]] = Counter()
        ink: Counter[int] = Counter()
        self._plain: set[tuple[str, int, int]] = set()
        self._lowest_top: dict[tuple[str, int], int] = {}
        self._highest_bottom: dict[tuple[str, int], int] = {}
        for word in words:
            # Scripts are short, and so count for little even where they are many.
            weight = (word.x1 - word.x0 + 1) * min(word.y1 - word.y0 + 1, 14) ** 2
            ink[word.y1] += weight
            extents[word.y0, word.y1] += weight
            if word.text.isalpha():
                self._plain.add((word.font, word.y0, word.y1))
            if word.text[0].isalnum():
                by_bottom, by_top = (word.font, word.y1), (word.font, word.y0)
                self._lowest_top[by_bottom] = max(word.y0, self._lowest_top.get(by_bottom, word.y0))
                self._highest_bottom[by_top] = min(word.y1, self._highest_bottom.get(by_top, word.y1))
        self.bottom = max(ink, key=ink.__getitem__)
        if len(words) == 2 and words[0].y1 - words[0].y0 > words[1].y1 - words[1].y0:
            self.bottom = words[0].y1  # one letter with a long script
        self.top = max((extent for extent in extents if extent[1] == self.bottom), key=extents.__getitem__)[0]

    def rise_above_its_font(self, word: Word) -> int:
        return max(self._lowest_top.get((word.font, word.y1), word.y0) - word.y0, 0)

    def has_plain_twin(self, word: Word) -> bool:
        return (word.font, word.y0, word.y1) in self._plain

    def hangs_below_its_font(self, word: Word) -> bool:
        return word.y1 > self._highest_bottom.get((word.font, word.y0), word.y1)


def with_merged_script(word: Word, line: Baseline, page: MeasuredPage, size: Size) -> str:
    text = word.text
    if (
        len(text) < 2
        or len(text) > 40
        or "{" in text
        or word.y0 == word.y1
        or (text.isalpha() and word.y1 <= line.bottom)
    ):
        return text
    # TeX spaces a minus between two numbers, so one without spaces is in an exponent.
    if found := _NEGATIVE_POWER_OF_TEN.fullmatch(text):
        return f"{found[1]}^{{{found[2]}}}{found[3]}"
    if (found := _POWER_OF_TEN.fullmatch(text)) and (_is_narrow(word, page) or _stands_out(word, line)):
        return f"10^{{{found[1]}}}"
    maths = SCRIPT_FONT.search(word.font) or (len(text) <= 4 and _MATHS_ITALIC.search(word.font))
    # Short words in a maths font can be products of variables, on a baseline that only seems lower.
    plain_product = text.isalpha() and len(text) <= 4 and word.y1 - word.y0 <= page.usual_height(word.font)
    if line.hangs_below_its_font(word) or (maths and word.y1 > line.bottom and not plain_product):
        found = (_NAMED_INDEX if maths else _INDEX).fullmatch(text)
        return f"{found[1]}_{{{found[2]}}}{found[3]}" if found else text
    if "]" in text and text[0] in "[0123456789":
        return text  # a citation, which its bracket makes tall
    if not (line.rise_above_its_font(word) or _is_tall(word, line, page) or (maths and word.y0 < line.top)):
        return text
    digits = _DIGITS.fullmatch(text)
    full_width = len(digits[1]) + POINT_WIDTH * len(digits[2]) if digits else 0
    lost = full_width - (word.x1 - word.x0) / (EMS_PER_DIGIT * size.em)
    if digits and lost < -0.12 * len(text):
        return text  # merely set in larger type
    for pattern in _RAISED:
        if found := pattern.fullmatch(text):
            return f"{found[1]}^{{{found[2]}}}{found[3]}"
    if found := _ISOTOPE.fullmatch(text):
        return f"^{{{found[1]}}}{found[2]}"
    # An invented exponent corrupts a value, so here a rise that rounding could explain is not enough.
    if digits and (line.rise_above_its_font(word) > 1 or lost > 0.15):
        raised = min(max(round(lost / (1 - SCRIPT_DIGIT)), 1), len(digits[1]) - 1)
        number, power = digits[1][:-raised], digits[1][-raised:]
        if number not in ("0", "1") and not power.startswith("0"):
            return f"{number}^{{{power}}}{digits[2]}"
    return text


def first_garbled(words: Sequence[Word], size: Size) -> str | None:
    """A token that holds the characters of two lines mixed up."""
    for word in words:
        count = len(word.text)
        crammed = count > 7 and word.x1 - word.x0 < CRAMMED * size.em * count and word.y1 - word.y0 > 1.3 * size.tall
        if crammed and word.y1 - word.y0 < word.x1 - word.x0 and "+−" not in word.text:
            return word.text
    return None


def first_overprinted(line: Sequence[Word], size: Size) -> str | None:
    """A token that covers its neighbour holds text of the line above. `line` runs from left to right."""
    full = [word for word in line if word.y1 - word.y0 > 0.8 * size.tall and "+−" not in word.text]
    for pair in pairwise(full):
        left, right = pair
        taller = max(pair, key=lambda word: word.y1 - word.y0)
        covers = abs(left.y1 - right.y1) <= 1 and min(left.x1, right.x1) - right.x0 > OVERPRINTED * size.em
        if covers and taller.y1 - taller.y0 > 1.4 * size.tall:
            return taller.text
    return None


def _is_tall(word: Word, line: Baseline, page: MeasuredPage) -> bool:
    """For a token that has no ordinary one of its font on its line."""
    height = word.y1 - word.y0
    if line.has_plain_twin(word):
        return False
    if usual := page.usual_height(word.font):
        return TALLER * usual < height < 1.6 * usual
    digits = word.text.isdigit() and _COMPUTER_MODERN.search(word.font)
    return bool(digits) and height * len(word.text) > TALL_DIGITS * (word.x1 - word.x0)


def _stands_out(word: Word, line: Baseline) -> bool:
    """Computer Modern's digits reach no higher than the text of any font around them."""
    return bool(_COMPUTER_MODERN.search(word.font)) and word.y0 < line.top - 1 and 0 <= line.bottom - word.y1 <= 1


def _is_narrow(word: Word, page: MeasuredPage) -> bool:
    """Some fonts' boxes are so tall that a superscript fits inside, and only its narrower digits show."""
    same_size = abs(word.y1 - word.y0 - page.usual_height(word.font)) <= 1
    missing = page.digit_width(word.font) * len(word.text) - (word.x1 - word.x0)
    even_digits = "LMRoman" in word.font or (page.one_size and _EVEN_DIGITS.search(word.font))
    return bool(even_digits) and same_size and missing > NARROWER
