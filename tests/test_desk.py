import logging
import os
import signal
import sqlite3
from datetime import timedelta
from importlib import import_module

import pytest

from judge.core.errors import JudgeError
from judge.desk import Arrival, Desk
from judge.desk import mail_in as desk_module
from judge.mail.incoming import MAX_BYTES, read_mail
from judge.store import inbox
from judge.store.database import open_database
from judge.store.inbox import Fate
from tests.support.office import GM, Office
from tests.support.postoffices import write_mail
from tests.support.table import Table, address, password

FRANCE = address("France")
SIGNON = f"signon Fdemo {password('France')}"
OPERATOR = "operator@example.org"


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "var", operator=OPERATOR, mails_per_hour=5)
    yield office
    office.db.close()


def take(office, raw, **span):
    """Hand a mail in, that much later. Returns its fate and the letters that it brought about."""
    office.now += timedelta(**span)
    fate, before = office.desk.receive(raw, office.now), len(office.sent)
    office.tick()
    return fate, office.sent[before:]


def orders(text):
    return write_mail(FRANCE, f"{SIGNON}\n{text}")


def undated(text):
    return f"From: {FRANCE}\r\n\r\n{SIGNON}\r\n{text}\r\n".encode()


def arrivals(office, *raws, first_uid=1):
    return [Arrival(raw, len(raw), office.now, uid) for uid, raw in enumerate(raws, first_uid)]


def hand_in(office, place, batch):
    while place.uid < batch[-1].uid:
        place = office.desk.receive_batch(place, batch, batch[-1].uid, office.now)
    return place


def test_a_mail_delivered_again_has_no_effect_and_no_answer(office, table):
    first = orders("A Par-Bur")
    take(office, first)
    take(office, orders("A Par-Pic"))
    assert take(office, b"Received: from a second try\r\n" + first, hours=2) == (None, [])
    assert table.orders("France") == ["A PAR - PIC"]


def test_two_mails_with_one_message_id_both_count(office, table):
    for order in ("A Par-Bur", "A Mar-Spa"):
        take(office, write_mail(FRANCE, f"{SIGNON}\n{order}", message_id="<same@example.org>"))
    assert table.orders("France") == ["A MAR - SPA", "A PAR - BUR"]


def test_an_undated_mail_is_a_repeat_only_straight_after_itself(office, table):
    assert take(office, undated("A Par-Bur"))[0] is Fate.ANSWERED
    assert take(office, undated("A Par-Bur"), seconds=30)[0] is None
    take(office, undated("A Par-Pic"))
    take(office, undated("A Par-Bur"))
    assert table.orders("France") == ["A PAR - BUR"]
    assert take(office, undated("A Par-Bur"), hours=1)[0] is Fate.ANSWERED


@pytest.mark.parametrize("how", [{"uidvalidity": 2}, {"uidvalidity": 1, "rewound": True}])
def test_a_renumbered_mailbox_is_read_again_and_only_new_mail_counts(office, table, how):
    old = orders("A Par-Bur"), orders("A Par-Pic")
    hand_in(office, office.desk.open_mailbox("box", 1, office.now), arrivals(office, *old, first_uid=7))
    place = office.desk.open_mailbox("box", now=office.now, **how)
    assert place.uid == 0
    hand_in(office, place, arrivals(office, old[0], orders("A Mar-Spa")))
    assert table.orders("France") == ["A MAR - SPA", "A PAR - PIC"]


def test_undated_mail_is_known_again_after_a_renumbering(office, table):
    old = undated("A Par-Bur"), undated("A Par-Pic")
    hand_in(office, office.desk.open_mailbox("box", 1, office.now), arrivals(office, *old))
    hand_in(office, office.desk.open_mailbox("box", 2, office.now), arrivals(office, old[0]))
    assert table.orders("France") == ["A PAR - PIC"]


def test_a_reader_with_an_old_place_takes_nothing_twice(office, table):
    stale = office.desk.open_mailbox("box", 1, office.now)
    batch = arrivals(office, undated("A Par-Bur"), undated("A Par-Pic"))
    hand_in(office, stale, batch)
    assert hand_in(office, stale, batch[:1]).uid == 2
    assert table.orders("France") == ["A PAR - PIC"]
    office.desk.open_mailbox("box", 2, office.now)
    with pytest.raises(JudgeError, match="renumbered"):
        hand_in(office, stale, batch)


def test_a_mailbox_under_a_new_name_is_read_from_the_last_mail_taken(office):
    first = office.desk.open_mailbox("old", 1, office.now)
    assert first.since == office.now - timedelta(days=1)
    hand_in(office, first, arrivals(office, write_mail(FRANCE, "help")))
    assert office.desk.open_mailbox("new", 1, office.now + timedelta(days=5)).since == office.now


def test_a_robot_is_neither_obeyed_nor_answered(office, table):
    assert take(office, b"Auto-Submitted: auto-replied\r\n" + orders("A Par-Bur")) == (Fate.IGNORED, [])
    assert table.orders("France") == []


def test_a_bounce_reaches_the_master(office, table):
    report = write_mail("mailer-daemon@example.org", f"No such user.\nMessage-ID: {table.last('France').message_id}")
    fate, (notice,) = take(office, report)
    assert (fate, notice.to) == (Fate.BOUNCE, GM)


def test_an_oversize_mail_is_refused_from_its_beginning(office, table):
    assert office.desk.receive(orders("A Par-Bur"), office.now, size=MAX_BYTES + 1) is Fate.REFUSED
    office.tick()
    assert office.last(FRANCE).says("without attachments")
    assert table.orders("France") == []


def test_a_sender_over_the_limit_is_told_once_and_heard_again_an_hour_later(office):
    taken = [take(office, write_mail(FRANCE, "list"), seconds=1) for _ in range(9)]
    assert [fate for fate, _ in taken] == [Fate.ANSWERED] * 5 + [Fate.WARNED] + [Fate.DROPPED] * 3
    assert [len(letters) for _, letters in taken] == [1] * 6 + [0] * 3
    assert office.last(FRANCE).says("at most 5 mails an hour")
    assert take(office, write_mail(GM, "list"))[0] is Fate.ANSWERED
    assert take(office, write_mail(FRANCE, "list"), hours=1)[0] is Fate.ANSWERED


def test_a_backlog_after_an_outage_is_not_a_flood(office):
    for hours in range(12, 0, -1):
        arrived = office.now - timedelta(hours=hours)
        assert office.desk.receive(write_mail(FRANCE, "list"), office.now, arrived=arrived) is Fate.ANSWERED


def failing_after(work, error, when=lambda *_: True):
    def fail(*arguments):
        work(*arguments)
        if when(*arguments):
            raise error

    return fail


@pytest.mark.parametrize("where", ["reader", "host"])
def test_a_mail_that_makes_the_code_fail_is_set_aside_and_the_next_is_taken(office, table, monkeypatch, caplog, where):
    caplog.set_level(logging.INFO)
    error = KeyError(f"lost {password('France').upper()} near\n{password('France')}")
    owner, name = (desk_module, "read_mail") if where == "reader" else (office.desk.host, "receive")
    work = getattr(owner, name)

    def poisoned(mail, *rest, **options):
        result = work(mail, *rest)
        if "Par-Bur" in str(mail):
            raise error
        return result

    monkeypatch.setattr(owner, name, poisoned)
    poison, before = orders("A Par-Bur"), len(office.sent)
    hand_in(office, office.desk.open_mailbox("box", 9, office.now), arrivals(office, poison, orders("A Mar-Spa")))
    office.tick()

    assert table.orders("France") == ["A MAR - SPA"]
    told, alarm, _ = office.sent[before:]
    assert (told.to, told.subject, alarm.to) == (FRANCE, "Your mail was set aside", OPERATOR)
    assert alarm.says("box, UIDVALIDITY 9, UID 1") and alarm.says("KeyError")
    everything = "\n".join([*office.db.conn.iterdump(), caplog.text, told.text, alarm.text]).lower()
    assert "ecnarf" not in everything

    monkeypatch.undo()
    assert take(office, poison)[0] is Fate.ANSWERED  # the operator's second try, once the fault is mended
    assert inbox.set_aside(office.db) == []


@pytest.mark.parametrize("header", ["Subject: =?utf-7?Q?+2AA-?=", "Content-Type: text/html; charset=utf-7"])
def test_half_a_character_costs_no_order(office, table, header):
    raw = f"From: {FRANCE}\n{header}\n\n{SIGNON}\nA Par-Bur\n+2AA-\n"
    if "html" in header:
        raw = raw.replace(SIGNON, f"<pre>{SIGNON}")
    assert take(office, raw.encode())[0] is Fate.ANSWERED
    assert table.orders("France") == ["A PAR - BUR"]


def test_a_mail_whose_header_cannot_be_read_is_set_aside_once_and_the_next_is_taken(office, table, monkeypatch):
    def decode_words(value):
        if value == "fatal":
            raise ValueError
        return value

    monkeypatch.setattr(import_module("judge.mail.incoming.envelope"), "decode_words", decode_words)
    batch = arrivals(office, write_mail(FRANCE, "list", "fatal"), orders("A Par-Bur"))
    for uidvalidity in (1, 2):
        hand_in(office, office.desk.open_mailbox("inbox", uidvalidity, office.now), batch)
    assert (len(inbox.set_aside(office.db)), table.orders("France")) == (1, ["A PAR - BUR"])


def test_a_failure_that_quotes_half_a_character_is_recorded(office, monkeypatch):
    def receive(*_, **__):
        raise ValueError("\ud800")

    monkeypatch.setattr(office.desk.host, "receive", receive)
    assert take(office, write_mail(FRANCE, "list"))[0] is Fate.SET_ASIDE


def test_a_failure_to_write_the_apology_blocks_nothing(office, monkeypatch):
    for name in ("receive", "tell"):
        monkeypatch.setattr(office.desk.host, name, failing_after(lambda *_, **__: None, ValueError()))
    assert take(office, write_mail(FRANCE, "list")) == (Fate.SET_ASIDE, [])


@pytest.mark.slow
def test_a_full_disk_is_not_the_fault_of_the_mail(office, table):
    place = office.desk.open_mailbox("box", 1, office.now)
    batch = arrivals(office, orders(f"A Par-Bur\nbroadcast\n{'Peace in our time. ' * 400}"))
    office.db.execute("VACUUM")
    office.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        hand_in(office, place, batch)
    assert (inbox.bookmark(office.db, "box").uid, inbox.set_aside(office.db), table.orders("France")) == (0, [], [])
    office.db.execute("PRAGMA max_page_count = 1000000")
    hand_in(office, place, batch)
    assert table.orders("France") == ["A PAR - BUR"]


def test_a_locked_database_is_not_the_fault_of_the_mail(office, table):
    other, mail = open_database(office.config.data), orders("A Par-Bur")
    other.execute("BEGIN IMMEDIATE")
    office.db.execute("PRAGMA busy_timeout = 0")
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        take(office, mail)
    other.close()
    assert take(office, mail)[0] is Fate.ANSWERED


def test_a_game_that_fails_at_its_deadline_is_halted_and_the_others_go_on(office, table, monkeypatch):
    office.wait(hours=2)
    other = Table(office, "other").start()
    run = failing_after(office.desk.host.run, ZeroDivisionError(), when=lambda name, *_: name == "demo")
    monkeypatch.setattr(office.desk.host, "run", run)
    office.now = office.deadline("other")
    office.desk.run_due(office.now)
    office.tick()
    assert (table.phase, other.phase) == ("S1901M", "F1901M")
    assert "paused" in office.last(OPERATOR).subject
    assert office.desk.due(office.now + timedelta(days=99)) == ["other"]


def test_no_deadline_is_run_before_the_mail_has_been_read_up_to_it(office, table):
    deadline = office.deadline("demo")
    office.desk.run_due(deadline + timedelta(days=3), read_until=deadline - timedelta(seconds=1))
    assert table.phase == "S1901M"


def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)


def exhaust_memory(*_, **__):
    raise MemoryError


def in_a_process_of_its_own(office, method, failure, work):
    if not (child := os.fork()):
        try:
            desk = Desk(open_database(office.config.data), office.config)
            setattr(desk.host, method, failure)
            work(desk)
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


@pytest.mark.slow
@pytest.mark.parametrize("failure", [die, exhaust_memory])
@pytest.mark.parametrize(("pause", "tries"), [(180, 3), (0, 12)])
def test_a_mail_that_is_fatal_is_not_tried_for_ever(office, table, failure, pause, tries):
    raw, ended_well = orders("A Par-Bur"), []
    for _ in range(tries + 1):
        office.now += timedelta(seconds=pause)
        ended_well.append(in_a_process_of_its_own(office, "receive", failure, lambda d: d.receive(raw, office.now)))
    assert ended_well == [False] * tries + [True]
    office.tick()
    assert office.last(FRANCE).subject == "Your mail was set aside" and office.last(OPERATOR).says("out of memory")


def test_a_deadline_that_is_fatal_halts_its_game(office, table):
    office.now = office.deadline("demo")
    for _ in range(4):
        office.now += timedelta(minutes=3)
        in_a_process_of_its_own(office, "run", die, lambda desk: desk.run_due(office.now))
    office.tick()
    assert table.phase == "S1901M" and "paused" in office.last(OPERATOR).subject


def test_a_backlog_goes_on_from_the_stored_game_whatever_became_of_the_last_mail(office, table, monkeypatch):
    def obey(text, desk=office.desk):
        mail = read_mail(orders(text), office.config.address).mail
        desk.host.receive(mail, office.now, office.now, hurried=True)

    def undone(_):
        obey("A Mar-Spa")
        raise OSError

    office.desk.write(lambda _: obey("A Par-Bur"))
    with monkeypatch.context() as patch:
        patch.delattr("judge.host.storage.game_from_row")  # so it cannot be loaded again
        office.desk.write(lambda _: obey("F Bre-MAO"))
    with pytest.raises(OSError):
        office.desk.write(undone)
    office.desk.write(lambda _: obey("set wait"))
    office.desk.write(lambda _: obey("A Par-Pic", Desk(office.db, office.config)))
    office.desk.write(lambda _: obey("set no wait"))
    assert table.orders("France") == ["A PAR - PIC", "F BRE - MAO"]
