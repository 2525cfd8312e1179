"""An office whose mail leaves through the real sender and an SMTP server, on the office's clock."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

from judge.daemon.db_thread import DatabaseThread
from judge.daemon.mail_sender import MailSender
from judge.daemon.map_renderer import MapRenderer
from judge.mail.transport import ServerTrouble
from judge.store import outbox
from tests.support.clients import account
from tests.support.postoffices import SmtpOnly


class NoMaps(MapRenderer):
    async def _draw(self, pictures, room):
        return [None] * len(pictures)


class Outgoing:
    def __init__(self, office, post, runner, thread, settings):
        office.sending = False
        self.office, self.post, self.runner = office, post, runner
        self.config = replace(office.config, smtp=account(post, post.smtp_port), **settings)
        self.db_thread = DatabaseThread(self.config, office.desk, lambda: office.now, thread)
        self.sender = MailSender(self.db_thread, NoMaps(self.db_thread))

    def drain(self):
        with suppress(ServerTrouble):
            self.runner.run(self.sender.drain())

    def tick(self, at=None, **later):
        """As `judge tick` at that time."""
        office = self.office
        office.now = (at or office.now) + timedelta(**later)
        office.desk.run_due(office.now)
        office.desk.write(outbox.retry_mail, office.now)
        self.drain()

    def mails(self, address, subject=""):
        return [mail for mail in self.post.received[address] if subject in mail.subject]

    def says(self, address, subject, words):
        return any(words in " ".join(mail.text.split()) for mail in self.mails(address, subject))


@contextmanager
def outgoing(office, **settings):
    with SmtpOnly() as post, asyncio.Runner() as runner, ThreadPoolExecutor(1) as thread:
        out = Outgoing(office, post, runner, thread, settings)
        yield out
        runner.run(out.sender.hang_up())
