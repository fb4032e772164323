"""The paper that a new document belongs to, and the name that it gives to its pages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tbcap_tui.curation.pages import page_in, stored_pages
from tbcap_tui.curation.summary import summarise
from tbcap_tui.paper.description import Description
from tbcap_tui.paper.names import suffixed
from tbcap_tui.paper.reading import Reading
from tbcap_tui.plain import counted
from tbcap_tui.sources.registry import MARKUP_KINDS
from tbcap_tui.store import documents, pages, papers, queue, revisions
from tbcap_tui.store.database import Tx
from tbcap_tui.store.documents import StoredDocument
from tbcap_tui.store.models import PageRow
from tbcap_tui.witnesses.pairing import share_a_table

_LEAST_TITLE = 20  # letters, to know a paper by


class Newcomer(NamedTuple):
    kind: str
    sha256: bytes
    stem: str
    origin: str
    description: Description
    readings: Sequence[Reading] = ()


def paper_of(tx: Tx, new: Newcomer) -> str | None:
    """One that the project has: by arXiv id, by folder and stem, by DOI, or by stem and title.

    A supplement prints its article's DOI, and often its title. So these count only where the tables do not say no.
    """
    arxiv, doi, is_markup = new.description.arxiv, new.description.doi, new.kind in MARKUP_KINDS
    if arxiv and (pages.has_any(tx, "paper", [arxiv]) or documents.where(tx, paper=arxiv)):
        return arxiv
    namesake = documents.where(tx, name=new.stem)
    is_namesake = namesake and _have_one_title(papers.facts(tx, namesake.paper).description, new.description)
    beside = documents.all_where(tx, origin=new.origin) if new.origin else ()
    by_doi = papers.with_doi(tx, doi) if doi else ()
    alike = [
        *sorted(by_doi, key=lambda paper: not _have_one_title(papers.facts(tx, paper).description, new.description)),
        *([namesake.paper] if namesake and is_namesake else ()),
    ]
    fits = {paper: _fits(tx, new, paper) for paper in alike}
    candidates = (
        *(each.paper for each in beside if each.kind != new.kind),
        *sorted((paper for paper in alike if fits[paper] is not False), key=lambda paper: not fits[paper]),
    )
    held = ((paper, documents.kinds_of(tx, paper)) for paper in candidates)
    return next(
        (paper for paper, kinds in held if kinds and (is_markup or kinds <= MARKUP_KINDS or fits.get(paper))), None
    )


def readings_of(tx: Tx, rows: Iterable[PageRow]) -> list[Reading]:
    return [page.state.reading for page in stored_pages(tx, [row.id for row in rows]).values()]


def _fits(tx: Tx, new: Newcomer, paper: str) -> bool | None:
    """Whether it has tables of the paper's other source, for which no print is there yet. None where nothing tells."""
    rows = pages.of_paper(tx, paper)
    marked = readings_of(tx, (row for row in rows if row.kind in MARKUP_KINDS))
    printed = readings_of(tx, (row for row in rows if row.kind not in MARKUP_KINDS))
    if new.kind in MARKUP_KINDS:
        return None if marked else share_a_table(printed, new.readings)
    return False if any(page.tables for page in printed) else share_a_table(new.readings, marked)


def _have_one_title(one: Description, other: Description) -> bool:
    titles = {re.sub(r"[\W_]", "", each.title or "").lower() for each in (one, other)}
    return len(titles) == 1 and len(titles.pop()) >= _LEAST_TITLE


def free_name(tx: Tx, new: Newcomer, numbers: Iterable[int], paper: str | None) -> str:
    """`paper` is None for one that is to be named after the document."""
    wanted = [f"_{number}" for number in numbers]

    def is_free(name: str) -> bool:
        is_taken = documents.where(tx, name=name) or (paper is None and pages.has_any(tx, "paper", [name]))
        return not (is_taken or pages.has_any(tx, "name", (name + number for number in wanted)))

    beside = [f"{new.stem}.{new.kind}"] if paper and new.kind in MARKUP_KINDS else []
    return next(filter(is_free, [new.stem, *beside]), suffixed(new.stem, new.sha256))


def other_names(ours_by_theirs: Mapping[str, str], there: str) -> str:
    """In words, for a report. The ids of tables are made of these names."""
    lines = [f"\n  {theirs} {there} is {ours} here" for theirs, ours in sorted(ours_by_theirs.items())]
    return (
        f"\nThe names of {counted(len(lines), 'file')} differ, and so do the ids of their tables:{''.join(lines)}"
        * bool(lines)
    )


def set_aside(tx: Tx, paper: str) -> Sequence[StoredDocument]:
    """Frees the names of a paper that has only markup and no work, so that its print is named as if it came first."""
    own, rows = documents.all_where(tx, paper=paper), pages.of_paper(tx, paper)
    is_worked = papers.revisions_where(tx, paper=paper) or revisions.of_pages(tx, [row.id for row in rows])
    if is_worked or not {row.kind for row in rows} | {each.kind for each in own} <= MARKUP_KINDS:
        return ()
    for document in own:
        _rename(tx, document, document.sha256.hex(), "")
    return own


def put_back(tx: Tx, markup: Sequence[StoredDocument], paper: str) -> None:
    """What `set_aside` gave, as part of another paper."""
    for document in markup:
        new = Newcomer(document.kind, document.sha256, document.name, document.origin, Description())
        _rename(tx, document, free_name(tx, new, range(len(documents.pages_of(tx, document.id))), paper), paper)
        for row in (row for row in documents.pages_of(tx, document.id) if queue.holds(tx, row.id)):
            summarise(tx, page_in(tx, row.id))


def _rename(tx: Tx, document: StoredDocument, name: str, paper: str) -> None:
    documents.change(tx, document.id, name=name, paper=paper)
    for row in documents.pages_of(tx, document.id):
        row.name, row.paper = f"{name}_{row.document_page}", paper
    tx.flush()
