"""An SMTP connection in a child process, for working off a backlog.

In the daemon's own process, each step of a mail's dialogue takes the interpreter's lock away from the desk.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.config import Server
from judge.daemon.child import Child, ChildDied
from judge.mail.model import Letter
from judge.mail.refusals import SmtpRefusal

if TYPE_CHECKING:
    from judge.mail.smtp_runs import SmtpRuns

log = logging.getLogger(__name__)

_SECONDS = {"open": 75, "send_run": 10, "send": 600, "ask": 120, "close": 3}  # each beyond the connection's own limits


class SmtpProcess:
    """Stands for a `SmtpRuns`. If the child dies or hangs, one in this process takes over."""

    def __init__(self, server: Server, data: Path, address: str) -> None:
        self._account = server, data, address
        self._child = Child("judge.mail.smtp_runs:SmtpRuns", *self._account)
        self._here: SmtpRuns | None = None

    async def open(self) -> None:
        await self._call("open")

    async def send_run(self, letters: Sequence[tuple[Letter, datetime]]) -> tuple[int, bool]:
        outcome: tuple[int, bool] = await self._call("send_run", letters)
        return outcome

    async def send(self, recipient: str, raw: bytes, name: str) -> SmtpRefusal | None:
        refusal: SmtpRefusal | None = await self._call("send", recipient, raw, name)
        return refusal

    async def ask(self, recipient: str) -> SmtpRefusal | None:
        refusal: SmtpRefusal | None = await self._call("ask", recipient)
        return refusal

    async def close(self) -> None:
        if self._here:
            await self._here.close()
        elif self._child.is_started:
            with suppress(ChildDied):
                await self._child.call("close", seconds=_SECONDS["close"])
            await self._child.end()

    async def _call(self, method: str, *arguments: object) -> Any:
        if self._here is None:
            try:
                return await self._child.call(method, *arguments, seconds=_SECONDS[method])
            except ChildDied as death:
                log.warning("%s The daemon sends these mails itself.", death)
            from judge.mail.smtp_runs import SmtpRuns  # slow to import

            self._here = SmtpRuns(*self._account)
            await self._here.open()
        return await getattr(self._here, method)(*arguments)
