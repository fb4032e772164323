"""Puts each accent that is a glyph of its own on the character that it stands over."""

import unicodedata

from tbcap_tui.sources.pdf.painted.marks import Run
from tbcap_tui.sources.tex_fonts import ACCENTS

_MARKS = ACCENTS | {"^": "\u0302", "~": "\u0303", "˛": "\u0328", "ˉ": "\u0304", "‾": "\u0304"}
_MARKS |= {mark: mark for mark in (*_MARKS.values(), "\u20d7", "\u0338")}
_ALONE = {"ˆ": "^", "˜": "~", "\u0338": "/", "\u20d7": "→", "\u0337": ""}
_DOTTED = {"ı": "i", "ȷ": "j"}
_STROKED = {"l": "ł", "L": "Ł"}
_PIECES = {"↦→": "↦", "−→": "→", "←−": "←", "=⇒": "⇒", "⇐⇒": "⇔", "←→": "↔", "∼=": "≅"}
STROKE = "\u0337"


def with_accents(characters: list[Run]) -> list[Run]:
    for index, mark in enumerate(characters):
        if mark.text.isalnum() and mark.text.isascii():
            continue
        if mark.text in _MARKS or mark.text == STROKE:
            # TeX draws an accent before its letter, and other programs after.
            neighbours = [*characters[index + 1 : index + 3], *characters[max(index - 1, 0) : index]]
            if letter := next((other for other in neighbours if _stands_under(other, mark)), None):
                letter.text, letter.spaced = _composed(letter.text, mark.text), mark.spaced and letter is neighbours[0]
                mark.text = ""
            else:
                mark.text = _ALONE.get(mark.text, mark.text)
        elif index and mark.text in "→−⇒=":
            before = characters[index - 1]
            overlaps = mark.x0 < before.x1 + 0.01 and abs(before.base - mark.base) < 0.5 * mark.size
            is_stacked = abs(mark.x0 - before.x0) < 0.1 * mark.size and mark.base > before.base
            if overlaps and (
                whole := "±" if is_stacked and before.text + mark.text == "+−" else _PIECES.get(before.text + mark.text)
            ):
                before.text, before.x1, mark.text = whole, mark.x1, ""
    return [character for character in characters if character.text]


def _stands_under(letter: Run, mark: Run) -> bool:
    if not letter.text or letter.text in _MARKS or abs(letter.base - mark.base) > 0.8 * letter.size:
        return False
    if mark.text == STROKE:
        return letter.text in _STROKED and -0.3 * mark.size < letter.x0 - mark.x0 < 0.3 * mark.size
    shared = min(letter.x1, mark.x1) - max(letter.x0, mark.x0)
    narrower = min(letter.x1 - letter.x0, mark.x1 - mark.x0)
    return shared > 0.55 * narrower or (narrower < 0.05 * mark.size and shared > -0.2 * mark.size)


def _composed(letter: str, mark: str) -> str:
    if mark == STROKE:
        return _STROKED.get(letter, letter)
    return unicodedata.normalize("NFC", _DOTTED.get(letter, letter) + _MARKS[mark])
