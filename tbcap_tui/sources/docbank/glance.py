"""The cheap look: rules out, from its bytes, a page on which the reader cannot find a table.

The reader keeps a table only if DocBank labels it, a caption stands by it, or three rules frame it. Each test
here is a necessary condition of one of those, and shares its constants with the reader.
"""

import re

from tbcap_tui.layout.geometry import FIGURE, RULE
from tbcap_tui.layout.page import largest_figures
from tbcap_tui.layout.reading import Box
from tbcap_tui.layout.rules import LEAST_IN_BARE_STACK, could_frame_bare_table, horizontal_rules, stacks
from tbcap_tui.layout.text.labels import SPACE_BEFORE, TABLE_WORDS

_BOX = rb"\t(-?\d+)" * 4 + rb"\t"
_RULE = re.compile(re.escape(RULE.encode()) + _BOX)
_FIGURE = re.compile(re.escape(FIGURE.encode()) + _BOX)
_TABLE_LABEL = re.compile(rb"\ttable\s*(?:\n|$)")
_WORDS = b"|".join(re.escape(word[1:].encode()) for word in TABLE_WORDS)
_TABLE_WORD = re.compile(rb"T(?:" + _WORDS + rb")[^\t\n]*" + _BOX)
_TURNED_WORDS = tuple({word[2::-1].encode() + b"\t" for word in TABLE_WORDS})
_PLAIN_ROW = re.compile(rb"\(?[a-z0-9]+[,.;:)]*" + _BOX)


def may_hold_table(data: bytes) -> bool:
    return _has_table_label(data) or _may_have_caption(data) or _has_frame(data)


def _has_table_label(data: bytes) -> bool:
    return bool(_TABLE_LABEL.search(data.lower()))


def _may_have_caption(data: bytes) -> bool:
    if any(word in data for word in _TURNED_WORDS):
        return True
    return any(not _follows_word(data, found) for found in _TABLE_WORD.finditer(data))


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
    if data.count(RULE.encode()) < LEAST_IN_BARE_STACK:
        return False
    found = stacks(horizontal_rules(_boxes(_RULE, data)))
    figures = largest_figures(_boxes(_FIGURE, data)) if found else []
    return any(could_frame_bare_table(stack, figures) for stack in found)


def _boxes(pattern: re.Pattern[bytes], data: bytes) -> list[Box]:
    return [Box(*map(int, sides)) for sides in pattern.findall(data)]
