"""`tbcap inspect --verify`: has the second reader judge pages that are in no project."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tbcap_tui.curation.pictures import decoded
from tbcap_tui.paper.reading import Reading
from tbcap_tui.plain import counted
from tbcap_tui.sources.docbank.pictures import Pictures
from tbcap_tui.sources.protocol import Inspected
from tbcap_tui.witnesses.second_reader.judging import judged
from tbcap_tui.witnesses.second_reader.looking import PAGE_PIXELS, SecondReader

if TYPE_CHECKING:
    from PIL.Image import Image


def verified(
    pages: Iterable[Inspected],
    reader: SecondReader,
    images: Path | None,
    notify: Callable[[str], None],
    *,
    all_pages: bool = False,
) -> Iterator[tuple[str, Reading]]:
    pictures, pictureless = Pictures(images) if images else None, 0

    def picture(page: Inspected) -> "Image | None":
        return decoded(
            page.source.picture(page.stored, PAGE_PIXELS) or (pictures.read(page.name) if pictures else None)
        )

    for page in pages:
        sheet = page.source.sheet(page.stored) if all_pages or page.reading.is_for_review else None
        sighting = reader.look(page.reading, sheet, partial(picture, page)) if sheet else None
        pictureless += bool(sheet) and not sighting
        yield page.name, judged(page.reading, sheet, sighting) if sheet and sighting else page.reading
    if pictureless:
        notify(f"Did not verify {counted(pictureless, 'page')} with no picture. Give DocBank's with --images.")
