import json
import os
import shutil
import signal
import threading

import psutil
import pytest

from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.edits import table_edits
from tbcap_tui.curation.intake import document_import
from tbcap_tui.curation.intake.attaching import attach, missing_links
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.refreshing import refresh
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.sheets import rendered
from tbcap_tui.curation.status import counts
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.errors import Cancelled
from tbcap_tui.sources.pdf import helpers
from tests.layout import typeset
from tests.layout.typeset import PROSE, ROWS
from tests.sources.pdf.printer import box, paper, pdf, prose, table, text
from tests.support import (
    DEMO_PDF,
    PAGES,
    PASSING,
    accept,
    accept_by_rule,
    edit_region,
    new_project,
    record,
    records,
    state_of,
    write_records,
    write_zip,
)

OTHER_ROWS = (("Pan", "Width", "Time"), ("Iron", "24", "410"), ("Tin", "20", "380"))
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


def by_id(project):
    accept_by_rule(project)
    return {each["id"]: each for each in records(project)}


def test_a_project_works_after_its_pdfs_are_gone(empty_project, tmp_path):
    source = shutil.copy(DEMO_PDF, tmp_path / "kettles.PDF")
    report = import_paths(empty_project, [source])
    source.unlink()
    assert (report.added, report.queued, report.problems) == (3, 2, [])
    found = state_of(empty_project, "kettles_1").table(1).box
    edit_region(empty_project, "kettles_1", table_edits.resize_table, 1, found._replace(x1=found.x0 + 80))
    accept(empty_project, "kettles_1")
    first, second = by_id(empty_project).values()
    assert (first["rows"][-1], first["mentions"][0][:13]) == (["Spectral"], "Table 1 shows")
    assert [second[name] for name in ("paper", "source", "title", "licence")] == [
        "kettles",
        "pdf",
        "Predicting the Whistle of a Kettle",
        "CC BY 4.0",
    ]
    assert rendered(empty_project, page_named(empty_project, "kettles_0").id, 300).startswith(b"P6\n300 ")


def test_a_name_can_be_shared_and_a_file_comes_once(empty_project, tmp_path):
    one, other = paper(tmp_path / "a/main.pdf"), paper(tmp_path / "b/main.pdf", OTHER_ROWS)
    archive = write_zip(tmp_path / "z.zip", {"copy.pdf": one.read_bytes(), f"{PASSING}.txt": PAGES[PASSING]})
    report = import_paths(empty_project, [one.parent, other.parent, archive], licence="CC0")
    assert (report.added, report.unchanged, report.problems) == (5, 2, [])
    found = by_id(empty_project).values()
    assert [(each["paper"][:5], each["licence"]) for each in found] == [
        ("0000.", "CC0"),
        ("copy", "CC0"),  # of its two names, the first in the alphabet
        ("main", "CC0"),
    ]


def test_merged_pdfs_go_by_their_bytes_and_not_by_their_names(tmp_path):
    shared = paper(tmp_path / "a/main.pdf")
    theirs = [paper(tmp_path / "b/main.pdf", OTHER_ROWS), shutil.copy(shared, tmp_path / "b/renamed.pdf")]
    with (
        new_project(tmp_path / "1.db", sources=[shared]) as project,
        new_project(tmp_path / "2.db", "second", theirs) as other,
    ):
        accept(other, "main_1", "renamed_1")
        assert (merge(project, other.path).pages, merge(project, other.path).pages) == (2, 0)
        found = [(each["page"][:5], each["rows"][0][0], len(each["mentions"])) for each in records(project)]
        assert found == [("main_", "Kettle", 1), ("main-", "Pan", 1)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(box(0, 0, 600, 700, 0.5)), "OCRmyPDF"),
        (pdf(prose(), trailer=LOCK), "password"),
        (pdf(prose(), prose())[:-400], "truncated"),
        (b"\n<!DOCTYPE html><title>403</title>", "HTML"),
        (b"", "empty"),
        (b"%PDF-1.4\ntrailer", "damaged"),
        (pdf("".join(text("x" * 999, 10, y / 2, 1) for y in range(10, 900, 4))), "limit of 200,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_go_on(empty_project, tmp_path, data, cause):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/bad.pdf").write_bytes(data)
    report = import_paths(empty_project, [paper(tmp_path / "in/good.pdf").parent])
    (problem,) = report.problems
    assert (cause in problem.partition("bad.pdf: ")[2], report.queued) == (True, 1)


def test_a_file_past_the_limit_is_refused_unread(empty_project, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(400 * 2**20 + 1)
    assert "limit of 400 MB" in import_paths(empty_project, [tmp_path / "huge.pdf"]).problems[0]


@pytest.mark.parametrize(("fault", "words"), [(signal.SIGSEGV, "crashed"), (signal.SIGSTOP, "still at it")])
def test_a_crash_or_a_hang_costs_only_its_file(empty_project, tmp_path, monkeypatch, fault, words):
    def started(start=helpers._started):
        monkeypatch.setattr(helpers, "_started", start)
        process = start()
        os.kill(process.pid, fault)
        return process

    def restore(*_):
        monkeypatch.setattr(helpers, "PATIENCE_SECONDS", 120)

    monkeypatch.setattr(helpers, "_started", started)
    monkeypatch.setattr(helpers, "PATIENCE_SECONDS", 2)
    threading.Timer(1, restore).start()
    before = psutil.Process().children()
    report = import_paths(empty_project, [paper(tmp_path / "a.pdf"), paper(tmp_path / "b.pdf", OTHER_ROWS)], workers=1)
    assert (words in report.problems[0], "a.pdf" in report.problems[0], report.queued) == (True, True, 1)
    assert set(psutil.Process().children()) <= set(before)


def test_a_stopped_import_resumes_and_a_long_pdf_keeps_its_order(empty_project, tmp_path):
    pages = [prose() + table(caption=f"Table {number}: Times.") for number in range(60)]
    (tmp_path / "long.pdf").write_bytes(pdf(*pages))
    files = [paper(tmp_path / "a.pdf"), tmp_path / "long.pdf"]
    with pytest.raises(Cancelled):
        import_paths(empty_project, files, cancelled=lambda: counts(empty_project).pages > 0)
    report = import_paths(empty_project, files)
    assert (report.unchanged, report.added) == (2, 60)
    assert [each["label"] for each in by_id(empty_project).values()][1:] == [f"Table {number}" for number in range(60)]


def test_a_sample_of_pdfs_grows_into_the_whole(empty_project, tmp_path):
    files = [paper(tmp_path / f"{n}.pdf", first=text(f"Paper {n}", 90, 70)) for n in range(4)]
    assert [import_paths(empty_project, files, sample=size and Sample(size)).queued for size in (1, 3, None)] == [
        1,
        2,
        1,
    ]


def test_refresh_reads_pdfs_again(empty_project, monkeypatch):
    monkeypatch.setattr(document_import, "READER_VERSION", 0)
    import_paths(empty_project, [DEMO_PDF])
    report = refresh(empty_project)
    assert (report.read, report.changed, counts(empty_project).pending) == (3, 0, 2)


def test_the_card_says_where_each_part_came_from(empty_project, tmp_path):
    renamed = write_zip(tmp_path / "z.zip", {f"mine_{number}.txt": PAGES[PASSING] for number in range(9)})
    import_paths(empty_project, [DEMO_PDF, renamed])
    accept_by_rule(empty_project)
    published = publish(empty_project, tmp_path / "set", ExportOptions(), Splitting(percents=(34, 33, 33)))
    card = (tmp_path / "set/README.md").read_text("utf-8")
    assert sum(papers for _, papers, _ in published.splits.values()) == 2
    assert ("| the papers' PDFs | CC BY 4\\.0 | 2 |" in card, "DocBank" in card) == (True, False)


def test_a_users_own_field_survives_a_later_field_of_its_name(empty_project, tmp_path):
    own = {"source": {"site": "mine"}, "title": 3, "bold": "none", "underlined": [[9, 9]]}
    assert import_paths(empty_project, [write_records(tmp_path / "r.jsonl", record(**own))]).problems == []
    assert own.items() <= records(empty_project)[0].items()
    publish(empty_project, tmp_path / "set", ExportOptions(), Splitting(percents=(100, 0, 0)))
    assert json.loads((tmp_path / "set/data/train.jsonl").read_text("utf-8"))["source"] is None


@pytest.fixture
def docbank(tmp_path):
    """Three pages of a paper. Its PDF is a later version, with a new first page and without the last."""
    grids = (ROWS, OTHER_ROWS, (("Gone", "Since"), ("Wok", "2019"), ("Urn", "2020")))
    texts = (
        PROSE,
        "Pans heat more slowly than kettles. Nobody was surprised by that result",
        "Some pots left our study early",
    )
    members = {
        f"1.tar_1701.00001.gz_main_{n}.txt": typeset.page_bytes(
            [*typeset.paragraph(words, 150), *typeset.caption(f"Table {n + 1}: Times.", 285), *typeset.table(300, rows)]
        )
        for n, (rows, words) in enumerate(zip(grids, texts, strict=True))
    }
    pages = [prose(words=texts[n]) + table(grids[n], caption=f"Table {n + 1}: Times.") for n in range(2)]
    (tmp_path / "1701.00001v2.pdf").write_bytes(pdf(prose(words="We begin anew. Table 2 is about frying"), *pages))
    with new_project(tmp_path / "p.db", sources=[write_zip(tmp_path / "z.zip", members)]) as project:
        yield project


@pytest.mark.parametrize("bring", [attach, import_paths])
def test_attached_pages_keep_their_ids_and_decided_ones_their_reading(docbank, tmp_path, bring):
    names = [f"1.tar_1701.00001.gz_main_{n}" for n in range(3)]
    accept(docbank, names[0])
    decided = state_of(docbank, names[0])
    assert missing_links(docbank) == ["https://arxiv.org/pdf/1701.00001"]
    report = bring(docbank, [tmp_path / "1701.00001v2.pdf"])
    assert (report.attached, report.read_from_pdf, report.unmatched, missing_links(docbank)) == (2, 1, names[2:], [])
    found = by_id(docbank)
    assert {name: each["source"] for name, each in found.items()} == dict(
        zip((f"{name}#1" for name in names), ("docbank", "pdf", "docbank"), strict=True)
    )
    assert (state_of(docbank, names[0]), found[f"{names[1]}#1"]["mentions"]) == (decided, ["Table 2 is about frying."])
    assert rendered(docbank, page_named(docbank, names[0]).id, 100).startswith(b"P6")
    assert bring(docbank, [tmp_path / "1701.00001v2.pdf"]).added == 0


def test_a_pdf_of_another_paper_is_not_attached(docbank):
    assert "arXiv id" in attach(docbank, [DEMO_PDF]).problems[0]
