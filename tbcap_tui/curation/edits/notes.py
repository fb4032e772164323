"""Text leaves a table's notes when a region grows over it, and joins them when the table's own lets it go."""

from collections.abc import Sequence
from dataclasses import replace

from tbcap_tui.layout.geometry import holds
from tbcap_tui.layout.page import Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.layout.text.lines import lines_of
from tbcap_tui.layout.text.prose import text_of
from tbcap_tui.paper.reading import Box, Reading, Table
from tbcap_tui.paper.sentences import split_sentences

_CELL_GAP = 1.5  # ems
_LEAST_LETTERS = 12  # of a line that is found in the midst of the notes


def newly_covered(sheet: Sheet, before: Sequence[Box], after: Sequence[Box]) -> list[str]:
    """The lines that only the new regions hold."""
    found = list[str]()
    for part in sheet.parts:
        old, new = ([part.upright(box) for box in boxes] for boxes in (before, after))
        inside = (word for word in part.page.words if any(holds(box, word) for box in new))
        words = [word for word in inside if not any(holds(box, word) for box in old)]
        found += (part.page.line_text(line.words) for line in (lines_of(words, part.page.size) if words else ()))
    return found


def without_lines(table: Table, lines: Sequence[str]) -> Table:
    words = [(number, word) for number, note in enumerate(table.notes) for word in note.split()]
    count = len(words)
    for line in filter(None, map(_letters, lines)):
        owners = [at for at, (_, word) in enumerate(words) for _ in _letters(word)]
        start = "".join(_letters(word) for _, word in words).find(line)
        if start == 0 or (start > 0 and len(line) >= _LEAST_LETTERS):
            last = start + len(line)
            del words[owners[start] * bool(start) : max(owners[last - 1] + 1, 0 if owners[last:] else len(words))]
    notes = (" ".join(word for own, word in words if own == number) for number in range(len(table.notes)))
    return table if len(words) == count else replace(table, notes=tuple(filter(None, notes)))


def let_go(sheet: Sheet, old: Box, new: Box, reading: Reading) -> list[str]:
    """The sentences of running text that only the old region held, under the new one, and that nothing has taken."""
    words, part = words_in(sheet, old)
    bottom = part.upright(new).y1
    below, size = [word for word in words if (word.y0 + word.y1) / 2 > bottom], part.page.size_of(words)
    lines = [line for line in (lines_of(below, size) if below else ()) if len(line.pieces(_CELL_GAP * size.em)) == 1]
    taken = _letters("".join([*reading.sentences, *(each for table in reading.tables for each in table.notes)]))
    sentences = split_sentences(text_of(lines, part.page)) if lines else ()
    return [each for each in sentences if _letters(each) not in taken]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
