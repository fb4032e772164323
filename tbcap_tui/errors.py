"""Failures that a user can act on."""

import zipfile
import zlib

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class TbcapError(Exception):
    """Its message is written for the user, and is shown without a traceback."""


class Cancelled(TbcapError):
    """A long job stopped because its `cancelled` callback said so."""

    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class NotAPaper(TbcapError):
    """A file of no kind that is read, such as a README. Among other files, it is passed over and counted."""
