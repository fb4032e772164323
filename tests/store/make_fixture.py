"""Writes the fixture of the present schema: a small project, and its export. Run it once for each new schema.

python -m tests.store.make_fixture
"""

import tempfile
from pathlib import Path

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.paper_lists import set_descriptions
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.generating import generate_for_table
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.caption_edits import link
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.saving import save
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.store.database import SCHEMA_VERSION
from tests.support import (
    DEMO_JATS,
    DEMO_PDF,
    NO_TABLE,
    PAGES,
    PASSING,
    SPANNING,
    TWO_TABLES,
    WRONG_LINK,
    accept,
    accept_by_rule,
    edit,
    new_project,
    record,
    write_records,
    write_zip,
)


def main(folder):
    target = Path(__file__).parent / "fixtures" / f"schema-{SCHEMA_VERSION}.db"
    names = (NO_TABLE, PASSING, SPANNING, TWO_TABLES, WRONG_LINK)
    sources = [write_zip(folder / "z.zip", {f"{name}.txt": PAGES[name] for name in names})]
    other = new_project(folder / "other.db", "second", sources)
    edit(other, SPANNING, decisions.reject, "second", "bad grid")
    project = new_project(
        folder / "p.db",
        "first",
        [*sources, DEMO_PDF, DEMO_JATS, write_records(folder / "r.jsonl", record(own="field"))],
    )
    edit(project, WRONG_LINK, link, 1, 1)
    edit(project, TWO_TABLES, decisions.overrule, "single_table")
    edit(project, TWO_TABLES, decisions.toggle_left_out, 2)
    edit(project, TWO_TABLES, decisions.flag, "a note")
    accept(project, WRONG_LINK, SPANNING, TWO_TABLES)
    (folder / "papers.csv").write_text("paper,year\nmoths,2020\n", "utf-8")
    set_descriptions(project, folder / "papers.csv")
    accept_by_rule(project)
    merge(project, other.path)
    table = accepted_table(project, page_named(project, PASSING), 1)
    generate_for_table(project, table, RECIPES["best"], Captioner(), task="whole")
    draft = generate_for_table(project, table, RECIPES["best"], Captioner())
    save(project, table.page, drafts.keep(table, draft, "As the curator kept it."))
    export(project, target.with_suffix(".json"), ExportOptions())
    project.back_up(target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
