"""The markup as a witness of the print. It is keyed in apart and can be wrong, so it does not overrule the print."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from tbcap_tui.paper.doubts import OF_LINK
from tbcap_tui.paper.labels import place_labelled, says_continued
from tbcap_tui.paper.reading import MISSING_TABLE, Caption, Doubt, Reading, Rows, Span, Table
from tbcap_tui.witnesses.comparing import Difference, differences, held_share, keyed
from tbcap_tui.witnesses.pairing import Part, place_of_markup, twins_of

# Shares of characters that two texts both hold.
SAME_GARBLED = 0.95  # of a source that garbles cells
SAME_CAPTION = 0.8
SHORT_NOTE = 120  # characters: markup often lacks one, and a longer text may be the body's
WORDS_SHOWN = 8

DISAGREEMENTS = ("differs", "other_rows", "other_header", "other_version", "caption_differs", "notes_differ")
_OF_ALL_TABLES = {"unmapped_font", "scanned", "lost_spaces", "sideways"}  # doubts of a page
_OF_NUMBER = re.compile(r"-(?=\.?\d)|\.(?=\d)|\d")
_WORD = re.compile(r"[^\W\d_]{2}")
_OF_NOTE = re.compile(r"[^\W_]|[<>=≤≥±%]|[-.](?=\d)")  # its stops and its marks, such as *, are keyed in freely


class Witnessed(NamedTuple):
    printed: list[Reading]
    twins: dict[int, list[Part]]  # by the markup's page, with the tables as they were


def witnessed(
    printed: Sequence[Reading], marked: Sequence[Reading], witness: str, garbled: Collection[int] = ()
) -> Witnessed:
    """The printed pages, with each table confirmed or doubted. `garbled` pages get the markup's cells."""
    pages, twins = list(printed), twins_of(printed, marked)
    for number, parts in twins.items():
        page, is_garbled = marked[number], any(part.page in garbled for part in parts)
        page = page if is_garbled else _divided_as_printed(page, pages[parts[0].page], parts)
        if not _is_picture(page):
            for (at, _), table in zip(parts, _with_cells_compared(parts, page, witness, is_garbled), strict=True):
                pages[at] = pages[at].with_table(table)
            _compare_notes(pages, parts, page, is_garbled)
        _compare_caption(pages, parts, page, is_garbled)
    stated = {place_of_markup(page) for number, page in enumerate(marked) if number in twins or not _is_picture(page)}
    return Witnessed([_with_page_doubts_answered(page, stated - {None}) for page in pages], twins)


def _is_picture(page: Reading) -> bool:
    return not any(cell for table in page.tables for row in table.rows for cell in row)


def _divided_as_printed(page: Reading, printed: Reading, parts: Sequence[Part]) -> Reading:
    """Publishers key in the end of a long caption as notes, and notes as its end. The print shows which they are."""
    own, theirs = printed.caption_of(parts[0].table), page.caption_of(page.tables[0])
    notes = tuple(note for part in parts for note in part.table.notes)
    if not (own and theirs) or any(doubt.kind == "open_ended" for doubt in own.doubts):
        return page
    wholes = [(*own.sentences, *notes), (*theirs.sentences, *(note for table in page.tables for note in table.notes))]
    if len({keyed(" ".join(whole)).replace(".", "") for whole in wholes}) > 1:
        return page
    tables = tuple(replace(table, notes=notes) for table in page.tables)
    return replace(page, tables=tables, captions=(replace(theirs, sentences=own.sentences),))


def _with_cells_compared(parts: Sequence[Part], page: Reading, witness: str, is_garbled: bool) -> list[Table]:
    ours, theirs = [replace(part.table, confirmed_by="") for part in parts], page.tables
    if len(ours) == len(theirs):
        found = [differences([own], other)[0] for own, other in zip(ours, theirs, strict=True)]
    else:
        found = differences(ours, _stacked(theirs))
    # A cell that the markup holds as a picture or a formula confirms nothing.
    unsure = [doubt for table in theirs for doubt in table.doubts]
    compare = _in_place_of_garbled if is_garbled else _beside_print
    tables = [compare(table, each, bool(unsure)) for table, each in zip(ours, found, strict=True)]
    agrees = not unsure and all(table.confirmed_by for table in tables)
    uncaptioned = {part.page for part in parts[1:] if part.table.caption is None}
    return [
        replace(
            table,
            confirmed_by=witness if agrees else "" if table.doubts else part.table.confirmed_by,
            continued=table.continued or (agrees and part.page in uncaptioned),
        )
        for table, part in zip(tables, parts, strict=True)
    ]


def _beside_print(table: Table, found: Difference, is_unsure: bool) -> Table:
    kept = [doubt for doubt in table.doubts if doubt.kind in OF_LINK or doubt.kind == "unclear_in_notes"]
    cells, rival = tuple(found.cells), found.rival if found.rival.rows else None
    if not found.is_same_grid or not all(found.cells.values()):
        return replace(table, doubts=(Doubt("other_rows", cells=cells, rival=rival), *table.doubts))
    if cells:
        differs = Doubt("differs", cells=cells, rivals=tuple(found.cells.values()), rival=rival)
        return replace(table, doubts=(differs, *kept), stated=True)
    if is_unsure:
        return table
    if not found.is_same_header:
        heads = tuple((0, x) for x, head in enumerate(table.rows[0]) if head)[:1] or ((0, 0),)
        return replace(table, doubts=(Doubt("other_header", cells=heads, rival=rival), *kept), stated=True)
    return replace(table, doubts=tuple(kept), stated=True, confirmed_by="markup")


def _in_place_of_garbled(table: Table, found: Difference, is_unsure: bool) -> Table:
    """What the page prints can still show that the markup is of another version."""
    rival = found.rival
    ours, theirs = (Counter(filter(str.isalnum, keyed("".join(map("".join, t.rows))))) for t in (table, rival))
    if not rival.rows or held_share(ours, theirs) < SAME_CAPTION:
        return _beside_print(table, found._replace(is_same_grid=False, cells=found.cells or {(0, 0): ""}), is_unsure)
    is_held = _have_same_numbers(table.rows, rival.rows) and held_share(ours, theirs) >= SAME_GARBLED
    own = replace(rival, rows=table.squared, header_rows=table.header_rows, spans=table.spans, bold=())
    doubts = [doubt for doubt in table.doubts if doubt.kind in OF_LINK]
    doubts += [Doubt("other_version", rival=own)] * (not is_held) + [Doubt("unsure_markup")] * is_unsure
    agrees = is_held and held_share(theirs, ours) >= SAME_GARBLED
    return replace(
        table, **vars(rival), underlined=(), doubts=tuple(doubts), stated=True, confirmed_by="markup" * agrees
    )


def _have_same_numbers(garbled: Rows, stated: Rows) -> bool:
    """With their signs and in their order, however cells are parted. A cell with words can be in another row."""
    ours, theirs = ([keyed(cell) for row in rows for cell in row] for rows in (garbled, stated))
    own, other = ([sign for cell in cells for sign in _OF_NUMBER.findall(cell)] for cells in (ours, theirs))
    values, ahead = (cell for cell in ours if not _WORD.search(cell)), iter(other)
    return sorted(own) == sorted(other) and all(sign in ahead for cell in values for sign in _OF_NUMBER.findall(cell))


def _compare_notes(pages: list[Reading], parts: Sequence[Part], page: Reading, is_garbled: bool) -> None:
    theirs = tuple(dict.fromkeys(note for table in page.tables for note in table.notes))
    own = dict.fromkeys(note for part in parts for note in part.table.notes)
    ours, other = (_OF_NOTE.findall(keyed("".join(notes)).lower()) for notes in (own, theirs))
    is_same = ours == other or (not theirs and len(ours) < SHORT_NOTE)
    last = _present(pages, parts[-1])
    if is_garbled and len(parts) == 1:
        last = replace(last, notes=theirs or last.notes)
    elif not is_same:
        last = replace(last, doubts=(*last.doubts, Doubt("notes_differ", rivals=theirs)))
    pages[parts[-1].page] = pages[parts[-1].page].with_table(last)


def _compare_caption(pages: list[Reading], parts: Sequence[Part], page: Reading, is_garbled: bool) -> None:
    theirs = page.caption_of(page.tables[0])
    if theirs is None or not theirs.sentences:
        return
    for part in parts:
        reading, table = pages[part.page], _present(pages, part)
        own, is_first = reading.caption_of(table), part is parts[0]
        if own is None and is_first and not table.continued:
            own = replace(theirs, doubts=(Doubt("caption_of_markup"),))
            table, reading = replace(table, caption=len(reading.captions)), _with_caption(reading, None, own)
        elif own and (is_first or not (says_continued(" ".join(own.sentences)) or not own.sentences)):
            own = _compared_caption(own, theirs, is_garbled)
            reading = _with_caption(reading, table.caption, own)
        if own and not own.doubts:
            table = replace(table, doubts=tuple(doubt for doubt in table.doubts if doubt.kind not in OF_LINK))
        pages[part.page] = reading.with_table(table)


def _compared_caption(own: Caption, theirs: Caption, is_garbled: bool) -> Caption:
    ours, other = (keyed(" ".join(each.sentences)).rstrip(".") for each in (own, theirs))
    if is_garbled and min(held_share(Counter(ours), Counter(other)), held_share(Counter(other), Counter(ours))) >= (
        SAME_CAPTION
    ):
        return replace(own, sentences=theirs.sentences, doubts=theirs.doubts)
    if ours == other:
        return replace(own, doubts=())
    others = tuple(doubt for doubt in own.doubts if doubt.kind != "caption_differs")
    differs = Doubt("caption_differs", detail=_first_change(own, theirs), rivals=theirs.sentences)
    return replace(own, doubts=(differs, *others))


def _first_change(own: Caption, theirs: Caption) -> str:
    ours, other = (" ".join(each.sentences).split() for each in (own, theirs))
    steps = SequenceMatcher(None, [*map(keyed, ours)], [*map(keyed, other)], autojunk=False).get_opcodes()
    changes = ((ours[a:b], other[c:d]) for _, a, b, c, d in steps)
    before, after = next((each for each in changes if len({keyed("".join(side)) for side in each}) > 1), ([], []))
    quoted = [f"“{' '.join(side[:WORDS_SHOWN])}”" if side else "nothing" for side in (after, before)]
    return " for ".join(quoted)


def _with_page_doubts_answered(page: Reading, stated: Collection[object]) -> Reading:
    def is_answered(doubt: Doubt) -> bool:
        if doubt.kind == MISSING_TABLE:
            return place_labelled(doubt.detail) in stated
        is_confirmed = bool(page.tables) and all(table.is_confirmed_by_markup for table in page.tables)
        return doubt.kind in _OF_ALL_TABLES and is_confirmed

    return replace(page, doubts=tuple(doubt for doubt in page.doubts if not is_answered(doubt)))


def _stacked(tables: Sequence[Table]) -> Table:
    tops = [0, *accumulate(len(table.rows) for table in tables)]
    return replace(
        tables[0],
        rows=tuple(row for table in tables for row in table.rows),
        spans=tuple(Span(s.row + top, *s[1:]) for table, top in zip(tables, tops, strict=False) for s in table.spans),
        bold=tuple((y + top, x) for table, top in zip(tables, tops, strict=False) for y, x in table.bold),
    )


def _present(pages: Sequence[Reading], part: Part) -> Table:
    return next(table for table in pages[part.page].tables if table.id == part.table.id)


def _with_caption(page: Reading, index: int | None, caption: Caption) -> Reading:
    at = len(page.captions) if index is None else index
    return replace(page, captions=(*page.captions[:at], caption, *page.captions[at + 1 :]))
