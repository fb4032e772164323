"""Comparing and joining the words of titles and headings."""

import re
import unicodedata
from collections.abc import Iterable

_NO_LETTER = re.compile(r"[\W_ˆˇ]+")


def key_of(text: str) -> str:
    """Its letters and figures, with no case and no accents."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", text).lower().replace("ı", "i"))


def joined_lines(lines: Iterable[str], printed: str) -> str:
    """Display type is seldom hyphenated, so a hyphen at a line's end stays unless `printed` has the word without it."""

    def mended(found: re.Match[str]) -> str:
        whole = found[1] + found[2]
        return whole if len(found[2]) > 1 and whole.lower() in printed.lower() else f"{found[1]}-{found[2]}"

    text = "\n".join(line.strip() for line in lines)
    if "\n" in text or "\ufffe" in text:
        text = re.sub(r"\b(\w*)(?:[-‐\ufffe]\n|\ufffe)(\w*)", mended, text)
    return " ".join(re.sub(r"(?<=\S[–—/])\n", "", text).split())
