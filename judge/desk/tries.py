"""Counting the tries at a piece of work that may never end well, so that none is tried for ever.

The counts are files, because they must outlive a transaction that is undone and a process that is killed.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

# A few tries must also be spread out, or a short spell of restarts would be blamed on whichever mail came first.
FEW, SPREAD = 3, timedelta(minutes=5)
MOST = 12


class Tries:
    def __init__(self, data: Path, work: bytes) -> None:
        self._path = data / "tries" / hashlib.sha256(work).hexdigest()

    def exhausted(self, now: datetime) -> bool:
        times = self._path.read_text().split() if self._path.exists() else []
        return len(times) >= MOST or (
            len(times) >= FEW and abs(now.timestamp() - float(times[0])) >= SPREAD.total_seconds()
        )

    def add(self, now: datetime) -> None:
        if not self._path.parent.is_dir():
            self._path.parent.mkdir(exist_ok=True)
        with self._path.open("ab", buffering=0) as file:
            file.write(b"%.0f\n" % now.timestamp())

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)

    @contextmanager
    def counted(self, now: datetime) -> Iterator[None]:
        """The try stays on record only if the process dies in it or runs out of memory."""
        self.add(now)
        try:
            yield
        except BaseException as error:
            if not _is_for_want_of_memory(error):
                self.clear()
            raise
        self.clear()


def _is_for_want_of_memory(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, MemoryError) or _is_for_want_of_memory(error.__context__))
