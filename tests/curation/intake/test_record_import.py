import gzip
import json
import tracemalloc

import pytest

from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.intake import json_values
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.record_files import read_records
from tbcap_tui.curation.team.merging import merge
from tests.support import PASSING, accept_by_rule, edit, new_project, record, records, write_records

ONE, TWO = record("a", page="p"), record("b", page="p", rows=[["x"]], sentences=["Other."])


def test_records_as_other_tools_write_them(empty_project, tmp_path):
    lines = [
        '{"id": 7, "caption": [], "sentences": [], "rows": [["a", null], [0.90, 3]], '
        '"header_rows": null, "spans": null}',
        json.dumps(record("b", header_rows="2", page="1.tar_1701.04170.gz_x_1", paper=1701.0417)),
    ]
    (path := tmp_path / "in.JSONL.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    assert import_paths(empty_project, [path]).problems == []
    second, first = records(empty_project)
    assert (first["id"], first["rows"], first["header_rows"]) == ("7", [["a", ""], ["0.90", "3"]], 1)
    assert (second["header_rows"], second["paper"]) == (2, "1701.04170")
    path.write_bytes(path.read_bytes()[:-9])
    assert "not a whole gzip file" in import_paths(empty_project, [path]).problems[0]


@pytest.mark.parametrize("files", [[[{**ONE, "rows": 5}, TWO], [ONE, TWO]], [[ONE], [TWO]], [[ONE, record("c"), TWO]]])
def test_a_page_is_completed_by_a_later_record(empty_project, tmp_path, files):
    for number, given in enumerate(files):
        report = import_paths(empty_project, [write_records(tmp_path / f"{number}.jsonl", *given)])
    assert report.problems == []
    with new_project(tmp_path / "clean.db", sources=[write_records(tmp_path / "all.jsonl", ONE, TWO)]) as clean:
        assert [each for each in records(empty_project) if each["page"] == "p"] == records(clean)
        merge(empty_project, clean.path)
    again = import_paths(empty_project, [tmp_path / "all.jsonl"])
    assert (again.records, again.problems) == (0, [])


def test_completing_a_page_keeps_its_edits(empty_project, tmp_path):
    import_paths(empty_project, [write_records(tmp_path / "1.jsonl", ONE)])
    edit(empty_project, "p", edit_cell, 1, 0, 0, "mine")
    assert import_paths(empty_project, [write_records(tmp_path / "2.jsonl", ONE, TWO)]).problems == []
    assert [each["rows"][0][0] for each in records(empty_project)] == ["mine", "x"]


@pytest.mark.parametrize("id", ["a", f"{PASSING}#1"])
def test_an_id_that_another_page_has_is_refused(project, tmp_path, id):
    import_paths(project, [write_records(tmp_path / "1.jsonl", ONE)])
    (problem,) = import_paths(project, [write_records(tmp_path / "2.jsonl", record(id, page="other"))]).problems
    assert "2.jsonl:1: an earlier record has the same id" in problem


def test_a_colleagues_export_is_refused_with_a_way_on(project, copy_of_demo, tmp_path):
    accept_by_rule(other := copy_of_demo("second"))
    export(other, path := tmp_path / "theirs.json", ExportOptions())
    assert all(
        "tbcap merge" in each and "tbcap patch" in each for each in import_paths(project, [path]).problems or [""]
    )
    assert import_paths(other, [path]).problems == []


@pytest.mark.parametrize("form", ["{big}\n{good}\n", "[\n{big},\n{good}\n]"])
def test_a_record_past_the_limit_is_refused_before_it_is_parsed(tmp_path, form):
    big = json.dumps(record(rows=[[]])).replace("[[]]", "[" + "[]," * 15_000_000 + "[]]")
    (path := tmp_path / "in.json").write_text(form.format(big=big, good=json.dumps(ONE)))
    problems = []
    tracemalloc.start()
    found, peak = [each for _, each in read_records(path, problems)], tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found, [each.partition(": ")[2] for each in problems]) == ([ONE], ["a record is limited to 16 MB"])
    assert peak < 100 * 2**20


@pytest.mark.parametrize("chunk", [2, 7, 50])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_record_can_straddle_any_edge_of_the_window(tmp_path, monkeypatch, chunk, indent):
    given = [record(str(n), caption=['a "{" \\', "é}"], own={"n": [1.5, None]}) for n in range(3)]
    (path := tmp_path / "in.json").write_text(json.dumps(given, indent=indent, ensure_ascii=False), "utf-8")
    monkeypatch.setattr(json_values, "_CHUNK", chunk)
    problems = []
    assert ([each for _, each in read_records(path, problems)], problems) == (given, [])
