"""A part of a page's print, turned so that its text is upright."""

from typing import TYPE_CHECKING, NamedTuple

from tbcap_tui.layout.geometry import FIGURE, RULE, holds, intersect, padded
from tbcap_tui.layout.page import PAGE_SIDE, Sheet, Turn
from tbcap_tui.layout.regions import words_in
from tbcap_tui.paper.reading import Box

if TYPE_CHECKING:
    from PIL.Image import Image

_MARGIN_ACROSS, _MARGIN_DOWN = 14, 9
_LINE = 12  # the height of a line of ten points


class CloseUp(NamedTuple):
    box: Box  # on the page
    turn: Turn | None = None

    def upright(self, picture: "Image") -> "Image":
        from PIL.Image import Transpose

        if not self.turn:
            return picture
        return picture.transpose(Transpose.ROTATE_270 if self.turn.upwards else Transpose.ROTATE_90)

    def shares(self, box: Box) -> tuple[float, float, float, float]:
        """The sides of a box of the page, as shares of the upright picture's width and height."""
        whole, (x0, y0, x1, y1) = (self.turn.box(each) if self.turn else each for each in (self.box, box))
        width, height = max(whole.x1 - whole.x0, 1), max(whole.y1 - whole.y0, 1)
        return (x0 - whole.x0) / width, (y0 - whole.y0) / height, (x1 - whole.x0) / width, (y1 - whole.y0) / height


WHOLE_PAGE = CloseUp(Box(0, 0, PAGE_SIDE, PAGE_SIDE))


def on_page(box: Box) -> Box:
    """Its part that is on the page, which is never empty."""
    x0, y0 = (min(max(at, 0), PAGE_SIDE - 1) for at in box[:2])
    return Box(x0, y0, min(max(box.x1, x0 + 1), PAGE_SIDE), min(max(box.y1, y0 + 1), PAGE_SIDE))


def turn_of(sheet: Sheet | None, box: Box) -> Turn | None:
    return words_in(sheet, box)[1].turn if sheet else None


def crop_around(box: Box, sheet: Sheet | None) -> CloseUp:
    """With a margin for a table's outer rules, which ends where the caption or any other text begins."""
    sides = [*(whole := padded(box, _MARGIN_ACROSS, _MARGIN_DOWN))]
    words = [each.box for each in (sheet.tokens if sheet else ()) if each.text not in (RULE, FIGURE)]
    # DocBank's boxes are too tall, so the line above can reach into a table's.
    top = max(min((word.y1 for word in words if holds(box, word)), default=box.y0) - _LINE, box.y0)
    inner = box._replace(y0=top)
    for word in (word for word in words if intersect(word, whole) and not holds(box, word)):
        gaps = [inner.x0 - word.x1, inner.y0 - word.y1, word.x0 - inner.x1, word.y0 - inner.y1]
        side = gaps.index(max(gaps))
        room = min(max(gaps[side] - 1, 0), abs(sides[side] - inner[side]))
        sides[side] = inner[side] + (room if side > 1 else -room)
    return CloseUp(on_page(Box(*sides)), turn_of(sheet, box))
