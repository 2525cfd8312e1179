"""An SMTP connection that is given many plain letters at once."""

import asyncio
import time
from collections.abc import Sequence
from datetime import datetime

from judge.mail.model import Letter
from judge.mail.outgoing import compose
from judge.mail.refusals import SmtpRefusal
from judge.mail.smtp import Smtp

_RUN_SECONDS = 0.25  # a crash sends again what has not been reported
_PATIENCE_SECONDS = 1


class SmtpRuns(Smtp):
    _unfinished: asyncio.Task[SmtpRefusal | None] | None = None

    async def send_run(self, letters: Sequence[tuple[Letter, datetime]]) -> int:
        """Send letters, each with its date, while they go smoothly. Returns how many the server took.

        Call `send` for the next letter before anything else. If that one was begun, and is slow or has failed, `send`
        gives its outcome and does not begin again.
        """
        end = time.monotonic() + _RUN_SECONDS
        for sent, (letter, date) in enumerate(letters):
            if time.monotonic() > end:
                return sent
            try:
                raw = compose(letter, self._address, date)
            except Exception:
                return sent  # the caller meets the same fault, and records it
            task = asyncio.create_task(self._open_and_send(letter.to, raw))
            await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
            if not task.done() or task.exception() or task.result():
                self._unfinished = task
                return sent
        return len(letters)

    async def _open_and_send(self, recipient: str, raw: bytes) -> SmtpRefusal | None:
        await self.open()
        return await super().send(recipient, raw)

    async def open(self) -> None:
        if self._unfinished in (None, asyncio.current_task()):  # or the connection is that letter's business
            await super().open()

    async def send(self, recipient: str, raw: bytes, name: str = "") -> SmtpRefusal | None:
        unfinished, self._unfinished = self._unfinished, None
        return await (unfinished or super().send(recipient, raw))
