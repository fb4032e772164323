"""Finds the files of each kind of source among files, folders, zips and tar bundles. Nothing is unpacked to disk."""

import os
import re
import tarfile
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tbcap_tui.errors import ZIP_FAULTS, NotAPaper, TbcapError
from tbcap_tui.paper.names import docbank_paper
from tbcap_tui.sources.protocol import DocumentSource, Source
from tbcap_tui.sources.registry import OF_PAGES, SOURCES

_BY_SUFFIX = {suffix: source for source in SOURCES for suffix in source.suffixes}
_SPLIT_PART = re.compile(r"\.(zip\.[0-9]{3}|z[0-9]{2})$", re.IGNORECASE)
_BUNDLES = (".tar.gz", ".tgz", ".tar")
_TAR_FAULTS = (tarfile.TarError, *ZIP_FAULTS)
_OPENING_BYTES = 256


class _Bundles:
    """Keeps one open at a time. Members are best read in their order, as going back inflates the bundle anew."""

    def __init__(self) -> None:
        self._open: tuple[Path, tarfile.TarFile] | None = None

    def __getitem__(self, path: Path) -> tarfile.TarFile:
        if not self._open or self._open[0] != path:
            self.close()
            self._open = path, tarfile.open(path)  # noqa: SIM115
        return self._open[1]

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None


class SourceFile(NamedTuple):
    """One that has not been opened yet."""

    name: str
    source: Source
    path: Path
    named: bool = False  # given by the user, and not merely found in a folder or an archive
    archive: zipfile.ZipFile | _Bundles | None = None
    member: zipfile.ZipInfo | tarfile.TarInfo | None = None

    @property
    def where(self) -> str:
        inner = self.member and (self.member.name if isinstance(self.member, tarfile.TarInfo) else self.member.filename)
        return _text(f"{self.path}/{inner}" if inner else str(self.path))

    @property
    def full_stem(self) -> str:
        """The same for two files of one stem in one folder."""
        return _text(str(Path(self.where.replace("\\", "/")).parent.resolve() / self.name))

    @property
    def stamp(self) -> tuple[int, int] | None:
        """Its CRC and size, where a zip's directory tells them."""
        return (self.member.CRC, self.member.file_size) if isinstance(self.member, zipfile.ZipInfo) else None

    @property
    def is_read_in_order(self) -> bool:
        """Whether going back to it, from a later member of its archive, is slow."""
        return isinstance(self.archive, _Bundles)

    def may_be(self, error: TbcapError) -> bool:
        """Whether it is no fault for the file to be what the error says: a README, say."""
        return isinstance(error, NotAPaper) and not self.named and docbank_paper(self.name) is None

    def read(self) -> bytes:
        if isinstance(self.archive, zipfile.ZipFile) and isinstance(self.member, zipfile.ZipInfo):
            return self._from_zip(self.archive, self.member)
        if isinstance(self.archive, _Bundles) and isinstance(self.member, tarfile.TarInfo):
            return self._from_bundle(self.archive, self.member)
        try:
            with self.path.open("rb") as file:
                self._check_size(os.fstat(file.fileno()).st_size)
                data = file.read(self.source.most_bytes + 1)
        except OSError as error:
            raise TbcapError(f"{self.where}: {error.strerror}") from None
        self._check_size(len(data))
        return data

    def _from_zip(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        self._check_size(member.file_size)
        # zipfile bounds what it inflates only for these two methods, and only when given a size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise TbcapError(f"{self.where}: not compressed with Deflate. Unpack the zip, and import the folder")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)
        except ZIP_FAULTS as error:
            raise TbcapError(f"{self.where}: cannot be read from the zip ({error})") from None

    def _from_bundle(self, bundles: _Bundles, member: tarfile.TarInfo) -> bytes:
        self._check_size(member.size)
        try:
            file = bundles[self.path].extractfile(member)
            return file.read() if file else b""
        except _TAR_FAULTS as error:
            bundles.close()
            raise TbcapError(f"{self.where}: cannot be read from the bundle ({error})") from None

    def _check_size(self, size: int) -> None:
        if size > (most := self.source.most_bytes):
            raise TbcapError(f"{self.where}: larger than the limit of {most // 2**20} MB for one {self.source.noun}")


@dataclass
class Listing:
    files: list[SourceFile] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    other_files: int = 0

    def of(self, source: Source) -> list[SourceFile]:
        return [file for file in self.files if file.source is source]


@contextmanager
def list_files(paths: Iterable[Path]) -> Iterator[Listing]:
    """Every file of a source under the paths, in a stable order. They can be read until the block ends."""
    listing, bundles = Listing(), _Bundles()
    with ExitStack() as open_archives:
        open_archives.callback(bundles.close)
        for path in paths:
            before = len(listing.files)
            try:
                _list_path(path, listing, open_archives, bundles)
                if len(listing.files) == before:
                    raise TbcapError(
                        f"{path}: holds no page file (*.txt), no PDF and no markup. "
                        "A zip, a .tar.gz or an export must be named itself"
                    )
            except TbcapError as error:
                listing.problems.append(_text(str(error)))
            except OSError as error:
                listing.problems.append(_text(f"{path}: {error.strerror}"))
        yield listing


def _list_path(path: Path, listing: Listing, open_archives: ExitStack, bundles: _Bundles) -> None:
    if path.is_dir():
        _list_folder(path, listing)
    elif _SPLIT_PART.search(path.name):
        raise TbcapError(
            f"{path}: one part of a split zip. DocBank's pages are the single file DocBank_500K_txt.zip; "
            "the parts hold its pictures, which go to --images. Join any other parts first"
        )
    else:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES)
        if path.suffix.lower() == ".zip" or opening.startswith(b"PK\x03\x04"):
            _list_zip(path, open_archives.enter_context(_open_zip(path)), listing)
        elif path.name.lower().endswith(_BUNDLES):
            _list_bundle(path, bundles, listing)
        else:
            by_suffix = _source_of(path.name.lstrip("."))
            by_bytes = next((source for source in SOURCES if source.recognises(opening)), None)
            source = by_suffix if isinstance(by_suffix, DocumentSource) else by_bytes or by_suffix or OF_PAGES[0]
            listing.files.append(SourceFile(_stem(path.name), source, path, named=True))


def _list_folder(folder: Path, listing: Listing) -> None:
    def unreadable(error: OSError) -> None:
        listing.problems.append(_text(f"{error.filename}: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for name in sorted(names):
            if source := _source_of(name):
                listing.files.append(SourceFile(_stem(name), source, Path(parent, name)))
            else:
                listing.other_files += 1


def _list_zip(path: Path, archive: zipfile.ZipFile, listing: Listing) -> None:
    for member in archive.infolist():
        folder, _, name = member.filename.replace("\\", "/").rpartition("/")
        if (source := _source_of(name)) and "__MACOSX" not in folder:
            listing.files.append(SourceFile(_stem(name), source, path, False, archive, member))
        elif name:
            listing.other_files += 1


def _list_bundle(path: Path, bundles: _Bundles, listing: Listing) -> None:
    """Only whole papers, as a sample reads page files out of order. What stands before a fault can be read."""
    try:
        for member in (member for member in bundles[path] if member.isfile()):
            name = member.name.rpartition("/")[2]
            if isinstance(source := _source_of(name), DocumentSource):
                listing.files.append(SourceFile(_stem(name), source, path, False, bundles, member))
            else:
                listing.other_files += 1
    except _TAR_FAULTS:
        raise TbcapError(f"{path}: not a whole bundle: it is truncated or damaged. Download or copy it again") from None
    finally:
        bundles.close()


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except ZIP_FAULTS:
        raise TbcapError(f"{path}: not a whole zip: it is truncated or damaged. Download or copy it again") from None


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _source_of(name: str) -> Source | None:
    return None if _is_clutter(name) else _BY_SUFFIX.get(name[name.rfind(".") :].lower())


def _stem(file_name: str) -> str:
    stem, dot, suffix = file_name.rpartition(".")
    # macOS stores accents apart from their letters.
    return unicodedata.normalize("NFC", _text(stem if (dot + suffix).lower() in _BY_SUFFIX else file_name))


def _text(path: str) -> str:
    """A path's undecodable bytes arrive as surrogates, which neither SQLite nor JSON takes."""
    return path.encode(errors="replace").decode()
