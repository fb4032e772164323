"""Phrases for a title, from the sentences that cite a table, their heading and the paper's title."""

import re
from collections.abc import Iterator

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import NOUN_PHRASE, NOUNS, THIS_TABLE, Parsed, parsed
from tbcap_tui.captioning.inputs.tidying import without_citations
from tbcap_tui.captioning.titles.phrase import Phrase
from tbcap_tui.paper.labels import citations_in, cites

_LONGEST, _LONGEST_CONDITION = 32, 8  # words
_PHRASE, _NOUNS = re.compile(NOUN_PHRASE), re.compile(NOUNS)
_LISTS = re.compile(
    r"(?:show|list|report|present|giv|summari[sz]|illustrat|display|provid|contain|compar|depict|describ|detail|outlin"
    r"|tabulat|includ|represent|collect|compil|indicat|demonstrat|exhibit|record|highlight|see|seen|found|specifi"
    r"|synthesi[sz]|observ|explain|defin|enumerat|offer)"
    r"(?:e?[sdn]|e|ing)?"
)
# "Table 2 shows X", "In Table 2 we list X", "We list X in Table 2", "X is given in Table 2" and "X given in Table 2".
_SHOWS = re.compile(
    r"T(?:,?X)?,?X?[RV]*?(?P<verb>[VSNJ])(?:PT)?(?=[DJKNSG#RE])|X[RV]*?(?P<ours>[VNJ])(?:PT)?(?=[DJKNS#])"
)
_IS_SHOWN = re.compile(r"(?<![,X])(?P<is>,?V?R?AR?(?:[EJ]C)?)?(?P<verb>[EJV])R?(?:P[NS])?P(?:D?[NS]#?C)?D?T")
_PREAMBLE = re.compile(r"(?:[PRGXE][^,]*,)*")  # "In addition, " and "To test this, "
_ENDS_AN_OBJECT = re.compile(
    r",? (?:which|where|while|whereas|when|because|since|but|as (?:a result|shown|well as the)|respectively|i\.e|e\.g)\b"
    r"|,? and (?:\0|we|it|Fig|Tab|show|indicat|reveal|suggest|demonstrat)|, (?:\w+ing|with|and the|we|the)\b| ;| :|,? in \0"
)
_HAS_A_VERB = re.compile(r"(?<!that )\b(?:is|are|was|were|has|have|had|can|could|may|will|did|does|[Ww]e|\0)(?: |$)")
_ELSEWHERE = re.compile(
    r"[\0;]| :| The |\b(?:[Ff]ig\w*|Appendix|[Tt]ables?|[Ss]ec(?:tion)?|Eq\w*|above|below|such|former|latter)\b"
)
_LEADS = re.compile(
    r"(?i)^(?:(?:the|an?|all|both|our|some|several|many|most|more|further|other|only|a total) (?:of )?)+(?!.{0,2}$)"
)
_AMOUNT = re.compile(r"\d\.\d|\d ?%|[<>=±]|\b(?:fold|times|one|only)\b")
# A sentence's "in 2011" may hold for one row only.
_CONDITIONS = {"paper": {"in", "under", "during"}, "section": {"in", "under", "during", "on"}, "mention": {"under"}}
_TAKES_IN = re.compile(
    r"(?i)(?:increas|decreas|reduc|chang|differ|varia|improv|declin|involv|result|role|enrich|rich)\w*"
)
# What a table can hold, in any field.
_TABULATED = frozenset(
    terms("""
    results analysis characteristics comparison data details list summary overview statistics distribution frequency
    correlation coefficients association relationship effects differences changes values parameters properties content
    concentration composition levels rates number percentage proportion prevalence scores performance accuracy
    estimates activity profile sequences information measurements variance variation diversity expression ANOVA
    """)
)
_OF_ANY_PAPER = re.compile(
    r"(?i)(?:(?:\w+al|main|further|related|our|the|and|of|&) )*(?:(?:results?|discussions?|methods?|methodology"
    r"|materials?|introduction|background|conclusions?|experiments?|evaluations?|analys[ie]s|data|work|setup|overview"
    r"|appendix|findings|details|design|study|description|summary|specifications?|table|text|sections?)"
    r"(?: and| &| of|,)? ?)+"
)


def says_nothing(text: str) -> bool:
    """As "Results and discussion" does."""
    return bool(_OF_ANY_PAPER.fullmatch(text))


def of_mention(
    sentence: str, label: str | None, order: int, table_terms: set[str]
) -> tuple[list[Phrase], list[Phrase]]:
    """Its openings, and its conditions."""
    text, named = without_citations(sentence), 0
    for start, end, places in reversed([*citations_in(text)]):
        if label and cites(text[start:end], label):
            text, named = f"{text[:start]}{THIS_TABLE}{text[end:]}", len(places)
    own, cues = parsed(text), {"later_mention": float(order > 0), "of_several_tables": float(named > 1)}
    if named > 1 and "respectively" in text:
        return [], []  # it speaks of each in its turn
    if stated := _announced(own):
        return [Phrase(stated, "announced", cues, sentence)], []
    openings = []
    for kind, span in (("subject", _subject(own)), ("cited", _before_citation(own))):
        found = [*_openings(own, *span, kind, cues, sentence)] if span else []
        # A sentence can cite a table and be about anything.
        noun = set(terms(found[0].text)[-1:] if found else ())
        openings += found if noun and noun <= _TABULATED | table_terms else []
    return openings, [*_conditions(own, "mention", cues, sentence)]


def of_heading(heading: str, kind: str) -> tuple[list[Phrase], list[Phrase]]:
    """A heading that is a statement gives only conditions."""
    openings, conditions = [], list[Phrase]()
    for own in map(parsed, re.split(r"[:?] | [–—] |—", heading)):
        whole = _PHRASE.match(own.classes)
        if whole and not re.search("[AV]", own.classes) and not says_nothing(own.text(*whole.span())):
            openings += _openings(own, *whole.span(), kind, {}, heading)
        conditions += _conditions(own, kind, {}, heading)
    return openings, conditions


def _announced(own: Parsed) -> str | None:
    """What the sentence says that the table holds."""
    for text in (*_objects_of_showing(own), *_subjects_of_showing(own)):
        text = _LEADS.sub("", re.sub(r"\bthese\b", "the", text, flags=re.I)).rstrip(",")
        is_a_phrase = (
            re.fullmatch(r"(?:R?[JKNSG#E]).*", parsed(text).classes) and parsed(text).classes[-1] not in "DPCX"
        )
        if is_a_phrase and len(text.split()) <= _LONGEST and not (_HAS_A_VERB.search(text) or _ELSEWHERE.search(text)):
            return text
    return None


def _objects_of_showing(own: Parsed) -> Iterator[str]:
    for found in _SHOWS.finditer(own.classes):
        verb = own.words[max(found.start("verb"), found.start("ours"))]
        is_ours = own.words[found.start()].lower() == "we" and "PT" in own.classes
        if _LISTS.fullmatch(verb) and (found["verb"] or is_ours):
            phrase = _PHRASE.match(own.classes, found.end())
            if not (phrase and own.classes[phrase.end() : phrase.end() + 1] == "V"):
                opening = "comparison of " * verb.startswith("compar")
                yield opening + _ENDS_AN_OBJECT.split(own.text(found.end(), len(own.words)))[0]
            if phrase and not re.match("R?[AVJ]", own.classes[phrase.end() :]):
                yield own.text(*phrase.span())
    if found := re.search(rf"TP({NOUN_PHRASE})", own.classes):
        yield from [own.text(*found.span(1))] * (own.words[found.start() - 1].lower() == "see")


def _subjects_of_showing(own: Parsed) -> Iterator[str]:
    found = _IS_SHOWN.search(own.classes)
    if not (found and _LISTS.fullmatch(verb := own.words[found.start("verb")])):
        return
    opening, end = "comparison of " * verb.startswith("compar"), found.start()
    if found["is"]:
        preamble = _PREAMBLE.match(own.classes, 0, end)
        yield opening + own.text(preamble.end() if preamble else 0, end)
        if clause := re.match(r".*[AV].*?(?:,?C(?=D)|,C?|X)", own.classes[:end]):
            yield opening + own.text(clause.end(), end)
    else:
        yield from (own.text(*each.span()) for each in _NOUNS.finditer(own.classes, 0, end) if each.end() == end)


def _subject(own: Parsed) -> tuple[int, int] | None:
    """Of the clause that "we found that" or "to test this," only leads up to."""
    lead = re.match(rf"{_PREAMBLE.pattern}(?:[^,]*?[VE]X(?=[DJNS]))?(?:XR?V|XA)?", own.classes)
    phrase = _PHRASE.match(own.classes, lead.end() if lead else 0)
    return phrase.span() if phrase else None


def _before_citation(own: Parsed) -> tuple[int, int] | None:
    end = own.classes.find("T")
    return next((each.span() for each in _PHRASE.finditer(own.classes) if each.end() == end), None)


def _openings(own: Parsed, start: int, stop: int, kind: str, cues: dict[str, float], passage: str) -> Iterator[Phrase]:
    """The phrase, and its beginnings. It ends before what judges or measures."""
    if judging := re.match(r"D?R?K[JK]*", own.classes[start:stop]):
        start += judging.end()
    for end in (each.end() for each in _NOUNS.finditer(own.classes, start, stop)):
        text = _LEADS.sub("", own.text(start, end))
        if end - start > _LONGEST or re.match("D?#|.*K", own.classes[start:end]) or not _is_plain(text):
            return
        # "The effect of heat" is not whole without its "on yield".
        needs_more = end < stop and (own.words[end] in ("of", "between", "to", "on") or own.classes[end] != "P")
        yield Phrase(text, kind, {**cues, "cut_short": float(end < stop), "needs_more": float(needs_more)}, passage)


def _conditions(own: Parsed, kind: str, cues: dict[str, float], passage: str) -> Iterator[Phrase]:
    """Where, or under what. "An increase in yield" names no place."""
    for found in re.finditer(rf"(?<!P)P(?=({NOUNS})(?:[T,AVP]|$))", own.classes):
        at, end, preposition = found.start(), found.end(1), own.words[found.start()].lower()
        text = f"{preposition} {own.text(at + 1, end)}"
        is_governed = at > 0 and _TAKES_IN.fullmatch(own.words[at - 1])
        opens_a_clause = re.search("[AV]", own.classes[:at]) and own.classes[end : end + 1] in ("A", "V")
        is_sound = "K" not in found[1] and end - at <= _LONGEST_CONDITION and at > 0 and _is_plain(text)
        is_sound = is_sound and "of" not in own.words[end : end + 1] and "to" not in own.words[end : end + 1]
        if (
            preposition in _CONDITIONS[kind]
            and is_sound
            and not (is_governed or opens_a_clause or says_nothing(text[3:]))
        ):
            yield Phrase(text, f"condition of {kind}", {**cues, f"opens {preposition}": 1.0}, passage)


def _is_plain(text: str) -> bool:
    return not (_AMOUNT.search(text) or _ELSEWHERE.search(text))
