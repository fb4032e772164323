"""A page file's bytes as tokens."""

import csv
import re
from typing import NamedTuple

from tbcap_tui.errors import TbcapError

RULE = "##LTLine##"
FIGURE = "##LTFigure##"
MOST_PAGE_BYTES = 16 * 2**20

_FIELDS = 10
_UNLABELLED_FIELDS = 6
_NUMBER_FIELDS = ("x0", "y0", "x1", "y1", "R", "G", "B")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?([Ee][-+]?[0-9]{1,2})?")
_LARGEST_NUMBER = 999_999
_CLEAN_PAGE = re.compile(rb"(?:[^\t\n]++\t" + rb"[0-9]{1,6}+\t" * 7 + rb"[^\t\n]*+\t[a-z]++\r?\n)*+")
_TOKEN_ROW = re.compile(r'(?:[\t,;| ]+"?-?[0-9]+(?:\.[0-9]+)?"?){4}')
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
_QUOTED_FIELD_END = b'"\t'


class Token(NamedTuple):
    """A word, rule or figure, in DocBank's units: 0-1000 on each axis, whatever the page's shape."""

    text: str
    x0: int
    y0: int
    x1: int
    y1: int
    font: str
    label: str


class PageError(TbcapError):
    """A file that cannot be read as a DocBank page."""


class NotAPage(PageError):
    """Text with no token in it at all, such as a README."""


def parse_tokens(data: bytes, where: str = "page") -> list[Token]:
    rows = (line.split("\t") for line in clean_page(data, where).decode().split("\n")[:-1])
    return [
        Token(text, int(x0), int(y0), int(x1), int(y1), font, label.rstrip())
        for text, x0, y0, x1, y1, _, _, _, font, label in rows
    ]


def clean_page(data: bytes, where: str = "page") -> bytes:
    """The page as DocBank writes it, however it was saved since. A clean page costs one scan."""
    text = _text(data, where)
    if _CLEAN_PAGE.fullmatch(data) and text[:1] != "\ufeff" and _QUOTED_FIELD_END not in data:
        return data
    # Not splitlines: tokens hold form feeds and other characters that it would split at.
    lines = text.removeprefix("\ufeff").split("\n" if "\n" in text else "\r")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    # A title, or the names of the columns, may stand above the first token.
    first = next((index for index, (_, line) in enumerate(filled) if _starts_tokens(line)), None)
    if first is None and filled:
        raise NotAPage(f"{where}:{filled[0][0]}: no line holds a token and its box, so this is not a DocBank page")
    filled = filled[first:]
    separator = "\t" if not filled or "\t" in filled[0][1] else max(",;", key=filled[0][1].count)
    filled = [(number, line) for number, line in filled if line.strip(separator + "\r")]
    rows = [_split(line, separator) for _, line in filled]
    numbered = zip(filled, _unquoted(rows) if separator == "\t" else rows, strict=True)
    return "".join("\t".join(_fields(row, f"{where}:{number}")) + "\r\n" for (number, _), row in numbered).encode()


def check_size(size: int, where: str) -> None:
    if size > MOST_PAGE_BYTES:
        raise PageError(f"{where}: larger than the limit of {MOST_PAGE_BYTES // 2**20} MB for one page")


def _text(data: bytes, where: str) -> str:
    check_size(len(data), where)
    if data.startswith(b"%PDF-"):
        raise PageError(f"{where}: this is a PDF. Import DocBank's token files, from DocBank_500K_txt.zip")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PageError(f"{where}:{line}: not UTF-8 text. Save it with the encoding UTF-8") from None


def _starts_tokens(line: str) -> bool:
    """Generous, so that a damaged first token is reported and not mistaken for a title."""
    line = line.replace("\0", "")
    return bool(_TOKEN_ROW.search(line)) or sum(field.isdigit() for field in line.split("\t")) >= 3


def _split(line: str, separator: str) -> list[str]:
    """DocBank's own tabs come with no quoting. Commas and semicolons come from a CSV writer, which quotes."""
    if separator == "\t" or "\t" in line:
        return line.rstrip().split("\t")
    try:
        return next(csv.reader([line.rstrip().rstrip(separator)], delimiter=separator))
    except csv.Error:
        return [line]


def _fields(fields: list[str], where: str) -> list[str]:
    if len(fields) == _UNLABELLED_FIELDS:
        raise PageError(
            f"{where}: six fields, with no colour and no label, as DocBank's pdf_process.py writes them. "
            "Import the labelled pages, from DocBank_500K_txt.zip"
        )
    if len(fields) != _FIELDS:
        raise PageError(f"{where}: expected {_FIELDS} tab-separated fields, found {len(fields)}")
    text, *numbers, font, label = fields
    for index, (name, value) in enumerate(zip(_NUMBER_FIELDS, numbers, strict=True)):
        written = value.strip('" ').replace(",", ".")
        if not (_NUMBER.fullmatch(written) and float(written).is_integer() and abs(float(written)) <= _LARGEST_NUMBER):
            hint = ". Save it with the encoding UTF-8" if "\0" in value else ""
            raise PageError(f"{where}: {name} should be a whole number of up to six digits, not {value[:20]!r}{hint}")
        numbers[index] = str(int(float(written)))
    if not label.strip():
        raise PageError(f"{where}: the label is missing")
    return [text, *numbers, font.strip(), label.strip().lower()]


def _unquoted(rows: list[list[str]]) -> list[list[str]]:
    """Undoes a CSV writer's quoting. Real tokens can be quoted words, so only where every quote is a writer's."""
    fields = [field for row in rows for field in row]
    with_quotes = [field for field in fields if '"' in field]
    # Some writers quote every field, some only those with a quote, and a spreadsheet those with a comma too.
    reasons = '"' if any("," in field and '"' not in field for field in fields) else '",'
    by_a_writer = all(map(_QUOTED.fullmatch, with_quotes)) and (
        all(row[-1].startswith('"') for row in rows) or all(set(field[1:-1]) & set(reasons) for field in with_quotes)
    )
    if not by_a_writer:
        return rows
    return [[field[1:-1].replace('""', '"') if '"' in field else field for field in row] for row in rows]
