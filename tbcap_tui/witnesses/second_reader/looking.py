"""Shows a page to the models: the whole of it to one, and each table's part to the other."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Self, cast

from tbcap_tui.jobs import IsCancelled, Progress, never_cancelled, no_progress
from tbcap_tui.layout.geometry import padded
from tbcap_tui.layout.page import PAGE_SIDE, Sheet
from tbcap_tui.layout.regions import words_in
from tbcap_tui.models.downloads import fetch_model, folder_stamp, require_model_libraries
from tbcap_tui.models.messages import Send, Step
from tbcap_tui.models.process import ModelProcess
from tbcap_tui.paper.reading import Box, Reading
from tbcap_tui.witnesses.second_reader.regions import regions_to_read
from tbcap_tui.witnesses.second_reader.sighting import COLUMN, ROW, TABLE, Seen, SeenGrid, Sighting

if TYPE_CHECKING:
    from PIL.Image import Image

PAGE_PIXELS = 1400  # across, of the picture that is cut up
_FINDING_PIXELS, _READING_PIXELS = 600, 800  # on the longer side, of what each model is shown
_LEAST_PIXELS = 32  # the models' stride
_MARGIN = 3, 2  # across and down: the model was trained on tight crops
_TORCH_SETTINGS = {
    "OMP_WAIT_POLICY": "PASSIVE",  # threads that spin cost several times the work, once another program wants a core
    # Each picture has a size of its own, and what is kept for each size would add up to gigabytes.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "0",
    "LRU_CACHE_CAPACITY": "1",
}
_Question = tuple[bool, "Image"]  # whether it is a whole page


@dataclass(frozen=True)
class Models:
    model: str = "microsoft/table-transformer-structure-recognition-v1.1-all"  # reads rows and columns
    finder: str = "microsoft/table-transformer-detection"

    @property
    def key(self) -> str:
        """Under which their results are stored."""
        return " ".join(filter(None, (self.model, folder_stamp(self.model), self.finder, folder_stamp(self.finder))))

    def load(self, threads: int | None, send: Send) -> Callable[[_Question], None]:
        send(Step(f"Looking for {self.model}"))
        folders = [fetch_model(name, send) for name in (self.model, self.finder)]
        send(Step(f"Loading {self.model}"))
        os.environ.update(_TORCH_SETTINGS | dict(os.environ))
        from tbcap_tui.witnesses.second_reader.detector import Detector

        reader = Detector(self.model, folders[0], {ROW, COLUMN}, send)
        finder = Detector(self.finder, folders[1], {TABLE}, send)
        return lambda question: send((finder if question[0] else reader).boxes(question[1]))


class SecondReader:
    """The models are loaded when they are first needed."""

    def __init__(
        self, models: Models = Models(), threads: int | None = None, notify: Callable[[str], None] = lambda text: None
    ) -> None:
        require_model_libraries()
        self.models, self._threads, self._notify = models, threads, notify
        self._process: ModelProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def look(
        self,
        reading: Reading,
        sheet: Sheet,
        load_picture: Callable[[], "Image | None"],
        known: Sighting | None = None,
        progress: Progress = no_progress,
        cancelled: IsCancelled = never_cancelled,
    ) -> Sighting | None:
        """What is `known`, and whatever else it takes to judge this reading. None if that needs a missing picture."""
        picture = cache(load_picture)

        def ask(image: "Image", frame: Box, *, is_page: bool) -> tuple[Seen, ...]:
            self._process = self._process or ModelProcess(self.models, self._threads, self._notify)
            self._process.send((is_page, _fitted(image, _FINDING_PIXELS if is_page else _READING_PIXELS)))
            return tuple(seen.within(frame) for seen in cast(list[Seen], self._process.reply(progress, cancelled)))

        if known is None:
            if not (page := picture()):
                return None
            known = Sighting(ask(page, Box(0, 0, PAGE_SIDE, PAGE_SIDE), is_page=True))
        for region in regions_to_read(reading, sheet, known.tables).values():
            if known.grid_in(region) is None:
                if not (page := picture()):
                    return None
                grid = SeenGrid(region, ask(*_upright_crop(page, sheet, region), is_page=False))
                known = replace(known, grids=(*known.grids, grid))
        return known


def _upright_crop(page: "Image", sheet: Sheet, region: Box) -> tuple["Image", Box]:
    """With its box in the frame in which it is upright."""
    box, turn = Box(*(min(max(at, 0), PAGE_SIDE) for at in padded(region, *_MARGIN))), words_in(sheet, region)[1].turn
    x0, y0, x1, y1 = (round(at * side / PAGE_SIDE) for at, side in zip(box, page.size * 2, strict=True))
    crop = page.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))
    return (crop.rotate(-90 if turn.upwards else 90, expand=True), turn.box(box)) if turn else (crop, box)


def _fitted(image: "Image", pixels: int) -> "Image":
    from PIL.Image import Resampling

    width, height = (max(round(side * pixels / max(image.size)), _LEAST_PIXELS) for side in image.size)
    return image.resize((width, height), Resampling.BILINEAR)
