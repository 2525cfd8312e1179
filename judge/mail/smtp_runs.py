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

    async def send_run(self, letters: Sequence[tuple[Letter, datetime]]) -> tuple[int, bool]:
        """Send letters, each with its date, while they go smoothly. The connection must be open.

        Returns how many the server took, and whether the next was begun, and is slow or has failed. If so, call `send`
        for it before anything else: that gives its outcome, and does not begin again.
        """
        end = time.monotonic() + _RUN_SECONDS
        for sent, (letter, date) in enumerate(letters):
            if time.monotonic() > end:
                return sent, False
            try:
                raw = compose(letter, self._address, date)
            except Exception:
                return sent, False  # the caller meets the same fault, and records it
            task = asyncio.create_task(super().send(letter.to, raw))
            await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
            if not task.done() or task.exception() or task.result():
                self._unfinished = task
                return sent, True
        return len(letters), False

    async def send(self, recipient: str, raw: bytes, name: str = "") -> SmtpRefusal | None:
        unfinished, self._unfinished = self._unfinished, None
        return await (unfinished or super().send(recipient, raw))
