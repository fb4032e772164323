"""The values of a JSON array, or of JSON Lines, each with its line. Only one is in memory at a time."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self, TextIO

from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import UNDECODED

MOST_EXPORT_BYTES = 2**30
MOST_RECORD_CHARACTERS = 16 * 2**20
MOST_PROBLEMS = 1000
_CHUNK = 2**20
_NEXT_RECORD = re.compile(r"\n ?\{")
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_TO_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\\n]++|\\.)*+")*+([{}])')


class Fraction(float):
    """Remembers its digits, since a cell of 0.90 is not one of 0.9."""

    written: str

    def __new__(cls, written: str) -> Self:
        number = super().__new__(cls, written)
        number.written = written
        return number


class _Unreadable(Exception):
    """Its arguments are the line and the cause."""


def json_values(path: Path, problems: list[str]) -> Iterator[tuple[int, Any]]:
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        if path.stat().st_size > MOST_EXPORT_BYTES:
            raise _too_large(path)
        with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
            yield from _values(_Text(file, path), path, problems)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise TbcapError(f"{path}: not a whole gzip file. Download or copy it again") from None
    except OSError as error:
        raise TbcapError(f"{path}: {error.strerror}") from None


def _values(text: "_Text", path: Path, problems: list[str]) -> Iterator[tuple[int, Any]]:
    """Whether the file is an array is told by its first character."""
    in_array = text.take("[")
    if text.next_character() in ("", "]"):
        raise TbcapError(f"{path}:1: holds no records")
    while text.next_character() not in ("", "]" * in_array):
        line = text.line
        if len(problems) >= MOST_PROBLEMS:
            raise TbcapError(f"{path}:{line}: stopped reading here, after {MOST_PROBLEMS:,} problems")
        try:
            yield line, text.value()
        except _Unreadable as fault:
            problems.append(f"{path}:{fault.args[0] if in_array else line}: {fault.args[1]}")
            if not text.skip_to(_NEXT_RECORD) or (in_array and "JSON" in fault.args[1]):
                return
        text.take(",")
    if in_array and not (text.take("]") and not text.next_character()):
        ending = "more text follows the array" if text.next_character() else "the file ends before its array does"
        raise TbcapError(f"{path}:{text.line}: {ending}")


class _Text:
    """A window that moves over a file."""

    def __init__(self, file: TextIO, path: Path) -> None:
        self._file, self._path, self._decoder = file, path, json.JSONDecoder(parse_float=Fraction)
        self._window, self._at, self._read, self.line = "", 0, 0, 1
        self._has_ended = False

    def next_character(self) -> str:
        return self._window[self._at] if self.skip_to(_NOT_SPACE) else ""

    def take(self, character: str) -> bool:
        is_next = self.next_character() == character
        self._at += is_next
        return is_next

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        """To the last character of its next match."""
        while not (found := pattern.search(self._window, self._at)):
            self._move(max(self._at, len(self._window) - 2))
            if not self._widen():
                self._move(len(self._window))
                return False
        self._move(found.end() - 1)
        return True

    def value(self) -> Any:
        if len(self._window) - self._at < _CHUNK // 2 and not self._has_ended:
            self._widen()
        is_whole = False
        while True:
            try:
                value, end = self._decoder.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                # A fault with no line end after it may only be the window's edge.
                is_cut = self._window.find("\n", error.pos) < 0
                if is_whole or not is_cut or not self._widen():
                    line = self.line + self._window.count("\n", self._at, error.pos) * (is_whole or not is_cut)
                    raise _Unreadable(line, f"not valid JSON ({error.msg})") from None
                self._widen_to_its_end()
                is_whole = True
            except (ValueError, RecursionError):
                raise _Unreadable(self.line, "not valid JSON (nested too deeply, or a huge number)") from None
            else:
                self._move(end)
                return value

    def _widen_to_its_end(self) -> None:
        """Counts braces, as parsing takes many times a text's memory."""
        depth = length = 0
        while length <= MOST_RECORD_CHARACTERS:
            if found := _TO_BRACE.match(self._window, self._at + length):
                depth, length = depth + (1 if found[1] == "{" else -1), found.end() - self._at
                if depth <= 0 and length <= MOST_RECORD_CHARACTERS:
                    return
            elif len(self._window) - self._at > MOST_RECORD_CHARACTERS:
                break
            elif not self._widen():
                return
        raise _Unreadable(self.line, f"a record is limited to {MOST_RECORD_CHARACTERS // 2**20} MB")

    def _move(self, to: int) -> None:
        self.line, self._at = self.line + self._window.count("\n", self._at, to), to

    def _widen(self) -> bool:
        chunk = self._file.read(_CHUNK)
        self._has_ended = not chunk
        self._window, self._at, self._read = self._window[self._at :] + chunk, 0, self._read + len(chunk)
        if self._read > MOST_EXPORT_BYTES:
            raise _too_large(self._path)
        if not chunk.isascii() and (found := UNDECODED.search(self._window)):
            line = self.line + self._window.count("\n", 0, found.start())
            raise TbcapError(f"{self._path}:{line}: not UTF-8 text. Save it with the encoding UTF-8")
        return bool(chunk)


def _too_large(path: Path) -> TbcapError:
    return TbcapError(f"{path}: larger than the limit of {MOST_EXPORT_BYTES // 2**30} GB. Split it")
