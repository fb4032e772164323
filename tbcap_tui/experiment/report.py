"""What the experiment found. `tbcap experiment --json` prints these records as they are."""

from dataclasses import dataclass
from typing import Literal

# What a row is compared with: no retrieval or the strongest baseline, the first model, or the rows below the header.
Question = Literal["control", "model", "part"]


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None  # None with a single paper


@dataclass(frozen=True)
class Comparison:
    question: Question
    against: str  # a row's id
    differences: dict[str, Estimate]
    significant: list[str]  # the metrics whose difference has an interval without zero


@dataclass(frozen=True)
class RowCaption:
    table: str
    retrieved: tuple[str, ...]
    input: str | None
    text: str
    scores: dict[str, float]


@dataclass(frozen=True)
class Row:
    id: str
    model: str | None
    condition: str
    signature: str
    scores: dict[str, Estimate]
    published: dict[str, float]
    comparisons: list[Comparison]
    length_ratio: float  # its words for each word of the references
    nothing_retrieved: int  # tables for which retrieval found no sentence
    captions: list[RowCaption]


@dataclass(frozen=True)
class UsedTable:
    id: str
    paper: str
    first_sentence: str | None
    reference: str


@dataclass(frozen=True)
class Report:
    tables: int
    papers: int
    signature: dict[str, str]  # of the data, models, decoding, metrics and bootstrap
    notes: list[str]
    failures: list[str]  # tables that some model failed on, and that every row therefore leaves out
    rows: list[Row]
    references: list[UsedTable]
