"""The time and the memory of a call or a command."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from tests.terminal import TBCAP

MB = 2**20


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run(*arguments: object) -> tuple[float, float]:
    """A command of tbcap: its seconds, and the peak of the resident megabytes of all its processes together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*TBCAP, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            process.wait(0.2)
    if process.returncode:
        sys.exit(f"`tbcap {arguments[0]}` failed. Run it alone to see why.")
    return time.perf_counter() - start, peak / MB


def cpu_seconds(*command: object) -> float:
    before = children_seconds()
    subprocess.run([*map(str, command)], check=True, capture_output=True)
    return children_seconds() - before


def children_seconds() -> float:
    """The CPU time of all child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
