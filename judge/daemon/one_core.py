"""Keeping the daemon's threads on one core while it works off a backlog.

The event loop and the database thread hand the interpreter's lock to each other some thirty times for each mail. Only
one of them can run at a time anyway, and between two cores the hand-overs take a quarter of that time.
"""

import os
import random
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def on_one_core() -> Iterator[None]:
    """Does nothing where a thread cannot choose its cores, as on macOS."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    if len(cores) < 2:
        yield
        return
    _allow([random.choice(sorted(cores))])  # so that the judges of one machine do not all take the same
    try:
        yield
    finally:
        _allow(cores)


def _allow(cores: Collection[int]) -> None:
    for thread in threading.enumerate():
        with suppress(OSError):  # it has just ended, or a sandbox forbids this
            os.sched_setaffinity(thread.native_id or 0, cores)
