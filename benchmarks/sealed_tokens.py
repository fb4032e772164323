"""python -m benchmarks.sealed_tokens PDFS FOLDER [TABLES.json]

Turns the table pages of the sealed PMLR papers, or of those in TABLES.json, into DocBank's tokens and pictures. It
needs `pip install pdfplumber`.
"""

import json
import sys
from pathlib import Path

import pypdfium2

from benchmarks.accuracy.sealed import PAGES
from benchmarks.typesetting.docbank_tokens import page_files
from tbcap_tui.layout.geometry import holds
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.docbank.parsing import parse_tokens


def labelled(page, boxes):
    for line, token in zip(page.split("\r\n"), parse_tokens(page.encode()), strict=False):
        label = "table" if any(holds(Box(*box), token) for box in boxes) else token.label
        yield line.rpartition("\t")[0] + f"\t{label}\r\n"


def main(pdfs, folder, labels=None):
    pages = {name: page["tables"] for name, page in json.loads(labels.read_text("utf-8")).items()} if labels else PAGES
    folder.mkdir(parents=True, exist_ok=True)
    for name, tables in pages.items():
        paper, number = name.rsplit("_", 1)
        (page,) = page_files(pdfs / f"{paper}.pdf", [int(number)])
        (folder / f"{name}.txt").write_bytes("".join(labelled(page, [table["box"] for table in tables])).encode())
        pypdfium2.PdfDocument(pdfs / f"{paper}.pdf")[int(number)].render(200 / 72).to_pil().save(folder / f"{name}.jpg")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
