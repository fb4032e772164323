"""Fits `best`'s weights to projects' accepted tables, and counts what their captions say.

python -m benchmarks.fit_captions JOURNALS.db PMLR.db

The papers that `tbcap train` holds out of the first project are left out here too, so that they can be scored.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tbcap_tui.captioning.extractive.candidates import Material
from tbcap_tui.captioning.inputs import chances
from tbcap_tui.captioning.inputs.bm25 import words
from tbcap_tui.captioning.inputs.chances import Features, share_of_cues
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.drafting.tables import accepted_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.experiment.tuning import Course, split

RIDGE = 3.0
MOST_OF_A_PROJECT = {"title": 1500, "whole": 600, "continue": 450}  # tables, so that no field outweighs the other
SAYS = {
    "what an abbreviation or a symbol means": r"\b(denotes?|stands? for|refers? to|represents?|means|is the)\b|\w: ",
    "what bold or underlining means": r"bold|underlin",
    "which method leads": r"outperform|achiev|improv|\bperforms?\b",
    "what follows ± or stands in brackets": r"standard (dev|err)|\bstd|confidence int|±",
    "over how many runs": r"\b(runs|seeds|trials|repetitions)\b",
    "what a dagger, a star or a dash means": r"[†‡*∗⋆]|\b(dash|asterisk)",
    "which way is better": r"(higher|lower|larger|smaller).{0,30}better",
}


class Case(NamedTuple):
    whole: Evidence
    continued: Evidence
    caption: Sequence[str]


class Sample(NamedTuple):
    features: Features
    is_held: bool
    weight: float


def samples(question: str, case: Case) -> Iterator[Sample]:
    """One for each word of each text on offer."""
    material = Material(case.continued if question == "continue" else case.whole, "paper")
    of_word: Callable[[str], Features] = material.of_word
    if question == "title":
        titling = material.titling()
        texts, of_word = [(each.text, each.cues) for each in titling.openings + titling.conditions], titling.of_word
    else:
        opening = material.evidence.first_sentence or ""
        texts = [(each.statement.text, each.cues) for each in material.facts(opening) + material.quotations(opening)]
    real = words(" ".join({"title": case.caption[:1], "continue": case.caption[1:]}.get(question, case.caption)))
    counts = Counter(word for text, _ in texts for word in words(text))
    share = min(1.0, (20 if question == "title" else 30) / max(len(real), 1))  # as F1 counts a long caption's words
    for word, cues in ((word, cues) for text, cues in texts for word in words(text)):
        own = {name: value * share_of_cues(word) for name, value in cues.items() if value}
        repeats = counts[word] ** 0.5 if question == "title" else 1  # a title's phrases overlap
        yield Sample({"base": 1.0, **of_word(word), **own}, word in real, share / repeats)


def fit(found: Sequence[Sample]) -> dict[str, float]:
    """A logistic regression, by Newton's method."""
    names = sorted({name for each in found for name in each.features})
    columns, x = {name: at for at, name in enumerate(names)}, np.zeros((len(found), len(names)), np.float32)
    for at, each in enumerate(found):
        x[at, [columns[name] for name in each.features]] = list(each.features.values())
    held, share = (np.array([each[field] for each in found], np.float32) for field in (1, 2))
    weights = np.zeros(len(names), np.float32)
    for _ in range(8):
        likely = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (share * likely * (1 - likely))) @ x + RIDGE * np.eye(len(names), dtype=np.float32)
        weights += np.linalg.solve(curvature, x.T @ (share * (held - likely)) - RIDGE * weights)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def cases_of(path: Path, *, holds_out: bool) -> list[Case]:
    with Project.open(path) as project:
        tables = split(project, Course(RECIPES["best"], "whole"))[0] if holds_out else accepted_tables(project)
        captioned = (table for table in tables if table.caption_sentences)
        return [Case(each.evidence("whole"), each.evidence("continue"), each.caption_sentences) for each in captioned]


def fit_all(projects: Sequence[Sequence[Case]]) -> None:
    weights = {}
    for question, most in MOST_OF_A_PROJECT.items():
        usable = ([case for case in own if question != "continue" or case.caption[1:]] for own in projects)
        weights[question] = fit([each for own in usable for case in own[:most] for each in samples(question, case)])
    Path(chances.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def main(paths: Sequence[Path]) -> None:
    projects = [cases_of(path, holds_out=not number) for number, path in enumerate(paths)]
    fit_all(projects)
    rests = [" ".join(case.caption[1:]) for case in projects[-1] if case.caption[1:]]
    said = Counter(what for rest in rests for what, pattern in SAYS.items() if re.search(pattern, rest, re.IGNORECASE))
    print(f"{len(rests)} captions", *(f"{n / len(rests):.0%} {what}" for what, n in said.most_common()), sep="\n")


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
