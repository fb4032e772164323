"""Finds the numbers in a generated caption that have no source."""

import re
import unicodedata

from tbcap_tui.captioning.inputs.evidence import Evidence

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+")


def unsupported_numbers(text: str, evidence: Evidence) -> tuple[str, ...]:
    """The text's numbers that neither the table nor the paper holds. 1,000 is 1000, and .50 is 0.5."""
    numbers = _numbers(text)
    if not numbers:
        return ()
    sources = [
        *(cell for row in evidence.rows for cell in row),
        *evidence.notes,
        *evidence.page_sentences,
        *evidence.paper_sentences,
        *evidence.mentions,
        evidence.first_sentence or "",
        evidence.label or "",
    ]
    known = {_value(number) for number in _numbers("\n".join(sources))}
    return tuple(dict.fromkeys(number for number in numbers if _value(number) not in known))


def _numbers(text: str) -> list[str]:
    return _NUMBER.findall(unicodedata.normalize("NFKC", text))


def _value(number: str) -> tuple[str, str]:
    whole, _, fraction = number.replace(",", "").partition(".")
    return whole.lstrip("0"), fraction.rstrip("0")
