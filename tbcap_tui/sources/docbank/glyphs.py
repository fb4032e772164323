"""A token's characters as a person would type them."""

import re
import unicodedata
from functools import lru_cache, partial

from tbcap_tui.layout.geometry import Token
from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources.tex_fonts import (
    ACCENTS,
    AMS_A,
    AMS_B,
    BRACKET_PIECES,
    EXTENSION,
    ITALIC,
    LIGATURES,
    SYMBOLS,
    TEXT_T1,
)

SCRIPT_FONT = re.compile(r"(CMR|CMMI|LMRoman|LMMathItalic)[5-7](?!\d)")  # TeX names a font by its size in points
CID = re.compile(r"\(cid:(\d+)\)")


# DocBank names only a token's commonest font. A cid that this font cannot yield came from a maths font beside it.
_SYMBOLS_UNNAMED = (5, 7, 28, 29, 39, 48, 54, 55, 62, 104, 105, 107)
_BORROWED = EXTENSION | {code: SYMBOLS[code] for code in _SYMBOLS_UNNAMED}
_BORROWED |= {code: ITALIC[code] for code in (15, 37, 63, 96, 126)}
_SYMBOLS_NAMED = (0, 1, 2, 3, 15, 17, 18, 19, 20, 21, 26, 27, 32, 33, 126)

_FONTS = (
    (re.compile("CMEX|LMMathExtension"), EXTENSION),
    (re.compile("CMB?SY|LMMathSymbols"), SYMBOLS | {code: _BORROWED[code] for code in _SYMBOLS_NAMED}),
    (re.compile("CMMI|LMMathItalic"), _BORROWED | ITALIC),
    (re.compile("MSAM"), AMS_A),
    (re.compile("MSBM"), _BORROWED | AMS_B),
    (re.compile(r"EC[A-Z]{2}\d"), TEXT_T1),
    (re.compile(r"CM[A-Z]+\d|LM(Roman|Sans|Mono)|SF[A-Z]{2}\d|NimbusRomNo9L"), _BORROWED),
)
_ACCENTED = re.compile(r"([A-Za-zıα-ωΑ-Ωµ]?)([´¨ˆ˜ˇ˘˚˙¯˝¸]|(?<=\w)`)([A-Za-zı]?)")
_LOOSE_ACCENT = re.compile("(?<=[A-Za-zα-ωΑ-Ωµℓ∆])[ˆ˜¯˙]")
_STROKED = re.compile(r"\(cid:32\)[lL]|[lL]\(cid:32\)")  # TeX draws a stroke, and a plain letter
_LOOSE_SLASH = re.compile("\u0338([=∈≡∼⊂⊆])")
_USUAL_BASES = {"ˇ": "cszrn", "¸": "cs", "¨": "uoa", "˜": "nao", "˚": "a"}
_WIDE_ACCENTS = re.compile("CM|LM|SF")
_TRIPLED = re.compile(r"^(?=.*(?:\.{3}\d|±))(?:(.)\1\1)+$")  # a bold that TeX fakes by printing three times
_OPENS_PATTERN = re.compile(r"ˆ[a-zà-ÿ¨]{2}")  # a hat stands on one letter, and a caret before a word
_MARK_FIRST = re.compile("([\u0338\u20d7])(.)")


def token_text(token: Token) -> str:
    """The token's text with ligatures expanded, accents composed and `(cid:N)` mapped, to U+FFFD if unknown."""
    text = token.text
    if "(cid:" in text:
        glyphs = _glyphs_of(token.font)
        text = _STROKED.sub(lambda found: "ł" if "l" in found[0] else "Ł", text)
        text = CID.sub(lambda found: glyphs.get(int(found[1][:6]), UNKNOWN), text)
    if text.isascii() and "`" not in text and "..." not in text:
        return text
    text = text.translate(LIGATURES).translate(BRACKET_PIECES).replace("↦→", "↦")
    text = _ACCENTED.sub(partial(_composed, wide=bool(_WIDE_ACCENTS.search(token.font))), _TRIPLED.sub(_once, text))
    # TeX prints a negating slash or a vector's arrow before its character.
    return unicodedata.normalize("NFC", _MARK_FIRST.sub(r"\2\1", text))


def with_marks_joined(line: str) -> str:
    """An accent or a negating slash is often in another font than its character, and so in another token."""
    if line.isascii():
        return line
    line = _LOOSE_ACCENT.sub(lambda found: ACCENTS[found[0]], line)
    return unicodedata.normalize("NFC", _LOOSE_SLASH.sub("\\1\u0338", line))


def _once(found: re.Match[str]) -> str:
    return found[0][::3]


def _composed(found: re.Match[str], wide: bool) -> str:
    """An accent is sorted before or after its letter, by which of the two is wider. It goes where it is likelier."""
    before, accent, after = found[1].replace("ı", "i"), ACCENTS[found[2]], found[3].replace("ı", "i")

    def fit(letter: str) -> tuple[bool, bool, int]:
        exists = len(unicodedata.normalize("NFC", letter + accent)) == 1
        usual = _USUAL_BASES.get(found[2], "aeiou")
        return bool(letter), exists, len(usual) - usual.find(letter.lower()) if letter.lower() in usual else 0

    if not before and (not after or _OPENS_PATTERN.match(found.string)):
        return found[0]
    if "ı" in (found[1], found[3]):  # it lost its dot to make room
        return before + accent + after if found[1] == "ı" else before + after + accent
    return before + accent + after if (*fit(before), not wide) > (*fit(after), wide) else before + after + accent


@lru_cache(maxsize=256)
def _glyphs_of(font: str) -> dict[int, str]:
    name = font.rpartition("+")[2]
    return next((glyphs for pattern, glyphs in _FONTS if pattern.match(name)), {})
