"""Makes untrusted text safe to print."""

import re

# Controls drive the terminal, bidirectional overrides reorder it, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400


def printable(text: str) -> str:
    """The text with a visible stand-in for each control character. Line feeds stay."""
    return _UNPRINTABLE.sub(lambda found: chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\u240a")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
