"""A page's source in the form that is stored, and what an import's worker processes do. They never open SQLite."""

import hashlib
import zlib
from typing import NamedTuple

import zstandard

from tbcap_tui.layout import reader
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.docbank.glance import may_hold_table
from tbcap_tui.sources.docbank.page import DocBankSheet
from tbcap_tui.sources.docbank.parsing import NotAPage, PageError, clean_page, parse_tokens

# On DocBank's pages, level 1 is three times quicker than zlib's quickest, and smaller than its default.
_LEVEL = 1


class Prepared(NamedTuple):
    packed: bytes
    sha256: bytes
    crc32: int
    size: int
    reading: Reading | None  # None for a page that neither holds nor misses a table
    is_empty: bool


class Refusal(NamedTuple):
    message: str
    not_a_page: bool


def prepare(data: bytes, where: str) -> Prepared | Refusal:
    try:
        clean = clean_page(data, where)
        reading = read_if_table(clean, where)
    except PageError as error:
        return Refusal(str(error), isinstance(error, NotAPage))
    packed = zstandard.compress(data, _LEVEL)
    return Prepared(packed, hashlib.sha256(data).digest(), zlib.crc32(data), len(data), reading, not clean)


def read_fully(data: bytes, where: str) -> Reading | Refusal:
    try:
        return reader.read_page(DocBankSheet(parse_tokens(data, where)), where)
    except PageError as error:
        return Refusal(str(error), isinstance(error, NotAPage))


def read_again(packed: bytes, name: str) -> Reading | None:
    return read_if_table(clean_page(unpack(packed)), name)


def read_if_table(data: bytes, where: str = "a page") -> Reading | None:
    reading = reader.read_if_table(DocBankSheet(parse_tokens(data)), where) if may_hold_table(data) else None
    return reading if reading and (reading.is_for_review or not reading.captions) else None


def unpack(packed: bytes) -> bytes:
    return zstandard.decompress(packed)


def unpack_sheet(packed: bytes) -> Sheet:
    return DocBankSheet(parse_tokens(unpack(packed)))


def same_page(packed: bytes | None, other: bytes | None) -> bool:
    """Whether two sources hold the same tokens, whatever their line ends."""
    return packed is not None and other is not None and unpack_sheet(packed) == unpack_sheet(other)
