"""The paper's three filters, each with its evidence."""

from typing import Literal, NamedTuple, get_args

from tbcap_tui.layout.reading import Reading
from tbcap_tui.plain import counted

FilterName = Literal["one_column", "single_table", "three_sentences"]
FILTER_NAMES: tuple[FilterName, ...] = get_args(FilterName)
LEAST_SENTENCES = 3


class Verdict(NamedTuple):
    passed: bool
    evidence: str


def check_filters(reading: Reading) -> dict[FilterName, Verdict]:
    tables, sentences = len(reading.tables), len(reading.sentences)
    return {
        "one_column": Verdict(reading.columns == 1, counted(reading.columns, "column")),
        "single_table": Verdict(tables == 1, counted(tables, "table")),
        "three_sentences": Verdict(sentences >= LEAST_SENTENCES, counted(sentences, "sentence")),
    }
