"""Reads an export: a JSON array of records, or a record a line."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tbcap_tui.curation.dataset.records import Record
from tbcap_tui.errors import TbcapError

MOST_EXPORT_BYTES = 2**30
MOST_RECORD_CHARACTERS = 16 * 2**20
MOST_NESTING = 50
MOST_PROBLEMS = 1000

_NEXT_RECORD = re.compile(r"\n ?\{")
_SPACE = re.compile(r"[ \t\r\n]*")


def read_records(path: Path, problems: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each good record as it stands, with its file and line. A bad one is added to the problems."""
    try:
        for line, value in _values(_text(path), path, problems):
            if fault := _fault(value):
                problems.append(f"{path}:{line}: {fault}")
            else:
                yield f"{path}:{line}", value
    except TbcapError as error:
        problems.append(str(error))


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_EXPORT_BYTES:
            raise TbcapError(f"{path}: larger than the limit of {MOST_EXPORT_BYTES // 2**30} GB. Split it")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise TbcapError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TbcapError(f"{path}:{line}: not UTF-8 text. Save it with the encoding UTF-8") from None


def _values(text: str, path: Path, problems: list[str]) -> Iterator[tuple[int, Any]]:
    """Decodes one record at a time, to know its line. Whether the file is an array is told by its first character."""
    decoder = json.JSONDecoder()
    position = _skip(text, 0)
    in_array = text.startswith("[", position)
    position = _skip(text, position + in_array)
    if text[position : position + 1] in ("", "]"):
        raise TbcapError(f"{path}:1: holds no records")
    line, counted_to = 1, 0
    while position < len(text) and not (in_array and text[position] == "]"):
        line, counted_to = line + text.count("\n", counted_to, position), position
        if len(problems) >= MOST_PROBLEMS:
            raise TbcapError(f"{path}:{line}: stopped reading here, after {MOST_PROBLEMS:,} problems")
        try:
            value, end = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "nested too deeply, or a huge number"
            if in_array:
                raise TbcapError(f"{path}:{getattr(error, 'lineno', line)}: not valid JSON ({cause})") from None
            problems.append(f"{path}:{line}: not valid JSON ({cause})")
            following = _NEXT_RECORD.search(text, position)
            end = following.start() if following else len(text)
        else:
            if end - position > MOST_RECORD_CHARACTERS:
                problems.append(f"{path}:{line}: a record is limited to {MOST_RECORD_CHARACTERS // 2**20} MB")
            else:
                yield line, value
        position = _skip(text, end)
        if text.startswith(",", position):
            position = _skip(text, position + 1)
    if in_array and text[position:].strip() != "]":
        ending = "more text follows the array" if position < len(text) else "the file ends before its array does"
        raise TbcapError(f"{path}:{line + text.count(chr(10), counted_to, position)}: {ending}")


def _skip(text: str, position: int) -> int:
    found = _SPACE.match(text, position)
    return found.end() if found else position


def _fault(value: object) -> str | None:
    if not isinstance(value, dict):
        return "a record should be a JSON object"
    if _depth(value) > MOST_NESTING:
        return f"a record is limited to {MOST_NESTING} levels of nesting"
    try:
        Record.model_validate_json(json.dumps(value, allow_nan=False), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])) or 'record'}: {first['msg']}"
    except ValueError:
        return "NaN and Infinity are not JSON"
    return None


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, list | dict)]:
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
