"""Finds DocBank's pages in a PDF of their paper, which can be another version with other page breaks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tbcap_tui.curation.intake.report import ImportReport
from tbcap_tui.curation.pages import page_in
from tbcap_tui.curation.project import RULE_PREFIX
from tbcap_tui.curation.proposing import is_curated_in, keeping_ids, propose
from tbcap_tui.curation.saving import Batch
from tbcap_tui.curation.sheets import stored_page
from tbcap_tui.layout.reader import READER_VERSION
from tbcap_tui.sources.protocol import DocumentPage
from tbcap_tui.store import queue, sightings
from tbcap_tui.store.database import Tx
from tbcap_tui.store.documents import StoredDocument
from tbcap_tui.store.models import PageRow

# Shares of the two pages' words that both hold. Different pages of one paper reach about 0.5.
SAME_PAGE = 0.7
SAME_VERSION = 0.9
IN_ITS_PLACE = 0.25  # among pages that match: DocBank garbles a page of sideways text or of formulas

_WORD = re.compile(r"[a-z]{3,}|\d+\.\d+|\d{2,}")


class Match(NamedTuple):
    row: PageRow
    number: int  # of the PDF's page
    likeness: float


def match_pages(tx: Tx, rows: Sequence[PageRow], printed: Sequence[DocumentPage]) -> list[Match]:
    """The likest pairs first, and each page at most once."""
    theirs = [_words(page.text) for page in printed] if rows else []
    pairs = []
    for row in rows:
        sheet = (found := stored_page(tx, row)) and found[0].sheet(found[1])
        parts = sheet.parts if sheet else ()
        ours = _words(" ".join(word.text for part in parts for word in part.page.words))
        for number, words in enumerate(theirs):
            pairs.append(Match(row, number, 2 * (ours & words).total() / (ours.total() + words.total() or 1)))
    matches: list[Match] = []
    for pair in sorted((pair for pair in pairs if pair.likeness >= IN_ITS_PLACE), key=lambda pair: -pair.likeness):
        in_place = (m for m in matches if pair.number - m.number == (pair.row.number or 0) - (m.row.number or 0))
        is_same = pair.likeness >= SAME_PAGE or any(
            m.likeness >= SAME_VERSION and abs(m.number - pair.number) < 3 for m in in_place
        )
        if is_same and all(pair.row is not match.row and pair.number != match.number for match in matches):
            matches.append(pair)
    return matches


def give_document(tx: Tx, match: Match, document: StoredDocument, result: DocumentPage, report: ImportReport) -> None:
    """The page gets its picture. It is read from the PDF, unless it is curated, or that would lose or add a table."""
    row, reading = match.row, result.reading
    page = page_in(tx, row.id) if queue.holds(tx, row.id) else None
    had, has = len(page.state.reading.tables) if page else 0, len(reading.tables) if reading else 0
    row.document_id, row.document_page = document.id, match.number
    report.attached += 1
    same_tables = has == had or row.context or (has and match.likeness >= SAME_VERSION)
    if same_tables and not is_curated_in(tx, row.id):
        reading = keeping_ids(tx, page, reading) if page and reading else reading
        row.kind, row.reader_version = document.kind, READER_VERSION
        sightings.forget(tx, row.id)  # the PDF can be of another version
        propose(tx, row, reading, result.tokens, Batch(RULE_PREFIX + "attach"))
        report.read_from_pdf += bool(reading) and not row.context


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(unicodedata.normalize("NFKD", text).lower()))
