"""The judge's mailbox. Mail is found by UID and never by flag, so people may read it in a mail client too."""

import asyncio
import base64
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from email.utils import parsedate_to_datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, Self

from aioimaplib.aioimaplib import NONAUTH, AioImapException, quoted

from judge.config import Server
from judge.mail.imap_connection import Connection, ImapRefusal
from judge.mail.oauth import Tokens
from judge.mail.transport import ServerTrouble, explain

_FETCHED = re.compile(rb"(\d+) FETCH \(", re.IGNORECASE)
_UID = re.compile(rb"[ (]UID (\d+)", re.IGNORECASE)
_SIZE = re.compile(rb"RFC822\.SIZE (\d+)", re.IGNORECASE)
_STAMP = re.compile(rb'INTERNALDATE "([^"]+)"', re.IGNORECASE)
_QUOTED_BODY = re.compile(rb'BODY\[\](?:<0>)? "((?:[^"\\]|\\.)*)"', re.IGNORECASE)
_SPAM_FOLDER = re.compile(rb'\([^)]*\\Junk\b[^)]*\) (?:NIL|"\\?.") (?:"((?:[^"\\]|\\.)*)"|(\S+))$', re.IGNORECASE)


class MailSummary(NamedTuple):
    uid: int
    stamp: datetime  # when the server received the mail, cut to the second
    size: int


class Mailbox:
    """Connected inside `async with`, which may be entered again after a failure. Failures are `ServerTrouble`."""

    uidvalidity: int
    uidnext: int | None
    exists: int
    can_idle: bool
    holds_spam = False

    def __init__(self, server: Server, data: Path) -> None:
        self._server, self._data = server, data
        self._tokens = server.oauth and Tokens(server, server.oauth, data)
        self.folder = server.mailbox
        self.name = f"{server.user}@{server.host}/{server.mailbox}"
        self._wire_name = _utf7(server.mailbox)

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                await self.log_out()
        finally:
            self.close()

    async def open(self) -> None:
        self._connection = Connection()
        try:
            with self._explained("it refused the connection"):
                await self._connect()
            with self._explained(f"it refused the login of {self._server.user}"):
                await self._log_in()
            with self._explained(f"it cannot open the mailbox '{self.folder}'"):
                await self._select()
        except BaseException:
            self.close()
            raise

    async def log_out(self) -> None:
        with suppress(OSError, AioImapException):
            await self._connection.guard(self._connection.logout())

    def close(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.abort()

    async def recover(self, trouble: ServerTrouble) -> None:
        """Be ready for the next command, whatever became of the last."""
        if not isinstance(trouble.__cause__, ImapRefusal):
            known = self.uidvalidity
            self.close()
            await self.open()
            if self.uidvalidity != known:
                raise self.trouble("it has renumbered the mailbox")

    async def spam_folder(self) -> "Mailbox | None":
        """The folder that the server marks as such (RFC 6154), not yet connected."""
        lines: list[bytes | bytearray] = []
        with self._explained(""), suppress(ImapRefusal):
            lines = await self._connection.ask("LIST", '""', '"*"')
        for line, following in pairwise(lines):
            if found := _SPAM_FOLDER.search(line):
                spelt = (
                    following if isinstance(following, bytearray) else re.sub(rb"\\(.)", rb"\1", found[1] or found[2])
                )
                if (name := spelt.decode(errors="replace")) != self._wire_name:
                    folder = Mailbox(replace(self._server, mailbox=name), self._data)
                    folder._wire_name, folder._tokens, folder.holds_spam = name, self._tokens, True
                    return folder
        return None

    @contextmanager
    def _explained(self, refusal: str) -> Iterator[None]:
        try:
            yield
        except ImapRefusal as error:
            raise self.trouble(f"{refusal} ({error})") from error
        except (OSError, AioImapException) as error:
            raise self.trouble(explain(error)) from error

    def trouble(self, reason: str) -> ServerTrouble:
        return ServerTrouble(f"IMAP server {self._server.host}:{self._server.port}: {reason}.")

    async def _connect(self) -> None:
        server, connection = self._server, self._connection
        context = None if server.security == "none" else await asyncio.to_thread(server.tls_context)
        implicit = context if server.security == "tls" else None
        loop = asyncio.get_running_loop()
        await connection.guard(loop.create_connection(lambda: connection, server.host, server.port, ssl=implicit))
        await connection.guard(connection.wait("AUTH|NONAUTH"))
        if context and not implicit:
            if not self._offers("STARTTLS") or connection.state != NONAUTH:
                raise self.trouble("it does not offer STARTTLS, so the password was not sent")
            await connection.start_tls(context, server.host)

    def _offers(self, capability: str) -> bool:
        return any(offered.upper() == capability for offered in self._connection.capabilities)

    async def _log_in(self) -> None:
        connection, user, password = self._connection, self._server.user, self._server.password
        if connection.state != NONAUTH:
            return
        if user and self._tokens:
            token = await asyncio.to_thread(self._tokens.access_token)
            try:
                await connection.expect(connection.xoauth2(user, token))
            except ImapRefusal:
                self._tokens.discard()
                raise
        elif self._offers("LOGINDISABLED"):
            raise self.trouble("it takes no password on this connection. Check 'security', or set up OAuth")
        elif user and password:
            await connection.expect(connection.login(quoted(user), await asyncio.to_thread(password.reveal)))
        else:
            raise self.trouble("it wants a login. Set 'user' and a password")
        await connection.guard(connection.capability())  # there are more once logged in

    async def _select(self) -> None:
        answer = b"\n".join(await self._connection.expect(self._connection.select(quoted(self._wire_name))))
        if (uidvalidity := _number(rb"\[UIDVALIDITY (\d+)", answer)) is None:
            raise self.trouble("it gives no UIDVALIDITY, so the judge could not keep its place")
        self.uidvalidity = uidvalidity
        self.uidnext = _number(rb"\[UIDNEXT (\d+)", answer)
        self.exists = _number(rb"(\d+) EXISTS", answer) or 0
        self.can_idle = self._offers("IDLE")

    async def uids_after(self, last: int, *, only_seen: bool = False) -> list[int]:
        with self._explained("it refused a search"):
            noted = b"\n".join(await self._connection.ask("NOOP"))  # or the server may search an old view
            if _number(rb"\[UIDVALIDITY (\d+)", noted) not in (None, self.uidvalidity):
                raise self.trouble("it has renumbered the mailbox")
            self._connection.news.clear()
            known = self.uidvalidity
            try:
                lines = await self._connection.ask("SEARCH", f"UID {last + 1}:*{' SEEN' * only_seen}", by_uid=True)
            except ImapRefusal:
                await self._select()
                if self.exists or self.uidvalidity != known:
                    raise
                return []  # Proton Bridge refuses to search an empty mailbox
        found = {int(word) for line in lines[:-1] for word in line.split() if word.isdigit()}
        return sorted(uid for uid in found if uid > last)  # n:* takes in the newest mail even if that is below n

    async def describe(self, uids: Sequence[int]) -> dict[int, MailSummary]:
        """Leaves out a mail that has been deleted meanwhile, as `download` does."""
        summaries = {}
        for uid, text, _ in await self._fetch(uids, "INTERNALDATE RFC822.SIZE") if uids else ():
            if (stamp := _STAMP.search(text)) and (size := _SIZE.search(text)):
                with suppress(ValueError):  # with a stamp that is no date, the mail counts as not handed over
                    summaries[uid] = MailSummary(uid, _parse_stamp(stamp[1].decode()), int(size[1]))
        return summaries

    async def download(self, uids: Sequence[int], limit: int) -> dict[int, bytes]:
        """The first `limit` bytes of each mail."""
        mails = {}
        for uid, text, literal in await self._fetch(uids, f"BODY.PEEK[]<0.{limit}>") if uids else ():
            if literal is not None:
                mails[uid] = literal
            elif short := _QUOTED_BODY.search(text):
                mails[uid] = short[1]
        return mails

    async def _fetch(self, uids: Sequence[int], items: str) -> list[tuple[int, bytes, bytes | None]]:
        with self._explained("it refused a fetch"):
            lines = await self._connection.ask("FETCH", _sequence(uids), f"(UID {items})", by_uid=True)
        # By the mail's number, since a server may split its items over several responses and give the UID in only one.
        texts: dict[bytes, bytes] = {}
        literals: dict[bytes, bytes] = {}
        key = b""
        for line in lines[:-1]:
            if isinstance(line, bytearray):
                literals[key] = bytes(line)
                continue
            if start := _FETCHED.match(line):
                key = start[1]
            texts[key] = texts.get(key, b"") + line
        # Numbers shift if a mail is deleted meanwhile. Then two UIDs may meet, and both are asked for again.
        named = ((set(_UID.findall(text)), key) for key, text in texts.items())
        return [(int(uid), texts[key], literals.get(key)) for found, key in named if len(found) == 1 for uid in found]

    async def mark_seen(self, uids: Sequence[int]) -> None:
        """A courtesy to whoever looks in the mailbox, so a refusal does not matter."""
        if uids:
            with self._explained(""), suppress(ImapRefusal):
                await self._connection.ask("STORE", _sequence(uids), "+FLAGS.SILENT", r"(\Seen)", by_uid=True)

    async def wait(self, seconds: float) -> None:
        """Return when there may be new mail, on `wake`, or after `seconds`."""
        news = self._connection.news
        if self.can_idle and not news.is_set():
            with self._explained(""):
                try:
                    await self._connection.idle_until_news(seconds)
                except ImapRefusal:
                    self.can_idle = False
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await news.wait()

    def wake(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.news.set()


def _number(pattern: bytes, text: bytes) -> int | None:
    found = re.search(pattern, text, re.IGNORECASE)
    return int(found[1]) if found else None


def _sequence(uids: Sequence[int]) -> str:
    return ",".join(map(str, uids))


def _parse_stamp(text: str) -> datetime:
    # Not strptime, whose month names follow the locale. "-0000" would give a time with no zone.
    return parsedate_to_datetime(text.replace("-0000", "+0000"))


def _utf7(name: str) -> str:
    """A mailbox's name as RFC 3501, 5.1.3 spells it."""

    def shift(run: re.Match[str]) -> str:
        return f"&{base64.b64encode(run[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", shift, name.replace("&", "&-"))
