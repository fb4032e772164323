"""Reads an export's records, as tbcap or another tool wrote them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tbcap_tui.curation.dataset.schema import Record
from tbcap_tui.curation.intake.json_values import Fraction, json_values
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.names import docbank_paper

MOST_NESTING = 50
_SUFFIXES = (".json", ".jsonl", ".ndjson")
_MAY_BE_NULL = ("header_rows", "spans", "notes", "mentions", "overruled", "edited", "generated")


def is_export(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_SUFFIXES) and not path.is_dir()


def read_records(path: Path, problems: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each good record, with its file and line. A bad one is added to the problems."""
    try:
        for line, value in json_values(path, problems):
            record = _checked(value)
            if isinstance(record, str):
                problems.append(f"{path}:{line}: {record}")
            else:
                yield f"{path}:{line}", record
    except TbcapError as error:
        problems.append(str(error))


def _checked(value: object) -> dict[str, Any] | str:
    """Or what is wrong with it."""
    if not isinstance(value, dict):
        return "a record should be a JSON object"
    if _depth(value) > MOST_NESTING:
        return f"a record is limited to {MOST_NESTING} levels of nesting"
    try:
        text = json.dumps(_with_our_types(value), allow_nan=False)
        Record.model_validate_json(text, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc'])) or 'record'}: {first['msg']}"
    except ValueError:
        return "NaN and Infinity are not JSON"
    return dict(json.loads(text))


def _with_our_types(given: dict[str, Any]) -> dict[str, Any]:
    record = {name: value for name, value in given.items() if value is not None or name not in _MAY_BE_NULL}
    record |= {name: _as_text(record[name]) for name in ("id", "page", "paper", "label", "continues") if name in record}
    if isinstance(given.get("paper"), Fraction):  # pandas reads 1701.04170 as a number, and drops its zero
        record["paper"] = docbank_paper(str(record.get("page"))) or record["paper"]
    if isinstance(count := record.get("header_rows"), str) and count.strip().isdecimal() and len(count) < 9:
        record["header_rows"] = int(count)
    if isinstance(rows := record.get("rows"), list) and all(isinstance(row, list) for row in rows):
        record["rows"] = [["" if cell is None else _as_text(cell) for cell in row] for row in rows]
    return record


def _as_text(value: object) -> object:
    return value.written if isinstance(value, Fraction) else str(value) if type(value) is int else value


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, list | dict)]:
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
        depth += 1
    return depth
