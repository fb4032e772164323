"""Splits scholarly prose into sentences, and tells them from headings and credits."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from tbcap_tui.paper.scripts import script

# These never end a sentence.
_ALWAYS_INSIDE = frozenset(
    """e.g i.e cf vs viz resp approx ca fig figs figg eqq eq eqs eqn eqns ref refs sec secs sect sects tab tabs ch chap
    tbl app thm lem prop def cor alg dr prof mr mrs ms st vol pp w.r.t s.t a.k.a suppl phys rev lett
    cv cvs subsp ssp""".split()  # noqa: SIM905
)
# These end one only before a capitalised word.
_MOSTLY_INSIDE = frozenset(
    """al etc no nos inc ltd co jr max min avg std dev var exp est coef coeff corr incl excl num obs acc
    i.i.d a.e a.s a.u r.h.s l.h.s d.o.f w.l.o.g c.l r.m.s s.d s.e u.s u.k ph.d""".split()  # noqa: SIM905
)
_LAST_WORD = re.compile(r"([^\s(\[“]*)\.$")
_STARTS_WITH_CAPITAL = re.compile(r"[“\"‘]?[A-Z][a-z]*\b(?![.(])")
_INITIAL = re.compile(r"[A-Z]\.")
_BEFORE_NAME = re.compile(r"(^|\(|(\b(by|thanks?|(thanks|due|grateful) to)|[A-Z][a-z]+( and|,)|\.) )[A-Z]\.$")
_ITEM_NUMBER = re.compile(r"\(?(\d+|[ivx]+|[a-z])\.")
_PLAIN_LOWER_WORD = re.compile(r"[a-z]{2,}[,.]?(\s|$)|[,;:)\].]")
_COMMON_OPENERS = "The|This|These|Those|That|We|Our|It|Its|In|On|For|As|At|An?|All|Each|Here|There|Then|Thus|If|Note"
_OPENER = re.compile(
    rf"({_COMMON_OPENERS}|However|When|While|Since|To|By|With|From|Both|See|Let|They|Table|Figure)[ ,]"
)
# Breaks that Punkt misses: after a footnote mark, and after what it takes for an initial or an ordinal.
_NOTE_MARK = script("^", "[0-9,–∗*†-]+")
_MISSED_BREAK = re.compile(rf"(?:(?<=[a-z)]\.)(?:{_NOTE_MARK}|\d\d?)|(?<=[\w}}′])\.) (?=[A-Z])")

LONGEST_HEADING = 28  # words
LONGEST_WEAK_HEADING = 10
_CREDIT = (
    r"acknowledge?ments?|funding|(financial|grant) (support|information|disclosures?)|disclosures?|declarations?"
    r"|(competing|conflicting)( financial)? interests?|conflicts? of interests?|duality of interests?"
    r"|(credit )?author(s|ship)?['’]?s? contributions?|contributorship|funding (sources?|information)"
)
_CREDITS_HEADING = re.compile(
    rf"((\d+|[IVX]+|[A-Z])\.? )?((declarations?|disclosures?|statements?|sources?|role) of (the )?)?(potential )?"
    rf"({_CREDIT})( statements?| disclosures?| declarations?|( and | & |/)(\w+ of )?({_CREDIT}|support))? ?[.:]?",
    re.I,
)
_WORK = r"(work|research|study|project|paper|article|trial|publication)"
_CREDITS = re.compile(
    r"(We|I|The authors?|They)( \w+){0,5} (thanks?|grateful (to|for)|thankful|indebted|our (\w+ )?gratitude)\b(?! to)"
    r"|(We|I|The authors?)( \w+){0,4} acknowledges?\b(?! that)"
    r".{0,80}\b(support|funding|grant|help|assistance|discussion)"
    rf"|(This|The|Our) (\w+ )?{_WORK} (was|is|has been) (\w+ ){{0,2}}(funded|financed|sponsored|supported)"
    r",? (\w+,? ){0,2}(by|through|under) (an? )?(the )?([A-Z]|grant|fund|research grant)"
    rf"|This {_WORK} (has |did )?(not )?received? .{{0,30}}(funding|grant)"
    r"|[A-Z][\w.-]* ?[A-Z][\w.,-]*( (and )?[A-Z][\w.,-]*){0,6} (is|was|are|were) (\w+ )?(supported|funded) "
    r".{0,90}\b([Gg]rants?|[Ff]ellowship|[Ss]cholarship|Foundation)\b"
    r"|(The|All|No|None of the)( \w+){0,2} (authors?|funders?)\b.{0,120}"
    r"(conflicts? of interest|competing (\w+ )?interest|no role in|approved the (\w+ )?(manuscript|version))"
    r"|No (\w+ )?(competing interest|conflicts? of interest)"
)
_NAMED_PART = re.compile(
    r"(?:Abstract|Background|Introduction|Objectives?|Aims?|Purpose|(?:(?:Materials?|Patients) and )?[Mm]ethods?"
    r"|Results?|Findings|Discussion|Conclusions?)(?:: |\.?—|\.$)(?![a-z]+\b)"
)
_NAMES_A_FLOAT = re.compile(r"^Fig\w*\.? ?\d|^Tab\w*\.? ?[A-Z]?[\dIVX]")
_KEYWORDS = re.compile(r"(Key ?words|Index Terms) ?[:—–]", re.I)


def is_credits_heading(heading: str) -> bool:
    """Of acknowledgements, funding, competing interests or the authors' contributions."""
    return len(heading) < 80 and bool(_CREDITS_HEADING.fullmatch(heading))


def gives_credit(text: str) -> bool:
    """Whether it opens as such a section's text does, whose heading can be missing, or on the page before."""
    name, colon, _ = text[:80].partition(":")
    return bool(_CREDITS.match(text)) or (bool(colon) and is_credits_heading(name))


def is_run_in_heading(lead: str, after: str, *, is_strong: bool) -> bool:
    """Whether a paragraph's first words, in a type of their own, are no part of its first sentence.

    Bold is strong. Italics also set names and stress, so they need a stop.
    """
    if is_credits_heading(lead):
        return not after[:1].islower()
    if not lead or len(lead.split()) > (LONGEST_HEADING if is_strong else LONGEST_WEAK_HEADING):
        return False
    if lead.endswith((",", ";")) or _NAMES_A_FLOAT.search(lead) or _KEYWORDS.match(lead):
        return False
    if lead.endswith((".", ":", "?")) or after.startswith((". ", ": ")):
        is_name = bool(re.search(r"\b([A-Z]|al|spp?)\.$", lead)) and not is_strong
        return not is_name and not _PLAIN_LOWER_WORD.match(after.lstrip(".: "))
    return is_strong and bool(_STARTS_WITH_CAPITAL.match(after))


def prose_among(sentences: Sequence[str], with_credits: bool = False) -> list[str]:
    """Of a passage between two headings: without credits, keywords, and the names of an abstract's parts."""
    credits = [] if with_credits else [at for at, each in enumerate(sentences) if gives_credit(each)]
    kept = [each for at, each in enumerate(sentences) if at not in credits]
    if credits and len(kept) <= 2 * (len(credits) - 1):  # those after them are credits too, in rarer words
        kept = kept[: credits[0]]
    kept = [each[name.end() :] if (name := _NAMED_PART.match(each)) else each for each in kept]
    return [each for each in kept if each and not _KEYWORDS.match(each)]


def split_sentences(text: str) -> tuple[str, ...]:
    text = " ".join(text.split())
    starts = {start for start, _ in _punkt().span_tokenize(text)}
    starts.update(found.end() for found in _MISSED_BREAK.finditer(text))
    sentences, begun = [], 0
    for start in sorted(starts):
        if start > begun and text[start - 1] == " " and _is_break(text, begun, start):
            sentences.append(text[begun : start - 1])
            begun = start
    return (*sentences, text[begun:]) if text else ()


def _is_break(text: str, begun: int, start: int) -> bool:
    before, after = text[max(begun, start - 40) : start - 1], text[start : start + 40]
    if _ITEM_NUMBER.fullmatch(before) or before.endswith(". . ."):
        return False
    last = _LAST_WORD.search(before)
    word = last[1] if last else ""
    if word.lower() in _ALWAYS_INSIDE:
        return word in ("ms", "sec") and bool(_OPENER.match(after))
    if word == "al" or re.fullmatch(r"([A-Z]\.-?)*[A-Z]", word):
        return bool(_OPENER.match(after)) or (len(word) == 1 and not _may_be_initial(before, after))
    if word.lower() in _MOSTLY_INSIDE or word.endswith("."):
        is_glossed = len(before.rpartition(";")[2].split()) < 3 and not _OPENER.match(after)  # "Lot No. Batch number"
        return bool(_STARTS_WITH_CAPITAL.match(after)) and not is_glossed
    return not _PLAIN_LOWER_WORD.match(after)


def _may_be_initial(before: str, after: str) -> bool:
    """Whether a lone capital begins a name, as in "by J. Smith", and does not end a phrase, as in "Table I."."""
    if not _STARTS_WITH_CAPITAL.match(after) or _INITIAL.match(after):
        return bool(_INITIAL.match(after))
    return bool(_BEFORE_NAME.search(before)) and not re.match(r"\w+ly\b", after)


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    return PunktSentenceTokenizer()
