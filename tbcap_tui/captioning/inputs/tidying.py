"""Makes a sentence of the body read as one of a caption. Only signposts are changed, never what it states."""

import re

from tbcap_tui.captioning.inputs.grammar import is_common
from tbcap_tui.paper.labels import citations_in, cites
from tbcap_tui.paper.scripts import script
from tbcap_tui.paper.sentences import split_sentences

_NUMBER = r"(?:[A-Z]?\.?\d+(?:\.\d+)*[a-z]?|[IVXL]+)\b"
NAMES_A_TABLE = re.compile(rf"\b(?i:tables?|tabs?\.?|tbl\.?) ?\(?{_NUMBER}")
OF_A_PICTURE = re.compile(
    r"(?i)\b(?:plot\w*|curves?|panels?|ax[ei]s|bars?|histograms?|diagrams?|insets?|legend|depict\w*|visuali[sz]\w*"
    r"|shad(?:ed|ing)|dashed|dotted|solid lines?|blue|red|green|orange|yellow|purple|gr[ae]y|colou?r\w*"
    r"|(?:top|bottom|left|right)(?=[,.)]))\b(?!-)"
)
_NAMES_ONE_TABLE = re.compile(
    rf"\b(?:[Tt]he )?(?i:table|tab\.?|tbl\.?) ?{_NUMBER}(?!\.\d| ?(?:,|and|&|[–-]) ?{_NUMBER})"
)
_PLACE = rf"(?:tables?|tabs?\.|figures?|figs?\.|sections?|sec\.|appendix) ?{_NUMBER}"
_SELF = "\0"  # stands for the table's own name while the signposts to it are taken out
_THERE = rf"{_SELF}(?: above| below)?"

_SHOWN = (
    r"(?:shown|seen|listed|reported|presented|given|summari[sz]ed|illustrated|indicated|described|displayed|observed"
    r"|depicted|detailed|demonstrated|provided|evident|found|noted)"
)
_SHOWS = r"(?:shows|lists|reports|presents|gives|summari[sz]es|illustrates|displays|provides|contains|indicates)"
_AS_SHOWN = (
    rf"as (?:(?:it )?(?:is |can be |we can |one can |we )?(?:also )?(?:{_SHOWN}|see|show) )?(?:in|from|by) {_THERE}"
)
_ENDS = r"(?:,|(?! (?:and|or|of)\b))"  # "As shown in Table 2 and in earlier work," cannot lose just its first half.
_CONNECTIVES = re.compile(
    r"^(?:(?:However|Moreover|Furthermore|Further|Finally|Therefore|Thus|Hence|Additionally|In addition|Also|Next|Then"
    r"|First(?:ly)?|Second(?:ly)?|Third(?:ly)?|Lastly|Similarly|Indeed|In fact|In the first place|More specifically"
    r"|In particular|Specifically|Instead|Again"
    r"|Interestingly|Unfortunately|Nevertheless|Consequently|Accordingly|As a result|On the other hand|Yet|Still"
    r"|(?:In|By) contrast|Meanwhile|Besides|For example|For instance"
    r"|As (?:expected|before|(?:we|one) can see|can be seen)"
    r"|Below|For (?:brevity|simplicity)|Henceforth|Overall|In summary|Surprisingly|Notably|As such|To this end"
    r"|To do so|To be specific|In this (?:paper|work|section|study)), "
    r"|(?:Thus|Hence|Therefore|Moreover|Furthermore|Additionally|But|And|So(?= here)) |\(?\d\) |[•∙] ?)+"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (rf"(?<=[a-z]{{4}}\.)(?:\d|{script('^', '[0-9]+')})(?: .*)?$", ""),  # a footnote's mark after a stop
        (r", \[equation\],(?= (?:is|are|was|were|has|have|can) )", ""),  # only one that restates the subject
        (r", \[equation\]\.$", "."),
        (r" ?\((?:see|cf\.) (?:also )?(?:sec|fig|eq|app)[^()]*\)", ""),
        (rf" ?\((?:see |cf\. |also |as )*(?:{_SHOWN} )?(?:in )?(?:{_SELF}|{_PLACE})(?:(?:,| and) {_PLACE})*\)", ""),
        (rf"\((?:see )?{_SELF}, ", "("),
        (
            r"(?:(?<=\bwe)|(?<=\bis)|(?<=\bare)|(?<=\bwas)|(?<=\bwere)) (?:also|then|now|further|first|again)(?= \w+ )",
            "",
        ),
        (r"\bthese(?= (?:results|values|numbers) )", "the"),
        (rf"{_SELF} ?(\([a-z]\))", r"panel \1"),
        (rf"^(?:{_AS_SHOWN}|{_THERE} {_SHOWS} that|as {_THERE} {_SHOWS}(?=,)|according to {_THERE}){_ENDS} ", ""),
        (rf"^(?:in|from|looking at) {_THERE}(?:,|(?= (?:we|it|the)\b)) ", ""),
        (r"^(?:(?:we|one) (?:can )?(?:also )?(?:see|observe|note|notice|find)|note|notice) that,? ", ""),
        (r"^it (?:can be (?:seen|observed)|is (?:clear|evident|worth noting)) that,? ", ""),
        (rf",? (?:{_AS_SHOWN}|see {_THERE})(?=\.$)|, {_AS_SHOWN},(?= (?:is|are|was|were|has|have)\b)", ""),
        (rf",? {_AS_SHOWN}(?=[,;)])", ""),
        (rf" in {_THERE}(?!,? (?:which|where)\b)", " here"),
        (_THERE, "the table"),
        (r"^here, here\b", "here"),
        (r"(?<=[)}]) (?=,|\.$)", ""),
    ]
]
# Symbols are mostly explained under a displayed formula, and the explanation stands without it.
_UP_TO_WHERE = re.compile(r"^(?:.*\[equation\][,.]? )?where (?=(?:\S+ ){1,5}?(?:is|are|denotes?|represents?) )")
# After a name, a citation can go. After "in" or "from", it is part of the sentence.
_CITATION = re.compile(
    r"(?<=[\w)}]) ?(?:[(\[](?:e\.g\.,? |see )?[A-Z][^()\[\]]*(?:19|20)\d\d[a-z]?[)\]]"
    r"|(?<= )\[\d{1,3}(?:(?:, ?|[–-])\d{1,3})*\])"
)
_NEEDS_ITS_OBJECT = re.compile(r"\b(?:in|of|by|from|to|and|as|with|on|like|than|see|[Ff]ollow\w*|using|both)$")
_ANNOUNCES = re.compile(
    rf"^(?:In )?{NAMES_A_TABLE.pattern}|\b(?:is|are|was|were|be|been) (?:\w+ )?\w+ in {NAMES_A_TABLE.pattern}"
)


def tidy(sentence: str, label: str | None) -> str:
    text = _UP_TO_WHERE.sub("Here ", sentence.replace(_SELF, " ").strip())
    if label:
        text = _NAMES_ONE_TABLE.sub(lambda name: _SELF if cites(name[0], label) else name[0], text)
    text = _CONNECTIVES.sub("", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    # A sentence that began in lower case is the tail of one, and must not be passed off as whole.
    return text if sentence[:1].islower() else capitalised(text)


def without_citations(text: str) -> str:
    return _CITATION.sub(lambda cited: cited[0] * bool(_NEEDS_ITS_OBJECT.search(text[: cited.start()])), text)


def own_part(sentence: str, label: str | None) -> str:
    """Of "the cost (Table 1) and the yield (Table 2)", only what is said of this table."""
    found = [(start, end, cites(sentence[start:end], label or "")) for start, end, _ in citations_in(sentence)]
    at = next((at for at, (*_, is_own) in enumerate(found) if is_own), None)
    if at is None or len(found) < 2:
        return sentence
    start, end, _ = found[at]
    if not sentence[:start].endswith(("(", "in ", "see ")):  # its own words follow
        return sentence[start if at else 0 : found[at + 1][0] if found[at + 1 :] else None]
    part = sentence[found[at - 1][1] if at else 0 : end] + ")" * sentence[end:].startswith(")")
    return re.sub(r"^\W*(?:(?:and|while|whereas|as well as) )?", "", part)


def announces(sentence: str) -> bool:
    """Whether it says what a table holds, and does not only point to it."""
    return bool(_ANNOUNCES.search(sentence))


def without_loops(text: str, first_sentence: str | None) -> str:
    """A model's text less its repeats, and less a last sentence that the token limit cut short."""
    sentences = [sentence for sentence in dict.fromkeys(split_sentences(text)) if sentence != first_sentence]
    if len(sentences) > 1 and not re.search(r"[.!?][”\")]*$", sentences[-1]):
        sentences.pop()
    return " ".join(sentences)


def capitalised(text: str) -> str:
    """Leaves alone a symbol such as k or σ, and a name such as mBERT, whose case is part of it."""
    first = re.match(r"(?:[a-z]{2,}|a)(?=[ ,.:/’'-])(?!-[A-Z\d])", text)
    return text[0].upper() + text[1:] if first and (len(first[0]) > 4 or is_common(first[0])) else text
