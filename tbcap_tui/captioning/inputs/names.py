"""What a table calls its rows and columns."""

import re
from functools import cached_property, lru_cache

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.paper.scripts import script

MOST_ROWS = 60
_BRACKETS = re.compile(r" ?(?:(?<![\w}])\(|(?<=[a-z]{3})\()(?:[^()]|\([^()]*\))*\)| ?\[[^\]]*\]|,? ?%$")
_MARKS = re.compile(
    rf" ?(?:{script('^', '[a-z∗*†‡§#, ]+')}|[*∗†‡§↑↓])|^{script('^')}|(?<=[a-z]{{3}}) ?{script('^', '1')}"
)
_UNIT = re.compile(r"[(\[](?![nN] ?=)[^()]*(?:[%/°^]|\b[kmcμµnd]?(?:[gmsLlMh]|mol|Pa|Hz|days?|years?|min|bp|ppm)\b)|%$")


@lru_cache(maxsize=1024)
def bare(cell: str) -> str:
    """Without its unit, its citation and the marks of notes."""
    return " ".join(_MARKS.sub("", _BRACKETS.sub("", cell)).split()).strip(" :,")


def has_unit(cell: str) -> bool:
    return bool(_UNIT.search(cell))


def is_wordy(cell: str) -> bool:
    return 2 * sum(map(str.isalpha, cell)) >= len(cell) > 0


class Names:
    def __init__(self, evidence: Evidence) -> None:
        width = max(map(len, evidence.rows), default=0)
        rows = [(*row, *[""] * (width - len(row))) for row in evidence.rows[: evidence.header_rows + MOST_ROWS]]
        self._header, self._body = rows[: evidence.header_rows], rows[evidence.header_rows :]
        # The first column names the rows, and the second too if it holds words, and values follow.
        wordy = [sum(1 if is_wordy(row[x]) else -bool(row[x]) for row in self._body) > 0 for x in range(width)]
        self._stubs = min(width, 1 + (width > 2 and wordy[1] and not all(wordy[2:4])))
        self.is_of_words = sum(wordy[1:]) > len(wordy[1:]) / 2
        values = [cell for row in self._body[:5] for cell in row[self._stubs :] if cell]
        self.has_numbers = 2 * sum(bool(re.match(r"\W?\d", cell)) for cell in values) > len(values)
        self.has_decimals = 3 * sum(bool(re.match(r"[−-]?\d*\.\d", cell)) for cell in values) > 2 * len(values)

    @cached_property
    def levels(self) -> list[list[str]]:
        """The different heads of each row of the header, over the values."""
        return [own for row in self._header if (own := [*dict.fromkeys(filter(None, row[self._stubs :]))])]

    @cached_property
    def stubs(self) -> list[tuple[str, list[str]]]:
        """The head of each column of names, and its different names."""
        heads = (next((row[x] for row in reversed(self._header) if row[x]), "") for x in range(self._stubs))
        return [(head, [*dict.fromkeys(row[x] for row in self._body if row[x])]) for x, head in enumerate(heads)]

    @cached_property
    def head_terms(self) -> set[str]:
        return set(terms(" ".join(cell for row in self._header for cell in row)))

    @cached_property
    def stub_terms(self) -> set[str]:
        return set(terms(" ".join(head for head, _ in self.stubs)))

    @cached_property
    def counts(self) -> set[int]:
        """How many things it has side by side, with and without one of them, such as a total or the authors' own."""
        return {len(group) - less for group in self._groups for less in (0, 1)} - {0, -1}

    @cached_property
    def name_terms(self) -> set[str]:
        return set(terms(" ".join(name for _, names in self.stubs for name in names)))

    @cached_property
    def terms(self) -> set[str]:
        cells = (cell for row in self._body for cell in row[self._stubs :] if is_wordy(cell))
        return self.head_terms | self.name_terms | set(terms(" ".join(cells)))

    def singles_out(self, said: set[str]) -> bool:
        """Whether these terms name a few of the rows or columns that stand as equals, and leave out most."""
        return any(0 < 2 * sum(name <= said for name in group) <= len(group) for group in self._groups)

    def is_in_one_name(self, said: set[str]) -> bool:
        """Whether these terms all stand in some of the names that it compares, and not in the others."""
        holding = ([said <= name for name in group] for group in self._groups)
        return any(any(own) and not all(own) for own in holding)

    @cached_property
    def _groups(self) -> list[list[frozenset[str]]]:
        groups = [*self.levels, *(names for _, names in self.stubs)]
        return [[*{frozenset(own) for name in group if (own := terms(bare(name)))}] for group in groups]
