"""Decides which of a table's lines begin a row, and which carry on a wrapped cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from tbcap_tui.layout.grid.calls import Calls, Cues
from tbcap_tui.layout.grid.gaps import NUMBER
from tbcap_tui.layout.grid.phrases import Phrase
from tbcap_tui.layout.grid.wraps import BREAKS_OFF, RUNS_ON, Wraps
from tbcap_tui.layout.page import Size
from tbcap_tui.layout.rules import Rule
from tbcap_tui.layout.text.lines import Line

FULL_RULE = 0.9  # of the table's width
MOST_HEADER_LINES = 6
INTERLEAVED = 0.95  # text sizes: lines this close cannot be stacked in one cell
RULED_SHARE = 0.75

_COLUMN_NUMBERS = re.compile(r"(\(\d\d?\)){2,}")
_TELLING = ("room", "breaks_off", "open_bracket", "turns_small")  # in any one cell


@dataclass(eq=False)
class GridLine:
    line: Line
    phrases: list[Phrase]
    rules_above: list[Rule]

    def is_under_rule(self) -> bool:
        return any(rule.start < (p.x0 + p.x1) / 2 < rule.end for rule in self.rules_above for p in self.phrases)


Row = list[GridLine]
Pairs = Sequence[tuple[Phrase, Phrase]]  # each under the other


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
    def __init__(self, lines: Sequence[GridLine], header: int, size: Size, calls: Calls, *, drawn: bool) -> None:
        """Where the lines are the rows as `drawn`, only an author's own line breaks are left to mend."""
        self.lines, self.header, self.size, self.calls, self.drawn = lines, header, size, calls, drawn
        self.wraps = Wraps([phrase for line in lines for phrase in line.phrases], size)
        self.filled = Counter(phrase.first for line in lines[header:] for phrase in line.phrases)
        self.titles = sum([phrase.first for phrase in line.phrases] == [0] for line in lines[header:])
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
        self.row_pitch = median(records) if records else 0.0
        self.pitches = sorted(lower.line.y1 - upper.line.y1 for upper, lower in body[1:]) or [0]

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
        pairs = _stacked(above, phrases)
        if line.is_under_rule() or any((a.first, a.last) != (b.first, b.last) for a, b in pairs):
            return False
        if index < self.header:
            is_numbered = any(_COLUMN_NUMBERS.fullmatch("".join(p.text for p in own)) for own in (above, phrases))
            is_title = self.titles > 0 and [phrase.first for phrase in phrases] == [0] and not pairs
            is_apart = is_numbered or (self.drawn and (is_title or _counts_groups(above, phrases)))
            return not is_apart and (len(above) > 1 or len(phrases) == 1 or not pairs or len(self.wraps.widths) < 3)
        values = sum(all(map(is_whole_value, pair)) for pair in pairs)
        if values > 2 or (values and len(pairs) == len(above) > 1) or _holds_errors(above, phrases):
            return False
        each = [self.wraps.cues(upper, lower) for upper, lower in pairs]
        cues = {name: sum(own[name] for own in each) / len(each) for name in (each[0] if each else ())}
        cues |= {f"{name}_somewhere": cues.get(name, 0) > 0 for name in _TELLING}
        cues |= {**self._spacing(row, index, pairs), **self._filling(row, index, above, pairs)}
        return self.calls.decide("drawn_row" if self.drawn else "row", tuple(line.line.words), cues)

    def _spacing(self, row: Row, index: int, pairs: Pairs) -> Cues:
        line, tall, slack = self.lines[index].line, self.size.tall, 0.15 * self.size.tall + 1
        pitch, following = line.y1 - row[-1].line.y1, self.lines[index + 1 : index + 2]
        after = next((each.line.y1 - line.y1 for each in following if not each.rules_above), pitch)
        leading = min((lower.words[0].y1 - upper.words[-1].y1 for upper, lower in pairs), default=pitch)
        steps = {lower.words[0].traits.order - upper.words[-1].traits.order for upper, lower in pairs}
        last_drawn = max(phrase.words[-1].traits.order for each in row for phrase in each.phrases)
        return {
            "rules_part_rows": self.rules_part_rows,
            "interleaved": pitch < max(INTERLEAVED * tall, 0.65 * self.row_pitch),
            "halfway": not _stacked(row[-1].phrases, self.lines[index].phrases) and pitch < INTERLEAVED * tall,
            "leading": min(leading / tall, 2.5),
            "tighter_than_rows": leading < self.row_pitch - max(0.1 * tall, 1),
            "looser_than_some_lines": leading - slack > self.pitches[len(self.pitches) // 8] > 0.9 * tall,
            "nearer_to_the_next": after < pitch - slack,
            "farther_from_the_next": after > pitch + slack,
            "drawn_next": steps == {1} and len(row[-1].phrases) + len(pairs) > 2,
            "drawn_after_the_row": min(word.traits.order for word in line.words) > last_drawn,
        }

    def _filling(self, row: Row, index: int, above: Sequence[Phrase], pairs: Pairs) -> Cues:
        phrases, columns = self.lines[index].phrases, len(self.wraps.widths) or 1
        own, taken = {phrase.first for phrase in phrases}, {phrase.first for phrase in above}
        is_title = own == {0} and not RUNS_ON.match(phrases[0].text)
        recent = [phrase for line in row[-2:] for phrase in line.phrases]
        return {
            "filled": len(phrases) / columns,
            "filled_above": len(above) / columns,
            "under_nothing": not pairs,
            "under_everything": len(pairs) == len(above) > 1,
            "fills_new_columns": 0 < len(pairs) < len(phrases),
            "resumes_a_column": len(_stacked(recent, phrases)) < len(pairs),
            "in_the_first_column": 0 in own,
            "under_a_name": 0 in own and 0 in taken and len(phrases) > 1,
            "like_a_title": is_title,
            "like_other_titles": is_title and self.titles > 1 and len(self.lines[self.header].phrases) == 1,
            "under_a_title": taken == {0},
            "alone": len(phrases) == 1,
            "spans": any(phrase.first < phrase.last for phrase in phrases),
            "numbers_under_numbers": min(_stacks_numbers(above, phrases), 2) / 2,
            "like_a_record": self._is_record(above, phrases),
            "in_full_columns": min(self.filled[column] for column in own) / (len(self.lines) - self.header),
            "under_the_first_line": index == 1,
            "row_has_wrapped": len(row) > 1,
        }

    def _is_record(self, above: Sequence[Phrase], phrases: Sequence[Phrase]) -> bool:
        """Whether the line surely begins a row."""
        pairs = _stacked(above, phrases)
        if _stacks_numbers(above, phrases) >= (1 if len(pairs) > 1 else 2):
            return True
        fresh = [b for a, b in pairs if not self.wraps.flows(a, b) and not BREAKS_OFF.search(a.text)]
        named = [lower for lower in fresh if not RUNS_ON.match(lower.text)]
        return len(fresh) > 2 or len(fresh) == 2 == len(above) or (len(named) == 2 and named[0].first == 0)


def _holds_errors(above: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    """A line of numbers in brackets, under a line of values, is a row of its own."""
    pairs = _stacked(above, below)
    return len(pairs) > 1 and all(b.text[0] in "([" and is_numeric(a) and is_numeric(b) for a, b in pairs)


def _counts_groups(above: Sequence[Phrase], below: Sequence[Phrase]) -> bool:
    """A name and a number for each head, such as the size of its group, are a row of their own."""
    is_named = below[0].first == 0 and not is_numeric(below[0])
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
    is_number = NUMBER.fullmatch(first.text.partition("^")[0].partition("_")[0].partition("±")[0])
    return bool(is_number) and not any(word.text.isalpha() and len(word.text) > 3 for word in phrase.words)


def is_whole_value(line: Phrase) -> bool:
    return is_numeric(line) and line.text[0] not in "([±" and line.text[-1] not in "±,;–-/"
