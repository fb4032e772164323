"""Spells the signs that a model's vocabulary lacks, as `&minus;`, so that they come back whole."""

import re
import sys
from collections.abc import Callable
from functools import cache
from html.entities import codepoint2name

_OWN_NAMES = {"^{": "up", "_{": "low", "}": "end", "{": "open", "^": "hat", "~": "tilde", "✓": "check"}
_NAMES = {chr(code): name for code, name in codepoint2name.items() if name not in _OWN_NAMES.values()} | _OWN_NAMES
_SIGNS = {name: sign for sign, name in _NAMES.items()}
_SPELT = re.compile(r"&(\w+|#\d{1,7});")
_MAY_BE_LOST = re.compile(r"[_^]\{|&(?=#?\w+;)|[^\sa-zA-Z0-9&]")
_PROBE = "−±{<✓漢"


class Spelling:
    def __init__(self, round_trip: Callable[[str], str]) -> None:
        """`round_trip` turns a text into the model's tokens, and those into text."""
        self._survives = cache(lambda sign: round_trip(f"a{sign}a") == f"a{sign}a")
        self._is_needed = not all(map(self._survives, _PROBE))

    def spelt(self, text: str) -> str:
        return _MAY_BE_LOST.sub(self._spell, text) if self._is_needed else text

    def unspelt(self, text: str) -> str:
        return _SPELT.sub(_sign, text) if self._is_needed else text

    def _spell(self, found: re.Match[str]) -> str:
        sign = found[0]
        return sign if sign != "&" and self._survives(sign) else f"&{_NAMES.get(sign) or f'#{ord(sign)}'};"


def _sign(found: re.Match[str]) -> str:
    """What names no sign stays as the model wrote it."""
    code = int(found[1][1:]) if found[1][0] == "#" else 0
    return chr(code) if 0 < code <= sys.maxunicode and not 0xD800 <= code < 0xE000 else _SIGNS.get(found[1], found[0])
