"""Fits `best`'s weights to a project's accepted tables, and counts what their captions say.

python -m benchmarks.fit_captions TUNING.db
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tbcap_tui.captioning.extractive import chances
from tbcap_tui.captioning.extractive.candidates import candidates
from tbcap_tui.captioning.inputs.bm25 import words
from tbcap_tui.captioning.inputs.evidence import Evidence, Task
from tbcap_tui.captioning.recipes import RECIPES
from tbcap_tui.curation.drafting.tables import accepted_tables
from tbcap_tui.curation.project import Project

RIDGE = 3.0
SAYS = {
    "what an abbreviation or a symbol means": r"\b(denotes?|stands? for|refers? to|represents?|means|is the)\b|\w: ",
    "what bold or underlining means": r"bold|underlin",
    "which method leads": r"outperform|achiev|improv|\bperforms?\b",
    "what follows ± or stands in brackets": r"standard (dev|err)|\bstd|confidence int|±",
    "over how many runs": r"\b(runs|seeds|trials|repetitions)\b",
    "what a dagger, a star or a dash means": r"[†‡*∗⋆]|\b(dash|asterisk)",
    "which way is better": r"(higher|lower|larger|smaller).{0,30}better",
}


def fit(cases: Sequence[tuple[Evidence, str]]) -> dict[str, float]:
    """A logistic regression, by Newton's method. Each table counts alike, however many candidates it has."""
    rows, held, shares = [], [], []
    for evidence, reference in cases:
        offered, real = candidates(evidence, RECIPES["best"]), set(words(reference))
        for word, features in (pair for each in chances.features(offered, evidence, RECIPES["best"]) for pair in each):
            rows.append({"base": 1.0, **features})
            held.append(word in real)
            shares.append(min(1.0, 30 / max(len(words(reference)), 1)))  # F1 counts a word of a long caption for less
    names = sorted({name for row in rows for name in row})
    columns, x = {name: at for at, name in enumerate(names)}, np.zeros((len(rows), len(names)))
    for at, row in enumerate(rows):
        x[at, [columns[name] for name in row]] = list(row.values())
    weights, share = np.zeros(len(names)), np.array(shares)
    for _ in range(9):
        likely = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * (share * likely * (1 - likely))) @ x + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curvature, x.T @ (share * (np.array(held) - likely)) - RIDGE * weights)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def main(path: Path) -> None:
    with Project.open(path) as project:
        tables = [table for table in accepted_tables(project) if table.reference("continue")]
        tasks: tuple[Task, ...] = ("continue", "whole")
        weights = {task: fit([(t.evidence(task), " ".join(t.reference(task))) for t in tables]) for task in tasks}
    Path(chances.__file__).with_name("weights.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
    rests = [" ".join(table.reference("continue")) for table in tables]
    said = Counter(what for rest in rests for what, pattern in SAYS.items() if re.search(pattern, rest, re.IGNORECASE))
    print(f"{len(rests)} captions", *(f"{n / len(rests):.0%} {what}" for what, n in said.most_common()), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
