"""A table as the sequence of words that is both BM25's query and the model's input."""

import re

from tbcap_tui.captioning.inputs.evidence import Evidence
from tbcap_tui.captioning.recipes import Part, Recipe
from tbcap_tui.paper.reading import Rows

# A word with no letter (0.91, ±, (-30%), 10^{-4}), or a number whose one letter is notation (1e-5, 3.2M, 2x).
_NUMERAL = re.compile(r"[\W\d_]*|\W*\d[\d.,]*(?:[eE][-+−]?\d+|[kKMBx])\W*")


def table_part(evidence: Evidence, part: Part) -> Rows:
    match part:
        case "whole":
            return evidence.rows
        case "header":
            return evidence.rows[: evidence.header_rows]
        case "others":
            return evidence.rows[evidence.header_rows :]
        case "first-column":
            return tuple(row[:1] for row in evidence.rows)


def kept_cells(evidence: Evidence, recipe: Recipe) -> Rows:
    """The recipe's part of the table, with the words that it keeps."""
    seen: set[str] = set()

    def is_kept(word: str) -> bool:
        is_repeat = word in seen
        seen.add(word)
        return (recipe.numerals or not _NUMERAL.fullmatch(word)) and (recipe.repeats or not is_repeat)

    rows = table_part(evidence, recipe.part)
    return tuple(tuple(" ".join(filter(is_kept, cell.split())) for cell in row) for row in rows)


def table_lines(evidence: Evidence, recipe: Recipe) -> list[list[str]]:
    """Without the cells and rows that are left with no word."""
    return [cells for row in kept_cells(evidence, recipe) if (cells := [cell for cell in row if cell])]


def flatten(evidence: Evidence, recipe: Recipe) -> str:
    return " ".join(cell for row in table_lines(evidence, recipe) for cell in row)
