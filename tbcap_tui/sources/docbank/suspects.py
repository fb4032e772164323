"""Finds the tokens whose boxes show that DocBank has lost something of them. Only the PDF can settle those."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import POINT_WIDTH, Size
from tbcap_tui.paper.scripts import script, script_start
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.glyphs import SCRIPT_FONT

UNCLEAR_GAP = (0.09, 0.2)  # ems: a thin space, or the room after a letter that leans
NARROWER = 1.3  # page units
SHORT_BAR = 6  # ems

_STACKED = re.compile("[√∑∏∫⎛-⎮\u20d7ˆ˜¯˙´¨ˇ]")
_DIGITS = re.compile(r"\d\d|\d[−+]\d")
_MATHS_FONT = re.compile("CMMI|MathItalic|CMR[5-8]")
_INDEXED = re.compile(r"(?<![^\W\d])[^\W\d]\d\d$")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_BOTH_SCRIPTS = re.compile(rf"[^\W\d]{script('_')}{script('^')}(?!\d)")
_COUNT, _ERRORS = script("^", "[0-9]+"), script("^", "[+][0-9.]+") + script("_", "−[0-9.]+")
_SETTLED = re.compile(rf"{_COUNT}[A-Z]|10{script('^', '−?[0-9]+')}|\d{_ERRORS}(?![.\d^])")
_UNSETTLED = re.compile(
    rf"10{_COUNT}[A-Za-z]|[×·] ?10\d|\d[−.]?{script('^', '[+.][.0-9]*')}(?!_)|\}}\.?{script_start()}\."
    r"|\b[a-z] [a-z] [a-z]\b"
)


def first_suspect(words: Sequence[Word], text: str, page: MeasuredPage, size: Size) -> Word | None:
    """`words` are one line's, from left to right, and `text` is what was made of them."""
    is_settled = bool(_SETTLED.search(text))
    if found := _UNSETTLED.search(text):
        # Scripts can join words in the text, so this can be a word or two early.
        return words[min(text.count(" ", 0, found.start()), len(words) - 1)]
    for word in words:
        if (
            _STACKED.search(word.text)
            or _has_bar(word, page, size)
            or (not is_settled and _hides_digits(word, page, size))
        ):
            return word
    for before, word in pairwise(words):
        gap, edges = (word.x0 - before.x1) / size.em, before.text[-1] + word.text[0]
        # DocBank would have joined two tokens that touch, had another line not come between their letters.
        is_splinter = word.x0 - before.x1 <= 1 and (before.font, before.y1) == (word.font, word.y1) and edges.isalnum()
        if is_splinter or (word.x0 < before.x1 - 1 and not is_settled and not _BOTH_SCRIPTS.search(text)):
            return word
        if (
            UNCLEAR_GAP[0] < gap < UNCLEAR_GAP[1]
            and edges.isascii()
            and edges.isalpha()
            and before.font != word.font
            and word.y1 <= before.y1 + 1
        ):
            return word
    return None


def _hides_digits(word: Word, page: MeasuredPage, size: Size) -> bool:
    """A raised digit makes its token taller, or narrower, than others of the font."""
    height, usual = word.y1 - word.y0, page.usual_height(word.font)
    if (
        any(map(str.isdigit, word.text))
        and len(word.text) > 2
        and SCRIPT_FONT.search(word.font)
        and height > max(usual + 2, size.tall)
    ):
        return True  # a symbol with both of its scripts, in any order
    if _MATHS_FONT.search(word.font) and _INDEXED.search(word.text) and height >= size.tall:
        return True
    if not _DIGITS.search(word.text):
        return False
    if _NUMBER.fullmatch(word.text):
        full = page.digit_width(word.font) * (len(word.text) - (1 - POINT_WIDTH) * word.text.count("."))
        return (
            bool(page.one_size and full and abs(full - (word.x1 - word.x0)) > NARROWER + 0.01 * full)
            or height > usual + 1 > 1
            or not height
        )
    return word.text.isascii() and height > usual + 1 > 1 and word.text[0] not in "[(" and word.text[-1] not in "])%"


def _has_bar(word: Word, page: MeasuredPage, size: Size) -> bool:
    """Over it or through it, and not yet read as a fraction."""
    bars = page.horizontals_between(word.y1 - 1.1 * size.tall, word.y1 - 0.3 * size.tall)
    is_short = (bar for bar in bars if bar.end - bar.start < min(SHORT_BAR * size.em, word.x1 - word.x0 + size.em / 2))
    return word.font != "fraction" and any(
        min(bar.end, word.x1) - max(bar.start, word.x0) > 2 and bar.at > word.y1 - 0.95 * size.tall for bar in is_short
    )
