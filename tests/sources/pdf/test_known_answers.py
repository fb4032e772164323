import json
from functools import cache

import pytest

from benchmarks.accuracy.cells import wrong_cell
from benchmarks.accuracy.scoring import score
from tbcap_tui.curation.intake.inspecting import inspect_paths
from tbcap_tui.paper.report import reading_report
from tests.sources.pdf.faults import CASES, KNOWN


@cache
def reports(path):
    problems = []
    found = [json.loads(json.dumps(reading_report(*page))) for page in inspect_paths([path], problems)]
    assert problems == []
    return found


def cells_of(case):
    return [row.split("|") for row in case.cells.split(" / ")]


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES.values())), ids=list(CASES))
def test_each_known_fault_is_read_exactly_from_the_pdf(number, case):
    (table,) = reports(KNOWN / "faults.pdf")[number]["tables"]
    assert (table["rows"], table["spans"]) == (cells_of(case), [*map(list, case.spans)])
    assert (table["caption"]["label"], " ".join(table["caption"]["sentences"])) == (case.label[1], case.caption[1])


@pytest.mark.parametrize(("number", "case"), list(enumerate(CASES.values())), ids=list(CASES))
def test_from_tokens_each_is_exact_or_doubted(number, case):
    report = reports(KNOWN / "faults.zip")[number]
    if not report["doubts"]:
        (table,) = report["tables"]
        assert (wrong_cell(cells_of(case), table["rows"]), table["caption"]["sentences"]) == (None, [case.caption[1]])


@pytest.mark.parametrize(("is_pdf", "least_exact", "least_sure"), [(True, 0.9, 0.9), (False, 0.5, 0.25)])
def test_random_tables_without_a_doubt_are_exact(is_pdf, least_exact, least_sure):
    found = reports(KNOWN / "random.zip")  # the page files come first
    half = len(found) // 2
    figures = score(KNOWN / "tables.json", found[half:] if is_pdf else found[:half]).figures()
    assert figures["exact_when_no_doubt"] == 1
    assert (figures["tables_exact"] >= least_exact, figures["pages_without_doubt"] >= least_sure) == (True, True)


@pytest.mark.parametrize(
    ("pages", "labels", "reached"),
    [
        ("cases/pdf", "cases/tables.json", {"pages_exact": 1}),
        ("reports/pdf", "reports/tables.json", {"pages_exact": 1}),
        (
            "journals/papers.zip",
            "journals/articles.json",
            {"found_or_asked_for": 1, "tables_exact": 0.9, "exact_when_no_doubt": 0.98, "tables_without_doubt": 0.65},
        ),
        ("cases/docbank", "cases/tables.json", {"exact_when_no_doubt": 1}),
        (
            "pmlr/papers.zip",
            "pmlr/tables.json",
            {"tables_exact": 0.9, "captions_exact": 0.95, "other_pages_tableless": 0.995},
        ),
        ("icdar2013/documents.zip", "icdar2013/documents.json", {"adjacency_f1": 0.95}),
    ],
)
def test_figures_on_real_pages_hold(shared_data, pages, labels, reached):
    figures = score(shared_data / labels, reports(shared_data / pages)).figures()
    assert {name: figures[name] for name, least in reached.items() if figures[name] < least} == {}


@pytest.mark.parametrize("name", ["unseen-clipped", "unseen-formbbox", "unseen-invisible"])
def test_reported_pages_that_print_alike_read_alike(shared_data, name):
    (plain,), (other,) = (reports(shared_data / f"reports/more/{each}.pdf") for each in ("plain", name))
    assert other | {"page": "plain_0"} == plain
