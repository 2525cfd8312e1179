"""The daemon's work done once, for `judge deliver` and `judge tick`. Both are safe beside a running daemon."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime

from judge import locks
from judge.config import Config
from judge.core.errors import JudgeError
from judge.daemon.archivist import update_archive
from judge.daemon.clerk import Clerk, open_desk, real_time
from judge.daemon.collector import SETTLING, Collector
from judge.daemon.painter import Painter
from judge.daemon.poster import Poster
from judge.daemon.sender import Sender
from judge.desk import BACKLOG
from judge.store import outbox

log = logging.getLogger(__name__)

_TURN_SECONDS = 20  # to wait for another process that is sending


class Errands:
    """What cannot be sent stays in the outbox, and is noted in `troubles`."""

    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self._painter = Painter(clerk)
        self._sender = Sender(clerk, self._painter)
        self._can_send = True
        self.troubles: list[str] = []

    def expect(self, mails: int) -> None:
        if mails > BACKLOG:
            self._sender.hurry(math.inf)

    async def deliver(self, raw: bytes, size: int) -> None:
        """If this raises, the mail is not recorded."""
        await self._clerk.do(lambda: self._clerk.desk.receive(raw, self._clerk.clock(), size=size))

    async def tick(self) -> None:
        clerk = self._clerk
        try:
            read_until = await self._read_mailbox()
            await clerk.do(clerk.desk.run_due, clerk.clock(), read_until)
        except JudgeError as trouble:
            self.troubles.append(f"{trouble} No deadline was run.")
        # Being a write, this also stops a judge with a full disk from sending the same mails at every tick.
        await clerk.write(outbox.retry_mail, clerk.clock())

    async def _read_mailbox(self) -> datetime:
        clerk, config = self._clerk, self._clerk.config
        if not config.imap:
            return clerk.clock()
        from judge.mail.imap import Mailbox  # slow to import

        collector = Collector(clerk, Mailbox(config.imap, config.data))
        async with collector.connected():
            read_until = await collector.read()
            just_due = await clerk.do(lambda: clerk.desk.due(read_until) != clerk.desk.due(read_until - SETTLING))
            if just_due:
                await asyncio.sleep(SETTLING.total_seconds())
                await collector.read()
        return read_until

    async def send_mail(self) -> None:
        clerk, limit = self._clerk, time.monotonic() + _TURN_SECONDS
        while self._can_send and time.monotonic() < limit:
            try:
                await self._sender.drain()
                return
            except locks.Busy:
                if not await clerk.read(outbox.ready_mail, clerk.clock(), 1):
                    return
                await asyncio.sleep(0.05)
            except Exception as error:
                self._note("Mail waits in the outbox.", error)
                break
        self._can_send = False  # if the wait ran out, whoever is sending sends ours too

    async def finish(self) -> None:
        await self.send_mail()
        channels = await self._clerk.read(outbox.forum_channels)
        await asyncio.gather(*map(self._post, channels))
        if channels:
            await self.send_mail()
        await self._sender.hang_up()
        try:
            await self._clerk.read(update_archive, self._clerk.config)
        except Exception as error:
            self._note("The archive is out of date.", error)

    async def _post(self, channel: str) -> None:
        try:
            with suppress(locks.Busy):
                await Poster(self._clerk, self._painter, channel, lambda: None).drain()
        except Exception as error:
            self._note("A forum post waits in the outbox.", error)

    def _note(self, consequence: str, error: Exception) -> None:
        self.troubles.append(f"{str(error).rstrip('.')}. {consequence}")


@asynccontextmanager
async def errands(config: Config, now: datetime | None) -> AsyncIterator[Errands]:
    """`now` stops the clock at that time."""
    with open_desk(config, (lambda: now) if now else real_time) as clerk:
        yield Errands(clerk)
