"""A backlog is parsed and sent by child processes, with the same outcome as without them."""

import asyncio
import os
import signal
import sys
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

import pytest
from aiosmtpd.smtp import SMTP

from judge.config import OAuth, Secret
from judge.daemon import smtp_process
from judge.daemon.mail_sender import MailSender
from judge.daemon.read_ahead import ReadAhead
from judge.desk import Arrival
from judge.mail.incoming import MAX_BYTES, read_mail
from judge.mail.model import Letter
from judge.store import outbox
from tests.support.clients import account, token_server
from tests.support.judge_process import Judge, player, signon
from tests.support.outgoing import NoMaps, outgoing
from tests.support.postoffices import JUDGE, PostOffice, dovecot, until, write_mail

PLAYERS = [f"player{number}@players.example" for number in range(30)]
TROUBLED = PLAYERS[20]


def queue_replies(office, recipients=PLAYERS):
    for number, to in enumerate(recipients):
        letter = Letter(to, f"Re: {number}", "Text.\n", f"<{number}@example.org>", answers=True)
        office.desk.write(outbox.queue, letter, office.now)


def children(pid):
    return [
        int(each)
        for task in Path(f"/proc/{pid}/task").iterdir()
        for each in (task / "children").read_text().split()
        if b"judge.daemon.child" in Path(f"/proc/{each}/cmdline").read_bytes()
    ]


def counts(out):
    return [len(out.mails(to)) for to in PLAYERS]


@pytest.mark.parametrize(
    ("step", "answer", "received", "waiting"),
    [("RCPT", "550 5.1.1 Unknown", 0, 0), ("RCPT", "450 Greylisted", 0, 1), ("DATA", "drop", 1, 1)],
)
def test_a_mail_that_fails_in_a_run_is_tried_once_and_the_rest_go(office, step, answer, received, waiting):
    queue_replies(office)
    with outgoing(office) as out:
        out.post.refusals[step, TROUBLED] = answer
        out.sender.hurry(60)
        out.drain()
        assert len(children(os.getpid())) == 1
    assert counts(out) == [received if to == TROUBLED else 1 for to in PLAYERS]
    assert (len(out.post.refused), outbox.count_waiting(office.db)) == (1, waiting)
    assert children(os.getpid()) == []


def test_a_refused_account_drops_nothing_of_a_run(office):
    queue_replies(office)
    with outgoing(office) as out:
        out.post.refusals["MAIL", "*"] = "550 5.4.5 Daily quota"
        out.sender.hurry(60)
        out.drain()
        assert outbox.count_waiting(office.db) == len(PLAYERS)
        out.post.refusals.clear()
        out.tick(hours=1)
    assert counts(out) == [1] * len(PLAYERS)


@pytest.mark.slow
def test_a_recipient_who_hangs_in_a_run_holds_up_nobody_and_gets_the_mail_once(office, monkeypatch):
    monkeypatch.setattr("judge.daemon.mail_sender._SLOW_SECONDS", 0.2)
    queue_replies(office)

    async def run():
        draining = asyncio.create_task(out.sender.drain())
        await asyncio.to_thread(out.post.wait_for, PLAYERS[-1])
        assert out.mails(TROUBLED) == []
        out.post.refusals.clear()
        await draining

    with outgoing(office) as out:
        out.post.refusals["RCPT", TROUBLED] = "hang"
        out.sender.hurry(60)
        out.runner.run(run())
    assert (counts(out), len(out.post.refused)) == ([1] * len(PLAYERS), 1)


@pytest.mark.parametrize("command", [("/no/such/program",), (sys.executable, "-c", "")])
def test_mail_is_sent_and_parsed_where_no_child_can_live(office, monkeypatch, command):
    monkeypatch.setattr("judge.daemon.child._COMMAND", command)
    queue_replies(office)
    with outgoing(office) as out:
        out.sender.hurry(60)
        out.drain()
    assert counts(out) == [1] * len(PLAYERS)
    arrival = Arrival(write_mail(TROUBLED, "help"), 100, office.now, 1)
    assert asyncio.run(read_ahead([arrival])) == [arrival]


@pytest.mark.slow
def test_a_stop_waits_for_a_mail_of_a_run_that_the_server_is_slow_to_acknowledge(office, monkeypatch):
    take, taken = PostOffice.handle_DATA, []

    async def slowly(self, server, session, envelope):
        answer = await take(self, server, session, envelope)
        if envelope.rcpt_tos == [PLAYERS[3]] and not taken:
            taken.append(True)
            await asyncio.sleep(1.5)
        return answer

    async def stop():
        draining = asyncio.create_task(out.sender.drain())
        await asyncio.to_thread(until, lambda: taken, "the slow mail")
        draining.cancel()
        await asyncio.wait([draining])
        await out.sender.hang_up()

    monkeypatch.setattr(PostOffice, "handle_DATA", slowly)
    queue_replies(office)
    with outgoing(office) as out:
        out.sender.hurry(60)
        out.runner.run(stop())
        out.drain()
    assert counts(out) == [1] * len(PLAYERS)


@pytest.mark.slow
def test_a_slow_greeting_is_not_taken_for_a_slow_recipient(office, monkeypatch):
    serve, connections = SMTP._handle_client, []

    async def slowly(self):
        connections.append(self)
        await asyncio.sleep(2)
        await serve(self)

    monkeypatch.setattr(SMTP, "_handle_client", slowly)
    monkeypatch.setattr("judge.daemon.mail_sender._SLOW_SECONDS", 0.8)
    queue_replies(office)
    with outgoing(office) as out:
        connections.clear()
        out.sender.hurry(60)
        out.drain()
    assert (counts(out), len(connections)) == ([1] * len(PLAYERS), 1)


@pytest.mark.parametrize("blow", [signal.SIGSTOP, signal.SIGKILL])
def test_the_daemon_takes_over_from_a_child_that_hangs_or_dies_between_runs(office, monkeypatch, blow):
    queue_replies(office)
    with outgoing(office) as out:
        out.sender.hurry(60)
        out.drain()
        monkeypatch.setitem(smtp_process._SECONDS, "open", 0.3)
        os.kill(*children(os.getpid()), blow)
        queue_replies(office, ["late@players.example"])
        out.drain()
        assert (len(out.mails("late@players.example")), children(os.getpid())) == (1, [])


def test_an_oauth_account_is_not_given_to_a_child(office):
    queue_replies(office)
    with outgoing(office) as out, token_server(out.post.password) as tokens:
        oauth = OAuth(tokens.url, "id", refresh_token=Secret("refresh-0"))
        out.db_thread.config = replace(
            out.config, smtp=account(out.post, out.post.smtp_port, password=None, oauth=oauth)
        )
        out.sender = MailSender(out.db_thread, NoMaps(out.db_thread))
        out.sender.hurry(60)
        out.drain()
        assert (counts(out), children(os.getpid())) == ([1] * len(PLAYERS), [])


async def read_ahead(arrivals):
    async with aclosing(ReadAhead(JUDGE, "mx.example.org")) as reader:
        return await reader.parsed(arrivals)


def test_mail_that_is_parsed_ahead_reads_as_at_the_desk(office):
    plain = write_mail(TROUBLED, "signon Fdemo secret\n> quoted\nA Par-Bur")
    raws = [
        plain,
        b"Auto-Submitted: yes\r\n" + plain,
        b"Authentication-Results: mx.example.org; dmarc=fail\r\n" + plain,
    ]
    arrivals = [Arrival(raw, len(raw), office.now, uid) for uid, raw in enumerate(raws)]
    oversize = Arrival(plain, MAX_BYTES + 1, office.now, 9)
    parsed = [each.parsed for each in asyncio.run(read_ahead([*arrivals, oversize]))]
    assert parsed == [*(read_mail(raw, JUDGE, "mx.example.org") for raw in raws), None]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.slow
def test_kills_in_a_backlog_lose_nothing_and_leave_no_child(tmp_path):
    ids = [f"<{number}@example.org>" for number in range(1500)]
    with dovecot() as post, Judge(tmp_path, post.settings("archive = false\nmails_per_hour = 0")) as judge:
        with judge.prepare() as preparation:
            preparation.game()
        for each in ids:
            post.deliver(write_mail(player("France"), f"{signon('France')}\nset wait\nA Par-Bur", message_id=each))
        replies = post.received[player("France")]
        judge.start()
        until(lambda: len(replies) > 50 and children(judge.process.pid), "a child")
        orphans = children(judge.process.pid)
        judge.kill()
        until(lambda: not any(map(is_alive, orphans)), "the children to end")
        judge.start()
        for child in until(lambda: children(judge.process.pid), "a child"):
            os.kill(child, signal.SIGKILL)
        judge.wait_until_done(len(ids))
        judge.stop()
        answers = {(mail.message["In-Reply-To"], mail.message["Message-ID"]) for mail in replies}
        assert sorted(asked for asked, _ in answers) == sorted(ids)
        assert "ERROR" not in judge.log and "Traceback" not in judge.log
