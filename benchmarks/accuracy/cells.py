"""Marks for tables.json, which gives every cell, and for ICDAR's cells with their neighbours."""

from collections import Counter, defaultdict
from itertools import pairwise, zip_longest
from statistics import fmean

from benchmarks.accuracy.marks import comparable, letters, paired


def mark_cells(marks, page, labelled, report):
    if not labelled:
        marks.mark("other_pages_tableless", not report["tables"], page)
        return
    pairs, extra = paired(labelled, report["tables"])
    results = [not table.get("picture") and _mark_table(marks, page, table, found) for table, found in pairs]
    exact = marks.mark("no_extra_table", not extra, page) and all(results)
    if not any(table.get("picture") for table in labelled):
        marks.mark("pages_exact", exact)
    if marks.mark("pages_without_doubt", not report["doubts"]):
        marks.mark("exact_when_no_doubt", exact, page)


def wrong_cell(wanted, found):
    """In words, or None where the grids are the same."""
    if [*map(len, wanted)] != [*map(len, found)]:
        return f"is {len(wanted)}x{len(wanted[0])}, read as {len(found)}x{len(found[0]) if found else 0}"
    for row, cells in enumerate(zip(wanted, found, strict=True)):
        for column, (right, read) in enumerate(zip_longest(*cells)):
            if comparable(right) != comparable(read):
                return f"has {right!r} at {row},{column}, read as {read!r}"
    return None


def _mark_table(marks, page, table, found):
    where = f"{page} {table['label']}"
    marks.mark("tables_found", bool(found), where)
    caption = (found and found["caption"]) or {"label": None, "sentences": []}
    read, wanted = (caption["label"], " ".join(caption["sentences"])), (table["label"], table["caption"])
    forms = {(comparable(label or "").lower(), comparable(text)) for label, text in (read, wanted)}
    right = marks.mark(
        "captions_exact", bool(found) and len(forms) == 1, f"{where} is {wanted[1]!r}, read as {read[1]!r}"
    )
    if not table["clear"]:
        return right
    fault = wrong_cell(table["rows"], found["rows"] if found else [])
    if marks.mark("tables_exact", not fault, f"{where} {fault}"):
        marks.mark("headers_right", found["header_rows"] == table["header_rows"], where)
        marks.mark("spans_right", sorted(found["spans"]) == sorted(table["spans"]), f"{where} {found['spans']}")
    return right and not fault


def mark_neighbours(marks, documents, reports):
    """`documents` has each document's tables, as lists of [row, column, rows, columns, text]."""
    found = defaultdict(Counter)
    for page, report in reports.items():
        for table in report["tables"]:
            sizes = {tuple(span[:2]): span[2:] for span in table["spans"]}
            cells = [
                (y, x, *sizes.get((y, x), (1, 1)), t) for y, r in enumerate(table["rows"]) for x, t in enumerate(r)
            ]
            found[page.rpartition("_")[0]] += _neighbours(cells)
    shares = []
    for document, tables in documents.items():
        wanted = sum(map(_neighbours, tables), Counter())
        right = (wanted & found[document]).total()
        shares.append((right / max(found[document].total(), 1), right / max(wanted.total(), 1)))
        if min(shares[-1]) < 0.9:
            marks.misses.append(
                f"adjacency: {document} has {right} of {wanted.total()}, among {found[document].total()}"
            )
    precision, recall = map(fmean, zip(*shares, strict=True))
    marks.computed["adjacency_f1"] = precision and 2 * precision * recall / (precision + recall)


def _neighbours(cells):
    cells = [cell for cell in cells if letters(cell[4])]
    relations = Counter()
    for axis in (0, 1):
        pairs = set()
        for line in range(max((cell[axis] + cell[axis + 2] for cell in cells), default=0)):
            crossed = [index for index, cell in enumerate(cells) if 0 <= line - cell[axis] < cell[axis + 2]]
            pairs.update(pairwise(sorted(crossed, key=lambda index: cells[index][1 - axis])))
        relations.update((axis, letters(cells[one][4]), letters(cells[other][4])) for one, other in pairs)
    return relations
