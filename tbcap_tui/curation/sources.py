"""A page's source in the form that is stored, and what an import's worker processes do. They never open SQLite."""

import hashlib
import zlib
from typing import NamedTuple

import zstandard

from tbcap_tui.docbank.tokens import NotAPage, PageError, Token, clean_page, parse_tokens
from tbcap_tui.layout.reader import read_if_table, read_page
from tbcap_tui.layout.reading import Reading

# On DocBank's pages, level 1 is three times quicker than zlib's quickest, and smaller than its default.
_LEVEL = 1


class Prepared(NamedTuple):
    packed: bytes
    sha256: bytes
    crc32: int
    size: int
    reading: Reading | None  # None for a page without a table


class Refusal(NamedTuple):
    message: str
    not_a_page: bool


def prepare(data: bytes, where: str) -> Prepared | Refusal:
    try:
        reading = read_if_table(clean_page(data, where))
    except PageError as error:
        return Refusal(str(error), isinstance(error, NotAPage))
    packed = zstandard.compress(data, _LEVEL)
    return Prepared(packed, hashlib.sha256(data).digest(), zlib.crc32(data), len(data), reading)


def read_fully(data: bytes, where: str) -> Reading | Refusal:
    try:
        return read_page(parse_tokens(data, where))
    except PageError as error:
        return Refusal(str(error), isinstance(error, NotAPage))


def read_again(packed: bytes) -> Reading | None:
    return read_if_table(clean_page(unpack(packed)))


def unpack(packed: bytes) -> bytes:
    return zstandard.decompress(packed)


def unpack_tokens(packed: bytes) -> list[Token]:
    return parse_tokens(unpack(packed))


def same_page(packed: bytes | None, other: bytes | None) -> bool:
    """Whether two sources hold the same tokens, whatever their line ends."""
    return packed is not None and other is not None and unpack_tokens(packed) == unpack_tokens(other)
