"""`tbcap train`: tunes a model on some papers' tables, and scores it on the others'."""

import random
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from tbcap_tui.captioning.captioner import Captioner, Request
from tbcap_tui.captioning.extractive.baselines import BASELINES, STRONGEST_BASELINE
from tbcap_tui.captioning.grounding import unsupported_numbers
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.leaks import prompt_without
from tbcap_tui.captioning.metrics.scoring import METRIC_TITLES, figure, load_metrics
from tbcap_tui.captioning.prompts import Prompt, build_prompt
from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, INPUT_SETTINGS, RECIPES, Recipe, Task
from tbcap_tui.captioning.retrieval import retrieve
from tbcap_tui.captioning.tuned import TUNING_FILE, Tuning, table_marks, tuning_of
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.hashes import digest, lot
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.models.downloads import fetch_model
from tbcap_tui.plain import counted
from tbcap_tui.safe_writing import replacing


@dataclass(frozen=True)
class Course:
    recipe: Recipe  # with the model to start from
    task: Task = "continue"
    strict: bool = False
    held_out: float = 0.2  # of the papers
    epochs: int = 3
    batch_size: int = 4
    learning_rate: float | None = None
    seed: int = 0


class Results(NamedTuple):
    trained: int
    held_out: int
    held_out_papers: int
    scores: dict[str, dict[str, float]]  # by method

    def lines(self) -> list[str]:
        titles = {**METRIC_TITLES, "length": "length", "unsupported": "unsupported"}
        return [
            f"Trained on {counted(self.trained, 'table')}. "
            f"Held out: {counted(self.held_out, 'table')} of {counted(self.held_out_papers, 'paper')}.",
            " " * 11 + "  ".join(f"{title:>7}" for title in titles.values()),
            *(
                f"{method:<11}" + "  ".join(f"{figure(n, scores[n]):>{max(7, len(t))}}" for n, t in titles.items())
                for method, scores in self.scores.items()
            ),
            "length: words for each word of the references.",
            "unsupported: the share of drafts with a number that the paper lacks.",
        ]


def train(
    project: Project,
    folder: Path,
    course: Course,
    captioner: Captioner,
    notify: Callable[[str], None],
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> Results:
    earlier = tuning_of(folder)
    if earlier is None and folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        raise TbcapError(f"{folder} holds other files, and was left as it is. Name a new or an empty folder.")
    learnt, held_out = split(project, course)
    recipe, name = course.recipe, str(course.recipe.model)
    base = fetch_model(name, lambda step: progress(step.stage, step.done, step.total))
    from tbcap_tui.captioning.models.training import CHECKPOINTS, Lesson, Schedule

    examples: list[tuple[Prompt, str]] = []
    for table in learnt:
        progress("Reading the papers", len(examples), len(learnt))
        examples.append(_example(table.evidence(course.task), table.reference(course.task), recipe))
    schedule = Schedule(course.epochs, course.batch_size, course.learning_rate, course.seed)
    settings = {setting: getattr(recipe, setting) for setting in (*INPUT_SETTINGS, "max_new_tokens")}
    run = digest(name, settings, asdict(schedule), [(asdict(prompt), target) for prompt, target in examples])
    if earlier and earlier.run != run:
        raise TbcapError(
            f"{folder} holds a run with other tables or options, and was left as it is. Name a new folder."
        )
    if not (folder / "config.json").exists() or (folder / CHECKPOINTS).exists():
        progress(f"Loading {name}", 0, None)
        lesson = Lesson(name, base, examples, recipe.max_new_tokens)
        seen = {mark for table in learnt for mark in table_marks(table.table.rows, table.caption_sentences)}
        seen |= set(before.seen) if (before := tuning_of(base)) else set()
        tuning = Tuning(base=name, recipe=recipe.name, settings=settings, task=course.task, run=run, seen=sorted(seen))
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / TUNING_FILE) as partial:
            partial.write_text(tuning.model_dump_json(indent=1), "utf-8")
        lesson.teach(folder, schedule, notify, progress, cancelled)

    cases = [(table.evidence(course.task), " ".join(table.reference(course.task))) for table in held_out]
    recipes = {
        "tuned": replace(recipe, model=str(folder.absolute())),
        "untuned": recipe,
        "best": RECIPES[DEFAULT_RECIPE],
    }
    texts = {method: _written(cases, each, method, captioner, progress) for method, each in recipes.items()}
    texts[STRONGEST_BASELINE] = [" ".join(BASELINES[STRONGEST_BASELINE](each, random.Random(0))) for each, _ in cases]
    scores = {method: _scores(written, cases, progress) for method, written in texts.items()}
    return Results(len(learnt), len(held_out), len({table.paper for table in held_out}), scores)


def _example(evidence: Evidence, reference: Sequence[str], recipe: Recipe) -> tuple[Prompt, str]:
    if recipe.writes_a_title(evidence.task):  # a paper often words a title in its text, and the model should take that
        return build_prompt(evidence, recipe, retrieve(evidence, recipe)), reference[0]
    return prompt_without(reference, evidence, recipe), " ".join(reference)


def split(project: Project, course: Course) -> tuple[list[AcceptedTable], list[AcceptedTable]]:
    tables = [table for table in accepted_tables(project, course.strict) if table.reference(course.task)]
    papers = sorted({table.paper for table in tables}, key=lambda paper: lot(f"train {course.seed}", paper))
    if len(papers) < 2:
        needed = "a caption of two sentences or more" if course.task == "continue" else "a caption"
        raise TbcapError(
            f"Training needs accepted tables with {needed} from at least two papers, as it holds out whole papers. "
            f"This project has them from {len(papers)}."
        )
    aside = set(papers[: min(max(round(len(papers) * course.held_out), 1), len(papers) - 1)])
    return [table for table in tables if table.paper not in aside], [table for table in tables if table.paper in aside]


def _written(
    cases: Sequence[tuple[Evidence, str]], recipe: Recipe, method: str, captioner: Captioner, progress: Progress
) -> list[str]:
    """A table that a model fails on counts as an empty caption."""
    texts = [""] * len(cases)
    with closing(captioner.caption_all([Request(each, recipe) for each, _ in cases], progress=progress)) as outcomes:
        for done, (position, outcome) in enumerate(outcomes, 1):
            texts[position] = "" if isinstance(outcome, TbcapError) else outcome.text
            if not captioner.is_mid_batch:
                progress(f"Drafting the held-out tables, {method}", done, len(cases))
    return texts


def _scores(texts: Sequence[str], cases: Sequence[tuple[Evidence, str]], progress: Progress) -> dict[str, Any]:
    pairs = list(zip(texts, cases, strict=True))
    each = [load_metrics(progress).scores(text, reference) for text, (_, reference) in pairs]
    return {
        **{metric: fmean(scores[metric] for scores in each) for metric in METRIC_TITLES},
        "length": len(" ".join(texts).split()) / max(sum(len(reference.split()) for _, reference in cases), 1),
        "unsupported": fmean(bool(unsupported_numbers(text, evidence)) for text, (evidence, _) in pairs),
    }
