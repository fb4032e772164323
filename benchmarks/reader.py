"""What reading costs, as ratios of CPU time to a plain read of the same pages.

    python benchmarks/reader.py PAGES.zip

Give it a zip with DocBank's share of table pages, or the first ratio says nothing about an import.
"""

import sys
import time
import zipfile
from collections.abc import Callable

from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.reader import read_page
from tbcap_tui.sources.docbank.glance import may_hold_table
from tbcap_tui.sources.docbank.page import DocBankSheet
from tbcap_tui.sources.docbank.parsing import parse_tokens
from tbcap_tui.sources.docbank.source import read_if_table

MOST_PAGES = 3000
RUNS = 3


def best_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(RUNS))


def plain_read(archive: zipfile.ZipFile, members: list[str]) -> None:
    for member in members:
        rows = (line.split("\t") for line in archive.read(member).decode().split("\r\n") if line)
        [(row[0], *map(int, row[1:8]), row[8], row[9]) for row in rows]


def dense_table(cells: int) -> list[Token]:
    """A made-up table that fills the page, whatever its number of cells."""
    columns = 40
    pitch = 1000 * columns / cells
    return [
        Token(f"{cell % 97}.5", x, y, x + 12, y + max(round(0.8 * pitch), 1), "CMR10", "table")
        for cell in range(cells)
        for x, y in [(cell % columns * 25, round(cell // columns * pitch))]
    ]


def main(path: str) -> None:
    with zipfile.ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.endswith(".txt")][:MOST_PAGES]
        pages = [archive.read(member) for member in members]
        baseline = best_seconds(lambda: plain_read(archive, members))
    passed = sum(map(may_hold_table, pages))
    tables = sum(read_if_table(page) is not None for page in pages)
    print(f"{len(pages)} pages: {passed} pass the cheap look, {tables} hold a table")
    print(f"plain read: {1000 * baseline / len(pages):.2f} ms a page")
    for name, step in (("cheap look", may_hold_table), ("cheap look and reading", read_if_table)):
        print(f"{name}: {best_seconds(lambda step=step: [step(page) for page in pages]) / baseline:.2f} times that")  # type: ignore[misc]
    sample = pages[::10]
    whole = (
        best_seconds(lambda: [read_page(DocBankSheet(parse_tokens(page))) for page in sample])
        * len(pages)
        / len(sample)
    )
    print(f"reading every page in full: {whole / baseline:.1f} times that")
    small, large = dense_table(2800), dense_table(28_000)
    growth = best_seconds(lambda: read_page(DocBankSheet(large))) / best_seconds(lambda: read_page(DocBankSheet(small)))
    print(f"a page of ten times the tokens (28,000): {growth:.1f} times as long")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
