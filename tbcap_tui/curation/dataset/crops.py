"""The picture of an exported table, and the name of its files."""

import io
from functools import lru_cache
from typing import TYPE_CHECKING

from tbcap_tui.curation.dataset.selecting import Exported
from tbcap_tui.curation.pages import Page, load_page
from tbcap_tui.curation.pictures import PictureLoader, crop_of
from tbcap_tui.curation.project import Project

if TYPE_CHECKING:
    from PIL.Image import Image

import re
import unicodedata

from tbcap_tui.curation.hashes import digest

_UNSAFE = re.compile(
    r'(?i)[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]|^[.\s-]|[.\s]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))'
)
_LONGEST = 200  # bytes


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


class FileNames:
    def __init__(self) -> None:
        self._taken: set[str] = set()

    def stem(self, record_id: str) -> str:
        """One that had to change, or that a folder blind to case would take for another, ends in a hash of the id."""
        stem = _UNSAFE.sub("_", record_id).encode()[:_LONGEST].decode(errors="ignore")
        if stem != record_id or _folded(stem) in self._taken:
            stem = f"{stem}-{digest(record_id)[:10]}"
        self._taken.add(_folded(stem))
        return stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFC", stem).casefold()
