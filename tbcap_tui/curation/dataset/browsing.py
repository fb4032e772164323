"""One page for browsing a published dataset. It holds its own data, and needs no server."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

from tbcap_tui.curation.dataset.formats import html_table
from tbcap_tui.curation.dataset.formats.captioned import Captioned


@contextmanager
def browsing_page(path: Path) -> Iterator[Callable[[dict[str, Any], Captioned, str], None]]:
    """Yields what adds a table, given its record and its split."""
    before, after = resources.files(__package__).joinpath("browse.html").read_text("utf-8").split("TABLES")

    def add(record: dict[str, Any], captioned: Captioned, split: str) -> None:
        entry = {
            **{name: record.get(name) for name in ("id", "title", "licence", "crop")},
            "split": split,
            # Only these three are shown as markup, and they are escaped here.
            "caption": html_table.text(captioned.labelled_caption),
            "table": html_table.element(captioned.table),
            "notes": html_table.text(" ".join(captioned.table.notes)),
            "drafts": [[each["recipe"], each["rating"], each["kept"] or each["text"]] for each in record["generated"]],
            "words": " ".join([captioned.labelled_caption, *map(" ".join, record["rows"]), *record["notes"]]),
        }
        file.write(json.dumps(entry, ensure_ascii=False).replace("<", r"\u003c") + "\n")

    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(before)
        yield add
        file.write(after)
