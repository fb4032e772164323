"""The words of each table of a labelled set, with its known cells."""

import json
import pickle
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.accuracy.marks import letters
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.curation.views import View, page_ids
from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import Page
from tbcap_tui.layout.regions import words_in
from tbcap_tui.paper.reading import Table

SAME_TABLE = 0.8  # of the letters that were read


class Sample(NamedTuple):
    name: str  # of its page
    table: Table  # as it was read when the sample was taken
    words: list[Word]
    page: Page
    known: dict[str, Any]


def samples_of(pages: Path, labels: Path, cache: Path | None = None) -> list[Sample]:
    """Sealed articles, and tables that are not clear, are left out."""
    if cache and cache.exists():
        return pickle.loads(cache.read_bytes())
    answers, samples = json.loads(labels.read_text("utf-8")), []
    with TemporaryDirectory() as folder, Project.open(Path(folder) / "project.db", create=True) as project:
        import_paths(project, [pages], workers=1)
        for page in (load_page(project, each) for each in page_ids(project, View())):
            knowns = _clear_tables(answers.get(page.name) or answers.get(page.paper) or {})
            sheet = load_sheet(project, page.id) if knowns else None
            for table in page.state.reading.tables if sheet else ():
                known = max(knowns, key=lambda each: _likeness(table, each))
                if table.box and _likeness(table, known)[0]:
                    words, part = words_in(sheet, table.box)
                    samples.append(Sample(page.name, table, words, part.page, known))
    if cache:
        cache.write_bytes(pickle.dumps(samples))
    return samples


def _clear_tables(answer: Any) -> list[dict[str, Any]]:
    if isinstance(answer, list):  # ICDAR's lists of cells
        return [*map(_as_grid, answer)]
    return [] if answer.get("sealed") else [each for each in answer.get("tables", ()) if each["clear"]]


def _as_grid(cells: list[Any]) -> dict[str, Any]:
    texts = {(y, x): " ".join(text.split()) for y, x, _, _, text in cells}
    height, width = (max(cell[axis] + cell[axis + 2] for cell in cells) for axis in (0, 1))
    rows = [[texts.get((y, x), "") for x in range(width)] for y in range(height)]
    return {"rows": rows, "spans": [cell[:4] for cell in cells if cell[2] * cell[3] > 1], "header_rows": 1}


def _likeness(table: Table, known: dict[str, Any]) -> tuple[bool, int, int]:
    """Whether it can be that table or a part of it, and then by the cells that they share."""
    ours, theirs = (Counter(letters(text) for row in rows for text in row) for rows in (table.rows, known["rows"]))
    read, wanted = Counter("".join(ours.elements())), Counter("".join(theirs.elements()))
    is_held = (read & wanted).total() >= SAME_TABLE * max(read.total(), 1)
    return is_held, (ours & theirs).total() - (ours & theirs)[""], -(wanted - read).total()
