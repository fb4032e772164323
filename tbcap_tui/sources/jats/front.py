"""Who an article is, from its `article-meta`."""

from tbcap_tui.paper.description import Description, licence_in
from tbcap_tui.paper.names import arxiv_in, doi_in
from tbcap_tui.paper.scripts import without_scripts
from tbcap_tui.sources.jats.inline import in_text
from tbcap_tui.sources.markup.inline import Around, Element, text_in, written
from tbcap_tui.sources.markup.marks import plain

_NOT_PUBLICATION = ("pmc-release", "nihms-submitted", "received", "accepted", "retracted", "corrected", "update")


def describe(article: Element, stem: str) -> Description:
    meta = article.find("front/article-meta")
    if meta is None:
        return Description(arxiv=arxiv_in(stem))
    ids = {each.get("pub-id-type", "").lower(): text_in(each) for each in reversed(meta.findall("article-id"))}
    titles = [_words(meta.find(f"title-group/{name}")) for name in ("article-title", "subtitle")]
    people = meta.iterfind("contrib-group/contrib")
    dates = [each for each in meta.iterchildren("pub-date") if _kind(each) not in _NOT_PUBLICATION]
    years = [int(year) for each in dates if (year := text_in(each.find("year"))).isdecimal() and len(year) == 4]
    return Description(
        title=(" " if titles[0].endswith((":", "?", ".")) else ": ").join(filter(None, titles)) or None,
        authors=tuple(filter(None, (_name(each) for each in people if each.get("contrib-type", "author") == "author"))),
        year=min(years, default=None),
        doi=doi_in(ids.get("doi", "")),
        licence=licence_in(_notice(meta)),
        # Other publishers' numbers can look like arXiv's, so a name counts only for an article with no DOI.
        arxiv=arxiv_in(ids.get("arxiv") or ("" if "doi" in ids else stem)),
    )


def _kind(date: Element) -> str:
    return date.get("pub-type") or date.get("date-type") or ""


def _words(element: Element | None) -> str:
    return plain(written(element, _bare))


def _bare(element: Element) -> str | Around:
    return "" if element.tag in ("xref", "contrib-group", "aff", "email", "address") else in_text(element)


def _name(person: Element) -> str:
    name = next(person.iter("name", "string-name", "collab"), None)
    if name is None:
        return ""
    parts = [_words(name.find(part)) for part in ("given-names", "surname", "suffix")]
    return without_scripts(" ".join(filter(None, parts)) or _words(name))


def _notice(meta: Element) -> str:
    """The addresses in the article's licence, then its words. Older files have them in the copyright statement."""
    notices = [*meta.iterfind("permissions/license"), *meta.iterchildren("license")]
    notices += [*meta.iterfind("permissions/copyright-statement"), *meta.iterchildren("copyright-statement")]
    inside = (each for notice in notices for each in notice.iter())
    addresses = [value for each in inside for name, value in each.items() if name.endswith("href")]
    return " ".join([*addresses, *(plain(written(notice, _apart)) for notice in notices)])


def _apart(element: Element) -> Around:
    return ("", "") if element.tag in ("italic", "bold", "sc") else (" ", " ")
