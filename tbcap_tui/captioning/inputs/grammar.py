"""A sentence as a string of word classes, one letter for each word, so that a pattern can find its phrases.

N a noun, S a plural, J an adjective, K a comparative or superlative, G an -ing form, # a number, B an abbreviation in
brackets, D a determiner, P a preposition, C "and" or "or", R an adverb, E a participle, V a finite verb, A a form of
"be", T this table, a comma, and X anything else.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

THIS_TABLE = "\0"
_CHUNK = r"D?+(?:R(?=[JK]))?+[JKNSG#B]++(?<![JK])"
NOUNS = rf"{_CHUNK}(?:(?:,{_CHUNK})*+,?C{_CHUNK})*"  # "the length, width and age"
NOUN_PHRASE = rf"{NOUNS}(?:(?:R?E)?P{{1,2}}{NOUNS})*"

_TOKEN = re.compile(r"(?:[^\s,;:(]|[,:](?=\S)|(?<=\S)\()++|\((?:[^()]|\([^()]*\))*\)|\S")
_ABBREVIATION = re.compile(r"\((?=.*[A-Z])(?!Fig)[^\s=<>,;]{1,12}\)")
_CLOSED = {
    word: letter
    for letter, words in {
        "D": "the a an each all both every",
        "P": "of in on for with from by at under over among amongst between across during after before against to per"
        " within through without via using including into along as",
        "C": "and or & vs vs. versus",
        "A": "is are was were be been",
        "V": "has have had do does did can could may might will would should must",
        "J": "other different several various some many mean present average respective",
        "K": "significant significantly similar same",
        "R": "also not only then here",
        "X": "this these that those such it its they their them we there than but which who whose where when while"
        " whereas if because since although no however respectively above below ; : (",
        ",": ",",
        "T": THIS_TABLE,
    }.items()
    for word in words.split()
} | {"our": "J"}
_BY_TAG = {"NNS": "S", "NNPS": "S", "JJ": "J", "JJR": "K", "JJS": "K", "RBR": "K", "RBS": "K", "RB": "R", "VBG": "G"}
_BY_TAG |= {"VBZ": "V", "VBD": "d", "VBN": "E", "VB": "b", "VBP": "b", "CD": "#", "IN": "X", "WRB": "X", "PRP": "X"}
_CHANGES = re.compile(r"(?:in|de)creased|varied|differed|changed|declined|ranged|resulted|occurred|performed")
# The lexicon gives a word's commonest class. Its neighbours settle the rest: b may be a verb, and d a past tense.
_IN_CONTEXT = [
    (re.compile(pattern), letter)
    for pattern, letter in [
        (r"(?<=[SX])b|(?<=P)b(?=D)|(?<=[SX]R)b", "V"),
        (r"b", "N"),
        (r"(?:^|(?<=[DPJ#])|(?<=[DP]R))[Ed](?=[JNSEd]|C[EdJ])", "J"),
        (r"(?<=[JK])C(?=[JKEd])|(?<=[JK]C)[Ed]", "J"),
        (r"(?<=[AV])d|(?<=[AV]R)d", "E"),
        (r"d|(?<=[NSBT])E(?=[DJKNS#X])|(?<=[NSBT]R)E(?=[DJKNS#X])|(?<=[NB])S(?=[DJKN#])", "V"),
        (r"(?<=[NSB,])G(?=[DX])", "X"),
    ]
]


class Parsed(NamedTuple):
    words: tuple[str, ...]
    classes: str

    def text(self, start: int, stop: int) -> str:
        return " ".join(self.words[start:stop]).replace(" ,", ",")


@lru_cache(maxsize=256)
def parsed(text: str) -> Parsed:
    """Without its last stop, and without what stands in brackets, unless that is an abbreviation or this table."""
    words = []
    for word in _TOKEN.findall(text.rstrip(". ")):
        if word[0] != "(" or _ABBREVIATION.fullmatch(word):
            words.append(word)
        elif THIS_TABLE in word:
            words.append(THIS_TABLE)
    classes = "".join(map(_class_of, words))
    for pattern, letter in _IN_CONTEXT:
        classes = pattern.sub(letter, classes)
    return Parsed(tuple(words), classes)


def is_a_verb(word: str) -> bool:
    """Whatever stands around it."""
    return _class_of(word) == "V"


def is_common(word: str) -> bool:
    """Whether English writes it in lower case."""
    return word.lower() in _lexicon() or word.lower().removesuffix("s") in _lexicon()


@lru_cache(maxsize=20_000)
def _class_of(word: str) -> str:
    low = word.lower()
    if word[0] == "(" and len(word) > 1:
        return "B"
    if word[1:] != low[1:] or (len(word) == 1 and word.isupper() and word != "A"):
        return "S" if word[-1] == "s" else "N"
    if low in _CLOSED:
        return _CLOSED[low]
    if not any(map(str.isalpha, word)):
        return "#" if any(map(str.isdigit, word)) else "N"
    if _CHANGES.fullmatch(low):
        return "d"
    if "-" in low and low.endswith(("ed", "ing")):
        return "J"
    if tag := _lexicon().get(low):
        return _BY_TAG.get(tag, "N")
    endings = {"ed": "E", "ing": "G", "ly": "R", "s": "S"}
    return next((letter for ending, letter in endings.items() if low.endswith(ending)), "N")


@cache
def _lexicon() -> Mapping[str, str]:
    from textblob.en import lexicon

    return dict(lexicon.items())
