"""Sentences put together from the table's own names, for where the paper says little about it."""

import re
from collections.abc import Iterable, Sequence

from tbcap_tui.captioning.inputs.evidence import Evidence

_MOST_NAMES = 8
_MOST_MEANINGS = 3
_NAME = re.compile(r"(?=.*[^\W\d_])[^,;:=<>*∗†‡\ufffd]{1,40}")  # no list, no equation, and no mark of a note
_SETTING = re.compile(r"\d+(?:\.\d+)?%?")
_PLAIN_NOUN = re.compile(r"[A-Z]?[a-z]{2,}[a-rt-z]")  # singular, as far as its last letter tells
_THING_TESTED = re.compile(r"(?i:model|method|system|approach|algorithm|dataset|task|language)s?|")
_ABBREVIATION = re.compile(r"\b[A-Z][A-Za-z]{0,5}[A-Z]\b")


def descriptions(evidence: Evidence, sentences: Sequence[str]) -> list[str]:
    """What the abbreviations stand for, what the columns are, and what the rows are, as far as each can be said."""
    header, body = evidence.rows[: evidence.header_rows], evidence.rows[evidence.header_rows :]
    stub = next((row[0].strip() for row in reversed(header) if row and row[0].strip()), "")
    made = [_glossary(evidence, " ".join(sentences))]
    each = f" for each {stub.lower()}" if _PLAIN_NOUN.fullmatch(stub) else ""
    # Under another row, a name is half of one.
    if len(header) == 1 and (columns := _names(header[0][1:] if each else header[0])):
        made.append(f"The columns show {columns}{each}")
    first_column = [row[0] for row in body if any(row[1:])]
    if rows := _names(first_column):
        made.append(f"Results are shown for {rows}" if _THING_TESTED.fullmatch(stub) else f"The rows are for {rows}")
    elif _NAME.fullmatch(stub) and (settings := _names(first_column, _SETTING)):
        made.append(f"Results are shown for {stub} = {settings}")
    return [f"{sentence.removesuffix('.')}." for sentence in made if sentence]


def _names(cells: Iterable[str], kind: re.Pattern[str] = _NAME) -> str:
    """Empty unless every cell is a short name, as a list with gaps would mislead."""
    names = list(dict.fromkeys(" ".join(cell.split()) for cell in cells if cell.strip()))
    are_names = all(kind.fullmatch(name) and name.count("(") == name.count(")") for name in names)
    return _listed(names) if are_names and 2 <= len(names) <= _MOST_NAMES else ""


def _glossary(evidence: Evidence, text: str) -> str:
    header = [cell for row in evidence.rows[: evidence.header_rows] for cell in row]
    labels = " ".join([*header, *(row[0] for row in evidence.rows if row)])
    meanings: list[str] = []
    for short in dict.fromkeys(_ABBREVIATION.findall(labels)):
        if f"({short})" not in f"{evidence.first_sentence} {labels}" and (meaning := _spelled_out(short, text)):
            meanings.append(f"{short} for {meaning}" if meanings else f"{short} stands for {meaning}")
    return _listed(meanings[:_MOST_MEANINGS]) if meanings else ""


def _spelled_out(short: str, text: str) -> str | None:
    """The words before "(AP)" in the paper, where their initials spell it."""
    if f"({short})" not in text:
        return None
    gap = r"[ -](?:(?:of|the|and|for|per|to|in)[ -])*"
    initials = gap.join(rf"{letter}\w*" for letter in short if letter.isupper())
    found = re.search(rf"\b((?i:{initials})) \({short}\)", text)
    return found[1] if found else None


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
