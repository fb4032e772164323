"""python -m benchmarks.second_choices PAGES=TABLES.json... [--list]

Takes each second choice that the table screen offers, and says by kind of doubt whether the table is then nearer to
its known cells, or was right before. TABLES.json has pages' tables, or articles' tables,
of which the sealed ones are left out.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.accuracy.marks import comparable, letters
from tbcap_tui.curation.edits.second_choices import doubted_cells, second_choice
from tbcap_tui.curation.intake.importing import import_paths
from tbcap_tui.curation.pages import load_page
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.views import Selection, View, page_ids
from tbcap_tui.errors import TbcapError

SAME_TABLE = 0.4  # of their neighbours
OUTCOMES = ("better", "the same", "worse", "was right", "refused")


def neighbours(rows, spans):
    """Each cell's text with that of the next in each of its rows and columns."""
    owners = {(y + v, x + u): (y, x) for y, x, tall, wide in spans for v in range(tall) for u in range(wide)}
    texts = {(y, x): comparable(text).replace(" ", "") for y, row in enumerate(rows) for x, text in enumerate(row)}
    lines = defaultdict(dict)
    for at in texts:
        for axis in (0, 1) if texts[owner := owners.get(at, at)] else ():
            lines[axis, at[axis]][owner] = texts[owner]
    return Counter((axis, *pair) for (axis, _), line in lines.items() for pair in pairwise(line.values()))


def likeness(table, known):
    ours, theirs = neighbours(table.rows, table.spans), neighbours(known["rows"], known["spans"])
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total() or 1)


def outcomes(project, labels):
    for page in (load_page(project, each) for each in page_ids(project, View(Selection(doubts="doubtful")))):
        own = labels.get(page.name) or labels.get(page.paper) or {}
        knowns = [each for each in own.get("tables", ()) if each["clear"] and not own.get("sealed")]
        for table in (table for table in page.state.reading.tables if knowns and table.box):
            known = max(knowns, key=lambda each: likeness(table, each))
            if (before := likeness(table, known)) < SAME_TABLE or not letters("".join(map("".join, table.rows))):
                continue
            seen = set()
            for cell in doubted_cells(page.state, table.id):
                if not (choice := second_choice(page.state, table.id, cell)):
                    continue
                try:
                    taken = choice.take().state.table(table.id)
                    after = likeness(taken, known)
                    outcome = "better" if after > before else "worse" if after < before else "the same"
                    outcome = "was right" if outcome == "worse" and before == 1 else outcome
                except TbcapError:
                    taken, outcome = cell, "refused"
                if taken not in seen:
                    seen.add(taken)
                    yield choice.kind, outcome, f"{page.name} #{table.id} {cell} {table.rows[cell[0]][cell[1]]!r}"


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--list", action="store_true", help="each choice too")
    arguments, counts = parser.parse_args(), defaultdict(Counter)
    for pages, labels in (map(Path, given.split("=")) for given in arguments.sets):
        with TemporaryDirectory() as folder, Project.open(Path(folder) / "project.db", create=True) as project:
            import_paths(project, [pages], workers=1)
            for kind, outcome, where in outcomes(project, json.loads(labels.read_text("utf-8"))):
                counts[kind][outcome] += 1
                counts["all"][outcome] += 1
                if arguments.list:
                    print(kind, outcome, where)
    print(json.dumps({kind: {each: own[each] for each in OUTCOMES} for kind, own in sorted(counts.items())}))


if __name__ == "__main__":
    main()
