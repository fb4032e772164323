"""The records as Parquet, with the declared columns."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.features import IMAGE, declared_fields
from tbcap_tui.parallel import batched

_GROUP_ROWS = 200


def write(path: Path, records: Iterable[dict[str, Any]], columns: dict[str, Any]) -> None:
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
