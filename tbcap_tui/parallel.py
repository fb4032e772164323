"""Runs a pure function on all cores, in order, with bounded memory."""

import gc
import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from tbcap_tui.errors import TbcapError
from tbcap_tui.logs import log, start_logging

Key = TypeVar("Key")
Result = TypeVar("Result")
Item = TypeVar("Item")

# Below this many calls, starting processes costs more than they save.
_WORTH_PROCESSES = 400
_CHUNK_CALLS = 64
_CHUNK_BYTES = 4 * 2**20
_CHUNKS_AHEAD = 4  # for each worker
_MOST_HELPERS = 8


def in_parallel(
    function: Callable[..., Result],
    calls: Iterable[tuple[Key, tuple[Any, ...]]],
    expected: int,
    workers: int | None = None,
) -> Generator[tuple[Key, Result], None, None]:
    """Each call is a key and the function's arguments, of which the first is bytes. The key stays in this process."""
    workers = workers or usable_cores()
    if workers == 1 or expected < _WORTH_PROCESSES:
        yield from ((key, function(*arguments)) for key, arguments in calls)
        return
    # Spawned, not forked: a fork would copy the zip's directory and the screen's threads.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent, (log.level,))
    running: deque[tuple[list[Key], Future[list[Result]]]] = deque()
    try:
        for keys, arguments in _chunks(calls):
            running.append((keys, pool.submit(_call_each, function, arguments)))
            if len(running) > workers * _CHUNKS_AHEAD:
                keys, results = running.popleft()
                yield from zip(keys, results.result(), strict=True)
        for keys, results in running:
            yield from zip(keys, results.result(), strict=True)
    except BrokenProcessPool:
        raise TbcapError("A worker process died, perhaps for lack of memory. Go on with fewer --workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def ahead(function: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None) -> Iterator[Result]:
    """As `map`, but a few items ahead, in threads: for work that mostly waits for helper processes."""
    if threads == 1:
        yield from map(function, items)
        return
    pool, running = ThreadPoolExecutor(threads := threads or waiting_threads()), deque[Future[Result]]()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > threads:
                yield running.popleft().result()
        yield from (each.result() for each in running)
    finally:
        pool.shutdown(cancel_futures=True)


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, size)):
        yield batch


def waiting_threads() -> int:
    """For work in helper processes, each of which holds a PDF: few, also on a node with many cores."""
    return min(usable_cores() + 1, _MOST_HELPERS)


def usable_cores() -> int:
    """A cluster's job may be held to a few of its node's cores."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _chunks(calls: Iterable[tuple[Key, tuple[Any, ...]]]) -> Iterator[tuple[list[Key], list[tuple[Any, ...]]]]:
    keys, chunk, size = [], [], 0
    for key, arguments in calls:
        keys.append(key)
        chunk.append(arguments)
        size += len(arguments[0])
        if len(keys) == _CHUNK_CALLS or size > _CHUNK_BYTES:
            yield keys, chunk
            keys, chunk, size = [], [], 0
    if keys:
        yield keys, chunk


def _call_each(function: Callable[..., Result], chunk: list[tuple[Any, ...]]) -> list[Result]:
    return [function(*arguments) for arguments in chunk]


def _follow_parent(log_level: int) -> None:
    """Leaves Ctrl-C to the parent, and ends with it even where it is killed."""
    if log_level:
        start_logging(log_level)
    gc.set_threshold(50_000)  # a page makes many objects, and few circles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
