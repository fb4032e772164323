"""`tbcap papers`, corrections of what it lists, the card's credits, and a user's own splits."""

import csv
import json

import pytest

from tbcap_tui.curation.dataset.paper_lists import read_splits, set_descriptions, write_papers
from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.descriptions import listed_papers
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.patch.applying import apply_patch
from tbcap_tui.curation.patch.writing import write_patch
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.errors import TbcapError
from tests.support import (
    DEMO_JATS,
    DEMO_ZIP,
    PAGES,
    PASSING,
    accept_by_rule,
    new_project,
    record,
    records,
    write_records,
    write_zip,
)

MOTHS = {
    "title": "Which porch lamps draw the fewest moths?",
    "authors": ["The Porch Lamp Survey Group"],
    "year": 2021,
    "doi": "10.0000/shed.2021.moths",
    "url": "https://doi.org/10.0000/shed.2021.moths",
    "licence": "CC BY 4.0",
}


@pytest.fixture
def moths(tmp_path):
    with new_project(tmp_path / "p.db", sources=[DEMO_JATS]) as project:
        yield project


def paper(project, name="moths"):
    return next(each for each in listed_papers(project) if each["paper"] == name)


def correct(project, text, encoding="utf-8"):
    path = project.path.with_name("set.csv")
    path.write_bytes(text.encode(encoding))
    return set_descriptions(project, path)


def test_papers_and_their_records_know_who_they_are(moths):
    import_paths(moths, [DEMO_ZIP])
    assert paper(moths) == {"paper": "moths", **MOTHS, "tables": 3, "missing": []}
    assert [paper(moths, "0000.00003")[name] for name in ("url", "missing")] == [
        "https://arxiv.org/abs/0000.00003",
        ["Table 4"],
    ]
    accept_by_rule(moths)
    first = next(each for each in records(moths) if each["paper"] == "moths")
    assert (MOTHS.items() <= first.items(), first["section"], first["source"], first["box"]) == (
        True,
        "Lamps and traps",
        "jats",
        None,
    )


def test_the_list_comes_back_from_a_spreadsheet_unchanged(moths, tmp_path):
    correct(moths, 'paper,title\nmoths,"=HYPERLINK(""x""), é"\n')
    write_papers(moths, tmp_path / "all.csv")
    rows = [*csv.reader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines())]
    assert (rows[1][1], set_descriptions(moths, tmp_path / "all.csv")) == ('\'=HYPERLINK("x"), é', 0)


@pytest.mark.parametrize(
    "text",
    [
        "paper,year,authors,licence\nmoths,2020,A. One; B. Two,\n",
        '\ufeffMy papers;;\r\n\r\nPaper;YEAR;Authors;License\r\nmoths;2020,0;"A. One; B. Two";\r\n;;;\r\n',
        "authors\tpaper\tyear\tlicence\rA. One;B. Two\t moths \t2020\t\r",
    ],
)
def test_a_correction_is_read_however_it_was_saved_and_is_undone(moths, text):
    assert correct(moths, text) == 1
    corrected = paper(moths)
    assert corrected == paper(moths) | MOTHS | {"year": 2020, "authors": ["A. One", "B. Two"], "licence": None}
    assert (undo(moths).message, MOTHS.items() <= paper(moths).items()) == ("Undid the description of 1 paper", True)
    undo(moths, redo=True)
    assert paper(moths) == corrected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("paper,year\nmoths,2020\nbats,2020\n", "set.csv:3: this project has no paper bats"),
        ("paper,year\nmoths,spring\n", "set.csv:2: the year"),
        ("paper,url\nmoths,javascript:x\n", "set.csv:2: an address"),
        ("paper,title\nmoths,Lamps, moths\n", "set.csv:2: more cells"),
        ("name,year\nmoths,2020\n", "set.csv:1: no header"),
        ("paper,title\nmoths,é\n", "set.csv:2: not UTF-8"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(moths, text, words):
    with pytest.raises(TbcapError, match=words):
        correct(moths, text, "cp1252")
    assert MOTHS.items() <= paper(moths).items()


def test_an_arxiv_id_that_a_spreadsheet_took_for_a_number_is_known(empty_project, tmp_path):
    import_paths(empty_project, [write_zip(tmp_path / "z.zip", {"1.tar_1701.04170.gz_a_1.txt": PAGES[PASSING]})])
    assert (correct(empty_project, "paper,year\n1701.0417,2017\n"), paper(empty_project, "1701.04170")["year"]) == (
        1,
        2017,
    )


def test_a_correction_replaces_what_an_imported_record_came_with(empty_project, tmp_path):
    import_paths(empty_project, [write_records(tmp_path / "r.jsonl", record(paper="own", year=1999, title="Kept"))])
    correct(empty_project, "paper,year,title\nown,2001,Kept\n")
    assert [records(empty_project)[0][name] for name in ("year", "title")] == [2001, "Kept"]


def test_corrections_merge_field_by_field_and_a_dispute_is_told(moths, tmp_path):
    with new_project(tmp_path / "2.db", "second", [DEMO_JATS]) as other:
        correct(moths, "paper,year,title\nmoths,2019,Lamps\n")
        correct(other, "paper,year,licence\nmoths,2020,CC0\n")
        assert "the year of moths differently" in str(merge(moths, other.path))
        merge(other, moths.path)
        assert paper(moths) == paper(other) == paper(moths) | {"year": 2020, "title": "Lamps", "licence": "CC0"}
        assert "someone else has changed it" in undo(moths).message


def test_a_patch_carries_corrections_and_replaces_none_of_ones_own(moths, tmp_path):
    correct(moths, "paper,year,title\nmoths,2019,Lamps\n")
    write_patch(moths, tmp_path / "work.patch")
    with new_project(tmp_path / "2.db", "second", [DEMO_JATS]) as other:
        correct(other, "paper,year\nmoths,2020\n")
        assert apply_patch(other, tmp_path / "work.patch").problems == [
            "moths: kept your own year, where the patch has another"
        ]
        assert [paper(other)[name] for name in ("year", "title")] == [2020, "Lamps"]
        undo(other)
        assert paper(other)["title"] == MOTHS["title"]


def test_the_card_credits_each_paper_and_warns_of_its_terms(moths, tmp_path):
    correct(moths, "paper,licence,title\nmoths,CC BY-NC-ND 4.0,Lamps <b>[and]</b> moths\n")
    accept_by_rule(moths)
    published = publish(moths, tmp_path / "set", ExportOptions(), Splitting())
    assert (
        r"- moths: The Porch Lamp Survey Group (2021). Lamps \<b\>\[and\]\</b\> moths. "
        "<https://doi.org/10.0000/shed.2021.moths>. "
        r"[CC BY\-NC\-ND 4\.0](https://creativecommons.org/licenses/by-nc-nd/4.0/)."
    ) in (tmp_path / "set/README.md").read_text("utf-8")
    assert any("forbids sharing adapted material" in line for line in published.lines())


def test_publish_takes_a_users_own_splits(moths, tmp_path):
    import_paths(moths, [DEMO_ZIP])
    accept_by_rule(moths)
    (tmp_path / "splits.csv").write_text("Split;Paper\nDev;moths\ntest;0000.00001\ntrain;elsewhere\n", "utf-8")
    published = publish(
        moths, tmp_path / "set", ExportOptions(), Splitting(given=read_splits(moths, tmp_path / "splits.csv"))
    )
    files = {path.stem: path.read_text("utf-8").splitlines() for path in (tmp_path / "set/data").glob("*.jsonl")}
    assert {split: {json.loads(line)["paper"] for line in lines} for split, lines in files.items()} == {
        "validation": {"moths"},
        "test": {"0000.00001"},
    }
    assert "of papers that the file of splits lacks" in str(published.report)


@pytest.mark.parametrize(
    ("rows", "words"), [("moths,trian", ":2: the split should"), ("moths,test\nmoths,train", ":3: moths is in two")]
)
def test_a_bad_split_is_named(moths, tmp_path, rows, words):
    (tmp_path / "splits.csv").write_text(f"paper,split\n{rows}\n", "utf-8")
    with pytest.raises(TbcapError, match=words):
        read_splits(moths, tmp_path / "splits.csv")
