"""One IMAP connection on aioimaplib's protocol, mended so that every call ends and no news is lost."""

import asyncio
import logging
import re
import ssl
from collections.abc import Awaitable
from typing import Any, TypeVar

from aioimaplib.aioimaplib import Command, IMAP4ClientProtocol

T = TypeVar("T")

SILENCE_SECONDS = 30.0
# aioimaplib recurses once for each line of a read, and a mail client that marks 3,000 mails sends us as many lines.
_SLICE_BYTES = 4096
_EXISTS = re.compile(rb"\* \d+ EXISTS", re.IGNORECASE)

logging.getLogger("aioimaplib.aioimaplib").setLevel(logging.WARNING)  # below that it logs passwords and whole mails


class ImapRefusal(Exception):
    """The server said NO or BAD."""


class Connection(IMAP4ClientProtocol):  # type: ignore[misc]
    transport: Any

    def __init__(self) -> None:
        super().__init__(asyncio.get_running_loop())
        self.news = asyncio.Event()  # set by EXISTS, whatever command it comes with, and by the end of the connection
        self._lost: asyncio.Future[Any] = self.loop.create_future()
        self._reads = 0
        self._farewell = "it closed the connection"

    async def guard(self, call: Awaitable[T]) -> T:
        """Await a call, unless the connection drops or falls silent: aioimaplib would wait for ever."""
        task: asyncio.Future[T] = asyncio.ensure_future(call)
        try:
            while True:
                reads = self._reads
                await asyncio.wait([task, self._lost], timeout=SILENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                if task.done():
                    return task.result()
                if self._lost.done():
                    raise ConnectionError(self._farewell)
                if self._reads == reads:
                    raise TimeoutError
        finally:
            task.cancel()

    async def expect(self, call: Awaitable[Any]) -> list[bytes | bytearray]:
        """The lines of an OK answer. Literals are the bytearrays."""
        response = await self.guard(call)
        if response.result != "OK":
            raise ImapRefusal(_printable(response.lines[-1]))
        return list(response.lines)

    async def ask(self, name: str, *words: str, by_uid: bool = False) -> list[bytes | bytearray]:
        # A plain Command even for FETCH: FetchCommand counts brackets, in time that grows with the square of a batch.
        return await self.expect(self.execute(Command(name, self.new_tag(), *words, prefix="UID" if by_uid else None)))

    async def start_tls(self, context: ssl.SSLContext, host: str) -> None:
        await self.ask("STARTTLS")
        self.incomplete_line = b""  # nothing said in clear may pass for something said under TLS
        self.transport = await self.guard(self.loop.start_tls(self.transport, self, context, server_hostname=host))
        await self.guard(self.capability())

    async def idle_until_news(self, seconds: float) -> None:
        idling = asyncio.ensure_future(self.idle())
        begun = asyncio.ensure_future(self.wait_for_idle_response())
        news = asyncio.ensure_future(self.news.wait())
        try:
            await self.guard(asyncio.wait([idling, begun], return_when=asyncio.FIRST_COMPLETED))
            await asyncio.wait([idling, news], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
            if not idling.done() and not self._lost.done():
                self.idle_done()
            await self.expect(idling)
        finally:
            for task in (idling, begun, news):
                task.cancel()
        self.idle_queue: asyncio.Queue[Any] = asyncio.Queue()  # nobody reads it, so it would grow

    def abort(self) -> None:
        if self.transport:
            self.transport.abort()
        for task in self.tasks:
            task.cancel()

    def data_received(self, data: bytes) -> None:
        self._reads += 1
        for start in range(0, len(data), _SLICE_BYTES):
            super().data_received(data[start : start + _SLICE_BYTES])

    def connection_lost(self, error: Exception | None) -> None:
        if not self._lost.done():
            self._lost.set_result(None)
        self.news.set()

    async def welcome(self, line: bytes) -> None:
        if line.upper().startswith((b"* OK", b"* PREAUTH")):
            await super().welcome(line)
        else:
            self._farewell = f"it greeted us with '{_printable(line)}'"
            self.transport.abort()

    def _untagged_response(self, line: bytes) -> Any:
        if _EXISTS.match(line):
            self.news.set()
        elif line.upper().startswith(b"* BYE"):
            self._farewell = f"it closed the connection ({_printable(line[6:])})"
        return super()._untagged_response(line)

    def _continuation(self, line: bytes) -> None:
        if self.pending_sync_command and self.pending_sync_command.name == "AUTHENTICATE":
            self.send("")  # XOAUTH2 refuses a token with a challenge, and says NO only once that is answered
        else:
            super()._continuation(line)


def _printable(line: bytes) -> str:
    return " ".join(line.decode("ascii", "replace").split())[:200]
