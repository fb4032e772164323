"""Dialogs that pick from a list: a page by its name, or sentences."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from tbcap_tui.curation import views
from tbcap_tui.tui.dialogs.basic import Dialog
from tbcap_tui.tui.drawing.ink import QUIET, line


class PagePicker(Dialog):
    HINT = "words of a page's name, and p7 for its page · ↑↓ enter · esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
        Binding("enter", "pick", priority=True),
    ]

    def __init__(self, then: Callable[[int], object]) -> None:
        super().__init__("Jump to a page")
        self._then = then
        self._found: list[int] = []
        self._list = OptionList(compact=True)
        self._list.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield Input(placeholder="this paper's pages are listed; type to find others", compact=True)
        yield self._list

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()

    def action_move(self, steps: int) -> None:
        if self._found:
            self._list.highlighted = ((self._list.highlighted or 0) + steps) % len(self._found)

    def action_pick(self) -> None:
        if self._list.highlighted is not None:
            self.finish(partial(self._then, self._found[self._list.highlighted]))

    def _search(self, typed: str) -> None:
        page = self.session.desk.page
        with self.session.explaining():
            found = views.find_pages(self.session.project, typed.strip(), page.paper if page else None)
            self._found = [page_id for page_id, _, _ in found]
            self._list.set_options(line(f"{name:<24} ", (status, QUIET)) for _, name, status in found)
            here = self._found.index(page.id) if page and page.id in self._found and not typed else 0
            self._list.highlighted = here if found else None


class SentencePicker(Dialog):
    HINT = "space picks or drops · ↑↓ move · enter generate · esc cancel"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "done", priority=True),
        Binding("space", "toggle_sentence", priority=True),
    ]

    def __init__(self, picked: Sequence[str], others: Sequence[str], then: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__("The sentences to draft from")
        self._picked = dict.fromkeys(picked, True) | {other: False for other in others if other not in picked}
        self._then = then
        self._list = OptionList(*map(self._shown, self._picked), compact=True)

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_option_list_option_selected(self) -> None:
        self.action_toggle_sentence()

    def action_toggle_sentence(self) -> None:
        if (index := self._list.highlighted) is not None:
            sentence = list(self._picked)[index]
            self._picked[sentence] = not self._picked[sentence]
            self._list.replace_option_prompt_at_index(index, self._shown(sentence))

    def action_done(self) -> None:
        self.finish(partial(self._then, tuple(sentence for sentence, picked in self._picked.items() if picked)))

    def _shown(self, sentence: str) -> Text:
        return line("[x] " if self._picked[sentence] else "[ ] ", sentence)
