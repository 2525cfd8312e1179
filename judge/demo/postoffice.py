"""A post office on loopback, in memory: pymap for IMAP and aiosmtpd for SMTP.

Every address has a mailbox, all with the same password, and nothing is relayed.
"""

import asyncio
import logging
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Identity, Login
from pymap.concurrent import Subsystem
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.user import UserMetadata
from pysasl.creds.server import ServerCredentials
from pysasl.hashing import Cleartext

HOST = "127.0.0.1"

logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own deprecations at every login


class Ports(NamedTuple):
    imap: int
    smtp: int


class Mailboxes(Login):
    """pymap's accounts, each opened when it is first wanted."""

    def __init__(self, password: str) -> None:
        super().__init__(
            Config(
                Namespace(proxy_protocol="noop"),
                host=HOST,
                port=0,
                tls_enabled=False,
                demo_data=False,
                demo_user="",
                demo_password="",
                hash_context=Cleartext(),
                reject_dnsbl=False,
                cpu_subsystem=Subsystem.for_asyncio(),
            )
        )
        self.password = password

    def _account(self, address: str) -> Identity:
        if address not in self.users_dict:
            self.users_dict[address] = UserMetadata(self.config, address, password=self.password)
        return Identity(address, self, None, frozenset())

    async def authenticate(self, credentials: ServerCredentials) -> Identity:
        self._account(credentials.authcid)
        return await super().authenticate(credentials)

    async def deliver(self, address: str, raw: bytes, arrived: datetime | None = None) -> None:
        async with self._account(address.lower()).new_session() as session:
            inbox = await session.mailbox_set.get_mailbox("INBOX")
            await inbox.append(AppendMessage(raw, arrived or datetime.now(UTC)), recent=True)

    @asynccontextmanager
    async def serve(self, port: int = 0) -> AsyncIterator[int]:
        """Answer IMAP, and yield the port."""
        talk = IMAPServer(self, self.config)
        sessions: dict[asyncio.Task[Any] | None, asyncio.StreamWriter] = {}

        async def session(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            sessions[asyncio.current_task()] = writer
            try:
                with suppress(ConnectionError, EOFError):
                    await talk(reader, writer, SocketInfoLocal(writer))
            finally:
                del sessions[asyncio.current_task()]

        server = await asyncio.start_server(session, HOST, port)
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            server.close()
            for writer in sessions.values():
                writer.transport.abort()
            await asyncio.gather(*filter(None, sessions), return_exceptions=True)


class PostOffice:
    def __init__(self, password: str) -> None:
        self._mailboxes = Mailboxes(password)
        self.programs: dict[str, Callable[[bytes], None]] = {}  # take an address's mail in place of its mailbox

    @asynccontextmanager
    async def serve(self) -> AsyncIterator[Ports]:
        def session() -> SMTP:
            return SMTP(self, hostname="localhost", authenticator=self._check_login, auth_require_tls=False)

        smtp = await asyncio.get_running_loop().create_server(session, HOST, 0)
        try:
            async with self._mailboxes.serve() as imap_port:
                yield Ports(imap_port, smtp.sockets[0].getsockname()[1])
        finally:
            smtp.close()

    def _check_login(self, _server: SMTP, _session: Any, _envelope: Any, _way: str, login: LoginPassword) -> AuthResult:
        return AuthResult(success=login.password == self._mailboxes.password.encode(), handled=False)

    async def handle_DATA(self, _server: SMTP, _session: Any, envelope: Envelope) -> str:
        raw = envelope.original_content or b""
        for address in envelope.rcpt_tos:
            if program := self.programs.get(address.lower()):
                program(raw)
            else:
                await self._mailboxes.deliver(address, raw)
        return "250 OK"
