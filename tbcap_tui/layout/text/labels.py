"""The words that open a caption: "Table 2:", "TABLE IV", "Tab. 3", "Figure A1." and the like."""

import re
from typing import NamedTuple

# The cheap look searches a page's bytes for these, so every table label must begin with one, or follow a prefix.
TABLE_WORDS = ("Table", "TABLE", "Tab.", "TAB.", "Tabelle", "Tableau", "Tabla", "Tabela", "Tabella")
PREFIXES = (
    "Supplementary",
    "SUPPLEMENTARY",
    "Supplemental",
    "Suppl.",
    "Supp.",
    "Online",
    "Appendix",
    "Extended",
    "Data",
    "Web",
)
OTHER_WORDS = ("Figure", "FIGURE", "Fig.", "FIG.", "Fig", "Algorithm", "ALGORITHM", "Listing", "Scheme")
OPENERS = (*TABLE_WORDS, *PREFIXES, *OTHER_WORDS)
# In page units: a word that ends this close before "Table" makes it part of a sentence, at any text size.
SPACE_BEFORE = 8

_SUPPLEMENT = r"S \d{1,3}|S ?[IVX]+"
_NUMBER = _SUPPLEMENT + r"|(?:[A-Z]{1,2}[.-]?)?\d{1,4}(?:[.-]\d{1,3})*[a-z]?|[IVXL]+(?:\.\d+)?[a-z]?|[A-Z](?:\.[IVX]+)?"
_LABEL = re.compile(
    rf"((?:(?:{'|'.join(map(re.escape, PREFIXES))}) )*"
    rf"(?:({'|'.join(map(re.escape, TABLE_WORDS))})|{'|'.join(map(re.escape, OTHER_WORDS))})"
    rf"(?:\. ?(?=\d)| ?[-–] ?(?=\d)| ?)(?:{_NUMBER}))"
    r"(?:(?!\w)|(?<=\d)(?=[A-Z][a-z]))((?: ?(?:[:.](?!\d)|[|—–]|-(?= )))*) ?"
)
_TO_BE_CONTINUED = re.compile(
    r"\W*(table \S+ )?\W*(to be )?cont(inue[sd]|\.|[’']?d)"
    r"( (on|in) (the )?(next|following) (page|column)| overleaf)?\W*",
    re.I,
)
_CONTINUED = re.compile(r"^\W*(continued|cont\.|cont[’']?d|concluded)|[(—–-] ?(continued|cont\.|cont[’']?d)", re.I)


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
