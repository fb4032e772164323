"""Who a paper is, and which licence a notice states."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

# In characters.
MOST_NOTICE = 30_000
NOTICE = 700  # how far a notice can go on
TERSE = 50  # the words before a name that stands by itself
REACH = 260  # how far before a licence's name its subject can stand
CREDIT_REACH = 400  # a credit such as "Reproduced from" can quote the whole notice of another paper


class Description(NamedTuple):
    title: str | None = None
    authors: tuple[str, ...] = ()  # given names first
    year: int | None = None
    doi: str | None = None
    url: str | None = None  # where the source states one. Else `names.address_of` derives it
    licence: str | None = None  # as `licence_in` names it
    arxiv: str | None = None  # as DocBank spells it: with no version and no slash


class _Mention(NamedTuple):
    start: int
    end: int
    terms: frozenset[str]  # of BY, NC, ND and SA. CC0 has none
    version: str | None
    is_cut: bool  # more terms may have followed


# A line can break anywhere in a name or an address, so these are sought in the text without spaces and hyphens.
_VERSION = r"(?P<version>[1-4]\.[05])?"
_TERM = r"noncom+ercial|noderiv(?:ative)?s?(?:works)?|sharealike"
_SQUEEZED_NAME = (
    r"(?:commons\.org/licen[sc]es/(?P<codes>by(?:nc|nd|sa)*)(?P<closed>[/).,;]|$)?"
    r"|(?P<zero>commons\.org/publicdomain/zero/|commons(?:zero|publicdomaindedication))"
    rf"|(?:commons(?:licen[sc]e|\(?cc\)?|by|[(:,“\"'‘]|[1-4]\.[05]|international|{_TERM})*attribution"
    rf"|attribution(?={_TERM}|[1-4]\.[05](?:international|unported|generic)))"
    rf"(?P<words>(?:[,/(&]?(?:and)?(?:{_TERM}|(?:nc|nd|sa)(?=nc|nd|sa|lic|[\d)])))*)"
    rf"(?:licen[sc]e)?[,(]?(?:v\.?|version)?){_VERSION}"
)
_SHORT_NAME = (
    r"(?<![\w/])(?:(?:CC|Commons)[ _-]{0,3}B ?Y|(?i:cc[_-]by)|BY(?=[ -]{1,3}(?:NC|ND|SA)\b))"
    r"(?P<codes>(?:[ _/,-]{0,3}(?:N ?C|N ?D|S ?A)|[_-] ?(?i:nc|nd|sa))*)(?![A-Za-z])(?P<cut>-(?! ?\d))?"
    rf"\)?(?: (?i:licen[sc]e))?[ ,_-]{{0,2}}(?:v\.? ?|version )?{_VERSION}|(?<![\w/])(?P<zero>CC ?0)(?!\w|\.\d)"
)
# Limits in plain words, also without spaces and hyphens.
_LIMITS = {
    "NC": r"noncom+ercial|not(?:be)?(?:\w{0,40}or)?used?(?:\w{0,20}for)?commercial|notforcommercial|nocommercial"
    r"|forcommercial(?:re)?use,?(?:please)?contact|commercial(?:re)?use\w{0,20}(?:notpermitted|prohibited)",
    "ND": r"noderiv|no(?:modifications?|adaptations?)|not(?:be)?(?:altered|changed|modified)|passedalongunchanged"
    r"|nothavepermission\w{0,30}toshareadapted",
    "SA": r"sharealike|underthe(?:identical|same)(?:terms|licen[sc]e)|sameor(?:a)?(?:similar|identical)licen[sc]e",
}
# Whose licence it is. These patterns are left to `re` to compile, as most commands never need them.
_OF_THE_PAPER = (
    r"(?i:(?<!\bin )(?<!\bof )(?<!with )(?<!from )(?<!\bto )(?<!\bby )(?<!\bfor )"
    r"th(?:is|e) (?:open[ -]?access )?"
    r"(?:article|work|paper|text|chapter|publication|preprint|manuscript|report|thesis|document|journal)"
    r"(?: and [\w ]{3,40}?)?(?: ©.{0,80}?)? (?:is|are|has been|was) (?:\w+ ){0,2}?"
    r"(?:an? open|open|licen[sc]|distrib|publish|available|under|released|subject|dedicated)"
    r"|this is (?:an open[ -]{0,2}access|distributed))"
)
_OF_A_PART = (
    r"(?i:\b(?:data(?:sets?|bases?)?|metadata|code|software|models?|corpus|images?|figures?|figs?|photo(?:graph)?s?"
    r"|icons?|maps?|illustrations?|supplementary)\b)"
)
_OF_A_CAPTION = r"\b(?:Fig(?:ure)?|FIG(?:URE)?)\.? ?\d+(?::|\.? [A-Z|])|(?:Photo|Image)\w*(?::| by| credit)"
_OF_A_DRAFT = r"(?i:accepted (?:manuscript|version)|manuscript version)"  # as funders require
_OF_THE_RIGHTS = r"©|(?i:copyright|open[ -]?access|licensee|re-?use permitted|copy of th\w+ licen)"
_BORROWED = r"(?:reproduced|adapted|reprinted|redrawn|modified|taken)"
_CREDIT = (
    rf"(?=[A-Z])(?i:{_BORROWED}) (?:from|with|under)"
    rf"|{_BORROWED} (?:with permission|under|from (?:\[|[Rr]ef|http|[A-Z]))"
    r"|[Cc]ourtesy of|(?<!ing )(?:Credit|Source):"
)
_SENTENCE_END = r"[.!?] (?=[A-Z©])(?!N[CD]|SA\b|CC\b)"
_PLAIN = {**dict.fromkeys(map(ord, "\x02\xad\ufffe‐‑‒–—−"), "-"), **dict.fromkeys((0x200B, 0x2060, 0xFEFF))}


def licence_in(text: str, *, in_page: bool = False) -> str | None:
    """The short name, such as "CC BY-NC 4.0", of the licence that a notice or an address states. Never a freer one.

    `in_page` says that the text is not all notice, so that a licence must be said to be the paper's.
    """
    if len(text) > MOST_NOTICE:
        return None
    text = text.translate(_PLAIN).replace("\n©", "\n. ©")  # a page's foot can follow half a sentence
    text = " ".join(unicodedata.normalize("NFKC", text).replace("İ", "I").split())
    whose = {mention: _whose(mention, text, in_page) for mention in _mentions(text)}
    own = [mention for mention in whose if whose[mention] == "paper" and not mention.is_cut]
    if not own or "allrightsreserved" in _squeezed(text):
        return None
    # What may be the paper's grants nothing, but its limits hold.
    heeded = [mention for mention in whose if whose[mention] != "other"]
    if any(mention.is_cut for mention in heeded) and not any(each.version or len(each.terms) > 1 for each in own):
        return None
    notice = _squeezed("|".join(_notice_around(own, text)) if in_page else text)
    terms = {term for mention in heeded for term in mention.terms}
    terms |= {term for term, words in _LIMITS.items() if re.search(words, notice)}
    if not terms:
        return "CC0 1.0"
    name = "CC BY" + "-NC" * ("NC" in terms) + ("-ND" if "ND" in terms else "-SA" * ("SA" in terms))
    versions = {mention.version for mention in own if mention.terms and mention.version}
    return f"{name} {versions.pop()}" if len(versions) == 1 else name


def notices_in(page: str) -> Iterator[str]:
    """The passages such as "This article is licensed...", each with what stands before it, which can be a credit."""
    text = " ".join(page.translate(_PLAIN).split())
    for found in re.finditer(_OF_THE_PAPER, text):
        end = text.find(". ", found.start() + NOTICE)  # never within a name
        yield text[max(found.start() - CREDIT_REACH, 0) : end + 1 or None]


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "").replace("-", "")


def _mentions(text: str) -> Iterator[_Mention]:
    for found in re.finditer(_SHORT_NAME, text):
        terms = [] if found["zero"] else re.findall("BY|NC|ND|SA", _squeezed(f"BY{found['codes']}").upper())
        yield _Mention(*found.span(), frozenset(terms), found["version"], bool(found["cut"]))
    places = [at for at, character in enumerate(text) if character not in " -"]
    for found in re.finditer(_SQUEEZED_NAME, _squeezed(text)):
        start, end = places[found.start()], places[found.end() - 1] + 1
        codes = f"by {found['codes'] or ''} {re.sub(f'{_TERM}|and', ' ', found['words'] or '')}"
        terms = [] if found["zero"] else re.findall("BY|NC|ND|SA", codes.upper())
        terms += [term for term, words in _LIMITS.items() if re.search(words, found[0])]
        is_open_ended = bool(found["codes"]) and not found["closed"] and not re.match(" (?:This|Licen)", text[end:])
        is_cut = not found["version"] and (is_open_ended or text[end : end + 1] == "-")
        yield _Mention(start, end, frozenset(terms), found["version"], is_cut)


def _notice_around(mentions: list[_Mention], page: str) -> Iterator[str]:
    """Without the sentences of the abstract that may follow, in which something "was not changed"."""
    for mention in mentions:
        for sentence in re.split(_SENTENCE_END, page[max(mention.start - REACH, 0) : mention.end + NOTICE]):
            if re.search(
                "(?i)licen[sc]|commons|permi[ts]|commercial (?:re-?)?use|commercially|the work|cited|CC.BY", sentence
            ):
                yield sentence


def _whose(mention: _Mention, text: str, in_page: bool) -> Literal["paper", "other", "unsure"]:
    """By the subject of its sentence, and else by what stands before that."""
    start, ends = max(mention.start - REACH, 0), re.compile(_SENTENCE_END)
    begun = max((end.end() for end in ends.finditer(text, start, mention.start + 1)), default=start)
    before, lead = text[start : mention.start], text[begun : mention.start]
    sentence = lead + ends.split(text[mention.start : mention.end + REACH])[0]
    is_credited = re.search(_CREDIT, text[max(mention.start - CREDIT_REACH, 0) : mention.start])
    if not mention.terms and re.search(r"(?i)data\b|waiver", sentence):
        return "other"
    if re.search(_OF_A_DRAFT, sentence):
        return "unsure"
    if re.search(_OF_THE_PAPER, lead):
        return "unsure" if is_credited else "paper"
    if is_credited or re.search(_OF_A_PART, lead):
        return "unsure" if re.search(r"(?i)(?<!in this )\b(?:article|text)\b", lead) else "other"
    if re.search(_OF_A_CAPTION, before):
        return "unsure"
    is_terse = len(lead) < TERSE or re.search("(?i)under|licen[sc]|visit|http", lead[-TERSE:])
    if is_terse and re.search(f"{_OF_THE_PAPER}|{_OF_THE_RIGHTS}", before):
        return "paper"
    if re.search(rf"{_OF_A_PART}|et al|\(\d{{4}}\)|\[\d+\]", before) and not in_page:
        return "unsure"
    is_notice = re.fullmatch(
        r"(?:.*[\d.] )?(?:Licen[sc]ed|Published|Distributed) (?:by .* )?under (?:\w+ ){0,6}\S*", lead
    )
    return "paper" if is_notice or not in_page else "unsure"


def limits_of(licence: str | None) -> set[str]:
    """Those of NC, ND and SA that a licence's short name has."""
    return {"NC", "ND", "SA"}.intersection(re.split(r"[\s-]", (licence or "").upper()))
