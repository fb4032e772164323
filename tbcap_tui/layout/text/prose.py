"""Joins lines into running text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from tbcap_tui.layout.page import Page
from tbcap_tui.layout.text.lines import Line

_BROKEN_WORD = re.compile(r"(\S*[^\W\d_])-$")
_LEADING_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"[^\W\d_]+-\w")
# First and second parts of compounds that are seldom a syllable of a longer word.
_FIRST_PART = re.compile(
    r"self|well|cross|non|two|three|four|half|first|second|third|single|many|finite|closed"
    r"|high|higher|low|lower|large|small|\w{3,}(al|ar|te)ly"
)
_SECOND_PART = re.compile(
    r"based|(in)?dependent|dimensional|induced|driven|related|specific|invariant|free"
    r"|weighted|averaged|resolved|shaped|sized|valued|order|level|term|scale"
)
_SUFFIX = re.compile(r"(ly|er|est|ing|ings|ed|es|lights?|lighted|lighting)\b")
_PREFIX = re.compile(r".{,3}|anti|down|inter|over|semi|under")
# Shorter words often join into one, as "with" and "out" do.
LEAST_HEAD = 5
LEAST_TAIL = 4


def text_of(lines: Sequence[Line], page: Page) -> str:
    return run_together([page.line_text(line.words) for line in lines], page)


def run_together(lines: Iterable[str], page: Page) -> str:
    """Joins lines, mending the words that were hyphenated at their ends."""
    parts: list[str] = []
    for text in filter(None, lines):
        broken = _BROKEN_WORD.search(parts[-1][-40:]) if parts and parts[-1].endswith("-") else None
        if broken and not text.startswith(("and ", "or ")):
            if not _is_compound(broken[1], text, page.vocabulary):
                parts[-1] = parts[-1][:-1]
        elif parts and not re.search(r"\S[–—-]$", parts[-1][-2:]):
            parts.append(" ")
        elif broken:
            parts.append(" ")  # as in "short- and long-term"
        parts.append(text)
    return "".join(parts)


def _is_compound(head: str, rest: str, vocabulary: Counter[str]) -> bool:
    """Whether the hyphen is the word's own. The page's spelling elsewhere decides, and failing that the two parts."""
    letters = _LEADING_LETTERS.match(rest)
    if not letters or (rest[0].isupper() and not (head.isupper() and letters[0].isupper())):
        return True
    head, tail = head.lower().lstrip("(“"), letters[0].lower()
    if vocabulary[head + tail] or _SUFFIX.match(rest):
        return False
    has_another = "-" in head or bool(_HYPHENATED.match(rest))  # TeX breaks such a word only at its hyphens
    if has_another or vocabulary[f"{head}-{tail}"] or len(head) == 1 or _FIRST_PART.fullmatch(head):
        return True
    if _PREFIX.fullmatch(head):
        return False
    are_words = vocabulary[head] > 0 and vocabulary[tail] > 1  # this tail is counted too
    return bool(_SECOND_PART.fullmatch(tail)) or (are_words and len(head) >= LEAST_HEAD and len(tail) >= LEAST_TAIL)
