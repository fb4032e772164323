"""An imported record is an ordinary reading, and the fields that a reading has no place for."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from tbcap_tui.curation.hashes import digest
from tbcap_tui.paper.format_1 import are_whole_records
from tbcap_tui.paper.reading import Reading, Table

READING_JSON = TypeAdapter(Reading)
IMPORTER = "rule:import"

_OF_TABLE = ("rows", "header_rows", "spans", "notes", "box")
_IN_READING = {*_OF_TABLE, "label", "caption", "caption_box"}
_RESTS_ON = {"sentences": "body", "mentions": "label", "decided_by": "decider"}
_RESTS_ON |= dict.fromkeys(("generated", "input", "target"), "content")


@dataclass(frozen=True)
class Extras:
    fields: dict[str, Any]
    basis: dict[str, str]  # digests of the reading as it was imported

    def outdated(self, reading: Reading, table: Table, decider: str | None) -> set[str]:
        """The names of the fields that an edit has made untrue."""
        now = _basis(reading, table, decider)
        return {name for name, part in _RESTS_ON.items() if now[part] != self.basis[part]}


def split_records(records: Sequence[dict[str, Any]]) -> tuple[Reading, dict[int, Extras]]:
    """The records of one page, which takes its body text and its decider from the first."""
    tables = [
        {"id": index + 1, "caption": index, "continued": record.get("continues") is not None}
        | {name: record[name] for name in (*_OF_TABLE, *_marks(record)) if name in record}
        for index, record in enumerate(records)
    ]
    captions = [{"label": r.get("label"), "sentences": r["caption"], "box": r.get("caption_box")} for r in records]
    reading = READING_JSON.validate_python(
        {"sentences": records[0]["sentences"], "tables": tables, "captions": captions}
    )
    extras = {}
    for table, record in zip(reading.tables, records, strict=True):
        held = (
            _IN_READING
            | _marks(record)
            | {name for name in ("sentences", "decided_by") if record.get(name) == records[0].get(name)}
        )
        basis = _basis(reading, table, records[0].get("decided_by"))
        extras[table.id] = Extras({name: record[name] for name in record if name not in held}, basis)
    return reading, extras


def fingerprints(reading: Reading, extras: dict[int, Extras], decider: str | None) -> dict[str, str]:
    """A hash of each imported record, by its id, whichever others of its page came with it."""
    found = {}
    for table in (table for table in reading.tables if table.id in extras):
        fields = {"sentences": reading.sentences, "decided_by": decider, **extras[table.id].fields}
        fields["decided_by"] = fields["decided_by"] or IMPORTER
        parts = replace(table, id=0, caption=None), reading.caption_of(table)
        found[fields["id"]] = digest(repr(parts), json.dumps(fields, sort_keys=True))
    return found


def from_whole_records(stored: dict[Any, Any]) -> dict[Any, Any]:
    return split_records(list(stored.values()))[1] if are_whole_records(stored) else stored


def _marks(record: dict[str, Any]) -> set[str]:
    """Those of the later fields that fit a table, and are not a user's own field of that name."""
    cells = [[row, column] for row, texts in enumerate(record["rows"]) for column in range(len(texts))]
    lists = {name: record[name] for name in ("bold", "underlined") if isinstance(record.get(name), list)}
    own = {"sub_caption"} if isinstance(record.get("sub_caption", 0), str | None) else set()
    return own | {name for name, listed in lists.items() if all(each in cells for each in listed)}


def _basis(reading: Reading, table: Table, decider: str | None) -> dict[str, str]:
    caption = reading.caption_of(table)
    label, sentences = (caption.label, caption.sentences) if caption else (None, ())
    content = digest(reading.sentences, label, sentences, table.rows, table.header_rows, table.spans)
    return {
        "body": digest(reading.sentences),
        "label": digest(label),
        "content": content,
        "decider": digest(decider or IMPORTER),
    }
