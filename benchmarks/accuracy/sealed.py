"""Papers on which nothing is tuned. Their answers are digests, so they hold none of the papers' text and show no miss.

Whoever looks at how a paper is misread takes it out of sealed.json.
"""

import hashlib
import json
from pathlib import Path

from benchmarks.accuracy.marks import comparable, paired

FILE = Path(__file__).with_name("sealed.json")
_SEALED = json.loads(FILE.read_text("utf-8"))
ARTICLES, PAPERS, PAGES = _SEALED["articles"], _SEALED["papers"], _SEALED["pages"]


def is_sealed(page):
    return page.rpartition("_")[0] in {*ARTICLES, *PAPERS}


def digests(rows, label, caption):
    """Of a table's cells, and of its caption."""
    values = [[*map(comparable, row)] for row in rows], [comparable(label or "").lower(), comparable(caption)]
    return [hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10] for value in values]


def mark_sealed(marks, page, report):
    """As `mark_cells`. A table's `cells` are null where it is unclear."""
    if page not in PAGES:
        marks.mark("other_pages_tableless", not report["tables"])
        return
    pairs, extra = paired(PAGES[page], report["tables"])
    exact = marks.mark("no_extra_table", not extra)
    for table, found in pairs:
        caption = (found and found["caption"]) or {"label": None, "sentences": []}
        cells, words = digests(found["rows"], caption["label"], " ".join(caption["sentences"])) if found else ("", "")
        marks.mark("tables_found", bool(found))
        exact &= marks.mark("captions_exact", words == table["caption"])
        if table["cells"]:
            exact &= marks.mark("tables_exact", cells == table["cells"])
    marks.mark("pages_exact", exact)
    if marks.mark("pages_without_doubt", not report["doubts"]):
        marks.mark("exact_when_no_doubt", exact)
