"""The order in which mail leaves, and what may hold it up."""

import asyncio
import itertools

import pytest

from judge.mail.model import Letter
from judge.store import outbox
from judge.store.outbox import Priority
from tests.support.office import GM
from tests.support.outgoing import outgoing
from tests.support.table import Table, address

A, B, C = (f"{name}@players.example" for name in "abc")
_serial = itertools.count()


def queue(office, to, subject="", game=None, priority=Priority.ORDINARY):
    letter = Letter(to, subject, "Text.\n", f"<{next(_serial)}@example.org>")
    office.desk.write(outbox.queue, letter, office.now, game=game, priority=priority)


def subjects(out, to):
    return [mail.subject for mail in out.mails(to)]


@pytest.mark.parametrize("sends_per_minute", [0, 60_000])
def test_press_goes_last_and_games_take_turns(office, sends_per_minute):
    for name in ("big", "small"):
        for number in range(3):
            queue(office, A, f"{name} press {number}", name, Priority.PRESS)
    for number in range(3):
        queue(office, A, f"big {number}", "big", Priority.RESULTS)
    queue(office, A, "small 0", "small")
    with outgoing(office, sends_per_minute=sends_per_minute) as out:
        out.drain()
    assert subjects(out, A)[:4] == ["big 0", "small 0", "big 1", "big 2"]
    games = [subject.split()[0] for subject in subjects(out, A)[4:]]
    assert games in (["big", "small"] * 3, ["small", "big"] * 3)


def test_a_reply_overtakes_the_press_of_its_own_game(table):
    with outgoing(table.office) as out:
        table.send("Italy", "broadcast\nHello\nendpress\npress to F\nPsst\nendpress")
        table.send("France", "A Par-Bur")
        out.drain()
    assert [subject.startswith("Re:") for subject in subjects(out, address("France"))] == [True, False, False]


@pytest.mark.slow
def test_the_days_allowance_keeps_room_for_results(office):
    table = Table(office).start()
    office.wait(days=2)
    with outgoing(office, sends_per_day=60) as out:

        def sent():
            return sum(map(len, out.post.received.values()))

        table.send("Italy", "broadcast\nHello\nendpress\n" * 9)
        out.drain()
        assert sent() == 60 - 2 * 8 - 6
        office.send("stranger@example.org", "list")
        table.send("France", "A Par-Bur")
        out.drain()
        assert (out.mails("stranger@example.org"), len(out.mails(address("France"), "Re:"))) == ([], 1)
        for _ in range(3):
            table.master("process")
            out.tick(minutes=1)
        assert (len(out.mails(address("Turkey"), "Results")), sent()) == (2, 60)
        out.tick(hours=24)
        assert (len(out.mails(address("Turkey"), "Results")), outbox.count_waiting(office.db)) == (3, 0)
        assert len(out.mails(GM, "Broadcast")) == 9


@pytest.mark.slow
def test_a_hanging_recipient_holds_up_nobody_and_gets_each_mail_once(office, monkeypatch):
    monkeypatch.setattr("judge.daemon.mail_sender._SLOW_SECONDS", 0.2)
    for to, subject in [(A, "1"), (B, "2"), (A, "3")]:
        queue(office, to, subject)

    async def run():
        draining = asyncio.create_task(out.sender.drain())
        await asyncio.to_thread(out.post.wait_for, B)
        await out.db_thread.do(queue, office, C, "queued meanwhile")
        await asyncio.to_thread(out.post.wait_for, C)
        assert subjects(out, A) == []
        out.post.refusals.clear()
        await draining

    with outgoing(office) as out:
        out.post.refusals["RCPT", A] = "hang"
        out.runner.run(run())
    assert (subjects(out, A), subjects(out, B)) == (["1", "3"], ["2"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("step", "refused", "answer", "kept"),
    [
        ("RCPT", [A, B], "550 Non", True),  # a relay that still takes mail for the judge's own domain
        ("RCPT", [A], "550 Non", False),
        ("DATA", [A, B], "554 Non", True),
        ("DATA", [A, B], "554 5.2.2 Mailbox full", True),  # the judge's own
        ("DATA", [A], "552 5.3.4 Too big", False),
    ],
)
def test_a_lone_letter_is_given_up_only_on_evidence(office, step, refused, answer, kept):
    with outgoing(office) as out:
        queue(office, B)
        queue(office, GM)
        out.drain()
        out.post.refusals |= {(step, each): answer for each in refused}
        office.now += outbox.KEPT / 2
        queue(office, A)
        for _ in range(25):
            out.tick(hours=12)
        assert len(out.mails(B)) == 1  # asking about it sent it nothing
    assert outbox.count_waiting(office.db) == kept


def test_a_text_that_is_refused_for_everyone_is_given_up_only_while_other_mail_leaves(office):
    with outgoing(office) as out:
        for to in (A, B):
            out.post.refusals["DATA", to] = "554 5.7.1 Spam"
            queue(office, to)
        for _ in range(21):
            out.tick(hours=12)
        assert outbox.count_waiting(office.db) == 2
        queue(office, C)
        out.tick()
        out.tick(minutes=15)
    assert (len(out.mails(C)), outbox.count_waiting(office.db)) == (1, 0)


def test_a_refused_account_does_not_offer_its_whole_queue(office):
    for number in range(40):
        queue(office, f"{number}@players.example")
    with outgoing(office) as out:
        out.post.refusals["RCPT", "*"] = "550 5.4.5 Quota"
        out.drain()
    assert (len(out.post.refused), outbox.count_waiting(office.db)) == (10, 40)
