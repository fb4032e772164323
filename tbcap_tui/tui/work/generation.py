"""Drafts captions one table at a time, and holds the tables that wait."""

import threading
import time
from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from textual.message import Message
from textual.worker import Worker, get_current_worker

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.captioning.recipes import Recipe, Task
from tbcap_tui.curation.drafting.drafts import save_recipe, saved_recipe
from tbcap_tui.curation.project import Project
from tbcap_tui.jobs import Pace
from tbcap_tui.tui.changes import Changes, Topic, failure_words

if TYPE_CHECKING:
    from tbcap_tui.captioning.captioner import Captioner

DRAFTING = "Drafting for"  # opens a message that holds only until the last draft is done
_REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Order:
    page_id: int
    table_id: int
    title: str
    recipe: Recipe
    task: Task | None = None
    sentences: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Outcome:
    """An order as far as it has come."""

    order: Order
    stage: str = "Starting…"
    text: str = ""
    caption: tuple[str, ...] = ()  # the real one
    generated: Generated | None = None
    failure: str | None = None


class Generation:
    class Changed(Message):
        def __init__(self, outcome: Outcome, *, finished: bool) -> None:
            super().__init__()
            self.outcome, self.finished, self.worker = outcome, finished, get_current_worker()

    def __init__(self, project: Project, changes: Changes) -> None:
        self.waiting: deque[Order] = deque()  # the first is being worked on
        self.done = 0  # since the line was last empty
        self.latest: Outcome | None = None
        self._project, self._changes = project, changes
        self._recipe: Recipe | None = None
        self._worker: Worker[None] | None = None
        self._captioner: Captioner | None = None
        self._in_use = threading.Lock()  # a cancelled worker takes a moment to stop

    @property
    def recipe(self) -> Recipe:
        self._recipe = self._recipe or saved_recipe(self._project)
        return self._recipe

    def choose(self, recipe: Recipe) -> None:
        self._recipe = recipe
        save_recipe(self._project, recipe)

    def add(self, *orders: Order) -> None:
        already = set(self.waiting)
        self.waiting += (order for order in orders if order not in already)
        if not already and orders:
            self.done, self.latest = 0, Outcome(orders[0])
            self._start_next()
        self._changes.changed(Topic.WORK)

    def cancel(self) -> None:
        """Takes effect on the screen at once. With nothing to cancel, hides the latest draft."""
        if self._worker:
            self._worker.cancel()
        if self.latest and not (self.latest.generated and self.waiting):
            self.latest = None
        self.waiting.clear()
        self._changes.changed(Topic.WORK)

    def close(self) -> None:
        if self._captioner:
            self._captioner.close()

    def take(self, message: Changed) -> None:
        if message.worker.is_cancelled:
            return
        self.latest = outcome = message.outcome
        self._changes.changed(Topic.WORK | Topic.DRAFTS if message.finished else Topic.WORK)
        if message.finished:
            self.waiting.popleft()
            self.done += 1
            self._start_next()
        if outcome.failure:
            self._changes.say(f"{outcome.order.title}: {outcome.failure}", failed=True)

    def _start_next(self) -> None:
        if self.waiting:
            self._worker = self._changes.app.run_worker(partial(self._serve, self.waiting[0]), "draft", thread=True)
        elif self._changes.message.startswith(DRAFTING):
            self._changes.say("")

    def _serve(self, order: Order) -> None:
        # Imported by the worker, so that neither the launch nor a key waits for it.
        from tbcap_tui.captioning.captioner import Captioner
        from tbcap_tui.parallel import usable_cores

        with self._in_use:
            self._captioner = self._captioner or Captioner(
                self._project.outputs, max(usable_cores() - 1, 1), self._notify
            )
            self._changes.app.post_message(self.Changed(self._fulfil(order, self._captioner), finished=True))

    def _notify(self, text: str) -> None:
        self._changes.app.call_from_thread(self._changes.say, text)

    def _fulfil(self, order: Order, captioner: "Captioner") -> Outcome:
        from tbcap_tui.curation.drafting.generating import generate_for_table
        from tbcap_tui.curation.drafting.tables import accepted_table
        from tbcap_tui.curation.pages import load_page

        outcome, pace, reported_at = Outcome(order), Pace(), 0.0

        def report(stage: str, text: str) -> None:
            nonlocal outcome, reported_at
            is_new_stage = stage.split()[0] != outcome.stage.split()[0]
            outcome = replace(outcome, stage=stage, text=text)
            if is_new_stage or time.monotonic() - reported_at > _REPORT_SECONDS:
                reported_at = time.monotonic()
                self._changes.app.post_message(self.Changed(outcome, finished=False))

        try:
            table = accepted_table(self._project, load_page(self._project, order.page_id), order.table_id)
            outcome = replace(outcome, caption=table.caption_sentences)
            report("Reading the paper…", "")
            generated = generate_for_table(
                self._project,
                table,
                order.recipe,
                captioner,
                task=order.task,
                sentences=order.sentences,
                progress=lambda stage, done, total: report(pace.words(stage, done, total), outcome.text),
                on_text=lambda text: report(outcome.stage, text),
                cancelled=get_current_worker().cancelled_event.is_set,
            )
        except Exception as error:  # whatever a model's libraries raise, curation goes on
            return replace(outcome, failure=failure_words(error))
        return replace(outcome, text=generated.text, generated=generated)
