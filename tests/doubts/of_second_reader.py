"""Pages whose doubt comes from what a model saw."""

from tests.sources.pdf.printer import prose, table, text
from tests.witnesses.sightings import judged_page

_NAMES = (
    ("Kettle", "Maker", "Town"),
    ("Copper", "Alder", "Leeds"),
    ("Steel", "Birch", "York"),
    ("Tin", "Cole", "Hull"),
)


def _row(y, *cells):
    return "".join(text(cell, 200 + 80 * x, y) for x, cell in enumerate(cells))


def second_grid(folder, faulty):
    return judged_page(folder, prose() + table(_NAMES), rows=(0, 1, 3, 4) if faulty else range(5))


def second_region(folder, faulty):
    return judged_page(folder, prose() + table() + _row(340, "Tin", "0.8"), tables=[(0, 0, 3, 8 if faulty else 4)])


def unread_table(folder, faulty):
    page = prose() + table() + _row(500, "Pan", "Maker") + _row(516, "Iron", "Alder")
    return judged_page(folder, page, tables=[(0, 16, 3, 19)] * faulty)
