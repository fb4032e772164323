"""Makes untrusted text safe to print."""

import json
import re

# Controls drive the terminal, bidirectional overrides reorder it, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
UNDECODED = re.compile("[\udc80-\udcff]")  # what errors="surrogateescape" leaves for a byte that is no UTF-8
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    """The text with a visible stand-in for each control character. Line feeds stay."""
    return _UNPRINTABLE.sub(lambda found: chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\u240a")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def json_line(value: object) -> str:
    """JSON that stays readable, and that neither a terminal nor a reader of lines can mistake."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
