"""The picture of an exported table."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

from tbcap_tui.curation.crops import PictureLoader, crop_of
from tbcap_tui.curation.dataset.selecting import Exported
from tbcap_tui.curation.pages import Page, load_page
from tbcap_tui.curation.project import Project

if TYPE_CHECKING:
    from PIL.Image import Image


class Cropper:
    def __init__(self, project: Project) -> None:
        loader = PictureLoader(project)
        self._picture = lru_cache(maxsize=1)(lambda page_id, pixels: loader.load(load_page(project, page_id), pixels))

    def png(self, exported: Exported) -> bytes | None:
        """The parts of a joined table stand one below the other. None where one of them has no picture."""
        from PIL import Image

        crops = [crop for part in exported.parts if (crop := crop_of(self._load, part.page, part.table))]
        if len(crops) < len(exported.parts):
            return None
        whole = Image.new("RGB", (max(crop.width for crop in crops), sum(crop.height for crop in crops)), "white")
        top, file = 0, io.BytesIO()
        for crop in crops:
            whole.paste(crop, (0, top))
            top += crop.height
        whole.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _load(self, page: Page, pixels: int) -> "Image | None":
        return self._picture(page.id, pixels)
