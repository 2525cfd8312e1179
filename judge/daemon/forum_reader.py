"""Reading one forum's private messages up to a known moment."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from judge.config import Config
from judge.core.errors import JudgeError
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.mail_reader import SETTLING
from judge.desk.base import FIRST_START_REACH
from judge.forums.outcomes import NotPosted, Retry
from judge.store import accounts, forum_reading, mail_reading

if TYPE_CHECKING:
    from judge.forums.messages import Messenger

log = logging.getLogger(__name__)

# Each reading goes back this far behind the last, in case the forum's clock differs. The desk knows what it has taken.
_OVERLAP = timedelta(minutes=10)
_POLLS_BETWEEN_SWEEPS = 10  # of a forum that announces its messages
_LONGEST_RATE_LIMIT = 300
_OUTAGE_NOTICE = timedelta(minutes=15)


class Messengers:
    """One for each forum, which its reader and its sender share."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._open: dict[str, Messenger] = {}

    def of(self, name: str) -> "Messenger":
        from judge.forums.messages import messenger  # slow to import

        if name not in self._open:
            self._open[name] = messenger(name, self._config.forums[name])
        return self._open[name]

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()


async def fetch_for_replay(db_thread: DatabaseThread, messengers: Messengers) -> None:
    """After a restore, give the desk what the forums have had since the backup."""
    fetched = {}
    for name, so_far in (await db_thread.read(forum_reading.health)).items():
        if name in db_thread.config.message_forums:
            conversations = await db_thread.read(accounts.conversations, name, so_far.read_until)
            try:
                fetched[name] = await messengers.of(name).read(so_far.read_until - _OVERLAP, conversations)
            except (NotPosted, JudgeError) as trouble:
                log.warning("The forum %s cannot be read, so its games are not played again. %s", name, trouble)
    db_thread.desk.to_replay = fetched


class ForumReader:
    """`on_read` hears that there may be replies to send, or deadlines to run."""

    def __init__(
        self, db_thread: DatabaseThread, messengers: Messengers, name: str, on_read: Callable[[], None] = lambda: None
    ) -> None:
        self._db_thread, self._messengers, self._name, self._on_read = db_thread, messengers, name, on_read
        self._announced: set[str] = set()
        self._next_sweep = 0.0
        self._outage_told: datetime | None = None

    async def listen(self, on_news: Callable[[], None]) -> None:
        def note(conversation: str | None) -> None:
            if conversation:
                self._announced.add(conversation)
            else:
                self._next_sweep = 0
            on_news()

        try:
            await self._messengers.of(self._name).listen(note)
        except NotPosted as trouble:
            raise JudgeError(str(trouble)) from None

    async def read_if_needed(self) -> float:
        """Returns the seconds until it is next needed, unless a message is announced or a deadline is moved."""
        db_thread, poll = self._db_thread, self._db_thread.config.poll_seconds
        if await self.awaits_replay():
            return 1
        if time.monotonic() >= self._next_sweep or await self._until_awaited() <= 0:
            self._next_sweep = time.monotonic() + poll
            try:
                await self.read(patient=True)
            except BaseException:
                self._next_sweep = 0
                raise
            if self._next_sweep and self._messengers.of(self._name).announces:
                self._next_sweep += poll * (_POLLS_BETWEEN_SWEEPS - 1)
        elif self._announced:
            await self._take((await db_thread.read(forum_reading.health))[self._name].read_until, (), patient=True)
        return max(min(self._next_sweep - time.monotonic(), await self._until_awaited()), 0.05)

    async def awaits_replay(self) -> bool:
        """After a restore, messages must not run ahead of the mails and deadlines that came between them."""
        db_thread = self._db_thread
        return bool(db_thread.config.imap) and bool(
            await db_thread.do(
                lambda: db_thread.desk.lost_history_until() or mail_reading.replay_until(db_thread.desk.db)
            )
        )

    async def _until_awaited(self) -> float:
        due = await self._db_thread.read(forum_reading.next_awaited, self._name)
        return (due + SETTLING - self._db_thread.clock()).total_seconds() if due else float("inf")

    async def read(self, *, patient: bool = False) -> None:
        """Take all that the forum holds, and note that it has been read. `patient`: as the daemon, which lasts."""
        db_thread, began = self._db_thread, self._db_thread.clock()
        read_until = (await db_thread.read(forum_reading.health))[self._name].read_until
        conversations = await db_thread.read(accounts.conversations, self._name, began)
        if read_until > began:  # the clock has been ahead, and so the last readings may have asked for nothing
            read_until = began - FIRST_START_REACH
        await self._take(read_until, conversations, patient=patient)
        await db_thread.write(forum_reading.note_read, self._name, began - SETTLING)
        self._on_read()

    async def _take(self, read_until: datetime, conversations: Collection[str], *, patient: bool) -> None:
        db_thread, announced = self._db_thread, self._announced
        self._announced = set()
        try:
            messages = await self._messengers.of(self._name).read(read_until - _OVERLAP, {*conversations, *announced})
            for message in sorted(messages, key=lambda each: each.time):
                if await db_thread.do(db_thread.desk.receive_message, self._name, message, db_thread.clock()):
                    self._on_read()
        except Exception as error:
            self._announced |= announced
            # Any other error's words may quote a message.
            cause = str(error) if isinstance(error, NotPosted | JudgeError) else type(error).__name__
            await self._note_failure(cause, patient)
            if not isinstance(error, NotPosted):
                raise
            if patient and isinstance(error.outcome, Retry) and error.outcome.after:
                await asyncio.sleep(min(error.outcome.after, _LONGEST_RATE_LIMIT))
            raise JudgeError(str(error)) from None

    async def _note_failure(self, cause: str, patient: bool) -> None:
        db_thread, now = self._db_thread, self._db_thread.clock()
        await db_thread.write(forum_reading.note_failure, self._name, cause, now)
        since = (await db_thread.read(forum_reading.health))[self._name].failing_since
        if since and since != self._outage_told and now - since > _OUTAGE_NOTICE and patient:
            text = f"Games with a seat on the forum {self._name} run no deadline until it can be read again. {cause}"
            await db_thread.do(db_thread.desk.tell_operator, "A forum cannot be read", text, now)
            self._outage_told = since
            self._on_read()
