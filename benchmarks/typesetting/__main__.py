"""python -m benchmarks.typesetting FOLDER FIRST_SEED PAPERS [PAGES]

Writes random papers to FOLDER/pdf, their pages as DocBank tokens to FOLDER/docbank, and the answers to
FOLDER/tables.json. Every tenth comes from a word processor.
"""

import json
import shutil
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random

from benchmarks.typesetting.docbank_tokens import page_files
from benchmarks.typesetting.latex import write_paper
from benchmarks.typesetting.office import write_report
from tbcap_tui.layout.geometry import RULE, box_of
from tbcap_tui.sources.docbank.parsing import parse_tokens


def boxes_of(page, count):
    """The cells have a colour of their own. Two tables part at the widest gap."""
    words = sorted(
        (t for t in parse_tokens(page.encode()) if t.label == "table" and t.text != RULE), key=lambda t: t.y1
    )
    if count == 1 or not words:
        return [box_of(words)] if words else []
    cut = max(enumerate(pairwise(words), 1), key=lambda pair: pair[1][1].y1 - pair[1][0].y1)[0]
    return [box_of(words[:cut]), box_of(words[cut:])]


def main(folder, first_seed, papers, pages=10):
    answers = folder / "tables.json"
    labels = json.loads(answers.read_text("utf-8")) if answers.exists() else {}
    for part in ("pdf", "docbank"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for seed in range(first_seed, first_seed + papers):
            target = Path(scratch, f"made{seed}.pdf")
            truths = (write_report if seed % 10 == 9 else write_paper)(Random(seed), target, pages)
            texts = list(page_files(target)) if truths else []
            boxes = [boxes_of(text, len(tables)) for text, tables in zip(texts, truths or [], strict=False)]
            if len(texts) != pages or not all(boxes):
                print(f"seed {seed}: did not typeset with a table on each page", file=sys.stderr)
                continue
            shutil.copy(target, folder / "pdf")
            for number, text in enumerate(texts):
                (folder / "docbank" / f"{target.stem}_{number}.txt").write_bytes(text.encode())
                tables = [{**table, "box": box} for table, box in zip(truths[number], boxes[number], strict=True)]
                labels[f"{target.stem}_{number}"] = {"tables": tables}
    answers.write_text(json.dumps(labels, ensure_ascii=False), "utf-8")


if len(sys.argv) not in (4, 5):
    sys.exit(__doc__)
main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
