"""Compares a recipe with the whole-paper BM25 baseline, on a project's accepted tables.

python -m benchmarks.captions PROJECT.db [--held-out] [--model FOLDER] [--sample 25] [--read 30]
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tbcap_tui.captioning.captioner import Captioner, Request
from tbcap_tui.captioning.extractive.baselines import BASELINES, STRONGEST_BASELINE
from tbcap_tui.captioning.extractive.extraction import statements
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.metrics.bleu import bleu_counts
from tbcap_tui.captioning.metrics.bootstrap import Bootstrap, interval
from tbcap_tui.captioning.metrics.scoring import load_metrics, score_caption
from tbcap_tui.captioning.recipes import RECIPES, Recipe, Task, make_recipe
from tbcap_tui.curation.drafting.generating import task_in_the_app
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.project import Project
from tbcap_tui.experiment.tuning import Course, split
from tbcap_tui.paper.labels import mentions_of
from tbcap_tui.plain import one_line

OTHER_PAGES = 4  # of its paper, for the average page of the real DocBank
DRAWS_OF_PAGES = 5
ROWS_TO_READ = 25

Case = tuple[AcceptedTable, Evidence]


def with_few_pages(project: Project, table: AcceptedTable, draw: int) -> Evidence:
    others = [row.id for row in table.context.pages if row.id != table.page.id]
    kept = {table.page.id, *random.Random(f"{draw} {table.id}").sample(others, min(OTHER_PAGES, len(others)))}
    pages = (load_page(project, row.id) for row in table.context.pages if row.id in kept)
    sentences = tuple(sentence for page in pages for sentence in page.state.reading.sentences)
    tables = table.context.tables(table.page)
    places = [at for (page_id, _), at in tables.places.items() if page_id in kept]
    return replace(
        table.evidence("continue"),
        paper_sentences=sentences,
        mentions=mentions_of(table.label, sentences),
        neighbours=tuple(tables.with_openings[at] for at in places),
        place=places.index(tables.places[table.page.id, table.table.id]),
        other_captions=(),
    )


def baseline(evidence: Evidence) -> str:
    return " ".join(BASELINES[STRONGEST_BASELINE](evidence, random.Random(0)))


def drafts(cases: Sequence[Case], recipe: Recipe, captioner: Captioner) -> list[str]:
    with closing(captioner.caption_all([Request(evidence, recipe) for _, evidence in cases])) as outcomes:
        return [each.text if isinstance(each, Generated) else "" for _, each in sorted(outcomes, key=lambda o: o[0])]


def print_row(title: str, cases: Sequence[Case], texts: Sequence[str]) -> None:
    references = [" ".join(table.reference(evidence.task)) for table, evidence in cases]
    others, bootstrap = (
        [baseline(each) for _, each in cases],
        Bootstrap([each.paper for each, _ in cases], 1000, seed=0),
    )
    own, theirs = (
        bootstrap.samples([*map(score_caption, written, references)], [*map(bleu_counts, written, references)])
        for written in (texts, others)
    )
    cells = [title, f"{len(cases)} / {bootstrap.papers}"]
    for metric in ("rouge1", "meteor"):
        ratio = own[metric] / theirs[metric]
        low, high = interval(ratio)
        cells += [f"{own[metric][0]:.3f} / {theirs[metric][0]:.3f}", f"{ratio[0]:.2f} [{low:.2f}, {high:.2f}]"]
    words, their_words, real_words = (len(" ".join(column).split()) for column in (texts, others, references))
    cells += [f"{words / real_words:.2f} / {their_words / real_words:.2f}", str(texts.count(""))]
    print(f"| {' | '.join(cells)} |", flush=True)


def print_times(cases: Sequence[Evidence], recipe: Recipe) -> None:
    """Of drafting every table, as `generate` does, with the paper's text and the word lists at hand."""

    def seconds(draft: Callable[[Evidence], object]) -> float:
        start = time.process_time()
        for evidence in cases:
            draft(evidence)
        return time.process_time() - start

    own, theirs = seconds(lambda evidence: statements(evidence, recipe)), seconds(baseline)
    print(f"{1000 * own / len(cases):.1f} ms of CPU a table, {own / theirs:.2f} times the baseline's")


def compare(project: Project, tables: Sequence[AcceptedTable], recipe: Recipe, captioner: Captioner) -> None:
    print("| task | tables / papers | ROUGE-1 / baseline | ratio | METEOR / baseline | ratio | length | empty |")
    print("|---" * 8 + "|")
    tasks: dict[Task, str] = {"continue": "continued", "whole": "whole"}
    for task, title in tasks.items():
        cases = [(table, table.evidence(task)) for table in tables if table.reference(task)]
        if cases and (task == recipe.own_task or not recipe.model):
            print_row(title, cases, drafts(cases, recipe, captioner))
            if not recipe.model:
                print_times([table.evidence(task) for table in tables], recipe)
    continued = [table for table in tables if table.reference("continue")]
    if continued and not recipe.model and all(each.context.source_of(each.page) == "docbank" for each in tables):
        few = [(table, with_few_pages(project, table, draw)) for table in continued for draw in range(DRAWS_OF_PAGES)]
        print_row(f"own page and {OTHER_PAGES} others, {DRAWS_OF_PAGES} draws", few, drafts(few, recipe, captioner))


def print_for_reading(tables: Sequence[AcceptedTable], recipe: Recipe, captioner: Captioner) -> None:
    """What `g` writes for each table, with all that a reader needs beside the paper."""
    for table in tables:
        evidence = table.evidence(task_in_the_app(table, recipe))
        generated, bold = captioner.caption(evidence, recipe), set(table.table.bold)
        rows = enumerate(table.table.rows[:ROWS_TO_READ])
        lines = [
            f"# {table.id}, {table.label} of “{evidence.paper_title}”, under “{evidence.section}”",
            *(" | ".join(f"**{cell}**" if (y, x) in bold else cell for x, cell in enumerate(row)) for y, row in rows),
            *(f"note: {note}" for note in evidence.notes),
            *(f"cited: {mention}" for mention in evidence.mentions),
            f"real caption: {' '.join(table.caption_sentences)}",
            f"given: {evidence.first_sentence or 'nothing'}",
            f"DRAFT: {generated.text or generated.why_empty}",
            *(f"from {line}" for line in generated.input.split("\n") if line),
        ]
        print(*map(one_line, lines), sep="\n", end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--recipe", choices=RECIPES, default="best")
    parser.add_argument("--model")
    parser.add_argument("--held-out", action="store_true", help="only the papers that `tbcap train` holds out")
    parser.add_argument("--sample", type=int, help="only this many tables, drawn at random")
    parser.add_argument("--seed", type=int, default=0, help="of --sample and --read")
    parser.add_argument("--read", type=int, metavar="N", help="print N random outputs, and no scores")
    arguments = parser.parse_args()
    recipe = make_recipe(arguments.recipe, model=arguments.model)
    with Project.open(arguments.project) as project, Captioner(project.outputs) as captioner:
        found = split(project, Course(recipe, "whole"))[1] if arguments.held_out else accepted_tables(project)
        tables = [table for table in found if table.caption_sentences]
        if count := arguments.read or arguments.sample:
            tables = random.Random(arguments.seed).sample(tables, min(count, len(tables)))
        if arguments.read:
            print_for_reading(tables, recipe, captioner)
        else:
            print(load_metrics().signature)
            compare(project, tables, recipe, captioner)


if __name__ == "__main__":
    main()
