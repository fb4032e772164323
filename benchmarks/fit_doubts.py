"""python -m benchmarks.fit_doubts [--fit SET...] [--sealed SET...]

Writes tbcap_tui/curation/trust.json. Each SET is PAGES=LABELS.json. From the sets to fit on: how often a page is right
in spite of each kind of doubt. From the sealed ones: how often a page without a doubt is wrong, before and after the
second reader. It refuses a paper in the wrong kind of set. Pictures of DocBank's pages stand in the folder PAGES.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import tee
from pathlib import Path

from benchmarks.accuracy import sealed
from benchmarks.accuracy.articles import mark_articles
from benchmarks.accuracy.cells import mark_cells
from benchmarks.accuracy.marks import Marks
from benchmarks.accuracy.scoring import score
from tbcap_tui.curation.intake.inspecting import inspected_pages
from tbcap_tui.curation.verifying.unstored import verified
from tbcap_tui.paper.reading import Doubt
from tbcap_tui.paper.report import reading_report
from tbcap_tui.witnesses.second_reader.looking import SecondReader

TARGET = Path(__file__).parents[1] / "tbcap_tui" / "curation" / "trust.json"


def reports(readings):
    return [json.loads(json.dumps(reading_report(name, reading))) for name, reading in readings]


def read(path, reader, is_wanted=lambda name: True):
    """The pages, and their readings after the second reader."""
    pages, kept = tee(page for page in inspected_pages([path], []) if is_wanted(page.name))
    judged = [*verified(pages, reader, path if path.is_dir() else None, print)]  # while a zip is open
    return [*kept], judged


def outcomes(path, labels, reader):
    """The kinds of doubt of each labelled page or article's table, and whether it is exact."""
    answers = json.loads(labels.read_text("utf-8"))
    if labels.name == sealed.FILE.name:
        sys.exit(f"{labels}: nothing may be fitted on sealed papers.")
    found = {
        report["page"]: report for report in reports(read(path, reader, lambda name: not sealed.is_sealed(name))[1])
    }
    for name, answer in answers.items():
        if labels.name == "articles.json" and not answer["sealed"]:
            own = {page: report for page, report in found.items() if page.rpartition("_")[0] == name}
            for table in (table for table in answer["tables"] if table["clear"]):
                mark_articles(marks := Marks(), {name: answer | {"tables": [table]}}, own)
                yield marks.doubted, marks.figures()["tables_exact"] == marks.figures().get("captions_exact", 1) == 1
        elif name in found and answer["tables"]:
            mark_cells(marks := Marks(), name, answer["tables"], found[name])
            yield {doubt["kind"] for doubt in found[name]["doubt_details"]}, marks.figures().get("pages_exact") == 1


def error_rates(path, labels, reader):
    """For its kind of source: the papers in words, and the counts of wrong and of all pages at each assurance."""
    if is_articles := labels.name == "articles.json":
        papers = {name for name, article in json.loads(labels.read_text("utf-8")).items() if article["sealed"]}
        others = papers - set(sealed.ARTICLES)
    else:
        papers = set(sealed.PAPERS)
        others = set() if labels.resolve() == sealed.FILE.resolve() else {labels.name}
    if others or not papers:
        sys.exit(
            f"{labels}: only those in {sealed.FILE.name} are free of tuning, and not {min(others, default='these')}."
        )
    pages, judged = read(path, reader, lambda name: not is_articles or sealed.is_sealed(name))
    if tuned := next((page.name for page in pages if not sealed.is_sealed(page.name)), None):
        sys.exit(f"{path}: only the papers in {sealed.FILE.name} are free of tuning, and not that of {tuned}.")
    source, runs = pages[0].source, {"sure": [page[:2] for page in pages]}
    if not source.is_markup:
        runs["model"] = [(name, _only_confirmed(reading)) for name, reading in judged]
    words = (
        "journal articles" + ", against the same markup" * source.is_markup
        if is_articles
        else "machine-learning papers"
    )
    for assurance, readings in runs.items():
        marks = score(labels, reports(readings), sealed=True)
        print(source.kind, words, assurance, json.dumps(marks.figures()))
        right, count = marks.counts("exact_when_no_doubt")
        yield source.kind, assurance, words, [count - right, count]


def _only_confirmed(reading):
    """`accept --verified` takes no table on which the second reader is silent."""
    is_confirmed = all(table.confirmed_by for table in reading.tables)
    return reading if is_confirmed else replace(reading, doubts=(*reading.doubts, Doubt("unconfirmed")))


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    for option in ("--fit", "--sealed"):
        parser.add_argument(option, nargs="+", default=[], type=lambda given: [*map(Path, given.split("="))])
    arguments, measured = parser.parse_args(), json.loads(TARGET.read_text("utf-8"))
    rates = defaultdict(lambda: defaultdict(dict))
    with SecondReader() as reader:
        for kind, assurance, papers, counts in (r for given in arguments.sealed for r in error_rates(*given, reader)):
            rates[kind][assurance][papers] = counts
        found = (each for given in arguments.fit for each in outcomes(*given, reader))
        fitted = Counter((kind, exact) for kinds, exact in found for kind in kinds)
    shares = {
        kind: round((fitted[kind, True] + 1) / (fitted[kind, True] + fitted[kind, False] + 2), 2)
        for kind, _ in sorted(fitted)
    }
    measured |= {name: new for name, new in (("right_in_spite_of", shares), ("wrong_without_doubt", rates)) if new}
    TARGET.write_text(json.dumps(measured, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
