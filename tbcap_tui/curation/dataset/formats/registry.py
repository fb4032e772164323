"""The formats of an export, by name."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tbcap_tui.curation.dataset.formats import csv_table, html_table, latex_table, markdown_table, record_files
from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.errors import TbcapError


class OneFile(NamedTuple):
    suffix: str
    write: Callable[[Path, Iterable[dict[str, Any]], dict[str, Any]], None]  # the records, and their columns


class FileForEach(NamedTuple):
    suffix: str
    write: Callable[[Captioned], str]


FORMATS: dict[str, OneFile | FileForEach] = {
    "json": OneFile(".json", record_files.write_array),
    "jsonl": OneFile(".jsonl", record_files.write_lines),
    "parquet": OneFile(".parquet", record_files.write_parquet),
    "csv": FileForEach(".csv", csv_table.write),
    "csv-excel": FileForEach(".csv", csv_table.write_for_excel),
    "html": FileForEach(".html", html_table.write),
    "latex": FileForEach(".tex", latex_table.write),
    "markdown": FileForEach(".md", markdown_table.write),
}


def format_for(target: Path, name: str | None) -> OneFile | FileForEach:
    fitting = (each for each in FORMATS.values() if isinstance(each, OneFile) and each.suffix == target.suffix.lower())
    if chosen := FORMATS[name] if name else next(fitting, None):
        return chosen
    raise TbcapError(f"{target}: an export's name ends in .json, .jsonl or .parquet. For a folder, choose a format.")
