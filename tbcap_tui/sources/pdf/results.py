"""What a helper process sends back, and the limits that it keeps."""

from typing import Literal, NamedTuple

from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.floats.parts import Ending
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.pdf.text.tokens import Style

MOST_PAGES = 10_000
MOST_CHARACTERS = 200_000  # on a page
PAGES_PER_CALL = 24

# Pages with a table; the reading of every page; or the tokens of every page.
Wanted = Literal["tables", "readings", "tokens"]


class PdfError(TbcapError):
    """A file that cannot be read as a PDF."""


class Opening(NamedTuple):
    """What is known of a PDF once it is open."""

    pages: int
    style: Style
    description: Description


class PageResult(NamedTuple):
    text: str  # as PDFium prints it
    is_picture: bool
    reading: Reading | None = None
    tokens: bytes | None = None  # packed
    ending: Ending | None = None  # of its last table
    opens_afresh: bool = False  # it was looked at for the rest of a table, and begins with something else
    is_mute: bool = False  # it prints text, and none can be read
