"""Finds the regions that a stack of rules frames, and that hold cells between the rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from tbcap_tui.layout.geometry import holds
from tbcap_tui.layout.page import SMALL_PRINT, Page
from tbcap_tui.layout.rules import Rule, could_frame_bare_table, stacks
from tbcap_tui.layout.text.columns import Gutter, is_running_text
from tbcap_tui.layout.text.lines import Line, is_tabular, joined, rows_of
from tbcap_tui.paper.reading import Box

EMPTY_BAND = 1.7  # text sizes: one empty row. A wider band parts two tables
SUB_TABLE_GAP = 0.85
BETWEEN_BOXES = 3.5
HOLLOW = 2.2  # text sizes: the most blank space within a band
LOOSE_HOLLOW = 3.0  # where labels or aligned cells speak for the band
TABULAR_SHARE = 0.34  # of a band's rows
SNUG = 0.9  # text sizes: the most blank space in a row of small print
RUNNING_SHARE = 0.3  # of a band's lines
FULL_LINE = 0.92  # of the rules' length
OVERHANG = 1.0  # ems
MOST_STACKS = 60

SUB_CAPTION = re.compile(r"\(?[a-h]\) ?\S")

_Band = Literal["cells", "filler", "other"]
_Run = list[tuple[Rule, Rule, _Band]]


@dataclass(eq=False)
class Frame:
    box: Box
    may_stand_bare: bool  # it has enough rules to be a table without a label or a caption


def find_frames(pieces: Sequence[Line], caption_boxes: Sequence[Box], page: Page, gutter: Gutter | None) -> list[Frame]:
    frames = []
    widest = sorted(stacks(page.horizontals), key=lambda stack: stack[0].start - stack[0].end)[:MOST_STACKS]
    for stack in widest:
        left, right, top, bottom = stack[0].start, stack[0].end, stack[0].at, stack[-1].at
        near = [p for p in pieces if top < p.y1 and p.y0 < bottom and p.x0 < right and p.x1 > left]
        runs: list[_Run] = [[]]
        for upper, lower in pairwise(stack) if near else ():
            run, inside = runs[-1], _between(upper, lower, near, page)
            band: _Band = "other"
            if not any(upper.at < (b.y0 + b.y1) / 2 < lower.at and upper.share_of(b) > 0 for b in caption_boxes):
                band = _band(upper, lower, inside, page, after_cells=any(kind == "cells" for *_, kind in run[-2:]))
                band = _by_its_type(band, upper, lower, inside, page, gutter)
            is_far = run and lower.at - upper.at > BETWEEN_BOXES * page.size.tall
            if band == "other" or (is_far and _is_boxed(*run[-1][:2], page) and not _walls(upper, lower, page)):
                runs.append([])
            else:
                run.append((upper, lower, band))
        for run in (run for run in runs if any(kind == "cells" for *_, kind in run)):
            for part in _sub_tables(run, near, page):
                bare = could_frame_bare_table(stack, page.figures) and len(part) > 1
                frames.append(Frame(Box(left, part[0][0].at, right, part[-1][1].at), bare))
    return frames


def _sub_tables(run: _Run, pieces: Sequence[Line], page: Page) -> list[_Run]:
    """Parts the run at a gap that has a whole table on each side, the lower one with a header of its own."""
    for index, (upper, lower, kind) in enumerate(run):
        sides = [[band for band in side if band[2] == "cells"] for side in (run[:index], run[index + 1 :])]
        if kind == "filler" and lower.at - upper.at > SUB_TABLE_GAP * page.size.tall and min(map(len, sides)) > 1:
            is_gap = not _walls(upper, lower, page)
            is_gap = is_gap and all(SUB_CAPTION.match(piece.raw_text) for piece in _between(upper, lower, pieces, page))
            heads = [piece.raw_text for piece in _between(*sides[1][0][:2], pieces, page)]
            if is_gap and 2 * sum(any(map(str.isalpha, head)) for head in heads) > len(heads):
                return [run[:index], *_sub_tables(run[index + 1 :], pieces, page)]
    return [run]


def _between(upper: Rule, lower: Rule, pieces: Sequence[Line], page: Page) -> list[Line]:
    return [piece for piece in pieces if upper.at < piece.y1 - 0.4 * page.size.tall <= lower.at]


def _walls(upper: Rule, lower: Rule, page: Page) -> list[int]:
    """Where vertical rules join the two."""
    tall = (rule for rule in page.verticals if rule.start <= upper.at + 3 and rule.end >= lower.at - 3)
    return [rule.at for rule in tall if upper.start - 3 <= rule.at <= upper.end + 3]


def _is_boxed(upper: Rule, lower: Rule, page: Page) -> bool:
    return all(any(abs(at - side) <= 3 for at in _walls(upper, lower, page)) for side in (upper.start, upper.end))


def _by_its_type(
    band: _Band, upper: Rule, lower: Rule, inside: Sequence[Line], page: Page, gutter: Gutter | None
) -> _Band:
    """Where sizes are known: the body's running text is no band of a table, and small print that fills one is."""
    if not inside or not inside[0].words[0].traits.is_sized or _walls(upper, lower, page):
        return band
    rows = rows_of(inside, page.size)
    if band == "cells":
        running = sum(is_running_text(piece, page, gutter) for piece in inside)
        return "other" if page.usual_columns == 2 and running >= max(2, RUNNING_SHARE * len(inside)) else band
    is_small = all(page.size_of(piece.words).tall < SMALL_PRINT * page.size.tall for piece in inside)
    edges = [upper.at, *(y for row in rows for y in (row[0].y0, row[0].y1)), lower.at]
    is_filled = max(below - above for above, below in zip(edges[::2], edges[1::2], strict=True)) < SNUG * page.size.tall
    fits = all(upper.start - 2 <= piece.x0 and piece.x1 <= upper.end + 2 for piece in inside)
    return "filler" if is_small and is_filled and fits else band


def _band(upper: Rule, lower: Rule, inside: Sequence[Line], page: Page, *, after_cells: bool) -> _Band:
    size, box, walled = page.size, Box(upper.start, upper.at, upper.end, lower.at), _walls(upper, lower, page)
    if not inside:
        return "filler" if walled or lower.at - upper.at <= EMPTY_BAND * size.tall else "other"
    rows = rows_of(inside, size)
    words = [word for piece in inside for word in piece.words if holds(box, word)]
    labelled = 2 * sum(word.role == "table" for word in words) > len(words)
    tops = [min([row[0].y0, *(word.y0 for piece in row for word in piece.words if word.traits.angle)]) for row in rows]
    tops = list(accumulate(reversed(tops), min))[::-1]  # a turned word can reach up past other rows
    edges = [upper.at, *(y for top, row in zip(tops, rows, strict=True) for y in (top, row[0].y1)), lower.at]
    hollow = max(below - above for above, below in zip(edges[::2], edges[1::2], strict=True)) / size.tall
    overhangs = any(p.x0 < upper.start - OVERHANG * size.em or p.x1 > upper.end + OVERHANG * size.em for p in inside)
    is_within = not overhangs or len(words) == sum(len(piece.words) for piece in inside)
    if labelled and (walled or hollow < LOOSE_HOLLOW) and is_within:
        stray = [row for row in rows if joined(row).share_in_role("table") == 0 and joined(row).plain_words() > 4]
        return "other" if stray else "cells"
    cells = sum(is_tabular(row, size) for row in rows)
    clings = max(rows[0][0].y0 - upper.at, lower.at - rows[-1][0].y1) < HOLLOW * size.tall
    airy = cells >= 0.8 * len(rows) and (hollow < LOOSE_HOLLOW or (after_cells and clings))
    if overhangs or (hollow > HOLLOW and not walled and not airy):
        return "other"
    divided = any(
        rule.start < lower.at - 2 and rule.end > upper.at + 2 and inside[0].x0 < rule.at < upper.end - size.em
        for rule in page.verticals
    )
    if divided or cells >= TABULAR_SHARE * len(rows):
        return "cells"
    # Prose between two tables keeps its distance from both, and is as wide as the page allows.
    if after_cells and hollow < 1.0 and len(rows) > 1:
        return "cells"
    if any(piece.width > FULL_LINE * (box[2] - box[0]) for piece in inside) and len(rows) > 1:
        return "other"
    return "cells" if cells else "filler" if len(rows) <= 3 and hollow < 1.2 else "other"
