"""Bytes to the element that holds LaTeXML's document."""

import codecs
import re

from lxml import etree

from tbcap_tui.errors import NotAPaper, TbcapError
from tbcap_tui.sources.markup.inline import Element, text_in
from tbcap_tui.sources.markup.limits import check_size, too_deep, too_long

_DOCUMENT = re.compile(rb"""class=["']?[\w -]{0,200}\bltx_document\b""")
_CHARSET = re.compile(rb"""(?:<meta[^<>]{0,200}charset|<\?xml[^<>]{0,40}encoding)=["']?([\w-]{1,20})""", re.I)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])(?!\d)|x0*(?:[0-8bcef]|1[\da-f])(?![\da-f]));?", re.I
)
_CLOSED = re.compile(r"</(article|html)\s*>", re.I)
_GAVE_UP = "had a Fatal error"  # as ar5iv warns


def parse(data: bytes, where: str) -> tuple[Element, str]:
    """The document's element, and all of the file's text."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    data = data.decode("utf-16", "replace").encode() if is_wide else data
    not_a_paper = NotAPaper(f"{where}: this page is not a paper that LaTeXML converted.")
    if b"ltx_document" not in data or not _DOCUMENT.search(data):
        raise not_a_paper
    check_size(data)
    # XML forbids control characters and HTML does not, but `marks.py` needs them.
    source = _CONTROL_REFERENCE.sub(" ", _CONTROL.sub(" ", _decoded(data)))
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(source.encode(), parser)
    for error in parser.error_log:
        if "depth in document" in error.message:
            raise too_deep(error.line)
        if error.type_name in ("ERR_RESOURCE_LIMIT", "ERR_NO_MEMORY") or re.search("huge|too long", error.message):
            raise too_long(error.line)
    holders = () if root is None else root.iter("article", "div", "section")
    documents = [each for each in holders if "ltx_document" in each.get("class", "").split()]
    if not documents:
        raise not_a_paper
    if not _CLOSED.search(source):
        lines = source.count("\n") + 1
        raise TbcapError(f"{where}:{lines}: the page is cut short. Download it again.")
    if len(documents) > 1 and _GAVE_UP in text_in(documents[-1])[:100]:
        line = documents[-1].sourceline
        raise TbcapError(f"{where}:{line}: LaTeXML gave up on this paper, so it is cut short. Import its PDF instead.")
    if not text_in(documents[0]):
        raise not_a_paper
    return documents[0], etree.tostring(root, method="text", encoding="unicode")


def _decoded(data: bytes) -> str:
    """UTF-8, which LaTeXML writes, unless the bytes are not that and the page names another encoding."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        named = _CHARSET.search(data[:4096])
    try:
        return data.decode(named[1].decode() if named else "utf-8-sig", "replace").encode(errors="replace").decode()
    except (LookupError, ValueError):
        return data.decode("utf-8-sig", "replace")
