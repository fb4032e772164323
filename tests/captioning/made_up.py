"""A small project of made-up tables."""

import json

from tbcap_tui.captioning.prompts import build_prompt
from tbcap_tui.captioning.retrieval import retrieve
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.project import Project

THINGS = ["bridge", "tower", "canal", "tunnel", "harbour", "windmill"]
SECRET = "Quaffing"  # stands in every reference, and nowhere else


def record(thing, **changes):
    return {
        "id": thing,
        "paper": f"paper-of-{thing}",
        "label": "Table 1",
        "caption": [
            f"Sizes of each {thing}.",
            f"{SECRET} aside, length is the distance between the ends of the {thing}.",
        ],
        "rows": [["Site", "Length"], [f"North {thing}", "31.5"], ["South", "12"]],
        "sentences": [
            f"Length is the distance between the two ends of the {thing}.",
            f"The north {thing} was built last.",
        ],
        **changes,
    }


def add_records(project, *records):
    file = project.path.with_name("records.jsonl")
    file.write_text("".join(json.dumps(each) + "\n" for each in records))
    assert not import_paths(project, [file]).problems


def made_up_project(folder, records=None):
    project = Project.open(folder / "tbcap.db", "first", create=True)
    add_records(project, *(records or map(record, THINGS)))
    return project


def recipe_input(evidence, recipe):
    return build_prompt(evidence, recipe, retrieve(evidence, recipe)).text(recipe.written_for)
