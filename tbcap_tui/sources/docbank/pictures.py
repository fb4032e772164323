"""Pictures of pages, from a folder, a zip, or the parts of a split zip read in place."""

import bisect
import io
import itertools
import re
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from tbcap_tui.errors import ZIP_FAULTS, TbcapError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MOST_PICTURE_BYTES = 64 * 2**20
_PICTURE = re.compile(r"(?:.*/)?([^/]+?)(?:_ori)?\.(?:jpe?g|png)", re.IGNORECASE)
_PART = re.compile(r"(.+\.zip)\.[0-9]{3}", re.IGNORECASE)


class Pictures:
    """Opening DocBank's whole picture zip takes seconds, so do it away from the screen's thread."""

    def __init__(self, path: Path) -> None:
        self._folder = path
        self._archive: zipfile.ZipFile | None = None
        try:
            parts = _parts(path)
            if parts or not path.is_dir():
                self._archive = zipfile.ZipFile(io.BufferedReader(_Joined(parts or [path])))
                names = self._archive.namelist()
            else:
                names = [file.relative_to(path).as_posix() for file in path.rglob("*")]
        except ZIP_FAULTS as error:
            raise TbcapError(
                f"{path}: cannot be read as pictures ({error}). A split zip needs all its parts in one folder"
            ) from None
        # DocBank's X.jpg is a copy in the colours of its labels, so X_ori.jpg comes last and wins.
        names.sort(key=lambda name: name.rpartition(".")[0].lower().endswith("_ori"))
        self._files = {found[1]: name for name in names if (found := _PICTURE.fullmatch(name))}

    def read(self, page: str) -> bytes | None:
        """The picture file's bytes, or None where it is missing or unreadable."""
        name = self._files.get(page)
        if name is None:
            return None
        try:
            with self._archive.open(name) if self._archive else (self._folder / name).open("rb") as file:
                return file.read(MOST_PICTURE_BYTES)
        except ZIP_FAULTS:
            return None


def _parts(path: Path) -> list[Path]:
    """The parts of the split zip that the path names: by any part, by its name without a number, or by its folder."""
    if path.is_dir():
        path = min(path.glob("*.zip.001"), default=path)
    found = _PART.fullmatch(path.name)
    if not found and path.exists():
        return []
    whole = found[1] if found else path.name
    return list(itertools.takewhile(Path.exists, (path.with_name(f"{whole}.{n:03}") for n in itertools.count(1))))


class _Joined(io.RawIOBase):
    """Several files read as one, so that 47 GB of parts need no second copy."""

    def __init__(self, parts: list[Path]) -> None:
        self._parts = parts
        self._starts = list(itertools.accumulate((part.stat().st_size for part in parts), initial=0))
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._starts[-1])[whence]
        if position < 0:
            raise OSError("the zip points before its own start")
        self._position = position
        return position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        index = bisect.bisect_right(self._starts, self._position) - 1
        if index >= len(self._parts):
            return 0
        with self._parts[index].open("rb") as part:
            part.seek(self._position - self._starts[index])
            count = part.readinto(buffer)
        self._position += count
        return count
