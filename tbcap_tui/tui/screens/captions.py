"""A table's generated captions, side by side, with what each rests on."""

from typing import Any, ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from tbcap_tui.captioning.facts.statement import grounds_in_words
from tbcap_tui.captioning.generated import Generated, Rating
from tbcap_tui.captioning.recipes import RECIPES, Part, Recipe, Retrieval, Scope, Task, make_recipe
from tbcap_tui.captioning.retrieval import candidate_sentences
from tbcap_tui.curation import pages
from tbcap_tui.curation.drafting import drafts
from tbcap_tui.curation.drafting.generating import task_in_the_app
from tbcap_tui.curation.drafting.ratings import rate
from tbcap_tui.curation.drafting.tables import AcceptedTable, accepted_table
from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.sentences import split_sentences
from tbcap_tui.plain import counted, printable
from tbcap_tui.tui import keys
from tbcap_tui.tui.changes import Topic
from tbcap_tui.tui.dialogs.forms import Field, Form, SentenceEditor, Values
from tbcap_tui.tui.dialogs.pickers import SentencePicker
from tbcap_tui.tui.drawing.ink import (
    CHOSEN,
    QUIET,
    column_width,
    heading,
    ink_of,
    line,
    numbered,
    side_by_side,
    wrapped,
)
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.widgets.bars import TopBar
from tbcap_tui.tui.widgets.pane import TextPane
from tbcap_tui.tui.widgets.result_pane import recipe_words, text_or_reason, verdict_lines
from tbcap_tui.tui.work.generation import Order

_NARROWEST_DRAFT = 36
_OWN = "default"
_NUMERALS = {_OWN: None, "removed": False, "kept": True}


class CaptionsScreen(DeskScreen):
    KEYS = "captions"
    HELP = (
        "The real caption, and each draft with its scores, the cells and passages behind it, and a model's input. "
        "A draft can be false: read it against the table. A kept one is exported apart from the author's caption."
    )
    BINDINGS: ClassVar[list[BindingType]] = [*keys.SCREENS[KEYS]]

    def __init__(self, order: Order) -> None:
        super().__init__()
        self._order, self._chosen = order, 0
        self._top, self._pane = TopBar(), TextPane(self._lines, id="drafts", watches=Topic.WORK)
        self._table: AcceptedTable | None = None
        self._drafts = drafts.Drafts([], 0)
        self._load()
        self._chosen = max(len(self._drafts.current) - 1, 0)

    def compose(self) -> ComposeResult:
        yield from (self._top, self._pane)
        yield from self.bottom_lines()

    def on_mount(self) -> None:
        self.session.watch(self, Topic.DRAFTS, self._choose_latest)

    def redraw(self) -> None:
        self._load()
        self._pane.redraw()

    def _choose_latest(self) -> None:
        self._load()
        made = (latest := self.session.generation.latest) and latest.generated
        signatures = [(draft.signature, draft.task) for draft in self._drafts.current]
        if made and (made.signature, made.task) in signatures:
            self._chosen = signatures.index((made.signature, made.task))
        self._pane.redraw()

    def action_generate(self) -> None:
        self._generate(self.session.generation.recipe)

    def action_whole(self) -> None:
        self._generate(self.session.generation.recipe, "whole")

    def action_cancel(self) -> None:
        self.session.generation.cancel()

    def action_next(self, steps: int = 1) -> None:
        self._chosen = (self._chosen + steps) % max(len(self._drafts.current), 1)
        self._pane.redraw()

    def action_previous(self) -> None:
        self.action_next(-1)

    def action_recipe(self) -> None:
        recipe = self.session.generation.recipe
        changed = {name: value for name, value in vars(recipe).items() if value != getattr(RECIPES[recipe.name], name)}
        numerals = next(word for word, value in _NUMERALS.items() if value is changed.get("numerals"))
        fields = [
            Field("recipe", recipe.name, list(RECIPES)),
            Field("model", changed.get("model", ""), hint="the recipe's own, a Hugging Face name, or a folder"),
            Field("server", changed.get("server", ""), hint="none, or the URL of an OpenAI-compatible one"),
            *(
                Field(name, changed.get(name, _OWN), (_OWN, *get_args(kind)))
                for name, kind in (("part", Part), ("retrieval", Retrieval), ("scope", Scope))
            ),
            Field("numerals", numerals, list(_NUMERALS)),
        ]

        def save(values: Values) -> None:
            settings: dict[str, Any] = {
                name: text.strip() for name, text in values.items() if text.strip() not in ("", _OWN)
            }
            chosen = make_recipe(settings.pop("recipe"), **{**settings, "numerals": _NUMERALS[values["numerals"]]})
            self.session.generation.choose(chosen)
            self._generate(chosen)

        self.app.push_screen(Form("The recipe, for this table and for g from now on", fields, save))

    def action_sentences(self) -> None:
        table, recipe = self._need_table(), self.session.generation.recipe
        draft = self._drafts.current[self._chosen] if self._drafts.current else None
        task = draft.task if draft else task_in_the_app(table, recipe)
        others = [*candidate_sentences(table.evidence(task), recipe), *table.mentions]
        self.app.push_screen(
            SentencePicker(
                draft.retrieved if draft else (), others, lambda picked: self._generate(recipe, task, picked)
            )
        )

    def action_keep(self) -> None:
        draft = self._need_draft()
        sentences = [each.text for each in draft.grounds if not draft.kept] or split_sentences(draft.kept or draft.text)

        def save(_: str, lines: list[str]) -> None:
            table, text = self._need_table(), " ".join(filter(None, map(str.strip, lines)))
            self.session.apply(lambda page: drafts.keep(table, draft, text), table.page)

        self.app.push_screen(SentenceEditor("Keep this caption. Empty text keeps none", sentences, save))

    def action_rate_keep(self) -> None:
        self._rate("keep")

    def action_rate_edit(self) -> None:
        self._rate("edit")

    def action_rate_discard(self) -> None:
        self._rate("discard")

    def _rate(self, rating: Rating) -> None:
        draft, table = self._need_draft(), self._need_table()
        self.session.apply(lambda page: rate(page.state, table.table.id, draft, rating), table.page)

    def _need_draft(self) -> Generated:
        if not self._drafts.current:
            raise TbcapError(f"There is no draft yet. Press {self.session.key_for('captions.generate')}.")
        return self._drafts.current[self._chosen]

    def _generate(self, recipe: Recipe, task: Task | None = None, sentences: tuple[str, ...] | None = None) -> None:
        order = self._order
        self.session.generation.add(Order(order.page_id, order.table_id, order.title, recipe, task, sentences))
        self.session.say("")

    def _need_table(self) -> AcceptedTable:
        if self._table is None:
            raise TbcapError("This table is no longer accepted.")
        return self._table

    def _load(self) -> None:
        project = self.desk.project
        page, known = pages.load_page(project, self._order.page_id), self._table
        if page.status != "accepted" or all(table.id != self._order.table_id for table in page.state.reading.tables):
            self._table, self._drafts = None, drafts.Drafts([], 0)
            return
        self._table = known if known and known.page == page else accepted_table(project, page, self._order.table_id)
        self._drafts = drafts.drafts_of(project, self._table)
        self._chosen = min(self._chosen, max(len(self._drafts.current) - 1, 0))

    def _lines(self, width: int) -> list[Text]:
        table, generation = self._need_table(), self.session.generation
        lines = [heading(f"{self._order.title}: the real caption", width)]
        lines += numbered(table.caption_sentences, width) or [line(("none", QUIET))]
        if generation.waiting and generation.latest:
            lines += [heading(f"{generation.latest.order.title}: {generation.latest.stage}", width)]
            lines += wrapped(generation.latest.text, width)
        current, stale = self._drafts
        title = f"{counted(len(current), 'draft')}{f', and {stale} stale' if stale else ''}"
        lines.append(heading(f"{title} · recipe: {generation.recipe.name}", width))
        shown = max(min(len(current), width // _NARROWEST_DRAFT), 1)
        first = max(self._chosen - shown + 1, 0)
        each = column_width(width, shown)
        columns = [self._draft_lines(index, draft, each) for index, draft in enumerate(current)][first : first + shown]
        return lines + (side_by_side(columns, width) if columns else [])

    def _draft_lines(self, index: int, draft: Generated, width: int) -> list[Text]:
        ink, chosen = ink_of(self.app), index == self._chosen
        rated = f" · rated {draft.rating}" * bool(draft.rating)
        lines = wrapped(
            f"{index + 1} {recipe_words(draft)}{rated}", width, "▸ " * chosen, CHOSEN if chosen else ink.table
        )
        lines += wrapped(text_or_reason(draft), width)
        lines += wrapped(draft.kept, width, "kept: ", ink.good) if draft.kept else []
        lines += [*verdict_lines(draft, width, ink), heading("Rests on", width)]
        for number, statement in enumerate(draft.grounds, 1):
            lines += wrapped(statement.text, width, f"{number} ")
            grounds = grounds_in_words(statement, self._need_table().table.rows)
            lines += [row for text in grounds for row in wrapped(text, width, "  ", QUIET)]
        lines += [] if draft.grounds else numbered(draft.retrieved, width)
        if draft.model:
            lines.append(heading("Exact input", width))
            lines += [row for text in printable(draft.input).split("\n") for row in wrapped(text, width)]
        return lines + wrapped(str(draft.signature).replace("|", " "), width, style=QUIET)
