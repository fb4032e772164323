"""Whether a number in a text is the table's, in the row and the column that the text gives it."""

import re
from functools import cached_property

from tbcap_tui.captioning.facts.values import Figures
from tbcap_tui.captioning.inputs.bm25 import words
from tbcap_tui.captioning.inputs.names import bare
from tbcap_tui.paper.reading import Position

_RANGE = re.compile(r"(?:rang|var[iy])\w* (?:from|between) [−-]?([\d.]*\d)\D{0,20}? (?:to|and) [−-]?([\d.]*\d)")


class Quantities:
    def __init__(self, figures: Figures, other_text: str, counts: set[int]) -> None:
        """A number that is no cell's value can be in the `other_text`, or among the `counts` of rows or columns."""
        self._figures, self._other_text, self._counts = figures, other_text, counts

    def has(self, written: str, text: str) -> bool:
        """A cell's value may be rounded."""
        number, places = float(written.replace(",", "")), len(written.partition(".")[2])
        is_negative = bool(re.search(rf"(?<![\w)])[−-]{re.escape(written)}", text))
        signed, values = -number if is_negative else number, self._figures.values
        own = [at for at, value in values.items() if abs(value.number - signed) < 0.51 / 10**places and places]
        own = own or [at for at, value in values.items() if value.number == signed]
        if not own:
            is_opposed = any(value.number == -signed for value in values.values())
            return not is_opposed and (number in self._others or (not places and number in self._counts))
        rows, column = self.rows_named(text), self._column_before(text.partition(written)[0])
        own = [(y, x) for y, x in own if (y in rows or not rows) and column in (None, x)]
        ends_a_range = not rows and (span := _RANGE.search(text)) and written in span.groups()
        return any(map(self._is_extreme, own)) if ends_a_range else bool(own)

    def rows_named(self, text: str) -> set[int]:
        said = set(words(text))
        return {row for row, name in self._rows.items() if name and name <= said}

    def _is_extreme(self, at: Position) -> bool:
        column = [value.number for (_, x), value in self._figures.values.items() if x == at[1]]
        return self._figures.values[at].number in (min(column), max(column))

    def _column_before(self, text: str) -> int | None:
        """The only one that these words name since their last number."""
        said = set(words(re.split(r"\d\.\d+ (?!to |and \d)", text)[-1]))
        heads = ((x, set(words(bare(head[-1])))) for x, head in self._figures.heads.items() if head)
        named = [x for x, own in heads if own and own <= said]
        return named[0] if len(named) == 1 else None

    @cached_property
    def _rows(self) -> dict[int, set[str]]:
        return {row: set(words(bare(names[-1]))) for row, names in self._figures.names.items() if names}

    @cached_property
    def _others(self) -> set[float]:
        return {float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", self._other_text)}
