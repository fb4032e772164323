"""Signs that a table's record is wrong, whoever accepted it."""

import itertools
import re
from collections.abc import Callable
from statistics import median

from tbcap_tui.captioning.facts.contradictions import contradictions
from tbcap_tui.curation.state import PageState
from tbcap_tui.layout.page import UPRIGHT_PAGE, Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.layout.text.lines import lines_of
from tbcap_tui.paper.reading import Box, Caption, Reading, Table
from tbcap_tui.paper.scripts import without_scripts

# A shorter sentence, such as "Results.", can stand in the body by chance.
_REPEATED_LETTERS = 30
_SMALLEST_LINE, _ROOMY_LINE = 5.5, 35  # in the page's units: 4.4 points, and 28
_TIGHTEST = 0.9  # of the usual step from one printed line to the next
_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]}]*$""")
_HANGING_END = re.compile(r"([,;:(]|[a-z]-|\b(a|an|and|as|at|by|for|from|in|of|on|or|the|to|with|is|are))$")
_NOT_LETTERS = re.compile(r"\W+")


def problems(state: PageState, table: Table, sheet: Callable[[], Sheet | None] = lambda: None) -> list[str]:
    """The page's `sheet` is asked for only where a curator may have typed more rows than the region holds."""
    reading = state.reading
    caption = reading.caption_of(table)
    found = []
    if caption is None or not caption.sentences:
        found += [] if table.continued else ["no caption"]
    else:
        if _is_cut(caption):
            found.append("the caption looks cut")
        if _is_in_body(caption, reading):
            found.append("the caption is repeated in the body text")
        found += contradictions(table, caption.sentences)
    columns = itertools.zip_longest(*table.rows, fillvalue="")
    found += [f"column {number} is empty" for number, cells in enumerate(columns, 1) if not "".join(cells).strip()]
    if table.box and _is_cramped(table, table.box, sheet if "grid" in state.corrections else lambda: None):
        found.append(f"its region is too small for {len(table.rows)} rows, so its crop lacks some")
    return found


def _is_cramped(table: Table, box: Box, sheet: Callable[[], Sheet | None]) -> bool:
    lines, height = sum(any(row) for row in table.rows), box.y1 - box.y0
    if height >= lines * _ROOMY_LINE or lines < 2:
        return False
    if known := sheet():
        words, part = words_in(known, box)
        upright, size = part.upright(box), part.page.size_of(words)
        printed = [line.y1 for line in lines_of(words, size)] if words else []
        pitch = median(low - high for high, low in itertools.pairwise(printed)) if printed[1:] else size.tall
        needed = (lines - 1) * pitch * _TIGHTEST + size.tall if words else lines * _SMALLEST_LINE
        return lines > len(printed) and upright.y1 - upright.y0 < needed
    columns = itertools.zip_longest(*table.rows, fillvalue="")
    letters = sum(max(map(len, without_scripts(" ".join(column)).split()), default=0) for column in columns)
    fits_sideways = (
        box.x1 - box.x0
    ) * UPRIGHT_PAGE >= lines * _SMALLEST_LINE and height >= letters * _SMALLEST_LINE / 3
    return height < lines * _SMALLEST_LINE and not fits_sideways


def _is_cut(caption: Caption) -> bool:
    """Many one-sentence captions end without a stop, so that alone is no sign."""
    last = caption.sentences[-1].strip()
    if _SENTENCE_END.search(last):
        return False
    return len(caption.sentences) > 1 or bool(_HANGING_END.search(last)) or last.count("(") > last.count(")")


def _is_in_body(caption: Caption, reading: Reading) -> bool:
    sentences = [letters for letters in map(_letters, caption.sentences) if len(letters) >= _REPEATED_LETTERS]
    body = _letters("".join(reading.sentences)) if sentences else ""
    return any(sentence in body for sentence in sentences)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
