"""Joins lines into running text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from tbcap_tui.layout.page import Page
from tbcap_tui.layout.text.lines import Line

_BROKEN_WORD = re.compile(r"(\S*[^\W\d_])-$")
_CUT_WORD = re.compile(r"[^\W\d_]{5,}\n[a-z]")
_LEADING_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"[^\W\d_]+-\w")
_IDENTIFIER = re.compile(r"[a-z]{1,3}[A-Z]")  # as “miR” is: no program breaks a word there

# Written with a hyphen by some, and without by others.
_PREFIXES = re.compile("anti|co|de|hyper|inter|meta|micro|mini|multi|non|over|post|pre|pseudo|re|semi|sub|super|under")
_USUALLY_HYPHENATED = re.compile("meta|mini|multi|non|pseudo|semi")
LEAST_PART = 3  # letters


def text_of(lines: Sequence[Line], page: Page) -> str:
    return run_together([page.line_text(line.words) for line in lines], page)


def run_together(lines: Iterable[str], page: Page) -> str:
    """Joins lines, mending the words that were hyphenated at their ends."""
    parts: list[str] = []
    for text in filter(None, lines):
        broken = _BROKEN_WORD.search(parts[-1][-40:]) if parts and parts[-1].endswith("-") else None
        if broken and not text.startswith(("and ", "or ")):
            if not _is_compound(broken[1], text, page.vocabulary)[0]:
                parts[-1] = parts[-1][:-1]
        elif parts and not re.search(r"\S[–—/-]$", parts[-1][-2:]):
            parts.append(" ")
        elif broken:
            parts.append(" ")  # as in "short- and long-term"
        parts.append(text)
    return "".join(parts)


def unsure_break(lines: Sequence[str], page: Page) -> str | None:
    """A word that breaks at a line's end, where its hyphen may be its own, or where a narrow cell cut off its end."""
    for upper, lower in pairwise(lines):
        broken = _BROKEN_WORD.search(upper[-40:])
        if broken and lower and not _is_compound(broken[1], lower, page.vocabulary)[1]:
            return f"{broken[0]}{lower.split()[0]}"
        if _CUT_WORD.fullmatch(f"{upper}\n{lower}"):
            return upper + lower
    return None


def otherwise_joined(lines: Sequence[str], page: Page) -> str:
    """The text, with the other choice at its first unsure break."""
    text, word = run_together(lines, page), unsure_break(lines, page) or ""
    for upper, lower in pairwise(lines):
        head, tail = upper.split()[-1], lower.split()[0]
        if word.endswith(head + tail) or (head + tail).endswith(word):
            closed, apart = head.removesuffix("-") + tail, head + " " * (not head.endswith("-")) + tail
            return text.replace(apart, closed, 1) if apart in text else text.replace(closed, apart, 1)
    return text


def _is_compound(head: str, rest: str, vocabulary: Counter[str]) -> tuple[bool, bool]:
    """Whether the hyphen is the word's own, and whether that is sure. The paper's own spelling decides first."""
    letters = _LEADING_LETTERS.match(rest)
    if not letters:
        return True, True
    is_name = head.isupper()
    is_own = _IDENTIFIER.match(rest) or (rest[0].isupper() and not (head + letters[0]).isupper())
    head, tail = head.lower().lstrip("(“").rpartition("/")[2], letters[0].lower()
    closed, hyphenated = vocabulary[head + tail], vocabulary[f"{head}-{tail}"]
    if closed or hyphenated or is_own:
        return hyphenated > closed or not closed, True
    # TeX breaks a word that has a hyphen only there.
    if "-" in head or _HYPHENATED.match(rest) or len(head) == 1:
        return head + tail not in _english(), True
    if head + tail in _english():
        return False, not (_USUALLY_HYPHENATED.fullmatch(head) and tail in _english())
    if not head[-1].isascii() and not head.isalpha():
        return True, True  # as after “14α”
    if len(tail) < LEAST_PART or not (tail in _english() or vocabulary[tail] > 1):
        is_prefixed = len(head) > LEAST_PART and len(tail) >= LEAST_PART and _PREFIXES.fullmatch(head)
        return False, not is_prefixed and (len(tail) < 2 * LEAST_PART or head not in _english())
    if _PREFIXES.fullmatch(head):
        return bool(_USUALLY_HYPHENATED.fullmatch(head)), False
    is_word = len(head) >= LEAST_PART and (head in _english() or vocabulary[head] > 0)
    if not is_word and len(tail) > 2 * LEAST_PART:  # too long to be a word by chance
        return is_name or len(head) > 2 * LEAST_PART, False
    return is_word, not is_word or min(len(head), len(tail)) > LEAST_PART


@cache
def _english() -> dict[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker(language="en").word_frequency.dictionary
