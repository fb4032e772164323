"""Writes a file whole or not at all, and names the ways in which reading a zip fails."""

import glob
import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from tbcap_tui.errors import TbcapError

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_ABANDONED_SECONDS = 3600


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a path to write, which takes the target's place only if the block ends well."""
    real = target.resolve()
    if real.exists() and not real.is_file():
        raise TbcapError(f"{target} is not a plain file, and was left as it is.")
    partial = real.with_name(f".{real.name[:100]}.{uuid4().hex[:8]}.partial")
    try:
        if real.exists():  # private from the first byte
            partial.touch(real.stat().st_mode & 0o777 | 0o600)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        _take_place(partial, real)
        remove_abandoned(partial)
    except OSError as error:
        raise TbcapError(f"{target} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yields an empty folder, whose files move into the target only if the block ends well. Its other files stay."""
    is_new, partial = not folder.exists(), folder / f".files.{uuid4().hex[:8]}.partial"
    if not is_new and not folder.is_dir():
        raise TbcapError(f"{folder} is not a folder, and was left as it is.")
    try:
        partial.mkdir(parents=True)
        yield partial
        for file in [*partial.iterdir()]:
            _take_place(file, folder / file.name)
        remove_abandoned(partial)
    except OSError as error:
        raise TbcapError(f"{folder} cannot be written: {error.strerror}.") from None
    finally:
        shutil.rmtree(partial, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if nothing came of it


def _take_place(new: Path, target: Path) -> None:
    if target.is_file():
        with suppress(OSError):  # not every file system has modes, and not every user may set the group
            shutil.copymode(target, new)
            if hasattr(os, "chown"):
                os.chown(new, -1, target.stat().st_gid)
    new.replace(target)


def remove_abandoned(like: Path) -> None:
    """A killed writer leaves its partial file behind."""
    with suppress(OSError):
        for partial in like.parent.glob(glob.escape(like.name.rsplit(".", 2)[0]) + ".????????.partial"):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                (shutil.rmtree if partial.is_dir() else os.unlink)(partial)
