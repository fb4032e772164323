"""Reads a patch's lines, and says where they are not all there."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from tbcap_tui.curation.patch.entries import MOST_LINE_BYTES, Head, PaperEntry
from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import Progress
from tbcap_tui.plain import UNDECODED, counted


def entries_of(path: Path, problems: list[str], progress: Progress) -> Iterator[tuple[str, PaperEntry, bool]]:
    """Each with its place in the file, and whether it has to match its digests."""
    pages, descriptions, has_digests = set[object](), set[object](), False
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            head, done, size = _head(path, file.readline(1000)), 0, path.stat().st_size
            for number, line in enumerate(iter(partial(file.readline, MOST_LINE_BYTES), ""), 2):
                where = f"{path}:{number}"
                if len(line) == MOST_LINE_BYTES:
                    problems.append(f"{where}: longer than the limit of {MOST_LINE_BYTES // 2**20} MB")
                    return
                if entry := line.strip() and _entry(where, line, head, problems):
                    pages.update(str(entry.sources.get(each.source)) for each in entry.pages)
                    descriptions.update([str(entry.sources)] * bool(entry.corrected))
                    has_digests |= bool(entry.digest)
                    yield where, entry, head.pages is not None or has_digests
                progress("Applying the patch (bytes)", min(done := done + len(line), size), size)
    except OSError as error:
        raise TbcapError(f"{path}: {error.strerror}.") from None
    if has_digests and None in (head.pages, head.descriptions):
        problems.append(f"{path}:1: damaged, so nothing shows whether the patch is whole. Download or copy it again")
    for noun, found, stated in (("page", pages, head.pages), ("description", descriptions, head.descriptions)):
        if stated not in (None, len(found)):
            holds = f"it holds {len(found):,} of its {counted(stated or 0, noun)}"
            problems.append(f"{path}: cut short or damaged: {holds}. Download or copy it again")


def _head(path: Path, line: str) -> Head:
    try:
        head = Head.model_validate_json(UNDECODED.sub("?", line))
    except ValidationError:
        head = Head()
    if "tbcap_patch" not in head.model_fields_set:
        is_utf_16 = "tbcap_patch" in line.replace("\0", "") and "\0" in line
        fault = "saved as UTF-16. Save it as UTF-8" if is_utf_16 else "not a patch, as `tbcap patch write` makes them"
        raise TbcapError(f"{path}:1: {fault}.")
    if head.tbcap_patch > Head().tbcap_patch:
        raise TbcapError(f"{path}:1: written by a newer tbcap. Upgrade.")
    return head


def _entry(where: str, line: str, head: Head, problems: list[str]) -> PaperEntry | None:
    if UNDECODED.search(line):
        problems.append(f"{where}: saved in another encoding than UTF-8")
        if head.pages is None:  # so no digest can tell which pages are still right
            return None
    try:
        return PaperEntry.model_validate_json(UNDECODED.sub("?", line))
    except ValidationError as error:
        problems.append(f"{where}: damaged or cut short ({error.errors()[0]['msg']})")
        return None
