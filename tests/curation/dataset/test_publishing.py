import hashlib
import json

import pandas
import pytest

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.dataset.card import REDISTRIBUTION
from tbcap_tui.curation.dataset.examples import Training
from tbcap_tui.curation.dataset.exporting import export
from tbcap_tui.curation.dataset.features import card_features
from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.schema import Record
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.tables import accepted_table
from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.edits.grid_edits import edit_cell
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import page_named
from tbcap_tui.curation.team.merging import merge
from tbcap_tui.errors import TbcapError
from tests.support import DEMO_PDF, PASSING, SPANNING, accept, accept_by_rule, edit, record, records, write_records

SCORES = {"bleu": 1.0, "rouge1": 0.5, "rouge2": 0.0, "rougeL": 0.5, "meteor": 0.25}


@pytest.fixture
def curated(copy_of_demo, tmp_path):
    project, other = copy_of_demo("real-name-one"), copy_of_demo("real-name-two")
    edit(project, SPANNING, edit_cell, 1, 0, 0, "mended")
    accept(project, PASSING, SPANNING)
    accept(other, PASSING)
    merge(project, other.path)
    accept_by_rule(project)
    draft = Generated(
        recipe="paper-t5",
        model="/home/real-name-one/t5",
        signature="model:/home/real-name-one/t5|server:http://real-name/v1|x:y",
        text="out",
        scores=SCORES,
    )
    drafts.save_draft(project, accepted_table(project, page_named(project, PASSING), 1), draft, "page")
    extra = [
        record(f"r{n}", paper=f"p{n}", rows=[[f"cell {n}"]], own_field=n, decided_by="real-name-three")
        for n in range(40)
    ]
    twin = record("<b>|twin*", rows=[["CELL  0"]], generated=[{"recipe": "x", "text": "y", "scores": {"bleu": 1}}])
    assert import_paths(project, [write_records(tmp_path / "more.jsonl", *extra, twin)]).problems == []
    return project


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def load_dataset(*arguments, cache, **options):
    import datasets

    return datasets.load_dataset(*map(str, arguments), cache_dir=str(cache), **options)


@pytest.mark.parametrize(
    "options", [ExportOptions(), ExportOptions(training=Training(RECIPES["paper-gpt2"]))], ids=["plain", "training"]
)
def test_the_folder_opens_with_datasets_and_pandas(curated, tmp_path, options):
    folder = tmp_path / "out"
    published = publish(curated, folder, options, Splitting())
    dataset = load_dataset(folder, cache=tmp_path / "cache")
    assert list(dataset) == ["train", "validation", "test"]
    assert sum(map(len, dataset.values())) == published.report.written
    for split, rows in dataset.items():
        path = folder / "data" / f"{split}.jsonl"
        assert list(rows) == [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        assert list(pandas.read_json(path, lines=True)["id"]) == list(rows["id"])


@pytest.mark.parametrize("name", ["out.json", "out.jsonl"])
def test_an_export_opens_with_datasets(project, tmp_path, name):
    accept_by_rule(project)
    export(project, tmp_path / name, ExportOptions())
    rows = load_dataset("json", data_files=str(tmp_path / name), cache=tmp_path / "cache")["train"]
    assert list(rows["rows"]) == [each["rows"] for each in records(project)]


def test_every_field_of_a_record_is_declared():
    declared = card_features(
        ExportOptions(training=Training(RECIPES["best"], messages=True), join=True, crops=True).columns
    )
    assert [feature["name"] for feature in declared] == list(Record.model_fields)


def test_the_card_is_filled_from_the_project_and_names_nobody(curated, tmp_path):
    published = publish(curated, tmp_path / "out", ExportOptions(), Splitting())
    written = files(tmp_path / "out")
    card = written.pop("README.md").decode()
    for expected in (
        REDISTRIBUTION,
        "| accepted | 42 | 9 |",
        "| cells, rows or columns | 1 |",
        "| curator-1 and curator-2 | decision | 1 of 1 agree",
        "41 accepted pages came from imported records",
        r"\<b\>\|twin\*",
        *(hashlib.sha256(data).hexdigest() for name, data in written.items() if name.startswith("data/")),
    ):
        assert expected in card
    assert [sorted(id for id, _ in group) for group in published.duplicates] == [["<b>|twin*", "r0"]]
    many = published._replace(duplicates=published.duplicates * 40).lines()
    assert (len(many) - len(published.lines()), many[-2]) == (5, "The card lists all 40 groups.")
    assert not any(b"real-name" in data for data in files(tmp_path / "out").values())


def test_the_same_project_gives_the_same_bytes_and_a_paper_keeps_its_split(curated, tmp_path):
    def splits():
        publish(curated, tmp_path / "out", ExportOptions(), Splitting(3))
        paths = (tmp_path / "out" / "data").iterdir()
        return {
            (json.loads(line)["paper"], path.stem) for path in paths for line in path.read_text("utf-8").splitlines()
        }

    before, first = splits(), files(tmp_path / "out")
    assert (splits(), files(tmp_path / "out")) == (before, first)
    assert len(before) == len({paper for paper, _ in before})
    for number in range(20):
        edit(curated, f"r{number}", decisions.reject, curated.curator)
    assert splits() < before


def test_a_split_that_empties_loses_its_file(curated, tmp_path):
    publish(curated, tmp_path / "out", ExportOptions(), Splitting())
    publish(curated, tmp_path / "out", ExportOptions(), Splitting(percents=(100, 0, 0)))
    assert sorted(files(tmp_path / "out")) == ["README.md", "data/train.jsonl", "index.html"]
    assert list(load_dataset(tmp_path / "out", cache=tmp_path / "cache")) == ["train"]


def test_nothing_is_written_for_no_tables_or_over_other_files(project, tmp_path):
    with pytest.raises(TbcapError, match="No accepted table"):
        publish(project, tmp_path / "out", ExportOptions(), Splitting())
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "README.md").write_text("mine")
    accept(project, PASSING)
    with pytest.raises(TbcapError, match="holds other files"):
        publish(project, tmp_path / "out", ExportOptions(), Splitting())
    assert files(tmp_path / "out") == {"README.md": b"mine"}


def test_crops_are_an_image_column_and_go_when_their_licence_is_not_wanted(project, tmp_path):
    import_paths(project, [DEMO_PDF])
    import_paths(project, [write_records(tmp_path / "in.jsonl", record(licence="CC0"))])
    accept_by_rule(project)
    folder, splitting = tmp_path / "out", Splitting(percents=(100, 0, 0))
    publish(project, folder, ExportOptions(crops=True), splitting)
    rows = load_dataset(folder, cache=tmp_path / "cache")["train"]
    assert [row["id"] for row in rows if row["image"] and row["image"].width > 100] == ["kettles_1#1", "kettles_2#1"]
    assert publish(project, folder, ExportOptions(licences=("cc-by-4.0",)), splitting).report.written == 2
    publish(project, folder, ExportOptions(crops=True, licences=("CC0",)), splitting)
    assert sorted(files(folder)) == ["README.md", "data/train.jsonl", "index.html"]
    assert b"kettle" not in b"".join(files(folder).values())
