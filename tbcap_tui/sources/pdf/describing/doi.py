"""A paper's own DOI, among those of its tables, its data and the works that it cites."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from tbcap_tui.sources.pdf.describing.spelling import key_of

FIRST_PAGES = 4  # those on which a running head is sought
REACH = 350  # characters before a DOI
# The weights of the cues. A DOI needs a sum over zero.
STATED, TO_CITE, REPEATED, ANNOUNCED, ON_FIRST_PAGE, CITED = 6, 4, 3, 2, 1, -3

_START = re.compile(r"10(?: ?\r\n)?\.(?: ?\r\n)?\d{4,9} ?(?:\r\n)?/(?: ?\r\n| (?=\S*\d))?")
_PIECE = re.compile(r"(?:[\w./:;()<>+-]|\[\d+:\w+\])+", re.A)
_SIGNS = {
    **dict.fromkeys(map(ord, "\ufffe\x02‐‑–−"), "-"),
    **dict.fromkeys((0xAD, 0x200B, 0x2060)),
    0xFB01: "fi",
    0xFB02: "fl",
}
# Zenodo, Dryad, figshare, OSF, Mendeley Data, Dataverse, PANGAEA, GBIF, protocols.io, the funders' registry and arXiv.
_OF_OTHERS = re.compile(r"10\.(?:5281|5061|6084|17605|17632|7910|1594|15468|17504|13039|48550)/")
_OF_A_PART = re.compile(
    r"(?:\.[tgse]\d{3}|/(?:table|fig|supp)-\d+|/-/DC\w+|\.d\d{4,}|-supplement|(?<=life\.\d{5})\.\d{3})$", re.I
)
_PLACEHOLDER = re.compile(r"(?i)x{4}|n{5}|/0+$|1122445\.1122456|\.DOI$")
_LABEL = re.compile(r"\W*(?i:doi\W*)?(?:https?://)?(?:(?:dx\.)?doi\.org/)?")
_LEADS_ON = re.compile(r"(?:\b(?:at|from|in|on|under|via|to|see|the|doi|DOI)|[:(/]) ?$")
_ANNOUNCES = re.compile(
    r"(?i:citation:|cite as|reference format|link to this|digital object identifier|(?:received|accepted)\W+\w+\W+\d)"
    r"|©|Copyright|ISSN"
)
_CORRECTS = r"(?i:(?:correction|erratum|reply|response) to|comment\w* on|refers to|original (?:article|version))"
# In a sentence, and so not in the name of a journal such as "Kettle Data".
_CITES = re.compile(
    rf"{_CORRECTS}|\b(?:data\w*|Data\w* (?:[Aa]vail|are|is|from)|[Cc]ode|software|deposited|[Rr]epository|[Ss]ee"
    r"|[Pp]reprint|related|companion|previous|earlier|conference version)"
)
_REFERENCE = re.compile(
    r"(?m)^(?:\[\d+\]|\d{1,3}\.? ?[A-Z][\w.]*,? [A-Z])|\b[A-Z]\.,? \((?:19|20)\d\d\)|et al\.?,? \(?\d{4}"
)


class Printed(NamedTuple):
    spellings: list[str]  # the likeliest first. There are two where it reaches a line's end
    page: int
    before: str
    after: str


def doi_of(pages: Sequence[str], stated: str, links: Sequence[str], title: str | None) -> str | None:
    numbers = dict.fromkeys([*range(min(len(pages), FIRST_PAGES)), len(pages) - 1])
    printed = [each for number in numbers for each in _printed(pages[number], number)]
    own = [each.spellings[0] for each in _printed(stated, -1)]
    whole = [*own, *(each.spellings[0] for each in _printed(unquote(" ".join(links)), -1))]
    known = {doi.lower() for doi in whole} | {each.spellings[0].lower() for each in printed if len(each.spellings) == 1}
    spelt = {doi.lower(): doi for doi in own}
    scores = Counter(dict.fromkeys(spelt, STATED))
    cues: dict[str, set[int]] = {}
    on_pages: dict[str, set[int]] = {}
    for each in printed:
        doi = max((doi for doi in each.spellings if doi.lower() in known), key=len, default=each.spellings[0])
        spelt[doi.lower()] = doi
        on_pages.setdefault(doi.lower(), set()).add(each.page)
        cues.setdefault(doi.lower(), set()).add(_weight(each, title))
    for doi, weights in cues.items():
        is_repeated = len(on_pages[doi] - {len(pages) - 1}) > 1  # the last page can list what the first one cites
        scores[doi] += max(weights) + REPEATED * is_repeated
    usable = (doi for doi, score in scores.most_common() if score > 0)
    return next((spelt[doi] for doi in usable if not _OF_OTHERS.match(doi) and not _PLACEHOLDER.search(doi)), None)


def _weight(printed: Printed, title: str | None) -> int:
    *earlier, line = printed.before.split("\r\n")
    is_alone = bool(_LABEL.fullmatch(line))
    runs_on = _LEADS_ON.search(earlier[-1]) if earlier and is_alone else line[:1].islower()
    sentence = f"{earlier[-1]} {line}" if earlier and runs_on else line
    has_title = bool(title) and key_of(title or "")[-30:] in key_of(printed.before)
    if re.search(r"(?is)(?:cite this|to cite)(?!.*\b10\.\d{4})", printed.before):
        return TO_CITE
    if is_alone and printed.after.startswith("Cite this"):
        return ANNOUNCED
    if has_title and printed.page < 2:
        return CITED if re.search(_CORRECTS, sentence) else ANNOUNCED + ON_FIRST_PAGE * (not printed.page)
    if _CITES.search(sentence[-120:]):
        return CITED
    if printed.page:
        return 0
    if _ANNOUNCES.search(printed.before):
        return ANNOUNCED + ON_FIRST_PAGE
    is_reference = _REFERENCE.search("\n".join([*earlier[-2:], line])) and not (is_alone and "DOI" in line)
    return CITED if is_reference else ON_FIRST_PAGE


def _printed(text: str, page: int) -> Iterator[Printed]:
    if not _START.search(text):
        return
    text = text.translate(_SIGNS)
    for start in _START.finditer(text):
        piece = _PIECE.match(text, start.end())
        if not piece or text[start.start() - 1 : start.start()].isdigit():
            continue
        spellings, is_sure = ["".join(start[0].split()) + piece[0]], True
        while (gap := re.compile(r" ?\r\n").match(text, piece.end())) and len(spellings) < 4:
            if not (piece := _PIECE.match(text, gap.end())) or re.match(r"https?:|www\.|doi|10\.\d{4}", piece[0], re.I):
                break
            head = spellings[0] if is_sure else spellings[-1]
            is_sure = is_sure and _goes_on(head, piece[0], text[piece.end() : piece.end() + 2])
            spellings.insert(0 if is_sure else len(spellings), head + piece[0])
        if re.search(r"/.*\d", spellings[0]):
            before, end = text[max(start.start() - REACH, 0) : start.start()], start.start() + len(spellings[0])
            yield Printed([*map(_trimmed, spellings)], page, before, text[end : end + 20].lstrip())


def _goes_on(head: str, tail: str, after: str) -> bool:
    """Whether the first word of the next line is the rest of a DOI, where nothing else tells."""
    if head[-1] in "-_/(" or re.match(r"[./]\w", tail) or not re.search(r"/.*\d", head):
        return True
    is_alone = not after.strip() or tail[-1] == "."
    is_number = re.fullmatch(r"\d{1,2}\.?|\d{4}-\d{3}[\dX]\S*", tail)  # of a page or a section, or an ISSN
    if is_number or not re.search(r"\d", tail) or not re.match(r"[\da-z.-]", tail):
        return False
    return (is_alone or len(tail) > 4) if head[-1] == "." else is_alone and not tail.isdigit()


def _trimmed(doi: str) -> str:
    doi = doi.rstrip(".;:/-(")
    while doi[-1] in ")>" and doi.count(doi[-1]) > doi.count("(" if doi[-1] == ")" else "<"):
        doi = doi[:-1].rstrip(".;:")
    return _OF_A_PART.sub("", doi)
