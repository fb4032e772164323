"""The one thread that runs all model work, and the tables that wait for it."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import TYPE_CHECKING

from textual.message import Message

from tbcap_tui.captioning.evidence import Task
from tbcap_tui.captioning.recipes import Recipe
from tbcap_tui.curation.preferences import save_recipe, saved_recipe
from tbcap_tui.curation.project import Project
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.generated import Generated
from tbcap_tui.jobs import Pace

if TYPE_CHECKING:
    from tbcap_tui.captioning.captioner import Captioner
    from tbcap_tui.tui.app import TbcapApp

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
    cancelled: threading.Event = field(default_factory=threading.Event, compare=False)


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
    class Changed(Message, namespace="generation"):
        def __init__(self, outcome: Outcome, *, finished: bool) -> None:
            super().__init__()
            self.outcome, self.finished = outcome, finished

    def __init__(self, app: "TbcapApp", project: Project) -> None:
        self._app, self._project = app, project
        self._recipe: Recipe | None = None
        self._orders: SimpleQueue[Order | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self.waiting: deque[Order] = deque()  # the first is being worked on
        self.done = 0  # since the line was last empty
        self.latest: Outcome | None = None

    @property
    def recipe(self) -> Recipe:
        self._recipe = self._recipe or saved_recipe(self._project)
        return self._recipe

    def choose(self, recipe: Recipe) -> None:
        self._recipe = recipe
        save_recipe(self._project, recipe)

    def add(self, *orders: Order) -> None:
        if not self.waiting and orders:
            self.done, self.latest = 0, Outcome(orders[0])
        already = set(self.waiting)
        for order in orders:
            if order not in already:
                self.waiting.append(order)
                self._orders.put(order)
        if self._thread.ident is None:
            self._thread.start()

    def cancel(self) -> None:
        """Takes effect on the screen at once. The thread notices within a moment."""
        while self.waiting:
            self.waiting.pop().cancelled.set()
        if self.latest and not self.latest.generated:
            self.latest = None

    def stop(self, wait: float) -> None:
        self.cancel()
        self._orders.put(None)
        if self._thread.is_alive():
            self._thread.join(wait)

    def take(self, message: Changed) -> None:
        """Called on the screen's thread."""
        outcome = message.outcome
        if outcome.order.cancelled.is_set():
            return
        self.latest = outcome
        if message.finished:
            self.waiting.popleft()
            self.done += 1
        if outcome.failure:
            self._app.say(f"{outcome.order.title}: {outcome.failure}", failed=True)

    def _serve(self) -> None:
        # Imported by this thread, so that neither the launch nor a key waits for it.
        from tbcap_tui.captioning.captioner import Captioner
        from tbcap_tui.curation.workers import usable_cores

        with Captioner(self._project.outputs, threads=max(usable_cores() - 1, 1)) as captioner:
            while order := self._orders.get():
                if not order.cancelled.is_set():
                    self._app.post_message(self.Changed(self._fulfil(order, captioner), finished=True))

    def _fulfil(self, order: Order, captioner: "Captioner") -> Outcome:
        from tbcap_tui.curation.generating import generate_for_table
        from tbcap_tui.curation.pages import load_page
        from tbcap_tui.curation.tables import accepted_table

        outcome, pace, reported_at = Outcome(order), Pace(), 0.0

        def report(stage: str, text: str) -> None:
            nonlocal outcome, reported_at
            is_new_stage = stage.split()[0] != outcome.stage.split()[0]
            outcome = replace(outcome, stage=stage, text=text)
            if is_new_stage or time.monotonic() - reported_at > _REPORT_SECONDS:
                reported_at = time.monotonic()
                self._app.post_message(self.Changed(outcome, finished=False))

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
                cancelled=order.cancelled.is_set,
            )
        except Cancelled:
            return outcome
        except Exception as error:  # whatever a model's libraries raise, curation goes on
            return replace(outcome, failure=str(error) if isinstance(error, TbcapError) else repr(error))
        return replace(outcome, text=generated.text, generated=generated)
