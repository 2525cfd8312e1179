import asyncio
import itertools
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from judge import locks
from judge.config import Config
from judge.core.document import Paragraph
from judge.daemon.db_thread import open_desk, real_time
from judge.daemon.mail_sender import MailSender
from judge.daemon.map_renderer import MapRenderer
from judge.desk import BACKLOG
from judge.mail.model import Letter, Picture
from judge.mail.transport import ServerTrouble
from judge.store import outbox
from tests.support.clients import account
from tests.support.office import GM, Office
from tests.support.postoffices import JUDGE, SmtpOnly
from tests.support.table import Table, address

A, B = "a@example.org", "b@example.org"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def post():
    with SmtpOnly() as office:
        yield office


@pytest.fixture
def rig(post, tmp_path):
    """A sender with a clock that the test moves, and a game whose `draw` is counted."""

    class Rig:
        now = real_time()
        drawn = []  # noqa: RUF012
        serial = itertools.count()

        def queue(self, to, subject, picture=None, **more):
            letter = Letter(to, subject, "Text.\n", f"<{next(self.serial)}@example.org>", picture=picture, **more)
            db_thread.desk.write(outbox.queue, letter, self.now)

        def drain(self, **later):
            self.now += timedelta(**later)
            runner.run(self.sender.drain())

        def draw(self, scene):
            self.drawn.append(scene)
            return {"good": SVG}[scene]

        def subjects(self, to):
            return [mail.subject for mail in post.received[to]]

    rig = Rig()
    config = Config(address=JUDGE, data=tmp_path, boards=tmp_path, smtp=account(post, post.smtp_port))
    with open_desk(config, lambda: rig.now) as db_thread, asyncio.Runner() as runner:
        real_rules = db_thread.desk.host.editions.rules
        fake_rules = SimpleNamespace(draw=rig.draw)
        db_thread.desk.host.editions.rules = lambda edition: fake_rules if edition == "fake" else real_rules(edition)
        rig.db_thread, rig.db, rig.sender = db_thread, db_thread.desk.db, MailSender(db_thread, MapRenderer(db_thread))
        yield rig
        runner.run(rig.sender.hang_up())


def test_a_deferred_recipient_holds_up_nobody_and_gets_its_mail_in_order(rig, post):
    post.refusals["RCPT", A] = "450 Greylisted"
    for to, subject in [(A, "1"), (B, "2"), (A, "3"), (B, "4")]:
        rig.queue(to, subject)
    rig.drain()
    rig.queue(A, "5")
    rig.drain()
    assert (rig.subjects(B), len(post.refused)) == (["2", "4"], 1)
    post.refusals.clear()
    rig.drain(seconds=1)
    assert rig.subjects(A) == ["1", "3", "5"]


def test_retries_grow_further_apart_and_end_after_days(rig, post):
    post.refusals["DATA", A] = "451 Try later"
    rig.queue(B, "which shows that the account works")
    rig.queue(A, "1")
    began, pauses = rig.now, []
    rig.drain()
    while (retry := outbox.next_retry(rig.db, rig.now)) and len(pauses) < 50:
        pauses.append((retry - rig.now).total_seconds())
        rig.drain(seconds=pauses[-1] if len(pauses) < 25 else 86400)
    assert pauses[:4] == [1, 2, 4, 8] and max(pauses) == 900
    assert timedelta(days=5) < rig.now - began < timedelta(days=6)
    assert outbox.count_waiting(rig.db) == 0


def test_a_mail_that_may_have_left_is_sent_again_with_the_same_bytes(rig, post):
    post.refusals["DATA", A] = "drop"
    rig.queue(A, "1")
    rig.queue(B, "2")
    rig.drain()
    post.refusals.clear()
    rig.drain(minutes=1)
    first, second = post.received[A]
    assert (first.raw, rig.subjects(B)) == (second.raw, ["2"])


def test_trouble_with_the_server_or_the_account_keeps_the_queue(rig, post):
    rig.queue(A, "1")
    post.stop_smtp()
    with pytest.raises(ServerTrouble, match="refused"):
        rig.drain()
    post.start_smtp()
    post.refusals["MAIL", JUDGE] = "550 Account suspended"
    with pytest.raises(ServerTrouble):
        rig.drain(days=30)
    assert "Account suspended" in rig.db.execute("SELECT error FROM outbox").fetchone()[0]
    post.refusals.clear()
    rig.drain()
    assert rig.subjects(A) == ["1"]


def test_an_address_that_is_refused_for_good_is_reported_to_the_master(rig, post, tmp_path):
    office = Office(tmp_path)
    with closing(office.db):
        table = Table(office).start()
        office.sending = False
        table.send("France", "set no maps")
    post.refusals["RCPT", address("France")] = "550 5.1.1 No such user"
    rig.queue("not an address", "unwritable")
    rig.drain()
    (notice,) = post.received[GM]
    assert "No such user" in " ".join(notice.text.split())
    assert outbox.count_waiting(rig.db) == 0


def test_what_could_not_be_noted_as_sent_is_not_sent_again(rig, post):
    rig.queue(A, "1")
    rig.db.execute("PRAGMA query_only = ON")
    for _ in range(3):
        with pytest.raises(sqlite3.OperationalError):
            rig.drain()
    rig.db.execute("PRAGMA query_only = OFF")
    rig.drain()
    assert (rig.subjects(A), outbox.count_waiting(rig.db)) == (["1"], 0)


def test_only_one_process_sends_at_a_time(rig, post, tmp_path):
    rig.queue(A, "1")
    with locks.working(tmp_path, "outbox"), pytest.raises(locks.Busy):
        rig.drain()
    assert rig.subjects(A) == []


@pytest.mark.slow
def test_the_sending_rate_holds_across_processes(post, tmp_path):
    smtp = account(post, post.smtp_port)
    config = Config(address=JUDGE, data=tmp_path, boards=tmp_path, smtp=smtp, sends_per_minute=300)

    async def send_two(db_thread):
        for _ in range(2):
            await db_thread.write(outbox.queue, Letter(A, "", "", "<1@example.org>"), real_time())
        sender = MailSender(db_thread, MapRenderer(db_thread))
        await sender.drain()
        await sender.hang_up()

    began = time.time()
    for _ in range(2):
        with open_desk(config) as db_thread:
            asyncio.run(send_two(db_thread))
    assert post.received[A][3].time - began >= 0.59


def has_map(mail):
    return "image/png" in [part.get_content_type() for part in mail.message.walk()]


def test_a_map_is_drawn_once_for_all_and_a_bad_one_holds_up_nothing(rig, post):
    for scene in ("good", "bad"):
        for to in (A, B):
            rig.queue(to, scene, Picture("fake", scene))
    rig.drain()
    assert rig.drawn == ["good", "bad"]
    assert [has_map(mail) for mail in post.received[A] + post.received[B]] == [True, False] * 2


def test_under_a_backlog_only_replies_with_no_wanted_map_lose_their_html(rig, post):
    document = (Paragraph("Text."),)
    rig.queue(A, "alone", document=document, answers=True)
    rig.drain()
    rig.sender.hurry(60)
    rig.queue(A, "notice", document=document)
    rig.queue(A, "map", Picture("fake", "good"), document=document, answers=True)
    rig.queue(A, "receipt", Picture("fake", "good", optional=True), document=document, answers=True)
    rig.drain()
    assert [mail.subject for mail in post.received[A] if b"text/html" in mail.raw] == ["alone", "notice", "map"]
    assert post.received[A][-1].text == "Text.\n"


def test_only_optional_maps_are_dropped_and_only_under_a_backlog(rig, post):
    rig.queue(A, "alone", Picture("fake", "good", optional=True))
    rig.drain()
    for _ in range(BACKLOG + 1):
        rig.queue(B, "one of many", Picture("fake", "good", optional=True))
    rig.queue(A, "results", Picture("fake", "good"))
    rig.drain()
    assert [has_map(mail) for mail in post.received[A]] == [True, True]
    assert {has_map(mail) for mail in post.received[B]} == {False}
