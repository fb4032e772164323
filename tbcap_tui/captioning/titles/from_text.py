"""Phrases for a title, from the sentences that cite a table, their heading and the paper's title."""

import re
from collections.abc import Iterator

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.grammar import NOUN_PHRASE, NOUNS, THIS_TABLE, Parsed, is_a_verb, is_common, parsed
from tbcap_tui.captioning.inputs.tidying import NAMES_A_TABLE, own_part, without_citations
from tbcap_tui.captioning.titles.phrase import Phrase
from tbcap_tui.paper.labels import citations_in, cites

_LONGEST, _LONGEST_CONDITION, _FEWEST_IN_STUDY = 32, 8, 3  # words
_MOST_TABLES = 3  # of a sentence that says what each holds
_TWO_TABLES = re.compile(rf"{NAMES_A_TABLE.pattern}(?:,|,? and) {NAMES_A_TABLE.pattern}")
_PARTS = re.compile(r"[:?] (?![^(]*\))|\?$| [–—] |—")
_PHRASE, _NOUNS = re.compile(NOUN_PHRASE), re.compile(NOUNS)
_LISTS = re.compile(
    r"(?:show|list|report|present|giv|summari[sz]|illustrat|display|provid|contain|compar|depict|describ|detail|outlin"
    r"|tabulat|includ|represent|collect|compil|indicat|demonstrat|exhibit|record|highlight|see|seen|found|specifi"
    r"|synthesi[sz]|observ|explain|defin|enumerat|offer|mention|characteri[sz]|summari|quantifi)"
    r"(?:e?[sdn]|e|ing)?"
)
# "Table 2 shows X", "In Table 2 we list X", "We list X in Table 2", "X is given in Table 2" and "X given in Table 2".
_SHOWS = re.compile(
    r"T(?:,?X)?,?X?[RV]*?(?P<verb>[VSNJ])(?:PT)?(?=[DJKNSG#RE])|X[RV]*?(?P<ours>[VNJ])(?:PT)?(?=[DJKNS#])"
)
_IS_SHOWN = re.compile(r"(?<![,X])(?P<is>,?V?R?AR?(?:[EJ]C)?)?(?P<verb>[EJV])R?(?:P[NS])?P(?:D?[NS]#?C)?D?T")
_RELATES = re.compile(
    rf"T?(?P<is>A)?(?:[RK]C?)*(?P<verb>[VEJS])[RK]?(?P<link>P?)(?P<object>{NOUNS}(?:P{NOUNS})??)(?=[TXP,]|$)"
)
_AFFECTS = re.compile(
    r"(?:affect|influenc|increas|decreas|reduc|improv|enhanc|promot|inhibit|alter|rais|lower|suppress)(?:e?[sd]|e)?"
)
_LEAVES_OUT = re.compile(rf"(?:\b(?:not|never)|n[’']t) (?:be |been )?{_LISTS.pattern}\b|\b(?:omit|exclud|left out)")
_PREAMBLE = re.compile(r"(?:(?!XV)[PRGXE][^,]*,)*")  # "In addition, " and "To test this, "
_ENDS_AN_OBJECT = re.compile(
    r",? (?:which|where|while|whereas|when|because|since|but|as (?:a result|shown|well as the)|respectively)\b"
    r"|,? and (?:\0|we|it|Fig|Tab|show|indicat|reveal|suggest|demonstrat|report (?=the))"
    r"|, (?:\w+ing|with|and the|we|the)\b|,? (?:i\.e|e\.g|in \0|[;:])"
)
_HAS_A_VERB = re.compile(r"(?<!that )\b(?:is|are|was|were|has|have|had|can|could|may|will|did|does|[Ww]e|\0)(?: |$)")
_ELSEWHERE = re.compile(
    r"[\0;\[]| :| The |, and their |^[Ss]imilar |^\(|\b(?:[Ff]ig\w*|Appendix|[Tt]ables?|[Ss]ec(?:tion)?|Eq\w*|above"
    r"|below|such|former|latter|this(?! study| work| paper)|(?:first|last) (?:column|row))\b"
)
_LEADS = re.compile(
    r"(?i)^(?:(?:the|an?|all|both|our|some|several|many|most|more|further|other|only|a total) (?:of )?)+(?!.{0,2}$)"
)
_AMOUNT = re.compile(r"\d\.\d|\d ?%|[<>=±]|\b(?:fold|times|one|[Nn]one|only|increas\w+|decreas\w+)\b")
_ON_DATA = re.compile(
    r"\bon (?:the )?(?:[A-Z][\w+-]* ){1,3}(?:data ?set|benchmark|corpus|test set|task|environment)\b(?! and|, [A-Z])"
)
_CONDITIONS = {"in", "under", "during", "for"}
_TAKES_IN = re.compile(
    r"(?i)(?:increas|decreas|reduc|chang|differ|varia|improv|declin|involv|result|role|enrich|rich)\w*"
)
# What a table can hold, in any field.
TABULATED = frozenset(
    terms("""
    results analysis characteristics comparison data details list summary overview statistics distribution frequency
    correlation coefficients association relationship effects differences changes values parameters properties content
    concentration composition levels rates number percentage proportion prevalence scores performance accuracy
    estimates activity profile sequences information measurements variance variation diversity expression ANOVA
    ablation study experiments evaluation
    """)
)
_OF_ANY_PAPER = re.compile(
    r"(?i)(?:(?:(?:experiment|empiric|numeric|statistic|addition)al|main|tabulated|quantitative|detailed|further"
    r"|related|our|the|and|of|&) )*(?:(?:results?|discussions?|methods?|methodology"
    r"|materials?|introduction|background|conclusions?|experiments?|evaluations?|analys[ie]s|comparisons?|data|work"
    r"|setup|overview"
    r"|appendix|findings|details|design|study|description|summary|specifications?|table|text|sections?)"
    r"(?: and| &| of|,)? ?)+"
)


def says_nothing(text: str) -> bool:
    """As "Results and discussion" does."""
    return bool(_OF_ANY_PAPER.fullmatch(text))


def of_mention(sentence: str, label: str | None, order: int, table_terms: set[str]) -> list[Phrase]:
    """What it announces the table to be, or else its topic."""
    text, named = without_citations(own_part(sentence, label)), 0
    for start, end, places in reversed([*citations_in(text)]):
        if label and cites(text[start:end], label):
            text, named = f"{text[:start]}{THIS_TABLE}{text[end:]}", len(places)
    named += any(cites(pair[0], label or "") for pair in _TWO_TABLES.finditer(sentence))
    own, cues = parsed(text), {"later_mention": float(order > 0), "of_several_tables": float(named > 1)}
    if (
        (named > 1 and "respectively" in text)
        or len([*citations_in(sentence)]) > _MOST_TABLES
        or _LEAVES_OUT.search(text)
    ):
        return []  # it speaks of each table in its turn, or of what the table lacks
    if stated := _announced(own):
        return [Phrase(stated, "announced", cues, sentence)]
    topics = [*_relations(own, cues, sentence)]
    for kind, span in (("subject", _subject(own)), ("cited", _before_citation(own))):
        found = [*_topics(own, *span, kind, cues, sentence)] if span else []
        # A sentence can cite a table and be about anything, or about a part of it.
        if found and not TABULATED.isdisjoint(terms(found[0].text)[-1:]) and order < 2:
            topics += [each for each in found if set(re.findall(r"\b\d+\b", each.text)) <= table_terms]
    return topics


def of_section(heading: str) -> list[Phrase]:
    """Its topic."""
    found = list[Phrase]()
    for own in map(parsed, _PARTS.split(re.sub(r"^[\d.]+\. ", "", heading))):
        whole = _PHRASE.match(own.classes)
        if (
            whole
            and whole[0] != "G"
            and not re.search("[AV]", own.classes)
            and not says_nothing(own.text(*whole.span()))
        ):
            found += _topics(own, *whole.span(), "section", {}, heading)
            for joint in re.finditer("(?<=[JN][NS])C(?=[JN][NS])", whole[0]):  # either half can be this table's alone
                halves = ((0, joint.start()), (joint.end(), whole.end()))
                found += (each for half in halves for each in _topics(own, *half, "section", {"half": 1.0}, heading))
        found += _relations(own, {}, heading)
    return found


def of_paper_title(title: str) -> Iterator[Phrase]:
    """Conditions that hold for all of its tables."""
    for own in map(parsed, _PARTS.split(title)):
        yield from _conditions(own, title, "of paper")
    yield from map(_study_of, _topics_of_paper(title))


def _topics_of_paper(title: str) -> Iterator[Phrase]:
    for own in map(parsed, _PARTS.split(title)):
        lead, found = _PHRASE.match(own.classes), [*_relations(own, {}, title)]
        if lead and (lead.end() == len(own.words) or own.classes[lead.end()] in "V,X"):
            found += [each for each in _topics(own, *lead.span(), "paper", {}, title) if not each.cues["needs_more"]]
        for each in found:
            text = re.sub(
                r"(?i)^(?:\w+ )?(?:study|review|overview|investigation|results) (?:of|on|from) (?:the )?", "", each.text
            )
            if _FEWEST_IN_STUDY <= len(text.split()) <= _LONGEST / 2:
                yield each._replace(text=text, kind="paper")


def _study_of(topic: Phrase) -> Phrase:
    """A way to name a topic that is true of every table of the paper."""
    article = "the " * ("of" in topic.text.split()[1:4])
    return Phrase(
        f"from a study of {article}{topic.text}",
        "study",
        {"cut_short": topic.cues.get("cut_short", 0.0)},
        topic.passage,
    )


def conditions_of_section(heading: str) -> Iterator[Phrase]:
    return _conditions(parsed(heading), heading, "of section")


def conditions_of_mention(sentence: str) -> Iterator[Phrase]:
    """The data set that a sentence on this table alone names."""
    if len([*citations_in(sentence)]) == 1 and not _ELSEWHERE.search(NAMES_A_TABLE.sub("", sentence)):
        found = {each[0] for each in _ON_DATA.finditer(without_citations(sentence))}
        yield from [Phrase(min(found), "of data", {}, sentence)] if len(found) == 1 else ()


def _announced(sentence: Parsed) -> str | None:
    """What the sentence says that the table holds."""
    for text in (*_objects_of_showing(sentence), *_subjects_of_showing(sentence)):
        if adverb := re.match(r"[RK],|R(?=[JK])", (own := parsed(text)).classes):  # "Further," and "quite"
            text = own.text(adverb.end(), len(own.words))
        text = _LEADS.sub("", re.sub(r"(?i)\bthese\b", "the", text)).replace(" our study", " this study").rstrip(",")
        if _is_a_phrase(parsed(text)) and not (_HAS_A_VERB.search(text) or _ELSEWHERE.search(text)):
            return text
    return None


def _is_a_phrase(own: Parsed) -> bool:
    """It begins and ends as a noun phrase does, and neither "anchored to" nor "suppose that" does."""
    is_shaped = re.fullmatch(r"(?!EP|[NV]X)R?[JKNSG#E].*(?<![DPCXV])", own.classes)
    return bool(is_shaped) and not re.search("[NSB]VE", own.classes) and len(own.words) <= _LONGEST and not _states(own)


def _states(own: Parsed) -> bool:
    """Whether a verb of its own makes it a sentence."""
    verb = re.match("[^X]*?[NSB]V[DJ]", own.classes)
    return bool(verb and own.words[verb.end() - 2].endswith("s") and is_a_verb(own.words[verb.end() - 2]))


def _objects_of_showing(own: Parsed) -> Iterator[str]:
    for found in _SHOWS.finditer(own.classes):
        verb = own.words[max(found.start("verb"), found.start("ours"))]
        is_ours = own.words[found.start()].lower() == "we" and "PT" in own.classes
        if _LISTS.fullmatch(verb) and (found["verb"] or is_ours):
            phrase = _PHRASE.match(own.classes, found.end())
            after = phrase.end() if phrase else len(own.words)
            if own.classes[after : after + 1] != "V" or (
                own.words[after].endswith("ed") and "D" in own.classes[found.end()]
            ):
                opening = "comparison of " * verb.startswith("compar")
                yield opening + _ENDS_AN_OBJECT.split(own.text(found.end(), len(own.words)))[0]
            if phrase and not re.match("R?[AVJ]", own.classes[phrase.end() :]):
                yield own.text(*phrase.span())
    if (pointer := re.search(rf"TP({NOUN_PHRASE})", own.classes)) and own.words[pointer.start() - 1].lower() == "see":
        yield own.text(*pointer.span(1))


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


def _relations(own: Parsed, cues: dict[str, float], passage: str) -> Iterator[Phrase]:
    """ "Salt reduced the yield" is about the effect of salt on yield, whatever its numbers are."""
    subject = _subject(own)
    found = subject and _RELATES.match(own.classes, subject[1])
    if not (subject and found):
        return
    one, other = (_LEADS.sub("", own.text(*span)) for span in (subject, found.span("object")))
    verb, link = own.words[found.start("verb")].lower(), "".join(own.words[slice(*found.span("link"))])
    text = ""
    if _AFFECTS.fullmatch(verb) and link == ("by" if found["is"] else ""):
        text = f"effect of {other} on {_uncapitalised(one)}" if link else f"effect of {_uncapitalised(one)} on {other}"
    elif verb in ("correlated", "associated") and link == "with":
        text = f"{verb[:-2]}ion between {_uncapitalised(one)} and {other}"
    judges = (
        "K" in own.classes[slice(*subject)] + found["object"] or "#" in own.classes[subject[0]] + found["object"][0]
    )
    if text and not judges and len(text.split()) <= _LONGEST / 2 + 4 and _is_plain(text):
        yield Phrase(text, "relation", cues, passage)


def _uncapitalised(text: str) -> str:
    first = text.split()[0]
    return text[0].lower() + text[1:] if first.istitle() and len(first) > 2 and is_common(first) else text


def _subject(own: Parsed) -> tuple[int, int] | None:
    """Of the clause that "we found that" or "to test this," only leads up to."""
    lead = re.match(rf"{_PREAMBLE.pattern}(?:[^,]*?[VE]X(?=[DJNS]))?(?:XR?V|XA)?", own.classes)
    phrase = _PHRASE.match(own.classes, lead.end() if lead else 0)
    return phrase.span() if phrase else None


def _before_citation(own: Parsed) -> tuple[int, int] | None:
    """Not the tail of a list."""
    found = (each.span() for each in _PHRASE.finditer(own.classes) if each.end() == own.classes.find("T"))
    return next((span for span in found if not own.classes[: span[0]].endswith(("N,", "S,"))), None)


def _topics(own: Parsed, start: int, stop: int, kind: str, cues: dict[str, float], passage: str) -> Iterator[Phrase]:
    """The phrase, and its beginnings. It ends before what judges or measures."""
    if judging := re.match(r"D?R?K[JK]*", own.classes[start:stop]):
        start += judging.end()
    for end in (each.end() for each in _NOUNS.finditer(own.classes, start, stop)):
        text = _LEADS.sub("", own.text(start, end))
        if end - start > _LONGEST or re.match("D?#|.*K", own.classes[start:end]) or not _is_plain(text):
            return
        if end < stop and own.classes[end] == "C" and re.match("[EJ]+[NS]|[NS]", own.classes[end + 1 :]):
            return  # what follows the "and" belongs to it
        # "The effect of heat" is not whole without its "on yield".
        needs_more = end < stop and (own.words[end] in ("of", "between", "to", "on") or own.classes[end] != "P")
        yield Phrase(text, kind, {**cues, "cut_short": float(end < stop), "needs_more": float(needs_more)}, passage)


def _conditions(own: Parsed, title: str, kind: str) -> Iterator[Phrase]:
    """Where, or under what. "An increase in yield" names no place, and only a last "for" names a task."""
    for found in re.finditer(rf"(?<=[NSB])P(?=({NOUNS})(?:[,AVP]|$))", own.classes):
        at, end, preposition = found.start(), found.end(1), own.words[found.start()].lower()
        text, after = f"{preposition} {own.text(at + 1, end)}", "".join(own.words[end : end + 1])
        is_sound = "K" not in found[1] and end - at <= _LONGEST_CONDITION and after not in ("of", "to")
        is_governed = _TAKES_IN.fullmatch(own.words[at - 1]) or (preposition == "for" and found[1][-1] != "N")
        if preposition in _CONDITIONS and is_sound and _is_plain(text) and not (is_governed or says_nothing(text[3:])):
            yield Phrase(text, kind, {f"opens {preposition}": 1.0}, title)


def _is_plain(text: str) -> bool:
    return not (_AMOUNT.search(text) or _ELSEWHERE.search(text))
