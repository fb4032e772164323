"""The log file, where the details of a failure go."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from tbcap_tui.plain import one_line

log = logging.getLogger("tbcap_tui")


def log_path() -> Path:
    return platformdirs.user_log_path("tbcap") / "tbcap.log"


def start_logging(level: int = logging.WARNING) -> None:
    """A log that cannot be written stops nothing."""
    logging.raiseExceptions = False
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
    file = RotatingFileHandler(log_path(), "a", 2**22, 1, "utf-8", delay=True, errors="backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"))
    log.handlers = [file]
    log.setLevel(level)


def unexpected(error: BaseException) -> str:
    """Logs the traceback, and returns the one line that the user sees."""
    log.error("Unexpected error", exc_info=error)
    return one_line(f"Unexpected {type(error).__name__}: {str(error)[:200].rstrip('.')}. Details are in {log_path()}")
