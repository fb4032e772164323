"""Cells whose places in a grid are seldom an author's choice, and more often a wrong reading."""

import re
from itertools import chain

from tbcap_tui.paper.reading import Position, Table

SPARSE = 0.55  # share of filled cells
_VALUE = re.compile(r"\(?[−+-]?\d+\.\d")


def loose_heads(table: Table) -> list[Position]:
    """In the header's last row, a column that has no head, or a head that has several columns of values."""
    last, rows = table.header_rows - 1, table.squared
    if not 0 <= last < len(rows) - 1:
        return []
    spans = [table.span_at(last, column) for column in range(len(rows[0]))]
    headless = [span for span in spans[2:] if not any(rows[row][span.column] for row in range(last + 1))]
    is_bare = len(spans) > 2 and len(rows) > 5 and sum(bool(row[1]) for row in rows) == 1 and not rows[last][1]
    headless += spans[1:2] * is_bare
    shared = [span for span in spans if span.columns > 1 and span.row == last and (last or span.columns > 2)]
    split = [
        span
        for span in spans
        if last
        and span.row == last
        and rows[last][span.column][:1] in ("(", "[")
        and rows[last - 1][span.column]
        and table.span_at(last - 1, span.column).columns == 1
    ]
    upper = [table.span_at(last - 1, column) for column in range(1, len(rows[0]) - 1)] if last else []
    narrow = [
        span
        for span in upper
        if span[2:] == (1, 1)
        and [*map(bool, rows[last - 1][span.column - 1 : span.column + 2])] == [False, True, False]
        and rows[last][span.column]
    ]
    return sorted({(span.row, span.column) for span in (*headless, *shared, *split, *narrow)})


def loose_names(table: Table) -> list[Position]:
    """Names in the first column that have nothing above them, where a group's name would stand at its top."""
    rows = table.squared
    spans = [table.span_at(row, 0) for row in range(table.header_rows, len(rows)) if rows[row]]
    found = []
    for index, span in enumerate(spans):
        opens_group = not index or spans[index - 1][2:] != (1, 1)
        if opens_group and not rows[span.row][0]:
            found += [(later.row, 0) for later in spans[index:] if rows[later.row][0]][:1]
    return found if 3 * sum(not rows[span.row][0] for span in spans) >= len(spans) else []


def is_sparse(table: Table) -> bool:
    """What a span covers is not empty, and neither is the rest of a subheading's row."""
    rows = [row for row in table.rows if any(row[1:])] or table.rows
    covered = sum(span.rows * span.columns - 1 for span in table.spans if any(table.rows[span.row][1:]))
    is_mostly_titles = 2 * len(rows) < len(table.rows)
    return is_mostly_titles or sum(map(bool, chain(*rows))) + covered < SPARSE * sum(map(len, rows))


def stray_cells(table: Table) -> list[Position]:
    """Of a row that could be the rest of a wrapped cell, or scripts that fell out of their line."""
    found, first = [], max(table.header_rows, 1)
    # Where the body opens with a subheading, there are more, and they can begin with a figure, as years do.
    has_titles = any(row[:1] and row[0] and not any(row[1:]) for row in table.rows[first : first + 1])
    for row in range(first, len(table.rows)):
        filled = [column for column, text in enumerate(table.rows[row]) if text]
        initials = [table.rows[row][column][0] for column in filled]
        is_title = len(filled) == 1 and (
            table.span_at(row, filled[0]).columns > 1
            or (not filled[0] and (initials[0].isupper() or (has_titles and initials[0].isdigit())))
        )
        is_title = is_title and (row < len(table.rows) - 1 or table.span_at(row, filled[0]).columns == 1)  # of nothing
        named = table.span_at(row, 0).row < row or 0 in filled
        has_values = len(filled) > 1 and (
            any(_VALUE.match(table.rows[row][column]) for column in filled)
            or (initials[0].isupper() and all(each.isupper() or each.isdigit() for each in initials))
        )
        if not (is_title or has_values) and (
            len(filled) == 1 < len(table.rows[row]) or (not named and 2 * len(filled) < len(table.rows[row]))
        ):
            found += [(row, column) for column in filled]
    return found
