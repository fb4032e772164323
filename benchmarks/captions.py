"""Compares a recipe with the whole-paper BM25 baseline, on a project's accepted tables.

python benchmarks/captions.py PROJECT.db [--recipe best-rewrite] [--sample 25] [--read 30]
"""

import argparse
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tbcap_tui.captioning.captioner import Captioner
from tbcap_tui.captioning.extractive.baselines import BASELINES, STRONGEST_BASELINE
from tbcap_tui.captioning.inputs.evidence import Evidence, Task
from tbcap_tui.captioning.metrics.bleu import bleu_counts
from tbcap_tui.captioning.metrics.bootstrap import Bootstrap, interval
from tbcap_tui.captioning.metrics.scoring import load_metrics, score_caption
from tbcap_tui.captioning.recipes import RECIPES, Recipe
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.project import Project
from tbcap_tui.paper.labels import mentions_of
from tbcap_tui.plain import one_line

OTHER_PAGES = 4  # of its paper, for the average page of the real DocBank
DRAWS_OF_PAGES = 5


class Result(NamedTuple):
    paper: str
    text: str
    baseline: str
    reference: str


def with_few_pages(project: Project, table: AcceptedTable, draw: int) -> Evidence:
    others = [row.id for row in table.context.pages if row.id != table.page.id]
    kept = {table.page.id, *random.Random(f"{draw} {table.id}").sample(others, min(OTHER_PAGES, len(others)))}
    pages = (load_page(project, row.id) for row in table.context.pages if row.id in kept)
    sentences = tuple(sentence for page in pages for sentence in page.state.reading.sentences)
    tables = {place: each for place, each in table.context.tables.items() if place[0] in kept}
    return replace(
        table.evidence("continue"),
        paper_sentences=sentences,
        mentions=mentions_of(table.label, sentences),
        neighbours=tuple(tables.values()),
        place=[*tables].index((table.page.id, table.table.id)),
    )


def print_row(title: str, results: Sequence[Result]) -> None:
    bootstrap = Bootstrap([result.paper for result in results], 1000, seed=0)
    own, baseline = (
        bootstrap.samples([score_caption(*pair) for pair in pairs], [bleu_counts(*pair) for pair in pairs])
        for pairs in ([(r.text, r.reference) for r in results], [(r.baseline, r.reference) for r in results])
    )
    cells = [title, f"{len(results)} / {bootstrap.papers}"]
    for metric in ("rouge1", "meteor"):
        ratio = own[metric] / baseline[metric]
        low, high = interval(ratio)
        cells += [f"{own[metric][0]:.3f} / {baseline[metric][0]:.3f}", f"{ratio[0]:.2f} [{low:.2f}, {high:.2f}]"]
    _, texts, baselines, references = (len(" ".join(column).split()) for column in zip(*results, strict=True))
    print(f"| {' | '.join(cells)} | {texts / references:.2f} / {baselines / references:.2f} |", flush=True)


def compare(project: Project, tables: Sequence[AcceptedTable], recipe: Recipe, captioner: Captioner) -> None:
    def result(table: AcceptedTable, evidence: Evidence) -> Result:
        text = captioner.caption(evidence, recipe).text
        baseline = " ".join(BASELINES[STRONGEST_BASELINE](evidence, random.Random(0)))
        return Result(table.paper, text, baseline, " ".join(table.reference(evidence.task)))

    def results(task: Task) -> list[Result]:
        return [result(table, table.evidence(task)) for table in tables]

    print("| tables | tables / papers | ROUGE-1 / baseline | ratio | METEOR / baseline | ratio | length / baseline |")
    print("|---" * 7 + "|")
    start, continued = time.perf_counter(), results("continue")
    seconds = (time.perf_counter() - start) / len(tables)
    print_row("continued", continued)
    if recipe.model:
        return
    if not any(table.stated or table.context.source_of(table.page) == "pdf" for table in tables):
        few = [
            result(table, with_few_pages(project, table, draw)) for table in tables for draw in range(DRAWS_OF_PAGES)
        ]
        print_row(f"own page and {OTHER_PAGES} others, {DRAWS_OF_PAGES} draws", few)
    print_row("the whole caption from nothing", results("whole"))
    print(f"{seconds:.3f} s a table, with its baseline and the reading of its paper")


def print_for_reading(tables: Sequence[AcceptedTable], recipe: Recipe, captioner: Captioner) -> None:
    for table in tables:
        generated = captioner.caption(table.evidence("continue"), recipe)
        lines = [f"{table.id}: {' '.join(table.caption_sentences)}", f"  table: {table.table.rows[:3]}"]
        lines += [f"  draft: {generated.text}", *(f"  from {line}" for line in generated.input.split("\n"))]
        print(*map(one_line, lines), sep="\n", end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--recipe", choices=RECIPES, default="best")
    parser.add_argument("--sample", type=int, help="only this many tables, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="of --sample and --read")
    parser.add_argument("--read", type=int, metavar="N", help="print N random outputs, and no scores")
    arguments = parser.parse_args()
    with Project.open(arguments.project) as project, Captioner(project.outputs) as captioner:
        tables = [table for table in accepted_tables(project) if table.reference("continue")]
        if count := arguments.read or arguments.sample:
            tables = random.Random(arguments.seed).sample(tables, min(count, len(tables)))
        if arguments.read:
            print_for_reading(tables, RECIPES[arguments.recipe], captioner)
        else:
            print(load_metrics().signature)
            compare(project, tables, RECIPES[arguments.recipe], captioner)


if __name__ == "__main__":
    main()
