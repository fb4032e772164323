"""A token's characters as a person would type them."""

import re
import unicodedata
from functools import lru_cache

from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.reading import UNKNOWN

SCRIPT_FONT = re.compile(r"(CMR|CMMI|LMRoman|LMMathItalic)[5-7](?!\d)")  # TeX names a font by its size in points
CID = re.compile(r"\(cid:(\d+)\)")


def _from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


# Only the glyphs whose names PDF readers do not know come as (cid:N), so these tables have holes.
_ITALIC = {15: "ϵ", 63: "⋆", 96: "ℓ", 123: "ı", 124: "ȷ", 125: "℘", 126: "\u20d7", 127: "⁀"}
_ITALIC |= _from(34, "εϑϖϱςφ↼↽⇀⇁") | {44: "", 45: "", 46: "▷", 47: "◁"} | _from(91, "♭♮♯⌣⌢")
_SYMBOLS = _from(0, "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338")
_SYMBOLS |= {55: "↦"} | _from(56, "∀∃¬∅ℜℑ⊤⊥ℵ") | _from(91, "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠")
_EXTENSION = _from(0, "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩")
_EXTENSION |= _from(70, "⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√√√‖↑↓") | dict.fromkeys(range(122, 126), "")
_AMS_A = _from(0, "⊡⊞⊠□■▪◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼≦⩽≶‵")
_AMS_A |= _from(58, "≓≒≽≧⩾≷⊏⊐⊳⊲⊵⊴★≬▼▶◀") | _from(77, "△▲▽") | {88: "✓", 92: "∠", 114: "®", 122: "✠", 124: "⊺"}
_AMS_B = {63: "∅", 64: "∄", 110: "⋉", 111: "⋊", 114: "∖", 123: "ϰ", 125: "ℏ", 126: "ℏ"}
_TEXT_T1 = _from(16, "“”„«»–—") | {27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}

# DocBank names only a token's commonest font. A cid that this font cannot yield came from a maths font beside it.
_SYMBOLS_UNNAMED = (5, 7, 28, 29, 39, 48, 54, 55, 62, 104, 105, 107)
_BORROWED = _EXTENSION | {code: _SYMBOLS[code] for code in _SYMBOLS_UNNAMED}
_BORROWED |= {code: _ITALIC[code] for code in (15, 37, 63, 96, 126)}
_SYMBOLS_NAMED = (0, 1, 2, 3, 15, 17, 18, 19, 20, 21, 26, 27, 32, 33, 126)

_FONTS = (
    (re.compile("CMEX|LMMathExtension"), _EXTENSION),
    (re.compile("CMB?SY|LMMathSymbols"), _SYMBOLS | {code: _BORROWED[code] for code in _SYMBOLS_NAMED}),
    (re.compile("CMMI|LMMathItalic"), _BORROWED | _ITALIC),
    (re.compile("MSAM"), _AMS_A),
    (re.compile("MSBM"), _BORROWED | _AMS_B),
    (re.compile(r"EC[A-Z]{2}\d"), _TEXT_T1),
    (re.compile(r"CM[A-Z]+\d|LM(Roman|Sans|Mono)|SF[A-Z]{2}\d|NimbusRomNo9L"), _BORROWED),
)
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "-"})
# Adobe's private-use codes for the pieces of tall brackets.
_BRACKET_PIECES = str.maketrans(_from(0xF8EB, "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭"))
_ACCENTS = dict(
    zip("´¨ˆ˜ˇ˘˚˙¯˝¸`", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u0307\u0304\u030b\u0327\u0300", strict=True)
)
_ACCENTED = re.compile(r"([A-Za-zıα-ωΑ-Ωµ]?)([´¨ˆ˜ˇ˘˚˙¯˝¸]|(?<=\w)`)([A-Za-zı]?)")
_LOOSE_ACCENT = re.compile("(?<=[A-Za-zα-ωΑ-Ωµℓ∆])[ˆ˜¯˙]")
_LOOSE_SLASH = re.compile("\u0338([=∈≡∼⊂⊆])")
_USUAL_BASES = {"ˇ": "cszrn", "¸": "cs", "¨": "aou", "˜": "nao", "˚": "a"}
_MARK_FIRST = re.compile("([\u0338\u20d7])(.)")


def token_text(token: Token) -> str:
    """The token's text with ligatures expanded, accents composed and `(cid:N)` mapped, to U+FFFD if unknown."""
    text = token.text
    if "(cid:" in text:
        glyphs = _glyphs_of(token.font)
        text = CID.sub(lambda found: glyphs.get(int(found[1][:6]), UNKNOWN), text)
    if text.isascii():
        return text
    text = text.translate(_LIGATURES).translate(_BRACKET_PIECES).replace("↦→", "↦")
    text = _ACCENTED.sub(_composed, text)
    # TeX prints a negating slash or a vector's arrow before its character.
    return unicodedata.normalize("NFC", _MARK_FIRST.sub(r"\2\1", text))


def with_marks_joined(line: str) -> str:
    """An accent or a negating slash is often in another font than its character, and so in another token."""
    if line.isascii():
        return line
    line = _LOOSE_ACCENT.sub(lambda found: _ACCENTS[found[0]], line)
    return unicodedata.normalize("NFC", _LOOSE_SLASH.sub("\\1\u0338", line))


def _composed(found: re.Match[str]) -> str:
    """An accent is sorted before or after its letter, by which of the two is wider. It goes where it is likelier."""
    before, accent, after = found[1].replace("ı", "i"), _ACCENTS[found[2]], found[3].replace("ı", "i")

    def fit(letter: str) -> tuple[bool, bool, bool]:
        exists = len(unicodedata.normalize("NFC", letter + accent)) == 1
        return bool(letter), exists, letter.lower() in _USUAL_BASES.get(found[2], "aeiou")

    if not before and not after:
        return found[0]
    return before + accent + after if fit(before) > fit(after) else before + after + accent


@lru_cache(maxsize=256)
def _glyphs_of(font: str) -> dict[int, str]:
    name = font.rpartition("+")[2]
    return next((glyphs for pattern, glyphs in _FONTS if pattern.match(name)), {})
