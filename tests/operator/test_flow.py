"""`status --check`, `doctor` and `resend`, on a judge whose mail flows or does not."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from judge.cli import main
from judge.mail.model import Letter
from judge.store import outbox
from judge.store.database import open_database, transaction
from tests.support.judge_process import Judge
from tests.support.postoffices import JUDGE, Embedded

A, B = "a@players.example", "b@players.example"


@pytest.fixture
def post():
    with Embedded() as post:
        yield post


@pytest.fixture
def judge(post, tmp_path):
    return Judge(tmp_path / "home", post.settings('archive = false\noperator = "op@club.example"'))


@pytest.fixture
def run(judge, capsys):
    def run(command, *words, status=0):
        assert main([command, "--config", str(judge.settings), *words]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def queue(judge, *recipients, hours_ago=0):
    moment = datetime.now(UTC) - timedelta(hours=hours_ago)
    with closing(open_database(judge.data)) as db, transaction(db):
        for to in recipients:
            outbox.queue(db, Letter(to, "Results", "Text.\n", f"<{moment.timestamp()}.{to}>"), moment)


@pytest.mark.slow
@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
def test_a_refused_account_fails_every_check_until_it_is_mended(judge, post, run, step):
    queue(judge, A)
    post.refusals[step, "*"] = "554 Gesperrt"
    for command in (["tick"], ["status", "--check"], ["doctor"]):
        assert "554 Gesperrt" in run(*command, status=1)
    assert "Mail is not leaving" in run("status")
    post.refusals.clear()
    run("tick")
    assert run("status", "--check") == "Mail is flowing.\n"
    assert "The judge is ready" in run("doctor")


def test_one_deferring_recipient_fails_no_check(judge, post, run):
    queue(judge, A, A, B, hours_ago=0.9)
    post.refusals["RCPT", A] = "450 Greylisted"
    run("tick")
    run("status", "--check")


def test_mail_that_nothing_sends_fails_the_check(judge, post, run):
    assert "has not run yet" in run("status", "--check", status=1)
    queue(judge, A, B, hours_ago=1)
    assert "nothing has tried to send it" in run("status", "--check", status=1)
    judge.settings.write_text(post.settings("archive = false\nsends_per_day = 1"))
    run("tick")
    assert "sends_per_day is 1" in run("status", "--check", status=1)


def test_a_mailbox_that_is_not_read_fails_the_check(judge, post, run):
    run("tick", "--now", (datetime.now(UTC) - timedelta(hours=2)).isoformat())
    assert "was last read at" in run("status", "--check", status=1)
    post.stop_imap()
    run("tick", status=1)
    assert "connection was refused" in run("status", "--check", status=1)
    post.start_imap()
    run("tick")
    run("status", "--check")


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_database_fails_every_check(judge, run, lose):
    queue(judge, A)
    lose(judge.data / "judge.db")
    for command in (["status"], ["status", "--check"], ["doctor"]):
        assert "judge restore" in run(*command, status=1)


def test_doctor_finds_a_relay_that_takes_only_local_mail_before_any_is_queued(post, run):
    post.refusals["RCPT", "op@club.example"] = "554 5.7.1 Relay access denied"
    assert "Relay access denied" in run("doctor", status=1)
    assert not post.received


def test_doctor_send_proves_the_round_trip(judge, post, run, monkeypatch):
    assert "reached INBOX" in run("doctor", "--send")
    run("tick")
    assert (judge.query("SELECT fate FROM inbox"), judge.query("SELECT * FROM outbox")) == ([("ignored",)], [])
    post.refusals["DATA", JUDGE] = "554 Unverified"
    assert "554 Unverified" in run("doctor", "--send", status=1)
    post.refusals["DATA", JUDGE] = "250 Taken, and lost"
    monkeypatch.setattr("judge.operator.round_trip._PATIENCE_SECONDS", 0)
    assert "has not reached INBOX" in run("doctor", "--send", status=1)


def test_resend_queues_again_what_is_chosen(judge, post, run):
    queue(judge, A, B)
    post.refusals["RCPT", A] = "550 5.1.1 Unknown"
    run("tick")
    post.refusals.clear()
    assert "Queued 1 mail again" in run("resend", "--failed")
    run("tick")
    assert "Queued 2 mails again" in run("resend")
    run("tick")
    assert (len(post.received[A]), len(post.received[B])) == (2, 2)
    assert "No such mail" in run("resend", "--to", "c@players.example", status=1)
    assert "no game called 'zeta'" in run("resend", "zeta", status=1)
