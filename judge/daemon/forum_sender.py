"""Emptying the outbox of one forum's posts, each game's in order."""

import hashlib
import logging
from collections.abc import Callable
from datetime import datetime

from judge import forums, locks
from judge.core.play import Json
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.retries import deferral, seen_through
from judge.failures import describe, is_machine_fault
from judge.mail.refusals import Blame
from judge.store import outbox
from judge.store.outbox import Outcome, Queued

log = logging.getLogger(__name__)


class ForumSender:
    """`on_mail` hears that there may be new mail to send."""

    def __init__(
        self, db_thread: DatabaseThread, map_renderer: MapRenderer, channel: str, on_mail: Callable[[], None]
    ) -> None:
        self._db_thread, self._map_renderer, self._channel, self._on_mail = db_thread, map_renderer, channel, on_mail
        self._name = channel.removeprefix(outbox.FORUM)
        self._unsettled: Outcome | None = None

    async def drain(self) -> datetime | None:
        """Post what may be posted now, and say when to go on. Raises `locks.Busy` while another process is at it."""
        db_thread = self._db_thread
        with locks.working(db_thread.config.data, f"forum-{hashlib.sha256(self._name.encode()).hexdigest()[:8]}"):
            await self._settle()
            while row := await db_thread.read(outbox.first_post, self._channel):
                if row.next_try > db_thread.clock():
                    return row.next_try
                await seen_through(self._deliver(row))
        return None

    async def _deliver(self, row: Queued) -> None:
        try:
            if mail := forums.as_mail(self._name, row.letter, self._db_thread.config.forums):
                await self._db_thread.write(outbox.turn_into_mail, row.id, mail)
                self._on_mail()
                return
            outcome = await self._post(row)
        except Exception as error:
            if is_machine_fault(error):
                raise
            log.error("A post to the forum %s made the judge fail:\n%s", self._name, describe(error, None))
            outcome = Outcome(row.id, row.letter.message_id, self._db_thread.clock(), "It could not be written.")
        if outcome.error is None:
            log.info("Post to the forum %s: sent", self._name)
        else:
            fate = "deferred" if outcome.next_try else "given up"
            log.warning("Post to the forum %s: %s (%s)", self._name, fate, outcome.error)
        self._unsettled = outcome
        await self._settle()

    async def _post(self, row: Queued) -> Outcome:
        from judge.forums.posting import ForumClient  # slow to import

        async def save(progress: Json) -> None:
            await self._db_thread.write(outbox.save_progress, row.id, progress)

        png = await self._map_renderer.png(row.letter.picture)
        sent = Outcome(row.id, row.letter.message_id, self._db_thread.clock())
        gone = await self._db_thread.read(outbox.refusals, self._channel)
        async with ForumClient(self._db_thread.config.forums) as forum_client:
            result = await forum_client.post(self._name, row.letter, png, row.progress, save, gone)
        if isinstance(result, forums.Retry):
            waited = row._replace(deferred=row.queued)  # its days behind earlier posts count too
            outcome = deferral(waited, result.reason, self._db_thread.clock(), Blame.RECIPIENT, result.after)
            return outcome._replace(for_master=result.for_master and not row.attempts)
        return sent._replace(error=result.reason, refusal=result.gone) if isinstance(result, forums.GivenUp) else sent

    async def _settle(self) -> None:
        if outcome := self._unsettled:
            await self._db_thread.do(self._db_thread.desk.settle, [outcome])
            self._unsettled = None
            if outcome.for_master or (outcome.error and not outcome.next_try):
                self._on_mail()  # the master is told
