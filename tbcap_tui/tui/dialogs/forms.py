"""Dialogs that take text. What was typed stays in them until it has been saved."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static, TextArea

from tbcap_tui.errors import TbcapError
from tbcap_tui.plain import one_line
from tbcap_tui.tui.dialogs.basic import Dialog
from tbcap_tui.tui.drawing.ink import CHOSEN, QUIET, line

Values = dict[str, str]


class Field(NamedTuple):
    name: str
    value: str = ""
    choices: Sequence[str] = ()  # none, for free text
    hint: str = ""


class Selector(Static, can_focus=True):
    """One of a few values, on one line."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("right,space", "turn(1)"), Binding("left", "turn(-1)")]

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self._choices, self.value = list(choices), value

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_click(self) -> None:
        self.action_turn(1)

    def on_key(self, event: events.Key) -> None:
        """A letter turns to the next value that starts with it."""
        for steps in range(1, len(self._choices) + 1):
            if event.character and self._after(steps).startswith(event.character):
                self.action_turn(steps)
                event.stop()
                return

    def action_turn(self, steps: int) -> None:
        self.value = self._after(steps)
        others = [self._after(step) for step in range(1, len(self._choices))]
        self.update(line((f" {self.value} ", CHOSEN), (f"  {' · '.join(others)}", QUIET)))

    def _after(self, steps: int) -> str:
        return self._choices[(self._choices.index(self.value) + steps) % len(self._choices)]


class _Saving(Dialog):
    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._fault = Static(classes="fault")
        self._fault.display = False

    def save_with(self, save: Callable[[], object]) -> None:
        """`save` may not open a dialog of its own."""
        try:
            save()
        except TbcapError as error:
            self._fault.update(line(f"✗ {error}"))
            self._fault.display = True
        else:
            self.action_close()


class Form(_Saving):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
    ]

    def __init__(self, title: str, fields: Sequence[Field], save: Callable[[Values], object]) -> None:
        super().__init__(title)
        self.HINT = "enter done · " + "↑↓ move · ←→ change · " * (len(fields) > 1) + "esc cancel"
        self._fields, self._save = fields, save
        self._inputs = [
            Selector(field.choices, field.value)
            if field.choices
            else Input(one_line(field.value), field.hint, compact=True, select_on_focus=len(fields) > 1)
            for field in fields
        ]

    def compose_body(self) -> ComposeResult:
        for field, widget in zip(self._fields, self._inputs, strict=True):
            with Horizontal(classes="field"):
                if len(self._fields) > 1:
                    yield Static(line(field.name), classes="name")
                yield widget
        yield self._fault

    def action_save(self) -> None:
        values = {
            field.name: field.value if widget.value == one_line(field.value) else widget.value
            for field, widget in zip(self._fields, self._inputs, strict=True)
        }
        self.save_with(lambda: self._save(values))


def prompt(title: str, save: Callable[[str], object], value: str = "", hint: str = "") -> Form:
    return Form(title, [Field("text", value, hint=hint)], lambda values: save(values["text"]))


def whole_number(values: Values, name: str) -> int | None:
    text = values[name].strip()
    if text and not (text.isdecimal() and len(text) < 10):
        raise TbcapError(f"{name.capitalize()}: give a whole number, or nothing.")
    return int(text) if text else None


class SentenceEditor(_Saving):
    """A sentence a line, so that a line break is a sentence break."""

    HINT = "one sentence a line · ctrl+s save · ctrl+k delete to line's end · esc cancel"
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save", priority=True)]

    def __init__(
        self,
        title: str,
        sentences: Sequence[str],
        save: Callable[[str, list[str]], object],
        label: str | None = None,
        label_name: str = "label",
    ) -> None:
        """`save` gets the label and the sentences. With no label given, none is asked for."""
        super().__init__(title)
        self._save, self._label_name = save, label_name
        # Control characters are shown by stand-ins, and a line that was left alone gets them back.
        self._originals = {one_line(text): text for text in (*sentences, label or "")}
        self._label = None if label is None else Input(one_line(label), "none", compact=True)
        self._text = TextArea("\n".join(map(one_line, sentences)), show_line_numbers=True, compact=True)
        self._as_opened = self._typed()
        self._warned_at: tuple[str, str] | None = None

    def compose_body(self) -> ComposeResult:
        if self._label:
            with Horizontal(classes="field"):
                yield Static(f"{self._label_name} (tab)", classes="name")
                yield self._label
        yield self._text
        yield self._fault

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        label, text = self._warned_at = self._typed()
        label, *sentences = (self._originals.get(each, each) for each in (label, *text.split("\n")))
        self.save_with(lambda: self._save(label, sentences))

    def action_close(self) -> None:
        if self._typed() in (self._as_opened, self._warned_at):
            super().action_close()
            return
        self._warned_at = self._typed()
        self._fault.update("Not saved yet. Press ctrl+s to save, or esc again to discard.")
        self._fault.display = True

    def _typed(self) -> tuple[str, str]:
        return self._label.value if self._label else "", self._text.text
