"""The ink of a page that is neither a word, a rule nor shading."""

from collections.abc import Collection, Iterable, Sequence

from tbcap_tui.sources.pdf.drawing import Drawing
from tbcap_tui.sources.pdf.marks import Bar, Rect
from tbcap_tui.sources.pdf.objects import Painted

LONGEST_DASH = 12  # points: a longer line is a rule
TOUCHING = 1.0
JOINED = 4.0  # along a line of dashes
MOST_MARKS = 400
MOST_BARS = 3000


def loose_ink(drawing: Drawing, rules: Collection[Bar], unread: Iterable[Painted]) -> list[Rect]:
    """`rules` are those that no word has taken, and `unread` the text objects that gave no character."""
    silent = [each.box for each in unread if min(each.box[2] - each.box[0], each.box[3] - each.box[1]) > 0.1]
    bars = [*dict.fromkeys([*rules, *(dot for dot in drawing.dots if _length(dot) < 1.3)])][:MOST_BARS]
    short = [bar for bar in bars if 0.6 < _length(bar) <= LONGEST_DASH]
    alone = [bar[:4] for bar in short[: MOST_MARKS * 2] if not _is_part_of_a_rule(bar, bars)]
    return [*silent, *alone, *drawing.ink][:MOST_MARKS]


def _is_part_of_a_rule(bar: Bar, bars: Sequence[Bar]) -> bool:
    """As a corner, a wall of one row, or a dash of a dashed line is. The two strokes of a plus only cross each other."""
    x0, y0, x1, y1, _ = bar
    for other in bars:
        if other.x0 - JOINED <= x1 and x0 <= other.x1 + JOINED and other.y0 - JOINED <= y1 and y0 <= other.y1 + JOINED:
            across, down = max(other.x0 - x1, x0 - other.x1), max(other.y0 - y1, y0 - other.y1)
            in_line = (y0, y1) == (other.y0, other.y1) or (x0, x1) == (other.x0, other.x1)
            if max(across, down) <= TOUCHING and _length(other) > LONGEST_DASH:
                return True
            if other[:4] != bar[:4] and in_line and (across > down) == (x1 - x0 >= y1 - y0):
                return True
    return False


def _length(bar: Bar) -> float:
    return max(bar.x1 - bar.x0, bar.y1 - bar.y0)
