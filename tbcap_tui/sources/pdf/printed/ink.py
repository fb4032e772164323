"""The ink of a page that is neither a word, a rule nor shading."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import isfinite

from pypdfium2 import PdfPage, raw

from tbcap_tui.sources.pdf.painted import calls
from tbcap_tui.sources.pdf.painted.drawing import Drawing
from tbcap_tui.sources.pdf.painted.marks import Bar, Rect, Run
from tbcap_tui.sources.pdf.painted.objects import PATH, Frame, Painted, placed
from tbcap_tui.sources.pdf.painted.shading import JOINT

LONGEST_DASH = 12  # points: a longer line is a rule
WALL = 6  # an upright line so long stands between two cells
TOUCHING = 1.0
JOINED = 5.0  # along a line of dashes
LETTER_HEIGHTS = (3, 16)
LEAST_IN_LETTER = 6  # segments
LEAST_IN_LINE, LEAST_UNREAD = 30, 150  # letters
MOST_MARKS = 400
MOST_BARS = 3000
WIDEST_DATA_BAR, TALLEST_DATA_BAR = 200, 16
BESIDE = 2.0  # ems
LEAST_IN_CHART = 3  # bars
# These say nothing of what the page reads.
_ASIDES = (
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_POPUP,
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
)
_UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


def loose_ink(drawing: Drawing, rules: Collection[Bar], unread: Iterable[Painted], runs: Sequence[Run]) -> list[Rect]:
    """`rules` are those that no word has taken, and `unread` the text objects that gave no character."""
    silent = [each.box for each in unread if min(each.box[2] - each.box[0], each.box[3] - each.box[1]) > 0.35]
    bars = [*dict.fromkeys([*rules, *(dot for dot in drawing.dots if _length(dot) < 1.3)])][:MOST_BARS]
    short = [bar for bar in bars if _length(bar) > 0.6 and bar.x1 - bar.x0 <= LONGEST_DASH and bar.y1 - bar.y0 < WALL]
    lines = _by_baseline(runs) if short else {}
    alone = [
        bar[:4] for bar in short[: MOST_MARKS * 2] if not (_underlines(bar, lines) or _is_part_of_a_rule(bar, bars))
    ]
    return [*silent, *alone, *drawing.ink, *_data_bars(drawing, runs)][:MOST_MARKS]


def annotated_places(page: PdfPage, frame: Frame) -> list[Rect]:
    """The middle of each annotation that prints. Its whole box would pass for the ground of the words under it."""
    places, box = [], raw.FS_RECTF()
    for index in range(min(raw.FPDFPage_GetAnnotCount(page), MOST_BARS)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        shows = (
            raw.FPDFAnnot_GetSubtype(annotation) not in _ASIDES and not raw.FPDFAnnot_GetFlags(annotation) & _UNSHOWN
        )
        if shows and raw.FPDFAnnot_GetRect(annotation, box):
            x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
            places += [placed([x, y, x, y], frame.shown)] * isfinite(x + y)
        raw.FPDFPage_CloseAnnot(annotation)
    return places[:MOST_MARKS]


def _data_bars(drawing: Drawing, runs: Sequence[Run]) -> list[Rect]:
    """Small fills with no text on them. Shading has some, or touches more of its colour."""
    by_tint = defaultdict[calls.Colour, set[Rect]](set)
    for fill, tint in zip(drawing.fills[:MOST_BARS], drawing.tints, strict=False):
        by_tint[tint].add(fill)
    small = [
        (fill, alike)
        for tint, alike in by_tint.items()
        for fill in sorted(alike)
        if tint and fill[2] - fill[0] <= WIDEST_DATA_BAR and fill[3] - fill[1] <= TALLEST_DATA_BAR
    ]
    lines, bars = _by_baseline(runs) if small else {}, list[Rect]()
    after_values = defaultdict[int, list[Rect]](list)
    for fill, alike in small[:MOST_MARKS]:
        level = [run for (base, size), line in lines.items() if fill[1] < base - 0.3 * size < fill[3] for run in line]
        is_ground = any(run.x0 < fill[2] and fill[0] < run.x1 for run in level)
        if not (is_ground or any(other != fill and _touch(fill, other) for other in alike)):
            follows = any(run.text[-1:].isdigit() and 0 <= fill[0] - run.x1 < BESIDE * run.size for run in level)
            (after_values[round(fill[0])] if follows else bars).append(fill)
    # A column of bars, each right after a value, only shows those values again.
    return bars + [bar for column in after_values.values() if len(column) < LEAST_IN_CHART for bar in column]


def _touch(one: Rect, other: Rect) -> bool:
    return max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) <= JOINT


def prints_unread_text(painted: Iterable[Painted], unread: Iterable[Painted], characters: int) -> bool:
    """Whether most of a page's text gave no characters, or is drawn as outlines that stand in lines."""
    lines = Counter[int]()
    outlines = (each for each in painted if each.kind == PATH and calls.path_segments(each.item) > LEAST_IN_LETTER)
    for x0, y0, x1, y1 in (each.box for each in (*unread, *outlines) if not each.pictured):
        if LETTER_HEIGHTS[0] < y1 - y0 < LETTER_HEIGHTS[1]:
            lines[round(y1)] += max(round(2 * (x1 - x0) / (y1 - y0)), 1)
    letters = sum(count for count in lines.values() if count >= LEAST_IN_LINE)
    return letters > max(LEAST_UNREAD, 3 * characters)


def _is_part_of_a_rule(bar: Bar, bars: Sequence[Bar]) -> bool:
    """As a corner or a dash of a dashed line is. The two strokes of a plus only cross each other."""
    x0, y0, x1, y1, _ = bar
    for other in bars:
        if other.x0 - JOINED <= x1 and x0 <= other.x1 + JOINED and other.y0 - JOINED <= y1 and y0 <= other.y1 + JOINED:
            across, down = max(other.x0 - x1, x0 - other.x1), max(other.y0 - y1, y0 - other.y1)
            in_line = min(abs(y0 - other.y0) + abs(y1 - other.y1), abs(x0 - other.x0) + abs(x1 - other.x1)) < 0.3
            if max(across, down) <= TOUCHING and (other.x1 - other.x0 > LONGEST_DASH or other.y1 - other.y0 >= WALL):
                return True
            if other[:4] != bar[:4] and in_line and (across > down) == (x1 - x0 >= y1 - y0):
                return True
    return False


def _by_baseline(runs: Iterable[Run]) -> dict[tuple[float, float], list[Run]]:
    lines = defaultdict(list)
    for run in runs:
        lines[run.base, run.size].append(run)
    return lines


def _underlines(bar: Bar, lines: dict[tuple[float, float], list[Run]]) -> bool:
    """A part of a word, or the space after it."""
    over = (line for (base, size), line in lines.items() if 0 < bar.y0 - base < 0.4 * size)
    return any(run.x0 - 1 < bar.x0 < run.x1 + 1 for line in over for run in line)


def _length(bar: Bar) -> float:
    return max(bar.x1 - bar.x0, bar.y1 - bar.y0)
