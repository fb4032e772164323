"""Joins lines into running text."""

import re
from collections.abc import Iterable, Sequence

from tbcap_tui.layout.lines import Line
from tbcap_tui.layout.page import Page
from tbcap_tui.layout.scripts import line_text

_BROKEN_WORD = re.compile(r"(\S*[^\W\d_])-$")
_LEADING_LETTERS = re.compile(r"[^\W\d_]+(-?)")
# First parts that are seldom a syllable of a longer word.
_KEEPS_HYPHEN = frozenset(("self", "well", "cross", "two", "three", "half", "high", "low", "non", "large", "small"))
_SUFFIX = re.compile(r"(ly|er|est|ing|ings|ed|es|lights?|lighted|lighting)\b")


def text_of(lines: Sequence[Line], page: Page) -> str:
    return run_together([line_text(line.words, page, page.size) for line in lines])


def run_together(lines: Iterable[str]) -> str:
    """Joins lines, mending the words that were hyphenated at their ends."""
    texts = [line for line in lines if line]
    whole = " ".join(texts).lower()
    parts: list[str] = []
    for text in texts:
        broken = _BROKEN_WORD.search(parts[-1][-40:]) if parts and parts[-1].endswith("-") else None
        if broken and not text.startswith(("and ", "or ")):
            if not _is_compound(broken[1], text, whole):
                parts[-1] = parts[-1][:-1]
        elif parts and not re.search(r"\S[–—-]$", parts[-1][-2:]):
            parts.append(" ")
        elif broken:
            parts.append(" ")  # as in "short- and long-term"
        parts.append(text)
    return "".join(parts)


def _is_compound(head: str, rest: str, whole: str) -> bool:
    tail = _LEADING_LETTERS.match(rest)
    if not tail or (rest[0].isupper() and not (head.isupper() and tail[0].isupper())):
        return True
    head, word = head.lower().lstrip("(“"), tail[0].rstrip("-").lower()
    if f"{head}{word}" in whole or _SUFFIX.match(rest):
        return False
    return f"{head}-{word}" in whole or "-" in head or len(head) == 1 or head in _KEEPS_HYPHEN
