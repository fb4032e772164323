"""Readings that show their fault by themselves, as they can after an edit too."""

from dataclasses import replace

from tbcap_tui.curation.extras import READING_JSON
from tbcap_tui.paper.reading import UNKNOWN, Box, Caption, Reading, Table

ROWS = (("Pot", "Size", "Time"), ("Iron", "12", "30"), ("Tin", "14", "35"), ("Clay", "16", "40"))
CAPTION = Caption("Table 1", ("Pots.",))
TABLE = Table(1, ROWS, box=Box(100, 100, 400, 200), caption=0)


def _page(*tables, captions=(CAPTION,), **more):
    return Reading(tables=tables or (TABLE,), captions=captions, **more)


def _with_cells(faulty, cells):
    rows = tuple(tuple(cells.get((y, x), text) for x, text in enumerate(row)) for y, row in enumerate(ROWS))
    return _page(replace(TABLE, rows=rows if faulty else ROWS))


def no_caption(folder, faulty):
    return _page(replace(TABLE, caption=None), captions=()) if faulty else _page()


def continues(folder, faulty):
    return _page(replace(TABLE, continued=True, caption=None if faulty else 0), captions=(CAPTION,) * (not faulty))


def next_column(folder, faulty):
    return _page(TABLE, Table(2, ROWS, box=Box(500, 100, 800, 200), caption=None if faulty else 0, continued=True))


def one_line(folder, faulty):
    return _page(replace(TABLE, rows=ROWS[: 1 if faulty else 2]))


def sparse(folder, faulty):
    return _with_cells(faulty, {(y, x): "" for y in (1, 2, 3) for x in (1, 2)})


def unreadable_cell(folder, faulty):
    return _with_cells(faulty, {(1, 1): f"1{UNKNOWN}"})


def several_numbers(folder, faulty):
    return _with_cells(True, {(1, 1): "1.5 2.5" if faulty else "1.5 ± 2.5"})


def odd_sign(folder, faulty):
    return _with_cells(True, {(1, 1): "1.5 Æ 0.2" if faulty else "1.5 ± 0.2"})


def powers_of_ten(folder, faulty):
    return _with_cells(True, {(y, 1): f"10{y}" if faulty else f"10^{{{y}}}" for y in (1, 2, 3)})


def loose_head(folder, faulty):
    return _with_cells(faulty, {(0, 2): ""})


def loose_name(folder, faulty):
    return _with_cells(faulty, {(1, 0): "", (3, 0): ""})


def stray_row(folder, faulty):
    return _with_cells(faulty, {(2, 0): "", (2, 1): ""})


def no_table(folder, faulty):
    return _page(captions=(CAPTION, Caption("Table 2", ("Pans.",)))[: 1 + faulty])


def unreadable_caption(folder, faulty):
    return _page(captions=(Caption("Table 1", (f"Pots{UNKNOWN * faulty}.",)),))


def empty_caption(folder, faulty):
    return _page(captions=(Caption("Table 1", () if faulty else ("Pots.",)),))


def few_sentences(folder, faulty):
    return _page(sentences=("and so on" if faulty else "We boiled water in each of the pots.",) * 3)


def stored(folder, faulty):
    return _page(doubts=READING_JSON.validate_json('{"doubts": ["check the page"]}' if faulty else "{}").doubts)
