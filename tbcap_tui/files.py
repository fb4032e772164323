"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from tbcap_tui.errors import TbcapError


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
    except OSError as error:
        raise TbcapError(f"{target} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
