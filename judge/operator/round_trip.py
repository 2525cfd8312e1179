"""A real mail from the judge to itself. The judge takes it for a robot's, and does not answer."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from datetime import UTC, datetime

from judge.config import Config, Server
from judge.core.errors import JudgeError
from judge.mail.imap import Mailbox
from judge.mail.incoming import HEAD_BYTES
from judge.mail.model import Letter
from judge.mail.outgoing import compose
from judge.mail.smtp import Smtp
from judge.operator.flow import printable
from judge.store import inbox
from judge.store.database import open_database

_PATIENCE_SECONDS = 60
_LOOK_SECONDS = 0.5


async def round_trip(config: Config) -> str:
    smtp = config.smtp
    if config.outbox or not smtp:
        raise JudgeError("No mail can be sent while `outbox` takes the place of [smtp].")
    mark = secrets.token_hex(12)  # in the subject, as some providers replace the Message-ID
    if not config.imap:
        with closing(open_database(config.data)) as db:
            before = inbox.count_from(db, config.address)

            async def was_delivered() -> bool:
                return inbox.count_from(db, config.address) > before

            return await _send_and_wait(config, smtp, mark, was_delivered, "`judge deliver`")
    async with Mailbox(config.imap, config.data) as mailbox:
        last = mailbox.uidnext - 1 if mailbox.uidnext else max(await mailbox.uids_after(0), default=0)

        async def is_in_mailbox() -> bool:
            heads = await mailbox.download((await mailbox.uids_after(last))[-100:], HEAD_BYTES)
            return any(f"\nSubject: Test {mark}".encode() in head.partition(b"\r\n\r\n")[0] for head in heads.values())

        return await _send_and_wait(config, smtp, mark, is_in_mailbox, mailbox.folder)


async def _send_and_wait(
    config: Config, server: Server, mark: str, arrived: Callable[[], Awaitable[bool]], where: str
) -> str:
    text = "`judge doctor --send` sent this mail. It can be deleted.\n"
    letter = Letter(config.address, f"Test {mark}", text, f"<{mark}@{config.policy.domain}>")
    began = time.monotonic()
    async with Smtp(server, config.data, config.address) as smtp:
        if refusal := await smtp.send(config.address, compose(letter, config.address, datetime.now(UTC))):
            raise JudgeError(f"The SMTP server refused the test mail: {printable(refusal.text)}")
    while not await arrived():
        if time.monotonic() - began > _PATIENCE_SECONDS:
            raise JudgeError(
                f"The SMTP server took the test mail, but it has not reached {where} in {_PATIENCE_SECONDS} seconds. "
                f"Look for it in the spam folder, or for its bounce, and check where mail to {config.address} goes."
            )
        await asyncio.sleep(_LOOK_SECONDS)
    return f"A mail to {config.address} reached {where} in {time.monotonic() - began:.1f} seconds."
