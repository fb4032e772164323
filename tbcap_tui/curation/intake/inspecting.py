"""Reads pages without a project."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import zstandard

from tbcap_tui.errors import TbcapError
from tbcap_tui.paper.names import suffixed
from tbcap_tui.paper.reading import Reading
from tbcap_tui.parallel import in_parallel
from tbcap_tui.sources.listing import Listing, SourceFile, list_files
from tbcap_tui.sources.protocol import Document, DocumentPage, DocumentSource, Inspected, StoredPage, Wanted
from tbcap_tui.sources.registry import OF_DOCUMENTS, OF_PAGES


def inspect_paths(
    paths: Sequence[Path], problems: list[str], workers: int | None = None
) -> Iterator[tuple[str, Reading]]:
    """Each page's name, and what its own file gives. A file that cannot be read is added to the problems."""
    return (page[:2] for page in inspected_pages(paths, problems, workers))


def inspected_pages(paths: Sequence[Path], problems: list[str], workers: int | None = None) -> Iterator[Inspected]:
    def readable(files: list[SourceFile]) -> Iterator[tuple[SourceFile, tuple[bytes, str]]]:
        for file in files:
            try:
                yield file, (file.read(), file.where)
            except TbcapError as error:
                problems.append(str(error))

    with list_files(paths) as listing:
        problems += listing.problems
        for source, files in ((source, listing.of(source)) for source in OF_PAGES):
            for file, result in in_parallel(source.read, readable(files), len(files), workers):
                if not isinstance(result, TbcapError):
                    yield Inspected(file.name, result, source, StoredPage(file.name, b"", partial(_packed, file)))
                elif not file.may_be(result):
                    problems.append(str(result))
        for kind, file, name, read in _documents(listing, "readings", problems.append, workers):
            for number, page in enumerate(read.pages):
                stored = StoredPage(name, read.sha256, partial(_packed, file), number, read.style, page.tokens)
                yield Inspected(f"{name}_{number}", page.reading or Reading(), kind, stored)


def document_pages(
    listing: Listing, wanted: Wanted, on_problem: Callable[[str], None]
) -> Iterator[tuple[DocumentSource, str, DocumentPage]]:
    for source, _, name, read in _documents(listing, wanted, on_problem, None):
        yield from ((source, f"{name}_{number}", page) for number, page in enumerate(read.pages))


def _documents(
    listing: Listing, wanted: Wanted, on_problem: Callable[[str], None], workers: int | None
) -> Iterator[tuple[DocumentSource, SourceFile, str, Document]]:
    """Named as an import would name them. Markup has no tokens to give."""
    seen, kinds = set[bytes](), dict[str, str]()  # by name
    for source in (source for source in OF_DOCUMENTS if wanted != "tokens" or not source.is_markup):
        files = listing.of(source)
        with closing(source.read_all(files, wanted, workers, seen.__contains__)) as outcomes:
            for file, read in zip(files, outcomes, strict=True):
                if isinstance(read, TbcapError) and not file.may_be(read):
                    on_problem(str(read))
                elif isinstance(read, Document) and read.sha256 not in seen:
                    beside = [f"{file.name}.{source.kind}"] * (kinds.get(file.name) != source.kind)
                    name = next((n for n in (file.name, *beside) if n not in kinds), suffixed(file.name, read.sha256))
                    seen.add(read.sha256)
                    kinds[name] = source.kind
                    yield source, file, name, read


def _packed(file: SourceFile) -> bytes:
    return zstandard.compress(file.read(), 1)
