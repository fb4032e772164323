"""Generates, scores and stores captions for accepted tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

from tbcap_tui.captioning.captioner import Captioner, OnText, Request, is_made_by
from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.metrics.scoring import NO_SYNONYMS, lacked_synonyms
from tbcap_tui.captioning.recipes import Recipe, Task
from tbcap_tui.captioning.tuned import tuning_of, was_trained_on
from tbcap_tui.curation.drafting.drafts import drafts_of, save_draft
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_tables
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.plain import counted

# Enough for batches of like length, while only these tables' papers are in memory.
_TABLES_AT_ONCE = 512


@dataclass
class GenerateReport:
    generated: int = 0
    current: int = 0
    without_caption: int = 0  # passed over, as there was nothing to continue
    unscored: int = 0
    scorable_whole: int = 0  # of those and of the current ones, as their captions have one sentence
    trained_on: int = 0
    lacked_synonyms: bool = False
    failures: list[str] = field(default_factory=list)

    def count(self, table: AcceptedTable, outcome: Generated | TbcapError) -> None:
        if isinstance(outcome, TbcapError):
            self.failures.append(f"{table.id}: {outcome}")
            return
        self.scorable_whole += outcome.scores is None and bool(table.caption_sentences)
        self.generated += 1
        self.unscored += outcome.scores is None
        self.trained_on += outcome.trained_on
        self.lacked_synonyms |= lacked_synonyms(outcome.signature)

    def __str__(self) -> str:
        asides = {
            "already current": self.current,
            "with no caption to continue": self.without_caption,
            "with no reference, so no score": self.unscored,
            "among the model's training data": self.trained_on,
            "failed": len(self.failures),
        }
        counts = "".join(f"; {number:,} {aside}" for aside, number in asides.items() if number)
        advice = [f"`--task whole` would score the {counted(self.scorable_whole, 'caption')} of one sentence too."]
        lines = [f"Drafted {counted(self.generated, 'caption')}{counts}.", *advice * bool(self.scorable_whole)]
        return " ".join([*lines, *[NO_SYNONYMS] * self.lacked_synonyms])


def default_task(table: AcceptedTable, recipe: Recipe, *, fewest: int = 1) -> Task:
    """A caption is continued if it has at least the `fewest` sentences, unless the model has learnt another task."""
    if not table.caption_sentences or recipe.own_task == "whole":
        return "whole"
    tuning = tuning_of(recipe.model)
    return tuning.task if tuning else "continue" if len(table.caption_sentences) >= fewest else "whole"


def task_in_the_app(table: AcceptedTable, recipe: Recipe) -> Task:
    """A caption that is only a title leaves nothing to continue."""
    return default_task(table, recipe, fewest=2)


def _store(project: Project, table: AcceptedTable, generated: Generated, recipe: Recipe) -> Generated:
    if was_trained_on(recipe.model, table.table.rows, table.caption_sentences):
        generated = generated.model_copy(update={"trained_on": True})
    save_draft(project, table, generated, recipe.scope)
    return generated


def generate_for_table(
    project: Project,
    table: AcceptedTable,
    recipe: Recipe,
    captioner: Captioner,
    *,
    task: Task | None = None,
    sentences: Sequence[str] | None = None,
    progress: Progress = no_progress,
    on_text: OnText = None,
    cancelled: IsCancelled = never_cancelled,
) -> Generated:
    task = task or task_in_the_app(table, recipe)
    generated = captioner.caption(
        table.evidence(task),
        recipe,
        table.reference(task),
        sentences=sentences,
        progress=progress,
        on_text=on_text,
        cancelled=cancelled,
    )
    return _store(project, table, generated, recipe)


def generate_for_accepted(
    project: Project,
    recipe: Recipe,
    captioner: Captioner,
    *,
    task: Task | None = None,
    limit: int | None = None,
    strict: bool = False,
    on_caption: Callable[[str, Generated], None] = lambda table_id, generated: None,
    progress: Progress = no_progress,
    cancelled: IsCancelled = never_cancelled,
) -> GenerateReport:
    """Covers the first `limit` accepted tables. Each caption is stored as it comes, so another run resumes this one."""
    total = sum(1 for _ in islice(accepted_tables(project, strict), limit))
    if not total:
        raise TbcapError(
            f"No accepted table{' passes the filters' if strict else ' is in this project'}. "
            f"Accept some with `tbcap review` or `tbcap accept`."
        )
    report = GenerateReport()

    def show_progress() -> None:
        if cancelled():
            raise Cancelled
        progress("Generating", report.generated + report.current + report.without_caption + len(report.failures), total)

    def due() -> Iterator[tuple[AcceptedTable, Task]]:
        for table in islice(accepted_tables(project, strict), limit):
            own_task = task or default_task(table, recipe)
            if own_task == "continue" and not table.caption_sentences:
                report.without_caption += 1
            elif not captioner.redo and any(
                draft.task == own_task and is_made_by(draft, recipe) for draft in drafts_of(project, table).current
            ):
                report.current += 1
                report.scorable_whole += own_task == "continue" and len(table.caption_sentences) == 1
            else:
                yield table, own_task
            show_progress()

    waiting = due()
    while tables := list(islice(waiting, _TABLES_AT_ONCE if recipe.model else 1)):
        requests = [Request(table.evidence(task), recipe, table.reference(task)) for table, task in tables]
        with closing(captioner.caption_all(requests, progress=progress, cancelled=cancelled)) as outcomes:
            for position, outcome in outcomes:
                table = tables[position][0]
                if isinstance(outcome, Generated):
                    outcome = _store(project, table, outcome, recipe)
                    on_caption(table.id, outcome)
                report.count(table, outcome)
                if not captioner.is_mid_batch:
                    show_progress()
    return report
