"""Reads pictures for a worker, so that painting never waits for one."""

import io
import sys
import threading
from typing import TYPE_CHECKING

from tbcap_tui.curation.project import Project
from tbcap_tui.sources.docbank.pictures import Pictures

if TYPE_CHECKING:
    from PIL.Image import Image


class PictureLoader:
    def __init__(self, project: Project) -> None:
        self._path = project.pictures_path()
        self._pictures: Pictures | None = None
        self._opened, self._in_use = False, threading.Lock()

    @property
    def available(self) -> bool:
        """textual-image works only if it was imported before the app took the terminal."""
        return "textual_image.widget" in sys.modules and self._path is not None

    def load(self, page: str) -> "Image | None":
        """None for a missing or unreadable picture. A bad source of pictures raises, once."""
        with self._in_use:
            if self._path and not self._opened:
                self._opened = True
                self._pictures = Pictures(self._path)
            return _decoded(self._pictures.read(page) if self._pictures else None)


def _decoded(data: bytes | None) -> "Image | None":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=("JPEG", "PNG")).convert("RGB") if data else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
