"""A reading in the shape that `tbcap inspect --json` prints."""

from typing import Any

from tbcap_tui.paper.doubts import doubt_words, doubts_of
from tbcap_tui.paper.reading import MISSING_TABLE, Reading, Table, check_filters


def reading_report(page: str, reading: Reading) -> dict[str, Any]:
    verdicts, owners = check_filters(reading), {table.caption: table.id for table in reading.tables}
    owners.pop(None, None)
    details = [
        {"kind": d.kind, "table": d.table or owners.get(d.caption), "cells": d.cells, "text": doubt_words(d, reading)}
        | ({"label": d.detail} if d.kind == MISSING_TABLE else {})
        | ({"box": d.box} if d.box else {})
        for d in doubts_of(reading)
    ]
    return {
        "page": page,
        "columns": reading.columns,
        "doubts": [detail["text"] for detail in details],
        "doubt_details": details,
        "filters": {name: verdict.passed for name, verdict in verdicts.items()},
        "evidence": {name: verdict.evidence for name, verdict in verdicts.items()},
        "sentences": reading.sentences,
        "tables": [_table_report(table, reading) for table in reading.tables],
    }


def _table_report(table: Table, reading: Reading) -> dict[str, Any]:
    caption = reading.caption_of(table)
    return {
        "box": table.box,
        "header_rows": table.header_rows,
        "spans": table.spans,
        "rows": table.rows,
        "bold": table.bold,
        "underlined": table.underlined,
        "sub_caption": table.sub_caption,
        "notes": table.notes,
        "continued": table.continued,
        "confirmed_by": table.confirmed_by or None,
        "caption": caption and {"label": caption.label, "box": caption.box, "sentences": caption.sentences},
    }
