"""The one thread that works at the desk, so that neither SQLite nor a password hash ever stalls the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any, TypeAlias, TypeVar

from judge import locks
from judge.config import Config
from judge.desk import Desk
from judge.store.database import open_database

T = TypeVar("T")
Clock: TypeAlias = Callable[[], datetime]


def real_time() -> datetime:
    return datetime.now(UTC)


class DatabaseThread:
    def __init__(self, config: Config, desk: Desk, clock: Clock, thread: ThreadPoolExecutor) -> None:
        self.config, self.desk, self.clock = config, desk, clock
        self._thread = thread

    def do(self, work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        """Work is done in the order given."""
        return asyncio.get_running_loop().run_in_executor(self._thread, work, *args)

    def read(self, query: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return self.do(query, self.desk.db, *args)

    def write(self, change: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return self.do(self.desk.write, change, *args)


@contextmanager
def open_desk(config: Config, clock: Clock = real_time) -> Iterator[DatabaseThread]:
    with (
        locks.in_use(config.data),
        closing(open_database(config.data)) as db,
        ThreadPoolExecutor(1, "desk") as thread,
    ):
        yield DatabaseThread(config, Desk(db, config), clock, thread)
