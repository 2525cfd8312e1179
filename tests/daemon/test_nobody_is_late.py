"""Games through refusals, deferrals and bounces of their opening mails."""

from datetime import timedelta

import pytest

from judge.operator.resend import resend
from judge.store import outbox
from tests.support.office import GM, JUDGE
from tests.support.outgoing import outgoing
from tests.support.table import Table, address

pytestmark = pytest.mark.slow

FRANCE, ITALY, TURKEY = map(address, ["France", "Italy", "Turkey"])
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
QUOTA = "550 5.4.5 Tageslimit erreicht"


@pytest.fixture
def table(office):
    """In its first autumn, with phases of exactly a day. The spring's results have not left yet."""
    table = Table(office, settings="set move clock -1 next 24 days SMTWTFS").start()
    office.sending = False
    office.now = office.deadline("demo")
    office.desk.run_due(office.now)
    table.opened = office.now
    return table


@pytest.fixture
def out(table):
    with outgoing(table.office) as out:
        yield out


def told(table, out):
    return [power for power in table.powers if out.mails(address(power), "Results")]


def bounce(office, mail, answer, *, returned=None):
    """A report as RFC 3464 has it."""
    head = returned or mail.raw.decode().partition("\r\n\r\n")[0]
    raw = (
        f"From: MAILER-DAEMON@provider.example\nTo: {JUDGE}\nSubject: Notification\nDate: {office.now}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; provider.example\n\n"
        f"Final-Recipient: rfc822; {mail.message['To']}\nAction: failed\n{answer}\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{head}\n\n--b--\n"
    )
    assert office.desk.receive(raw.encode(), office.now) == "bounce"


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("MAIL", "553 5.7.1 Not your address"),
        ("RCPT", QUOTA),
        ("RCPT", "551 5.7.1 Nicht erlaubt"),
        ("RCPT", "550 Non"),
        ("RCPT", "450 4.1.2 Domain not found"),
        ("DATA", "554 Message rejected: Email address is not verified"),
        ("DATA", "552 5.3.4 Too big"),
        ("DATA", "451 Later"),
    ],
)
def test_while_the_account_is_refused_nothing_is_dropped_and_no_phase_is_played(table, out, step, answer):
    out.post.refusals[step, "*"] = answer
    for _ in range(2):
        out.tick()
    table.office.db.execute("UPDATE outbox SET attempts = 100")
    table.office.db.conn.commit()
    for _ in range(3):
        out.tick(days=4)
    assert table.phase == "F1901M"
    assert table.send("Italy", "A Ven-Tyr").says("was written before")
    out.post.refusals.clear()
    out.tick()
    assert told(table, out) == table.powers
    assert table.office.deadline("demo") == table.office.now + DAY
    assert out.says(FRANCE, "Deadline Adjustment", "was held up")
    assert (len(out.mails(GM, "Is Held")), out.mails(GM, "Bounced")) == (1, [])
    out.tick(days=1)
    assert table.phase == "S1902M"


def test_time_runs_from_the_last_awaited_seats_own_copy(table, out):
    out.post.refusals["RCPT", TURKEY] = QUOTA
    out.tick()
    out.tick(hours=30)
    assert table.send("France", "A Par-Bur").accepted
    out.post.refusals.clear()
    out.tick(days=9)
    out.tick(hours=23.9)
    assert table.phase == "F1901M"
    out.tick(hours=0.1)
    assert "A BUR" in table.show()["units"]["FRANCE"]


def test_a_late_copy_moves_the_deadline_once_and_as_soon_as_it_leaves(table, out):
    out.tick(hours=20)
    out.tick(hours=5)
    assert table.office.deadline("demo") == table.opened + timedelta(hours=44)
    assert len(out.mails(FRANCE, "Deadline Adjustment")) == 1
    table.master("set deadline +2h")
    out.tick(hours=2.1)
    assert table.phase == "S1902M"


def test_a_seat_that_has_ordered_holds_nothing(table, out):
    out.post.refusals["RCPT", TURKEY] = QUOTA
    out.tick()
    out.tick(hours=30)
    table.send("Turkey", "A Con H\nA Smy H\nF Ank H")
    out.tick(hours=1)
    assert table.phase == "S1902M"


def test_the_first_phase_is_held_too_and_keeps_its_double_time(office):
    with outgoing(office) as out:
        out.post.refusals["MAIL", "*"] = "550 No"
        table = Table(office, settings="set move clock -1 next 24 days SMTWTFS").start()
        out.tick(days=5)
        out.post.refusals.clear()
        out.tick()
    assert (table.phase, office.deadline("demo")) == ("S1901M", office.now + 2 * DAY)


@pytest.mark.parametrize(("step", "answer"), [("RCPT", "450 4.7.1 Greylisted"), ("DATA", "554 5.7.1 Unwelcome")])
def test_a_recipient_that_defers_holds_the_phase_for_three_days(table, out, step, answer):
    out.post.refusals[step, TURKEY] = answer
    out.tick()
    out.tick(table.opened + DAY)
    assert out.says(GM, "Is Held", f"Turkey's mail is being deferred. It went to {TURKEY}. {answer}")
    out.tick(table.opened + 4 * DAY - MINUTE)
    assert table.phase == "F1901M"
    out.tick(minutes=1)
    assert table.phase == "S1902M"


def test_a_recipient_that_takes_its_mail_at_last_gains_three_days_at_most(table, out):
    out.post.refusals["RCPT", TURKEY] = "450 Later"
    out.tick()
    out.post.refusals.clear()
    out.tick(days=3.5)
    assert table.office.deadline("demo") == table.opened + 4 * DAY


@pytest.mark.parametrize("answer", ["550 5.1.1 Unbekannt", "550 Sending quota is no reason here", "554 5.7.1 Denied"])
@pytest.mark.parametrize("dead", [[TURKEY], [FRANCE, TURKEY]])
def test_a_dead_address_holds_nothing_and_the_master_is_told(table, out, dead, answer):
    out.post.refusals |= {("RCPT", each): answer for each in dead}
    out.tick()
    out.tick(seconds=1)
    assert len(out.mails(GM, "Bounced")) == len(dead)
    out.tick(table.opened + DAY)
    assert table.phase == "S1902M"


@pytest.mark.parametrize("status", ["Diagnostic-Code: smtp; 550 5.4.5 Limit", "Status: 5.1.90", "Status: 5.0.0"])
@pytest.mark.parametrize("replaced", [False, True])
def test_quota_bounces_queue_the_letters_again(table, out, status, replaced):
    out.tick()
    for each in (FRANCE, ITALY, TURKEY):
        (mail,) = out.mails(each, "Results")
        head = f"Message-ID: <{len(each)}@provider.example>\nReferences: {mail.message['References']}"
        bounce(table.office, mail, status, returned=head if replaced else None)
    out.drain()
    assert len(out.mails(FRANCE, "Results")) == 1
    out.tick(hours=25)
    assert [len(out.mails(each, "Results")) for each in (FRANCE, ITALY, TURKEY, address("Russia"))] == [2, 2, 2, 1]
    assert (table.phase, table.office.deadline("demo")) == ("F1901M", table.office.now + DAY)


def test_bounces_of_dead_addresses_hold_nothing(table, out):
    out.tick()
    for each in (FRANCE, ITALY):
        bounce(table.office, out.mails(each)[0], "Status: 5.1.1")
    out.tick(days=1)
    assert (table.phase, len(out.mails(GM, "Bounced"))) == ("S1902M", 2)


def test_forging_bounces_of_ones_own_mail_gains_three_days_at_most(table, out):
    out.tick()
    for _ in range(16):
        bounce(table.office, out.mails(TURKEY, "Results")[0], f"Diagnostic-Code: smtp; {QUOTA}")
        out.tick(hours=6)
    assert table.phase == "S1902M"


def test_resent_results_are_the_same_mail_and_give_their_reader_time(table, out):
    out.tick()
    table.office.now += timedelta(hours=10)
    assert len(resend(out.config, table.opened, "Demo", TURKEY.upper())) == 1
    assert table.send("France", "A Par-Bur").accepted
    out.tick()
    first, second = out.mails(TURKEY, "Results")
    assert first.raw == second.raw
    assert table.office.deadline("demo") == table.office.now + DAY


def test_letters_are_kept_a_week_but_never_those_that_wait_nor_the_record_of_mail_taken(table, out):
    def left(days):
        table.office.desk.write(outbox.prune, table.opened + days * DAY)
        return [recipient for (recipient,) in db.execute("SELECT recipient FROM outbox WHERE letter IS NOT NULL")]

    db = table.office.db
    out.post.refusals["RCPT", TURKEY] = QUOTA
    out.tick()
    taken = db.execute("SELECT * FROM inbox").fetchall()
    assert left(4).count(FRANCE) > 1
    assert left(8).count(FRANCE) == 1  # with the copy of its batch that still waits
    out.post.refusals.clear()
    out.tick()
    assert left(8) == []
    assert db.execute("SELECT * FROM inbox").fetchall() == taken
    assert table.send("France", "A Par-Bur").accepted


def test_a_gunboat_master_who_plays_is_not_told_a_rivals_address(office):
    table = Table(office, settings="set gunboat").start(without=["ITALY"])
    office.send(GM, "signon Idemo other-secret")
    with outgoing(office) as out:
        out.post.refusals["RCPT", TURKEY] = f"450 {TURKEY} is busy"
        table.master("process")
        out.tick()
        out.tick(office.deadline("demo"))
        (notice,) = out.mails(GM, "Is Held")
    assert "Turkey" in notice.text and TURKEY not in notice.text
