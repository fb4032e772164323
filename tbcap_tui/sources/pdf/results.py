"""What a helper process sends back, and the limits that it keeps."""

from typing import NamedTuple

from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.floats.parts import Ending
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.pdf.text.tokens import Style

MOST_PAGES = 10_000
MOST_CHARACTERS = 200_000  # on a page
PAGES_PER_CALL = 24


class PdfError(TbcapError):
    """A file that cannot be read as a PDF."""


class Bookmark(NamedTuple):
    page: int  # -1 where it leads nowhere
    title: str
    depth: int


class Heading(NamedTuple):
    """Words at the start of a line that are set apart from the body text. They may be a heading."""

    at: int  # in the page's text
    text: str
    face: tuple[str, float]  # font and size
    is_run_in: bool
    leads_prose: bool


class Landmarks(NamedTuple):
    headings: tuple[Heading, ...] = ()
    citing: tuple[int, ...] = ()  # where in the page's text the body may cite a table


class Opening(NamedTuple):
    """What is known of a PDF once it is open."""

    pages: int
    style: Style
    description: Description
    outline: tuple[Bookmark, ...] = ()


class PageResult(NamedTuple):
    text: str  # as PDFium prints it
    is_picture: bool
    reading: Reading | None = None
    tokens: bytes | None = None  # packed
    ending: Ending | None = None  # of its last table
    opens_afresh: bool = False  # it was looked at for the rest of a table, and begins with something else
    is_mute: bool = False  # it prints text, and none can be read
    landmarks: Landmarks = Landmarks()
