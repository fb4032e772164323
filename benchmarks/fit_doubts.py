"""python -m benchmarks.fit_doubts --fit SET... --aside SET...

Writes tbcap_tui/curation/trust.json. Each SET is PAGES=TABLES.json. From the sets to fit on: how often a page is
right in spite of each kind of doubt. From the papers that are set aside in the others: how often a page without a
doubt is wrong.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from benchmarks.accuracy.cells import mark_cells
from benchmarks.accuracy.marks import Marks
from benchmarks.accuracy.scoring import is_set_aside
from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.paper.report import reading_report
from tbcap_tui.sources.listing import list_files

TARGET = Path(__file__).parents[1] / "tbcap_tui" / "curation" / "trust.json"


def judged(given):
    """Each labelled page's source, name, kinds of doubt, and whether it is exact."""
    pages, labels = map(Path, given.split("="))
    labels = json.loads(labels.read_text("utf-8"))
    with list_files([pages]) as listing:
        source = listing.files[0].source.kind
    for name, reading in inspect_paths([pages], []):
        if tables := labels.get(name, {}).get("tables"):
            report, marks = json.loads(json.dumps(reading_report(name, reading))), Marks()
            mark_cells(marks, name, tables, report)
            yield (
                source,
                name,
                {doubt["kind"] for doubt in report["doubt_details"]},
                marks.figures().get("pages_exact") == 1,
            )


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--fit", nargs="+", required=True)
    parser.add_argument("--aside", nargs="+", required=True)
    arguments = parser.parse_args()
    fitted = Counter((kind, exact) for given in arguments.fit for _, _, kinds, exact in judged(given) for kind in kinds)
    aside = Counter(
        (source, exact)
        for given in arguments.aside
        for source, name, kinds, exact in judged(given)
        if is_set_aside(name) and not kinds
    )
    shares = {
        kind: round((fitted[kind, True] + 1) / (fitted[kind, True] + fitted[kind, False] + 2), 2)
        for kind, _ in sorted(fitted)
    }
    wrong = {source: [aside[source, False], aside[source, False] + aside[source, True]] for source, _ in sorted(aside)}
    TARGET.write_text(json.dumps({"right_in_spite_of": shares, "wrong_without_doubt": wrong}, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
