"""Stopping work that has used too much processor time.

The time is the thread's own, so a busy machine changes no result. One watcher thread looks at the clocks of those that
are under a limit, and raises an exception in any that has passed it. That can happen at any line, so work under a limit
must hold no lock, and its caller must be able to undo whatever it has done.

It cannot come later than `within` returns: the watcher raises it while it holds `_lock`, which `within` needs to end
the limit, and Python delivers it at the first call after that. So a commit outside `within` is never hit.
"""

import ctypes
import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_POLL = 0.02
_AGAIN = 0.1  # a finaliser may swallow the exception
_LONGEST_EXCUSED = 60


class OutOfTime(Exception):
    pass


class _Stop(BaseException):
    """No `except Exception` on its way catches it."""


@dataclass(slots=True)
class _Limit:
    clock: int
    end: float
    outer: "_Limit | None"
    excused: bool = False


_limits: dict[int, _Limit] = {}  # by thread
_others = threading.local()  # `seconds` that other threads have worked for this one
_lock = threading.Lock()
_wanted = threading.Event()


def within(seconds: float, work: Callable[[], T]) -> T:
    """Do the work, or raise OutOfTime. For so long, this limit takes the place of any other on the thread."""
    thread = threading.get_ident()
    if seconds <= 0:
        raise OutOfTime
    outer, clock = _limits.get(thread), _clock(thread)
    limit = _Limit(clock, time.clock_gettime(clock) + seconds, outer)
    try:
        try:
            _set(thread, limit)
            return work()
        finally:
            _set(thread, outer)
    except _Stop:
        _set(thread, outer)  # the exception may have come in `finally`
        raise OutOfTime from None


def left() -> float:
    """The seconds until this thread is stopped."""
    limit = _limits.get(threading.get_ident())
    return limit.end - time.clock_gettime(limit.clock) if limit else float("inf")


def used() -> float:
    """The seconds that this thread has worked, and others for it."""
    return time.thread_time() + getattr(_others, "seconds", 0.0)


@contextmanager
def counting_other_threads() -> Iterator[None]:
    """For a short call that hands its work to threads of its own. Their time is taken off the limits in force."""
    before = time.process_time() - time.thread_time()
    try:
        yield
    finally:
        seconds = max(0.0, time.process_time() - time.thread_time() - before)
        _others.seconds = getattr(_others, "seconds", 0.0) + seconds
        _put_back(_limits.get(threading.get_ident()), -seconds)


def excused(work: Callable[P, T]) -> Callable[P, T]:
    """For what no sender can make dearer, and a slow machine must still get done, such as loading a board.

    Its time is added to the limits in force.
    """

    @wraps(work)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        limit = _limits.get(threading.get_ident())
        if limit is None or limit.excused:
            return work(*args, **kwargs)
        began = time.clock_gettime(limit.clock)

        def timed() -> T:
            _limits[threading.get_ident()].excused = True
            try:
                return work(*args, **kwargs)
            finally:
                _put_back(limit, time.clock_gettime(limit.clock) - began)

        return within(_LONGEST_EXCUSED, timed)

    return run


def _put_back(limit: _Limit | None, seconds: float) -> None:
    while limit:
        limit.end += seconds
        limit = limit.outer


def _clock(thread: int) -> int:
    # macOS lets no thread read another's clock.
    has_own = hasattr(time, "pthread_getcpuclockid")
    return time.pthread_getcpuclockid(thread) if has_own else time.CLOCK_PROCESS_CPUTIME_ID


def _set(thread: int, limit: _Limit | None) -> None:
    with _lock:
        if limit is None:
            _limits.pop(thread, None)
            if not _limits:
                gc.enable()
            return
        if not _limits:
            gc.disable()  # a collection's cost depends on the whole heap, and is not the work's own
            _start_watcher(os.getpid())
            _wanted.set()
        _limits[thread] = limit


@cache
def _start_watcher(process: int) -> None:
    """Once in each process, since a fork leaves threads behind."""
    threading.Thread(target=_watch, name="cpu", daemon=True).start()


def _watch() -> None:
    while _wanted.wait():
        _wanted.clear()
        time.sleep(_POLL)
        with _lock:
            for thread, limit in _limits.items():
                if (now := time.clock_gettime(limit.clock)) > limit.end:
                    limit.end = now + _AGAIN
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Stop))
            if _limits:
                _wanted.set()
