"""What a font's name says of its characters."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.sources import tex_fonts
from tbcap_tui.sources.tex_fonts import numbered

SPACE = 0.135  # the narrowest, as a share of the size

_GREEK_CAPITALS = numbered(0, "ΓΔΘΛΞΠΣΥΦΨΩ")
_ITALIC = _GREEK_CAPITALS | numbered(11, "αβγδϵζηθικλμνξπρστυϕχψω") | numbered(58, ".,</>⋆∂") | tex_fonts.ITALIC
_OT1 = _GREEK_CAPITALS | dict(enumerate(("ff", "fi", "fl", "ffi", "ffl"), 11)) | numbered(16, "ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ\u0337")
_DINGBATS = numbered(0x33, "✓✔✕✖✗✘") | {0x48: "★", 0x6C: "●", 0x6D: "❍", 0x6E: "■", 0x73: "▲", 0x74: "▼", 0x75: "◆"}
_DINGBATS |= numbered(172, "①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿")
_WINGDINGS = {0x6C: "●", 0x6E: "■", 0xA7: "▪", 0xD8: "➢", 0xE0: "→", 0xE8: "➔"} | numbered(0xFB, "✗✓☒☑")
_SYMBOL = numbered(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ") | numbered(0x41, "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ")
_SYMBOL |= numbered(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?") | numbered(0xA2, "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈")
_CODES = (
    ("CMEX|LMMathExtension|txex|pxex|MTEX", tex_fonts.EXTENSION),
    ("CMB?SY|LMMathSymbols|[tp]xsy(?![abc])", tex_fonts.SYMBOLS),
    ("CMMI|LMMathItalic|r?[tp]xmi(?!a)", _ITALIC),
    ("MSAM|[tp]xsya", tex_fonts.AMS_A),
    ("MSBM|[tp]xsyb", tex_fonts.AMS_B),
    ("CM[A-Z]+[0-9]", _OT1),
    ("EC[A-Z]{2}[0-9]|SF[A-Z]{2}[0-9]", tex_fonts.TEXT_T1),
    ("(Zapf)?Dingbats", _DINGBATS),
    ("bbding", numbered(33, "✓✔✗✘✗")),
    ("Wingdings(-Regular)?$", _WINGDINGS),
    ("Symbol(MT)?$", _SYMBOL),
)
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|BX|CMB[0-9S]|MIB|Medi|-B[dI]?$|T[BZ]I?$|\.BI?$|txb|SFSX|SF[RS]B")
_SLANTED = re.compile("(?i:ital|obli)|MI|TI|mi$|-It")
_PICTORIAL = re.compile("(Zapf)?Dingbats|bbding|W[ie][nb]g?dings")
_BLACKBOARD = dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))
_MISNAMED = {ord("✸"): "◇", ord("✷"): "□"}  # LaTeX's symbols have the glyph names of Dingbats
_SAME_LETTER = {"∆": "Δ", "\u2126": "Ω", "µ": "μ"}
_SYMBOL_AREA = range(0xF020, 0xF100)  # where Windows puts the codes of a symbol font


class Font(NamedTuple):
    name: str
    bold: bool
    hangs: bool  # its glyphs hang from their origin, which is no baseline
    slanted: bool
    space: float  # the narrowest gap between words, as a share of the size
    codes: dict[int, str]


@lru_cache(maxsize=1024)
def font_named(full_name: str) -> Font:
    name = full_name.rpartition("+")[2]
    codes = next((codes for pattern, codes in _CODES if re.match(pattern, name, re.IGNORECASE)), {})
    space = 0.24 if codes is _ITALIC else SPACE  # TeX leaves room after a letter that leans
    return Font(name, bool(_BOLD.search(name)), codes is tex_fonts.EXTENSION, bool(_SLANTED.search(name)), space, codes)


def code_of_pair(high: int, low: int) -> int:
    """Of two surrogates, as PDFium counts in UTF-16."""
    return 0x10000 + (high << 10 & 0xFFC00) + (low & 0x3FF)


def character(code: int, font: Font, *, mapped: bool) -> str:
    """`code` is Unicode where it is `mapped`, and else the font's own."""
    if code in _SYMBOL_AREA:
        return font.codes.get(code & 0xFF, UNKNOWN)
    if not mapped or not code or (code < 256 and code != 32 and _PICTORIAL.match(font.name)):
        return font.codes.get(code, UNKNOWN)
    if code in _MISNAMED and font.name.lower().startswith(("lasy", "wasy")):
        return _MISNAMED[code]
    if font.codes is tex_fonts.SYMBOLS and 32 < code < 127 and not chr(code).isupper() and chr(code) not in "{}|\\/-*":
        return font.codes.get(code, UNKNOWN)  # the font has no such character, so its map only repeats the codes
    if font.codes is tex_fonts.EXTENSION and code < 127 and chr(code).isalnum():
        return font.codes.get(code, UNKNOWN)
    if code > 0x10FFFF:
        return UNKNOWN
    text = chr(code).translate(tex_fonts.LIGATURES).translate(tex_fonts.BRACKET_PIECES)
    if 0x1D400 <= code <= 0x1D7FF or text == "ℎ":
        return unicodedata.normalize("NFKC", text)
    if text in _SAME_LETTER:
        return _SAME_LETTER[text]
    if font.codes is tex_fonts.AMS_B:
        return _BLACKBOARD.get(text, text)
    if font.codes is tex_fonts.AMS_A and text == "♦":
        return "◊"  # the outline, whatever its name says
    return " " if text.isspace() else UNKNOWN if unicodedata.category(text[0]) in ("Cc", "Co", "Cs") else text
