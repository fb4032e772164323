"""The selected table."""

from rich.text import Text

from tbcap_tui.plain import counted
from tbcap_tui.tui.drawing.grid_text import GridText
from tbcap_tui.tui.drawing.ink import QUIET, fitted, heading, line, wrapped
from tbcap_tui.tui.widgets.pane import Pane


class TablePane(Pane):
    HELP = (
        "The selected table. Until it has the focus it is cut to fit, and shows its first and last rows. "
        "With the focus it is whole, and the arrow keys scroll it under its header."
    )
    FITS_HEIGHT = True

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.scroll_to(0, 0, animate=False)
        self.redraw()

    def build(self, width: int, height: int) -> list[Text]:
        table, self.fixed_lines = self.desk.table, 0
        if table is None:
            hint = f"No table was found on this page. Press {self.session.key_for('add_table')} to add one."
            return wrapped(hint, width, style=QUIET) if self.desk.page else []
        grid = GridText(table, None if self.has_focus else width)
        count = len(grid.rows)
        header = min(table.header_rows, count)
        lines = [heading(f"Cells of table {table.id}", max(width, grid.width if self.has_focus else 0))]
        lines += [*map(grid.row, range(header)), *([grid.rule()] if header else [])]
        notes = [
            row for note in filter(None, (table.sub_caption, *table.notes)) for row in wrapped(note, width, style=QUIET)
        ]
        if self.has_focus:
            self.fixed_lines = min(len(lines), height // 2)
            return [*lines, *map(grid.row, range(header, count)), *notes]
        room = max(height - len(lines), 3)
        if count - header <= room:
            lines += [*map(grid.row, range(header, count)), *notes]
        else:
            first, last = room // 2, (room - 1) // 2
            gap = line((f"⋮ {counted(count - header - first - last, 'more row')}", QUIET))
            lines += [*map(grid.row, range(header, header + first)), gap, *map(grid.row, range(count - last, count))]
        return [fitted(each, width) for each in lines[:height]]
