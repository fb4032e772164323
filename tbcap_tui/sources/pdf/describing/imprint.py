"""What a paper's small print says: its arXiv id, its year, its address and its licence."""

import re
from collections.abc import Sequence

from tbcap_tui.paper.description import licence_in, notices_in
from tbcap_tui.paper.names import arxiv_in, docbank_paper

EDGE_LINES = 3  # at each end of a page's text

_STAMP = re.compile(r"arXiv:([\w./-]+?)v\d+\s+(?:\[[\w.-]+\]\s+)?\d\d? [A-Z][a-z]{2} (\d{4})")
_YEAR = r"(?<![\w./–-])((?:19|20)\d\d)(?![\d/–-]|\.\d)"
# Beside a volume: "12 (2019) 34", "(2019) 12:34", "2019;12(3)", "2019, 12, 34", "Vol. 12, May 2019", "3–4, 2019".
_IN_CITATION = (
    rf"\d\)?,? \({_YEAR}\)|\({_YEAR}\),? \d+[:,(]|{_YEAR}(?: [A-Z][a-z]{{2}})?[;,] ?(?:Vol\w*\.? ?)?\d+ ?[:,(]"
    rf"|\b(?i:vol(?:ume)?)\b\.? ?\d.{{0,40}}?{_YEAR}|{_YEAR}\W{{1,4}}(?i:vol(?:ume)?)\b|\d[–-]\d+,? \(?{_YEAR}"
)
_PUBLISHED = (
    r"(?:Published|published(?=:| online)|PUBLISHED|[Pp]ublication [Dd]ate|[Dd]ate of publication|Available online)"
)
_DATED = (
    rf"{_PUBLISHED}(?: online| on| Online| ahead of print)?:?\s*[\w ,./-]{{0,18}}?\b((?:19|20)\d\d)\b",
    rf"(?:©|ª|\(c\)|Copyright)[^\r\d]{{0,50}}(?:\r\n[^\r\d]{{0,20}})?{_YEAR}",
)
_OF_MEETING = rf"(?:Proceedings|Conference|Workshop|Symposium|conference paper)\b.*?{_YEAR}"
_ADDRESS = r"(?:https?://|www\.)[\w.-]+/\S*\d\S*"  # a journal's own has no number
_OWN_ADDRESS = (
    r"(?i:this (?:article|paper) (?:is|can be) (?:\w+ ){1,3}(?:at|from)|requirements are provided\sat"
    r"|^(?:available (?:online )?(?:at|from)|stable url|article url|permalink)|link to this article)"
    rf":?\s+({_ADDRESS})"
)
_CC = re.compile(r"CC\W{0,3}(?:BY|0)")


def arxiv_of(stem: str, first_page: str) -> str | None:
    """As DocBank spells it."""
    stamp = _STAMP.search(first_page)
    return docbank_paper(f"{stem}_0") or (stamp and arxiv_in(stamp[1])) or arxiv_in(stem)


def year_of(pages: Sequence[str], stated: str) -> int | None:
    """That of its volume, else of its release, its copyright or its meeting, and last that of arXiv's stamp."""
    edges = [_edges(page) for page in pages[:3]]
    # A footnote cites in the same form, but is not repeated on a later page, and does not open the first.
    heads = [*edges[0][:EDGE_LINES], *(line for page in edges[1:] for line in page if _is_repeated(line, pages[:4]))]
    sought = (
        (_IN_CITATION, "\n".join(line for line in heads if not re.search("(?i)received|accepted|revised", line))),
        (r"\b((?:19|20)\d\d)\b", stated),
        *((pattern, pages[0]) for pattern in _DATED),
        (_OF_MEETING, " ".join(edges[0])),
    )
    for pattern, text in sought:
        if found := re.search(pattern, text):
            return int(next(filter(None, found.groups())))
    stamp = _STAMP.search(pages[0])
    return int(stamp[2]) if stamp else None


def url_of(pages: Sequence[str], stated: str) -> str | None:
    """One that the first page calls the paper's, or that is its running head, or that the metadata states."""
    printed = re.findall(_ADDRESS, pages[0]) if "://" in pages[0] or "www." in pages[0] else []
    called = re.findall(_OWN_ADDRESS, pages[0], re.M) if printed else []
    heads = [address for address in printed if sum(address in _edges(page) for page in pages[1:4]) > 1]
    for address in (each.rstrip(".,;)") for each in (*called, *heads, stated)):
        is_derived = re.search(r"doi\.org|arxiv\.org|creativecommons|/10\.\d{4}", address)
        if re.fullmatch(r"(?:https?://|www\.)[\w.-]+/[!-~]*[\w/]", address) and not is_derived:
            return address if address.startswith("http") else f"http://{address}"
    return None


def licence_of(pages: Sequence[str], stated: str, links: Sequence[str]) -> str | None:
    """The strictest of those that the first page, the metadata and the paper's own notices on later pages state."""
    if not any(map(_may_hold_notice, (*pages, stated))):
        return None
    notices = [pages[0], *(notice for page in pages[1:] if _may_hold_notice(page) for notice in notices_in(page))]
    names = [licence_in(notice, in_page=True) for notice in notices if _may_hold_notice(notice)]
    names.append(licence_in(stated))
    if not any(names) or re.search(r"(?i)all\s+rights\s+reserved", " ".join([*notices, stated])):
        return None
    # A link can be a figure's, so it grants nothing. It gives the version, and its limits hold.
    names += [licence_in(link) for link in links if "/licenses/" in link]
    return licence_in("; ".join(filter(None, names)))


def _edges(page: str) -> list[str]:
    lines = page.split("\r\n")
    return [*lines[:EDGE_LINES], *lines[EDGE_LINES:][-EDGE_LINES:]]


def _is_repeated(line: str, pages: Sequence[str]) -> bool:
    middle = line.strip("0123456789 ")[:-8]
    return len(middle) > 8 and sum(middle in page for page in pages) > 1


def _may_hold_notice(text: str) -> bool:
    return any(word in text for word in ("ommons", "OMMONS", "Attribution")) or bool(_CC.search(text))
