"""What an import did."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from tbcap_tui.curation.twins.comparing import Compared
from tbcap_tui.paper.reading import MISSING_TABLE, Reading
from tbcap_tui.plain import counted, one_line

_NAMED = 3


@dataclass
class ImportReport:
    added: int = 0
    records: int = 0
    unchanged: int = 0
    other_files: int = 0
    documents: Counter[str] = field(default_factory=Counter)  # by their noun
    attached: int = 0  # DocBank's pages that were found in a PDF
    read_from_pdf: int = 0  # of those, in the queue
    unmatched: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)  # page files
    mute: list[str] = field(default_factory=list)  # pages that print text and yield none
    drawn: tuple[int, int] | None = None  # of a sample: found, and asked for
    problems: list[str] = field(default_factory=list)
    compared: dict[str, Compared] = field(default_factory=dict)  # by paper
    _queued: dict[int, tuple[bool, int]] = field(default_factory=dict)  # by page: has a table, and lacks so many

    @property
    def queued(self) -> int:
        """Pages with a table."""
        return sum(has_table for has_table, _ in self._queued.values())

    @property
    def missing(self) -> int:
        """Tables that a paper names, and that were not found."""
        return sum(missing for _, missing in self._queued.values())

    def note_queued(self, page_id: int, reading: Reading | None) -> None:
        doubts = reading.doubts if reading else ()
        self._queued[page_id] = bool(reading and reading.tables), sum(doubt.kind == MISSING_TABLE for doubt in doubts)

    def note_compared(self, compared: Compared) -> None:
        for page_id in compared.readings.keys() & self._queued.keys():
            self.note_queued(page_id, compared.readings[page_id])
        if compared.readings:
            self.compared[compared.paper] = compared._replace(readings={})

    def differs(
        self, where: str, page: str, way_on: str = "To replace it, first take it out with `tbcap remove`"
    ) -> None:
        self.problems.append(
            f"{where}: differs from the page {page} in this project, which was kept as it is. {way_on}"
        )

    def __str__(self) -> str:
        parts = [f"Imported {counted(self.added, 'page')}."]
        if self.documents:
            parts.append(f"Stored {' and '.join(counted(count, noun) for noun, count in self.documents.items())}.")
        if self.attached or self.unmatched:
            found = f"Found {counted(self.attached, 'DocBank page')} in a PDF"
            parts.append(
                f"{found}, and read {self.read_from_pdf:,} with a table again. {len(self.unmatched):,} had no match."
            )
        if self.compared:
            parts.append(_comparison(self.compared.values()))
        if self.queued:
            parts.append(f"{counted(self.queued, 'page')} with a table to review.")
        if self.records:
            parts.append(f"{counted(self.records, 'table')} arrived accepted.")
        if self.drawn and self.drawn[0] < self.drawn[1]:
            parts.append(f"Only {self.drawn[0]:,} of the {self.drawn[1]:,} pages asked for could be drawn.")
        if self.unchanged:
            parts.append(f"{counted(self.unchanged, 'page')} already in the project.")
        if self.other_files:
            parts.append(
                f"Passed over {counted(self.other_files, 'file that is not a page', 'files that are not pages')}."
            )
        if self.empty:
            empty = counted(len(self.empty), "page file is", "page files are")
            parts.append(f"{empty} empty, and will give way to one of the same name: {_named(self.empty)}.")
        if self.mute:
            mute = counted(len(self.mute), "page prints", "pages print")
            parts.append(
                f"{mute} text that cannot be read: {_named(self.mute)}. OCRmyPDF with --force-ocr can give it."
            )
        if self.problems:
            parts.append(f"{len(self.problems):,} failed.")
        if self.missing:
            missing = counted(self.missing, "table is", "tables are")
            parts.append(f"{missing} missing: the queue begins with the pages to look on.")
        elif self.documents:
            parts.append("No table is missing.")
        return " ".join(parts)


def _comparison(papers: Collection[Compared]) -> str:
    confirmed, differing, added, contradicted = map(sum, zip(*(each[2:] for each in papers), strict=True))
    decided = f" It contradicts {counted(contradicted, 'accepted page')}: see `tbcap check`." * bool(contradicted)
    return (
        f"The markup of {counted(len(papers), 'paper')} confirms {counted(confirmed, 'table')}, "
        f"differs from {differing:,} and adds {added:,}.{decided}"
    )


def _named(pages: list[str]) -> str:
    return one_line(", ".join(pages[:_NAMED]) + " and others" * (len(pages) > _NAMED))
