"""The name that a PDF gets in a project, and gives to its pages."""

from collections.abc import Iterable

from tbcap_tui.sources.pdf.source import suffixed
from tbcap_tui.store import pages, papers
from tbcap_tui.store.database import Tx


def free_name(tx: Tx, stem: str, sha256: bytes, numbers: Iterable[int], arxiv: str | None) -> str:
    taken = papers.pdf_where(tx, name=stem) or (not arxiv and pages.of_paper(tx, stem))
    return suffixed(stem, sha256) if taken or pages.by_names(tx, [f"{stem}_{n}" for n in numbers]) else stem
