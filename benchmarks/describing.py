"""python -m benchmarks.describing JOURNALS [--sealed]

How well a PDF alone describes its paper, against the publisher's XML. JOURNALS holds `papers.zip`, `jats.zip` and
`articles.json`. Lists every miss of the open articles. With `--sealed` it gives the figures of the others, and no more.
"""

import json
import re
import sys
import zipfile
from collections import Counter
from pathlib import Path

from lxml import etree

from tbcap_tui.paper.labels import label_of, place_labelled
from tbcap_tui.sources.pdf.describing.sections import sections_of
from tbcap_tui.sources.pdf.describing.spelling import key_of
from tbcap_tui.sources.pdf.document import Document
from tbcap_tui.sources.pdf.results import PAGES_PER_CALL

PARSER = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)


def words(element):
    return "" if element is None else " ".join("".join(element.itertext()).split())


def licence_of(meta):
    """Its terms and version, found without the code that is measured: by the address, and else by the words."""
    notice = " ".join(etree.tostring(each, encoding="unicode") for each in meta.iterfind("permissions"))
    if found := re.search(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)", notice):
        return set(found[1].upper().split("-")), found[2]
    limits = {"NC": "non-?commercial", "ND": "no-? ?deriv", "SA": "share-? ?alike", "BY": "attribution|CC.BY"}
    return {term for term, pattern in limits.items() if re.search(pattern, notice, re.I)}, None


def sections_in(root):
    labels = {wrap.get("id"): place_labelled(words(wrap.find("label"))) for wrap in root.iter("table-wrap")}
    sections = {}
    for link in root.xpath("body//xref[@ref-type='table'][not(ancestor::table-wrap or ancestor::fig)]"):
        titles = [title for title in map(words, link.xpath("ancestor::sec/title")) if title]
        for place in filter(None, map(labels.get, link.get("rid", "").split())):
            sections.setdefault(label_of(place), re.sub(r"^[\d.]+\s", "", titles[-1]) if titles else None)
    return {label: title for label, title in sections.items() if title}


def same_person(printed, name):
    """Print and markup differ in middle names and initials."""
    surname, given = key_of(words(name.find("surname"))), key_of(words(name.find("given-names")))
    return (
        surname in key_of(printed)
        and key_of(printed).startswith(given[:1])
        and len(key_of(printed)) <= len(surname + given) + 4
    )


def verdicts(data, markup, stem):
    """Each is a figure's name, whether it is right, what was found, and what the markup has."""
    document, root = Document(data), etree.fromstring(markup, PARSER)
    opening, pages = document.begin("tables", stem, stem)
    pages += document.read([*range(PAGES_PER_CALL, opening.pages)], opening.style, "tables", stem)
    found, meta = opening.description, root.find("front/article-meta")
    doi = words(meta.find("article-id[@pub-id-type='doi']"))
    yield "doi", (found.doi or "").lower() == doi.lower(), found.doi, doi
    title, subtitle = (words(meta.find(f"title-group/{tag}")) for tag in ("article-title", "subtitle"))
    yield "title", key_of(found.title or "") in (key_of(title), key_of(title + subtitle)), found.title, title
    spaced = [[key_of(word) for word in re.split(r"[\s‐‑–—-]+", each)] for each in (found.title or "", title)]
    yield "title, word by word", spaced[0][: len(spaced[1])] == spaced[1], found.title, title
    terms, version = licence_of(meta)
    own_terms = set(re.findall("BY|NC|ND|SA", found.licence or ""))
    is_right = bool(found.licence) and own_terms == terms
    yield "licence's terms", is_right, found.licence, terms
    own_version = re.search(r"\d\.\d|$", found.licence or "")[0]
    yield "licence with its version", is_right and version in (None, own_version), found.licence, version
    yield "licence no freer", not found.licence or own_terms >= terms, found.licence, terms
    names = meta.xpath("contrib-group/contrib[@contrib-type='author']/name")
    is_right = len(names) == len(found.authors) and all(map(same_person, found.authors, names))
    yield "authors", is_right, found.authors, [" ".join(name.itertext()) for name in names]
    years = {int(year) for year in meta.xpath("pub-date[not(starts-with(@pub-type, 'pmc'))]/year/text()")}
    yield "year", found.year in years, found.year, years
    sections = sections_of(opening, pages)
    for label, heading in sections_in(root).items():
        yield "section", key_of(sections.get(label, "")) == key_of(heading), sections.get(label), f"{label}: {heading}"


def main(folder, *flags):
    sealed, counts = "--sealed" in flags, {}
    articles = json.loads(Path(folder, "articles.json").read_text())
    with zipfile.ZipFile(Path(folder, "papers.zip")) as papers, zipfile.ZipFile(Path(folder, "jats.zip")) as jats:
        markup = {Path(name).stem: name for name in jats.namelist()}
        for name in papers.namelist():
            stem = Path(name).stem
            if stem in articles and articles[stem]["sealed"] == sealed:
                for figure, is_right, found, known in verdicts(papers.read(name), jats.read(markup[stem]), stem):
                    counts.setdefault(figure, Counter())["right" if is_right else "wrong" if found else "none"] += 1
                    if not is_right and not sealed:
                        print(f"{stem}: {figure}: {found!r}, not {known!r}")
    for figure, count in counts.items():
        share = count["right"] / count.total()
        print(f"{figure}: {share:.3f} of {count.total()} ({count['wrong']} wrong, {count['none']} not given)")


if __name__ == "__main__":
    main(*sys.argv[1:])
