"""Who a paper is, from its title block and from what arXiv or ar5iv put around it."""

import re
from collections.abc import Iterator

from tbcap_tui.paper.description import Description, licence_in
from tbcap_tui.paper.names import arxiv_in, arxiv_year, doi_in
from tbcap_tui.sources.latexml.inline import classes, in_body
from tbcap_tui.sources.markup.inline import Around, Element, text_in, written
from tbcap_tui.sources.markup.marks import plain

_BREAK = "\x10"
_BETWEEN_NAMES = re.compile(r",(?! ?Jr\b)|[;&]|\band\b|[\u2002\u2003]|[\xa0\u2000-\u200a]{2,}")
_NOT_A_NAME = re.compile(
    r"[@\d]|\b(Univ|Institut|Depart|Dept|Laborator|School|College|Faculty|Cent(er|re)\b|Member\b|Fellow\b|IEEE)"
)


def describe(document: Element, stem: str) -> Description:
    page = document.getroottree().getroot()
    stated = {
        each.get("id"): each for each in page.iter("a", "div") if each.get("id") in ("license-tr", "watermark-tr")
    }
    arxiv = next(filter(None, map(arxiv_in, [text_in(stated.get("watermark-tr")), *_addresses(page), stem])), None)
    named: dict[str, list[Element]] = {name: [] for name in ("title_document", "personname", "dates", "role_doi")}
    for element in document.iter("h1", "span", "div"):
        for name in named:
            if f"ltx_{name}" in classes(element):
                named[name].append(element)
    notice = stated.get("license-tr")
    year = re.search(r"\b(19|20)\d\d\b", " ".join(map(text_in, named["dates"])))
    return Description(
        title=next((plain(written(each, in_body)) or None for each in named["title_document"]), None),
        authors=tuple(dict.fromkeys(name for each in named["personname"] for name in _names(each))),
        # The date under a title is often the day of the conversion.
        year=arxiv_year(arxiv) or (int(year[0]) if year else None),
        doi=doi_in(" ".join(map(text_in, named["role_doi"]))),
        licence=None if notice is None else licence_in(f"{notice.get('href', '')} {text_in(notice)}"),
        arxiv=arxiv,
    )


def _addresses(page: Element) -> Iterator[str]:
    """The page's own, and never those that it cites."""
    yield from re.findall(r"^\[([^\]]+)\]", text_in(page.find("head/title")))
    yield from (each.get("href", "") for each in page.iterfind("head/base"))
    yield from (each.get("content", "") for each in page.iterfind("head/meta[@property='og:url']"))


def _names(person: Element) -> list[str]:
    """LaTeX's \\author is free text: names come first, and an address follows on later lines."""
    lines = (line for line in written(person, _in_name).split(_BREAK) if plain(line))
    names = [plain(name).strip("*∗†‡ ") for name in _BETWEEN_NAMES.split(next(lines, ""))]
    return [name for name in names if any(map(str.isalpha, name)) and not _NOT_A_NAME.search(name)]


def _in_name(element: Element) -> str | Around:
    if element.tag in ("sup", "math") or "ltx_note" in classes(element):
        return ","
    return _BREAK if element.tag == "br" else in_body(element)
