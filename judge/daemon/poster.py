"""Emptying the outbox of one forum's posts, in order."""

import hashlib
import logging
from collections.abc import Callable
from datetime import datetime

from judge import forums, locks
from judge.core.play import Json
from judge.daemon.clerk import Clerk
from judge.daemon.painter import Painter
from judge.daemon.retries import deferral, seen_through
from judge.desk import Outcome
from judge.failures import describe, is_machine_fault
from judge.store import outbox
from judge.store.outbox import Queued

log = logging.getLogger(__name__)


class Poster:
    """`on_mail` hears that there may be new mail to send."""

    def __init__(self, clerk: Clerk, painter: Painter, channel: str, on_mail: Callable[[], None]) -> None:
        self._clerk, self._painter, self._channel, self._on_mail = clerk, painter, channel, on_mail
        self._name = channel.removeprefix(outbox.FORUM)
        self._unsettled: Outcome | None = None

    async def drain(self) -> datetime | None:
        """Post what may be posted now, and say when to go on. Raises `locks.Busy` while another process is at it."""
        clerk = self._clerk
        with locks.working(clerk.config.data, f"forum-{hashlib.sha256(self._name.encode()).hexdigest()[:8]}"):
            await self._settle()
            while row := await clerk.read(outbox.first_post, self._channel):
                if row.next_try > clerk.clock():
                    return row.next_try
                await seen_through(self._deliver(row))
        return None

    async def _deliver(self, row: Queued) -> None:
        try:
            if mail := forums.as_mail(self._name, row.letter, self._clerk.config.forums):
                await self._clerk.write(outbox.turn_into_mail, row.id, mail)
                self._on_mail()
                return
            outcome = await self._post(row)
        except Exception as error:
            if is_machine_fault(error):
                raise
            log.error("A post to the forum %s made the judge fail:\n%s", self._name, describe(error, None))
            outcome = Outcome(row.id, row.letter.message_id, self._clerk.clock(), "It could not be written.")
        if outcome.error is None:
            log.info("Post to the forum %s: sent", self._name)
        else:
            fate = "deferred" if outcome.next_try else "given up"
            log.warning("Post to the forum %s: %s (%s)", self._name, fate, outcome.error)
        self._unsettled = outcome
        await self._settle()

    async def _post(self, row: Queued) -> Outcome:
        from judge.forums.courier import Courier  # slow to import

        async def save(progress: Json) -> None:
            await self._clerk.write(outbox.save_progress, row.id, progress)

        png = await self._painter.png(row.letter.picture)
        sent = Outcome(row.id, row.letter.message_id, self._clerk.clock())
        async with Courier(self._clerk.config.forums) as courier:
            result = await courier.post(self._name, row.letter, png, row.progress, save)
        if isinstance(result, forums.Retry):
            return deferral(row, result.reason, self._clerk.clock(), result.after)
        return sent._replace(error=result.reason) if isinstance(result, forums.GivenUp) else sent

    async def _settle(self) -> None:
        if outcome := self._unsettled:
            await self._clerk.do(self._clerk.desk.settle, [outcome])
            self._unsettled = None
            if outcome.error and not outcome.next_try:
                self._on_mail()  # the master is told
