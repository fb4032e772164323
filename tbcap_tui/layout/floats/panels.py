"""Parts one caption's float into its sub-tables, by the order in which the page draws them: one after the other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from tbcap_tui.layout.floats.areas import CAPTION_GAP, PROSE, TableFinder
from tbcap_tui.layout.geometry import box_of, holds, intersect, padded
from tbcap_tui.layout.page import Page
from tbcap_tui.layout.text.lines import Line, is_tabular, rows_of
from tbcap_tui.paper.reading import Box

# In text sizes.
NEXT_LINE = 1.6
APART = 0.5  # more than a double rule takes
MOST_IN_HEADER = 3  # lines


@dataclass(eq=False)
class Panel:
    pieces: list[Line] = field(default_factory=list)
    title: Sequence[Line] = ()


def panels_of(boxes: Sequence[Box], others: Sequence[Box], finder: TableFinder) -> list[Panel]:
    """`boxes` are those of the caption's tables, as rules and words show them. Empty unless there are several."""
    page, runs, titles = finder.page, [list[Line]()], list[list[Line]]()
    pieces = _float_around(boxes, others, finder)
    for at, piece in enumerate(pieces):
        is_alone = not any(p is not piece and p.y1 == piece.y1 and p.raw_text[0] != "(" for p in pieces[at : at + 2])
        if is_alone and piece.words[0].text.lstrip("(") == f"{chr(ord('a') + len(titles))})":
            titles.append([piece])
            runs.append([])
        elif is_alone and titles and not runs[-1] and _is_next_line(titles[-1][-1], piece, page):
            titles[-1].append(piece)
        else:
            runs += [[]] * bool(runs[-1] and _begins_another(pieces[at : at + 8], runs[-1], page))
            runs[-1].append(piece)
    panels = [Panel()]
    for rows in (rows_of(run, page.size) for run in runs):
        kept = [at for at, row in enumerate(rows) if len(row) > 1 or any(holds(b, row[0]) for b in boxes)]
        start = next((at for at in kept if len(rows[at]) > 1), 0)
        is_titled = start > 0 and not titles and _is_over_a_frame(rows[start - 1], rows[start][0], page)
        first = start if is_titled else min(kept, default=0)
        own = [piece for row in rows[first : max(kept, default=-1) + 1] for piece in row]
        before = panels[-1].pieces
        if _is_whole(own, page) and not (before and intersect(box_of(own + rows[start - is_titled]), box_of(before))):
            panels.append(Panel(own, rows[start - 1] * is_titled))
        elif any(holds(box, piece) for box in boxes for piece in own):
            before += own + rows[start - 1] * is_titled
    if len(panels) < 3 or panels[0].pieces or len(titles) not in (0, len(panels) - 1):
        return []
    for panel, title in zip(panels[1:], titles, strict=False):
        panel.title = title
    return panels[1:]


def _is_over_a_frame(row: Sequence[Line], below: Line, page: Page) -> bool:
    """A rule parts it from the cells, and none stands over it."""
    line, tall = row[0], page.size.tall
    near = [r.at for r in page.horizontals_between(line.y0 - tall / 2, below.y0 + 2) if r.start < line.x0 < r.end]
    return bool(near) and near[0] > line.y1 - 2


def _float_around(boxes: Sequence[Box], others: Sequence[Box], finder: TableFinder) -> list[Line]:
    """The pieces in the order of their drawing, up to a caption, another table, prose or a gap."""
    page, captions = finder.page, [piece for caption in finder.captions for piece in caption.pieces]
    pieces = sorted([*finder.pieces, *captions], key=lambda piece: piece.words[0].traits.order)
    inside = [at for at, piece in enumerate(pieces) if any(holds(box, piece) for box in boxes)]
    taken = pieces[inside[0] : inside[-1] + 1] if inside and pieces[0].words[0].traits.is_ordered else []

    def is_other(piece: Line) -> bool:
        return piece in captions or any(holds(box, piece) for box in others)

    def belongs(piece: Line) -> bool:
        reach.append(piece)
        is_prose = piece.plain_words() >= PROSE and piece.width > width and piece.raw_text[0] != "("
        near = padded(box_of(reach[:-1]), 1000, CAPTION_GAP * finder.size.tall)
        return intersect(near, piece.box) and not (is_other(piece) or is_prose or page.in_figure(piece.words[0]))

    if not taken or any(map(is_other, taken)):
        return []
    reach, width = [*taken], max(box.x1 - box.x0 for box in boxes)
    before, reach[len(taken) :] = [*takewhile(belongs, reversed(pieces[: inside[0]]))], []
    return [*reversed(before), *taken, *takewhile(belongs, pieces[inside[-1] + 1 :])]


def _is_next_line(last: Line, piece: Line, page: Page) -> bool:
    is_ruled = any(r.start < piece.x1 and piece.x0 < r.end for r in page.horizontals_between(last.y1, piece.y0 + 2))
    return 0 <= piece.y1 - last.y1 < NEXT_LINE * page.size.tall and not is_ruled


def _begins_another(ahead: Sequence[Line], run: Sequence[Line], page: Page) -> bool:
    """Beside this one, or under it: after a gap between two rules, or under a table that has no frame."""
    piece, apart = ahead[0], APART * page.size.tall
    if -apart < piece.y1 - run[-1].y1 < page.size.tall + apart:
        return False
    box, top = box_of(run), min(each.y0 for each in ahead)
    if piece.y1 < box.y1 - apart or top < box.y1 + apart:
        return piece.x0 > box.x1 and piece.y1 < box.y1 - apart and _is_whole(run, page)
    rules = page.horizontals_between(box.y0 - 2 * apart, top + 2)
    levels = [rule.at for rule in rules if rule.start < box.x1 and rule.end > box.x0]
    between = [at for at in levels if at >= box.y1 - 2]
    is_framed = bool(levels) and levels[0] <= box.y0 + 2
    is_walled = any(r.start < box.y1 and r.end > top and box.x0 - 20 < r.at < box.x1 + 20 for r in page.verticals)
    *_, upper, lower = [0, 0, *(row[0].y1 for row in rows_of(run, page.size))]
    is_farther = top + 2 * apart - lower > lower - upper + apart / 2 and all(at < top - apart for at in between)
    walls_end = any(box.x0 < rule.at < box.x1 for rule in page.verticals if abs(rule.end - box.y1) < apart)
    is_open = len(between) == 1 and between[0] - box.y1 > apart and walls_end
    is_apart = is_open or (bool(between) and between[-1] - between[0] > apart if is_framed else is_farther)
    return is_apart and not is_walled and _is_whole(run, page)


def _is_whole(pieces: Sequence[Line], page: Page) -> bool:
    """It has rows of cells, and a rule under its header."""
    rows = rows_of(pieces, page.size)
    if sum(is_tabular(row, page.size) for row in rows) < 2:
        return False
    box, rules = box_of(pieces), page.horizontals_between(rows[0][0].y1 - 2, rows[: MOST_IN_HEADER + 1][-1][0].y0 + 2)
    return any(rule.share_of(box) > 0.6 for rule in rules)
