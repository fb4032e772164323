"""The text of a table's cells, and which of them DocBank ran together."""

import re
from collections.abc import Sequence
from statistics import mode

from tbcap_tui.layout.geometry import Word
from tbcap_tui.layout.page import CellWords, Size, Spelled
from tbcap_tui.layout.text.lines import are_scraps
from tbcap_tui.paper.doubts import UNMARKED_POWER
from tbcap_tui.paper.reading import Position
from tbcap_tui.paper.scripts import script
from tbcap_tui.sources.docbank.fonts import MeasuredPage
from tbcap_tui.sources.docbank.maths import first_unsettled
from tbcap_tui.sources.docbank.merged_scripts import Baseline, first_garbled, first_overprinted, with_merged_script
from tbcap_tui.sources.docbank.scripts import line_text
from tbcap_tui.sources.docbank.sideways import TURNED_FONT
from tbcap_tui.sources.docbank.stacked import STACKED_ERRORS, is_lone_numerator, is_struck_by_bar
from tbcap_tui.sources.docbank.suspects import first_suspect

SMALL_PRINT = 10.5  # page units to the em, at which a space is too narrow for DocBank

_LONG_WORD = re.compile(r"[A-Za-z]{10}|[a-z][A-Z(]")
_POWER = re.compile("10" + script("^", "[^}]+"))


def spelled_cells(
    cells: CellWords, lines: Sequence[Sequence[Word]], page: MeasuredPage, size: Size
) -> dict[Position, Spelled]:
    baselines = {word: baseline for line in lines for baseline in [Baseline(line)] for word in line}
    mixed = {first_garbled(line, size) or first_overprinted(line, size) for line in lines}

    def spelled(cell: Sequence[Sequence[Word]]) -> Spelled:
        words = [word for line in cell for word in line]
        if len(words) == 1 and "×" not in words[0].text:
            texts = [with_merged_script(words[0], baselines[words[0]], page, size)]
        else:
            texts = [line_text(line, page, size, baseline_of(line)) for line in cell]
        garbled = (
            ("/" not in "".join(texts) and any(is_struck_by_bar(word, page, size) for word in words))
            or STACKED_ERRORS.match(" ".join(texts))
            or any(word.text in mixed or is_lone_numerator(word, page, size) for word in words)
        )
        if garbled or any(word.font == TURNED_FONT for word in words):
            return Spelled(texts, ("stacked_text" if garbled else "turned_text",))
        is_suspect = any(first_suspect(line, text, page, size) for line, text in zip(cell, texts, strict=True))
        is_suspect |= any(
            baselines[word].rise_above_its_font(word) and word.text.replace(".", "").isdigit() for word in words
        )
        is_suspect |= size.em < SMALL_PRINT and any(_LONG_WORD.search(word.text) for word in words)
        is_suspect |= len(cell) > 1 and any(
            are_scraps(line) and len("".join(w.text for w in line)) < 4 for line in cell
        )
        if not is_suspect and first_unsettled(words, " ".join(texts), page, size):
            return Spelled(texts, ("mathematics",))
        return Spelled(texts, ("lost_script",) * is_suspect)

    def baseline_of(line: Sequence[Word]) -> Baseline | None:
        baseline = mode(baselines[word] for word in line)
        return baseline if any(abs(word.y1 - baseline.bottom) <= 0.15 * size.tall for word in line) else None

    result = {position: spelled(cell) for position, cell in cells.items()}
    for column in {column for _, column in result}:
        below_head = [position for position in result if position[0] and position[1] == column]
        before = [[*result[position].lines] for position in below_head]
        _mark_powers([result[position].lines for position in below_head])
        has_powers = any("10^{" in line for lines in before for line in lines)
        guessed = (
            at
            for at, lines in zip(below_head, before, strict=True)
            if has_powers and UNMARKED_POWER.fullmatch(lines[0])
        )
        result |= {position: result[position]._replace(doubts=("lost_script",)) for position in guessed}
    return result


def _mark_powers(column: Sequence[list[str]]) -> None:
    """In a column of powers of ten, "104" is one too."""
    values = [(text, lines) for lines in column if (text := " ".join(lines))[:1].isdigit()]
    others = [text for text, _ in values if not UNMARKED_POWER.fullmatch(text) and text not in ("1", "10")]
    if others and all(map(_POWER.fullmatch, others)):
        for text, lines in values:
            lines[:] = [f"10^{{{text[2:]}}}"] if UNMARKED_POWER.fullmatch(text) else lines
