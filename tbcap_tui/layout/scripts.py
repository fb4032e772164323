"""A line's text, with superscripts, subscripts and fractions marked."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Page, Size

RAISED = 0.2  # of the text size, above the baseline
TOUCHING = 0.14  # ems
SMALLER = 0.9  # of the height of ordinary tokens
SCRIPT_DIGIT = 0.75  # of an ordinary digit's width
LONGEST_FRACTION = 12  # ems

_NEVER_SCRIPT = re.compile("[√∑∏∫⋃⋂⟨⟩〈〉(){}\\[\\]|‖ˆ˜¯˙ˇ´¨˚\u20d7⎛-⎮]+")
_CLOSING = r"([)\],.;:%]*)"
_POWER_OF_TEN = re.compile(r"((?:.*[^\d.])?10)([−+-]?\d+(?:\.\d+)?)((?:[^\d.].*|\.)?)")
_NEGATIVE_POWER = re.compile(rf"(.*[A-Za-z)])(−\d(?:/\d)?){_CLOSING}")
_TRAILING_POWER = re.compile(rf"(.*[^\W\d_][.,]?|.*\))(\d\d?(?:[,–]\d\d?)*){_CLOSING}")
_TRAILING_MARK = re.compile(rf"(.*\d|.*[A-Z]{{2}}|.*\))([a-h]|[∗†‡]+){_CLOSING}")
_ORDINAL = re.compile(rf"(\d+|[ijkn])(st|nd|rd|th){_CLOSING}")
_ISOTOPE = re.compile(r"(\d{1,3})([A-Z][a-z]?\W*)")
_TRAILING_INDEX = re.compile(rf"(\(?[^\W\d_]{{1,3}})(\d\d?){_CLOSING}")
_NAMED_INDEX = re.compile(rf"(\(?[^\W\d_])([^\W_]+(?:,[^\W_]+)?){_CLOSING}")
_SCRIPT_FONT = re.compile(r"(CMR|CMMI|LMRoman|LMMathItalic)[5-7](?!\d)")


def line_text(words: Sequence[Word], page: Page, size: Size, usual: tuple[int, int] | None = None) -> str:
    """`usual` is the top and bottom of the ordinary tokens on this baseline, where the words are too few to show it."""
    top, base = usual or usual_extent(words)
    if all(word.y1 == base and word.y0 == top for word in words):
        return _spaced([(word, word.text) for word in words], size)
    parts: list[tuple[int, Word, str]] = []
    previous = None
    for word in _with_fractions(words, base, page, size):
        level = _level(word, previous, parts[-1][0] if parts else 0, top, base, size)
        plain = level or (word.y0, word.y1) == (top, base)
        parts.append((level, word, word.text if plain else _unmerged(word, top, base, size)))
        previous = word if previous is None or word.x1 >= previous.x1 else previous
    return _marked(parts, size)


def usual_extent(words: Sequence[Word]) -> tuple[int, int]:
    """The top and bottom of ordinary tokens: on the baseline with most ink, the commonest top."""
    ink: dict[int, int] = {}
    for word in words:
        ink[word.y1] = ink.get(word.y1, 0) + (word.x1 - word.x0 + 1) * min(word.y1 - word.y0 + 1, 14) ** 2
    base = max(ink, key=ink.__getitem__)
    # A script is narrower and shorter than its base, unless it is a long one on a single letter.
    first = words[0]
    if len(words) == 2 and first.y1 - first.y0 > words[1].y1 - words[1].y0:
        base = first.y1
    level = [word for word in words if word.y1 == base]
    # Of a few tokens most can hold a merged superscript, so the shortest that holds a letter or digit is ordinary.
    tops = [word.y0 for word in level if word.text[0].isalnum()] or [level[0].y0]
    return (max(tops) if len(tops) < 4 else Counter(tops).most_common(1)[0][0]), base


def _level(word: Word, previous: Word | None, previous_level: int, top: int, base: int, size: Size) -> int:
    """1 for a superscript, -1 for a subscript, and otherwise 0."""
    if word.y1 == base and word.y0 <= top + 1:
        return 0
    if _NEVER_SCRIPT.fullmatch(word.text):
        return 0
    smaller = word.y1 - word.y0 <= SMALLER * (base - top)
    attached = previous is not None and word.x0 - previous.x1 <= (2 if previous_level else 1) * TOUCHING * size.em
    if base - word.y1 >= RAISED * size.tall:
        return int(smaller or attached)
    if word.y1 > base and word.y0 > top + 1 and attached and (smaller or word.y1 - base >= RAISED * size.tall):
        return -1
    return -1 if word.y1 > base and attached and previous_level == -1 else 0


def _marked(parts: list[tuple[int, Word, str]], size: Size) -> str:
    text, reach = "", None
    for scripted, group in groupby(parts, key=lambda part: part[0] != 0):
        run = list(group)
        if reach is not None and run[0][1].x0 - reach > TOUCHING * size.em:
            text += " "
        if scripted:
            for level, mark in ((-1, "_"), (1, "^")):
                if script := "".join(piece for at, _, piece in run if at == level):
                    text += f"{mark}{{{script}}}"
        else:
            text += _spaced([(word, piece) for _, word, piece in run], size)
        reach = max(word.x1 for _, word, _ in run)
    return text


def _spaced(parts: Sequence[tuple[Word, str]], size: Size) -> str:
    """Tokens that touch were parted only by a change of font."""
    pieces, previous = [], None
    for word, text in parts:
        if previous and (
            word.x0 - previous.x1 > TOUCHING * size.em or (word.y0, word.font) == (previous.y0, previous.font)
        ):
            pieces.append(" ")
        pieces.append(text)
        previous = word
    return "".join(pieces)


def _unmerged(word: Word, top: int, base: int, size: Size) -> str:
    """Marks a script that DocBank merged into its word. Only the box, taller than its neighbours', gives it away."""
    text = word.text
    if word.y0 < top and word.y1 <= base + 1 and word.y1 >= base - 1:
        for pattern in (_POWER_OF_TEN, _NEGATIVE_POWER, _ORDINAL, _TRAILING_MARK, _TRAILING_POWER):
            if (found := pattern.fullmatch(text)) and _is_short_of_full_size(word, size):
                return f"{found[1]}^{{{found[2]}}}{found[3]}"
        if found := _ISOTOPE.fullmatch(text):
            return f"^{{{found[1]}}}{found[2]}"
        if text.isdigit() and len(text) > 1 and _is_short_of_full_size(word, size):
            lost = len(text) - (word.x1 - word.x0) / (0.5 * size.em)
            raised = min(max(round(lost / (1 - SCRIPT_DIGIT)), 1), len(text) - 1)
            return f"{text[:-raised]}^{{{text[-raised:]}}}"
    elif word.y1 > base and word.y0 >= top and word.y1 - word.y0 >= 0.7 * (base - top):
        pattern = _NAMED_INDEX if _SCRIPT_FONT.search(word.font) or _is_maths(word) else _TRAILING_INDEX
        if found := pattern.fullmatch(text):
            return f"{found[1]}_{{{found[2]}}}{found[3]}"
    return text


def _is_maths(word: Word) -> bool:
    return len(word.text) <= 3 and ("CMMI" in word.font or "MathItalic" in word.font)


def _is_short_of_full_size(word: Word, size: Size) -> bool:
    """A bold number is taller than its neighbours too, but holds no script."""
    return not re.search("Bold|BX|Medi|-B", word.font) or (word.x1 - word.x0) < 0.5 * size.em * len(word.text) - 1


def _with_fractions(words: Sequence[Word], base: int, page: Page, size: Size) -> Sequence[Word]:
    """Makes one word, `a/b`, of what stands over and under a short rule."""
    for at, start, end in page.horizontals_between(base - size.tall, base - 0.2 * size.tall):
        if end - start > LONGEST_FRACTION * size.em or end < words[0].x0 or start > words[-1].x1:
            continue
        within = [word for word in words if start - 1 <= word.x0 and word.x1 <= end + 1]
        over = [word for word in within if word.y1 <= at + 0.25 * size.tall]
        under = [word for word in within if word.y1 > max(at + 0.25 * size.tall, base)]
        if over and under and len(over) + len(under) == len(within):
            halves = (line_text(half, page, size) for half in (over, under))
            text = "/".join(f"({half})" if re.search("[ +−]", half) else half for half in halves)
            fraction = Word(text, start, base, end, base, "fraction", over[0].label)
            words = sorted([*(word for word in words if word not in within), fraction], key=lambda word: word.x0)
    return words
