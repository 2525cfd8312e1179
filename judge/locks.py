"""Keeping processes that share a data folder out of each other's way.

These are the kernel's locks, so a process that is killed leaves none behind.
"""

import fcntl
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from judge.core.errors import JudgeError


class Busy(JudgeError):
    """Another process holds the lock."""


@contextmanager
def _hold(path: Path, kind: int, refusal: str) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            fcntl.flock(file, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Busy(refusal) from None
        yield


def in_use(data: Path) -> AbstractContextManager[None]:
    """Held by everything that takes or sends mail, any number at once."""
    return _hold(data / "database.lock", fcntl.LOCK_SH, f"The database in {data} is being restored. Try again soon.")


def alone(data: Path) -> AbstractContextManager[None]:
    """For replacing the database."""
    return _hold(data / "database.lock", fcntl.LOCK_EX, f"A judge is running on {data}. Stop it first.")


def serving(data: Path) -> AbstractContextManager[None]:
    return _hold(data / "daemon.lock", fcntl.LOCK_EX, f"Another judge is already running on {data}.")


def working(data: Path, job: str) -> AbstractContextManager[None]:
    """For a job that must not be done twice at once, such as sending what is in the outbox."""
    return _hold(data / f"{job}.lock", fcntl.LOCK_EX, f"Another process has the {job} in hand.")
