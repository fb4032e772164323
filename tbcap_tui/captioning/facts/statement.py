"""One sentence of a draft, and what it rests on."""

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from tbcap_tui.captioning.facts.wording import listed
from tbcap_tui.paper.reading import Position, Rows

QUOTATION, TITLE = "quotation", "title"
_CELLS_NAMED = 8


@dataclass(frozen=True, config=ConfigDict(use_attribute_docstrings=True))
class Statement:
    kind: str
    """The rule that made it, or quotation."""
    text: str
    cells: tuple[Position, ...] = ()
    """[row, column] of the cells that were checked."""
    passages: tuple[str, ...] = ()
    """The paper's sentences behind it."""

    @property
    def source(self) -> str:
        """What stands for it among a draft's retrieved sentences."""
        return self.passages[0] if self.kind == QUOTATION else self.text


def grounds_in_words(statement: Statement, rows: Rows) -> list[str]:
    named = [f"{rows[y][x]} (row {y + 1}, column {x + 1})" for y, x in statement.cells[:_CELLS_NAMED]]
    more = [f"{len(statement.cells) - len(named)} more"] * (len(statement.cells) > len(named))
    cells = [f"cells: {listed(named + more)}"] if named else []
    return cells + [f"paper: {passage}" for passage in statement.passages]
