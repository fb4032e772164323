"""Spells a text by pointing at the letters of its sources.

`{3}` copies the next three letters, `{40:3}` three from letter 40 on, and `{2/40:3}` those of source 2. All else stands
for itself: spaces, and signs that the source lacks. `{{` is a brace.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.scripts import MARKS

MOST_CHARACTERS = 16 * 2**20  # that one page's entry may spell
_COPY = re.compile(r"\{\{|\{(?:(?:([0-9]{1,6})/)?([0-9]{1,9}):)?([0-9]{1,9})\}")
_NOT_LETTERS = re.compile(r"[\s\x00-\x1f\ufffe]+")
_TELLING = 24  # letters that show which page a sentence is from
# Their values are the product's own words, or the curator's.
_PLAIN = {"kind", "decision", "decided_by", "reason", "note", "corrections", "group", "basis", "ratings", "rating"}
_PLAIN |= {"recipe", "model", "task", "signature", "continues", "confirmed_by"}


def letters_of(text: str) -> str:
    """Patches count on this, so it can never change. Spaces go, as releases of PDFium differ in them."""
    text = re.sub(r"\(cid:([0-9]{1,3})\)", lambda code: chr(int(code[1])), text)
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text))


class Speller:
    def __init__(self, letters: Callable[[int], str], own: int, others: Iterable[int] = ()) -> None:
        self._letters, self._own, self._others = letters, own, tuple(others)
        self._source, self._at, self._spelt = own, 0, 0
        self.used: set[int] = set()

    def spell(self, value: Any) -> Any:
        """All texts within JSON."""
        return _each_text(value, self._spell)

    def read(self, value: Any) -> Any:
        return _each_text(value, self._read)

    def _spell(self, text: str) -> str:
        self._source, self._at = self._own, -1
        pieces = re.split(rf"(\s+|{MARKS})", text)
        written = []
        for index, piece in enumerate(pieces):
            if index % 2:
                written.append(piece.replace("{", "{{"))
            elif piece:
                written += self._copies(piece, "".join(pieces[index : index + 2 * _TELLING : 2])[:_TELLING])
        return "".join(written)

    def _copies(self, word: str, onward: str) -> Iterator[str]:
        source = self._source
        if len(onward) == _TELLING and not self._goes_on(word) and onward not in self._letters(source):
            source = next((each for each in (self._own, *self._others) if onward in self._letters(each)), source)
        letters = self._letters(source)
        while word:
            goes_on, count = source == self._source and self._goes_on(word), len(word)
            at = self._at if goes_on else letters.find(onward) if len(onward) > count else -1
            while at < 0 and count and (at := letters.find(word[:count])) < 0:
                count = min(count - 1, _TELLING)
            if count:
                yield f"{{{f'{source}/' * (source != self._source)}{f'{at}:' * (not goes_on)}{count}}}"
                self._source, self._at = source, at + count
                self.used.add(source)
            else:
                yield word[0]
            word, onward = word[count or 1 :], onward[count or 1 :]

    def _goes_on(self, word: str) -> bool:
        return self._at >= 0 and self._letters(self._source).startswith(word, self._at)

    def _read(self, text: str) -> str:
        self._source, self._at = self._own, 0
        return _COPY.sub(self._copied, text)

    def _copied(self, copy: re.Match[str]) -> str:
        if not copy[3]:
            return "{"
        self._source, start, count = int(copy[1] or self._source), int(copy[2] or self._at), int(copy[3])
        self._at, self._spelt = start + count, self._spelt + count
        if self._spelt > MOST_CHARACTERS or self._at > len(letters := self._letters(self._source)):
            raise TbcapError("it points at more text than its source has")
        return letters[start : self._at]


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: inner if key in _PLAIN else _each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [_each_text(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value
