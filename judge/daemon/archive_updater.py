"""Keeping the archive up to date.

The daemon leaves the writing to a child process of low priority: in a thread it would take turns with the mail.
"""

import asyncio
import os
import pickle
import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from sqlite_utils import Database

from judge import games
from judge.config import Config
from judge.core.errors import JudgeError
from judge.host import public
from judge.store.database import open_database
from judge.store.editions import Editions

if TYPE_CHECKING:
    from judge.daemon.db_thread import DatabaseThread


def update_archive(db: Database, config: Config) -> None:
    if config.archive:
        from judge.archive import Archive

        archive = Archive(config.archive, config.archive_url, config.address)
        archive.update(db, Editions(db, games.catalogue(config.boards)))


class ArchiveUpdater:
    def __init__(self, db_thread: "DatabaseThread") -> None:
        self._db_thread = db_thread
        self._published: dict[str, int] | None = None

    async def update(self) -> None:
        config = self._db_thread.config
        if not config.archive or (revisions := await self._db_thread.read(public.revisions)) == self._published:
            return
        pipe = asyncio.subprocess.PIPE
        child = await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", __name__, stdin=pipe, stderr=pipe)
        try:
            wanted = Config(
                address=config.address,
                data=config.data,
                boards=config.boards,
                archive=config.archive,
                archive_url=config.archive_url,
            )
            _, complaint = await child.communicate(pickle.dumps(wanted))
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        if child.returncode:
            raise JudgeError(complaint.decode(errors="replace").strip() or f"It ended with status {child.returncode}.")
        self._published = revisions


def _main() -> None:
    os.nice(19)
    config = pickle.load(sys.stdin.buffer)
    try:
        with closing(open_database(config.data)) as db:
            update_archive(db, config)
    except (JudgeError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
