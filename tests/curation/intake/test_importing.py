from dataclasses import replace

import pytest

from tbcap_tui.curation import views
from tbcap_tui.curation.edits.caption_edits import link
from tbcap_tui.curation.edits.decisions import flag
from tbcap_tui.curation.intake import importing, refreshing
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.intake.sampling import Sample
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.status import counts
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.sources.docbank import source as sources
from tbcap_tui.store import pages
from tests.support import (
    DEMO_ZIP,
    NO_TABLE,
    PAGES,
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    edit,
    new_project,
    sheet_of,
    state_of,
    write_many_papers,
    write_zip,
)


def queued_names(project):
    return [entry.name for entry in views.entries(project, views.page_ids(project, views.View())).values()]


def test_every_page_is_stored_and_table_pages_are_queued(project):
    assert counts(project)[:2] == (12, 10)
    assert len(sheet_of(project, NO_TABLE).tokens) == PAGES[NO_TABLE].count(b"\n")


def test_importing_again_changes_nothing(project, tmp_path):
    accept(project, PASSING)
    (tmp_path / f"{PASSING}.TXT").write_bytes(b"\xef\xbb\xbf" + PAGES[PASSING].replace(b"\r\n", b"\n"))
    project.close()
    before = project.path.read_bytes()
    report = import_paths(project, [DEMO_ZIP, tmp_path / f"{PASSING}.TXT"])
    project.close()
    assert (report.added, report.unchanged, report.problems) == (0, 13, [])
    assert project.path.read_bytes() == before


def test_a_page_with_other_content_is_reported_and_overwrites_nothing(project, tmp_path):
    accept(project, PASSING)
    before = state_of(project, PASSING), sheet_of(project, PASSING)
    (problem,) = import_paths(project, [write_zip(tmp_path / "new.zip", {f"{PASSING}.txt": PAGES[SPANNING]})]).problems
    assert "differs" in problem
    assert (state_of(project, PASSING), sheet_of(project, PASSING)) == before


def test_a_bad_file_is_named_and_the_rest_is_imported(empty_project, tmp_path):
    members = {
        "bad.txt": PAGES[NO_TABLE].replace(b"\r\n", b"\r\noops\t1\r\n", 1),
        "renamed.txt": PAGES[PASSING],
        "again/renamed.txt": PAGES[PASSING],
        "README.txt": b"Pages for my thesis.",
        f"{SPANNING}.txt": b"<html>Not found</html>",
        "empty.txt": b"",
    }
    report = import_paths(empty_project, [write_zip(tmp_path / "z.zip", members)])
    assert (report.added, report.queued, report.unchanged, report.other_files) == (2, 1, 1, 1)
    assert [problem.split(": ")[0].rpartition("/")[2] for problem in report.problems] == [
        "bad.txt:2",
        f"{SPANNING}.txt:1",
    ]


def test_a_stopped_import_goes_on_and_processes_give_the_same_result(empty_project, tmp_path):
    archive = write_many_papers(tmp_path / "many.zip", 140)
    with pytest.raises(Cancelled):
        import_paths(empty_project, [archive], workers=1, cancelled=lambda: counts(empty_project).pages > 0)
    stored = counts(empty_project).pages
    report = import_paths(empty_project, [archive], workers=2)
    assert 0 < stored < 420
    assert (report.unchanged, report.added, counts(empty_project).pending) == (stored, 420 - stored, 280)
    assert state_of(empty_project, "1.tar_0001.00139.gz_main_1") == state_of(
        empty_project, "1.tar_0001.00000.gz_main_1"
    )


def test_a_sample_is_seeded_and_brings_its_papers_as_context(tmp_path):
    archive = write_many_papers(tmp_path / "many.zip", 20)

    def sampled(name, sample):
        with Project.open(tmp_path / name, create=True) as project:
            import_paths(project, [archive], sample=sample)
            return sorted(queued_names(project)), counts(project).pages

    names, imported = sampled("a.db", Sample(5, 1))
    assert len(names) == 5
    assert imported == 3 * len({name.split("_")[1] for name in names})
    assert sampled("a.db", Sample(5, 1)) == sampled("b.db", Sample(5, 1)) != sampled("c.db", Sample(5, 2))
    assert {name[-1] for name in sampled("d.db", Sample(8, 1, passing=True))[0]} == {"1"}
    assert len(sampled("a.db", None)[0]) == 40


def test_a_sample_larger_than_the_data_says_so(empty_project):
    assert "Only 10 of the 50" in str(import_paths(empty_project, [DEMO_ZIP], sample=Sample(50)))


def test_the_project_itself_is_not_imported(project):
    with pytest.raises(TbcapError, match="project itself"):
        import_paths(project, [project.path])


def test_refresh_reads_untouched_pages_again_and_counts_the_others(tmp_path, monkeypatch):
    """The older release is one that found no table where there are two, and dropped each page's last sentence."""

    def older_reader(data, where, present=sources.read_if_table):
        reading = present(data)
        return replace(reading, sentences=reading.sentences[:-1]) if reading and len(reading.tables) < 2 else None

    with monkeypatch.context() as older:
        older.setattr(sources, "read_if_table", older_reader)
        older.setattr(importing, "READER_VERSION", READER_VERSION - 1)
        project = new_project(tmp_path / "old.db")
    accept(project, PASSING)
    edit(project, WRONG_LINK, link, 1, 1)
    edit(project, SPANNING, flag, "look again")
    before = {name: state_of(project, name) for name in (PASSING, WRONG_LINK, SPANNING)}
    assert TWO_TABLES not in queued_names(project)

    report = refreshing.refresh(project)

    assert (report.read, report.curated) == (10, 2)
    assert TWO_TABLES in queued_names(project)
    assert [state_of(project, name) for name in (PASSING, WRONG_LINK)] == [before[PASSING], before[WRONG_LINK]]
    flagged = state_of(project, SPANNING)
    assert (flagged.note, flagged.reading.sentences[:-1]) == ("look again", before[SPANNING].reading.sentences)
    assert refreshing.refresh(project).read == 0
    with project.db.reading() as tx:
        assert len(pages.read_before(tx, READER_VERSION, "docbank")) == 2
