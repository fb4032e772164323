"""The names of pages and papers, and papers' addresses.

DocBank's pages are `<n>.tar_<arXiv id>.gz_<tex name>_<page from 0>`.
"""

import re
from typing import NamedTuple
from urllib.parse import quote

from tbcap_tui.paper.description import Description

_NAME = re.compile(r"[0-9]+\.tar_(?P<paper>.+?)\.gz_.*_(?P<number>[0-9]{1,6})", re.IGNORECASE | re.DOTALL)
_NUMBERED = re.compile(r"(?P<paper>.+)_(?P<number>[0-9]{1,6})", re.DOTALL)
_OLD_ARXIV_ID = re.compile(r"^([a-z-]+)([0-9]{7})$")
_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ARCHIVE = (
    r"(?:astro-ph|cond-mat|gr-qc|hep-(?:ex|lat|ph|th)|math-ph|math|nlin|nucl-(?:ex|th)|physics|q-bio|quant-ph|cs"
    r"|chao-dyn|alg-geom|dg-ga|q-alg|funct-an|solv-int|patt-sol|adap-org|comp-gas|cmp-lg|chem-ph|atom-ph|supr-con)"
)
_ARXIV = re.compile(
    rf"(?<![\da-z])(?<!\d\.)(?:({_MONTH}\.\d{{4,5}})|({_ARCHIVE})(?:\.[A-Z]{{2}})?[/_]?({_MONTH}\d{{3}}))(?!\d|\.\d)"
)
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_FIRST_HTML = "2312"


class Place(NamedTuple):
    """Where a page stands in its paper. Both are None for a name that ends in no number."""

    paper: str | None
    number: int | None


def place_of(name: str) -> Place:
    found = _NAME.fullmatch(name) or _NUMBERED.fullmatch(name)
    return Place(found["paper"], int(found["number"])) if found else Place(None, None)


def docbank_paper(name: str) -> str | None:
    found = _NAME.fullmatch(name)
    return found["paper"] if found else None


def arxiv_in(text: str) -> str | None:
    """As DocBank spells it."""
    found = _ARXIV.search(text)
    return docbank_paper(f"{text}_0") or (found and "".join(found.groups("")))


def arxiv_year(arxiv: str | None) -> int | None:
    found = re.search(r"\d\d", arxiv or "")
    return (1900 if found[0] > "90" else 2000) + int(found[0]) if found else None


def doi_in(text: str) -> str | None:
    found = _DOI.search(text)
    return found[0].rstrip(".,;") if found else None


def short_name(name: str) -> str:
    """The paper and its page, counted from 1 as a PDF viewer does."""
    paper, number = place_of(name)
    return name if number is None else f"{paper} p{number + 1}"


def arxiv_link(paper: str, number: int | None) -> str:
    address = "https://arxiv.org/pdf/" + _with_slash(paper)
    return address if number is None else f"{address}#page={number + 1}"


def arxiv_html_link(paper: str) -> str:
    """arXiv has its own HTML for papers since December 2023, and ar5iv for those before."""
    is_recent = paper[:4].isdigit() and paper[:4] >= _FIRST_HTML
    return f"https://{'arxiv.org' if is_recent else 'ar5iv.labs.arxiv.org'}/html/{_with_slash(paper)}"


def address_of(paper: Description) -> str | None:
    on_arxiv = paper.arxiv and f"https://arxiv.org/abs/{_with_slash(paper.arxiv)}"
    return paper.url or on_arxiv or (paper.doi and f"https://doi.org/{quote(paper.doi, safe='/():;')}")


def suffixed(stem: str, sha256: bytes) -> str:
    """The name of a document whose stem another paper has taken."""
    return f"{stem}-{sha256.hex()[:8]}"


def _with_slash(paper: str) -> str:
    return quote(_OLD_ARXIV_ID.sub(r"\1/\2", paper))
