"""Makes a zip of any size for the benchmarks: real pages under made-up names, five to a paper.

python -m benchmarks.make_pages REAL.zip COUNT OUT.zip
"""

import random
import sys
import zipfile

from tbcap_tui.sources.docbank.source import read_if_table

TABLE_SHARE = 0.05  # as in DocBank
PAGES_TO_A_PAPER = 5


def main(real: str, count: int, target: str) -> None:
    with zipfile.ZipFile(real) as archive:
        pages = [archive.read(name) for name in archive.namelist() if name.endswith(".txt")]
    by_table: dict[bool, list[bytes]] = {True: [], False: []}
    for page in pages:
        by_table[read_if_table(page) is not None].append(page)
    lots = random.Random(0)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for at in range(count):
            paper, number = divmod(at, PAGES_TO_A_PAPER)
            name = f"1.tar_{1 + paper // 100_000:04}.{paper % 100_000:05}.gz_main_{number}.txt"
            archive.writestr(name, lots.choice(by_table[lots.random() < TABLE_SHARE]))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3])
