"""What of a sentence can stand in a caption: it is whole, needs no other sentence, and points nowhere else."""

import re
from collections.abc import Iterator

from tbcap_tui.captioning.inputs.bm25 import terms, words
from tbcap_tui.captioning.inputs.grammar import NOUNS, Parsed, parsed
from tbcap_tui.captioning.inputs.tidying import NAMES_A_TABLE, OF_A_PICTURE, capitalised, tidy, without_citations
from tbcap_tui.paper.scripts import script, script_start

_FEWEST_WORDS, _MOST_WORDS = 4, 50
_WHOLE = re.compile(r"(?![a-z]+[ ,]|\d+\. |\d+ (?:and|or) |\(\w\) )[\w“\"‘'(*†‡].*\.[”\")]?")
# A lost formula, glyph or reference; two sentences or a heading and a sentence in one; signs of another line in a word.
_BROKEN = re.compile(
    r"\[equation\]|\(cid:|\ufffd|[a-z]{2}\.? [,.)]|[a-z]{3}\. [a-z]|[a-z]\.\d|\w,? (?:We|This|The|In|To|For|Our|As) "
    rf"|^(?![^:]* (?:is|are) )[\w -]{{1,40}}:|\.{script_start('^')}|\b[a-z]\.[a-z]\.$"
    r"|[a-z]{2}[−→≈∼≤≥∈×][a-z]{2}|[a-z]{3}[−→≈∼≤≥∈×][a-z]|[a-z]{20}"
    rf"|\b[a-z]{{5,}}{script('^', '[^}]{4,}')}[a-z]|(?<!\S)(?=\S*[a-z]{{4}})(?=\S*=)[^\s{{]{{22}}"
)
# Words that point at other text, unless they govern a noun phrase, as in "below the threshold" and "corresponding to".
_POINTERS = frozenset(words("above below following follows next later instead corresponding previous previously"))
_ANAPHORS = frozenset(words("former latter aforementioned however another hence thus therefore"))
_PRONOUNS = frozenset(words("it its they their them"))
_DEMONSTRATIVES = frozenset(words("this these those such"))
_OF_THE_PAPER = frozenset(words("table study work as of in with from"))
# The paper speaks of its own course, and not of what is in the table.
_OF_PLANS = re.compile(r"\b(?:will|started|propose|conclude|goal|aim)\b")
_OF_ANOTHER_PART = re.compile(
    r"\b(?:fig(?:ure|s)?|figures \d+|(?:sub)?sec(?:tion)?s?|chapter|appendix|app|theorem|lemma|supplementa\w+"
    r"|alg|caption"
    r"|(?:algorithm|experiment|listing|example) \d+)\b|https?:|\?|\((?:i+|[a-d])\)"
)
_DESCRIBES = re.compile(
    r"\b[Ww]e \w|\b(?:is|are|was|were) (?:\w+ly )?(?:\w+ed|the|an?|set|given|taken|shown|chosen|run|split)\b"
    r"|\b(?:denote|refer|stand|indicate|represent|correspond|contain|consist|include|mean|use)s?\b"
)
_REPORTS = re.compile(r"\b[Ww]e (?:report|give|show|present|list|provide|calculate|compute|measure) ")
_OF_ANY_TABLE = set(terms("results mean average standard deviation error runs seeds performance values"))
_ARGUES = re.compile(
    r"(?i)\b(?:can|could|may|might|would|should|must|if|thus|hence|therefore|although|importantly|hypothes\w+"
    r"|(?:show|prove|f[io]u?nd|see|observe|note|believe|expect|argue|suggest|indicate|mean)\w* that)\b"
)
# What follows these only adds to what came before. After "but" or "except", it would limit it.
_ASIDE = re.compile(r"; |: |, (?:while|whereas|which|where|and (?:we|the|it|this)|i\.e\.|e\.g\.|since|because|\w+ing) ")
_POINTS_BACK = re.compile(r"\b([Tt])h(?:is|ese)(?= (?!is |are |\w+s (?:the|that|an?) )([a-z-]+(?: [a-z-]+)?))")
_ON_ITS_OWN = re.compile(r"; |, (?:while|whereas|and(?= we | the \w+ (?:is|are) )) ")


def quotable(sentence: str, label: str | None, subjects: set[str]) -> Iterator[str]:
    """The sentence without its signposts and citations, and its first and last clauses alone.

    `subjects` are the terms of what the table is about. Under it, "these spans" are "the spans".
    """

    def settled(found: re.Match[str]) -> str:
        return found[0] if subjects.isdisjoint(terms(found[2])) else f"{found[1]}he"

    text = _POINTS_BACK.sub(settled, without_citations(tidy(sentence, label)))
    texts = [text]
    if text.endswith(".") and (aside := _ASIDE.search(text)):
        first, (*_, last) = f"{text[: aside.start()]}.", _ON_ITS_OWN.split(text)
        is_main = "," in first or parsed(first).classes[:1] not in "XP"
        texts = [
            each for each in (first * is_main, capitalised(last) * (last != text)) if len(each.split()) > 5
        ] + texts
    for each in filter(_stands_alone, texts):
        yield from [each] * subjects.issuperset(terms(" ".join(OF_A_PICTURE.findall(each))))  # a table can list colours


def describes(text: str) -> bool:
    """Whether it defines something, or says how it was done."""
    return bool(_DESCRIBES.search(text))


def reports_only(text: str, subjects: set[str]) -> bool:
    """Whether the table has what the sentence says to be reported, if it says that of anything."""
    found = _REPORTS.search(text)
    if not found or not (nouns := re.match(NOUNS, (rest := parsed(text[found.end() :])).classes)):
        return True
    own = set(terms(rest.text(*nouns.span()))) - _OF_ANY_TABLE
    return 2 * len(own & subjects) >= len(own)


def argues(text: str) -> bool:
    """What a paper argues may hold of another experiment."""
    return bool(_ARGUES.search(text))


def _stands_alone(text: str) -> bool:
    if not (_FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS and _WHOLE.fullmatch(text)):
        return False
    low = text.lower()
    if any(flaw.search(low) for flaw in (_OF_PLANS, _OF_ANOTHER_PART)) or text.count("(") != text.count(")"):
        return False
    if NAMES_A_TABLE.search(text) or _BROKEN.search(text):
        return False
    if re.search(r"\b(?:includ|compris|contain)\w*\.$", text):  # cut before its list
        return False
    has_a_verb = re.search(".[AV]|^P?XN|[NS]EP|NS[DP]", parsed(text).classes)
    return bool(has_a_verb) and not _leans(parsed(text))


def _leans(own: Parsed) -> bool:
    """Whether a word of it takes its meaning from another sentence."""
    low, classes = [word.lower() for word in own.words], own.classes
    if low[0] in ("that", "so") or (low[0] == "as" and classes[1] != "D"):
        return True
    for at, word in enumerate(low):
        after = low[at + 1 : at + 3]
        is_settled: object
        if word in _PRONOUNS:  # what it stands for is in an earlier clause, or is this clause's subject
            is_settled = re.search("[NS].*[AV]|[AV].*[NS]", classes[:at])
        elif word in _DEMONSTRATIVES:
            is_settled = not _OF_THE_PAPER.isdisjoint(after[:1]) or classes[at + 1 : at + 2] == "E"
            is_settled = is_settled or not set(terms(" ".join(after))).isdisjoint(terms(" ".join(low[:at])))
        elif word in _POINTERS:
            is_settled = classes[at - 1] != "D" and (
                after[:1] in (["to"], ["of"]) or classes[at + 1 : at + 2] in ("D", "#")
            )
        else:
            is_settled = word not in _ANAPHORS
        if not is_settled:
            return True
    return False
