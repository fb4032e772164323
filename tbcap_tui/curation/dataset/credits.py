"""Credits a paper as Creative Commons licences require: its authors, title, address and licence."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote

from tbcap_tui.paper.description import limits_of
from tbcap_tui.plain import counted

_CREATIVE_COMMONS = re.compile(r"(?i)CC[ -](BY(?:-(?:NC|SA|ND))*)[ -](\d\.\d)(?: (IGO|[A-Z]{2}))?|CC0(?: 1\.0)?")
_TERMS = {
    "ND": "under a licence that forbids sharing adapted material. Check that these records count as none",
    "NC": "under a licence that forbids commercial use",
    "SA": "under a licence that has to be given to what is made from it",
}
_OTHER_TERMS = "not under a Creative Commons licence. Check that you may share these records"

Papers = Mapping[str, Mapping[str, Any]]  # each one's description, as a record has it


def cautions(papers: Papers) -> list[str]:
    terms = [limits_of(paper["licence"]) for paper in papers.values()]
    counts = {words: sum(term in each for each in terms) for term, words in _TERMS.items()}
    licences = filter(None, (paper["licence"] for paper in papers.values()))
    counts[_OTHER_TERMS] = sum(not re.match(r"(?i)CC[ -]?(?:BY|0)", licence) for licence in licences)
    return [f"{counted(count, 'paper is', 'papers are')} {words}." for words, count in counts.items() if count]


def credit_lines(papers: Papers, escaped: Callable[[str], str]) -> list[str]:
    lines = []
    for name, paper in sorted(papers.items()):
        year = f"({paper['year']})" if paper["year"] else ""
        licence, deed = escaped(paper["licence"] or "No licence is stated"), _deed(paper["licence"] or "")
        authors, title = ", ".join(paper["authors"] or ()), (paper["title"] or "").rstrip(".")
        parts = (
            escaped(f"{authors or title} {year}".strip()),
            escaped(title if authors else ""),
            _link(paper["url"] or ""),
            f"[{licence}]({deed})" if deed else licence,
        )
        sentences = (part if part.endswith(("?", "!")) else f"{part}." for part in parts if part)
        lines.append(f"- {escaped(name)}: {' '.join(sentences)}")
    return lines


def _link(address: str) -> str:
    return f"<{quote(address, safe='/:?#=&%()@;,+')}>" if re.match("(?i)https?://", address) else ""


def _deed(licence: str) -> str | None:
    if not (found := _CREATIVE_COMMONS.fullmatch(licence)):
        return None
    path = f"licenses/{'/'.join(filter(None, found.groups()))}" if found[1] else "publicdomain/zero/1.0"
    return f"https://creativecommons.org/{path.lower()}/"
