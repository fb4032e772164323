"""The paper's Table II on a project's accepted tables, with baselines, our default recipe and intervals."""

import hashlib
import json
import random
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, replace
from typing import NamedTuple

from tbcap_tui.captioning.captioner import Captioner, Request
from tbcap_tui.captioning.extractive.baselines import BASELINES, STRONGEST_BASELINE
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.metrics.bootstrap import CONFIDENCE
from tbcap_tui.captioning.metrics.scoring import NO_SYNONYMS, load_metrics
from tbcap_tui.captioning.recipes import DEFAULT_RECIPE, RECIPES, Recipe
from tbcap_tui.captioning.signature import Signature
from tbcap_tui.captioning.tuned import was_trained_on
from tbcap_tui.curation.drafting.tables import accepted_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.experiment.plan import CONDITIONS, Plan, published_figures
from tbcap_tui.experiment.report import Report, Row, UsedTable
from tbcap_tui.experiment.scoring import LEAST_PAPERS_TO_TEST, Scorer, Trial, Written
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.plain import counted


class Case(NamedTuple):
    table: UsedTable
    evidence: Evidence
    seen_by: tuple[str, ...]  # the models that were tuned on it


def run_experiment(
    project: Project,
    plan: Plan,
    captioner: Captioner,
    *,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> Report:
    """Resumes by itself: the captioner's cache holds each model output from the moment that it is made."""
    cases = select_cases(project, plan, progress, cancelled)
    metrics = load_metrics(progress, cancelled)
    recipe_trials = _recipe_trials(plan)
    failures: dict[str, str] = {}
    for model in dict.fromkeys(trial.model for trial, _ in recipe_trials):
        of_model = [(trial, recipe) for trial, recipe in recipe_trials if trial.model == model]
        failures |= _write_captions(of_model, cases, captioner, progress, cancelled)
    cases = [case for case in cases if case.table.id not in failures]
    if not cases:
        raise TbcapError(f"A model failed on every table. {next(iter(failures.values()))}")

    *model_trials, default_trial = (trial for trial, _ in recipe_trials)
    trials = [*model_trials, *_baseline_trials(cases, plan.seed), default_trial]
    tables = [case.table for case in cases]
    scorer = Scorer(tables, metrics, plan.resamples, plan.seed)
    for done, trial in enumerate(trials):
        _step("Scoring", done, len(trials), progress, cancelled)
        scorer.measure(trial)
    rows = [scorer.row(trial) for trial in trials]
    papers = len({table.paper for table in tables})
    return Report(
        tables=len(tables),
        papers=papers,
        signature={
            part: str(value)
            for part, value in (*_signatures(plan, cases, trials).items(), ("metrics", metrics.signature))
        },
        notes=_notes(rows, papers) + _training_notes(plan, cases) + ([] if metrics.has_synonyms else [NO_SYNONYMS]),
        failures=[f"{table}: {reason}" for table, reason in failures.items()],
        rows=rows,
        references=tables,
    )


def select_cases(
    project: Project, plan: Plan, progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled
) -> list[Case]:
    tables = [
        table
        for table in accepted_tables(project, strict=plan.strict)
        if sum(bool(sentence.strip()) for sentence in table.caption_sentences) >= plan.least_sentences
    ]
    if not tables:
        raise TbcapError(
            f"No accepted table{' that passes the filters' if plan.strict else ''} has a caption of "
            f"{plan.least_sentences} sentences or more. Accept some with `tbcap review` or `tbcap accept`."
        )
    if plan.sample is not None and plan.sample < len(tables):
        tables = [tables[drawn] for drawn in sorted(random.Random(plan.seed).sample(range(len(tables)), plan.sample))]
    cases = []
    for done, table in enumerate(tables):
        _step("Reading the papers", done, len(tables), progress, cancelled)
        evidence, reference = table.evidence("continue"), " ".join(table.reference("continue"))
        seen_by = tuple(m for m in plan.models if was_trained_on(m, table.table.rows, table.caption_sentences))
        cases.append(Case(UsedTable(table.id, table.paper, evidence.first_sentence, reference), evidence, seen_by))
    return cases


def _step(stage: str, done: int, total: int, progress: Progress, cancelled: IsCancelled) -> None:
    if cancelled():
        raise Cancelled
    progress(stage, done, total)


def _recipe_trials(plan: Plan) -> list[tuple[Trial, Recipe]]:
    """The models under each condition, then the default recipe."""
    recipes = plan.recipes()
    first_model = next((model for model, _ in recipes), None)
    trials = []
    for (model, condition), recipe in recipes.items():
        trial = Trial(f"{model} {condition}", condition, recipe.signature, model, published_figures(model, condition))
        trial.compared_with = {
            "control": f"{model} none",
            "model": f"{first_model} {condition}",
            "part": f"{model} {CONDITIONS[condition].retrieval}-others",
        }
        trials.append((trial, recipe))
    default = RECIPES[DEFAULT_RECIPE]
    trial = Trial(default.name, default.name, default.signature, compared_with={"control": STRONGEST_BASELINE})
    return [*trials, (trial, default)]


def _write_captions(
    trials: Sequence[tuple[Trial, Recipe]],
    cases: Sequence[Case],
    captioner: Captioner,
    progress: Progress,
    cancelled: IsCancelled,
) -> dict[str, str]:
    """Fills in the trials, and returns why any table failed. The captioner is given no reference."""
    cells = [(trial, case.table.id, Request(case.evidence, recipe)) for trial, recipe in trials for case in cases]
    stage = f"Generating with {trials[0][0].model or trials[0][0].id}"
    failures = {}
    progress(stage, 0, len(cells))
    requests = [request for _, _, request in cells]
    with closing(captioner.caption_all(requests, progress=progress, cancelled=cancelled)) as outcomes:
        for done, (position, outcome) in enumerate(outcomes, start=1):
            trial, table, _ = cells[position]
            if isinstance(outcome, TbcapError):
                failures[table] = str(outcome)
            else:
                trial.signature = outcome.signature
                trial.written[table] = Written(outcome.retrieved, outcome.input if trial.model else None, outcome.text)
            if not captioner.is_mid_batch:
                progress(stage, done, len(cells))
    return failures


def _baseline_trials(cases: Sequence[Case], seed: int) -> list[Trial]:
    trials = []
    for name, baseline in BASELINES.items():
        trial = Trial(name, name, Signature.of(baseline=name), compared_with={"control": STRONGEST_BASELINE})
        for table, evidence, _ in cases:
            sentences = baseline(evidence, random.Random(f"{seed} {table.id}"))
            trial.written[table.id] = Written(tuple(sentences), None, " ".join(sentences))
        trials.append(trial)
    return trials


def _signatures(plan: Plan, cases: Sequence[Case], trials: Sequence[Trial]) -> dict[str, Signature]:
    digest = hashlib.sha256()
    for table, evidence, _ in cases:
        digest.update(json.dumps([asdict(table), vars(replace(evidence, neighbours=()))]).encode())
    data = Signature.of(sha256=digest.hexdigest()[:16], tables=len(cases), strict=plan.strict)
    return {
        "data": data | Signature.of(least_sentences=plan.least_sentences, sample=plan.sample or "all"),
        **{f"model {t.model}": t.signature.without("recipe", "part", "retrieval") for t in trials if t.model},
        DEFAULT_RECIPE: trials[-1].signature,
        "bootstrap": Signature.of(by="paper|paired", resamples=plan.resamples, seed=plan.seed, confidence=CONFIDENCE),
    }


def _notes(rows: Sequence[Row], papers: int) -> list[str]:
    notes = []
    if author := next((row for row in rows if row.condition == "author"), None):
        notes.append(
            f"For {author.nothing_retrieved} of {counted(len(author.captions), 'table')} no sentence in scope cites "
            f"the table, so author fell back to none."
        )
    if any(row.published and row.published["meteor"] == row.published["rouge1"] for row in rows):
        notes.append("The paper's METEOR for GPT-2 repeats its ROUGE-1 in all nine BM25 conditions: likely a slip.")
    if papers < LEAST_PAPERS_TO_TEST:
        notes.append(
            f"With {counted(papers, 'paper')} nothing is marked significant: that takes {LEAST_PAPERS_TO_TEST}."
        )
    return notes


def _training_notes(plan: Plan, cases: Sequence[Case]) -> list[str]:
    seen = {model: sum(model in case.seen_by for case in cases) for model in plan.models}
    return [
        f"{count:,} of {counted(len(cases), 'table')} were among the training data of {model}, and inflate its scores."
        for model, count in seen.items()
        if count
    ]
