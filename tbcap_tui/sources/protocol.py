"""What a kind of source can do. Code outside `sources` asks that, and never which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from tbcap_tui.errors import TbcapError
from tbcap_tui.jobs import IsCancelled, never_cancelled
from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.glyphs import Glyph
from tbcap_tui.paper.labels import Place
from tbcap_tui.paper.reading import Box, Reading

# Enough to store a file: the readings of its pages with a table. Or the reading of every page, or its tokens.
Wanted = Literal["tables", "readings", "tokens"]


class File(Protocol):
    """One that has not been opened yet."""

    @property
    def name(self) -> str:
        """Its stem."""

    @property
    def where(self) -> str:
        """For messages."""

    def read(self) -> bytes:
        """Raises `TbcapError`."""


class StoredPage(NamedTuple):
    """What the project holds of one page."""

    name: str  # of its file
    sha256: bytes
    packed: Callable[[], bytes]  # its file, as a Zstandard frame
    number: int = 0  # within its document
    style: str = ""  # as `Document.style`
    tokens: bytes | None = None  # as `DocumentPage.tokens`


class Source(ABC):
    kind: str  # stored with each page, and a record's `source`. It can never change
    noun: str  # for one file, in messages
    origin: str  # for all such files, on a dataset's card
    suffixes: tuple[str, ...]
    most_bytes: int
    in_patch = ""  # a patch's name for it, where that is not its kind
    is_markup = False  # it states its tables, so it is a witness of the print
    has_pictures = False
    garbles_cells = False  # so markup's cells are proposed in place of its own

    def recognises(self, opening: bytes) -> bool:
        """A file that is named without one of the suffixes, by its first bytes."""
        return False

    @abstractmethod
    def reading(self, page: StoredPage) -> Reading:
        """Of the page by itself, with no help from the rest of its paper."""

    @abstractmethod
    def text(self, page: StoredPage) -> str:
        """The characters that a patch may point at. No change to the reader can alter them."""

    def sheet(self, page: StoredPage) -> Sheet | None:
        """Its words in their places, where it has any."""
        return None

    def sheet_of(self, tokens: Sequence[Token]) -> Sheet | None:
        """None unless these are its own tokens."""
        return None

    def picture(self, page: StoredPage, pixels: int, box: Box | None = None) -> bytes | None:
        """A PPM file of the page, or of a part of it. The whole page would be so many pixels wide."""
        return None

    def glyphs(self, page: StoredPage) -> list[Glyph] | None:
        """Its characters as it draws them, where it knows the font of each."""
        return None

    def body(self, page: StoredPage) -> tuple[str, ...] | None:
        """All sentences of the page's paper, where its pages do not hold them all."""
        return None


class Inspected(NamedTuple):
    """A page that is in no project."""

    name: str
    reading: Reading
    source: Source
    stored: StoredPage  # as a project would hold it


class Prepared(NamedTuple):
    packed: bytes
    sha256: bytes
    crc32: int
    size: int
    reading: Reading | None  # None for a page that neither holds nor misses a table
    is_empty: bool


class PageSource(Source):
    """Each file is one page, whose name says which paper it is of. These methods run in worker processes."""

    @abstractmethod
    def prepare(self, data: bytes, where: str) -> Prepared | TbcapError:
        """For the store."""

    @abstractmethod
    def read(self, data: bytes, where: str) -> Reading | TbcapError:
        """In full, whether or not it holds a table."""

    @abstractmethod
    def tokens(self, data: bytes, where: str) -> list[Token]:
        """As the file has them. Raises `TbcapError`."""

    @abstractmethod
    def may_cite(self, packed: bytes) -> set[Place] | None:
        """The tables that the page may cite, at a glance. None for any."""


class DocumentPage(NamedTuple):
    reading: Reading | None
    tokens: bytes | None = None  # packed, for `DocumentSource.unpacked`
    text: str = ""  # by which a page file of the same paper finds it
    may_cite: bool = True  # a table
    is_mute: bool = False  # it prints text, and none can be read


class Document(NamedTuple):
    sha256: bytes
    packed: bytes  # a Zstandard frame, where it is to be stored
    description: Description
    pages: Sequence[DocumentPage]
    style: str = ""  # what its source needs to read one page again
    sections: Mapping[str, str] = {}  # for each table's label, the heading over its first mention


class Known(NamedTuple):
    """A file that was not read, as the project has it."""

    sha256: bytes


Outcome = Document | Known | TbcapError


class DocumentSource(Source):
    """Each file is a whole paper."""

    @abstractmethod
    def read_all(
        self,
        files: Sequence[File],
        wanted: Wanted,
        workers: int | None = None,
        is_known: Callable[[bytes], bool] = lambda sha256: False,
        cancelled: IsCancelled = never_cancelled,
    ) -> Generator[Outcome, None, None]:
        """One outcome for each file, in order, with few of them in memory. `is_known` is asked with a SHA-256."""

    def unpacked(self, tokens: bytes) -> list[Token]:
        return []
