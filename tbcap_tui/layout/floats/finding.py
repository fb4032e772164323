"""The tables and captions of one upright page, linked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from tbcap_tui.layout.floats.areas import CAPTION_GAP, Area, TableFinder
from tbcap_tui.layout.floats.captions import CaptionBlock, find_captions
from tbcap_tui.layout.floats.frames import SUB_CAPTION
from tbcap_tui.layout.floats.growth import grown, is_followed_by_its_type
from tbcap_tui.layout.floats.links import Assignment, assign
from tbcap_tui.layout.floats.panels import panels_of
from tbcap_tui.layout.floats.parts import Sought, area_at_top, area_by, ending_of
from tbcap_tui.layout.geometry import Word, box_of, holds, intersect, padded, shared_height, shared_width, union
from tbcap_tui.layout.grid.cells import read_grid
from tbcap_tui.layout.page import PAGE_SIDE, Page
from tbcap_tui.layout.text.columns import Gutter, find_gutter, lines_by_column
from tbcap_tui.layout.text.lines import Line, is_tabular, joined, pieces_of, rows_of
from tbcap_tui.layout.text.notes import is_body_text, without_notes
from tbcap_tui.paper.labels import is_among
from tbcap_tui.paper.reading import Box, Table, filled_share

PANEL_GAP = 4.0  # text sizes, or ems, between the parts of one table
SUB_TABLE_GAP = 6.5
ROWS_BESIDE = 2.0
UNLABELLED = 2.0  # text sizes added to the distance from a caption, where another area has the label
LEAST_FILLED = 0.6  # of the cells of a table that only its rules speak for
FULL_GRID = 0.85  # likewise, where its caption says “Figure”
MOST_CAPTIONS = 26


@dataclass(eq=False)
class FoundTable:
    area: Area
    box: Box
    grid: Table
    caption: CaptionBlock | None = None
    gap: float = 0.0
    rivals: list[CaptionBlock] = field(default_factory=list)
    has_rows_beside: bool = False
    carries_on: bool = False  # a table of the page or the column before
    notes_to: int = 0  # how far down the notes within its frame reach
    title: Sequence[Line] = ()  # of a sub-table


@dataclass(frozen=True)
class Floats:
    tables: list[FoundTable]
    captions: list[CaptionBlock]  # of tables
    gutter: Gutter | None


def find_floats(page: Page, bare_tables: bool, sought: Sought = Sought()) -> Floats:
    """`bare_tables` allows tables that have neither a label nor a caption, but only rules."""
    gutter = find_gutter(page.words, page.size)
    lines = lines_by_column(page.words, page.size, gutter)
    pieces = pieces_of(lines, page.size)
    blocks = find_captions(pieces, page, gutter, sought.labels)
    captions = _table_captions(blocks)
    others = [block.box for block in blocks if not block.label.of_table]
    finder = TableFinder(pieces, blocks, page, gutter)
    areas = [area for area in finder.areas() if _has_cells(area, finder)]

    areas, of_figures = _without_figures(areas, blocks, page)
    areas = grown(areas, finder)

    def assignment() -> Assignment:
        return _assigned(areas, captions, others, page)

    linked = {link.caption for link in assignment().links}
    for index, caption in enumerate(captions):
        if index not in linked and (area := finder.beside(caption, areas)):
            areas = grown([*areas, area], finder)
        elif index not in linked and is_among(caption.label.text, sought.labels):
            areas += filter(None, [area_by(caption, finder, areas)])
    if bare_tables:
        taken = [*(areas[link.table] for link in assignment().links), *of_figures]
        if (more := finder.with_rows_of_values(areas, taken)) != areas:
            areas = grown(more, finder)
    areas = _with_panels_joined(areas, assignment(), captions, finder)
    chosen = assignment()
    tables = []
    for index, area in enumerate(areas):
        link = next((link for link in chosen.links if areas[link.table] in (area, area.sibling)), None)
        if not link and not ((area.labelled or bare_tables) and _may_stand_alone(area, others, page)):
            continue
        if not (table := _table_in(area, areas, finder)):
            continue
        if link:
            table.caption, table.gap = captions[link.caption], link.gap
        table.has_rows_beside = table.has_rows_beside or _has_rows_beside(area, areas, finder)
        table.rivals = [captions[rival.caption] for rival in chosen.rivals if rival.table == index]
        table.rivals = [rival for rival in table.rivals if rival is not table.caption]
        if link or _is_convincing(table):
            tables.append(table)
    for caption in captions:
        tables = _in_panels(caption, tables, finder)
    tables += _other_parts(tables, areas, finder, sought)
    for area, caption in of_figures.items():
        if _is_plain(area, page) and (table := _table_in(area, areas, finder)) and _is_full_grid(table):
            table.caption = caption
            tables.append(table)
            captions.append(caption)
    kept = [caption for caption in captions if caption.sure or any(table.caption is caption for table in tables)]
    return Floats(tables, kept, gutter)


def _table_in(area: Area, areas: Sequence[Area], finder: TableFinder) -> FoundTable | None:
    words, notes_to = _words_of(area, finder)
    if not words:
        return None
    is_cut = not notes_to and is_followed_by_its_type(words, area, areas, finder)
    grid = read_grid(words, finder.page, area.box)
    return FoundTable(area, box_of(words), grid, has_rows_beside=is_cut, notes_to=notes_to)


def _in_panels(caption: CaptionBlock, tables: list[FoundTable], finder: TableFinder) -> list[FoundTable]:
    own, others = [t for t in tables if t.caption is caption], [t for t in tables if t.caption is not caption]
    found = []
    for panel in panels_of([t.box for t in own], [t.box for t in others if t.caption], finder):
        words = [word for piece in panel.pieces for word in piece.words]
        box, grid = box_of(words), read_grid(words, finder.page)
        rivals = [rival for table in own if intersect(table.box, box) for rival in table.rivals]
        found.append(FoundTable(Area(box, framed=True), box, grid, caption, 0.0, rivals, title=panel.title))
    return found + [t for t in others if not any(intersect(t.box, new.box) for new in found)] if found else tables


def _other_parts(
    tables: Sequence[FoundTable], areas: Sequence[Area], finder: TableFinder, sought: Sought
) -> list[FoundTable]:
    """Those with no caption: the rest of a table of the page or the column before, or the start of the next page's."""
    gutter, parts, page = finder.gutter, list[FoundTable](), finder.page
    rights = [2 * PAGE_SIDE, gutter.right] if gutter else [2 * PAGE_SIDE]
    openings = [((-PAGE_SIDE, right), sought.columns, sought.is_open) for right in rights if sought.columns]
    for table in tables:
        if gutter and table.box.x1 <= gutter.right and (ending := ending_of(table.box, page)):
            openings.append(((gutter.left, 2 * PAGE_SIDE), len(table.grid.rows[0]), ending.is_open))
    for window, columns, is_open in openings:
        area = area_at_top(window, finder, [*areas, *(part.area for part in parts)])
        known = next((table for table in (*tables, *parts) if table.area is area), None)
        part = known or (area and _table_in(area, areas, finder))
        if part and not part.caption and _could_carry_on(part, columns, is_open):
            part.carries_on = True
            parts += [part] * (not known)
    for area in areas if sought.later_columns else ():
        is_new = all(table.area is not area for table in (*tables, *parts))
        part = _table_in(area, areas, finder) if is_new and ending_of(area.box, page) else None
        parts += [part] if part and abs(len(part.grid.rows[0]) - sought.later_columns) < 2 else []
    return parts


def _could_carry_on(part: FoundTable, columns: int, is_open: bool) -> bool:
    """Each sign makes up for some difference in the columns, as a part can leave some of them empty."""
    is_plain = part.area.framed and all(doubt.kind != "loose_ink" for doubt in part.grid.doubts)
    return (is_open and is_plain) or abs(len(part.grid.rows[0]) - columns) <= (is_open or is_plain)


def _is_plain(area: Area, page: Page) -> bool:
    """Rules and type alone, where the source shows all else that is printed."""
    words = page.words_in(area.box)
    is_drawn = any(holds(area.box, mark) for mark in page.ink) or any(intersect(area.box, box) for box in page.figures)
    return area.may_stand_bare and bool(words and words[0].traits.is_sized) and not is_drawn


def _is_full_grid(table: FoundTable) -> bool:
    """And not a framed listing, a legend or the boxes of a diagram."""
    rows, kinds = table.grid.rows, {doubt.kind for doubt in table.grid.doubts}
    is_large = len(rows) > 2 and len(rows[0]) > 1 and table.grid.header_rows > 0
    return is_large and filled_share(rows) >= FULL_GRID and kinds.isdisjoint({"row_order", "weak_border", "wide_gap"})


def _table_captions(blocks: Sequence[CaptionBlock]) -> list[CaptionBlock]:
    """Leaves out what only repeats a label: a sentence, or "Table 3 continued" under a long table's first part."""
    captions: list[CaptionBlock] = []
    sure = {block.label.text.lower() for block in blocks if block.sure}
    for block in blocks:
        reminds = block.label.rest.startswith("continued") and block.label.text in (c.label.text for c in captions)
        cites = not block.sure and block.label.text.lower() in sure
        if block.label.of_table and not reminds and not cites:
            captions.append(block)
    return captions[:MOST_CAPTIONS]


def _assigned(areas: Sequence[Area], captions: Sequence[CaptionBlock], others: Sequence[Box], page: Page) -> Assignment:
    is_labelled = any(area.labelled for area in areas)
    handicaps = [
        0 if area.labelled else UNLABELLED * (is_labelled + 1.5 * any(intersect(area.box, box) for box in page.figures))
        for area in areas
    ]
    return assign([area.box for area in areas], [caption.box for caption in captions], others, page.size, handicaps)


def _without_figures(
    areas: list[Area], blocks: Sequence[CaptionBlock], page: Page
) -> tuple[list[Area], dict[Area, CaptionBlock]]:
    """Sets aside the unlabelled frames that have a figure's caption under them, and no table's nearer above.

    Those that have such a caption to themselves come second, with it.
    """

    def figure_of(area: Area) -> CaptionBlock | None:
        near = [b for b in blocks if intersect(padded(area.box, 0, CAPTION_GAP * page.size.tall), b.box)]
        under = {b: -shared_height(area.box, b.box) for b in near if not b.label.of_table and b.box[1] > area.box[1]}
        claims = [-shared_height(area.box, b.box) for b in near if b.label.of_table]
        nearest = min(under, key=under.__getitem__, default=None)
        return nearest if nearest and min(claims, default=10_000) > min(under[nearest], 1.5 * page.size.tall) else None

    figures = {area: caption for area in areas if not area.labelled and (caption := figure_of(area))}
    shared = Counter(figures.values())
    alone = {area: c for area, c in figures.items() if shared[c] == 1 and c.label.text.lower().startswith("fig")}
    return [area for area in areas if area not in figures], alone


def _words_of(area: Area, finder: TableFinder) -> tuple[list[Word], int]:
    """With the baseline of the last note within the area, or 0."""
    box = padded(area.box, 2, 0)
    level = [piece for piece in finder.pieces if 2 * box[1] <= piece.y0 + piece.y1 <= 2 * box[3]]
    cells = without_notes(level, box, finder.page)
    rest = [piece for piece in level if piece not in cells and shared_width(piece.box, box) > 0]
    notes_to = max(piece.y1 for piece in rest) if rest and not is_body_text(rest, cells, finder.page) else 0
    return [word for piece in cells for word in piece.words if 2 * box[0] <= word.x0 + word.x1 <= 2 * box[2]], notes_to


def _has_rows_beside(area: Area, areas: Sequence[Area], finder: TableFinder) -> bool:
    reach = padded(area.box, finder.size.em, ROWS_BESIDE * finder.size.tall)
    near = [p for p in finder.pieces if holds(reach, p) and not any(holds(padded(a.box, 2, 0), p) for a in areas)]
    rows = (row for row in rows_of(near, finder.size) if shared_height(box_of(row), area.box) < finder.size.tall / 2)
    return any(is_tabular(row, finder.size) and max(joined(row).plain_words(), 4) < 2 * len(row) for row in rows)


def _has_cells(area: Area, finder: TableFinder) -> bool:
    rows = rows_of([piece for piece in finder.pieces if holds(area.box, piece)], finder.size)
    return len(rows) > 1 or (bool(rows) and (area.framed or is_tabular(rows[0], finder.size)))


def _with_panels_joined(
    areas: list[Area], chosen: Assignment, captions: Sequence[CaptionBlock], finder: TableFinder
) -> list[Area]:
    """Gives an area without a caption to the captioned one that it adjoins, as a further part of that table.

    One with a whole frame of its own stays a table, and shares the caption.
    """
    captioned = {areas[link.table]: captions[link.caption].box for link in chosen.links}
    spare = [area for area in areas if area not in captioned and (area.labelled or area.may_stand_bare)]
    size, kept, side_gap = finder.size, list(areas), PANEL_GAP * finder.size.em
    for _ in range(len(spare)):
        for part, whole in ((part, whole) for part in spare for whole in list(captioned)):
            across, down = shared_width(part.box, whole.box), shared_height(part.box, whole.box)
            both = union([part.box, whole.box])
            under_one_caption = down > 0 and shared_width(part.box, captioned[whole]) > -size.em
            widest = (SUB_TABLE_GAP if part.framed and whole.framed else PANEL_GAP) * size.tall
            near = under_one_caption or (across > 0 and -down <= widest) or (down > 0 and -across <= side_gap)
            between = (p for p in finder.pieces if holds(both, p) and not (holds(part.box, p) or holds(whole.box, p)))
            strangers = any(piece.plain_words() > 7 and not SUB_CAPTION.match(piece.raw_text) for piece in between)
            strangers = strangers or any(intersect(padded(both, 0, -2), caption.box) for caption in finder.captions)
            if near and not strangers and part.labelled == whole.labelled:
                spare.remove(part)
                if part.framed and whole.framed and part.may_stand_bare:
                    part.sibling, captioned[part] = whole.sibling or whole, captioned[whole]
                else:
                    whole.box, whole.parts = both, whole.parts + 1
                    kept.remove(part)
                break
    return kept


def _may_stand_alone(area: Area, other_captions: Sequence[Box], page: Page) -> bool:
    """Whether an area with no table caption is no figure, algorithm or formula."""
    if not area.labelled and not area.may_stand_bare:
        return False
    reach = padded(area.box, 0, CAPTION_GAP * page.size.tall)
    illustrates = any(intersect(reach, box) for box in other_captions)
    pictured = any(intersect(area.box, figure) for figure in page.figures)
    if area.labelled:
        return not (illustrates and (pictured or not area.framed))
    words = page.words_in(area.box)
    foreign = sum(word.role in ("formula", "figure", "author", "abstract", "title") for word in words)
    return not illustrates and not pictured and 2 * foreign < len(words)


def _is_convincing(table: FoundTable) -> bool:
    rows = table.grid.rows
    if table.area.labelled:
        return len(rows[0]) > 1 and (len(rows) > 1 or table.area.framed)
    if any(doubt.kind == "loose_ink" and 3 * len(doubt.cells) >= len(rows) for doubt in table.grid.doubts):
        return False  # a diagram's boxes, with arrows between them
    return len(rows) > 1 and len(rows[0]) > 1 and len(rows) * len(rows[0]) >= 6 and filled_share(rows) >= LEAST_FILLED
