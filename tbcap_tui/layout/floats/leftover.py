"""The lines of a page that no table, figure or caption holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tbcap_tui.layout.floats.captions import find_captions
from tbcap_tui.layout.geometry import holds, intersect, padded
from tbcap_tui.layout.page import FIGURE_FONT, Page
from tbcap_tui.layout.text.columns import Gutter, lines_by_column
from tbcap_tui.layout.text.furniture import TOP_OF_TEXT
from tbcap_tui.layout.text.lines import Line, pieces_of
from tbcap_tui.layout.text.notes import is_note, notes_under
from tbcap_tui.paper.labels import OTHER_WORDS
from tbcap_tui.paper.reading import Box


@dataclass(frozen=True)
class Leftover:
    """The lines outside the tables and their captions, sorted into notes and the rest."""

    lines: list[Line]
    notes: dict[Box, list[Line]]


def leftover(
    page: Page, taken: Sequence[Box], gutter: Gutter | None, ends: Mapping[Box, int] | None = None
) -> Leftover:
    """`ends` has, for a table, how far down the notes within its frame reach."""
    words = [word for word in page.words if word.font != FIGURE_FONT or not page.in_figure(word)]
    for box in taken:
        words = [word for word in words if not holds(box, word)]
    lines = lines_by_column(words, page.size, gutter)
    if any(word.text.startswith(OTHER_WORDS) for word in words):
        others = (b for b in find_captions(pieces_of(lines, page.size), page, gutter) if not b.label.of_table)
        captions = (block for block in others if block.sure or _could_be_caption(block.box, page))
        gone = {word for block in captions for piece in block.pieces for word in piece.words}
        lines = [rest for line in lines if (rest := line.without(gone))]
    notes = {box: notes_under(box, lines, page, (ends or {}).get(box, 0)) for box in taken}
    noted = {line for block in notes.values() for line in block}
    own = {box: [*filter(is_note, block)] for box, block in notes.items()}
    return Leftover([line for line in lines if line not in noted], own)


def _could_be_caption(caption: Box, page: Page) -> bool:
    """Only at the top of a column can "Fig. 2." be the end of a sentence whose start is out of sight."""
    reach = padded(caption, 0, 4 * page.size.tall)
    return caption.y0 > TOP_OF_TEXT or any(intersect(reach, box) for box in page.figures)
