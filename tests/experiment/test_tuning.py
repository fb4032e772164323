"""`train`, with real small models."""

import pytest
from click.testing import CliRunner

import tbcap_tui
from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.recipes import make_recipe
from tbcap_tui.cli.group import tbcap
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.experiment.tuning import Course, train
from tests.support import record, write_records


@pytest.fixture
def papers(empty_project, tmp_path):
    given = (
        record(f"t{n}", paper=f"p{n // 2}", rows=[["Pan"], [f"tin{n}"]], caption=[f"Pan {n}.", "Tin boils."])
        for n in range(8)
    )
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *given)])
    return empty_project


@pytest.mark.parametrize(
    ("recipe", "model"), [("paper-t5", "google-t5/t5-small"), ("paper-gpt2", "distilbert/distilgpt2")]
)
def test_a_stopped_run_resumes_learns_and_knows_what_it_has_seen(papers, tmp_path, recipe, model):
    folder, steps = tmp_path / "tuned", []
    course = Course(
        make_recipe(recipe, model=model, numerals=True, max_new_tokens=8), epochs=4, batch_size=2, learning_rate=1e-3
    )

    def progress(stage, done, total):
        steps.extend([done] * (stage == "Training"))

    with Captioner(papers.outputs) as captioner:
        with pytest.raises(Cancelled):
            train(papers, folder, course, captioner, print, progress, lambda: len(steps) == 3)
        results = train(papers, folder, course, captioner, print, progress)
        with pytest.raises(TbcapError, match="other tables or options"):
            train(papers, folder, Course(course.recipe), captioner, print)
    assert steps == list(range(1, 13))
    assert (results[:3], set(results.scores)) == ((6, 2, 1), {"tuned", "untuned", "best", "bm25-paper"})
    assert results.scores["tuned"]["rouge1"] > results.scores["untuned"]["rouge1"]
    made = tbcap_tui.generate(papers, "best", model=str(folder)).values()
    assert sum(draft["trained_on"] for draft in made) == 6
    assert all(draft["recipe"] == recipe and "numerals:yes" in draft["signature"] for draft in made)


def test_whole_captions_are_learnt_as_titles_whose_signs_return(empty_project, tmp_path):
    rows = [["Pan", "Mass"], ["tin", "10^{−3}"]]
    given = (
        record(f"t{n}", paper=f"p{n}", rows=rows, caption=["Pans of 10^{−3} mass.", "Tin boils."]) for n in range(5)
    )
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", *given)])
    options = ["--model", "google-t5/t5-small", "--epochs", "20", "--learning-rate", "2e-3", "--max-new-tokens", "24"]
    arguments = ["train", str(tmp_path / "tuned"), "--task", "whole", "--db", str(empty_project.path), *options]
    assert CliRunner().invoke(tbcap, arguments).exit_code == 0
    (draft,) = tbcap_tui.generate(empty_project, "best", model=str(tmp_path / "tuned"), limit=1).values()
    assert (draft["recipe"], draft["task"], draft["text"]) == ("best-title", "whole", "Pans of 10^{−3} mass.")
    assert draft["input"].startswith("Write the title of")
    assert [each["kind"] for each in draft["grounds"]] == ["title"]


def test_one_paper_is_not_enough(empty_project, tmp_path):
    import_paths(empty_project, [write_records(tmp_path / "in.jsonl", record())])
    with pytest.raises(TbcapError, match="at least two papers"):
        train(empty_project, tmp_path / "tuned", Course(make_recipe("paper-t5")), Captioner(), print)
