"""What of a sentence of the paper can stand in a caption."""

import re
from collections.abc import Iterator

from tbcap_tui.captioning.extractive.tidying import NAMES_A_TABLE, as_title, tidy
from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.paper.scripts import script, script_start

_WHOLE = re.compile(r"(?![a-z]+[ ,]|\d+\. |\d+ (?:and|or) |\(\w\) )[\w“\"‘'(*†‡].*\.[”\")]?")
# A lost formula or glyph, or two sentences run together, often over a footnote's mark.
_BROKEN = re.compile(
    r"\[equation\]|\(cid:|\ufffd|[a-z]{3}\. [a-z]|[a-z]\.\d|[a-z], (?:We|This|The) |^The table[:.]"
    rf"|\.{script_start('^')}"
)
# DocBank can mix a sign or a script of one line into a word of the next, and lose a reference's number.
_GARBLED = re.compile(
    r"[a-z]{2}[−→≈∼≤≥∈×][a-z]{2}|[a-z]{3}[−→≈∼≤≥∈×][a-z]|[a-z]{20}"
    rf"|\b[a-z]{{5,}}{script('^', '[^}]{4,}')}[a-z]"
    r"|(?<!\S)(?=\S*[a-z]{4})(?=\S*=)[^\s{]{22}"
    r"|\b(?:Sec|Fig|Eq)s?\. (?:[a-z]{2}|[,.)])|\b(?i:section|figure|appendix) [,.)]|\be\.g\.$"
)
_LEANS_ON_CONTEXT = re.compile(
    r"(?:This(?! table)|These|That|Those|It|They|Such|Its|Their|Another)\b"
    r"|(?:As \w+ here|Unlike the table|Having|Consider|Regarding|In doing|Equation|Example \d|The aim of"
    r"|See|Even these|Take|Assume|For the (?:first|second|third)|[A-Z]?\d*\.\d+ [A-Z]\w*"
    r"|The (?:first|second|third) (?:is|one)|Up to this|The idea is|As the table)\b"
    r"|(?:In|For|From|With|Under) (?:this|that|these|such) (?!table)"
    r"|.*\b(?:the (?:former|latter|above|following)|as follows|of such|(?:this|next) (?:sub)?section"
    r"|[Ww]e (?:move on|now turn|discuss|will (?:show|see|discuss|analy[sz]e)))\b"
)
_LIST_MARK = re.compile(r" \d\)")


# After a name, a citation can go. After "in" or "from", it is part of the sentence.
_CITATION = re.compile(
    r"(?<=[\w)}]) ?(?:[(\[](?:e\.g\.,? |see )?[A-Z][^()\[\]]*(?:19|20)\d\d[a-z]?[)\]]|(?<= )\[\d\d?(?:, ?\d\d?)*\])"
)
_NEEDS_ITS_OBJECT = re.compile(r"\b(?:in|of|by|from|to|and|as|with|on|like|than|see|[Ff]ollow\w*|using|both)$")
# A heading, or a list's label, that ran into its first sentence.
_RUN_IN = re.compile(r"(?:[A-Z][\w-]+ (?:and |of )?){0,4}[A-Z]?[\w-]+(?::| (?:We|The|In|To|For|Our|This|As|A) )")
# What follows these only adds to what came before. After "but" or "except", it would limit it.
_ASIDE = re.compile(
    r"; |: |, (?:while |whereas |which (?:is|are|shows|means|indicates|\w+s) |where |and (?:we|the|it|this) "
    r"|i\.e\.|e\.g\.|as (?:it|this|they) "
    r"|since |because |so that |(?:indicat|suggest|demonstrat|show|confirm|highlight|follow|result|allow|lead)ing )"
)
_POINTS_ELSEWHERE = re.compile(
    r"\b(?i:fig(?:ure|s)?|figures \d+|(?:sub)?sec(?:tion)?s?|appendix|app|theorem|lemma|eq[snu]?|equations?"
    r"|supplementa\w+|alg)\b|\b(?:Algorithm|Experiment|Listing) \d|^Below"
    r"|\b[A-Z]{3,} [A-Z]{3,} [A-Z]{3,}\b|excit(?:ed|ing) (?:by|to|about)"
    r"|\b(?:[Oo]ur (?:first|second|next)|next|later|here see|goal|aim|interested|propose|introduce|future|will)\b"
    r"|\bin \d\b"
    r"|\b(?:above|below|previous(?:ly)?|aforementioned)\b"
    r"|https?:|\?|:$|\((?:i+|[a-d1-4])\) "
)
# These often lean on the sentence before, and often do not.
MAY_LEAN = re.compile(r"\b(?:[Tt]hese|[Tt]hose|[Tt]his(?! table)|again|also|further|then|now)\b")
_OPENS_WITH_A_CLAUSE = re.compile(r"(?:While|Although|If|When|Since|As|Because|Given|Though|Whereas|For|To|In|With)\b")
_ONLY_ANNOUNCES = re.compile(r"^(?:The |Our |All )?(?:\w+ )?results? .*\b(?:here|the table)\.$")
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|can|[Ww]e|\w{3,}(?:s|ed))\b")


def quotable(sentence: str, evidence: Evidence, table_terms: set[str]) -> Iterator[str]:
    """The sentence without its signposts and citations, and its first clause alone."""
    text = tidy(sentence, evidence.label)
    text = _CITATION.sub(lambda cited: cited[0] * bool(_NEEDS_ITS_OBJECT.search(cited.string[: cited.start()])), text)
    aside, already_said = _ASIDE.search(text), set(terms(evidence.first_sentence or ""))
    clause = text[: aside.start()] if aside and text.endswith(".") else ""
    is_whole = (
        len(clause.split()) > 5 and _VERB.search(clause) and ("," in clause or not _OPENS_WITH_A_CLAUSE.match(clause))
    )
    for each in (f"{clause}.", text) if is_whole else (text,):
        said = set(terms(as_title(each) or each))
        is_new = len(said - already_said) >= max(3 if already_said else 2, 0.3 * len(said))
        only_lists = each.count(",") > 1 and len(said & table_terms) > 0.6 * len(said)
        only_announces = evidence.first_sentence and _ONLY_ANNOUNCES.search(each)
        if _stands_alone(each) and is_new and not only_lists and not only_announces:
            yield each


def _stands_alone(text: str) -> bool:
    return (
        4 <= len(text.split()) <= 50
        and bool(_WHOLE.fullmatch(text))
        and 0 <= text.count(")") - text.count("(") <= len(_LIST_MARK.findall(text))
        and not any(flaw.search(text) for flaw in (_BROKEN, _GARBLED, NAMES_A_TABLE, _POINTS_ELSEWHERE))
        and not (_LEANS_ON_CONTEXT.match(text) or _RUN_IN.match(text))
    )
