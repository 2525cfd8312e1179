"""One connection to an SMTP server."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Self

import aiosmtplib

from judge.config import Server
from judge.core.addresses import with_ascii_domain
from judge.mail.oauth import Tokens
from judge.mail.refusals import SmtpRefusal, Step
from judge.mail.transport import ServerTrouble, Undeliverable, explain

_LOGIN_SECONDS = 60
_ENVELOPE_SECONDS = 45  # a server may first ask the recipient's own, and commonly gives that 30
_DATA_SECONDS = 180
_ASKING_SECONDS = 15
_COURTESY_SECONDS = 2


class Smtp:
    def __init__(self, server: Server, data: Path, address: str) -> None:
        self._server, self._address = server, with_ascii_domain(address)
        self._tokens = server.oauth and Tokens(server, server.oauth, data)
        self._client = aiosmtplib.SMTP()  # not connected
        self._used = False

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> None:
        if self._client.is_connected:
            return
        server, self._used = self._server, False
        self._client = aiosmtplib.SMTP(
            hostname=server.host,
            port=server.port,
            local_hostname=self._address.rpartition("@")[2],
            timeout=None,  # its own timeouts are slow, and on Python 3.11 they can swallow a cancellation
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",  # never None, which would go on in clear if TLS is not offered
            tls_context=None if server.security == "none" else await asyncio.to_thread(server.tls_context),
        )
        try:
            async with asyncio.timeout(_LOGIN_SECONDS):
                await self._client.connect()
                await self._log_in()
        except BaseException as error:
            self._client.close()
            if isinstance(error, aiosmtplib.SMTPAuthenticationError):
                if self._tokens:
                    self._tokens.discard()
                raise self._trouble(f"it refused the login of {server.user} ({_answer(error)})") from error
            if isinstance(error, aiosmtplib.SMTPException | OSError):
                raise self._trouble(explain(error)) from error
            raise

    async def _log_in(self) -> None:
        user, password = self._server.user, self._server.password
        if user and self._tokens:
            token = await asyncio.to_thread(self._tokens.access_token)
            await self._client.ehlo()
            await self._client.auth_xoauth2(user, token)
        elif user and password:
            await self._client.login(user, await asyncio.to_thread(password.reveal))

    async def send(self, recipient: str, raw: bytes, name: str = "") -> SmtpRefusal | None:
        return await self._offer(recipient, raw, _ENVELOPE_SECONDS)

    async def ask(self, recipient: str) -> SmtpRefusal | None:
        return await self._offer(recipient, None, _ASKING_SECONDS)

    async def _offer(self, recipient: str, raw: bytes | None, seconds: float) -> SmtpRefusal | None:
        if self._used:
            with suppress(ServerTrouble):
                return await self._transact(recipient, raw, seconds)
            await self.close()  # servers end a connection after so many mails or seconds, and take a new one
            await self.open()
        self._used = True
        return await self._transact(recipient, raw, seconds)

    async def _transact(self, recipient: str, raw: bytes | None, seconds: float) -> SmtpRefusal | None:
        client, step = self._client, None
        try:
            async with asyncio.timeout(seconds) as limit:
                recipient = with_ascii_domain(recipient)
                await self._begin(plain=(self._address + recipient).isascii() and (raw or b"").isascii())
                step = Step.RCPT
                await client.rcpt(recipient, encoding="utf-8")
                if raw is not None:
                    step = Step.DATA
                    limit.reschedule(asyncio.get_running_loop().time() + _DATA_SECONDS)
                    await client.data(raw)
        except aiosmtplib.SMTPResponseException as error:
            await self._reset()
            if step is None:
                raise self._trouble(f"it takes no mail from {self._address} ({_answer(error)})") from error
            return SmtpRefusal.read(step, _answer(error))
        except BaseException as error:
            client.close()  # or the next mail would find this one's transaction half done
            if isinstance(error, aiosmtplib.SMTPNotSupported) and not self._address.isascii():
                raise self._trouble(f"it lacks SMTPUTF8, which the address {self._address} needs") from error
            if isinstance(error, aiosmtplib.SMTPNotSupported | ValueError):
                raise Undeliverable("The judge's mail server cannot write to this address.") from error
            if not isinstance(error, aiosmtplib.SMTPException | OSError):
                raise
            if step is None:
                raise self._trouble(explain(error)) from error
            # Perhaps the server hangs up on this one mail, so the others must get their turn.
            return SmtpRefusal(step, f"The connection failed: {explain(error)}.")
        if raw is None:
            await self._reset()
        return None

    async def _begin(self, *, plain: bool) -> None:
        client = self._client
        if client.is_ehlo_or_helo_needed:
            await client.ehlo()
        if not plain and not client.supports_extension("smtputf8"):
            raise aiosmtplib.SMTPNotSupported("SMTPUTF8")
        # With no SIZE, so that a refusal of MAIL FROM is never about this particular mail.
        await client.mail(self._address, options=[] if plain else ["SMTPUTF8", "BODY=8BITMIME"], encoding="utf-8")

    async def _reset(self) -> None:
        try:
            async with asyncio.timeout(_COURTESY_SECONDS):
                await self._client.rset()
        except (aiosmtplib.SMTPException, OSError):
            self._client.close()

    async def close(self) -> None:
        try:
            with suppress(aiosmtplib.SMTPException, OSError):
                async with asyncio.timeout(_COURTESY_SECONDS):
                    await self._client.quit()
        finally:
            self._client.close()

    def _trouble(self, reason: str) -> ServerTrouble:
        return ServerTrouble(f"SMTP server {self._server.host}:{self._server.port}: {reason}.")


def _answer(error: aiosmtplib.SMTPResponseException) -> str:
    return f"{error.code} {' '.join(error.message.encode(errors='replace').decode().split())}"[:500]
