"""Exports, and importing them."""

import json
from importlib import resources

import jsonschema
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.dataset.examples import Training
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.schema import record_schema
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import edit_body, edit_caption, link
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.record_files import read_records
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.saving import save
from tbcap_tui.errors import Cancelled, TbcapError
from tests.support import (
    CONTINUED,
    HOSTILE,
    LONG,
    NO_TABLE,
    PAGES,
    PASSING,
    SPANNING,
    TWO_COLUMNS,
    TWO_TABLES,
    accept,
    accept_by_rule,
    edit,
    record,
    records,
    state_of,
    write_records,
    write_zip,
)

DRAFT = Generated(recipe="best", signature="recipe:best", retrieved=["A sentence."], input="the input", text="A draft.")


def table_of(project, name):
    return accepted_table(project, page_named(project, name), 1)


@pytest.fixture
def curated(project):
    edit(project, PASSING, edit_cell, 1, 1, 0, HOSTILE + "\u2028\x85")
    edit(project, TWO_COLUMNS, decisions.overrule, "one_column")
    edit(project, SPANNING, link, 1, None)
    accept(project, PASSING, TWO_COLUMNS, SPANNING)
    accept_by_rule(project)
    drafts.save_draft(project, table_of(project, PASSING), DRAFT, "page")
    return project


def test_records_say_what_was_curated(curated):
    by_id = {each["id"]: each for each in records(curated)}
    assert list(by_id) == sorted(by_id)
    edited, overruled, uncaptioned = (by_id[f"{name}#1"] for name in (PASSING, TWO_COLUMNS, SPANNING))
    assert (edited["edited"], edited["decided_by"], edited["paper"]) == (True, "first", "0000.00001")
    assert (overruled["overruled"], overruled["filters"]["one_column"], overruled["edited"]) == (
        ["one_column"],
        True,
        False,
    )
    assert (uncaptioned["caption"], uncaptioned["label"], uncaptioned["caption_box"]) == ([], None, None)
    assert (by_id[f"{CONTINUED}#1"]["continues"], by_id[f"{LONG}#1"]["decided_by"]) == (f"{LONG}#1", "rule:all")
    assert set(edited["mentions"]) & set(state_of(curated, NO_TABLE).reading.sentences)


@pytest.mark.parametrize("word", ["Table", "table", "TABLE", "Tab.", "Tbl.", "tbl"])
def test_a_mention_on_a_page_that_was_never_read_is_found_however_it_is_spelled(empty_project, tmp_path, word):
    pages = {f"{PASSING}.txt": PAGES[PASSING], f"{NO_TABLE}.txt": PAGES[NO_TABLE].replace(b"Table", word.encode())}
    import_paths(empty_project, [write_zip(tmp_path / "pages.zip", pages)])
    accept(empty_project, PASSING)
    [exported] = records(empty_project)
    [mention] = set(exported["mentions"]) - set(exported["sentences"])
    assert f"{word} 1" in mention


@pytest.mark.parametrize("name", ["out.json", "OUT.JSONL"])
def test_an_export_comes_back_the_same(curated, empty_project, tmp_path, name):
    assert export(curated, tmp_path / name, ExportOptions()).written == 12
    assert import_paths(empty_project, [tmp_path / name]).records == 12
    export(empty_project, tmp_path / f"again-{name}", ExportOptions())
    assert (tmp_path / f"again-{name}").read_bytes() == (tmp_path / name).read_bytes()
    for project in (curated, empty_project):
        report = import_paths(project, [tmp_path / name])
        assert (report.added, report.unchanged, report.problems) == (0, 10, [])
    table = pandas.read_json(tmp_path / name, lines=name.endswith("L"), dtype=False)
    assert table["rows"][0][1][0] == HOSTILE + "\u2028\x85".strip()
    assert "\x1b" not in (tmp_path / name).read_text("utf-8")


def test_every_record_fits_the_shipped_schema(curated):
    shipped = json.loads(resources.files("tbcap_tui").joinpath("record.schema.json").read_text("utf-8"))
    assert shipped == record_schema(), "run: tbcap schema > tbcap_tui/record.schema.json"
    for each in records(curated, training=Training(RECIPES["paper-t5"])) + records(curated):
        jsonschema.validate(each, shipped)
        assert set(each) <= set(shipped["properties"])


def test_an_export_counts_what_it_leaves_out(project, tmp_path):
    edit(project, TWO_TABLES, decisions.toggle_left_out, 2)
    edit(project, SPANNING, link, 1, None)
    edit(project, LONG, decisions.reject, "first")
    accept(project, PASSING, TWO_TABLES, SPANNING)
    assert str(export(project, tmp_path / "out.json", ExportOptions(strict=True))) == (
        "Wrote 1 table. Left out 11 tables: 7 on pending pages, 1 on rejected pages, 1 left out by a curator, "
        "1 with no caption, 1 failing a filter."
    )


def test_a_training_export_keeps_the_target_out_of_the_input(curated):
    examples = records(curated, training=Training(RECIPES["paper-t5"]))
    assert [each["id"] for each in examples] == [each["id"] for each in records(curated, least_sentences=2)] != []
    for each in examples:
        assert each["target"] == " ".join(each["caption"][1:])
        assert each["input"].endswith(each["caption"][0])
        assert each["caption"][1] not in each["input"]


def test_a_failed_export_leaves_the_old_file(project, tmp_path):
    target = tmp_path / "out" / "out.json"
    target.parent.mkdir()
    target.write_text("whole")
    with pytest.raises(TbcapError, match=r"No accepted table.*12 on pending pages"):
        export(project, target, ExportOptions())
    accept_by_rule(project)
    with pytest.raises(Cancelled):
        export(project, target, ExportOptions(), cancelled=iter([False, False, True]).__next__)
    assert [(path, path.read_text()) for path in target.parent.iterdir()] == [(target, "whole")]


def test_an_export_never_overwrites_the_project(curated, tmp_path):
    (tmp_path / "soft.json").symlink_to(curated.path)
    (tmp_path / "hard.json").hardlink_to(curated.path)
    for name in ("soft.json", "hard.json"):
        with pytest.raises(TbcapError, match="project itself"):
            export(curated, tmp_path / name, ExportOptions())


def test_an_edit_makes_a_draft_stale_and_taking_it_back_revives_it(curated, tmp_path):
    caption = table_of(curated, PASSING).caption
    edit(curated, PASSING, edit_caption, 1, caption.label, ["Another caption."])
    assert export(curated, tmp_path / "out.json", ExportOptions()).stale_captions == 1
    assert records(curated)[0]["generated"] == []
    edit(curated, PASSING, edit_caption, 1, caption.label, caption.sentences)
    assert records(curated)[0]["generated"][0]["text"] == "A draft."


def test_other_pages_outdate_only_unkept_drafts_that_read_them(curated):
    table = table_of(curated, PASSING)
    wide, kept = (Generated(**{**dict(DRAFT), "signature": name}) for name in ("wide", "kept"))
    for draft in (wide, kept):
        drafts.save_draft(curated, table, draft, "paper")
    save(curated, table.page, drafts.keep(table, kept, "My words."))
    edit(curated, NO_TABLE, edit_body, ["Other text."])
    found = drafts.drafts_of(curated, table_of(curated, PASSING))
    assert found == ([DRAFT, kept.model_copy(update={"kept": "My words."})], 1)
    assert table_of(curated, PASSING).reference("continue") == table.reference("continue")


def test_a_minimal_record_is_enough_and_fails_strict(empty_project, tmp_path):
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", record(source={"set": "dev"}, header_rows=1.0))])
    (out,) = records(empty_project)
    assert out | record(source={"set": "dev"}, header_rows=1.0) == out
    assert out["filters"] == {"one_column": None, "single_table": None, "three_sentences": None}
    assert records(empty_project, strict=True) == []


def test_records_of_one_page_keep_their_own_fields_until_edited(empty_project, tmp_path):
    draft = {"recipe": "theirs", "text": "Old."}
    first = record("a", page="p", decided_by="one", generated=[draft])
    second = record(
        "b", page="p", decided_by="two", sentences=["Mine."], rows=[["ragged"], ["x", "y"]], generated=[draft]
    )
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", first, second)])
    assert [out | stated == out for out, stated in zip(records(empty_project), (first, second), strict=True)] == [
        True,
        True,
    ]
    edit(empty_project, "p", edit_cell, 2, 0, 1, "new")
    one, two = records(empty_project)
    assert (one["generated"], two["generated"], two["rows"]) == ([draft], [], [["ragged", "new"], ["x", "y"]])


def read(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    problems = []
    return [value for _, value in read_records(path, problems)], [p.removeprefix(str(path)) for p in problems]


GOOD = json.dumps(record())


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{GOOD}\r\n\r\n{GOOD}",
        f"[{GOOD},\r{GOOD}]",
        json.dumps([record()] * 2, indent=2),
        f"\n{GOOD}\n{GOOD}\n\n",
    ],
)
def test_arrays_and_lines_are_told_apart_by_content(tmp_path, text):
    assert read(tmp_path / "x.json", text) == ([record()] * 2, [])


@pytest.mark.parametrize(
    ("text", "good", "problem"),
    [
        (f"{GOOD}\n{{oops}}\n{GOOD}", 2, ":2: not valid JSON"),
        (f"{GOOD[:30]}\n{GOOD}", 1, ":1: not valid JSON"),
        (f"My tables\n\n{GOOD}", 1, ":1: not valid JSON"),
        (f'{GOOD}\n\n{{"id": "x"}}', 1, ":3: caption: Field required"),
        (f"[\n{GOOD},\n{json.dumps(record(rows=[[[1]]]))}\n]", 1, ":3: rows.0.0: Input should be a valid string"),
        (json.dumps(record(spans=[[0, 0, 1, 3]])), 0, ":1: record: Value error, the span"),
        (json.dumps(record(extra=float("nan"))), 0, ":1: NaN"),
        (json.dumps(record(caption=["\ud800"])), 0, ":1: record: Invalid JSON"),
        (f"[\n{GOOD},\n", 1, ":3: the file ends before its array does"),
        ("[1]", 0, ":1: a record should be a JSON object"),
        ("[" * 100_000, 0, ":1: not valid JSON (nested too deeply"),
        ("[]", 0, ":1: holds no records"),
        (GOOD.encode("utf-16"), 0, ":1: not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_record_is_named_with_its_line(tmp_path, text, good, problem):
    values, (found,) = read(tmp_path / "x.json", text)
    assert len(values) == good
    assert found.startswith(problem)


def test_two_records_with_one_id_are_reported(empty_project, tmp_path):
    path = write_records(tmp_path / "in.jsonl", record(), record(), record(caption=[]))
    report = import_paths(empty_project, [path])
    assert (report.records, [problem.split(": ")[0] for problem in report.problems]) == (1, [f"{path}:3"])


@given(st.lists(st.tuples(st.integers(0, 2 * len(GOOD)), st.sampled_from('{}[]",:\n\\1')), max_size=4), st.booleans())
def test_a_damaged_export_gives_records_or_problems(tmp_path, damage, as_array):
    text = f"[{GOOD},\n{GOOD}]" if as_array else f"{GOOD}\n{GOOD}\n"
    for position, character in damage:
        text = text[:position] + character + text[position + 1 :]
    values, problems = read(tmp_path / "x.json", text)
    assert len(values) == 2 or problems


def test_an_imported_record_whose_body_is_cut_fails_the_filter(empty_project, tmp_path):
    passing = dict.fromkeys(("one_column", "single_table", "three_sentences"), True)
    given = record(sentences=["One.", "Two.", "Three."], filters=passing)
    import_paths(empty_project, [write_records(tmp_path / "r.jsonl", given)])
    edit(empty_project, "t1", edit_body, ["One."])
    assert records(empty_project, strict=True) == []
    assert records(empty_project)[0]["filters"] == {**passing, "three_sentences": False}
    undo(empty_project)
    assert len(records(empty_project, strict=True)) == 1
