"""Cheap looks at a page's bytes: whether it may hold a table, and which tables it may cite."""

import re

from tbcap_tui.layout.geometry import FIGURE, RULE, SPACE_BEFORE
from tbcap_tui.layout.page import largest_figures
from tbcap_tui.layout.rules import LEAST_IN_BARE_STACK, could_frame_bare_table, horizontal_rules, stacks
from tbcap_tui.paper.labels import TABLE_WORDS, Place, ends_within_citation, places_named
from tbcap_tui.paper.reading import Box
from tbcap_tui.sources.docbank.parsing import clean_page

_BOX = rb"\t(-?\d+)" * 4 + rb"\t"
# Not a rule with no width, as most of a plot's thousands are.
_RULE = re.compile(re.escape(RULE.encode()) + rb"\t(-?\d+)\t(-?\d+)\t(?!\1\t)(-?\d+)\t(-?\d+)\t")
_FIGURE = re.compile(re.escape(FIGURE.encode()) + _BOX)
_TABLE_LABEL = re.compile(rb"ble(?<=\ttable)\s*(?:\n|$)")
_WORDS = b"|".join(re.escape(word[1:].encode()) for word in TABLE_WORDS)
_TURNED_ENDS = b"|".join(sorted({word[2::-1].encode() for word in TABLE_WORDS}))
# Sideways, the word is spelt backwards, and its box is left out of the match.
_TABLE_WORD = re.compile(rb"T(?:(?<=" + _TURNED_ENDS + rb")\t|(?:" + _WORDS + rb")[^\t\n]*" + _BOX + rb")")
_PLAIN_ROW = re.compile(rb"\(?[a-z0-9]+[,.;:)]*" + _BOX)
# How "Table" or "Tbl" can start, hyphenated too. Not within "stable", and not the label after a tab.
# Each opens with one rare letter, which is several times quicker to search for than a choice of letters.
_MAY_CITE = [
    re.compile(pattern)
    for pattern in (rb"T(?:[Aa][Bb-]|[Bb][Ll])", rb"b(?:(?<=(?<![a-z\t])tab)|(?<=tb)l)", rb"-(?<=(?<![a-z])ta-)")
]
_TOKEN = re.compile(rb"([^\t\n]*)\t(-?\d+)\t-?\d+\t(-?\d+)\t(-?\d+)\t[^\n]*\n")
_MOST_WORDS = 8
_WIDEST_SPACE = 12  # narrower than a gutter
_SAME_LINE = 2


def may_hold_table(data: bytes) -> bool:
    return _has_table_label(data) or _may_have_caption(data) or _has_frame(data)


def _has_table_label(data: bytes) -> bool:
    return bool(_TABLE_LABEL.search(data.lower()))


def _may_have_caption(data: bytes) -> bool:
    return any(not (found[1] and _follows_word(data, found)) for found in _TABLE_WORD.finditer(data))


def _follows_word(data: bytes, found: re.Match[bytes]) -> bool:
    """Whether the word "Table" stands within a sentence, where the reader never takes it for a label."""
    start = data.rfind(b"\n", 0, found.start()) + 1
    if data[start : found.start()] in (b"(", b"["):
        return True
    before = _PLAIN_ROW.match(data, data.rfind(b"\n", 0, start - 1) + 1) if start else None
    if not before or start < found.start() or not found[0].isascii() or b"(cid" in found[0]:
        return False
    (left, top, right, bottom), (x0, y0, x1, y1) = map(int, before.groups()), map(int, found.groups())
    upright = 0 <= y1 - y0 < x1 - x0 and left <= right and top <= bottom
    return upright and bottom == y1 and 0 <= x0 - right <= SPACE_BEFORE


def _has_frame(data: bytes) -> bool:
    rules = _boxes(_RULE, data)
    found = stacks(horizontal_rules(rules)) if len(rules) >= LEAST_IN_BARE_STACK else []
    figures = largest_figures(_boxes(_FIGURE, data)) if found else []
    return any(could_frame_bare_table(stack, figures) for stack in found)


def _boxes(pattern: re.Pattern[bytes], data: bytes) -> list[Box]:
    return [Box(int(x0), int(y0), int(x1), int(y1)) for x0, y0, x1, y1 in set(pattern.findall(data))]


def may_cite(data: bytes) -> set[Place] | None:
    """None for any table: a citation runs on in another line, which only a reading can follow."""
    data, places = clean_page(data) if data.startswith(b'"') or b'"\t"' in data else data, set()
    for found in (found for pattern in _MAY_CITE for found in pattern.finditer(data)):
        text = _rest_of_line(data, data.rfind(b"\n", 0, found.start()) + 1)
        if not text or ends_within_citation(text[-200:]):
            return None
        places |= places_named(text)
    return places


def _rest_of_line(data: bytes, start: int) -> str:
    words: list[bytes] = []
    right = baseline = 0
    while len(words) < _MOST_WORDS and (token := _TOKEN.match(data, start)):
        x0, x1, y1 = map(int, token.groups()[1:])
        if words and not (-2 <= x0 - right <= _WIDEST_SPACE and abs(y1 - baseline) <= _SAME_LINE):
            break
        words.append(token[1])
        start, right, baseline = token.end(), x1, y1
    return b" ".join(words).decode()
