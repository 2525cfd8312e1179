"""Reading the mailbox and its spam folder up to a known moment."""

import asyncio
import heapq
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import datetime, timedelta
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from judge.core.errors import JudgeError
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.folder_reader import BATCH_MAILS, FolderReader
from judge.daemon.read_ahead import ReadAhead
from judge.desk import Arrival
from judge.mail.transport import ServerTrouble
from judge.store import inbox, mail_reading

if TYPE_CHECKING:
    from judge.mail.imap import Mailbox, MailSummary

log = logging.getLogger(__name__)

# A server stamps a mail a moment before it shows it, so a search vouches only for what is this much older.
SETTLING = timedelta(seconds=1)
_BATCH_BYTES = 4_000_000
_WORTH_READING_AHEAD = 500  # mails
_LOOK_FOR_SPAM_FOLDER_SECONDS = 60  # a server may make it only when the first spam comes


class _Waiting(NamedTuple):
    folder: FolderReader
    summary: "MailSummary"
    read_until: datetime  # no mail from this one on is as old as this


class _Batch(NamedTuple):
    folder: FolderReader
    arrivals: list[Arrival]
    through: int  # the last UID that it covers
    left: int  # how many mails come after it


def latest_arrival(stamp: datetime, seen: datetime) -> datetime:
    """The last moment at which a mail can have arrived, given a stamp that is cut to the second.

    Deadlines are whole seconds, so this makes no mail late, and an answer to results is never dated before them.
    """
    return min(stamp + timedelta(seconds=1, microseconds=-1), seen)


class MailReader:
    """`on_taken` hears, after each commit, how many mails are still to be read.

    `before_replay` is awaited before mail is taken again after a restore.
    """

    def __init__(
        self,
        db_thread: DatabaseThread,
        mailbox: "Mailbox",
        on_taken: Callable[[int], None] = lambda _: None,
        before_replay: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._db_thread, self._mailbox, self._on_taken = db_thread, mailbox, on_taken
        self._before_replay = before_replay
        self.found = 0  # by the last read

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Whatever fails inside is recorded as the reason why mail is not being taken."""
        db_thread = self._db_thread
        self._spam: FolderReader | None = None
        self._next_look_for_spam = 0.0
        try:
            self._inbox = await FolderReader.open(db_thread, self._mailbox)
            await self._prepare_replay()
            yield
            for folder in self._folders:
                await folder.mailbox.log_out()
        except Exception as error:
            # Any other error's message may quote a mail.
            cause = str(error) if isinstance(error, JudgeError | OSError | sqlite3.Error) else type(error).__name__
            with suppress(sqlite3.Error):
                await db_thread.write(mail_reading.note_failure, cause, db_thread.clock())
            raise
        finally:
            self._mailbox.close()
            if self._spam:
                self._spam.mailbox.close()

    @property
    def _folders(self) -> list[FolderReader]:
        return [self._inbox, self._spam] if self._spam else [self._inbox]

    async def read(self) -> datetime:
        """Take all that the mailbox holds, and return the moment at which it held nothing else."""
        db_thread = self._db_thread
        await self._open_spam_folder()
        began = db_thread.clock()
        bookmarks = await db_thread.do(
            db_thread.desk.start_reading, [folder.bookmark for folder in self._folders], began
        )
        for folder, bookmark in zip(self._folders, bookmarks, strict=True):
            folder.bookmark = bookmark
        waiting = _in_order({folder: await folder.new_mail() for folder in self._folders}, began)
        self.found = len(waiting)
        async with aclosing(ReadAhead(db_thread.config.address, db_thread.config.authserv_id)) as read_ahead:
            await self._take_all(self._download(waiting, db_thread.clock(), read_ahead))
        for folder in self._folders:
            await self._hand_in(_Batch(folder, [], folder.last_listed, 0))  # past what is old, gone or set aside
        await db_thread.do(db_thread.desk.finish_reading, began)
        return began

    async def _prepare_replay(self) -> None:
        db_thread, mailbox = self._db_thread, self._mailbox
        until = await db_thread.do(db_thread.desk.lost_history_until)
        if until and until > db_thread.clock():
            # The moment is unknown or came from a wrong clock. But the judge marks what it takes as read.
            marked = await mailbox.uids_after(self._inbox.bookmark.uid, only_seen=True)
            stamps = [summary.stamp for summary in await self._inbox.describe(marked[-BATCH_MAILS:])]
            until = latest_arrival(max(stamps), db_thread.clock()) if stamps else None
        if until:
            log.warning("The database is from a backup. Mail and deadlines up to %s are played again.", until)
            await db_thread.write(mail_reading.start_replay, until)
        if self._before_replay and await db_thread.read(mail_reading.replay_until) is not None:
            await self._before_replay()

    async def _open_spam_folder(self) -> None:
        if self._spam or time.monotonic() < self._next_look_for_spam:
            return
        self._next_look_for_spam = time.monotonic() + _LOOK_FOR_SPAM_FOLDER_SECONDS
        if not (mailbox := await self._mailbox.spam_folder()):
            return
        db_thread = self._db_thread
        # Release 1.0.0 never looked there, and what it left may have been overtaken by later orders.
        worked = (await db_thread.read(mail_reading.health)).worked
        since = None if worked else await db_thread.read(inbox.last_read)
        try:
            self._spam = await FolderReader.open(db_thread, mailbox, since)
            await mailbox.uids_after(self._spam.bookmark.uid)
        except ServerTrouble as trouble:  # which must not keep the judge from its inbox
            self._spam = None
            mailbox.close()
            log.warning("The spam folder is not being read. %s", trouble)

    async def _download(
        self, waiting: Sequence[_Waiting], seen: datetime, read_ahead: ReadAhead
    ) -> AsyncIterator[_Batch]:
        left = len(waiting)
        for number, group in enumerate(_groups(waiting)):
            folder, left = group[0].folder, left - len(group)
            mails = await folder.download([each.summary for each in group])
            arrivals = [
                Arrival(raw, max(size, len(raw)), latest_arrival(stamp, seen), uid, read_until, folder is self._spam)
                for _, (uid, stamp, size), read_until in group
                if (raw := mails.get(uid)) is not None
            ]
            if number and len(waiting) > _WORTH_READING_AHEAD:  # the desk does not wait for the child to start
                arrivals = await read_ahead.parsed(arrivals)
            yield _Batch(folder, arrivals, group[-1].summary.uid, left)

    async def _take_all(self, batches: AsyncIterator[_Batch]) -> None:
        """While the desk works on one batch, the last is marked as read and the next is fetched."""
        taken: list[int] = []
        batch = await anext(batches, None)
        while batch:
            working = asyncio.create_task(self._hand_in(batch))
            try:
                await self._mailbox.mark_seen(taken)
                following = await anext(batches, None)
            except asyncio.CancelledError:
                working.cancel()
                raise
            finally:
                await working
            taken = [arrival.uid for arrival in batch.arrivals if not arrival.spam]
            batch = following
        await self._mailbox.mark_seen(taken)

    async def _hand_in(self, batch: _Batch) -> None:
        db_thread, (folder, arrivals, through, left) = self._db_thread, batch
        while folder.bookmark.uid < through:
            folder.bookmark = await db_thread.do(
                db_thread.desk.receive_batch, folder.bookmark, arrivals, through, db_thread.clock(), self.found
            )
            arrivals = [arrival for arrival in arrivals if arrival.uid > folder.bookmark.uid]
            self._on_taken(left + len(arrivals))


def _in_order(folders: dict[FolderReader, list["MailSummary"]], began: datetime) -> list[_Waiting]:
    """By time, but each folder by UID: a mail that has been moved there keeps its older stamp."""
    runs = ([(folder, summary) for summary in summaries] for folder, summaries in folders.items())
    merged = list(heapq.merge(*runs, key=lambda each: each[1].stamp))
    oldest = list(accumulate((min(summary.stamp, began) for _, summary in reversed(merged)), min))
    return [_Waiting(*each, stamp - SETTLING) for each, stamp in zip(merged, reversed(oldest), strict=True)]


def _groups(waiting: Sequence[_Waiting]) -> Iterator[list[_Waiting]]:
    """Runs from one folder that fit in memory."""
    group: list[_Waiting] = []
    weight = 0
    for each in waiting:
        weight += each.summary.size
        if group and (each.folder is not group[0].folder or weight > _BATCH_BYTES or len(group) == BATCH_MAILS):
            yield group
            group, weight = [], each.summary.size
        group.append(each)
    if group:
        yield group
