"""What a model would see of the tables that `printer` sets, in its points."""

from dataclasses import replace
from itertools import pairwise

from tbcap_tui.curation.intake.inspecting import inspected_pages
from tbcap_tui.witnesses.second_reader.judging import judged
from tbcap_tui.witnesses.second_reader.regions import regions_to_read
from tbcap_tui.witnesses.second_reader.sighting import COLUMN, HEADER, ROW, SPANS, TABLE, Seen, SeenGrid, Sighting
from tests.sources.pdf.printer import pdf


def _seen(label, x0, y0, x1, y1):
    return Seen(label, 0.99, (x0 / 0.612, y0 / 0.792, x1 / 0.612, y1 / 0.792))


def judged_page(folder, page, rows=(0, 1, 2, 3, 4), columns=(0, 1, 2, 3), spans=(), tables=(), top=220, read_as=None):
    """The borders count in rows and columns of the table. `spans` and `tables` are boxes in those."""
    (folder / "p.pdf").write_bytes(pdf(page))
    ((_, reading, source, stored),) = inspected_pages([folder / "p.pdf"], [])

    if read_as:
        reading = replace(reading, tables=(replace(reading.tables[0], rows=read_as),))

    def seen(label, left, upper, right, lower):
        return _seen(label, 194 + 80 * left, top + 16 * upper, 194 + 80 * right, top + 16 * lower)

    parts = (
        *(seen(ROW, columns[0], y, columns[-1], below) for y, below in pairwise(rows)),
        *(seen(COLUMN, x, rows[0], after, rows[-1]) for x, after in pairwise(columns)),
        seen(HEADER, columns[0], rows[0], columns[-1], rows[1]),
        *(seen(SPANS[0], *span) for span in spans),
    )
    sheet, found = source.sheet(stored), tuple(seen(TABLE, *box) for box in tables)
    grids = tuple(SeenGrid(region, parts) for region in regions_to_read(reading, sheet, found).values())
    return judged(reading, sheet, Sighting(found, grids))
