"""The picture of an exported table."""

import io
import itertools
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from tbcap_tui.curation.dataset.selecting import Exported
from tbcap_tui.curation.drafting.tables import AcceptedTable
from tbcap_tui.curation.pictures import PictureLoader
from tbcap_tui.curation.project import Project
from tbcap_tui.curation.sheets import load_sheet
from tbcap_tui.parallel import ahead, batched

if TYPE_CHECKING:
    from PIL.Image import Image

_TABLES_AT_ONCE = 8  # of one paper, by one helper


def with_crops(project: Project, tables: Iterable[Exported], wanted: bool) -> Iterator[tuple[Exported, bytes | None]]:
    """Each with its PNG file, if it has a picture. A few papers are drawn at once."""
    if not wanted:
        return ((each, None) for each in tables)
    cropper, papers = _Cropper(project), itertools.groupby(tables, lambda each: each.parts[0].paper)
    runs = (run for _, own in papers for run in batched(own, _TABLES_AT_ONCE))
    drawn = ahead(lambda run: [(each, cropper.png(each)) for each in run], runs)
    return itertools.chain.from_iterable(drawn)


class _Cropper:
    def __init__(self, project: Project) -> None:
        self._pictures, self._sheet = PictureLoader(project), lru_cache(maxsize=8)(partial(load_sheet, project))

    def png(self, exported: Exported) -> bytes | None:
        """The parts of a joined table stand one below the other. None where one of them has no picture."""
        from PIL import Image

        crops = [*filter(None, map(self._crop, exported.parts))]
        if len(crops) < len(exported.parts):
            return None
        whole = Image.new("RGB", (max(crop.width for crop in crops), sum(crop.height for crop in crops)), "white")
        top, file = 0, io.BytesIO()
        for crop in crops:
            whole.paste(crop, (0, top))
            top += crop.height
        whole.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _crop(self, part: AcceptedTable) -> "Image | None":
        return self._pictures.crop(part.page, part.table, self._sheet(part.page.id)) if part.table.box else None
