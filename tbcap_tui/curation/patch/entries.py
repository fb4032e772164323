"""A patch's lines: a head, and then one for each paper."""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, Field

from tbcap_tui.captioning.generated import Generated
from tbcap_tui.curation.state import Kept

MOST_LINE_BYTES = 64 * 2**20


class Head(BaseModel):
    tbcap_patch: int = 1
    # Released patches lack these, and the digests too.
    pages: int | None = None
    descriptions: int | None = None


class Source(BaseModel):
    """One page's letters."""

    kind: str  # as its source is called in a patch, or "records"
    name: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the file
    page: int | None = Field(default=None, ge=0, lt=10**6)  # of a document
    letters: str  # a hash


class TableAround(BaseModel):
    mentions: tuple[str, ...]
    continues: str | None
    drafts: list[Generated]


class Around(BaseModel):
    """What quotes other pages than its own."""

    kept: dict[int, Kept]
    tables: dict[int, TableAround]


class PageEntry(BaseModel):
    name: str | None  # None for a document's own page, which is named after the file
    author: str
    source: int
    state: dict[str, Any]  # spelt
    quotes: list[int]  # the sources of `around`
    around: dict[str, Any]  # spelt
    digest: str = ""
    around_digest: str = ""

    def digest_of(self, source: Source, state: Any) -> str:
        """Of what it must give: its state as JSON, with the texts in full, for this page."""
        return _digest(self.name, self.author, source.sha256, source.page, state)


class PaperEntry(BaseModel):
    sources: dict[int, Source]
    pages: list[PageEntry]
    licence: str | None = None
    title: str | None = None  # spelt
    title_source: int = 0
    corrected: dict[str, Any] = {}  # fields of the paper's description
    corrected_by: str = ""
    digest: str = ""

    def digest_of_description(self) -> str:
        return _digest(self.licence, self.title, self.title_source, self.corrected, self.corrected_by)


def digest_of_around(around: Any) -> str:
    """Apart from its page's, as it can quote a source that is missing."""
    return _digest(around)


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:20]
