"""Emptying the outbox of mail.

A mail is handed over first and noted as sent afterwards, so a crash between the two sends it again, with the same
Message-ID. The sender goes on while the desk records the attempts, but fetches no more rows until it has.

Mails go one after another. One that the server is slow over keeps its connection, and the rest go on by another.
Under a backlog the connection is in a child process, which is given the plain replies in runs.
"""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import takewhile

from judge import locks
from judge.config import Config
from judge.core.errors import JudgeError
from judge.daemon.blame import weigh
from judge.daemon.db_thread import DatabaseThread
from judge.daemon.map_renderer import MapRenderer
from judge.daemon.smtp_process import SmtpProcess
from judge.daemon.stopping import GRACE_SECONDS, with_grace
from judge.desk import BACKLOG
from judge.failures import describe
from judge.mail.maildir import Maildir
from judge.mail.outgoing import compose
from judge.mail.refusals import Blame, Step
from judge.mail.transport import ServerTrouble, Transport, Undeliverable
from judge.store import daily_limit, outbox
from judge.store.outbox import Priority, Queued, SendAttempt

log = logging.getLogger(__name__)

_BATCH = 100
_HURRY_SECONDS = 1
_BATCH_SECONDS = 1  # then look again, for what may be more urgent
_SLOW_SECONDS = 3
_MOST_SLOW = 8
_LOOK_SECONDS = 0.25  # for new mail, while only slow ones are under way
_MOST_ACCOUNT_REFUSALS = 10  # in a row; providers hold it against an account that goes on asking


def _transport(config: Config) -> Transport:
    if config.outbox:
        return Maildir(config.outbox)
    from judge.mail.smtp import Smtp  # slow to import

    assert config.smtp, "the settings have one or the other"
    return Smtp(config.smtp, config.data, config.address)


class UnwrittenAttempts:
    """Attempts on their way to the desk, where they queue ahead of any mail that is fetched after them.

    So the host always knows that results have left before it sees an answer to them.
    """

    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread = db_thread
        self._unwritten: list[SendAttempt] = []
        self._in_line = False
        self.failed = False

    def add(self, attempt: SendAttempt) -> None:
        self._unwritten.append(attempt)
        if not self._in_line:
            self._in_line = True
            self._db_thread.do(self._try_to_write)

    async def flush(self) -> None:
        if self._unwritten:
            await self._db_thread.do(self.write)

    def _try_to_write(self) -> None:
        self._in_line = False
        with suppress(Exception):  # `flush` tries again, and raises
            self.write()

    def write(self) -> None:
        """In the desk's thread, while the loop's may be adding more."""
        if attempts := self._unwritten[:]:
            try:
                self._db_thread.desk.record_attempts(attempts)
            except Exception:
                self.failed = True
                raise
            del self._unwritten[: len(attempts)]
            self.failed = False


class MailSender:
    def __init__(self, db_thread: DatabaseThread, map_renderer: MapRenderer) -> None:
        self._db_thread, self._map_renderer, self._config = db_thread, map_renderer, db_thread.config
        self._transport = _transport(db_thread.config)
        self._attempts = UnwrittenAttempts(db_thread)
        self._hurried_until = 0.0
        self._interval = 60 / self._config.sends_per_minute if self._config.sends_per_minute else 0
        self._next_send = 0.0
        self._last_game: str | None = None
        self._under_way: dict[str, asyncio.Task[SendAttempt]] = {}  # by recipient
        self._account_refusals = 0

    def hurry(self, seconds: float = _HURRY_SECONDS) -> None:
        """Send replies as plain text for a while."""
        self._hurried_until = max(self._hurried_until, time.monotonic() + seconds)

    async def caught_up(self) -> None:
        """Return once there is no backlog."""
        while (pause := self._hurried_until - time.monotonic()) > 0:
            await asyncio.sleep(pause)

    async def drain(self) -> int:
        """Try every mail that is ready, and say how many. Raises `locks.Busy` while another process is at it."""
        with locks.working(self._config.data, "outbox"):
            await self._attempts.flush()
            await self._keep_pace_with_others()
            self._account_refusals = 0
            try:
                return await self._send_while_ready()
            except Exception:
                await self._wait_for_slow_ones(None)
                raise
            finally:
                await self._wait_for_slow_ones(GRACE_SECONDS)
                await with_grace(self._attempts.flush())

    async def hang_up(self) -> None:
        await self._transport.close()
        if isinstance(self._transport, SmtpProcess):
            self._transport = _transport(self._config)

    async def _keep_pace_with_others(self) -> None:
        if self._interval and (last := await self._db_thread.read(outbox.last_sent, self._db_thread.clock())):
            owed = self._interval - max(0.0, (self._db_thread.clock() - last).total_seconds())
            self._next_send = max(self._next_send, time.monotonic() + owed)

    async def _send_while_ready(self) -> int:
        tried = 0
        while True:
            slow = list(self._under_way)  # before the attempts are written, or a mail could end unrecorded and go twice
            rows = await self._db_thread.do(self._next_rows, slow)
            if not rows and not slow:
                return tried
            if rows and (pause := self._next_send - time.monotonic()) > 0:
                await asyncio.sleep(pause)  # and look again: something more urgent may have come meanwhile
            elif rows:
                tried += await self._send_some(rows)
            else:
                await asyncio.wait(self._under_way.values(), timeout=_LOOK_SECONDS)
            for recipient in [each for each, task in self._under_way.items() if task.done()]:
                self._under_way.pop(recipient).result()

    def _next_rows(self, slow: list[str]) -> list[Queued]:
        """In the desk's thread."""
        self._attempts.write()
        if len(slow) >= _MOST_SLOW:
            return []
        db, now, limit = self._db_thread.desk.db, self._db_thread.clock(), self._config.sends_per_day
        room = daily_limit.room(db, limit, now) if limit else daily_limit.Room(_BATCH, Priority.PRESS)
        most = min(room.mails - len(slow), 1 if self._interval else _BATCH)
        return outbox.ready_mail(db, now, max(most, 0), down_to=room.down_to, after_game=self._last_game, but=slow)

    async def _wait_for_slow_ones(self, seconds: float | None) -> None:
        if tasks := list(self._under_way.values()):
            await asyncio.wait(tasks, timeout=seconds)
            for task in tasks:
                task.cancel()
            self._under_way.clear()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _send_some(self, rows: list[Queued]) -> int:
        optional = sum(bool(row.letter.picture and row.letter.picture.optional) for row in rows)
        backlog = optional > BACKLOG or len(rows) == _BATCH
        hurried = backlog or time.monotonic() < self._hurried_until
        held, tried, end = set(), 0, time.monotonic() + _BATCH_SECONDS
        if hurried:
            tried = await with_grace(self._send_run(rows))
        for row in rows[tried:]:
            if row.letter.to in held:
                continue
            self._last_game, tried = row.game, tried + 1
            attempt = await self._send(row, hurried or time.monotonic() < self._hurried_until)
            if attempt is None or attempt.next_try:
                held.add(row.letter.to)
            if attempt and self._account_refusals >= _MOST_ACCOUNT_REFUSALS:
                raise ServerTrouble(f"The SMTP server refuses all mail from the judge: {attempt.error}")
            # Recording fails on a full disk, where a crash would send all that is unwritten again.
            if self._attempts.failed or time.monotonic() > end:
                break
        if backlog:
            self.hurry()  # for its last few mails
        return tried

    async def _send_run(self, rows: list[Queued]) -> int:
        """Send the plain replies that `rows` begin with, as far as they go smoothly, and say how many."""
        dated = ((row.letter.lightened(), row.queued) for row in rows)
        letters = list(takewhile(lambda each: each[0].answers and not each[0].picture, dated))
        config = self._config
        # A child that is ended while it renews an OAuth token would lose the new one.
        if len(letters) <= BACKLOG or config.outbox or not config.smtp or config.smtp.oauth:
            return 0
        if not isinstance(self._transport, SmtpProcess):
            await self._transport.close()
            self._transport = SmtpProcess(config.smtp, config.data, config.address)
        async with self._noting_trouble(rows[0]):
            await self._transport.open()
            began = self._db_thread.clock()
            sent, has_begun_next = await self._transport.send_run(letters)
        for row in rows[:sent]:
            self._last_game, self._account_refusals = row.game, 0
            self._note(row, SendAttempt(row.id, began))
        if has_begun_next:  # and a stop must wait for it, as for any mail that is under way
            letter, date = letters[sent]
            self._begin(rows[sent], compose(letter, config.address, date))
        return sent

    async def _send(self, row: Queued, hurried: bool) -> SendAttempt | None:
        """None while the server is still at it."""
        letter = row.letter.lightened() if hurried else row.letter
        if letter.to not in self._under_way:  # a run may have begun it
            pngs = await self._map_renderer.pngs(letter)
            try:
                raw = compose(letter, self._config.address, row.queued, pngs)
            except Exception as error:
                log.error("A mail to %s could not be written:\n%s", letter.to, describe(error, None))
                return self._note(row, SendAttempt(row.id, self._db_thread.clock(), "It could not be written."))
            async with self._noting_trouble(row):
                await self._transport.open()
            self._begin(row, raw)
        task = self._under_way[letter.to]
        await asyncio.wait([task], timeout=_SLOW_SECONDS)
        if task.done():
            return self._under_way.pop(letter.to).result()
        self._transport = _transport(self._config)
        return None

    def _begin(self, row: Queued, raw: bytes) -> None:
        self._under_way[row.letter.to] = asyncio.create_task(self._hand_over(row, raw, self._transport))

    async def _hand_over(self, row: Queued, raw: bytes, transport: Transport) -> SendAttempt:
        letter = row.letter
        digest = hashlib.sha256(f"{letter.message_id}{row.sent or ''}".encode()).hexdigest()
        # Taken beforehand: an answer may reach the mailbox before the server has told us that it has the mail.
        attempt = SendAttempt(row.id, self._db_thread.clock())
        self._next_send = time.monotonic() + self._interval
        try:
            async with self._noting_trouble(row):
                if refusal := await transport.send(letter.to, raw, f"{row.id:010}.{digest[:16]}.judge"):
                    attempt = await weigh(row, refusal, transport, self._db_thread)
            # At DATA it may be this text that is refused, and other mail must get its turn.
            ours = refusal and attempt.blame is Blame.ACCOUNT and (refusal.names_account or refusal.step is Step.RCPT)
            self._account_refusals = self._account_refusals + 1 if ours else 0
            return self._note(row, attempt)
        except Undeliverable as reason:
            return self._note(row, attempt._replace(error=str(reason)))
        finally:
            if transport is not self._transport:
                await transport.close()

    @asynccontextmanager
    async def _noting_trouble(self, row: Queued) -> AsyncIterator[None]:
        try:
            yield
        except JudgeError as trouble:  # the server's, or that of a password or token that cannot be had
            await self._db_thread.write(outbox.note_trouble, row.id, str(trouble), self._db_thread.clock())
            raise

    def _note(self, row: Queued, attempt: SendAttempt) -> SendAttempt:
        self._attempts.add(attempt)
        if attempt.error is None:
            log.info("Mail to %s: sent", row.letter.to)  # not its Message-ID, which may hold a reply token
        else:
            log.warning(
                "Mail to %s: %s (%s)", row.letter.to, "deferred" if attempt.next_try else "given up", attempt.error
            )
        return attempt
