"""What a model saw on a page. It is stored, so that a page can be judged again without the model."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from tbcap_tui.paper.reading import Box

TABLE, ROW, COLUMN, HEADER = "table", "table row", "table column", "table column header"
SPANS = ("table spanning cell", "table projected row header")


class Seen(NamedTuple):
    label: str
    score: float
    box: tuple[float, ...]

    def within(self, frame: Box) -> "Seen":
        """From shares of a picture's sides, to the units of the frame that it shows."""
        sides = zip(self.box, frame[:2] * 2, frame[2:] * 2, strict=True)
        box = tuple(round(low + share * (high - low), 1) for share, low, high in sides)
        return Seen(self.label, round(self.score, 3), box)


class SeenGrid(NamedTuple):
    region: Box  # on the page
    parts: tuple[Seen, ...]  # in the frame in which the table is upright


@dataclass(frozen=True)
class Sighting:
    tables: tuple[Seen, ...] = ()  # on the page
    grids: tuple[SeenGrid, ...] = ()

    def grid_in(self, region: Box) -> tuple[Seen, ...] | None:
        return next((grid.parts for grid in self.grids if grid.region == region), None)


SIGHTING_JSON = TypeAdapter(Sighting)
