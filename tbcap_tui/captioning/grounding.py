"""Finds the numbers in a generated caption that have no source."""

import re
import unicodedata
from functools import lru_cache

from tbcap_tui.captioning.inputs.evidence import Evidence

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+")


def unsupported_numbers(text: str, evidence: Evidence) -> tuple[str, ...]:
    """The text's numbers that neither the table nor the paper holds. 1,000 is 1000, and .50 is 0.5."""
    numbers = _numbers(text)
    own = (*(cell for row in evidence.rows for cell in row), evidence.first_sentence or "", evidence.label or "")
    for sources in (own, (*evidence.notes, *evidence.page_sentences, *evidence.mentions), evidence.paper_sentences):
        known = _values_in(sources) if numbers else set()
        numbers = [number for number in numbers if _value(number) not in known]
    return tuple(dict.fromkeys(numbers))


@lru_cache(maxsize=8)  # a paper's tables follow one another
def _values_in(texts: tuple[str, ...]) -> set[tuple[str, str]]:
    return set(map(_value, _numbers("\n".join(texts))))


def _numbers(text: str) -> list[str]:
    return _NUMBER.findall(unicodedata.normalize("NFKC", text))


def _value(number: str) -> tuple[str, str]:
    whole, _, fraction = number.replace(",", "").partition(".")
    return whole.lstrip("0"), fraction.rstrip("0")
