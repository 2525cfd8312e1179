"""Emptying the outbox of mail.

A mail is handed over first and noted as sent afterwards, so a crash between the two sends it again, with the same
Message-ID. The sender goes on while the desk takes the notes down, but fetches no more rows until it has.
"""

import asyncio
import hashlib
import logging
import time
from contextlib import suppress

from judge import locks
from judge.config import Config
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.retries import deferral, seen_through
from judge.desk import BACKLOG, Outcome
from judge.failures import describe
from judge.mail.maildir import Maildir
from judge.mail.outgoing import compose
from judge.mail.transport import Deferred, ServerTrouble, Transport, Undeliverable
from judge.store import outbox
from judge.store.outbox import Queued

log = logging.getLogger(__name__)

_BATCH = 100
_HURRY_SECONDS = 1


def _transport(config: Config) -> Transport:
    if config.outbox:
        return Maildir(config.outbox)
    from judge.mail.smtp import Smtp  # slow to import

    assert config.smtp, "the settings have one or the other"
    return Smtp(config.smtp, config.data, config.address)


class Notes:
    """Outcomes on their way to the desk, where they queue ahead of any mail that is fetched after them.

    So the host always knows that results have left before it sees an answer to them.
    """

    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread = db_thread
        self._unwritten: list[Outcome] = []
        self._in_line = False
        self.failed = False

    def add(self, outcome: Outcome) -> None:
        self._unwritten.append(outcome)
        if not self._in_line:
            self._in_line = True
            self._db_thread.do(self._try_to_write)

    async def flush(self) -> None:
        if self._unwritten:
            await self._db_thread.do(self._write)

    def _try_to_write(self) -> None:
        self._in_line = False
        with suppress(Exception):  # `flush` tries again, and raises
            self._write()

    def _write(self) -> None:
        """In the desk's thread, while the loop's may be adding more."""
        if outcomes := self._unwritten[:]:
            try:
                self._db_thread.desk.settle(outcomes)
            except Exception:
                self.failed = True
                raise
            del self._unwritten[: len(outcomes)]
            self.failed = False


class MailSender:
    def __init__(self, db_thread: DatabaseThread, map_renderer: MapRenderer) -> None:
        self._db_thread, self._map_renderer, self._config = db_thread, map_renderer, db_thread.config
        self._transport = _transport(db_thread.config)
        self._notes = Notes(db_thread)
        self._hurried_until = 0.0
        self._interval = 60 / self._config.sends_per_minute if self._config.sends_per_minute else 0
        self._next_send = 0.0

    def hurry(self, seconds: float = _HURRY_SECONDS) -> None:
        """Leave out optional maps for a while."""
        self._hurried_until = max(self._hurried_until, time.monotonic() + seconds)

    async def drain(self) -> int:
        """Try every mail that is ready, and say how many. Raises `locks.Busy` while another process is at it."""
        db_thread, tried = self._db_thread, 0
        with locks.working(self._config.data, "outbox"):
            await self._notes.flush()
            await self._keep_pace_with_others()
            while rows := await db_thread.read(outbox.ready_mail, db_thread.clock(), _BATCH):
                tried += len(rows)
                try:
                    await self._send_all(rows)
                finally:
                    await seen_through(self._notes.flush())
        return tried

    async def hang_up(self) -> None:
        await self._transport.close()

    async def _keep_pace_with_others(self) -> None:
        if self._interval and (last := await self._db_thread.read(outbox.last_sent)):
            owed = self._interval - max(0.0, (self._db_thread.clock() - last).total_seconds())
            self._next_send = max(self._next_send, time.monotonic() + owed)

    async def _send_all(self, rows: list[Queued]) -> None:
        optional = sum(bool(row.letter.picture and row.letter.picture.optional) for row in rows)
        backlog = optional > BACKLOG or len(rows) == _BATCH
        hurried = backlog or time.monotonic() < self._hurried_until
        held = set()
        for row in rows:
            if row.letter.to in held:
                continue
            try:
                outcome = await self._send(row, hurried or time.monotonic() < self._hurried_until)
            except ServerTrouble as trouble:
                await self._db_thread.write(outbox.note_trouble, row.id, str(trouble))
                raise
            if outcome.next_try:
                held.add(row.letter.to)
            if self._notes.failed:  # as on a full disk, where a crash would send all that is unwritten again
                break
        if backlog:
            self.hurry()  # for its last few mails

    async def _send(self, row: Queued, hurried: bool) -> Outcome:
        letter, picture = row.letter, row.letter.picture
        if picture and picture.optional and hurried:
            picture = None
        png = await self._map_renderer.png(picture)
        try:
            raw = compose(letter, self._config.address, row.queued, png)
        except Exception as error:
            log.error("A mail to %s could not be written:\n%s", letter.to, describe(error, None))
            return self._note(
                row, Outcome(row.id, letter.message_id, self._db_thread.clock(), "It could not be written.")
            )
        if (pause := self._next_send - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        await self._transport.open()
        return await seen_through(self._hand_over(row, raw))

    async def _hand_over(self, row: Queued, raw: bytes) -> Outcome:
        letter = row.letter
        name = f"{row.id:010}.{hashlib.sha256(letter.message_id.encode()).hexdigest()[:16]}.judge"
        # Taken beforehand: an answer may reach the mailbox before the server has told us that it has the mail.
        outcome = Outcome(row.id, letter.message_id, self._db_thread.clock())
        self._next_send = time.monotonic() + self._interval
        try:
            await self._transport.send(letter.to, raw, name)
        except Deferred as refusal:
            outcome = deferral(row, str(refusal), self._db_thread.clock())
        except Undeliverable as refusal:
            outcome = outcome._replace(error=str(refusal))
        return self._note(row, outcome)

    def _note(self, row: Queued, outcome: Outcome) -> Outcome:
        self._notes.add(outcome)
        if outcome.error is None:
            log.info("Mail to %s: sent", row.letter.to)  # not its Message-ID, which may hold a reply token
        else:
            log.warning(
                "Mail to %s: %s (%s)", row.letter.to, "deferred" if outcome.next_try else "given up", outcome.error
            )
        return outcome
