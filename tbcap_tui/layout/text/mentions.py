"""Finds the sentences that cite a table."""

import re
from collections.abc import Iterable, Iterator

from tbcap_tui.layout.text.labels import is_of_table

_NUMBER = r"(?:(?:[A-Z][.-]?)?\d{1,4}(?:\.\d{1,3})*[a-z]?|[IVXL]+[a-z]?|[A-Z])(?!\w)"
_PANEL = r"(?: ?\([a-z]\))?"
_RANGE = r"\s*(?:--?|–|—|−|to\b|through\b)\s*"
_LIST = r"\s*(?:,\s*(?:and|or)\b|,|and\b|or\b|&)\s*"
_CITATION = re.compile(
    rf"\b(?i:(?:tab|tbl)(?:le)?(s)?)\.?[\s~]*(?:[-–]\s?(?=\d)|\()?({_NUMBER}{_PANEL}(?:(?:{_RANGE}|{_LIST}){_NUMBER}{_PANEL})*)"
)
_MAY_GO_ON = re.compile(
    rf"(?:\b(?i:(?:tab|tbl)(?:le)?s?)\.?[\s~]*\(?(?:{_NUMBER}{_PANEL}(?:{_RANGE}|{_LIST})?\s*)*|(?i:ta\w*)-)$"
)
_ITEM = re.compile(rf"({_RANGE})?(?<!\w)({_NUMBER})")
_LABEL_NUMBER = re.compile(rf"(?i:tab(?:le)?)\.?\s*({_NUMBER})|(?<!\w)({_NUMBER})\W*$")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}

Place = tuple[str, int]  # a series, such as "A" or "2." or "roman", and the position in it


def cites(sentence: str, label: str) -> bool:
    """Whether the sentence names the table with this label, alone, in a list or within a range."""
    number = _LABEL_NUMBER.search(label)
    if not number:
        return False
    wanted = number[1] or number[2]
    return any(_covers(found[2], bool(found[1]), wanted) for found in _CITATION.finditer(sentence))


def mentions_of(label: str | None, sentences: Iterable[str]) -> tuple[str, ...]:
    return tuple(sentence for sentence in sentences if cites(sentence, label)) if label else ()


def place_labelled(label: str | None) -> Place | None:
    number = _LABEL_NUMBER.search(label or "")
    return _place(number[1] or number[2]) if number else None


def places_named(text: str) -> set[Place]:
    """Of every label that the text may cite, as a key to find the sentences worth a test."""
    places: set[Place] = set()
    for found in _CITATION.finditer(text):
        previous = 0
        for dash, number in _ITEM.findall(found[2]):
            series, position = _place(number)
            places.update((series, each) for each in (*range(previous if dash else position, position), position))
            previous = position
    return places


def citations_in(text: str) -> Iterator[tuple[int, int, set[Place]]]:
    """Where each one starts and ends, and the tables that it surely names."""
    for found in _CITATION.finditer(text):
        # Without the plural, what follows a comma or a dash is more often a page, a panel or a reference.
        first = found[2] if found[1] or re.search("and|&", found[2]) else re.split(r"[\s,–—-]", found[2])[0]
        yield found.start(), found.end(), places_named(f"Tables {first}")


def is_among(label: str, others: Iterable[str]) -> bool:
    """However each is spelt."""
    return is_of_table(label) and place_labelled(label) in map(place_labelled, others)


def label_of(place: Place) -> str:
    series, position = place
    if series == "roman":
        tens, ones = divmod(position, 10)
        return "Table " + "X" * tens + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[ones]
    return f"Table {chr(position)}" if series == "letter" else f"Table {series}{position}"


def ends_within_citation(text: str) -> bool:
    return bool(_MAY_GO_ON.search(text))


def _covers(numbers: str, plural: bool, wanted: str) -> bool:
    series, position = _place(wanted)
    items = _ITEM.findall(numbers)
    # In "in Table 1, 20 runs failed" the second number is no table.
    if not plural and "," in numbers and not re.search("and|&", numbers):
        items = _ITEM.findall(numbers.partition(",")[0])
    previous: Place = ("", 0)
    for dash, number in items:
        place = _place(number)
        other_panel = wanted[-1].islower() and number[-1].islower() and wanted[-1] != number[-1]
        if place == (series, position) and not other_panel:
            return True
        if dash and previous[0] == place[0] == series and previous[1] < position < place[1]:
            return True
        previous = place
    return False


def _place(number: str) -> Place:
    number = re.sub("[a-z]$", "", number)
    if digits := re.search(r"\d+$", number):
        return re.sub("(?<=[A-Z])[.-]", "", number[: digits.start()]), int(digits[0])
    if all(letter in _ROMAN for letter in number):
        values = [_ROMAN[letter] for letter in number]
        pairs = zip(values, [*values[1:], 0], strict=True)
        return "roman", sum(-value if value < following else value for value, following in pairs)
    return "letter", ord(number[0])
