"""`verify` with the real models."""

import json
from dataclasses import replace

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

from tbcap_tui.cli.group import tbcap
from tbcap_tui.curation.edits import decisions, grid_edits, table_edits
from tbcap_tui.curation.edits.second_choices import second_choice
from tbcap_tui.curation.edits.undo import undo
from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.refreshing import refresh
from tbcap_tui.curation.intake.removing import remove
from tbcap_tui.curation.open_doubts import dismiss, open_doubts
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.pictures import refer_to_pictures
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import PageChanged, save
from tbcap_tui.curation.status import status
from tbcap_tui.curation.summary import summarise
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.curation.verifying.checking import checked_tables, objections_to, of_second_reader
from tbcap_tui.curation.verifying.job import verify
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.models import downloads
from tbcap_tui.paper.reading import Reading
from tbcap_tui.store import pages, queue
from tbcap_tui.witnesses.second_reader import looking
from tbcap_tui.witnesses.second_reader.looking import Models, SecondReader
from tests.curation.twins.keyed_in import changed, jats, printed
from tests.layout.typeset import ROWS
from tests.sources.pdf.printer import pdf, table
from tests.support import DEMO_PDF, accept, accept_by_rule, edit, edit_region, sheet_of, state_of, write_zip
from tests.tui.driver import WIDE, running


@pytest.fixture(scope="module")
def reader():
    with SecondReader(threads=1) as loaded:
        yield loaded


@pytest.fixture
def one_table(empty_project, tmp_path):
    import_paths(empty_project, [printed(tmp_path / "p.pdf")])
    return empty_project


def propose(project, name, change):
    """As a worse reader would have."""
    page = page_named(project, name)
    reading = change(page.state.reading)
    with project.db.writing() as tx:
        pages.put_proposal(tx, page.id, 0, READING_JSON.dump_json(reading).decode())
        pages.by_id(tx, page.id).reader_version = 0
        summarise(tx, replace(page, state=replace(page.state, reading=reading)))


def columns_joined(reading):
    rows = tuple((row[0], f"{row[1]} {row[2]}") for row in ROWS)
    return replace(reading, tables=(replace(reading.tables[0], rows=rows, stated=True),))


def kinds(project, name="p_1"):
    return [doubt.kind for doubt in open_doubts(state_of(project, name))]


def without_models(monkeypatch):
    monkeypatch.setattr(looking, "ModelProcess", None)
    return SecondReader()


def test_only_a_confirmed_page_is_accepted_as_verified_and_nothing_is_done_twice(one_table, reader):
    assert accept_by_rule(one_table, verified=True) == 0
    report = verify(one_table, reader)
    assert (report.pages, report.confirmed, report.differing, status(one_table)["verified"]) == (1, 1, 0, 1)
    assert (str(verify(one_table, reader)), accept_by_rule(one_table, verified=True)) == (
        "No page is left to verify.",
        1,
    )
    assert (verify(one_table, reader).pages, [found for _, found in checked_tables(one_table)]) == (0, [[]])
    remove(one_table, ["p"], force=True)
    assert status(one_table)["pages"] == 0


def test_a_wrong_grid_is_doubted_and_its_second_choice_is_right(one_table, reader):
    propose(one_table, "p_1", columns_joined)
    held = page_named(one_table, "p_1")
    assert (verify(one_table, reader).differing, kinds(one_table)) == (1, ["second_grid"])
    with pytest.raises(PageChanged, match="just raised a doubt"):
        save(one_table, held, decisions.accept(held.state, "first"))
    choice = second_choice(state_of(one_table, "p_1"), 1, (1, 1))
    edit(one_table, "p_1", lambda state: choice.take())
    assert (state_of(one_table, "p_1").table(1).rows, kinds(one_table)) == (ROWS, [])


def test_a_page_that_was_accepted_before_stays_and_is_suspect(one_table, reader, monkeypatch):
    propose(one_table, "p_1", columns_joined)
    accept_by_rule(one_table, sure=True)
    before = page_named(one_table, "p_1")
    assert (verify(one_table, reader).contradicted, page_named(one_table, "p_1")) == (1, before)
    assert ["second reader sees other columns" in found[-1] for _, found in checked_tables(one_table)] == [True]
    with one_table.db.reading() as tx:
        assert queue.count(tx, queue.Selection(show="suspect")) == 1
    undo(one_table)
    assert (accept_by_rule(one_table, sure=True), len(objections_to(one_table, page_named(one_table, "p_1")))) == (0, 1)
    assert (verify(one_table, without_models(monkeypatch)).differing, kinds(one_table)) == (1, ["second_grid"])


def test_an_accept_that_is_merged_in_does_not_end_the_doubt(one_table, reader, tmp_path):
    propose(one_table, "p_1", columns_joined)
    with Project.open(one_table.back_up(tmp_path / "other.db"), "second") as other:
        accept(other, "p_1")
    verify(one_table, reader)
    merge(one_table, tmp_path / "other.db")
    with one_table.db.reading() as tx:
        assert queue.count(tx, queue.Selection(show="suspect")) == 1
    assert ["second reader" in found[-1] for _, found in checked_tables(one_table)] == [True]


def test_an_edit_of_another_table_leaves_the_objection_and_a_dismissal_ends_it(one_table, reader):
    def with_another(reading):
        (joined,) = columns_joined(reading).tables
        return replace(reading, tables=(joined, replace(joined, id=2, box=None)))

    propose(one_table, "p_1", with_another)
    edit(one_table, "p_1", grid_edits.edit_cell, 2, 1, 1, "9")
    assert verify(one_table, reader).contradicted == 1
    (doubt,) = of_second_reader(one_table, page_named(one_table, "p_1"))
    assert (doubt.kind, doubt.table) == ("second_grid", 1)
    edit(one_table, "p_1", dismiss, [doubt])
    assert objections_to(one_table, page_named(one_table, "p_1")) == []


def test_an_edit_ends_the_confirmation_and_verify_leaves_it_alone(one_table, reader):
    verify(one_table, reader)
    edit(one_table, "p_1", grid_edits.merge_lines, 1, "column", 1)
    before = page_named(one_table, "p_1")
    verify(one_table, reader)
    assert (page_named(one_table, "p_1"), before.state.table(1).confirmed_by) == (before, "")


def test_refresh_judges_by_what_is_stored(one_table, reader, monkeypatch):
    propose(one_table, "p_1", columns_joined)
    verify(one_table, reader)
    refresh(one_table, 1)
    assert (state_of(one_table, "p_1").table(1).confirmed_by, kinds(one_table)) == ("model", [])
    assert verify(one_table, without_models(monkeypatch)).pages == 0


def test_each_model_keeps_its_results(one_table, reader, monkeypatch, tmp_path):
    (tmp_path / "own").symlink_to(downloads.fetch_model(Models.model, print))
    verify(one_table, reader)
    with SecondReader(Models(str(tmp_path / "own")), 1) as other:
        assert verify(one_table, other).confirmed == 1
    assert verify(one_table, without_models(monkeypatch)).confirmed == 1


def test_it_goes_on_where_it_was_stopped(empty_project, reader):
    import_paths(empty_project, [DEMO_PDF])
    done = []
    with pytest.raises(Cancelled):
        verify(
            empty_project,
            reader,
            lambda stage, count, total: done.append(total),
            lambda: has_seen_a_page(empty_project),
        )
    assert verify(empty_project, reader).pages == done[-1] - 1 > 0


def has_seen_a_page(project):
    with project.db.reading() as tx:
        return tx.connection().exec_driver_sql("SELECT count(*) FROM sighting").scalar() > 0


@pytest.mark.parametrize("markup_first", [True, False])
def test_the_models_word_does_not_outweigh_the_markups(one_table, reader, tmp_path, markup_first):
    steps = [
        lambda: import_paths(one_table, [jats(tmp_path / "p.xml", changed(1, 1, "1.6"))]),
        lambda: verify(one_table, reader),
    ]
    for step in steps[:: 1 if markup_first else -1]:
        step()
    assert (kinds(one_table), state_of(one_table, "p_1").table(1).confirmed_by) == (["differs"], "")


def test_a_table_that_was_missed_joins_the_queue_and_its_doubt_ends_when_it_is_added(empty_project, reader):
    import_paths(empty_project, [DEMO_PDF])
    name = next(f"kettles_{n}" for n in range(4) if len(state_of(empty_project, f"kettles_{n}").reading.tables) == 1)
    rows = state_of(empty_project, name).table(1).rows
    propose(empty_project, name, lambda reading: Reading(sentences=reading.sentences))
    verify(empty_project, reader)
    assert kinds(empty_project, name) == []
    assert verify(empty_project, reader, all_pages=True).unread == 1
    (doubt,) = open_doubts(state_of(empty_project, name))
    assert (doubt.kind, status(empty_project)["missing_tables"]) == ("unread_table", 1)
    edit_region(empty_project, name, table_edits.add_table, doubt.box, 1)
    assert (state_of(empty_project, name).table(1).rows, kinds(empty_project, name)) == (rows, ["no_caption"])


@pytest.mark.parametrize("turn", ["0 1 -1 0 792 0", "0 -1 1 0 -180 700"], ids=["upwards", "downwards"])
def test_a_sideways_table_is_shown_upright(empty_project, reader, tmp_path, turn):
    (tmp_path / "p.pdf").write_bytes(pdf(f"q {turn} cm\n{table()}Q\n"))
    import_paths(empty_project, [tmp_path / "p.pdf"])
    propose(empty_project, "p_0", columns_joined)
    verify(empty_project, reader)
    assert state_of(empty_project, "p_0").table(1).doubts[-1].rival.rows == ROWS


def test_docbanks_pages_need_their_pictures(one_table, copy_of_demo, reader, tmp_path):
    tokens = sheet_of(one_table, "p_1").tokens
    lines = "".join("\t".join(map(str, (*token[:5], 0, 0, 0, "CMR10", "paragraph"))) + "\n" for token in tokens)
    name, project = "1.tar_0000.00009.gz_pots_1", copy_of_demo()
    import_paths(project, [write_zip(tmp_path / "more.zip", {f"{name}.txt": lines})])
    assert "Passed over 11 pages with no picture" in str(verify(project, reader))
    (tmp_path / "pictures").mkdir()
    pypdfium2.PdfDocument(tmp_path / "p.pdf")[1].render(2).to_pil().save(tmp_path / "pictures" / f"{name}_ori.jpg")
    refer_to_pictures(project, tmp_path / "pictures")
    report = verify(project, reader)
    assert (report.confirmed, report.pictureless) == (1, 10)
    (tmp_path / "blank").mkdir()
    Image.new("RGB", (1224, 1584), "white").save(tmp_path / "blank" / f"{name}.png")
    refer_to_pictures(project, tmp_path / "blank")
    assert accept_by_rule(project, verified=True) == 0
    assert (verify(project, reader).pages, state_of(project, name).table(1).confirmed_by) == (1, "")


def test_inspect_verifies_without_a_project(tmp_path):
    result = CliRunner().invoke(tbcap, ["inspect", "--json", "--verify", str(printed(tmp_path / "p.pdf"))])
    tables = [[each["confirmed_by"] for each in json.loads(line)["tables"]] for line in result.stdout.splitlines()]
    assert (result.exit_code, tables) == (0, [[], ["model"]])


def test_a_model_of_another_kind_is_named(one_table):
    with SecondReader(Models(Models.finder), 1) as wrong, pytest.raises(TbcapError, match="finds a table column"):
        verify(one_table, wrong)


def test_without_torch_the_command_that_adds_it_is_named(monkeypatch):
    monkeypatch.setattr(downloads, "find_spec", lambda name: None)
    with pytest.raises(TbcapError, match="make models"):
        SecondReader()


async def test_it_runs_behind_the_review_screen(one_table):
    async with running(one_table, size=WIDE) as app:
        await app.press("Y", "t", "escape")
        await app.background_done()
        assert ("✓ second reader" in app.text, "+ p" in app.text, "confirms 1" in app.text) == (True, True, True)
