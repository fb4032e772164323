"""Reads pages without a project."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tbcap_tui.curation.sources import Refusal, read_fully
from tbcap_tui.curation.workers import in_parallel
from tbcap_tui.docbank.sources import PageFile, list_pages
from tbcap_tui.docbank.tokens import PageError
from tbcap_tui.layout.reading import Reading


def inspect_paths(
    paths: Sequence[Path], problems: list[str], workers: int | None = None
) -> Iterator[tuple[str, Reading]]:
    """Each page's name and reading. A file that cannot be read is added to the problems."""

    def readable(files: list[PageFile]) -> Iterator[tuple[PageFile, tuple[bytes, str]]]:
        for file in files:
            try:
                yield file, (file.read(), file.where)
            except PageError as error:
                problems.append(str(error))

    with list_pages(paths) as listing:
        problems += listing.problems
        for file, result in in_parallel(read_fully, readable(listing.files), len(listing.files), workers):
            if not isinstance(result, Refusal):
                yield file.name, result
            elif not (result.not_a_page and file.may_be_other_text):
                problems.append(result.message)
