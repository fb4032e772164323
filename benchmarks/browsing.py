"""The published page with thousands of tables in a real browser, against the same page with few.

python -m benchmarks.browsing EXPORT.jsonl

The export's records are repeated under new ids. They have no crops, which a browser loads only as it shows them.
"""

import itertools
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tbcap_tui.curation.dataset.publishing import Splitting, publish
from tbcap_tui.curation.dataset.selecting import ExportOptions
from tbcap_tui.curation.intake.importing import import_paths
from tests.browser import opened
from tests.support import new_project, write_records

COUNTS = (60, 6000)
WORDS = ("mean", "results", "0.5", "total", "data")
PAINTED = "requestAnimationFrame(() => setTimeout(arguments[0]))"


def published(given, count, folder):
    drawn = enumerate(itertools.islice(itertools.cycle(given), count))
    copies = ({**each, "id": f"t{at}#1", "page": f"t{at}", "paper": f"p{at // 4}"} for at, each in drawn)
    with new_project(folder / f"{count}.db", sources=[]) as project:
        assert not import_paths(project, [write_records(folder / "in.jsonl", *copies)]).problems
        publish(project, folder / str(count), ExportOptions(), Splitting())
    return folder / str(count) / "index.html"


def main(export):
    given = [json.loads(line) for line in Path(export).read_bytes().splitlines()]
    with TemporaryDirectory() as scratch:
        pages = [published(given, count, Path(scratch)) for count in COUNTS]
        with opened(Path(scratch, "browser")) as browser:

            def seconds(address, *, afresh=True):
                if afresh:
                    browser.get("about:blank")
                start = time.perf_counter()
                browser.get(address)
                browser.execute_async_script(PAINTED)
                return time.perf_counter() - start

            print("| tables | size | opening | opening a link to a search | another search |")
            for count, page in zip(COUNTS, pages, strict=True):
                searches = [f"{page.as_uri()}#q={word}" for word in WORDS]
                times = (
                    [seconds(page.as_uri()) for _ in WORDS],
                    [*map(seconds, searches)],
                    [seconds(each, afresh=False) for each in searches],
                )
                size = page.stat().st_size / 2**20
                print(f"| {count:,} | {size:.1f} MB |", *(f"{median(each):.2f} s |" for each in times), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
