"""Text on its way from markup. Control characters, which no markup's own text holds, carry what is known about it."""

import re
import unicodedata

from tbcap_tui.paper.reading import UNKNOWN
from tbcap_tui.paper.scripts import script, script_start

BOLD = ("\x01", "\x02")
UNDERLINED = ("\x03", "\x04")
FORMULA = "\x05"  # one that does not fit on a line
PICTURE = "\x06"
FAULT = "\x07"  # something that the markup's maker could not convert
NESTED = "\x08"  # a table inside a cell
REFERENCE = ("\x0e", "\x0f")  # around the ids that a cross-reference points to
_REFERENCE = re.compile("\x0e([^\x0f]*)\x0f")
_MARKS = re.compile("[\x01-\x08]|\x0e[^\x0f]*\x0f")

_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ"
_UNSEEN = "\xad\u200b\u200e\u200f\u2060-\u2064\ufeff"
_UNREADABLE = "\x7f-\x9f\ue000-\uf8ff"
_STYLED = "\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff"  # ligatures, and the letters of mathematical fonts
_ODD = re.compile(f"[{_RAISED}{_LOWERED}{_UNSEEN}{_UNREADABLE}{_STYLED}\u2010\u2011\u0300-\u036f]")
_RESPELT = re.compile(f"([{_RAISED}]+)|([{_LOWERED}]+)|([{_STYLED}]+)|([{_UNREADABLE}])|([\u2010\u2011])|[{_UNSEEN}]")
_ADJOINING = re.compile(f"(?:{script('^')}){{2,}}|(?:{script('_')}){{2,}}")
_SCRIPT_START = re.compile(script_start())
_STYLE_OR_WORD = re.compile(f"[\x01-\x08]|{script_start()}[^\\s\x01-\x08]*|[^\\s\x01-\x08^_]+")
_NEVER_RAISED = {"∘": "°", "◦": "°", "'": "′"} | {sign: sign for sign in ("°", "′", "″", "‴", "′′", "™")}


def plain(marked: str) -> str:
    """As the product writes text."""
    text = marked
    # Most text has no marks, and only single, ordinary spaces.
    if not (is_simple := text.isprintable()):
        text = _MARKS.sub("", text)
    if not text.isascii() and _ODD.search(text):
        text = unicodedata.normalize("NFC", _RESPELT.sub(_respelt, text))
    text = text.strip() if (is_simple or text.isprintable()) and "  " not in text else " ".join(text.split())
    if "}^{" in text or "}_{" in text:
        text = _ADJOINING.sub(lambda found: found[0].replace("}" + found[0][:2], ""), text)
    return text


def references_in(marked: str) -> list[tuple[int, list[str]]]:
    """For each cross-reference, how many characters other than spaces come before it, and the ids that it names."""
    pieces, found, count = _REFERENCE.split(marked), [], 0
    for before, ids in zip(pieces[::2], pieces[1::2], strict=False):
        count += len(plain(before).replace(" ", ""))
        found.append((count, ids.split()))
    return found


def as_script(sign: str, marked: str) -> str:
    """Raised for "^" and lowered for "_". Spaces at its ends stay outside."""
    inner = marked.strip()
    bare = inner if inner.isprintable() else plain(inner)
    if not bare:
        return marked
    whole = _NEVER_RAISED[bare] if sign == "^" and bare in _NEVER_RAISED else f"{sign}{{{inner}}}"
    return " " * marked[0].isspace() + whole + " " * marked[-1].isspace()


def as_note_mark(marked: str) -> str:
    """What opens a note is raised, as it is in the cell that it explains."""
    bare = plain(marked)
    return as_script("^", bare) if 0 < len(bare) < 3 and (bare.isalnum() or bare[0] in "†‡§¶") else marked


def with_accent(text: str, accent: str) -> str:
    text = text.replace(accent, "")
    return "".join(letter + accent * (letter.isalnum() or len(text) == 1) for letter in text)


def is_mostly(style: tuple[str, str], marked: str) -> bool:
    """Whether the text has the style. A value counts without its error, and words only where most of them do."""
    depth, words = 0, list[tuple[str, bool]]()
    for piece in _STYLE_OR_WORD.findall(_REFERENCE.sub("", marked)):
        depth += (piece == style[0]) - (piece == style[1])
        words += [(piece, depth > 0)] * (piece not in style and piece.isprintable())
    unraised = [word for word in words if not _SCRIPT_START.match(word[0])] or words
    words = [word for word in unraised if any(map(str.isalnum, word[0]))] or unraised
    words = words[:1] if words and words[0][0].lstrip("−-+(.")[:1].isdigit() else words
    return 2 * sum(has_style for _, has_style in words) > len(words)


def _respelt(found: re.Match[str]) -> str:
    usual = unicodedata.normalize("NFKC", found[0])
    return ("", f"^{{{usual}}}", f"_{{{usual}}}", usual, UNKNOWN, "-")[found.lastindex or 0]
