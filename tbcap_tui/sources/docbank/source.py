"""DocBank's page files as a source."""

import hashlib
import zlib
from collections.abc import Sequence

import zstandard

from tbcap_tui.errors import TbcapError
from tbcap_tui.layout import reader
from tbcap_tui.layout.geometry import Token
from tbcap_tui.layout.page import Sheet
from tbcap_tui.paper.labels import Place
from tbcap_tui.paper.reading import Reading
from tbcap_tui.sources.docbank.glance import may_cite, may_hold_table
from tbcap_tui.sources.docbank.page import DocBankSheet
from tbcap_tui.sources.docbank.parsing import MOST_PAGE_BYTES, clean_page, parse_tokens
from tbcap_tui.sources.protocol import PageSource, Prepared, StoredPage

# On DocBank's pages, level 1 is three times quicker than zlib's quickest, and smaller than its default.
_LEVEL = 1


class DocBank(PageSource):
    kind, noun, origin, in_patch = "docbank", "page file", "DocBank's pages", "page file"
    suffixes, most_bytes = (".txt", ".tsv"), MOST_PAGE_BYTES
    garbles_cells = True

    def prepare(self, data: bytes, where: str) -> Prepared | TbcapError:
        try:
            clean = clean_page(data, where)
            reading = read_if_table(clean, where)
        except TbcapError as error:
            return error
        packed = zstandard.compress(data, _LEVEL)
        return Prepared(packed, hashlib.sha256(data).digest(), zlib.crc32(data), len(data), reading, not clean)

    def read(self, data: bytes, where: str) -> Reading | TbcapError:
        try:
            return reader.read_page(DocBankSheet(parse_tokens(data, where)), where)
        except TbcapError as error:
            return error

    def tokens(self, data: bytes, where: str) -> list[Token]:
        return parse_tokens(data, where)

    def may_cite(self, packed: bytes) -> set[Place] | None:
        return may_cite(zstandard.decompress(packed))

    def reading(self, page: StoredPage) -> Reading:
        return reader.read_page(self.sheet(page), page.name)

    def text(self, page: StoredPage) -> str:
        return "".join(token.text for token in parse_tokens(zstandard.decompress(page.packed())))

    def sheet(self, page: StoredPage) -> Sheet:
        return DocBankSheet(parse_tokens(zstandard.decompress(page.packed())))

    def sheet_of(self, tokens: Sequence[Token]) -> Sheet:
        return DocBankSheet(tokens)


def read_if_table(data: bytes, where: str = "a page") -> Reading | None:
    reading = reader.read_if_table(DocBankSheet(parse_tokens(data)), where) if may_hold_table(data) else None
    return reading if reading and (reading.is_for_review or not reading.captions) else None
