"""Finds where the tables are: from rules, from the words' roles, and from what stands beside a caption."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from tbcap_tui.layout.floats.captions import BESIDE, CaptionBlock
from tbcap_tui.layout.floats.frames import find_frames
from tbcap_tui.layout.geometry import box_of, holds, intersect, padded, shared_height, shared_width, union
from tbcap_tui.layout.grid.gaps import NUMBER
from tbcap_tui.layout.page import SMALL_PRINT, Page, Size
from tbcap_tui.layout.rules import stacks
from tbcap_tui.layout.text.columns import Gutter
from tbcap_tui.layout.text.lines import Line, are_scraps, is_tabular, joined, rows_of
from tbcap_tui.paper.reading import Box

# Gaps, in text sizes.
ROW_GAP = 1.3
LABELLED_ROW_GAP = 2.5
ROW_PADDING = 0.55
TOUCHING = 0.8
CAPTION_GAP = 4.0
MOST_AREAS = 40
LEAST_RECORDS = 3
PROSE = 8  # words

Window = tuple[float, float]  # left and right


def rows_beyond(box: Box, downwards: bool, pieces: Sequence[Line], window: Window, size: Size) -> list[list[Line]]:
    """From the nearest on."""
    edge = box.y1 if downwards else box.y0
    beyond = [p for p in pieces if (p.y0 + p.y1 > 2 * edge) == downwards and p.x1 > window[0] and p.x0 < window[1]]
    return rows_of(beyond, size)[:: 1 if downwards else -1]


@dataclass(eq=False)
class Area:
    box: Box
    framed: bool = False
    labelled: bool = False
    may_stand_bare: bool = False
    sought: bool = False  # it was found only because the paper says that it is there
    parts: int = 1
    sibling: "Area | None" = None  # whose caption it shares


class TableFinder:
    def __init__(
        self, pieces: Sequence[Line], captions: Sequence[CaptionBlock], page: Page, gutter: Gutter | None
    ) -> None:
        in_captions = {piece for caption in captions for piece in caption.pieces}
        self.pieces = [piece for piece in pieces if piece not in in_captions]
        self.captions, self.page, self.gutter, self.size = captions, page, gutter, page.size

    def areas(self) -> list[Area]:
        frames = find_frames(self.pieces, [caption.box for caption in self.captions], self.page, self.gutter)
        frames = [frame for frame in frames if not self._is_algorithm(frame.box)]
        areas = self._merged([Area(frame.box, True, False, frame.may_stand_bare) for frame in frames[:MOST_AREAS]])
        for area in areas:
            area.box = self._extended(area, areas)
            words = self.page.words_in(area.box)
            area.labelled = 2 * sum(word.role == "table" for word in words) > len(words)
        labelled = [piece for piece in self._outside(areas) if piece.share_in_role("table") >= 0.5]
        clusters = [part for cluster in self._clusters(labelled) for part in self._side_by_side(cluster)]
        unframed = [Area(box_of(c), labelled=True) for c in clusters[:MOST_AREAS] if not self._is_note(c, areas)]
        return self._merged([*areas, *unframed])

    def with_rows_of_values(self, areas: list[Area], taken: Sequence[Area]) -> list[Area]:
        """Rows of a name and its numbers need no caption, and no whole frame, to be a table."""
        free = [p for p in self._outside(taken) if p.words[0].traits.is_sized and not self.page.in_figure(p.words[0])]
        rows = rows_of((piece for piece in free if piece.plain_words() < PROSE), self.size)
        for cluster in self._clusters([piece for row in rows if _is_record(row) for piece in row]):
            if len(rows_of(cluster, self.size)) >= LEAST_RECORDS:
                area = next((a for a in areas if holds(a.box, box_of(cluster))), Area(box_of(cluster)))
                area.box, area.may_stand_bare = self._extended(area, areas), True
                areas = areas if area in areas else [*areas, area]
        return areas

    def beside(self, caption: CaptionBlock, areas: Sequence[Area]) -> Area | None:
        """Rows of cells, with neither rules nor labels, right under or over a caption that has no table yet."""
        pieces, found = self._outside(areas), []
        wide, narrow = self.windows(caption)
        for downwards in (True, False):
            rows = self._rows_from(caption.box, downwards, pieces, narrow, CAPTION_GAP)
            # A short caption in the left column can head a table that takes both.
            whole = self._rows_from(caption.box, downwards, pieces, wide, CAPTION_GAP)
            level = all(abs(piece.y1 - row[0].y1) <= 1 and piece.plain_words() < 4 for row in whole for piece in row)
            rows = whole if level and len(whole) >= len(rows) else rows
            formula = any(joined(row).share_in_role("formula") > 0.5 for row in rows)
            if sum(is_tabular(row, self.size) for row in rows) >= 2 and (caption.sure or not formula):
                found.append(box_of(piece for row in rows for piece in row))
        nearest = max(found, key=lambda box: shared_height(box, caption.box), default=None)
        return Area(nearest) if nearest else self._ruled_beside(caption, areas)

    def _ruled_beside(self, caption: CaptionBlock, areas: Sequence[Area]) -> Area | None:
        """Rules that hold any text, such as a table of one column."""
        reach = padded(caption.box, 0, CAPTION_GAP * self.size.tall / 2)
        for stack in stacks(self.page.horizontals) if caption.sure else ():
            above = [rule for rule in stack if rule.at <= caption.box.y0]
            for side in (above[::-1], stack[len(above) :]):
                boxes = [union([(side[0].start, side[0].at) * 2, (rule.end, rule.at) * 2]) for rule in side[1:]]
                clear = [b for b in boxes if not self._caption_in(b) and not any(intersect(b, a.box) for a in areas)]
                held = [box for box in clear if self._is_not_crossed(box)]
                if held and intersect(reach, held[-1]) and not any(intersect(held[-1], f) for f in self.page.figures):
                    return Area(held[-1], framed=True)
        return None

    def _is_not_crossed(self, box: Box) -> bool:
        return all(box.x0 - 2 <= p.x0 and p.x1 <= box.x1 + 2 for p in self.pieces if intersect(box, p.box))

    def windows(self, caption: CaptionBlock) -> tuple[Window, Window]:
        """How far the caption's table can reach to each side: up to a caption beside it, and within its column."""
        left, right, own = -10_000.0, 10_000.0, caption.box
        for other in self.captions:
            if shared_height(own, other.box) > -BESIDE * self.size.tall:
                left = max(left, (other.box[2] + own[0]) / 2) if other.box[2] < own[0] else left
                right = min(right, (own[2] + other.box[0]) / 2) if other.box[0] > own[2] else right
        side = self.gutter.side_of(joined(caption.lines)) if self.gutter else 0
        if self.gutter and side < 0:
            return (left, right), (left, min(right, self.gutter.left))
        return (left, right), (max(left, self.gutter.right) if self.gutter and side else left, right)

    def _is_algorithm(self, box: Box) -> bool:
        titles = (caption.box for caption in self.captions if caption.label.text.lower().startswith("algorithm"))
        return any(shared_width(title, box) > 0 and abs(box[1] - title[3]) < self.size.tall for title in titles)

    def _outside(self, areas: Sequence[Area]) -> list[Line]:
        return [piece for piece in self.pieces if not any(holds(area.box, piece) for area in areas)]

    def _rows_from(
        self, box: Box, downwards: bool, pieces: Sequence[Line], window: Window, first_gap: float
    ) -> list[list[Line]]:
        """The unbroken run of rows of cells that begins next to the box."""
        size, edge = self.size, box.y1 if downwards else box.y0
        taken, kept = list[list[Line]](), 0
        for row in rows_beyond(box, downwards, pieces, window, size):
            line = joined(row)
            gap = line.y0 - edge if downwards else edge - line.y1
            step = padded(Box(line.x0, min(edge, line.y0), line.x1, max(edge, line.y1)), 0, -0.4 * size.tall)
            if gap > (ROW_GAP if taken else first_gap) * size.tall or self._caption_in(step, box):
                break
            if line.share_in_role("formula", "heading", "reference", "footer") > 0.5 and not is_tabular(row, size):
                break
            if is_tabular(row, size):
                kept = len(taken) + 1
            elif len(taken) - kept >= 3 or (line.plain_words() > 5 and not self._hangs(line, taken)):
                break
            elif downwards and kept == len(taken) and self._hangs(line, taken) and gap < 0.5 * size.tall:
                kept += 1
            elif not downwards and kept == len(taken) > 0 and gap < 0.6 * size.tall and line.x0 > taken[-1][0].x1:
                kept += 1  # a head that spans columns
            taken.append(row)
            edge = line.y1 if downwards else line.y0
        return taken[:kept]

    def _hangs(self, line: Line, rows: Sequence[Sequence[Line]]) -> bool:
        """Whether the line starts where a later column does, as the rest of a wrapped cell would."""
        return any(abs(piece.x0 - line.x0) <= 1 for row in rows for piece in row[1:])

    def _caption_in(self, box: Box, besides: Box | None = None) -> bool:
        return any(caption.box != besides and intersect(box, caption.box) for caption in self.captions)

    def _extended(self, area: Area, areas: Sequence[Area]) -> Box:
        """Adds unlabelled rows above a table's first rule and below its last."""
        box, slack = area.box, self.size.em
        for at, start, end in self.page.verticals:
            walled = union([box, (at, start, at, end)])
            if (
                box.x0 <= at <= box.x1
                and start < box.y1
                and end > box.y0
                and not self._caption_in(padded(walled, 0, -3))
            ):
                box = walled
        closed = box
        pieces = [p for p in self._outside(areas) if p.y1 > box[1] - 400 and not p.share_in_role("table")]
        for downwards in (True, False):
            for row in self._rows_from(box, downwards, pieces, (box[0], box[2]), ROW_PADDING if downwards else ROW_GAP):
                overhangs = row[0].x0 < area.box.x0 - slack or row[-1].x1 > area.box.x1 + slack
                if overhangs or joined(row).plain_words() > 4 * len(row):
                    break
                if downwards and box == closed and (not self._lines_up(row, box) or self._is_smaller(row, box)):
                    break  # a justified note under the last rule
                box = union([box, box_of(row)])
        return box

    def _is_smaller(self, row: Sequence[Line], box: Box) -> bool:
        own, cells = (self.page.size_of(words) for words in (joined(row).words, self.page.words_in(box)))
        return row[0].words[0].traits.is_sized and own.tall < SMALL_PRINT * cells.tall

    def _clusters(self, labelled: Sequence[Line]) -> list[list[Line]]:
        clusters: list[list[Line]] = []
        for row in rows_of(labelled, self.size):
            if clusters:
                last, here = clusters[-1][-1], box_of(row)
                between = Box(min(here[0], clusters[-1][0].x0), last.y1, here[2], here[1])
                if here[1] - last.y1 <= LABELLED_ROW_GAP * self.size.tall and not self._caption_in(between):
                    clusters[-1] += row
                    continue
            clusters.append(list(row))
        return clusters

    def _side_by_side(self, cluster: list[Line]) -> list[list[Line]]:
        """Parts a cluster that has two captions next to each other, or that the other column's text runs through."""
        box = box_of(cluster)
        reach = padded(box, 0, CAPTION_GAP * self.size.tall)
        near = sorted(c.box for c in self.captions if c.label.of_table and intersect(reach, c.box))
        pair = next(((a, b) for a, b in combinations(near, 2) if a[2] <= b[0]), None)
        foreign = [p for p in self.pieces if holds(box, p) and not p.share_in_role("table") and p.plain_words() > 4]
        if pair:
            low, high = (pair[0][0] + pair[0][2]) / 2, (pair[1][0] + pair[1][2]) / 2
            target = (pair[0][2] + pair[1][0]) / 2
        elif self.gutter and (foreign or self._caption_in(padded(box, 0, -self.size.tall))):
            low, high, target = self.gutter.left - self.size.em, self.gutter.right + self.size.em, self.gutter.middle
        else:
            return [cluster]
        corridors, edge = [], box[0]
        for piece in sorted(cluster, key=lambda piece: piece.x0):
            if piece.x0 > edge and piece.x0 >= low and edge <= high:
                corridors.append((max(edge - target, target - piece.x0, 0) - 0.5 * (piece.x0 - edge), piece.x0))
            edge = max(edge, piece.x1)
        if not corridors:
            return [cluster]
        cut = min(corridors)[1]
        halves = [piece for piece in cluster if piece.x0 < cut], [piece for piece in cluster if piece.x0 >= cut]
        return [part for half in halves for again in self._clusters(half) for part in self._side_by_side(again)]

    def _is_note(self, cluster: Sequence[Line], areas: Sequence[Area]) -> bool:
        """Whether labelled lines under a table's last rule are prose, and not more rows."""
        box = box_of(cluster)
        above = [a for a in areas if shared_width(a.box, box) > 0 and -3 <= box[1] - a.box[3] <= 2 * self.size.tall]
        onwards = Box(box[0], box[1] + 4, box[2], box[3] + round(TOUCHING * self.size.tall))
        if not above or any(intersect(onwards, area.box) for area in areas):
            return False
        rows = rows_of(cluster, self.size)
        return 3 * sum(is_tabular(row, self.size) and self._lines_up(row, above[0].box) for row in rows) < len(rows)

    def _lines_up(self, row: Sequence[Line], box: Box) -> bool:
        """Whether the row holds values, or words that line up with the cells in the box."""
        if sum(are_scraps([word]) for piece in row for word in piece.words) >= 0.5 * len(joined(row).words):
            return True
        cells = [piece for piece in self.pieces if holds(box, piece)]
        aligned = sum(
            any(min(abs(p.x0 - c.x0), abs(p.x1 - c.x1), abs(p.x0 + p.x1 - c.x0 - c.x1) / 2) <= 1 for c in cells)
            for p in row
        )
        return aligned > 0.6 * len(row)

    def _merged(self, areas: list[Area]) -> list[Area]:
        merged: list[Area] = []
        for area in areas:
            while other := next((other for other in merged if self._belong_together(area, other)), None):
                merged.remove(other)
                box, bare = union([area.box, other.box]), area.may_stand_bare or other.may_stand_bare
                area = Area(box, area.framed or other.framed, area.labelled or other.labelled, bare)
            merged.append(area)
        return merged

    def _belong_together(self, a: Area, b: Area) -> bool:
        across, down = shared_width(a.box, b.box), shared_height(a.box, b.box)
        both_framed = a.framed and b.framed
        if across <= 0:
            # The stub of a table can stand left of its rules.
            level = down > 0.7 * min(a.box[3] - a.box[1], b.box[3] - b.box[1])
            reach = padded(union([a.box, b.box]), 0, CAPTION_GAP * self.size.tall)
            captioned = sum(intersect(reach, caption.box) for caption in self.captions)
            near = -across < (0.4 if both_framed else 3) * self.size.em
            is_parted = self.gutter and min(a.box.x1, b.box.x1) < self.gutter.middle < max(a.box.x0, b.box.x0)
            uncaptioned = a.labelled and b.labelled and not (captioned and both_framed) and not is_parted
            return level and (near or uncaptioned) and captioned < 2
        top, bottom = min(a.box[3], b.box[3]), max(a.box[1], b.box[1])
        between = Box(max(a.box[0], b.box[0]), top, min(a.box[2], b.box[2]), bottom)
        return down > -(TOUCHING if both_framed else ROW_GAP) * self.size.tall and not self._caption_in(between)


def _is_record(row: Sequence[Line]) -> bool:
    values = sum(all(NUMBER.fullmatch(word.text) or word.text in "±/%$" for word in piece.words) for piece in row[1:])
    return row[0].raw_text[:2].isalpha() and values > 1 and 2 * values >= len(row)
