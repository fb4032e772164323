"""Makes a sentence of the body read as one of a caption. Only signposts are changed, never what it states."""

import re

from tbcap_tui.paper.labels import cites
from tbcap_tui.paper.scripts import script
from tbcap_tui.paper.sentences import split_sentences

_NUMBER = r"(?:[A-Z]?\.?\d+(?:\.\d+)*[a-z]?|[IVXL]+)\b"
NAMES_A_TABLE = re.compile(rf"\b(?i:tables?|tabs?\.?|tbl\.?) ?\(?{_NUMBER}")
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
    r"|(?:Thus|Hence|Therefore|Moreover|Furthermore|Additionally|But|And) |\(?\d\) |[•∙] ?)+"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (rf"(?<=[a-z]{{4}}\.)(?:\d|{script('^', '[0-9]+')})(?: .*)?$", ""),  # a footnote's mark after a stop
        # Other marks of footnotes. A raised 2 or 3 could be a unit's power.
        ("(?<=[a-z]{5})" + script("^", r"(?:[4-9]|\d\d)(?:[,–]\d+)*") + r"|(?<=[a-z]{4};)\d(?= )", ""),
        (r", \[equation\],(?= (?:is|are|was|were|has|have|can) )", ""),  # only one that restates the subject
        (r" ?\((?:see|cf\.) (?:also )?(?:sec|fig|eq|app)[^()]*\)", ""),
        (rf" ?\((?:see |cf\. |also |as )*(?:{_SHOWN} )?(?:in )?(?:{_SELF}|{_PLACE})(?:(?:,| and) {_PLACE})*\)", ""),
        (rf"\((?:see )?{_SELF}, ", "("),
        (rf"{_SELF} ?(\([a-z]\))", r"panel \1"),
        (rf"^(?:{_AS_SHOWN}|{_THERE} {_SHOWS} that|as {_THERE} {_SHOWS}(?=,)|according to {_THERE}){_ENDS} ", ""),
        (rf"^(?:in|from|looking at) {_THERE}(?:,|(?= (?:we|it|the)\b)) ", ""),
        (r"^(?:(?:we|one) (?:can )?(?:also )?(?:see|observe|note|notice|find)|note|notice) that,? ", ""),
        (r"^it (?:can be (?:seen|observed)|is (?:clear|evident|worth noting)) that,? ", ""),
        (rf",? (?:{_AS_SHOWN}|see {_THERE})(?=\.$)|, {_AS_SHOWN},(?= (?:is|are|was|were|has|have)\b)", ""),
        (rf",? {_AS_SHOWN}(?=[,;)])", ""),
        (rf" in {_THERE}(?!,? (?:which|where)\b)", " here"),
        (_THERE, "the table"),
        (r"(?<=[)}]) (?=,|\.$)", ""),
    ]
]
# Symbols are mostly explained under a displayed formula, and the explanation stands without it.
_UP_TO_WHERE = re.compile(r"^(?:.*\[equation\][,.]? )?where (?=(?:\S+ ){1,5}?(?:is|are|denotes?|represents?) )")
_SHOWS_WHAT = re.compile(
    rf"(?:The table {_SHOWS}|We (?:show|list|report|present|give|summari[sz]e)(?: here)?)"
    r" (?!that |how )(.+?)(?: here)?\."
)
_WHAT_IS_SHOWN = re.compile(rf"([^,;]+) (?:is|are) {_SHOWN} here\.")


def tidy(sentence: str, label: str | None) -> str:
    text = _UP_TO_WHERE.sub("Here ", sentence.replace(_SELF, " ").strip())
    if label:
        text = _NAMES_ONE_TABLE.sub(lambda name: _SELF if cites(name[0], label) else name[0], text)
    text = _CONNECTIVES.sub("", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    # A sentence that began in lower case is the tail of one, and must not be passed off as whole.
    return text if sentence[:1].islower() else _capitalised(text)


def as_title(sentence: str) -> str | None:
    """Turns `The table shows the errors.` into `The errors.`, as a caption opens. None for other sentences."""
    found = _SHOWS_WHAT.fullmatch(sentence) or _WHAT_IS_SHOWN.fullmatch(sentence)
    return f"{_capitalised(found[1])}." if found else None


def without_loops(text: str, first_sentence: str | None) -> str:
    """A model's text less its repeats, and less a last sentence that the token limit cut short."""
    sentences = [sentence for sentence in dict.fromkeys(split_sentences(text)) if sentence != first_sentence]
    if len(sentences) > 1 and not re.search(r"[.!?][”\")]*$", sentences[-1]):
        sentences.pop()
    return " ".join(sentences)


def _capitalised(text: str) -> str:
    """Leaves alone a symbol such as k or σ, and a name such as mBERT, whose case is part of it."""
    return text[0].upper() + text[1:] if re.match(r"(?:[a-z]{2,}(?:-\w+)*|a)[ ,]", text) else text
