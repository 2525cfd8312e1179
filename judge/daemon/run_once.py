"""The daemon's work done once, for `judge deliver` and `judge tick`. Both are safe beside a running daemon."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from functools import partial

from sqlite_utils import Database

from judge import locks
from judge.config import Config
from judge.core.errors import JudgeError
from judge.daemon.archive_updater import update_archive
from judge.daemon.db_thread import DatabaseThread, open_desk, real_time
from judge.daemon.forum_reader import ForumReader, Messengers, fetch_for_replay
from judge.daemon.forum_sender import sender_for
from judge.daemon.mail_reader import SETTLING, MailReader
from judge.daemon.mail_sender import MailSender
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.thinker import think
from judge.desk import BACKLOG
from judge.store import forum_reading, games, outbox

log = logging.getLogger(__name__)

_MOST_ROUNDS = 8  # computers alone could play a game to its end; the next tick goes on with it
_TURN_SECONDS = 20  # to wait for another process that is sending


class RunOnce:
    """What cannot be sent stays in the outbox, and is noted in `troubles`."""

    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread = db_thread
        self._map_renderer = MapRenderer(db_thread)
        self._sender = MailSender(db_thread, self._map_renderer)
        self.messengers = Messengers(db_thread.config)
        self._can_send = True
        self._left_to_others: dict[str, games.GameRow | None] = {}  # as they stood before the last mail
        self.troubles: list[str] = []

    def expect(self, mails: int) -> None:
        if mails > BACKLOG:
            self._sender.hurry(math.inf)

    async def deliver(self, raw: bytes, size: int) -> None:
        """If this raises, the mail is not recorded."""
        self._left_to_others = await self._db_thread.read(_thinking_games)
        await self._db_thread.do(lambda: self._db_thread.desk.receive(raw, self._db_thread.clock(), size=size))

    async def think(self) -> None:
        """Order for the strong players, and mail what comes of it. After `deliver`, only where it changed a game."""
        try:
            for _ in range(_MOST_ROUNDS):
                waiting = await self._db_thread.read(_thinking_games)
                if not (names := [name for name in waiting if waiting[name] != self._left_to_others.get(name)]):
                    return
                for name in names:
                    await think(self._db_thread, name)
                await self.send_mail()
        except Exception as error:
            self._note("A computer player has yet to order.", error)

    async def tick(self) -> None:
        db_thread = self._db_thread
        await db_thread.write(forum_reading.set_forums, db_thread.config.message_forums, db_thread.clock())
        await asyncio.gather(*map(self._read_forum, db_thread.config.message_forums))
        try:
            read_until = await self._read_mailbox()
            if await db_thread.do(db_thread.desk.due, read_until):
                await self.think()  # first, or the simple player would stand in at a deadline
            await db_thread.do(db_thread.desk.run_due, db_thread.clock(), read_until)
        except JudgeError as trouble:
            self.troubles.append(f"{trouble} No deadline was run.")
        # Being a write, this also stops a judge with a full disk from sending the same mails at every tick.
        await db_thread.write(outbox.retry_mail, db_thread.clock())
        await db_thread.write(outbox.prune, db_thread.clock())

    async def _read_forum(self, name: str) -> None:
        reader = ForumReader(self._db_thread, self.messengers, name)
        try:
            if not await reader.awaits_replay():
                await reader.read()
        except Exception as error:
            cause = error if isinstance(error, JudgeError) else JudgeError(type(error).__name__)
            self._note(f"The forum {name} was not read, and its games ran no deadline.", cause)

    async def _read_mailbox(self) -> datetime:
        db_thread, config = self._db_thread, self._db_thread.config
        if not config.imap:
            return db_thread.clock()
        from judge.mail.imap import Mailbox  # slow to import

        fetch = partial(fetch_for_replay, db_thread, self.messengers)
        mail_reader = MailReader(db_thread, Mailbox(config.imap, config.data), before_replay=fetch)
        async with mail_reader.connected():
            read_until = await mail_reader.read()
            just_due = await db_thread.do(
                lambda: db_thread.desk.due(read_until) != db_thread.desk.due(read_until - SETTLING)
            )
            if just_due:
                await asyncio.sleep(SETTLING.total_seconds())
                await mail_reader.read()
        return read_until

    async def send_mail(self) -> None:
        db_thread, limit = self._db_thread, time.monotonic() + _TURN_SECONDS
        while self._can_send and time.monotonic() < limit:
            try:
                await self._sender.drain()
                return
            except locks.Busy:
                if not await db_thread.read(outbox.ready_mail, db_thread.clock(), 1):
                    return
                await asyncio.sleep(0.05)
            except Exception as error:
                self._note("Mail waits in the outbox.", error)
                break
        self._can_send = False  # if the wait ran out, whoever is sending sends ours too

    async def finish(self) -> None:
        await self.send_mail()
        channels = await self._db_thread.read(outbox.forum_channels)
        await asyncio.gather(*map(self._post, channels))
        if channels:
            await self.send_mail()
        await self._sender.hang_up()
        if self._can_send and (held := await self._db_thread.read(outbox.account_trouble)):
            self.troubles.append(f"Mail waits in the outbox, through no fault of its recipient: {held.error}")
        try:
            await self._db_thread.read(update_archive, self._db_thread.config)
        except Exception as error:
            self._note("The archive is out of date.", error)

    async def _post(self, channel: str) -> None:
        try:
            with suppress(locks.Busy):
                await sender_for(self._db_thread, self._map_renderer, channel, lambda: None, self.messengers).drain()
        except Exception as error:
            self._note("A forum post waits in the outbox.", error)

    def _note(self, consequence: str, error: Exception) -> None:
        self.troubles.append(f"{str(error).rstrip('.')}. {consequence}")


def _thinking_games(db: Database) -> dict[str, games.GameRow | None]:
    return {name: games.read(db, name) for name in games.thinking(db)}


@asynccontextmanager
async def run_once(config: Config, now: datetime | None) -> AsyncIterator[RunOnce]:
    """`now` stops the clock at that time."""
    with open_desk(config, (lambda: now) if now else real_time) as db_thread:
        work = RunOnce(db_thread)
        try:
            yield work
        finally:
            await work.messengers.close()
