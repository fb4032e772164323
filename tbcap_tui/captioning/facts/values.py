"""A table's cells as numbers, with their errors and units, and the names of its rows and columns."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from tbcap_tui.captioning.inputs.bm25 import terms
from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.inputs.names import bare, has_unit
from tbcap_tui.paper.reading import Position, span_at
from tbcap_tui.paper.scripts import script

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d+)?|\.\d+"
_POWER = r"(?: ?[eE](?P<exponent>[-+]?\d{1,2})| ?[×·] ?10" + script("^", r"(?P<power>-?\d{1,2})") + ")?"
_MARKS = re.compile(script(content="[*∗⋆†‡§ ]+") + "|[*∗⋆†‡§]")
_VALUE = re.compile(
    rf"[~∼≈]?(?P<number>[-+]?(?:{_NUMBER})){_POWER} ?(?P<unit>%|[a-zA-Z]{{1,3}}\b)?"
    rf" ?(?:(?:[_^]\{{)?\(?(?:±|\+/-) ?(?P<error>{_NUMBER})[^/]{{0,12}}|_\{{[\d.]+\}}|(?:_\{{)?[(\[][^()]*[)\]]\}}?)?"
)
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}
_HIGH = re.compile(
    r"\b(?i:acc|accuracy|auc|auroc|auprc|f1|dice|dsc|m?iou|bleu|rouge|psnr|ssim|recall|precision|sensitivity"
    r"|specificity|success|reward|return|speedup)\b|\bm?AP\b"
)
_LOW = re.compile(r"\b(?i:err|errors?|r?mse|mae|loss|nll|ece|fid|time|runtime|latency|params|flops|perplexity|cost)\b")
COSTS = re.compile(r"(?i)\b(?:time|runtime|latency|params|flops|cost)\b")  # of which less is not always better
_BEST = re.compile(r"(?i)\b(?:best|better|top|winn\w+)\b")
_OF_TESTS = re.compile(r"(?i)\b(?:F[ -](?:ratio|value)|P[ -]values?|d\.?f\b|Pr ?\(?>)|sources? of varia")
_QUANTITIES = frozenset(
    terms("""
    number count size length width height weight mass area volume depth rate ratio content concentration yield time
    percentage proportion frequency index score coefficient density activity efficiency distance parameters speed FPS
    skewness kurtosis temperature pressure energy radius angle velocity variance
    """)
)
# "A lower error is better", and "error (lower is better)".
_WAY = re.compile(
    r"(?i)\b(higher|larger|greater|longer|lower|smaller|shorter)\b([^,;.]{0,40}?)"
    r",? (?:is|are|the|indicates?|means?) (?:an? )?better\b(?! than)"
)


class Value(NamedTuple):
    number: float
    written: str  # without its error
    unit: str = ""
    error: float | None = None


def value_of(cell: str) -> Value | None:
    found = _VALUE.fullmatch(_MARKS.sub("", cell).replace("−", "-").strip()) if len(cell) < 60 else None
    if found is None:
        return None
    unit, power = found["unit"] or "", int(found["exponent"] or found["power"] or 0)
    number = float(found["number"].replace(",", "")) * 10.0**power * _SCALES.get(unit, 1)
    written = found.string[: max(found.end(name) for name in ("number", "exponent", "unit"))].replace("-", "−")
    error = float(found["error"].replace(",", "")) if found["error"] else None
    return Value(number, "" if found["power"] else written, "" if unit in (*_SCALES, "%") else unit, error)


@lru_cache(maxsize=1024)
def direction_in(name: str) -> int:
    """1 where higher is better, -1 where lower is, and 0 where the name does not say."""
    return _arrow_in(name) or bool(_HIGH.search(name)) - bool(_LOW.search(name))


def _arrow_in(name: str) -> int:
    return ("↑" in name) - ("↓" in name)


def is_a_quantity(name: str) -> bool:
    return bool(has_unit(name) or direction_in(name) or not _QUANTITIES.isdisjoint(terms(name)))


class Figures:
    def __init__(self, evidence: Evidence, said: Sequence[str] = ()) -> None:
        """`said` are the sentences about the table."""
        self._scales = [each for each in (*said, evidence.first_sentence or "") if "better" in each]
        self._of_bold = [each for each in (*said, evidence.first_sentence or "") if re.search(r"(?i)\bbold", each)]
        self.evidence, self.body = evidence, range(evidence.header_rows, len(evidence.rows))

    @cached_property
    def values(self) -> dict[Position, Value]:
        cells = (((y, x), cell) for y in self.body for x, cell in enumerate(self.evidence.rows[y]) if x and cell)
        return {at: value for at, cell in cells if (value := value_of(cell))}

    @cached_property
    def columns(self) -> list[int]:
        return sorted({column for _, column in self.values})

    def given_direction(self, name: str) -> int:
        """By an arrow, or by the paper's own word. Less time is better for a program, and worse for a patient."""
        if arrows := _arrow_in(name):
            return arrows
        if not self._scales:
            return 0
        own = set(terms(bare(name)))
        said = (pair for each in self._scales if own and own <= set(terms(each)) for pair in _WAY.findall(each))
        found = (way for way, what in said if set(terms(what)) - {"value", "score"} in (own, set()))
        ways = {1 if way.lower() in ("higher", "larger", "greater", "longer") else -1 for way in found}
        return ways.pop() if len(ways) == 1 else 0

    def text(self, row: int, column: int) -> str:
        """Of the cell that covers the position."""
        row, column, _, _ = span_at(self.evidence.spans, row, column)
        return " ".join("".join(self.evidence.rows[row][column : column + 1]).split())

    @cached_property
    def are_counts(self) -> bool:
        return 2 * sum("." not in value.written for value in self.values.values()) > len(self.values)

    @cached_property
    def is_one_measure(self) -> bool:
        """As far as its names tell: the caption then says which."""
        return not any(direction_in(" ".join(names)) for names in (*self.heads.values(), *self.names.values()))

    @cached_property
    def bold_means_more(self) -> bool:
        """Whether the paper gives bold another meaning than the best, or the table is one of tests."""
        heads = " ".join(cell for row in self.evidence.rows[: self.evidence.header_rows + 1] for cell in row)
        return bool(_OF_TESTS.search(heads)) or not all(map(_BEST.search, self._of_bold))

    @cached_property
    def arrows_mean_more(self) -> bool:
        """Whether a note gives them another meaning than which way is better."""
        return any(re.search("[↑↓]|arrow", note) and "better" not in note for note in self.evidence.notes)

    @cached_property
    def has_directions(self) -> bool:
        has_arrows = any("↑" in cell or "↓" in cell for row in self.evidence.rows for cell in row)
        return not self.arrows_mean_more and (bool(self._scales) or has_arrows)

    @cached_property
    def heads(self) -> dict[int, tuple[str, ...]]:
        """Of each column of numbers, from the top."""
        header = range(min(self.evidence.header_rows, len(self.evidence.rows)))
        return {x: tuple(dict.fromkeys(filter(None, (self.text(y, x) for y in header)))) for x in self.columns}

    @cached_property
    def names(self) -> dict[int, tuple[str, ...]]:
        """Of each row, from the left."""
        stubs = range(self.columns[0] if self.columns else 1)
        return {y: tuple(dict.fromkeys(filter(None, (self.text(y, x) for x in stubs)))) for y in self.body}

    def cells_with(self, pattern: str) -> tuple[Position, ...]:
        rows, search = enumerate(self.evidence.rows), re.compile(pattern).search
        return tuple((y, x) for y, row in rows for x, cell in enumerate(row) if search(cell))
