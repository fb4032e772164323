"""A page file's bytes as tokens."""

import csv
import re
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from tbcap_tui.errors import NotAPaper, TbcapError
from tbcap_tui.layout.geometry import Token

MOST_PAGE_BYTES = 16 * 2**20

_FIELDS = 10
_UNLABELLED_FIELDS = 6
_NUMBER_FIELDS = ("x0", "y0", "x1", "y1", "R", "G", "B")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?([Ee][-+]?[0-9]{1,2})?")
_LARGEST_NUMBER = 999_999
# Twice as quick as with `[^\t\n]`. A count finds the line ends that it lets through.
_CLEAN_ROWS = re.compile(rb"(?:[^\t]++\t" + rb"[0-9]{1,6}+\t" * 7 + rb"[^\t]*+\t[a-z]++\r?\n)*+")
_TOKEN_ROW = re.compile(r'(?:[\t,;| ]+"?-?[0-9]+(?:\.[0-9]+)?"?){4}')
# Some writers quote every field, some only those with a quote, and a spreadsheet those with a comma too.
_WRITERS = (("\t", csv.QUOTE_ALL), ("\t", csv.QUOTE_MINIMAL), (",", csv.QUOTE_MINIMAL))
_QUOTED_FIELD_END = b'"\t'


class PageError(TbcapError):
    """A file that cannot be read as a DocBank page."""


class NotAPage(PageError, NotAPaper):
    """Text with no token in it at all, such as a README."""


def parse_tokens(data: bytes, where: str = "page") -> list[Token]:
    fields = clean_page(data, where).decode().replace("\n", "\t").split("\t")[:-1]
    texts, *sides, _, _, _, fonts, labels = (fields[at::_FIELDS] for at in range(_FIELDS))
    columns = texts, *(map(int, side) for side in sides), fonts, map(str.rstrip, labels)
    return list(map(Token._make, zip(*columns, strict=True)))


def clean_page(data: bytes, where: str = "page") -> bytes:
    """The page as DocBank writes it, however it was saved since. A clean page is only scanned."""
    text = _text(data, where)
    if text[:1] != "\ufeff" and _is_clean(data):
        return data
    # Not splitlines: tokens hold form feeds and other characters that it would split at.
    lines = text.removeprefix("\ufeff").split("\n" if "\n" in text else "\r")
    filled = {number: line.rstrip().rstrip(",;") for number, line in enumerate(lines, 1) if line.strip(",; \t\r")}
    # A title, or the names of the columns, may stand above the first token.
    first = next((number for number, line in filled.items() if _starts_tokens(line)), None)
    if first is None and filled:
        raise NotAPage(f"{where}:{min(filled)}: no line holds a token and its box, so this is not a DocBank page")
    filled = {number: line for number, line in filled.items() if number >= (first or 0)}
    rows = zip(filled, _rows(list(filled.values())), strict=True)
    return "".join("\t".join(_fields(row, f"{where}:{number}")) + "\r\n" for number, row in rows).encode()


def _is_clean(data: bytes) -> bool:
    may_be_quoted = b'"' in data and _QUOTED_FIELD_END in data  # one byte is much quicker to find
    has_whole_rows = data.count(b"\t") == (_FIELDS - 1) * data.count(b"\n")
    return has_whole_rows and not may_be_quoted and bool(_CLEAN_ROWS.fullmatch(data))


def _text(data: bytes, where: str) -> str:
    if len(data) > MOST_PAGE_BYTES:
        raise PageError(f"{where}: larger than the limit of {MOST_PAGE_BYTES // 2**20} MB for one page")
    if data.startswith(b"%PDF-"):
        raise PageError(f"{where}: this is a PDF. Give it a name that ends in .pdf")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PageError(f"{where}:{line}: not UTF-8 text. Save it with the encoding UTF-8") from None


def _starts_tokens(line: str) -> bool:
    """Generous, so that a damaged first token is reported and not mistaken for a title."""
    line = line.replace("\0", "")
    return bool(_TOKEN_ROW.search(line)) or sum(field.isdigit() for field in line.split("\t")) >= 3


def _rows(lines: list[str]) -> list[list[str]]:
    """DocBank's own tabs come with no quoting, and its tokens can be quoted words. Any other form is a CSV writer's."""
    plain = [line.split("\t") for line in lines]
    with suppress(csv.Error, IndexError):
        delimiter = "\t" if len(plain[0]) > 1 else csv.Sniffer().sniff(lines[0], ",;").delimiter
        rows = [next(csv.reader([line], delimiter=delimiter, strict=True)) for line in lines]
        if delimiter != "\t" or plain in ([_quoted(row, *style) for row in rows] for style in _WRITERS):
            return [
                row if delimiter == "\t" or "\t" not in line else [line] for row, line in zip(rows, lines, strict=True)
            ]
    return plain


def _quoted(row: list[str], delimiter: str, quoting: Any) -> list[str]:
    """Each field as a CSV writer would write it."""
    writer = csv.writer(SimpleNamespace(write=str), delimiter=delimiter, quoting=quoting, lineterminator="")
    return [writer.writerow([field]) for field in row]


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
    if not label.strip('" '):
        raise PageError(f"{where}: the label is missing")
    return [text, *numbers, font.strip(), label.strip().lower()]
