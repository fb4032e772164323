"""What a PDF says of itself: its Info dictionary, its XMP packet, its outline and a page's links."""

import ctypes
import html
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfPage, raw

from tbcap_tui.paper.labels import split_label
from tbcap_tui.sources.pdf.results import Bookmark

MOST_PACKET = 500_000  # bytes
MOST_STRING = 4096
MOST_PACKETS = 200
MOST_BOOKMARKS = 1000
LEAST_DETAILED = 6  # bookmarks
MOST_LINKS = 100
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"


class Stated(NamedTuple):
    titles: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()  # lists of them
    identifiers: str = ""  # the fields that can hold a DOI
    dates: str = ""  # of publication
    url: str = ""
    rights: str = ""


def stated_in(pdf: PdfDocument, data: bytes) -> Stated:
    title, author, subject = (_info(pdf, key) for key in ("Title", "Author", "Subject"))
    xmp = _own_packet(data, title, _info(pdf, "CreationDate"))

    def fields(*names: str) -> str:
        return " ".join(value for name in names for value in xmp.get(name, ()))

    # A long subject is an abstract, and its DOIs are those of other works.
    identifiers = fields("doi", "identifier", "url"), _info(pdf, "doi"), subject * (len(subject) < 200)
    return Stated(
        tuple(filter(None, (title, *xmp.get("title", ())[:1]))),
        tuple(filter(None, (", ".join(xmp.get("creator", ())), author))),
        " ".join(identifiers),
        fields("coverdate", "publicationdate", "coverdisplaydate"),
        fields("url"),
        fields("license", "license_ref", "webstatement", "usageterms", "rights", "copyright"),
    )


def outline_of(pdf: PdfDocument) -> tuple[Bookmark, ...]:
    found: list[Bookmark] = []
    waiting = [(raw.FPDFBookmark_GetFirstChild(pdf, None), 0)]
    while waiting and len(found) < MOST_BOOKMARKS:  # a damaged outline can run in a circle
        mark, depth = waiting.pop()
        if mark:
            target = raw.FPDFBookmark_GetDest(pdf, mark)
            page = raw.FPDFDest_GetDestPageIndex(pdf, target) if target else -1
            found.append(Bookmark(page, _string(raw.FPDFBookmark_GetTitle, mark), depth))
            waiting.append((raw.FPDFBookmark_GetNextSibling(pdf, mark), depth))
            waiting.append((raw.FPDFBookmark_GetFirstChild(pdf, mark), depth + 1))
    return tuple(found)


def is_detailed(outline: Sequence[Bookmark]) -> bool:
    """Whether it has subsections, and so probably every heading. Its one root can be the title, or a list of tables."""
    marks = [mark for mark in outline[1:] if mark.page >= 0 and not split_label(mark.title)]
    return len(marks) >= LEAST_DETAILED and len({mark.depth for mark in marks}) > 1


def links_on(page: PdfPage) -> list[str]:
    position, link, address = ctypes.c_int(), raw.FPDF_LINK(), ctypes.create_string_buffer(500)
    found = []
    for _ in range(MOST_LINKS):
        if not raw.FPDFLink_Enumerate(page, position, link):
            break
        action = raw.FPDFLink_GetAction(link)
        if action and 1 < raw.FPDFAction_GetURIPath(page.pdf, action, address, len(address)) <= len(address):
            found.append(address.value.decode("latin-1"))
    return found


def _info(pdf: PdfDocument, key: str) -> str:
    return _string(raw.FPDF_GetMetaText, pdf, key.encode())


def _string(function: "ctypes._NamedFuncPointer", *arguments: object) -> str:
    """pypdfium2's own readers raise on half a surrogate pair."""
    buffer = ctypes.create_string_buffer(MOST_STRING)
    length = function(*arguments, buffer, len(buffer))
    text = buffer.raw[: length - 2] if 2 < length <= len(buffer) else b""
    return _tidy(text.decode("utf-16-le", "ignore"))


def _tidy(text: str) -> str:
    return " ".join(html.unescape(text).replace("\0", "").split())


def _own_packet(data: bytes, title: str, created: str) -> dict[str, list[str]]:
    """Figures bring packets too. The document's repeats the Info's date or title, and the last one is the newest."""
    date = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)", created)
    stamp = "{}-{}-{}T{}:{}:{}".format(*date.groups()) if date else None
    for packet in islice(_packets(data), MOST_PACKETS):
        is_dated = bool(stamp and stamp.encode() in packet)
        if is_dated or b"prism" in packet or (title and title[:12].encode() in packet):
            fields = _fields(packet)
            is_titled = bool(title) and title in fields.get("title", ())
            if is_dated or is_titled or "doi" in fields:
                return fields if is_dated or is_titled else {"doi": fields["doi"]}
    return {}


def _packets(data: bytes) -> Iterator[bytes]:
    """From the end. PDFium has no call for them, but a stream never stands inside another, so the bytes show each."""
    at = len(data)
    while (at := data.rfind(b"/Metadata", 0, at)) >= 0:
        if found := re.compile(rb"(?:(?!endobj).){0,200}?>>\s*stream\r?\n", re.S).match(data, at):
            end = data.find(b"endstream", found.end(), found.end() + MOST_PACKET)
            packet = data[found.end() : max(end, 0)]
            with suppress(zlib.error):
                packet = zlib.decompressobj().decompress(packet, MOST_PACKET)
            yield packet


def _fields(packet: bytes) -> dict[str, list[str]]:
    """By their names in lower case. Only the RDF element is parsed, so no entity can be declared."""
    from xml.etree import ElementTree  # slow to load, and LaTeX's papers seldom need it

    start, end = packet.find(b"<rdf:RDF"), packet.rfind(b"</rdf:RDF>")
    try:
        root = ElementTree.fromstring(packet[start:end] + b"</rdf:RDF>" if 0 <= start < end else b"")
    except ElementTree.ParseError:
        return {}
    fields: dict[str, list[str]] = {}
    for description in root:
        own = [(field.tag, [field.get(f"{_RDF}resource", ""), *field.itertext()]) for field in description]
        for name, values in (*own, *((name, [value]) for name, value in description.items())):
            fields.setdefault(name.rpartition("}")[2].lower(), []).extend(filter(None, map(_tidy, values)))
    return fields
