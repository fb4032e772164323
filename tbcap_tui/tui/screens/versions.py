"""A page in conflict: each curator's version, side by side."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tbcap_tui.curation.edits import decisions
from tbcap_tui.curation.heads import differences
from tbcap_tui.curation.state import PageState
from tbcap_tui.paper.names import short_name
from tbcap_tui.tui import keys
from tbcap_tui.tui.drawing.ink import CHOSEN, QUIET, column_width, heading, ink_of, side_by_side, wrapped
from tbcap_tui.tui.screens.base import DeskScreen
from tbcap_tui.tui.widgets.pane import TextPane


class VersionsScreen(DeskScreen):
    KEYS = "versions"
    HELP = "Lines that differ are marked ≠. Of cells and body text, only those are shown. A version's digit picks it."
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.SCREENS[KEYS],
        *(Binding(str(digit), f"pick({digit})", show=False) for digit in range(1, 10)),
    ]

    def __init__(self, then: Callable[[str], None]) -> None:
        super().__init__()
        self._page, self._then = self.desk.need_page(), then

    def compose(self) -> ComposeResult:
        yield TextPane(self._lines, id="versions")
        yield from self.bottom_lines()

    def footer_keys(self) -> list[tuple[str, str, str]]:
        picks = enumerate(self._page.rivals, 1)
        return [*((str(n), f"pick {head.owner}", f"pick({n})") for n, head in picks), *super().footer_keys()]

    def action_pick(self, number: int) -> None:
        if number <= len(self._page.rivals):
            head = self._page.rivals[number - 1]
            self.dismiss()
            self.desk.apply(lambda page: decisions.pick_version(page, head), self._page)
            self._then(f"Picked the version of {head.owner} for {short_name(self._page.name)}.")

    def _lines(self, width: int) -> list[Text]:
        rivals, ink = self._page.rivals, ink_of(self.app)
        aspects = dict.fromkeys(aspect for head in rivals for aspect in differences(rivals[0].state, head.state))
        each = column_width(width, len(rivals))
        lines = [heading(f"{short_name(self._page.name)}: the versions differ in {', '.join(aspects)}", width)]
        names = [wrapped(f"{n} {head.owner}", each, style=CHOSEN) for n, head in enumerate(rivals, 1)]
        lines += side_by_side(names, width)
        sections = [_sections(head.state) for head in rivals]
        for title in sections[0]:
            shared = set.intersection(*(set(section[title]) for section in sections))
            same_order = all(section[title] == sections[0][title] for section in sections)
            columns = [
                [
                    row
                    for text in section[title]
                    if text not in shared or title not in ("Cells", "Body text")
                    for row in (wrapped(text, each, "  ") if text in shared else wrapped(text, each, "≠ ", ink.doubt))
                ]
                or wrapped("the same" if same_order else "no line of its own", each, "  ", QUIET)
                for section in sections
            ]
            lines += [heading(title, width), *side_by_side(columns, width)]
        return lines


def _sections(state: PageState) -> dict[str, list[str]]:
    reading = state.reading
    verdicts = {True: "passes", False: "fails", None: "unknown"}
    tables = []
    for table in reading.tables:
        caption = reading.caption_of(table)
        asides = [*["left out"] * (table.id in state.left_out), *["continued"] * table.continued]
        shape = f"{len(table.rows)} rows, {table.header_rows} in the header, {len(table.spans)} spans, at {table.box}"
        tables.append(f"table {table.id}: {', '.join([shape, *asides])}")
        tables.append(f"table {table.id} ← {(caption.label or 'no label') if caption else 'no caption'}")
        tables += [f"{table.id}.{n} {sentence}" for n, sentence in enumerate(caption.sentences if caption else (), 1)]
    return {
        "Decision and filters": [
            " ".join(filter(None, (state.decision, state.reason and f"({state.reason})"))),
            *(f"{name.replace('_', ' ')}: {verdicts[passed]}" for name, passed in state.verdicts().items()),
            *([f"note: {state.note}"] if state.note else []),
        ],
        "Tables and captions": tables,
        "Cells": [f"table {table.id}: {' │ '.join(row)}" for table in reading.tables for row in table.rows],
        "Body text": list(reading.sentences),
    }
