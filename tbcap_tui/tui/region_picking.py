"""A region of a page that moves by blocks, lines and words, so that a few keys reach any text, or freely."""

from tbcap_tui.curation.close_ups import WHOLE_PAGE, on_page
from tbcap_tui.layout.geometry import FIGURE, RULE, overlap, union
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import text_blocks
from tbcap_tui.paper.reading import Box, Reading, Table

LEFT, TOP, RIGHT, BOTTOM = range(4)
_LEAST_SIDEWAYS_STEP = 25
_FARTHEST_WORDS = 300, 70  # across, and down
_FREE_STEP, _FINE_STEP = 20, 6
_SMALLEST_PICTURE = 40
_MOSTLY = 0.5


class RegionPicker:
    def __init__(self, sheet: Sheet, start: Box | None, reading: Reading, beside: Table | None) -> None:
        """With no start, takes the free block nearest to the table `beside`, or else to a caption that has no table."""
        self._words = [token.box for token in sheet.tokens if token.text not in (RULE, FIGURE)]
        blocks = text_blocks(sheet)
        self._pictures = [token.box for token in sheet.tokens if token.text == FIGURE and _is_large(token.box)]
        self._blocks = [*(union(block) for block in blocks), *self._pictures] or [WHOLE_PAGE.box]
        self._lines = [line for block in blocks for line in block]
        linked = {table.caption for table in reading.tables}
        spare = (caption.box for index, caption in enumerate(reading.captions) if index not in linked)
        anchor = beside.box if beside else next(spare, None)
        taken = [*(table.box for table in reading.tables), *(() if beside else (c.box for c in reading.captions))]
        free = [block for block in self._blocks if all(overlap(block, box) < _MOSTLY for box in taken)] or self._blocks
        self.is_free = False  # its edges move in small steps
        self._is_drawn = False
        self.box = start or (min(free, key=lambda block: _distance(block, anchor)) if anchor else free[0])

    @property
    def is_drawn(self) -> bool:
        """Whether it has edges of its own, and should not shrink to its words."""
        return self._is_drawn or self.box in self._pictures

    def step(self, direction: int) -> None:
        covered, self._is_drawn = self._covered_blocks(), False
        self.box = self._blocks[((covered[-1] if direction > 0 else covered[0]) + direction) % len(self._blocks)]

    def add_block(self) -> None:
        last = self._covered_blocks()[-1]
        self.box = union([self.box, *self._blocks[last + 1 : last + 2]])

    def point_at(self, box: Box) -> None:
        """A box of no size means the block there."""
        self._is_drawn = box[:2] != box[2:]
        self.box = box if self._is_drawn else min(self._blocks, key=lambda block: _distance(block, box))

    def move(self, edge: int, direction: int) -> None:
        """Takes in, or lets go, the next line or words at an edge. Direction 1 is down or to the right."""
        axis, outward = edge % 2, 1 if edge in (RIGHT, BOTTOM) else -1
        low, high = self.box[1 - axis], self.box[3 - axis]
        across = [
            part for part in (self._lines if axis else self._words) if part[1 - axis] < high and part[3 - axis] > low
        ]
        least = 1 if axis else _LEAST_SIDEWAYS_STEP

        def ahead(position: float) -> float:
            return (position - self.box[edge]) * direction

        def centre(part: Box) -> float:
            return (part[axis] + part[axis + 2]) / 2

        if direction == outward:
            found = [part for part in across if ahead(centre(part)) > 0]
            far_enough = [part for part in found if ahead(part[edge]) >= least]
            nearest = min(
                far_enough or found, key=lambda part: ahead(part[edge]) * (1 if far_enough else -1), default=None
            )
        else:
            inside = [part for part in across if self.box[axis] <= centre(part) <= self.box[axis + 2]]
            outermost = min((ahead(centre(part)) for part in inside), default=0)
            found = [part for part in inside if ahead(part[edge]) > max(outermost, least)]
            nearest = min(found, key=lambda part: ahead(part[edge]), default=None)
        # Across a picture, the next words can be far beyond where the region should end.
        is_far = nearest is not None and ahead(nearest[edge]) > _FARTHEST_WORDS[axis]
        if nearest is None or is_far or self.is_free:
            self._move_freely(edge, direction * (_FINE_STEP if self.is_free else _FREE_STEP))
            return
        box = Box(*(nearest[edge] if index == edge else side for index, side in enumerate(self.box)))
        # A line comes whole, however short the lines already in the region are.
        self.box = union([box, nearest]) if axis and direction == outward else box

    def _move_freely(self, edge: int, step: int) -> None:
        box = on_page(Box(*(side + step * (index == edge) for index, side in enumerate(self.box))))
        if min(box.x1 - box.x0, box.y1 - box.y0) >= _FINE_STEP:
            self.box, self._is_drawn = box, True

    def _covered_blocks(self) -> list[int]:
        covered = [index for index, block in enumerate(self._blocks) if overlap(block, self.box) >= _MOSTLY]
        if self.box in self._blocks:
            return [self._blocks.index(self.box)]
        return covered or [min(range(len(self._blocks)), key=lambda index: _distance(self._blocks[index], self.box))]


def _distance(one: Box, other: Box) -> int:
    return max(one[0] - other[2], other[0] - one[2], 0) + max(one[1] - other[3], other[1] - one[3], 0)


def _is_large(box: Box) -> bool:
    return min(box.x1 - box.x0, box.y1 - box.y0) >= _SMALLEST_PICTURE
