"""Tables in OASIS's model, where a cell names its columns, and empty cells can be left out."""

from tbcap_tui.sources.jats.inline import in_cell
from tbcap_tui.sources.markup.grid import Listed, extent
from tbcap_tui.sources.markup.inline import Element, written
from tbcap_tui.sources.markup.limits import WIDEST_SPAN, Allowance


def oasis_rows(group: Element, rows: list[Element], allowance: Allowance) -> list[list[Listed]]:
    """As HTML would list them. `group` is the `tgroup`."""
    columns, at = dict[str, int](), -1
    for each in group.iterchildren("{*}colspec"):
        at = min(extent(each.get("colnum")) - 1 if each.get("colnum") else at + 1, WIDEST_SPAN)
        columns[each.get("colname", "")] = at
    named = {each.get("spanname"): each for each in group.iterchildren("{*}spanspec")}
    listed, free_from = list[list[Listed]](), dict[int, int]()
    for y, row in enumerate(rows):
        cells, x = list[Listed](), 0
        for cell in row:
            span, start = named.get(cell.get("spanname"), cell), x
            first = columns.get(span.get("namest") or cell.get("colname") or " ", x)
            while x < first or free_from.get(x, 0) > y:
                cells += [("", 1, 1)] * (free_from.get(x, 0) <= y)
                x += 1
            tall = max(extent(cell.get("morerows", "0")), 0) + 1
            wide = max(columns.get(span.get("nameend", " "), x) - x, 0) + 1
            free_from.update(dict.fromkeys(range(x, x + wide), y + tall))
            cells.append((written(cell, in_cell), tall, wide))
            x += wide
            allowance.spend(x - start - 1, cell.sourceline)
        listed.append(cells)
    return listed
