import pytest
from click.testing import CliRunner

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import RECIPES, make_recipe
from tbcap_tui.cli.group import tbcap
from tbcap_tui.curation.drafting.drafts import drafts_of
from tbcap_tui.curation.drafting.generating import generate_for_accepted, generate_for_table
from tbcap_tui.curation.drafting.tables import accepted_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import Cancelled, TbcapError
from tests.captioning.chat_server import chat_server
from tests.captioning.made_up import SECRET, add_records, made_up_project, record

BEST = RECIPES["best"]


@pytest.fixture
def project(tmp_path):
    records = [record("bridge"), record("canal", caption=["One sentence."]), record("tower", caption=[], label=None)]
    with made_up_project(tmp_path, records) as project:
        yield project


def run(project, recipe=BEST, **options):
    with Captioner(project.outputs) as captioner:
        return generate_for_accepted(project, recipe, captioner, **options)


def drafts(project):
    return {table.id: drafts_of(project, table).current for table in accepted_tables(project)}


def test_the_task_and_the_scores_follow_from_the_caption(project):
    bridge, canal, tower = (generate_for_table(project, each, BEST, Captioner()) for each in accepted_tables(project))
    assert [each.task for each in (bridge, canal, tower)] == ["continue", "whole", "whole"]
    assert bridge.scores["rouge1"] > 0.5
    assert (canal.scores is None, tower.scores) == (False, None)
    assert drafts(project) == {"bridge": [bridge], "canal": [canal], "tower": [tower]}


def test_a_whole_caption_is_scored_against_the_whole_real_one_and_never_sees_it(project):
    canal = list(accepted_tables(project))[1]
    generated = generate_for_table(project, canal, BEST, Captioner(), task="whole")
    assert generated.scores is not None
    assert "One sentence" not in generated.input


def test_the_command_continues_a_title_and_says_what_a_whole_caption_would_score(project):
    report = run(project)
    assert [draft.task for draft in drafts(project)["canal"]] == ["continue"]
    assert "`--task whole` would score the 1 caption of one sentence too." in str(report)
    assert "--task" not in str(run(project, task="whole"))


def test_the_limit_counts_current_tables_too(project):
    first, second, third = run(project, limit=2), run(project, limit=2), run(project)
    assert [(report.generated, report.current) for report in (first, second, third)] == [(2, 0), (0, 2), (1, 2)]


def test_other_settings_or_a_curators_pick_are_not_current(project):
    generate_for_table(project, next(accepted_tables(project)), BEST, Captioner(), sentences=["My own pick."])
    assert run(project).generated == 3
    assert run(project, make_recipe("best", scope="page")).generated == 3
    assert run(project, task="whole").generated == 2


def test_more_of_the_paper_outdates_only_the_recipes_that_read_it(project):
    from_page = make_recipe("best", scope="page")
    run(project, limit=1)
    run(project, from_page, limit=1)
    add_records(project, record("viaduct", paper="paper-of-bridge"))
    assert (run(project, limit=1).generated, run(project, from_page, limit=1).generated) == (1, 0)


def test_a_table_with_no_caption_cannot_be_continued(project):
    report = run(project, task="continue")
    assert str(report).startswith("Drafted 2 captions; 1 with no caption to continue; 1 with no reference")


def test_a_cancelled_run_resumes(project):
    made = []
    with pytest.raises(Cancelled):
        run(project, on_caption=lambda table_id, _: made.append(table_id), cancelled=lambda: bool(made))
    report = run(project)
    assert (report.current, report.generated) == (1, 2)


def test_a_table_that_fails_is_named_and_tried_again_next_time(project):
    with chat_server("First.", 400, "Later.") as server:
        recipe = make_recipe("paper-t5", model="served", server=server.url)
        [failure] = run(project, recipe).failures
        assert failure.startswith("canal: ")
        assert run(project, recipe).generated == 1
    assert {table: [each.text for each in made] for table, made in drafts(project).items()} == {
        "bridge": ["First."],
        "canal": ["Later."],
        "tower": ["Later."],
    }
    assert SECRET not in str(server.requests)


def test_an_empty_project_says_what_to_do(tmp_path):
    with Project.open(tmp_path / "empty.db", create=True) as project, pytest.raises(TbcapError, match="tbcap accept"):
        run(project)


def test_another_title_of_the_paper_outdates_its_whole_captions(project, tmp_path):
    run(project, task="whole")
    (tmp_path / "papers.csv").write_text("paper,title\npaper-of-bridge,Spans of the North\n")
    assert (
        CliRunner()
        .invoke(tbcap, ["papers", "--set", str(tmp_path / "papers.csv"), "--db", str(project.path)])
        .exit_code
        == 0
    )
    assert run(project, task="whole").generated == 1
