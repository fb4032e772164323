"""Finds the page files and PDFs among files, folders and zips. Nothing is ever unpacked to disk."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tbcap_tui.paper.names import docbank_paper
from tbcap_tui.safe_writing import ZIP_FAULTS
from tbcap_tui.sources.docbank.parsing import MOST_PAGE_BYTES, PageError, check_size

MOST_PDF_BYTES = 400 * 2**20

_PAGE_SUFFIXES = (".txt", ".tsv", ".pdf")
_SPLIT_PART = re.compile(r"\.(zip\.[0-9]{3}|z[0-9]{2})$", re.IGNORECASE)


class PageFile(NamedTuple):
    """A page file or a PDF that has not been opened yet."""

    name: str
    is_pdf: bool
    path: Path
    named: bool = False  # given by the user, and not merely found in a folder or a zip
    archive: zipfile.ZipFile | None = None
    member: zipfile.ZipInfo | None = None

    @property
    def where(self) -> str:
        return _text(f"{self.path}/{self.member.filename}" if self.member else str(self.path))

    @property
    def may_be_other_text(self) -> bool:
        """Whether it is no fault for the file to be, say, a README."""
        return not self.named and docbank_paper(self.name) is None

    def read(self) -> bytes:
        most = MOST_PDF_BYTES if self.is_pdf else MOST_PAGE_BYTES
        if self.archive is None or self.member is None:
            try:
                with self.path.open("rb") as file:
                    self._check_size(os.fstat(file.fileno()).st_size)
                    data = file.read(most + 1)
            except OSError as error:
                raise PageError(f"{self.where}: {error.strerror}") from None
            self._check_size(len(data))
            return data
        self._check_size(self.member.file_size)
        # zipfile bounds what it inflates only for these two methods, and only when given a size.
        if self.member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise PageError(f"{self.where}: not compressed with Deflate. Unpack the zip, and import the folder")
        try:
            with self.archive.open(self.member) as member:
                return member.read(self.member.file_size + 1)
        except ZIP_FAULTS as error:
            raise PageError(f"{self.where}: cannot be read from the zip ({error})") from None

    def _check_size(self, size: int) -> None:
        if not self.is_pdf:
            check_size(size, self.where)
        elif size > MOST_PDF_BYTES:
            raise PageError(f"{self.where}: larger than the limit of {MOST_PDF_BYTES // 2**20} MB for a PDF")


@dataclass
class Listing:
    files: list[PageFile] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    other_files: int = 0


@contextmanager
def list_pages(paths: Iterable[Path]) -> Iterator[Listing]:
    """Every page file under the paths, in a stable order. They can be read until the block ends."""
    listing = Listing()
    with ExitStack() as open_zips:
        for path in paths:
            before = len(listing.files)
            try:
                _list_path(path, listing, open_zips)
                if len(listing.files) == before:
                    raise PageError(
                        f"{path}: holds no page file (*.txt) and no PDF. A zip or an export must be named itself"
                    )
            except PageError as error:
                listing.problems.append(_text(str(error)))
            except OSError as error:
                listing.problems.append(_text(f"{path}: {error.strerror}"))
        yield listing


def _list_path(path: Path, listing: Listing, open_zips: ExitStack) -> None:
    if path.is_dir():
        _list_folder(path, listing)
    elif _SPLIT_PART.search(path.name):
        raise PageError(
            f"{path}: one part of a split zip. DocBank's pages are the single file DocBank_500K_txt.zip; "
            "the parts hold its pictures, which go to --images. Join any other parts first"
        )
    else:
        with path.open("rb") as file:
            opening = file.read(5)
        if path.suffix.lower() == ".zip" or opening.startswith(b"PK\x03\x04"):
            _list_zip(path, open_zips.enter_context(_open_zip(path)), listing)
        else:
            is_pdf = _is_pdf(path.name) or opening == b"%PDF-"  # arXiv's downloads can lack the suffix
            listing.files.append(PageFile(_page_name(path.name), is_pdf, path, named=True))


def _list_folder(folder: Path, listing: Listing) -> None:
    def unreadable(error: OSError) -> None:
        listing.problems.append(_text(f"{error.filename}: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for name in sorted(names):
            if _is_page_file(name):
                listing.files.append(PageFile(_page_name(name), _is_pdf(name), Path(parent, name)))
            else:
                listing.other_files += 1


def _list_zip(path: Path, archive: zipfile.ZipFile, listing: Listing) -> None:
    for member in archive.infolist():
        folder, _, name = member.filename.replace("\\", "/").rpartition("/")
        if _is_page_file(name) and "__MACOSX" not in folder:
            listing.files.append(PageFile(_page_name(name), _is_pdf(name), path, False, archive, member))
        elif name:
            listing.other_files += 1


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path)
    except ZIP_FAULTS:
        raise PageError(f"{path}: not a whole zip: it is truncated or damaged. Download or copy it again") from None


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _is_page_file(name: str) -> bool:
    return name.lower().endswith(_PAGE_SUFFIXES) and not _is_clutter(name)


def _is_pdf(name: str) -> bool:
    return name.lower().endswith(".pdf")


def _page_name(file_name: str) -> str:
    stem = file_name[:-4] if file_name.lower().endswith(_PAGE_SUFFIXES) else file_name
    # macOS stores accents apart from their letters.
    return unicodedata.normalize("NFC", _text(stem))


def _text(path: str) -> str:
    """A path's undecodable bytes arrive as surrogates, which neither SQLite nor JSON takes."""
    return path.encode(errors="replace").decode()
