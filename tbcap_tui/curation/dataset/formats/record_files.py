"""The records as one file: a JSON array, JSON Lines, or Parquet with the declared columns."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.features import IMAGE, declared_fields
from tbcap_tui.parallel import batched
from tbcap_tui.plain import json_line

_GROUP_ROWS = 200


def write_array(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines((",\n" if index else "[\n") + json_line(record) for index, record in enumerate(records))
        file.write("\n]\n")


def write_lines(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json_line(record) + "\n" for record in records)


def write_parquet(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    write_shaped(path, (declared_fields(record, columns) for record in records), columns)


def write_shaped(path: Path, rows: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
    import pyarrow
    from pyarrow import parquet

    def arrow_type(kind: Any) -> Any:
        if isinstance(kind, list):
            return pyarrow.list_(arrow_type(kind[0]))
        if isinstance(kind, dict):
            return pyarrow.struct({name: arrow_type(inner) for name, inner in kind.items()})
        return arrow_type({"bytes": "binary", "path": "string"}) if kind == IMAGE else pyarrow.type_for_alias(kind)

    schema = pyarrow.schema({name: arrow_type(kind) for name, kind in columns.items()})
    with path.open("wb") as file, parquet.ParquetWriter(file, schema) as writer:
        for group in batched(rows, _GROUP_ROWS):
            writer.write_table(pyarrow.Table.from_pylist(group, schema))
