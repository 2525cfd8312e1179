"""Trying everything that a judge depends on. Nothing is posted, and no mail is sent unless that is asked for."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.config import Config, Server
from judge.config.section import is_loopback
from judge.core.addresses import domain_of
from judge.core.errors import JudgeError
from judge.core.words import count, join
from judge.forums.messages import messenger
from judge.forums.outcomes import NotPosted
from judge.forums.posting import ForumClient
from judge.games import catalogue
from judge.mail.imap import Mailbox
from judge.mail.smtp import Smtp
from judge.mail.transport import Undeliverable
from judge.operator.backups import check_database, has_database
from judge.operator.flow import printable, stoppages
from judge.operator.round_trip import round_trip
from judge.store import outbox
from judge.store.database import FILE_NAME, open_database

_LITTLE_SPACE = 100_000_000
_RECIPIENTS_ASKED = 3


class Grade(StrEnum):
    OK = "ok"
    NOTE = "note"  # the judge will run, but this may not be what was meant
    FAULT = "FAULT"


class Finding(NamedTuple):
    grade: Grade
    topic: str
    text: str


def examine(config: Config, *, send: bool = False) -> Iterator[Finding]:
    """Findings come as they are made, since a server that does not answer takes a while."""
    yield Finding(Grade.OK, "settings", f"{config.path} is read; the judge's address is {config.address}.")
    yield from (Finding(Grade.NOTE, "settings", doubt) for doubt in _doubts(config))
    yield (database := _try("database", partial(_database, config.data)))
    recipients = [config.operator] if config.operator else []
    if database.grade is Grade.OK and has_database(config.data):
        with closing(open_database(config.data)) as db:
            yield from (Finding(Grade.FAULT, "mail", cause) for cause in stoppages(db, config, datetime.now(UTC)))
            recipients += outbox.untroubled_recipients(db)
    yield from _boards(config.boards)
    if config.archive:
        yield _try("archive", partial(_folder, config.archive))
    if config.imap:
        yield _try_online("IMAP", partial(_imap, config, config.imap))
    if config.outbox:
        yield _try("outbox", partial(_folder, config.outbox))
    if config.smtp:
        yield _try_online("SMTP", partial(_smtp, config, config.smtp, recipients))
    if send:
        yield _try_online("round trip", partial(round_trip, config))
    for name, forum in config.forums.items():
        if forum.url or forum.address:
            yield _try_online(f"forum {name}", partial(_forum, config, name))
        if forum.messages:
            yield _try_online(f"forum {name}", partial(_messages, config, name))


def _try(topic: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(Grade.OK, topic, check())
    except (JudgeError, OSError) as error:
        return Finding(Grade.FAULT, topic, str(error))


def _try_online(topic: str, check: Callable[[], Awaitable[str]]) -> Finding:
    async def awaited() -> str:
        return await check()

    return _try(topic, lambda: asyncio.run(awaited()))


def _doubts(config: Config) -> Iterator[str]:
    if config.outbox:
        yield f"Mail is written to {config.outbox} and not sent. To send it, remove outbox and set [smtp]."
    if config.imap is None:
        yield "There is no [imap], so mail reaches the judge only through `judge deliver`."
    if config.operator is None:
        yield 'Nobody is told by mail when something goes wrong. Set operator = "your address".'
    for name, server in (("imap", config.imap), ("smtp", config.smtp)):
        if server and server.security == "none" and not is_loopback(server.host):
            yield f'[{name}] has security = "none", so passwords and orders cross the network in clear.'
        if server and server.security == "tls" and server.port in (25, 143, 587):
            yield f'[{name}] has port {server.port}, which usually needs security = "starttls".'
        if server and server.security != "tls" and server.port in (465, 993):
            yield f'[{name}] has port {server.port}, which usually needs security = "tls".'
    if config.path and config.path.stat().st_mode & 0o004 and _holds_a_key(config):
        yield f"Every user of this machine can read the passwords in the settings. Run: chmod 600 {config.path}"


def _holds_a_key(config: Config) -> bool:
    servers = [server for server in (config.imap, config.smtp) if server]
    secrets = [server.password for server in servers]
    secrets += [key for each in servers if each.oauth for key in (each.oauth.client_secret, each.oauth.refresh_token)]
    secrets += [forum.key for forum in config.forums.values()]
    secrets += [forum.url for forum in config.forums.values() if forum.kind != "discourse"]
    return any(secret and secret.value for secret in secrets)


def _folder(folder: Path) -> str:
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    if not nearest.is_dir():
        raise JudgeError(f"{nearest} is a file, where the judge needs a folder. Move it, or change the setting.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise JudgeError(f"This user cannot write to {nearest}. Run as the judge's user, or change the folder's owner.")
    if (free := shutil.disk_usage(nearest).free) < _LITTLE_SPACE:
        raise JudgeError(f"Only {free // 1_000_000} MB are free on the disk of {folder}. Make room.")
    return f"{folder} can be written."


def _database(data: Path) -> str:
    _folder(data)
    path = data / FILE_NAME
    if not has_database(data):
        return f"{path} will be made when the judge first runs."
    if not os.access(path, os.R_OK | os.W_OK):
        raise JudgeError(f"This user cannot write to {path}. Run as the judge's user, or change the file's owner.")
    try:
        return f"{path} is sound, and holds {count(check_database(path), 'game')}."
    except JudgeError as error:
        raise JudgeError(f"{error} `judge restore` puts a backup in its place.") from error


def _boards(folder: Path) -> Iterator[Finding]:
    games, sound = catalogue(folder), []
    for variant in games.variants():
        try:
            games.open(variant)
            sound.append(variant)
        except JudgeError as error:
            yield Finding(Grade.FAULT, "boards", str(error))
    yield Finding(Grade.OK, "boards", f"Masters can choose {join(sound, 'or')}.")


async def _imap(config: Config, server: Server) -> str:
    async with Mailbox(server, config.data) as mailbox:
        pace = "is announced at once" if mailbox.can_idle else f"is looked for every {config.poll_seconds:g} seconds"
        return f"{_login(server)}. {server.mailbox} holds {count(mailbox.exists, 'mail')}, and new mail {pace}."


async def _smtp(config: Config, server: Server, recipients: list[str]) -> str:
    """Many servers let an account log in, and refuse it only once it names a recipient outside their own domain."""
    outside = [each for each in dict.fromkeys(recipients) if domain_of(each) != domain_of(config.address)]
    async with Smtp(server, config.data, config.address) as smtp:
        refused = ""
        for recipient in outside[:_RECIPIENTS_ASKED] or [config.address]:
            await smtp.open()
            with suppress(Undeliverable):
                if (refusal := await smtp.ask(recipient)) is None:
                    return f"{_login(server)}."
                refused = f"{_login(server)}, but it takes no mail for {recipient}: {printable(refusal.text)}"
        raise JudgeError(refused or f"{_login(server)}, but it cannot write to {outside[0]}.")


def _login(server: Server) -> str:
    protection = "without encryption" if server.security == "none" else "over TLS"
    return f"{f'Logged in as {server.user} at' if server.user else 'Reached'} {server.host}:{server.port} {protection}"


async def _forum(config: Config, name: str) -> str:
    forum = config.forums[name]
    if forum.kind == "mail":
        return f"Posts are mailed to {forum.address} as {forum.format}."
    async with ForumClient(config.forums, patience=15) as forum_client:
        return await forum_client.check(name)


async def _messages(config: Config, name: str) -> str:
    forum = messenger(name, config.forums[name], patience=15)
    try:
        return await forum.check()
    except NotPosted as failure:
        raise JudgeError(str(failure)) from None
    finally:
        await forum.close()
