"""A table's cells as CSV, which has no place for a caption, a span or bold."""

import csv
import io
import re

from tbcap_tui.curation.dataset.formats.captioned import Captioned
from tbcap_tui.plain import printable

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:,[0-9]{3})*\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?%?")
_FORMULA = re.compile(r"\s*(?:[=@＝＠]|[-+＋－](?![-+]*$))")


def write(captioned: Captioned) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(escaped, row) for row in captioned.table.squared)
    return text.getvalue()


def write_for_excel(captioned: Captioned) -> str:
    """Without a byte-order mark, Excel reads ± as two other characters."""
    return "\ufeff" + write(captioned)


def escaped(text: str) -> str:
    """A number gets the minus that programs read. What a spreadsheet would run gets an apostrophe."""
    if _NUMBER.fullmatch(text):
        return text.replace("−", "-")
    return "'" * bool(_FORMULA.match(text)) + printable(text)
