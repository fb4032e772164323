"""Pages and projects for tests. The pages are the bundled, made-up ones."""

import json
import zipfile
from importlib import resources
from pathlib import Path

from tbcap_tui.curation.dataset.selecting import ExportOptions, ExportReport, export_records
from tbcap_tui.curation.edits import bulk, decisions
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.saving import save
from tbcap_tui.curation.sheets import load_sheet

DEMO_ZIP = Path(str(resources.files("tbcap_tui.demo"))) / "pages.zip"
DEMO_PDF, DEMO_JATS = DEMO_ZIP.with_name("kettles.pdf"), DEMO_ZIP.with_name("moths.xml")
with zipfile.ZipFile(DEMO_ZIP) as _archive:
    PAGES = {Path(name).stem: _archive.read(name) for name in _archive.namelist() if name.endswith(".txt")}

NO_TABLE = "1.tar_0000.00001.gz_tides_0"
PASSING = "1.tar_0000.00001.gz_tides_1"
SPANNING = "1.tar_0000.00001.gz_tides_2"
FEW_SENTENCES = "1.tar_0000.00001.gz_tides_3"
TWO_TABLES = "1.tar_0000.00001.gz_tides_4"
TWO_COLUMNS = "1.tar_0000.00002.gz_sourdough_1"
SIDE_BY_SIDE = "1.tar_0000.00002.gz_sourdough_2"
LONG = "1.tar_0000.00003.gz_lichens_1"
CONTINUED = "1.tar_0000.00003.gz_lichens_2"
WRONG_LINK = "1.tar_0000.00003.gz_lichens_3"
HOSTILE = "[kg] [/b] \x1b[31m 表格 '; DROP TABLE page; --"


def new_project(path, curator="first", sources=(DEMO_ZIP,)):
    project = Project.open(path, curator, create=True)
    assert import_paths(project, list(sources)).problems == []
    return project


def edit(project, name, change, *arguments):
    page = page_named(project, name)
    return save(project, page, change(page.state, *arguments))


def edit_region(project, name, change, *arguments):
    return edit(project, name, change, sheet_of(project, name), *arguments)


def sheet_of(project, name):
    return load_sheet(project, page_named(project, name).id)


def state_of(project, name):
    return page_named(project, name).state


def accept(project, *names):
    for name in names:
        edit(project, name, decisions.accept, project.curator)


def accept_by_rule(project, *, passing=False, sure=False, verified=False):
    view, rule = bulk.rule_view(passing=passing, sure=sure, verified=verified)
    return bulk.decide_all(project, bulk.undecided(project, view), "accept", rule)


def records(project, **options):
    return list(export_records(project, ExportOptions(**options), ExportReport()))


def record(id="t1", **fields):
    rows = [["Model", "Score"], ["Ours", "0.9"]]
    return {"id": id, "caption": ["Scores.", "Higher is better."], "rows": rows, "sentences": ["We won."], **fields}


def write_records(path, *values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values), "utf-8")
    return path


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def write_many_papers(path, papers):
    """Three pages a paper: one with no table, one that passes the filters, and one that does not."""
    return write_zip(
        path,
        {
            f"pages/1.tar_0001.{paper:05}.gz_main_{number}.txt": PAGES[name]
            for paper in range(papers)
            for number, name in enumerate((NO_TABLE, PASSING, TWO_TABLES))
        },
    )
