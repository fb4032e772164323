"""Corrects a misread sign wherever its glyph stands on the pages of its paper that have a table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from tbcap_tui.curation.edits.corrections import corrected
from tbcap_tui.curation.edits.grids import Grid
from tbcap_tui.curation.pages import Page, page_in
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import load_glyphs, load_sheet
from tbcap_tui.curation.state import Change, Correction
from tbcap_tui.errors import Cancelled, TbcapError
from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.places import Places
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.names import short_name
from tbcap_tui.paper.reading import Box, Position, Reading, Table
from tbcap_tui.paper.scripts import MARKS
from tbcap_tui.store import pages, queue

_LONGEST_SIGN = 6  # characters, with the marks of a script
_OF_A_SIGN = {"unclear_sign", "guessed_cell"}
_CONTEXTS = ((6, 6), (12, 0), (0, 12), (5, 0), (0, 5))  # glyphs before and after one in prose, by which it is found
_NOT_PRINTED = re.compile(rf"\s|{MARKS}")
_MOST_PAIRS = 10**6  # of a cell's characters and its glyphs
_BETWEEN = r"[\s^_{}]*"
_SHOWN_AROUND = 14  # characters


class Sign(NamedTuple):
    """A character that a curator has replaced."""

    page: Page  # as it was before
    table_id: int
    cell: Position
    at: int
    new: str

    @property
    def old(self) -> str:
        return self.page.state.table(self.table_id).squared[self.cell[0]][self.cell[1]][self.at]


class Place(NamedTuple):
    where: str
    before: str
    after: str


class Plan(NamedTuple):
    font: str
    changes: list[tuple[Page, Change]]
    places: list[Place]
    in_conflict: int  # pages that were left alone


def corrected_sign(before: Page, after: Page, table_id: int) -> Sign | None:
    """Where an edit has only put something else for one character."""
    was, now = (
        next((t.squared for t in page.state.reading.tables if t.id == table_id), ()) for page in (before, after)
    )
    if [*map(len, was)] != [*map(len, now)]:
        return None
    cells = [(y, x) for y, row in enumerate(was) for x, text in enumerate(row) if text != now[y][x]]
    found = [_replaced(was[y][x], now[y][x]) for y, x in cells]
    if not found or not found[0] or None in found:
        return None
    return Sign(before, table_id, cells[0], *found[0])


def plan_for(
    project: Project, sign: Sign, progress: Progress = no_progress, cancelled: IsCancelled = never_cancelled
) -> Plan:
    glyph = _glyph_of(project, sign)
    with project.db.reading() as tx:
        ids = [row.id for row in pages.of_paper(tx, sign.page.paper or sign.page.name) if queue.holds(tx, row.id)]
        paper = [page_in(tx, each) for each in dict.fromkeys([sign.page.id, *ids])]
    changes, places, in_conflict = list[tuple[Page, Change]](), list[Place](), 0
    for done, page in enumerate(paper):
        if cancelled():
            raise Cancelled("Stopped. Nothing was changed.")
        progress("Looking for the glyph", done, len(paper))
        glyphs = load_glyphs(project, page.id) or ()
        if any(map(glyph.is_same, glyphs)) and (sheet := load_sheet(project, page.id)):
            mender = _Mender(page, sheet, glyphs, glyph, sign.new)
            change = mender.change()
            in_conflict += bool(page.rivals and mender.places)
            if mender.places and not page.rivals:
                changes.append((page, change))
                places += mender.places
    return Plan(glyph.font, changes, places, in_conflict)


def _replaced(was: str, now: str) -> tuple[int, str] | None:
    """The place of the one character, and what stands for it. It may have been replaced more than once."""
    start = sum(takewhile(bool, map(eq, was, now)))
    if len(was) == len(now):
        return (
            (start, now[start]) if len({pair for pair in zip(was, now, strict=True) if len({*pair}) > 1}) == 1 else None
        )
    new = now[start : len(now) - len(was[start + 1 :])]
    is_one = start < len(was) and now == was[:start] + new + was[start + 1 :]
    is_added = new.endswith(was[start : start + 1])
    return (start, new) if is_one and 0 < len(new) <= _LONGEST_SIGN and not is_added else None


def _glyph_of(project: Project, sign: Sign) -> Glyph:
    glyphs, sheet = load_glyphs(project, sign.page.id), load_sheet(project, sign.page.id)
    if glyphs is None or sheet is None:
        raise TbcapError("Only a PDF says which glyph a sign is. `tbcap attach` gives a paper its PDF.")
    table = sign.page.state.table(sign.table_id)
    own = _by_cell(table, sheet, glyphs).get(sign.cell, [])
    if not (glyph := _aligned(table.squared[sign.cell[0]][sign.cell[1]], own).get(sign.at)):
        raise TbcapError(f"That “{sign.old}” was not read from the print, so it has no glyph.")
    return glyph


def _by_cell(table: Table, sheet: Sheet, glyphs: Sequence[Glyph]) -> dict[Position, list[Glyph]]:
    """In the order of their words."""
    if not (table.box and any(table.rows)):
        return {}
    places, found = Places(sheet, table, table.box), defaultdict[Position, list[Glyph]](list)
    left = [glyph for glyph in glyphs if _lies_in(glyph, table.box, 3)]

    def take(word: Word) -> Iterator[Glyph]:
        box = places.part.on_sheet(Box(word.x0, word.y0, word.x1, word.y1))
        for glyph in [each for each in left if _lies_in(each, box, 0.5)]:
            left.remove(glyph)
            yield glyph

    for word, cell in places.cells(table).items():
        found[cell[:2]] += take(word)
    return found


def _lies_in(glyph: Glyph, box: Box | None, slack: float = 1) -> bool:
    x, y = glyph.middle
    return box is not None and box.x0 - slack <= x <= box.x1 + slack and box.y0 - slack <= y <= box.y1 + slack


def _aligned(text: str, glyphs: Sequence[Glyph]) -> dict[int, Glyph]:
    """The glyph of each character that still stands as it was read, where the fewest edits allow only that one."""
    marks = {at for mark in _NOT_PRINTED.finditer(text) for at in range(*mark.span())}
    places = [at for at in range(len(text)) if at not in marks]
    printed = [(character, glyph) for glyph in glyphs for character in glyph.text]
    if len(places) * len(printed) > _MOST_PAIRS:
        return {}
    own, theirs = [text[at] for at in places], [character for character, _ in printed]
    before, after = _distances(own, theirs), _distances(own[::-1], theirs[::-1])
    found, fewest = {}, before[-1][-1]
    for y, at in enumerate(places):
        rest = after[len(own) - y - 1][::-1]
        paired = [x for x in range(len(theirs)) if before[y][x] + (own[y] != theirs[x]) + rest[x + 1] == fewest]
        may_be_new = any(before[y][x] + 1 + rest[x] == fewest for x in range(len(theirs) + 1))
        if len(paired) == 1 and not may_be_new and own[y] == theirs[paired[0]]:
            found[at] = printed[paired[0]][1]
    return found


def _distances(one: Sequence[str], other: Sequence[str]) -> list[list[int]]:
    """Levenshtein's, between all their beginnings."""
    rows = [[*range(len(other) + 1)]]
    for y, character in enumerate(one, 1):
        row = [y]
        for x, theirs in enumerate(other):
            row.append(min(rows[-1][x] + (character != theirs), rows[-1][x + 1] + 1, row[x] + 1))
        rows.append(row)
    return rows


class _Mender:
    """Of one page. A text that the curator has changed there stays as it is."""

    def __init__(self, page: Page, sheet: Sheet, glyphs: Sequence[Glyph], glyph: Glyph, new: str) -> None:
        self._page, self._sheet, self._glyphs, self._glyph, self._new = page, sheet, glyphs, glyph, new
        self.places: list[Place] = []

    def change(self) -> Change:
        """Doubts about captions and notes stay, as each can stand for more than this sign."""
        state, reading = self._page.state, self._page.state.reading
        boxes = [each.box for each in reading.tables]
        loose = [glyph for glyph in self._glyphs if not any(_lies_in(glyph, box) for box in boxes)]
        texts = [each.sentences for each in reading.captions] + [each.notes for each in reading.tables]
        found = self._in_prose({text for own in (*texts, reading.sentences) for text in own}, loose)

        def mended(where: str, sentences: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(self._mended(where, text, found[text]) for text in sentences)

        tables = tuple(map(self._cells, reading.tables))
        captions = tuple(replace(each, sentences=mended("caption", each.sentences)) for each in reading.captions)
        noted = tuple(replace(each, notes=mended(f"notes {each.id}", each.notes)) for each in tables)
        steps: dict[Correction, Reading] = {"grid": replace(reading, tables=tables)}
        steps["caption"] = replace(reading, tables=noted, captions=captions)
        steps["body"] = replace(steps["caption"], sentences=mended("body", reading.sentences))
        summary = f"correct “{self._glyph.text}” to “{self._new}”"
        for kind, step in steps.items():
            state = corrected(state, kind, summary, step).state
        kept = tuple(
            replace(now, doubts=own.doubts, confirmed_by=now.confirmed_by * (now.rows == was.rows))
            for was, own, now in zip(reading.tables, tables, state.reading.tables, strict=True)
        )
        return Change("grid", summary, replace(state, reading=replace(state.reading, tables=kept)))

    def _cells(self, table: Table) -> Table:
        if not any(self._glyph.is_same(glyph) and _lies_in(glyph, table.box, 3) for glyph in self._glyphs):
            return table
        grid = Grid(table)
        for (y, x), glyphs in sorted(_by_cell(table, self._sheet, self._glyphs).items()):
            cell = grid.cells[y][x]
            found = {at for at, glyph in _aligned(cell.text, glyphs).items() if self._glyph.is_same(glyph)}
            if found:
                text = self._mended(f"table {table.id}, row {y + 1}", cell.text, found)
                is_whole = len(found) == sum(glyph.is_unsure for glyph in glyphs) and self._glyph.is_unsure
                answered = _OF_A_SIGN if is_whole else set()
                answered = answered | {cell.rival[0]} if cell.rival and cell.rival[1] == text else answered
                rival = cell.rival if cell.rival and cell.rival[0] not in answered else None
                grid.cells[y][x] = cell._replace(text=text, doubts=cell.doubts - answered, rival=rival)
        return grid.table if grid.table.rows != table.squared else table

    def _in_prose(self, texts: set[str], glyphs: Sequence[Glyph]) -> dict[str, set[int]]:
        """The glyph's places in these sentences, by letters around it that stand around no other glyph."""
        found = defaultdict[str, set[int]](set)
        alike = [at for at, glyph in enumerate(glyphs) if glyph.text == self._glyph.text]
        for before, after in _CONTEXTS:
            is_ours = defaultdict[tuple[str, str], list[bool]](list)
            for at in (at for at in alike if before <= at < len(glyphs) - after):
                left, right = (
                    "".join(g.text for g in side) for side in (glyphs[at - before : at], glyphs[at + 1 :][:after])
                )
                is_ours[left, right].append(self._glyph.is_same(glyphs[at]))
            for sides in (sides for sides, own in is_ours.items() if all(own)):
                left, right = (_BETWEEN.join(map(re.escape, side)) for side in sides)
                pattern = re.compile(_BETWEEN.join([left, f"({re.escape(self._glyph.text)})", right]))
                matches = [(text, each.start(1)) for text in texts for each in pattern.finditer(text)]
                for text, at in matches * (len(matches) <= len(is_ours[sides])):
                    found[text].add(at)
        return found

    def _mended(self, where: str, text: str, found: set[int]) -> str:
        new = "".join(self._new if at in found else character for at, character in enumerate(text))
        if found:
            start, stop = max(min(found) - _SHOWN_AROUND, 0), min(found) + _SHOWN_AROUND
            self.places.append(Place(f"{short_name(self._page.name)}, {where}", text[start:stop], new[start:stop]))
        return new
