"""A page's picture, from its PDF or from DocBank's, and a table's part of it."""

import io
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from tbcap_tui.curation.close_ups import CloseUp, crop_around
from tbcap_tui.curation.pages import Page, page_in
from tbcap_tui.curation.project import RULE_PREFIX, Project
from tbcap_tui.curation.proposing import is_curated, propose
from tbcap_tui.curation.saving import Batch
from tbcap_tui.curation.sheets import rendered
from tbcap_tui.errors import TbcapError
from tbcap_tui.layout.page import PAGE_SIDE, Sheet
from tbcap_tui.paper.reading import Table
from tbcap_tui.sources.docbank.pictures import Pictures
from tbcap_tui.store import pages, settings, sightings
from tbcap_tui.witnesses.second_reader.judging import unjudged

if TYPE_CHECKING:
    from PIL.Image import Image


NO_PICTURE = "This page has no picture. `tbcap attach` gives DocBank's papers theirs."
CROP_PAGE_PIXELS = 1700  # across: 200 to the inch on letter paper


def refer_to_pictures(project: Project, path: Path) -> None:
    """For every curator of this file. The pictures stay where they are. What a model made of others is forgotten."""
    if not (path.exists() or path.with_name(path.name + ".001").exists()):
        raise TbcapError(f"{path}: no such folder or zip of pictures.")
    with project.db.writing() as tx:
        is_other = settings.get(tx, settings.EVERYONE, "pictures") != str(path.absolute())
        for page_id in sightings.pages_of_pictures(tx) if is_other else ():
            sightings.forget(tx, page_id)
            page, proposal = page_in(tx, page_id), pages.proposal(tx, page_id)
            if proposal and not is_curated(page):
                reading, batch = unjudged(page.state.reading), Batch(RULE_PREFIX + "verify")
                propose(tx, pages.by_id(tx, page_id), reading, proposal.tokens, batch, proposal.own)
        settings.put(tx, settings.EVERYONE, "pictures", str(path.absolute()))


class PictureLoader:
    def __init__(self, project: Project) -> None:
        self._project, self._path = project, project.pictures_path()
        self._pictures: Pictures | None = None
        self._opened, self._in_use = False, threading.Lock()

    def load(self, page: Page, pixels: int) -> "Image | None":
        """None for a missing or unreadable picture. A bad source of pictures raises, once."""
        if data := rendered(self._project, page.id, pixels):
            return decoded(data)
        return self._of_docbank(page)

    def close_up(self, page: Page, part: CloseUp, pixels: int) -> "Image | None":
        """Upright. The whole page would be so many pixels wide, if it is a PDF's."""
        if data := rendered(self._project, page.id, pixels, part.box):
            picture = decoded(data)
        elif picture := self._of_docbank(page):
            x0, y0, x1, y1 = (at * side // PAGE_SIDE for at, side in zip(part.box, picture.size * 2, strict=True))
            picture = picture.crop((x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)))
        return picture and part.upright(picture)

    def crop(self, page: Page, table: Table, sheet: Sheet | None) -> "Image | None":
        return self.close_up(page, crop_around(table.box, sheet), CROP_PAGE_PIXELS) if table.box else None

    def _of_docbank(self, page: Page) -> "Image | None":
        with self._in_use:
            if self._path and not self._opened:
                self._opened = True
                self._pictures = Pictures(self._path)
            return decoded(self._pictures.read(page.name) if self._pictures else None)


def decoded(data: bytes | None) -> "Image | None":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=("PPM", "JPEG", "PNG")).convert("RGB") if data else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
