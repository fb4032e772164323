"""Writes a file whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from tbcap_tui.errors import TbcapError

if TYPE_CHECKING:
    from filelock import BaseFileLock

_WITHIN = "files"  # names the scratch folder where it has to be inside the target, as earlier releases always had it
_LOCK = ".lock"


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a path to write, which takes the target's place only if the block ends well."""
    real = target.resolve()
    if real.exists() and not real.is_file():
        raise TbcapError(f"{target} is not a plain file, and was left as it is.")
    try:
        with scratch_beside(real) as partial:
            if real.exists():  # private from the first byte
                partial.touch(real.stat().st_mode & 0o777 | 0o600)
            yield partial
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            _take_place(partial, real)
    except OSError as error:
        raise TbcapError(f"{target} cannot be written: {error.strerror}.") from None


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """Yields an empty folder, whose files move into the target only if the block ends well. Its other files stay.

    That folder is outside the target, so that what a killed run leaves is never shipped with it.
    """
    real = folder.resolve()
    if real.exists() and not real.is_dir():
        raise TbcapError(f"{folder} is not a folder, and was left as it is.")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        for inner in (real, *real.glob("*/")):
            _clear_dead(inner / _WITHIN)  # and what an export into this folder left
        is_apart = real.exists() and (os.path.ismount(real) or not os.access(real.parent, os.W_OK))
        with scratch_beside(real / _WITHIN if is_apart else real) as partial:
            partial.mkdir(0o700)
            (staged := partial / "new").mkdir()
            yield staged
            for file in sorted(filter(Path.is_file, staged.rglob("*")), key=lambda file: (len(file.parts), file.name)):
                (target := real / file.relative_to(staged)).parent.mkdir(parents=True, exist_ok=True)
                _take_place(file, target)
    except OSError as error:
        raise TbcapError(f"{folder} cannot be written: {error.strerror}.") from None


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """Yields a hidden name for a file or a folder, which goes when the block ends, or else with the next run.

    A lock tells a run that is still at work from one that was killed.
    """
    _clear_dead(path)
    partial = path.with_name(f".{path.name[:100]}.{uuid4().hex[:8]}.partial")
    path.parent.stat()  # or the lock would make a folder that is missing
    lock = _lock_of(partial)
    try:
        with suppress(NotImplementedError):  # on a file system without locks
            lock.acquire(timeout=5)  # another run may be trying whether it is dead
        yield partial
    finally:
        _remove(partial, lock)


def _clear_dead(path: Path) -> None:
    """In the whole folder. Under another name than the path's, only its lock shows that a scratch file is tbcap's."""
    with suppress(OSError):
        own = glob.escape(f".{path.name[:100]}") + ".????????.partial"
        for left in (*path.parent.glob(own), *path.parent.glob(f".*.????????.partial{_LOCK}")):
            partial = left.with_name(left.name.removesuffix(_LOCK))
            with suppress(OSError, NotImplementedError):  # among them the time-out of a lock that is held
                (lock := _lock_of(partial)).acquire()
                _remove(partial, lock)


def _lock_of(partial: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(partial.with_name(partial.name + _LOCK), timeout=0, thread_local=False)


def _remove(partial: Path, lock: "BaseFileLock") -> None:
    with suppress(OSError):
        (shutil.rmtree if partial.is_dir() and not partial.is_symlink() else os.unlink)(partial)
    for journal in ("-journal", "-wal", "-shm"):  # of a backup
        with suppress(OSError):
            Path(f"{partial}{journal}").unlink()
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _take_place(new: Path, target: Path) -> None:
    if target.is_file():
        with suppress(OSError):  # not every file system has modes, and not every user may set the group
            shutil.copymode(target, new)
            if hasattr(os, "chown"):
                os.chown(new, -1, target.stat().st_gid)
    if new.stat().st_dev == target.parent.stat().st_dev:
        new.replace(target)
    else:  # a subfolder can be a link to another disk
        shutil.move(new, target)
