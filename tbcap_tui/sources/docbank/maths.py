"""The mathematics that tokens cannot settle: which letters are scripts, and where an accent stands."""

import re
import unicodedata
from collections.abc import Sequence

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Page, Size
from tbcap_tui.paper.scripts import script_start

_FONT = re.compile(r"CMMI|CMB?SY|MSBM|Math-?(Italic|Symbols)|[tp]xmi|MTMI|rsfs|EU[FS][MB]")
_SCRIPT = re.compile(script_start())
_SEVERAL_SCRIPTS = re.compile(rf"{script_start()}\S*{script_start()}")
_ACCENT = re.compile("[\u0300-\u036f\u20d0-\u20ff]")
_STACKED_ACCENT = re.compile(f"{_ACCENT.pattern}{{2}}|[α-ωΑ-Ω]{_ACCENT.pattern}")
_LETTERS = re.compile(r"[^\W_]{2}")
_SCRIPT_REACH = 0.15, 0.9  # text sizes from the baseline


def first_unsettled(words: Sequence[Word], text: str, page: Page, size: Size) -> Word | None:
    """`text` is what was made of the words. A letter is settled, and so is one with a single script that was read."""
    for word in words:
        marked = unicodedata.normalize("NFD", word.text)
        if _STACKED_ACCENT.search(marked):
            return word
        if _FONT.search(word.font) and any(map(str.isalpha, word.text)):
            is_lost = not _SCRIPT.search(text) and (_LETTERS.search(word.text) or _has_script(word, page, size))
            if is_lost or _ACCENT.search(marked) or _SEVERAL_SCRIPTS.search(text):
                return word
    return None


def _has_script(word: Word, page: Page, size: Size) -> bool:
    """Even one that went to another line or cell."""
    low, high = (share * size.tall for share in _SCRIPT_REACH)
    return any(
        abs(other.x0 - word.x1) < 0.25 * size.em and low < abs(other.y1 - word.y1) < high for other in page.words
    )
