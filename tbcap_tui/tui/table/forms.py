"""The dialogs of the table screen: the whole table as text, and find and replace."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from tbcap_tui.curation.edits.table_text import LEGEND
from tbcap_tui.plain import counted
from tbcap_tui.tui.dialogs.forms import Field, Form, SentenceEditor
from tbcap_tui.tui.drawing.ink import line

TAB = "¦"  # stands for a tab, which is the key that leaves a text area
_PREVIEWED = 4


class TableEditor(SentenceEditor):
    HINT = f"{LEGEND.replace('tabs part', f'tab types {TAB}, which parts')} · ctrl+s save"
    BINDINGS = [("tab", "type_tab")]  # noqa: RUF012

    def __init__(self, text: str, save: Callable[[str], object]) -> None:
        shown = text.rstrip("\n").replace("\t", TAB).split("\n")
        super().__init__("The table as text", shown, lambda _, lines: save("\n".join(lines).replace(TAB, "\t")))

    def action_type_tab(self) -> None:
        self._text.insert(TAB)


class Replacer(Form):
    def __init__(self, texts: Sequence[str], save: Callable[[str, str], object]) -> None:
        super().__init__(
            "Find and replace", [Field("find"), Field("replace by")], lambda values: save(*values.values())
        )
        self._texts, self._preview = texts, Static()

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._preview

    def on_input_changed(self) -> None:
        old, new = (widget.value for widget in self._inputs)
        found = [text for text in self._texts if old and old in text]
        rows = [
            counted(len(found), "cell"),
            *(f"{text[:34]} → {text.replace(old, new)[:34]}" for text in found[:_PREVIEWED]),
        ]
        self._preview.update(line("").join(line(row).append("\n") for row in rows))
