"""python -m benchmarks.typesetting.two_readings PDFS FOLDER

Gives answers for real papers that have no labels. Each table page becomes DocBank tokens in FOLDER/docbank, and
FOLDER/tables.json has what was read from the PDF, where that raised no doubt. Where the two readings differ, one of
them has a fault or needs a doubt.
"""

import json
import sys
from pathlib import Path

from benchmarks.typesetting.docbank_tokens import page_files
from tbcap_tui.layout.geometry import holds
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.sources.docbank.parsing import parse_tokens
from tbcap_tui.sources.listing import list_files
from tbcap_tui.sources.pdf.source import Pdfs
from tbcap_tui.sources.protocol import Document


def labelled(page, reading):
    """As DocBank would label it."""
    regions = [*((table.box, "table") for table in reading.tables), *((c.box, "caption") for c in reading.captions)]
    for line, token in zip(page.split("\r\n"), parse_tokens(page.encode()), strict=False):
        label = next((name for box, name in regions if holds(box, token)), token.label)
        yield line.rpartition("\t")[0] + f"\t{label}\r\n"


def answer(table, caption):
    cells = {"rows": table.rows, "header_rows": table.header_rows, "spans": table.spans, "box": table.box}
    return {"label": caption.label, "caption": " ".join(caption.sentences), "clear": True, **cells}


def main(source, folder):
    (folder / "docbank").mkdir(parents=True, exist_ok=True)
    labels = {}
    with list_files([source]) as listing:
        for file, pdf in zip(listing.files, Pdfs().read_all(listing.files, "tables", 1), strict=True):
            pages = enumerate(pdf.pages if isinstance(pdf, Document) else ())
            sure = {number: page.reading for number, page in pages if page.reading and not doubts_of(page.reading)}
            for (number, reading), page in zip(sure.items(), page_files(file.path, list(sure)), strict=True):
                (folder / "docbank" / f"{file.name}_{number}.txt").write_bytes(
                    "".join(labelled(page, reading)).encode()
                )
                labels[f"{file.name}_{number}"] = {"tables": [answer(t, reading.caption_of(t)) for t in reading.tables]}
    (folder / "tables.json").write_text(json.dumps(labels, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
