"""The daemon: a few endless jobs on one event loop, each of which waits out its own failures.

One reads the mailbox and then runs the deadlines that the reading has passed. One sends mail, each forum has its
own to read and to post, one keeps the archive, and one watches for work that another process has put in the database.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from functools import partial
from typing import NoReturn

from judge import locks
from judge.config import Config
from judge.core.errors import JudgeError
from judge.daemon.archive_updater import ArchiveUpdater
from judge.daemon.db_thread import DatabaseThread, open_desk
from judge.daemon.forum_reader import ForumReader, Messengers, fetch_for_replay
from judge.daemon.forum_sender import sender_for
from judge.daemon.mail_reader import SETTLING, MailReader
from judge.daemon.mail_sender import MailSender
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.retries import backoff
from judge.daemon.thinker import think
from judge.desk import BACKLOG
from judge.failures import describe
from judge.mail.imap import Mailbox
from judge.store import forum_reading, games, outbox

log = logging.getLogger(__name__)

_LONGEST_WAIT = 60  # timers do not notice a clock that is set, or a machine that has slept
_SHORTEST_WAIT = 0.05
_FIRST_IDLE = 0.25
_WATCH_SECONDS = 1
_LINGER_SECONDS = 5  # of an SMTP connection with nothing to send
_THINK_SECONDS = 0.1
_ARCHIVE_SECONDS = 2
_LONGEST_BACKOFF = 300
_PRUNE_SECONDS = 3600
_OUTAGE_NOTICE_SECONDS = 900


async def serve(config: Config) -> NoReturn:
    """Run until cancelled."""
    with locks.serving(config.data), open_desk(config) as db_thread:
        log.info("The judge %s is running on %s.", config.address, config.data)
        try:
            await Daemon(db_thread).run()
        finally:
            log.info("The judge has stopped.")


class Job:
    """Runs a piece of work again and again, with a growing pause after each failure."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._woken = asyncio.Event()
        self.failing_since: float | None = None
        self._failures = 0

    async def repeat(self, work: Callable[[], Awaitable[float | None]]) -> NoReturn:
        """`work` returns the seconds until it is wanted again, unless `wake` is called first."""
        while True:
            self._woken.clear()
            try:
                pause = await work()
            except locks.Busy:
                await asyncio.sleep(_WATCH_SECONDS)
            except Exception as error:  # no cause ends the daemon: a game lasts longer than any outage
                await self._wait_out(error)
            else:
                self.succeeded()
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._woken.wait()

    def wake(self) -> None:
        self._woken.set()

    def succeeded(self) -> None:
        if self._failures:
            log.info("%s works again.", self.name)
        self._failures, self.failing_since = 0, None

    async def _wait_out(self, error: Exception) -> None:
        pause = backoff(self._failures, 0.25, _LONGEST_BACKOFF)
        self._failures += 1
        self.failing_since = self.failing_since or time.monotonic()
        if isinstance(error, JudgeError | OSError | sqlite3.OperationalError):
            log.warning("%s failed, and is tried again in %g s. %s", self.name, pause, error)
        else:
            log.error("%s failed, and is tried again in %g s.\n%s", self.name, pause, describe(error, None))
        await asyncio.sleep(pause)


class Daemon:
    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread, config = db_thread, db_thread.config
        self._map_renderer = MapRenderer(db_thread)
        self._sender = MailSender(db_thread, self._map_renderer)
        self._archive_updater = ArchiveUpdater(db_thread)
        self._mailbox = config.imap and Mailbox(config.imap, config.data)
        self._tasks = asyncio.TaskGroup()
        self._reading = Job("Reading the mailbox" if config.imap else "Keeping the deadlines")
        self._sending = Job("Sending mail")
        self._dispatching = Job("Looking for forum posts")
        self._archiving = Job("Updating the archive")
        self._thinking = Job("Thinking for the computer players")
        self._posting: dict[str, Job] = {}
        self._messengers = Messengers(config)
        self._reading_forums = {name: Job(f"Reading the forum {name}") for name in config.message_forums}
        self._data_version: int | None = None
        self._outage_told: float | None = None
        self._last_send = 0.0
        self._idle = asyncio.Event()  # once the mailbox has stayed empty for a moment

    async def run(self) -> NoReturn:
        with suppress(sqlite3.OperationalError):  # on a full disk, start all the same and wait for room
            await self._db_thread.write(outbox.retry_mail, self._db_thread.clock())
        try:
            async with AsyncExitStack() as stack:
                stack.push_async_callback(self._messengers.close)
                stack.enter_context(self._map_renderer.standing_by())
                await stack.enter_async_context(self._tasks)
                self._start(Job("Watching the database"), self._watch)
                self._start(self._reading, self._read if self._mailbox else self._keep_time)
                self._start(Job("Opening the forums"), self._open_forums)
                self._start(self._sending, self._send)
                self._start(self._dispatching, self._dispatch)
                self._start(self._archiving, self._archive)
                self._start(self._thinking, self._think)
                self._start(Job("Pruning the outbox"), self._prune)
                self._tasks.create_task(self._warm_up())
        finally:
            await self._sender.hang_up()
        raise AssertionError("the jobs never end")

    def _start(self, job: Job, work: Callable[[], Awaitable[float | None]]) -> None:
        self._tasks.create_task(job.repeat(work), name=job.name)

    def _after_work(self, unread: int = 0) -> None:
        if unread > BACKLOG:
            self._sender.hurry()
        for job in (self._sending, self._dispatching, self._archiving, self._thinking, *self._reading_forums.values()):
            job.wake()

    def _seconds_until(self, moment: datetime | None, longest: float = _LONGEST_WAIT) -> float:
        seconds = (moment - self._db_thread.clock()).total_seconds() if moment else longest
        return min(max(seconds, _SHORTEST_WAIT), longest)

    async def _warm_up(self) -> None:
        await self._idle.wait()
        await self._sender.caught_up()
        with suppress(Exception):  # whatever fails here fails again for a real mail, which reports it
            for picture in await self._db_thread.do(self._db_thread.desk.host.warm_up):
                await self._map_renderer.png(picture)

    async def _watch(self) -> float:
        (version,) = await self._db_thread.read(lambda db: db.execute("PRAGMA data_version").fetchone())
        if version != self._data_version:  # which only another connection's commit changes
            self._data_version = version
            self._after_work()
            self._wake_clock()
        return _WATCH_SECONDS

    async def _think(self) -> float:
        await asyncio.sleep(_THINK_SECONDS)  # so that a burst of mail is not followed by a query for each
        for name in await self._db_thread.read(games.thinking):
            if await think(self._db_thread, name):
                self._after_work()
                self._wake_clock()
        return _LONGEST_WAIT

    def _wake_clock(self) -> None:
        self._reading.wake()
        if self._mailbox:
            self._mailbox.wake()

    async def _open_forums(self) -> None:
        db_thread = self._db_thread
        await db_thread.write(forum_reading.set_forums, list(self._reading_forums), db_thread.clock())
        for name, job in self._reading_forums.items():
            reader = ForumReader(db_thread, self._messengers, name, self._after_forum)
            self._start(job, reader.read_if_needed)
            self._start(Job(f"Listening to the forum {name}"), partial(reader.listen, job.wake))

    def _after_forum(self) -> None:
        self._after_work()
        self._wake_clock()

    def _after_post(self) -> None:
        self._sending.wake()
        self._dispatching.wake()

    async def _read(self) -> NoReturn:
        mailbox = self._mailbox
        assert mailbox
        mail_reader = MailReader(
            self._db_thread, mailbox, self._after_work, partial(fetch_for_replay, self._db_thread, self._messengers)
        )
        try:
            async with mail_reader.connected():
                log.info("Reading %s by %s.", mailbox.name, "IDLE" if mailbox.can_idle else "polling")
                quiet = 0
                while True:
                    read_until = await mail_reader.read() - SETTLING
                    self._reading.succeeded()
                    await self._run_due(read_until)
                    # IDLE is only a hint: some servers never announce a mail that came just before it began.
                    # That is likeliest while mail is flowing, so look again soon, and then less and less often.
                    quiet = 0 if mail_reader.found else quiet + 1
                    if quiet > 1:
                        self._idle.set()
                    longest = backoff(quiet, _FIRST_IDLE, self._db_thread.config.poll_seconds)
                    await mailbox.wait(await self._until_due(longest))
        except JudgeError as trouble:
            await self._report_outage(trouble)
            raise

    async def _keep_time(self) -> float:
        await self._run_due(self._db_thread.clock() - SETTLING)
        return await self._until_due(_LONGEST_WAIT)

    async def _run_due(self, read_until: datetime) -> None:
        db_thread = self._db_thread
        for name in await db_thread.do(db_thread.desk.due, read_until):  # one by one, so that the sender gets its turns
            await db_thread.do(db_thread.desk.run_game, name, db_thread.clock(), read_until)
            self._after_work()

    async def _until_due(self, longest: float) -> float:
        due = await self._db_thread.do(self._db_thread.desk.next_due)
        return self._seconds_until(due and due + SETTLING, min(longest, _LONGEST_WAIT))

    async def _report_outage(self, trouble: JudgeError) -> None:
        since = self._reading.failing_since
        if since and since != self._outage_told and time.monotonic() - since > _OUTAGE_NOTICE_SECONDS:
            text = f"No mail is taken and no deadline is run until the judge can read its mailbox again. {trouble}"
            db_thread = self._db_thread
            await db_thread.do(db_thread.desk.tell_operator, "The mailbox cannot be read", text, db_thread.clock())
            self._outage_told = since
            self._after_work()

    async def _send(self) -> float:
        began = self._db_thread.clock()
        if await self._sender.drain():
            self._dispatching.wake()  # a master on a forum may have to hear what became of a mail
            self._last_send = time.monotonic()
        lingering = time.monotonic() - self._last_send < _LINGER_SECONDS
        if not lingering:
            await self._sender.hang_up()
        retry = await self._db_thread.read(outbox.next_retry, began)
        return self._seconds_until(retry, _LINGER_SECONDS if lingering else _LONGEST_WAIT)

    async def _prune(self) -> float:
        await self._db_thread.write(outbox.prune, self._db_thread.clock())
        return _PRUNE_SECONDS

    async def _dispatch(self) -> None:
        for channel in await self._db_thread.read(outbox.forum_channels):
            if channel not in self._posting:
                self._start_posting(channel)
            self._posting[channel].wake()

    def _start_posting(self, channel: str) -> None:
        poster = sender_for(self._db_thread, self._map_renderer, channel, self._after_post, self._messengers)

        async def post() -> float | None:
            retry = await poster.drain()
            return self._seconds_until(retry) if retry else None

        self._posting[channel] = Job(f"Posting to the forum {channel.partition(':')[2]}")
        self._start(self._posting[channel], post)

    async def _archive(self) -> None:
        await asyncio.sleep(_ARCHIVE_SECONDS)  # mail goes first, and changes that come together are published together
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_WAIT):
                await self._sender.caught_up()
        await self._archive_updater.update()
