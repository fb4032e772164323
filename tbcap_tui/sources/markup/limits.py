"""What keeps a hostile or runaway file from taking the machine's time and memory."""

from collections.abc import Iterator
from contextlib import contextmanager

from tbcap_tui.errors import TbcapError

MOST_BYTES = 64 * 2**20
DEEPEST = 256  # elements inside each other. The parser has this limit
MOST_TAGS = 3_000_000
WIDEST_SPAN = 1000
MOST_POSITIONS = 1_000_000  # in all the grids of a paper
MOST_TABLES = 2000
LONGEST_PARAGRAPH = 30_000  # characters. A longer one is not split into sentences
MOST_CITING = 20_000_000  # characters of citing paragraphs, over all the pages of a paper


class PastLimit(Exception):
    """`within_limits` adds the file's name."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


@contextmanager
def within_limits(where: str) -> Iterator[None]:
    try:
        try:
            yield
        except RecursionError:
            raise too_deep(1) from None
    except PastLimit as error:
        words = f"{where}:{error.line or 1}: {error.cause}, which is past the limit. Import its PDF instead."
        raise TbcapError(words) from None


def too_deep(line: int | None) -> PastLimit:
    return PastLimit(line, f"its elements are nested {DEEPEST} deep or nearly so")


def too_long(line: int | None) -> PastLimit:
    return PastLimit(line, "one piece of its text has more than 10 MB")


def check_tables(count: int, line: int | None) -> None:
    if count > MOST_TABLES:
        raise PastLimit(line, f"it has more than {MOST_TABLES:,} tables")


def check_size(data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise PastLimit(1, f"the file has more than {MOST_BYTES // 2**20} MB")
    if len(data) > MOST_TAGS and data.count(b"<") > MOST_TAGS:
        raise PastLimit(1, f"the file has more than {MOST_TAGS:,} tags")


class Allowance:
    """The positions that a paper's grids may still take."""

    def __init__(self) -> None:
        self._left = MOST_POSITIONS

    def spend(self, positions: int, line: int | None) -> None:
        self._left -= positions
        if self._left < 0:
            raise PastLimit(line, f"its tables have more than {MOST_POSITIONS:,} cells")
