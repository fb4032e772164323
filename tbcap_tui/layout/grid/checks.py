"""Signs in the print that a grid's rows or columns were cut in the wrong places."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.grid.gaps import SPACE
from tbcap_tui.layout.grid.spans import Cell
from tbcap_tui.layout.page import CellWords, Size
from tbcap_tui.layout.reading import Position

_READS_ON = re.compile(r"[a-z(\[±]")


def structure_doubts(
    cells: Sequence[Cell], words: CellWords, header_rows: int, size: Size
) -> dict[str, list[Position]]:
    """The cells of each kind of doubt."""
    gapped = [cell for cell in cells if any(_has_wide_gap(line, size) for line in words[cell.top, cell.first][-1:])]
    in_column, gapped_in_column = (Counter(cell.first for cell in each) for each in (cells, gapped))
    two_in_one = [
        cell
        for cell in gapped
        if cell.first < cell.last or cell.top < header_rows or 2 * gapped_in_column[cell.first] > in_column[cell.first]
    ]
    in_row = Counter(cell.top for cell in cells)
    broken = [cell for cell in cells if cell.top >= header_rows and _is_broken_by_hand(words[cell.top, cell.first])]
    broken_in_row = Counter(cell.top for cell in broken)
    stacked = [cell for cell in broken if broken_in_row[cell.top] > 1 or in_row[cell.top] == 1]
    return {
        kind: [(cell.top, cell.first) for cell in found]
        for kind, found in (("wide_gap", two_in_one), ("several_lines", stacked))
    }


def _has_wide_gap(line: Sequence[Word], size: Size) -> bool:
    return any(
        word.traits.odd_gap or (not word.traits.order and word.x0 - before.x1 > SPACE * size.em + 1)
        for before, word in pairwise(line)
        if before.text[-1] not in ".,:;"
        and "±" not in (before.text[-1], word.text[0])
        and word.text[0] != "("
        and "Mono" not in word.font
    )


def _is_broken_by_hand(lines: Sequence[Sequence[Word]]) -> bool:
    return any(not _READS_ON.match(lower[0].text) and len(upper) < 4 for upper, lower in pairwise(lines))
