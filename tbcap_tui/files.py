"""Writes a file whole or not at all, and names the ways in which reading a zip fails."""

import glob
import os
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
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(real)
        _remove_abandoned(partial)
    except OSError as error:
        raise TbcapError(f"{target} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _remove_abandoned(like: Path) -> None:
    """A killed writer leaves its partial file behind."""
    with suppress(OSError):
        for partial in like.parent.glob(glob.escape(like.name.rsplit(".", 2)[0]) + ".????????.partial"):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()
