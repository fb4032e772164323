"""The theme's colours as text styles, and text as lines. Nothing here parses markup."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells
from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.color import Color

from tbcap_tui.plain import one_line

BOLD = Style(bold=True)
QUIET = Style(dim=True)
CHOSEN = Style(reverse=True, bold=True)
STATUS_MARKS = {"accepted": "✓", "rejected": "✗", "conflict": "≠", "pending": "·"}


class Ink(NamedTuple):
    good: Style
    bad: Style
    doubt: Style
    table: Style
    caption: Style

    def of_status(self, status: str) -> Style:
        return {"accepted": self.good, "rejected": self.bad, "conflict": self.doubt}.get(status, QUIET)


def ink_of(app: App[Any]) -> Ink:
    names = ("text-success", "text-error", "text-warning", "text-primary", "text-accent")
    return Ink(*(Style(color=Color.parse(app.theme_variables[name]).rich_color) for name in names))


def line(*parts: str | tuple[str, Style]) -> Text:
    return Text.assemble(*((one_line(p[0]), p[1]) if isinstance(p, tuple) else one_line(p) for p in parts), end="")


def fitted(text: Text, width: int) -> Text:
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def wrapped(text: str, width: int, lead: str = "", style: Style | None = None) -> list[Text]:
    """The text over as many lines as it needs, hanging after the lead."""
    indent = cell_len(lead)
    room = max(width - indent, 2)
    rows, used = [""], 0
    for word in one_line(text).split():
        for piece in chop_cells(word, room) if len(word) * 2 > room else (word,):
            size = cell_len(piece)
            if used and used + 1 + size > room:
                rows.append("")
                used = 0
            rows[-1] += f" {piece}" if used else piece
            used += size + bool(used)
    body = style or Style.null()
    return [line((" " * indent if index else lead, style or QUIET), (row, body)) for index, row in enumerate(rows)]


def numbered(sentences: Iterable[str], width: int) -> list[Text]:
    return [row for number, text in enumerate(sentences, 1) for row in wrapped(text, width, f"{number:>2}. ")]


def heading(title: str, width: int) -> Text:
    return fitted(line((f"{title} ", BOLD), ("─" * (width - cell_len(one_line(title)) - 1), QUIET)), width)


def side_by_side(columns: list[list[Text]], width: int) -> list[Text]:
    each, rule = column_width(width, len(columns)), Text(" │ ", QUIET)
    height = max(map(len, columns), default=0)
    return [
        Text(end="").join(
            part
            for index, column in enumerate(columns)
            for part in (*([rule] if index else []), fitted(column[y] if y < len(column) else Text(), each))
        )
        for y in range(height)
    ]


def column_width(width: int, columns: int) -> int:
    return (width - 3 * (columns - 1)) // columns
