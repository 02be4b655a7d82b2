"""Runs native calls on other threads, so that the caller's thread can respond to Ctrl-C.

The native calls release the GIL, so they run side by side.
"""

import os
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from ._arguments import at_least
from ._native import Cancel

Item = TypeVar("Item")
Result = TypeVar("Result")

# Windows delivers Ctrl-C only between waits.
SECONDS_PER_WAIT = 0.1
# How long cancelled work has to end. An engine that takes longer winds down in the background.
SECONDS_TO_STOP = 2.0


def thread_count(threads: int | None) -> int:
    """The number of threads that was asked for, or else one for each core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    at_least(1, threads=threads)
    return threads


def portions(count: int, threads: int, largest: int) -> list[slice]:
    """Cuts `count` items into slices of at most `largest`, aiming at eight for each thread to even out the load."""
    size = max(1, min(largest, count // (8 * threads)))
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def run_each(work: Callable[[Item, Cancel], Result], items: Sequence[Item], threads: int) -> list[Result]:
    """The result for each item, in order. The first exception cancels the rest, as Ctrl-C does."""
    cancel, ended = Cancel(), threading.Semaphore(0)
    waiting, taking = iter(range(len(items))), threading.Lock()
    results: dict[int, Result] = {}
    errors: list[BaseException] = []

    def take() -> int | None:
        with taking:
            return None if cancel.is_cancelled() else next(waiting, None)

    def serve() -> None:
        try:
            while (index := take()) is not None:
                results[index] = work(items[index], cancel)
        except BaseException as error:
            errors.append(error)
            cancel.cancel()
        finally:
            ended.release()

    running = 0
    try:
        while running < min(threads, len(items)):
            threading.Thread(target=serve, daemon=True).start()
            running += 1
        while running > 0:
            # `acquire` gives True, which counts as 1, if a thread has ended.
            running -= ended.acquire(timeout=SECONDS_PER_WAIT)
    finally:
        cancel.cancel()
        while running > 0 and ended.acquire(timeout=SECONDS_TO_STOP):
            running -= 1
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(items))]


def run_one(work: Callable[[Cancel], Result]) -> Result:
    """The result of one call that Ctrl-C can stop."""
    return run_each(lambda _, cancel: work(cancel), [None], 1)[0]
