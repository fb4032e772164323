"""python -m benchmarks.typesetting.through_latexml FOLDER FIRST_SEED PAPERS

Converts random papers with LaTeXML, reads its HTML, and prints each miss and the figures. Even seeds are the papers
that the PDF benchmark typesets, and odd seeds have their tables in frames. What FOLDER already holds is only read.
"""

import json
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from random import Random

from benchmarks.accuracy.cells import wrong_cell
from benchmarks.accuracy.marks import Marks, comparable
from benchmarks.typesetting.frames import framed_paper
from benchmarks.typesetting.latex import write_paper
from tbcap_tui.paper.doubts import doubts_of
from tbcap_tui.paper.labels import place_labelled
from tbcap_tui.sources.latexml.reader import read_article


def convert(seed, page):
    source = page.with_suffix(".tex")
    if seed % 2:
        text, truths = framed_paper(Random(seed), 2)
        source.write_text(text, "utf-8")
    else:
        truths = write_paper(Random(seed), page.with_suffix(".pdf"), 10)
    command = ["latexmlc", "--quiet", "--nodefaultresources", f"--dest={page.name}", source.name]
    if truths and not subprocess.run(command, cwd=page.parent, capture_output=True, check=False).returncode:
        page.with_suffix(".json").write_text(json.dumps(truths, ensure_ascii=False), "utf-8")


def mark_table(marks, where, truth, table, reading):
    caption = reading.caption_of(table)
    # LaTeXML does not number tables as every class does.
    is_labelled = caption and place_labelled(caption.label)[1] == place_labelled(truth["label"])[1]
    text = " ".join(caption.sentences) if caption else ""
    is_right = is_labelled and comparable(text) == comparable(truth["caption"])
    is_right = bool(is_right) and table.sub_caption == truth.get("sub_caption")
    marks.mark("captions_exact", is_right, f"{where} is {truth['caption']!r}, read as {caption}")
    marks.mark("notes_exact", list(table.notes) == truth.get("notes", []), f"{where} {table.notes}")
    fault = wrong_cell(truth["rows"], table.rows)
    if marks.mark("tables_exact", not fault, f"{where} {fault}"):
        marks.mark("headers_right", table.header_rows == truth["header_rows"], where)
        marks.mark("spans_right", sorted(map(list, table.spans)) == truth["spans"], f"{where} {table.spans}")
    if marks.mark("tables_without_doubt", not doubts_of(reading), f"{where} {doubts_of(reading)}"):
        marks.mark("exact_when_no_doubt", is_right and not fault, where)


def main(folder, first_seed, papers):
    folder.mkdir(parents=True, exist_ok=True)
    marks, count = Marks(), 0
    for seed in range(first_seed, first_seed + papers):
        page = folder / f"made{seed}.html"
        if not page.with_suffix(".json").exists():
            convert(seed, page)
        if not page.with_suffix(".json").exists():
            print(f"seed {seed}: LaTeX or LaTeXML failed", file=sys.stderr)
            continue
        pages = read_article(page.read_bytes(), page.name, page.stem).pages
        answers = json.loads(page.with_suffix(".json").read_text("utf-8"))
        for number, (truths, reading) in enumerate(zip_longest(answers, pages)):
            for truth, table in zip_longest(truths or (), reading.tables if reading else ()):
                where, count = f"{page.stem}_{number}", count + bool(truth)
                if marks.mark("tables_paired", bool(truth and table), where):
                    mark_table(marks, where, truth, table, reading)
                elif truth:
                    marks.mark("tables_exact", False)
    print(*marks.misses, sep="\n", file=sys.stderr)
    print(json.dumps({"tables": count, **marks.figures()}))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
