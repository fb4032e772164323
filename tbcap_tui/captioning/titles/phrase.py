"""A piece of a title, and how it is written."""

import re
from typing import NamedTuple

from tbcap_tui.captioning.inputs.grammar import is_common
from tbcap_tui.captioning.inputs.paper_index import PaperIndex

_CAPITALISED = re.compile(r"(?<![\w'’])(?:[A-Z][a-z]{2,}|Of|In|On|To|At|By|As|An)(?![\w'’^_]|-\d|-[A-Z]{2})")


class Phrase(NamedTuple):
    """A noun phrase that can open a title, or a prepositional one that can follow."""

    text: str
    kind: str  # where it was found
    cues: dict[str, float]
    passage: str = ""
    follows: frozenset[str] = frozenset()  # the only kinds of opening that it fits, if there are any


def in_running_case(text: str, index: PaperIndex) -> str:
    """A heading or a cell, as the paper would write it within a sentence."""

    def spelt(word: re.Match[str]) -> str:
        low, high = index.times_written(word[0].lower()), index.times_written(word[0])
        is_plain = low > high / 8 or not high if is_common(word[0]) else low > high
        return word[0].lower() if is_plain else word[0]

    if text.isupper() and " " in text:  # set in capitals, which hides which words are names
        text = " ".join(
            word.title() if is_common(word) and not index.spellings[word] else word for word in text.split()
        )
    return _CAPITALISED.sub(spelt, text)
