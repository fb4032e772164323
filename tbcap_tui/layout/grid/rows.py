"""Decides which of a table's lines begin a row, and which carry on a wrapped cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tbcap_tui.layout.grid.gaps import NUMBER
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.layout.text.lines import Line

FULL_RULE = 0.9  # of the table's width
MOST_HEADER_LINES = 6
INTERLEAVED = 0.95  # text sizes: lines this close cannot be stacked in one cell
TIGHT = 0.85  # of the distance between rows
RULED_SHARE = 0.75

_BREAKS_OFF = re.compile(r"([,;:/&+]|[^\W\d]-|\b(and|or|of|the|in|for|to|with|by|on|per|an?|from))$")
_COLUMN_NUMBER = re.compile(r"\(\d\d?\)")
_RUNS_ON = re.compile(r"[a-z]{2}|\(|a ")


@dataclass(eq=False)
class GridLine:
    line: Line
    phrases: list[Phrase]
    rules_above: list[Rule]

    def is_under_rule(self) -> bool:
        return any(rule.start < (p.x0 + p.x1) / 2 < rule.end for rule in self.rules_above for p in self.phrases)


Row = list[GridLine]


def header_lines(lines: Sequence[GridLine], width: int) -> int:
    """How many lines stand above the first rule across the table; 0 if that rule does not close a header."""
    header = 0
    for index, line in enumerate(lines[: MOST_HEADER_LINES + 1]):
        if header and any(map(is_numeric, lines[index - 1].phrases)):
            break
        passes_stub = all(rule.start > line.phrases[0].x1 for rule in line.rules_above) and line.phrases[0].first == 0
        if index and is_across(line.rules_above, width) and not passes_stub:
            header = index
            # Under a head that spans columns, the heads of those columns are still to come.
            if not any(phrase.first < phrase.last for phrase in lines[index - 1].phrases) or line.phrases[0].first == 0:
                break
        elif index and _stacks_numbers(lines[index - 1].phrases, line.phrases) > 1 and not line.is_under_rule():
            break
    return header


def is_across(rules: Sequence[Rule], width: int) -> bool:
    return any(sum(r.end - r.start for r in rules if abs(r.at - rule.at) <= 1) >= FULL_RULE * width for rule in rules)


class RowFinder:
    def __init__(self, lines: Sequence[GridLine], header: int, size: Size, *, drawn: bool) -> None:
        """Where the lines are the rows as `drawn`, only an author's own line breaks are left to mend."""
        self.lines, self.header, self.size, self.drawn = lines, header, size, drawn
        self.guessed: list[GridLine] = []  # joined to the row above on their wording alone
        self.widths: dict[int, int] = {}
        for phrase in (phrase for line in lines for phrase in line.phrases if phrase.first == phrase.last):
            self.widths[phrase.first] = max(self.widths.get(phrase.first, 0), phrase.x1 - phrase.x0)
        alone = [phrase for line in lines[header:] for phrase in line.phrases if phrase.first == phrase.last]
        self.wordy = {phrase.first for phrase in alone if len(phrase.words) > 2 or phrase.text.endswith("-")}
        full = Counter(p.first for p in alone if p.x1 - p.x0 >= self.widths[p.first] - 1)
        self.justified = {column for column in self.wordy if full[column] > 1}
        body = list(zip(lines[max(header, 1) - 1 :], lines[max(header, 1) :], strict=False))
        ruled = sum(lower.is_under_rule() for _, lower in body)
        records = []
        for index in range(max(header, 1), len(lines)):
            upper, lower = lines[index - 1], lines[index]
            if index > 1 and not upper.is_under_rule() and not _stacked(upper.phrases, lower.phrases):
                upper = lines[index - 2]  # past a cell that is centred between two rows
            if not lower.is_under_rule() and self._is_record(upper.phrases, lower.phrases):
                records.append(lower.line.y1 - upper.line.y1)
        self.rules_part_rows = ruled >= 2 and ruled >= RULED_SHARE * (ruled + len(records))
        self.line_pitch = median([lower.line.y1 - upper.line.y1 for upper, lower in body] or [0])
        self.row_pitch = median(records) if records else 0.0

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for index, line in enumerate(self.lines):
            if rows and self._carries_on(rows[-1], line, index):
                rows[-1].append(line)
            else:
                rows.append([line])
        return rows

    def _carries_on(self, row: Row, line: GridLine, index: int) -> bool:
        above, phrases = _lowest_phrases(row), line.phrases
        pitch = line.line.y1 - row[-1].line.y1
        pairs = _stacked(above, phrases)
        if line.is_under_rule():
            return False
        if any((upper.first, upper.last) != (lower.first, lower.last) for upper, lower in pairs):
            return False
        if (
            any(all(_COLUMN_NUMBER.fullmatch(p.text) for p in ps) and len(ps) > 1 for ps in (above, phrases))
            and index < self.header
        ):
            return False
        if index >= self.header and _holds_errors(above, phrases):
            return False
        if self.drawn and index >= self.header:
            return self._is_broken_by_hand(row, line, pairs)
        if self.drawn and index < self.header and _counts_groups(above, phrases):
            return False
        if index < self.header:
            return len(above) > 1 or len(phrases) == 1 or not pairs or len(self.widths) < 3
        if self.rules_part_rows:
            alike = len(pairs) == len(above) == len(phrases) and pitch > INTERLEAVED * self.size.tall
            named = not any(_RUNS_ON.match(phrase.text) for phrase in phrases[:2])
            return not (_stacks_numbers(above, phrases) or (alike and named and self._is_record(above, phrases)))
        if not _stacked(row[-1].phrases, phrases) and pitch < max(INTERLEAVED * self.size.tall, 0.65 * self.row_pitch):
            halfway = (
                len(row) > 1 and len(row[-1].phrases) < len(phrases) and line.line.y1 - row[0].line.y1 > self.size.tall
            )
            joins = not (self._is_record(above, phrases) or (halfway and len(pairs) > 1 and not self._all_flow(pairs)))
            self.guessed += [line] * (joins and len(row) > 2)  # cells that are centred on each other
            return joins
        if pitch < 0.8 * self.size.tall and not self._is_record(above, phrases):
            return True
        if self._is_record(above, phrases) or _stacks_numbers(above, phrases):
            return False
        sparser = len(pairs) < len(above) or len(above) == 1
        if not pairs or pitch > max(1.9 * self.size.tall, 1.1 * self.line_pitch):
            return False
        if (
            len(phrases) == 1
            and len(above) > 1
            and phrases[0].first in self.justified
            and phrases[0].first > 0
            and not is_numeric(phrases[0])
        ):
            return True
        if sparser and len(pairs) == len(phrases) and pitch < TIGHT * self.row_pitch:
            return True
        if sparser and (len(pairs) == len(phrases) or len(above) == 1) and self._all_flow(pairs):
            self.guessed.append(line)
            return True
        return False

    def _is_broken_by_hand(self, row: Row, line: GridLine, pairs: Sequence[tuple[Phrase, Phrase]]) -> bool:
        above, phrases = _lowest_phrases(row), line.phrases
        sparser = len(pairs) == len(phrases) < len(above) or len(above) == 1 == len(pairs)
        if not sparser or _stacks_numbers(above, phrases) or self._is_record(above, phrases):
            return False
        if self.rules_part_rows:
            return True
        reads_on = all(_RUNS_ON.match(lower.text) or _BREAKS_OFF.search(upper.text) for upper, lower in pairs)
        if joins := reads_on and self._all_flow(pairs):
            self.guessed.append(line)
        return joins

    def _is_record(self, above: Sequence[Phrase], phrases: Sequence[Phrase]) -> bool:
        """Whether the line surely begins a row."""
        pairs = _stacked(above, phrases)
        if _stacks_numbers(above, phrases) >= (1 if len(pairs) > 1 else 2):
            return True
        fresh = [
            lower for upper, lower in pairs if not self._flows(upper, lower) and not _BREAKS_OFF.search(upper.text)
        ]
        named = [lower for lower in fresh if not _RUNS_ON.match(lower.text)]
        return len(fresh) >= 2 and (
            len(fresh) == len(above) or (len(named) >= 2 and named[0].first == 0) or len(fresh) > 2
        )

    def _all_flow(self, pairs: Sequence[tuple[Phrase, Phrase]]) -> bool:
        return all(self._flows(upper, lower) for upper, lower in pairs)

    def _flows(self, upper: Phrase, lower: Phrase) -> bool:
        """Whether the lower phrase reads like the rest of the upper one, and found no room beside it."""
        word = lower.words[0]
        room = self.widths.get(upper.first, 0) - (upper.x1 - upper.x0)
        if lower.text.startswith(("(", "[")) and not lower.text.strip("[]").isdigit():
            return not upper.text.startswith(("(", "["))
        if word.x1 - word.x0 + 0.3 * self.size.em <= room:
            return False
        if _BREAKS_OFF.search(upper.text) or upper.text.count("(") > upper.text.count(")"):
            return True
        if not _RUNS_ON.match(lower.text):
            return len(upper.words) > 3 or (upper.first in self.justified and room <= 1)
        return upper.first in self.wordy or not _RUNS_ON.match(upper.text)


def _holds_errors(above: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    """A line of numbers in brackets, under a line of values, is a row of its own."""
    pairs = _stacked(above, below)
    return len(pairs) > 1 and all(
        lower.text[0] in "([" and is_numeric(lower) and is_numeric(upper) for upper, lower in pairs
    )


def _counts_groups(above: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    """A name and a number for each head, such as the size of its group, are a row of their own."""
    is_named = below[0].first == 0 < above[0].first and not is_numeric(below[0])
    return is_named and len(below) > 2 and all(map(is_numeric, below[1:])) and not any(map(is_numeric, above))


def _lowest_phrases(row: Row) -> list[Phrase]:
    lowest: list[Phrase] = []
    for line in row:
        lowest = [kept for kept in lowest if not any(map(kept.overlaps, line.phrases))] + line.phrases
    return sorted(lowest, key=lambda phrase: phrase.first)


def _stacked(above: Sequence[Phrase], below: Sequence[Phrase]) -> list[tuple[Phrase, Phrase]]:
    by_column = {column: phrase for phrase in above for column in range(phrase.first, phrase.last + 1)}
    uppers = ((by_column.get(lower.first) or by_column.get(lower.last), lower) for lower in below)
    return [(upper, lower) for upper, lower in uppers if upper]


def _stacks_numbers(above: Sequence[Phrase], below: Sequence[Phrase]) -> int:
    return sum(is_numeric(upper) and is_numeric(lower) for upper, lower in _stacked(above, below))


def is_numeric(phrase: Phrase) -> bool:
    first = next((word for word in phrase.words if word.text not in "−+<>∼≈"), phrase.words[0])
    return bool(NUMBER.fullmatch(first.text.partition("^")[0].partition("_")[0].partition("±")[0])) and not any(
        word.text.isalpha() and len(word.text) > 3 for word in phrase.words
    )
