"""The records as a JSON array, or one on each line."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tbcap_tui.plain import json_line


def write_array(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines((",\n" if index else "[\n") + json_line(record) for index, record in enumerate(records))
        file.write("\n]\n")


def write_lines(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json_line(record) + "\n" for record in records)
