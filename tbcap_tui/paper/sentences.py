"""Splits scholarly prose into sentences."""

import re
from functools import cache
from typing import Any

from tbcap_tui.paper.scripts import script

# These never end a sentence.
_ALWAYS_INSIDE = frozenset(
    """e.g i.e cf vs viz resp approx ca fig figs figg eqq eq eqs eqn eqns ref refs sec secs sect sects tab tabs ch chap
    tbl app thm lem prop def cor alg dr prof mr mrs ms st vol pp w.r.t s.t a.k.a suppl phys rev lett""".split()  # noqa: SIM905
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
