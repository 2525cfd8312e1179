"""An SMTP connection in a child process, for working off a backlog.

In the daemon's own process, each step of a mail's dialogue takes the interpreter's lock away from the desk.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from judge.config import Server
from judge.daemon.child import Child, ChildDied
from judge.mail.model import Letter
from judge.mail.refusals import SmtpRefusal


class SmtpProcess:
    """Stands for a `SmtpRuns`."""

    def __init__(self, server: Server, data: Path, address: str) -> None:
        self._child = Child("judge.mail.smtp_runs:SmtpRuns", server, data, address)

    async def open(self) -> None:
        await self._child.call("open")

    async def send_run(self, letters: Sequence[tuple[Letter, datetime]]) -> int:
        return int(await self._child.call("send_run", letters))

    async def send(self, recipient: str, raw: bytes, name: str) -> SmtpRefusal | None:
        refusal: SmtpRefusal | None = await self._child.call("send", recipient, raw, name)
        return refusal

    async def ask(self, recipient: str) -> SmtpRefusal | None:
        refusal: SmtpRefusal | None = await self._child.call("ask", recipient)
        return refusal

    async def close(self) -> None:
        if self._child.is_started:
            with suppress(ChildDied):
                await self._child.call("close")
            await self._child.end()
