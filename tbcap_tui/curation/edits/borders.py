"""Moves or adds the border after a row or a column, so that the source's words fall into their new cells."""

from tbcap_tui.curation.edits.grid_edits import edited
from tbcap_tui.curation.edits.grids import Axis, Cell, Grid
from tbcap_tui.curation.state import Change, PageState
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.places import Places, middle
from tbcap_tui.paper.reading import Span, span_at


def move_border(state: PageState, table_id: int, places: Places, axis: Axis, index: int, direction: int) -> Change:
    """Past the next words, towards the end with direction 1."""
    number = int(axis == "column")
    edges = places.edges[number]
    if index + 2 >= len(edges):
        raise TbcapError(f"This is the last {axis}. Resize the table to move its edge.")
    here, limit = edges[index + 1], edges[index + 1 + direction]
    ahead = sorted(
        at * direction for word in places.words if 0 < ((at := middle(word, number)) - here) / (limit - here or 1) < 1
    )
    if not ahead:
        raise TbcapError(f"No word is left in that {axis}.")
    reach = (places.size.em if number else places.size.tall) / 2
    further = next((at for at in ahead if at > ahead[0] + reach), None)
    there = direction * (
        limit * direction if further is None else (max(at for at in ahead if at < further) + further) / 2
    )
    return _filled(state, table_id, places, axis, index, [*edges[: index + 1], there, *edges[index + 2 :]])


def add_border(state: PageState, table_id: int, places: Places, axis: Axis, index: int) -> Change:
    """In the clearest gap between the words of the row or column."""
    number = int(axis == "column")
    edges = places.edges[number]
    inside = [at for word in places.words if edges[index] < (at := middle(word, number)) < edges[index + 1]]
    gaps = places.gaps(number, min(inside), max(inside)) if inside else []
    if not gaps:
        raise TbcapError(f"The source has no gap in this {axis}.")
    return _filled(state, table_id, places, axis, index, [*edges[: index + 1], gaps[0], *edges[index + 1 :]])


def _filled(state: PageState, table_id: int, places: Places, axis: Axis, index: int, edges: list[float]) -> Change:
    """Only cells whose words change are read again, so other edits stay."""
    number = int(axis == "column")
    old, others = places.edges[number], range(len(places.edges[1 - number]) - 1)

    def texts(line: int) -> list[str]:
        return [places.text_of(Span(other, line) if number else Span(line, other)) for other in others]

    is_added = len(edges) > len(old)
    before = [texts(index), [""] * len(others) if is_added else texts(index + 1)]
    places.edges[number] = edges
    after = [texts(index), texts(index + 1)]
    places.edges[number] = old

    def fill(grid: Grid) -> None:
        if is_added:
            grid.split_row(index, None)
        both = [upper.joined(lower) for upper, lower in zip(*grid.cells[index : index + 2], strict=True)]
        for line, other in ((line, other) for line in (0, 1) for other in others):
            # A spanning cell keeps its words, so its neighbour must too.
            is_plain = all(span_at(grid.spans, index + each, other)[2:] == (1, 1) for each in (0, 1))
            if before[line][other] != after[line][other] and is_plain:
                grid.cells[index + line][other] = Cell(doubts=both[other].doubts).part(after[line][other])

    return edited(state, table_id, f"{'add a' if is_added else 'move the'} border after {axis} {index + 1}", fill, axis)
