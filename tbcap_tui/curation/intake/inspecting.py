"""Reads pages without a project."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tbcap_tui.layout.reading import Reading
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.docbank.files import PageError
from tbcap_tui.sources.listing import PageFile, list_pages
from tbcap_tui.sources.stored import Refusal, read_fully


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
