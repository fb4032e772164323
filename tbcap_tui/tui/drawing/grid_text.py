"""A table's cells as aligned lines of text."""

from rich.cells import cell_len
from rich.text import Text

from tbcap_tui.paper.reading import Table
from tbcap_tui.plain import one_line
from tbcap_tui.tui.drawing.ink import BOLD, QUIET, fitted

_WIDEST = 200
_NARROWEST = 3


class GridText:
    """Narrows the widest columns to fit a width, where one is given."""

    def __init__(self, table: Table, width: int | None = None) -> None:
        self.rows = [[one_line(cell) for cell in row] for row in table.squared]
        self._header_rows, self._bold, self._underlined = table.header_rows, set(table.bold), set(table.underlined)
        self._spanned = {(row, column): columns for row, column, _, columns in table.spans}
        self._widths = [
            min(
                max((cell_len(c) for y, c in enumerate(cells) if self._spanned.get((y, x), 1) == 1), default=1), _WIDEST
            )
            for x, cells in enumerate(zip(*self.rows, strict=True))
        ]
        self._gap = " │ "
        for (row, column), columns in self._spanned.items():
            short = min(cell_len(self.rows[row][column]), _WIDEST) - self._span_width(column, columns)
            self._widths[column + columns - 1] += max(short, 0)
        self._widths = [max(size, 1) for size in self._widths]
        if width is not None and self.width > width:
            self._gap = "│"
            while self.width > width and (widest := max(self._widths, default=0)) > _NARROWEST:
                self._widths[self._widths.index(widest)] -= 1

    @property
    def width(self) -> int:
        return self._span_width(0, len(self._widths))

    @property
    def tight_width(self) -> int:
        return sum(self._widths) + len(self._widths) - 1

    def row(self, index: int) -> Text:
        cells, column = [], 0
        while column < len(self._widths):
            columns = self._spanned.get((index, column), 1)
            text = Text(" ".join(filter(None, self.rows[index][column : column + columns])))
            if index < self._header_rows or (index, column) in self._bold:
                text.stylize(BOLD)
            if (index, column) in self._underlined:
                text.stylize("underline")
            cells.append(fitted(text, self._span_width(column, columns)))
            column += columns
        return Text.assemble((self._gap, QUIET)).join(cells)

    def rule(self) -> Text:
        crossing = self._gap.replace(" ", "─").replace("│", "┼")
        return Text.assemble((crossing.join("─" * size for size in self._widths), QUIET))

    def _span_width(self, column: int, columns: int) -> int:
        return sum(self._widths[column : column + columns]) + len(self._gap) * (columns - 1)
