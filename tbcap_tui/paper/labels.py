"""The one grammar of labels: those that open a caption, such as "TABLE IV", and those that cite a table."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

# The cheap look searches a page's bytes for these, so every table label must begin with one, or follow a prefix.
TABLE_WORDS = ("Table", "TABLE", "Tab.", "TAB.", "Tabelle", "Tableau", "Tabla", "Tabela", "Tabella")
PREFIXES = (
    "Supplementary",
    "SUPPLEMENTARY",
    "Supplemental",
    "Suppl.",
    "Supp.",
    "S.",
    "Online",
    "Appendix",
    "Extended",
    "Data",
    "Web",
)
OTHER_WORDS = ("Figure", "FIGURE", "Fig.", "FIG.", "Fig", "Algorithm", "ALGORITHM", "Listing", "Scheme")
OPENERS = (*TABLE_WORDS, *PREFIXES, *OTHER_WORDS)

_ARABIC = r"(?:[A-Z]{1,2}[.-]?)?\d{1,4}(?:JOINT\d{1,3})*[a-z]?"
_SUPPLEMENT_BEFORE = re.compile(r"(?i)\b(?:supp(?:l\w*|orting)?\.?|online|extended\sdata|file\s\d+\W?)\s*$")
_SUPPLEMENT = r"S \d{1,3}|S ?[IVX]+"
_OWN_NUMBER = rf"{_SUPPLEMENT}|{_ARABIC.replace('JOINT', '[.-]')}|[IVXL]+(?:\.\d+)?[a-z]?|[A-Z](?:\.[IVX]+)?"
_NUMBER = rf"(?:{_ARABIC.replace('JOINT', '[.]')}|[IVXL]+[a-z]?|[A-Z])(?!\w)"  # in a citation, a hyphen makes a range
_NUMBER_SIGN = r"(?i:no)\.? ?|# ?"
_LABEL = re.compile(
    rf"((?:(?:{'|'.join(map(re.escape, PREFIXES))}) )*"
    rf"(?:({'|'.join(map(re.escape, TABLE_WORDS))})|{'|'.join(map(re.escape, OTHER_WORDS))})"
    rf"(?:(?:\. ?(?=\d)| ?(?:[-–:] ?|{_NUMBER_SIGN})(?=\d|[IVX]+(?:[.:]|$| [A-Z]))| ?)(?:{_OWN_NUMBER})"
    r"| ?\((?:\d{1,3}[a-z]?|[IVX]+)\)))"
    r"(?:(?!\w)|(?<=\d)(?=[A-Z][a-z]))((?: ?(?:[:.](?!\d)|[|—–]|-(?= )))*) ?"
)
_TO_BE_CONTINUED = re.compile(
    r"\W*(table \S+ )?\W*(to be )?cont(inue[sd]|\.|[’']?d)"
    r"( (on|in) (the )?(next|following) (page|column)| overleaf)?\W*",
    re.I,
)
_CONTINUED = re.compile(r"^\W*(continued|cont\.|cont[’']?d|concluded)|[(—–-] ?(continued|cont\.|cont[’']?d)", re.I)
_PANEL = r"(?: ?\([a-z]\))?"
_RANGE = r"\s*(?:--?|–|—|−|to\b|through\b)\s*"
_LIST = r"\s*(?:,\s*(?:and|or)\b|,|and\b|or\b|&)\s*"
_CITATION = re.compile(
    rf"\b(?i:(?:tab|tbl)(?:le)?(s)?)\.?[\s~]*(?:(?:[-–]\s?|{_NUMBER_SIGN})(?=\d)|\()?"
    rf"({_NUMBER}{_PANEL}(?:(?:{_RANGE}|{_LIST}){_NUMBER}{_PANEL})*)"
)
_MAY_GO_ON = re.compile(
    rf"(?:\b(?i:(?:tab|tbl)(?:le)?s?)\.?[\s~]*\(?(?:{_NUMBER}{_PANEL}(?:{_RANGE}|{_LIST})?\s*)*|(?i:ta\w*)-)$"
)
_ITEM = re.compile(rf"({_RANGE})?(?<!\w)({_NUMBER})")
_LABEL_NUMBER = re.compile(rf"(?i:tab(?:le)?)\.?\s*({_NUMBER})|(?<!\w)({_NUMBER})\W*$")
# In a text layer as it comes, where a label can be letter-spaced, in small capitals or hyphenated.
_RAW_WORD = "|".join(["T(?i: ?a ?b ?l ?e)", *map(re.escape, TABLE_WORDS)])
_RAW_LABEL = re.compile(
    rf"(?:{_RAW_WORD})(?: ?[.:–-])?\s?(?:{_NUMBER_SIGN})?"
    r"(?:[A-Z]{0,2}[ .-]?\d+(?:[.-]\d+)*[a-z]?|[A-Z]+\b|\(\w{1,4}\))(?P<after>.{0,12})"
)
_RAW_START = re.compile(r"\b[Tt] ?(?:[Aa][Bb\ufffe-]|[Bb][Ll])")
_IN_SENTENCE = re.compile(r"(\b[a-z]+|[,(]) ?$")
_READS_ON = re.compile(r"[,;)]| (?!cont)[a-z]")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}

Place = tuple[str, int]  # a series, such as "A" or "2." or "roman", and the position in it


class Label(NamedTuple):
    text: str
    of_table: bool
    mark: str  # the punctuation after it
    rest: str


def split_label(text: str) -> Label | None:
    found = _LABEL.match(text)
    if not found:
        return None
    # Sideways text loses its narrow spaces.
    is_cramped = found[2] and found[1].removeprefix(found[2])[0].isalnum() and " " not in found[1]
    label = f"{found[2]} {found[1].removeprefix(found[2])}" if is_cramped else found[1]
    return Label(label, bool(found[2]), found[3].strip(), text[found.end() :])


def says_continued(text: str) -> bool:
    return bool(_CONTINUED.search(text))


def is_to_be_continued(line: str) -> bool:
    """Whether the line says only that a table goes on."""
    return bool(_TO_BE_CONTINUED.fullmatch(line))


def is_of_table(label: str) -> bool:
    """One of the paper's own: neither a figure nor a supplement's table."""
    return label.startswith(TABLE_WORDS)


def may_name_table(raw_text: str) -> bool:
    return bool(_RAW_START.search(raw_text))


def may_open_caption(raw_text: str) -> bool:
    """Whether a table's label stands outside a sentence."""
    for found in _RAW_LABEL.finditer(raw_text):
        is_cited = _IN_SENTENCE.search(raw_text, max(found.start() - 12, 0), found.start())
        if found["after"].startswith(":") or not (is_cited or _READS_ON.match(found["after"])):
            return True
    return False


def opens_line(raw_text: str, place: Place) -> bool:
    """Whether a line begins as this table's caption would."""
    number = re.escape(label_of(place).removeprefix("Table "))
    opening = rf"(?m)(?<![a-z,(] \r\n)(?<![a-z,(]\r\n)^\W*(?i:t ?a ?b(?: ?l ?e)?(?: no)?)\W{{0,3}}{number}\b"
    return bool(re.search(opening + r"(?![,;)]| [a-z]+ |\.\d)", raw_text))


def cites(sentence: str, label: str) -> bool:
    """Whether the sentence names the table with this label, alone, in a list or within a range."""
    number = _LABEL_NUMBER.search(label)
    if not number:
        return False
    wanted = number[1] or number[2]
    return any(_covers(found[2], bool(found[1]), wanted) for found in _CITATION.finditer(sentence))


def follows_supplement(text: str, start: int) -> bool:
    """Whether the citation at `start` is of a supplement's table, which is numbered afresh."""
    return bool(_SUPPLEMENT_BEFORE.search(text, max(start - 30, 0), start))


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
    """However each is spelt. A supplement's table is not the paper's, and "1b" is "1" but not "1a"."""
    own = _identity(label)
    return own is not None and any(
        own[:2] == other[:2] and (own[2] == other[2] or not (own[2] and other[2]))
        for other in filter(None, map(_identity, others))
    )


def _identity(label: str) -> tuple[bool, Place, str] | None:
    """Whether it is the paper's own, its place, and its panel. None for a figure's."""
    number = _LABEL_NUMBER.search(label)
    if not number or not any(word in label for word in TABLE_WORDS):
        return None
    text = number[1] or number[2]
    return is_of_table(label), _place(text), text[-1] * text[-1].islower()


def label_of(place: Place) -> str:
    series, position = place
    if series == "roman":
        tens, ones = divmod(position, 10)
        fifties, tens = divmod(tens, 5)
        last = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[ones]
        return "Table " + "L" * fifties + ("XL" if tens == 4 else "X" * tens) + last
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
