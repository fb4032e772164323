"""A line's text, with superscripts, subscripts and fractions marked."""

import re
from collections.abc import Sequence
from itertools import groupby

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.text.lines import are_scraps
from tbcap_tui.paper.scripts import script
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.glyphs import with_marks_joined
from tbcap_tui.sources.docbank.merged_scripts import Baseline, with_merged_script
from tbcap_tui.sources.docbank.stacked import with_errors, with_fractions
from tbcap_tui.sources.docbank.straddled import with_straddled_parted

RAISED = 0.2  # of the text size, above the baseline
TOUCHING = 0.17  # ems
SMALLER = 0.9  # of the height of ordinary tokens

_SCIENTIFIC = re.compile(r"(\d\.\d+ ?[×·] ?10)([1-9]\d?)(?![\d^]|\.\d)")
_LONE_MINUS = re.compile(script("^", "−") + r"(\d+(?:\.\d+)?)")
_NEVER_SCRIPT = re.compile("[√∑∏∫⋃⋂⟨⟩〈〉(){}\\[\\]|‖ˆ˜¯˙ˇ´¨˚\u20d7⎛-⎮]+")


def line_text(words: Sequence[Word], page: MeasuredPage, size: Size, line: Baseline | None = None) -> str:
    """`line` is the whole line's baseline, where the words are too few to show it."""
    top, bottom = words[0].y0, words[0].y1
    if line is None and len(words) > 3 and all(word.y1 == bottom and word.y0 == top for word in words):
        return with_marks_joined(_spaced([(word, word.text) for word in words], size))
    line = line or Baseline(words)
    parts: list[tuple[int, Word, str]] = []
    previous = None
    words = with_errors(fractions_joined(words, page, size), size)
    for word in with_straddled_parted(words, line.top, line.bottom, page, size):
        level = _level(word, previous, parts[-1][0] if parts else 0, line.top, line.bottom, size)
        parts.append((level, word, word.text if level else with_merged_script(word, line, page, size)))
        previous = word if previous is None or word.x1 >= previous.x1 else previous
    return with_marks_joined(_marked(parts, size))


def _level(word: Word, previous: Word | None, previous_level: int, top: int, base: int, size: Size) -> int:
    """1 for a superscript, -1 for a subscript, and otherwise 0."""
    if word.y1 == base and word.y0 <= top + 1 and not (previous_level == -1 and word.text == "−"):
        return 0
    if word.y0 == word.y1 == base or _NEVER_SCRIPT.fullmatch(word.text):
        return 0
    smaller = word.y1 - word.y0 <= SMALLER * (base - top)
    attached = previous is not None and word.x0 - previous.x1 <= (2 if previous_level else 1) * TOUCHING * size.em
    if not (smaller and attached) and not are_scraps([word]):
        return 0
    if base - word.y1 >= RAISED * size.tall:
        return int(attached or (smaller and word.text not in "+−=×±" and base - word.y1 >= 1.4 * RAISED * size.tall))
    if word.y1 > base and word.y0 > top + 1 and attached and (smaller or word.y1 - base >= RAISED * size.tall):
        return -1
    touching = previous is not None and word.x0 - previous.x1 <= 1
    return -1 if previous_level == -1 and attached and (word.y1 > base or (touching and word.text == "−")) else 0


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
    # A closing bracket can draw an exponent's digits into its own token, and leave the minus alone.
    return text if text.isascii() else _SCIENTIFIC.sub(r"\1^{\2}", _LONE_MINUS.sub(r"^{−\1}", text))


def _spaced(parts: Sequence[tuple[Word, str]], size: Size) -> str:
    """Tokens that touch were parted only by a change of font."""
    pieces, previous = [], None
    for word, text in parts:
        if previous and (word.x0 - previous.x1 > TOUCHING * size.em or _are_two_words(previous, word)):
            pieces.append(" ")
        pieces.append(text)
        previous = word
    return "".join(pieces)


def _are_two_words(first: Word, second: Word) -> bool:
    return first.font == second.font and (
        first.y0 == second.y0 or (len(first.text) > 2 and first.text.islower() and second.text.isalpha())
    )


def fractions_joined(words: Sequence[Word], page: MeasuredPage, size: Size) -> Sequence[Word]:
    return with_fractions(words, page, size, lambda half: _spaced([(word, word.text) for word in half], size))
