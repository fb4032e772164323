"""Compares the regions in which a model saw tables with ours. Its boxes are rough, so only rows of cells count."""

import re
from collections.abc import Iterator, Sequence

from tbcap_tui.layout.geometry import box_of, holds, overlap, padded, shared_height, union
from tbcap_tui.layout.page import FIGURE_FONT, Part, Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.layout.text.lines import Line, lines_of
from tbcap_tui.paper.reading import Box, Reading, Table
from tbcap_tui.witnesses.second_reader.sighting import Seen

SURE = 0.8  # a score
SAME_TABLE = 0.5  # of the smaller box
LEAST_ROWS = 2  # of a table that was not read
LONGEST_CELL = 6  # words: two columns of prose are no row
_LINE_NUMBER = re.compile(r"\d+[:.]|[•–]|\(\d+\)")  # of an algorithm, a list or a formula


def regions_to_read(reading: Reading, sheet: Sheet, seen: Sequence[Seen]) -> dict[int, Box]:
    """By table: its own box, grown over any rows or column that the model adds to it."""
    return {
        table.id: union([table.box, *(box for box, _ in left_out(table, reading, sheet, seen))])
        for table in reading.tables
        if table.box and any(map(any, table.rows))
    }


def left_out(table: Table, reading: Reading, sheet: Sheet, seen: Sequence[Seen]) -> Iterator[tuple[Box, str]]:
    """The box and text of each line that the model counts to the table, and that looks like cells."""
    for region in (region for region in _regions(seen) if overlap(region, table.box) >= SAME_TABLE):
        lines, part = _loose_lines(region, reading, sheet)
        own = table.box and part.upright(table.box)
        beside = [line for line in lines if own and shared_height(line.box, own) > 0 and line.plain_words() < 4]
        notes = "".join("".join(table.notes).split())
        for line in lines:
            is_note = "".join(line.raw_text.split()).rstrip("-") in notes
            if not is_note and (_is_row(line, part) or (line in beside and len(beside) >= LEAST_ROWS)):
                yield part.on_sheet(box_of(line.words)), line.raw_text


def unread_tables(reading: Reading, sheet: Sheet, seen: Sequence[Seen]) -> Iterator[tuple[Box, str]]:
    """The box and first line of each table that the model sees, where we have none."""
    known = [table.box for table in reading.tables]
    for region in _regions(seen):
        lines, part = _loose_lines(region, reading, sheet)
        rows = [line for line in lines if _is_row(line, part) and "=" not in line.raw_text]  # not a formula
        if len(rows) >= max(LEAST_ROWS, len(lines) / 3) and all(overlap(region, box) < SAME_TABLE for box in known):
            known.append(region)
            yield part.on_sheet(box_of(word for line in lines for word in line.words)), rows[0].raw_text


def _regions(seen: Sequence[Seen]) -> list[Box]:
    return [Box(*map(round, each.box)) for each in sorted(seen, key=lambda each: -each.score) if each.score >= SURE]


def _loose_lines(region: Box, reading: Reading, sheet: Sheet) -> tuple[list[Line], Part]:
    """Of the words there that no table, caption or figure holds."""
    words, part = words_in(sheet, region)
    boxes = (*(table.box for table in reading.tables), *(caption.box for caption in reading.captions))
    taken = [padded(part.upright(box), 2, 2) for box in boxes if box]
    loose = [word for word in words if word.font != FIGURE_FONT and not any(holds(box, word) for box in taken)]
    return lines_of(loose, part.page.size), part


def _is_row(line: Line, part: Part) -> bool:
    cells = [piece for piece in line.pieces(part.page.size.em) if not _LINE_NUMBER.fullmatch(piece.raw_text)]
    return sum(len(cell.words) <= LONGEST_CELL for cell in cells) > 1
