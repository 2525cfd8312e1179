import asyncio
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from judge.config import Config
from judge.daemon.db_thread import open_desk
from judge.daemon.mail_reader import MailReader, latest_arrival
from judge.mail.imap import Mailbox
from judge.mail.imap_connection import Connection
from judge.mail.incoming import MAX_BYTES
from tests.support.clients import account
from tests.support.postoffices import JUDGE, best_post_office, dovecot, write_mail

DAY, HOUR = 86400, 3600


@pytest.fixture
def post():
    with best_post_office() as office:
        yield office


def collect(post, folder, mailbox_type=Mailbox):
    """Read the mailbox once. Returns who has been heard so far, with what result and when."""

    async def read(db_thread):
        mail_reader = MailReader(db_thread, mailbox_type(account(post, post.imap_port), folder))
        async with mail_reader.connected():
            await mail_reader.read()

    with open_desk(Config(address=JUDGE, data=folder, boards=folder)) as db_thread:
        asyncio.run(read(db_thread))
        rows = db_thread.desk.db.execute("SELECT sender, fate, arrived FROM inbox ORDER BY id").fetchall()
    return {sender.partition("@")[0]: (fate, arrived) for sender, fate, arrived in rows}


def deliver(post, name, arrived=None, tail=b""):
    post.deliver(write_mail(f"{name}@example.org", "list") + tail, arrived)


def at(seconds):
    return datetime.fromtimestamp(seconds, UTC)


@pytest.mark.parametrize(("stamp", "seen", "arrived"), [(10, 99, 10.999999), (10, 10.4, 10.4), (50, 20, 20)])
def test_arrival_is_the_end_of_its_second_but_never_after_the_mail_was_seen(stamp, seen, arrived):
    assert latest_arrival(at(stamp), at(seen)) == at(arrived)


def test_the_first_start_leaves_alone_what_is_over_a_day_old(post, tmp_path):
    now = int(time.time())
    deliver(post, "old", now - DAY - HOUR)
    deliver(post, "recent", now - DAY + HOUR)
    assert collect(post, tmp_path) == {"recent": ("answered", pytest.approx(now - DAY + HOUR + 1, abs=0.01))}
    with post.mail_client() as client:
        assert len(client.search(None, "UNSEEN")[1][0].split()) == 1


def test_an_oversize_mail_is_refused_without_being_downloaded(post, tmp_path, monkeypatch):
    received, data_received = [], Connection.data_received
    monkeypatch.setattr(
        Connection, "data_received", lambda self, data: (received.append(data), data_received(self, data))
    )
    deliver(post, "big", tail=(b"x" * 998 + b"\r\n") * (MAX_BYTES // 1000 + 1))
    deliver(post, "small")
    assert [fate for fate, _ in collect(post, tmp_path).values()] == ["refused", "answered"]
    assert sum(map(len, received)) < MAX_BYTES / 20


def test_a_mail_that_is_deleted_during_a_read_costs_no_other(post, tmp_path):
    class Meddled(Mailbox):
        meddled = False

        async def describe(self, uids):
            if not self.meddled:
                self.meddled = True
                with post.mail_client() as client:
                    client.uid("STORE", str(uids[1]), "+FLAGS", r"(\Deleted)")
                    client.expunge()
                await self.uids_after(0)
            return await super().describe(uids)

    for name in ("first", "second", "third"):
        deliver(post, name)
    assert list(collect(post, tmp_path, Meddled)) == ["first", "third"]


@pytest.mark.slow
def test_spam_with_a_good_password_is_taken_once_though_it_is_moved_to_the_inbox(tmp_path):
    with dovecot() as post:
        post.deliver(write_mail("gm@example.org", "create ?demo gmpw standard"))
        with post.mail_client() as client:
            client.create("Junk")
            client.append("Junk", None, None, write_mail("good@example.org", "signon Mdemo gmpw"))
            client.append("Junk", None, None, write_mail("wrong@example.org", "signon Mdemo guess"))
            client.append("Junk", None, None, write_mail("stranger@example.org", "list"))
        assert list(collect(post, tmp_path)) == ["gm", "good"]
        with post.mail_client() as client:
            client.select("Junk")
            client.copy("1:3", "INBOX")
        assert list(collect(post, tmp_path)) == ["gm", "good", "wrong", "stranger"]
    with closing(sqlite3.connect(tmp_path / "judge.db")) as db:
        assert db.execute("SELECT count(*) FROM inbox").fetchone() == (4,)
