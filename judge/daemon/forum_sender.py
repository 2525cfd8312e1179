"""Emptying the outbox of one forum's posts, each game's in order, or of its private messages, each account's."""

import hashlib
import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial

from judge import forums, locks
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.forum_reader import Messengers
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.retries import deferral
from judge.daemon.stopping import with_grace
from judge.failures import describe, is_machine_fault
from judge.forums.outcomes import NotPosted
from judge.mail.refusals import Blame
from judge.store import accounts, outbox
from judge.store.outbox import Queued, SendAttempt

log = logging.getLogger(__name__)


class ForumSender:
    """`on_mail` hears that there may be new mail to send."""

    def __init__(
        self, db_thread: DatabaseThread, map_renderer: MapRenderer, channel: str, on_mail: Callable[[], None]
    ) -> None:
        self._db_thread, self._map_renderer, self._channel, self._on_mail = db_thread, map_renderer, channel, on_mail
        self._name = channel.partition(":")[2]
        self._unrecorded: SendAttempt | None = None

    async def drain(self) -> datetime | None:
        """Post what may be posted now, and say when to go on. Raises `locks.Busy` while another process is at it."""
        db_thread = self._db_thread
        with locks.working(db_thread.config.data, f"forum-{hashlib.sha256(self._channel.encode()).hexdigest()[:8]}"):
            await self._record()
            while row := await db_thread.read(outbox.first_post, self._channel):
                if row.next_try > db_thread.clock():
                    return row.next_try
                await with_grace(self._deliver(row))
        return None

    async def _deliver(self, row: Queued) -> None:
        try:
            if (attempt := await self._post(row)) is None:
                return
        except Exception as error:
            if is_machine_fault(error):
                raise
            log.error("A post to the forum %s made the judge fail:\n%s", self._name, describe(error, None))
            attempt = SendAttempt(row.id, self._db_thread.clock(), "It could not be written.")
        if attempt.error is None:
            log.info("Post to the forum %s: sent", self._name)
        else:
            fate = "deferred" if attempt.next_try else "given up"
            log.warning("Post to the forum %s: %s (%s)", self._name, fate, attempt.error)
        self._unrecorded = attempt
        await self._record()

    async def _save(self, row: Queued, progress: Json) -> None:
        await self._db_thread.write(outbox.save_progress, row.id, progress)

    async def _post(self, row: Queued) -> SendAttempt | None:
        """None if it goes on as a mail."""
        if mail := forums.as_mail(self._name, row.letter, self._db_thread.config.forums):
            await self._db_thread.write(outbox.turn_into_mail, row.id, mail)
            self._on_mail()
            return None
        from judge.forums.posting import ForumClient  # slow to import

        png = await self._map_renderer.png(row.letter.picture)
        sent = SendAttempt(row.id, self._db_thread.clock())
        gone = await self._db_thread.read(outbox.refusals, self._channel)
        async with ForumClient(self._db_thread.config.forums) as forum_client:
            result = await forum_client.post(self._name, row.letter, png, row.progress, partial(self._save, row), gone)
        if isinstance(result, forums.Retry):
            waited = row._replace(deferred=row.queued)  # its days behind earlier posts count too
            attempt = deferral(waited, result.reason, self._db_thread.clock(), Blame.RECIPIENT, result.after)
            return attempt._replace(for_master=result.for_master and not row.attempts)
        return sent._replace(error=result.reason, refusal=result.gone) if isinstance(result, forums.GivenUp) else sent

    async def _record(self) -> None:
        if attempt := self._unrecorded:
            await self._db_thread.do(self._db_thread.desk.record_attempts, [attempt])
            self._unrecorded = None
            if attempt.for_master or not attempt.next_try:
                self._on_mail()  # the master is told of a failure, and everyone if a late copy moves the deadline


class MessageSender(ForumSender):
    def __init__(
        self,
        db_thread: DatabaseThread,
        map_renderer: MapRenderer,
        channel: str,
        on_mail: Callable[[], None],
        messengers: Messengers,
    ) -> None:
        super().__init__(db_thread, map_renderer, channel, on_mail)
        self._messengers = messengers

    async def _post(self, row: Queued) -> SendAttempt:
        from judge.forums.messages import PrivatePost  # slow to import
        from judge.forums.web import Progress

        db_thread, letter = self._db_thread, row.letter
        given_up = partial(SendAttempt, row.id, db_thread.clock())
        if self._name not in db_thread.config.message_forums:
            return given_up(f"The judge no longer reads or sends messages on the forum {self._name}.")
        if (account := await db_thread.read(accounts.find, letter.to)) is None:
            return given_up("That account has never written to the judge, and must do so first.")
        post = PrivatePost(
            letter,
            account,
            list(filter(None, await self._map_renderer.pngs(letter))),
            Progress.load(row.progress, partial(self._save, row)),
            posted=lambda post: db_thread.write(accounts.note_sent, self._name, post, letter.message_id),
            moved=lambda conversation: db_thread.write(accounts.set_conversation, letter.to, conversation),
        )
        began = db_thread.clock()
        try:
            await self._messengers.of(self._name).send(post)
        except (NotPosted, JudgeError) as failure:
            result = failure.outcome if isinstance(failure, NotPosted) else forums.Retry(str(failure))
            if isinstance(result, forums.GivenUp):
                return given_up(result.reason)
            # The forum is at fault and not the player, whose time does not run until the message has gone.
            return deferral(row, result.reason, db_thread.clock(), Blame.ACCOUNT, result.after)
        return SendAttempt(row.id, began)  # an answer to it cannot be older than this


def sender_for(
    db_thread: DatabaseThread,
    map_renderer: MapRenderer,
    channel: str,
    on_mail: Callable[[], None],
    messengers: Messengers,
) -> ForumSender:
    if channel.startswith(outbox.PRIVATE):
        return MessageSender(db_thread, map_renderer, channel, on_mail, messengers)
    return ForumSender(db_thread, map_renderer, channel, on_mail)
