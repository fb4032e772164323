"""Compares two readings of one table. The first can be in parts, as it stands on several pages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from tbcap_tui.paper.reading import Position, Rival, Rows, Span, Table
from tbcap_tui.paper.scripts import script_start, without_scripts

MOST_HEADER_ROWS = 6
LONGEST_RANGE = 40  # of references

_ALIKE = {"-": "−–—‐‑‒―", "'": "‘’′ʹ´", '"': "“”", "*": "∗⋆⁎", "Δ": "∆", "~": "∼˜", "·": "∙⋅•●", "°": "◦∘º˚"}
_ALIKE |= {"≤": "⩽≦", "≥": "⩾≧", "×": "⨯✕", "✓": "✔", "✗": "✘", "/": "⁄∕", "": "\xad\u200b\u2060\ufeff"}
_ALIKE |= dict(zip("ABEZHIKMNOPTYX", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", strict=True)) | {"β": "ß", "φ": "ϕ"}
_SIGNS = {ord(sign): usual for usual, signs in _ALIKE.items() for sign in signs}
_SUPERIORS = re.compile("[⁰¹²³⁴-⁹⁻⁺]+")
_WITHIN_NUMBER = re.compile(rf"(?<=\d)(?={script_start()}[-+]?\d)")
_DASHES = re.compile(r"-{2,}(?![\d.])")  # as an em dash is typed
_REFERENCES = re.compile(r"\[[\d,\[\]-]*\d\]")


class Difference(NamedTuple):
    """Of one part."""

    rival: Rival  # the other reading of the same rows
    cells: dict[Position, str]  # that differ, with the other's text, where the two have one grid
    is_same_grid: bool
    is_same_header: bool  # each head stands over the same columns


def keyed(text: str) -> str:
    """What must be the same, however a text was keyed in. A script's mark counts only where it changes a number."""
    text = _SUPERIORS.sub(r"^{\g<0>}", text).translate(_SIGNS)
    text = "".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).replace("''", '"').split())
    text = _DASHES.sub("-", text)
    text = without_scripts(_WITHIN_NUMBER.sub("\0", text))
    return _REFERENCES.sub(_one_by_one, text)


def held_share(part: Counter[str], whole: Counter[str]) -> float:
    return (part & whole).total() / (part.total() or 1)


def terms_of(tables: Iterable[Table]) -> Counter[str]:
    """By which a table is known again in a bad reading."""
    text = " ".join(cell for table in tables for row in table.rows for cell in row)
    return Counter(re.findall(r"[^\W\d_]{2,}|\d+(?:\.\d+)?", unicodedata.normalize("NFKC", text).lower()))


def differences(parts: Sequence[Table], other: Table) -> list[Difference]:
    ours, theirs = [_keyed_rows(part) for part in parts], _keyed_rows(other)
    own_cut, cut = _header_cuts(ours[0], parts[0].header_rows, theirs, other.header_rows)
    cuts = [own_cut, *(_repeated(rows, ours[0][:own_cut]) for rows in ours[1:])]
    bodies = [[y for y in range(at, len(rows)) if any(rows[y])] for rows, at in zip(ours, cuts, strict=True)]
    body = [y for y in range(cut, len(theirs)) if any(theirs[y])]
    starts = _starts(
        [[rows[y] for y in own] for rows, own in zip(ours, bodies, strict=True)], [theirs[y] for y in body]
    )
    found = []
    for part, rows, at, own, (start, stop) in zip(parts, ours, cuts, bodies, pairwise(starts), strict=True):
        has_header = bool(at) or part is parts[0]
        rival = _slice(other, [*range(cut * has_header), *body[start:stop]], min(other.header_rows, cut) * has_header)
        found.append(_difference(part, rows, at, own, rival, cut * has_header))
    return found


def _difference(part: Table, ours: Rows, own_cut: int, body: Sequence[int], rival: Rival, cut: int) -> Difference:
    other = Table(0, rival.rows, spans=rival.spans)
    theirs = _keyed_rows(other)
    own_columns, columns = _filled([ours[y] for y in body]), _filled(theirs[cut:])
    if (len(body), len(own_columns)) != (len(theirs) - cut, len(columns)):
        return Difference(rival, dict.fromkeys(_unmatched(ours, body, theirs[cut:]), ""), False, False)
    pairs = [*zip(own_columns, columns, strict=True)]
    cells = {(y, x): rival.rows[v][u] for v, y in enumerate(body, cut) for x, u in pairs if ours[y][x] != theirs[v][u]}
    if _characters(ours[:own_cut]) == _characters(theirs[:cut]):
        same = (_heads(part, ours, own_cut, x) == _heads(other, theirs, cut, u) for x, u in pairs)
        return Difference(rival, cells, True, all(same))
    heads = {(y, x): rival.rows[y][u] for y in range(min(cut, own_cut)) for x, u in pairs if ours[y][x] != theirs[y][u]}
    if cut == own_cut and heads:
        return Difference(rival, heads | cells, True, False)
    return Difference(rival, dict.fromkeys([*_unmatched(ours, range(own_cut), theirs[:cut]), *cells], ""), False, False)


def _keyed_rows(table: Table) -> Rows:
    return tuple(tuple(map(keyed, row)) for row in table.squared)


def _header_cuts(ours: Rows, own: int, theirs: Rows, stated: int) -> tuple[int, int]:
    """Where the two headers end, if they have the same characters. Either may divide its own into more rows."""
    ends = sorted(range(1, min(MOST_HEADER_ROWS, len(theirs) - 1) + 1), key=lambda end: (end < stated, end))
    own_ends = {_characters(ours[:end]): end for end in range(min(MOST_HEADER_ROWS, len(ours)), 0, -1)}
    alike = ((own_ends[text], end) for end in ends if (text := _characters(theirs[:end])) in own_ends)
    if found := next(alike, None):
        return found
    return (stated, stated) if len(ours) == len(theirs) else (own, stated)


def _repeated(rows: Rows, header: Rows) -> int:
    """How many of a later part's rows repeat the header."""
    ends = (end for end in range(1, MOST_HEADER_ROWS + 1) if _characters(rows[:end]) == _characters(header))
    return next(ends, len([*takewhile(header.__contains__, rows)]))


def _starts(parts: Sequence[Sequence[tuple[str, ...]]], rows: Sequence[tuple[str, ...]]) -> list[int]:
    """Where each part begins among the other's rows, and where the last ends."""
    ours, theirs = ["".join(row) for part in parts for row in part], [*map("".join, rows)]
    own_sizes, sizes = ([0, *accumulate(map(len, each))] for each in (ours, theirs))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if len(parts) > 1 else []
    starts = [0]
    for first in accumulate(map(len, parts[:-1])):
        around = (block[1:] for block in blocks if block[1] <= first < block[2])
        start, stop, low, high = next(around, (first, first, len(theirs), len(theirs)))
        # Within rows that differ, by the share of their characters.
        share = (own_sizes[first] - own_sizes[start]) / (own_sizes[stop] - own_sizes[start] or 1)
        wanted = sizes[low] + share * (sizes[high] - sizes[low])
        starts.append(max(min(range(low, high + 1), key=lambda at: abs(sizes[at] - wanted)), starts[-1]))
    return [*starts, len(theirs)]


def _slice(table: Table, rows: Sequence[int], header_rows: int) -> Rival:
    places, squared = {row: at for at, row in enumerate(rows)}, table.squared
    spans = (
        Span(places[y], x, sum(row in places for row in range(y, y + tall)), wide)
        for y, x, tall, wide in table.spans
        if y in places
    )
    return Rival(
        tuple(squared[row] for row in rows),
        header_rows,
        tuple(span for span in spans if span[2:] != (1, 1)),
        tuple((places[y], x) for y, x in table.bold if y in places),
    )


def _filled(rows: Sequence[tuple[str, ...]]) -> list[int]:
    return [x for x, column in enumerate(zip(*rows, strict=True)) if any(column)]


def _unmatched(ours: Rows, rows: Sequence[int], theirs: Rows) -> list[Position]:
    """Our cells that the other lacks. Where it lacks none, the first cell of each row that it has in another way."""
    known, whole = {cell for row in theirs for cell in row}, {tuple(filter(None, row)) for row in theirs}
    cells = [(y, x) for y in rows for x, cell in enumerate(ours[y]) if cell and cell not in known]
    changed = [(y, 0) for y in rows if tuple(filter(None, ours[y])) not in whole]
    return cells or changed or [(rows[-1] if rows else 0, 0)]


def _characters(rows: Rows) -> str:
    return "".join(sorted("".join(map("".join, rows))))


def _heads(table: Table, rows: Rows, cut: int, column: int) -> str:
    """The characters over a column."""
    over = {table.span_at(row, column)[:2] for row in range(cut)}
    return "".join(sorted("".join(rows[y][x] for y, x in over)))


def _one_by_one(found: re.Match[str]) -> str:
    """[1-3], [1,2,3] and [1],[2],[3] are one list of references."""
    numbers: list[int] = []
    for dash, digits in re.findall(r"(-?)\[?(\d{1,4})", found[0]):
        is_range = dash and numbers and 0 < int(digits) - numbers[-1] <= LONGEST_RANGE
        if (dash and not is_range) or digits.startswith("0"):
            return found[0]
        numbers += range(numbers[-1] + 1, int(digits) + 1) if is_range else [int(digits)]
    return f"[{','.join(map(str, numbers))}]"
