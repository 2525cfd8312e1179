from datetime import UTC, datetime, timedelta

import pytest

from judge.mail.model import Bounce
from judge.store.database import transaction
from tests.support.office import GM
from tests.support.table import Table, address


def subjects(table, power, words):
    return [mail.subject for mail in table.mails(power) if words in mail.subject]


def test_the_first_deadline_of_a_press_game_is_doubled(office):
    table = Table(office, settings="set move clock 1080 next 47 grace 48").start()
    assert office.deadline("demo") == datetime(2027, 1, 8, 18, tzinfo=UTC)
    assert table.send("France", "").says("grace period is Mon Jan 11 2027 18:00:00 +0000")


def test_deadlines_are_in_the_games_zone(office):
    table = Table(office, settings="set zone America/New_York, no press").start()
    assert table.show()["deadline"] == "2027-01-07T23:30:00-05:00"


def test_a_phase_goes_ahead_at_its_deadline_with_what_is_on_file(table):
    table.send("France", "A Par-Bur")
    table.office.wait(seconds=(table.office.deadline("demo") - table.office.now).total_seconds() - 1)
    assert table.phase == "S1901M"
    table.office.wait(seconds=1)
    assert "A BUR" in table.show()["units"]["FRANCE"]
    results = table.last("Italy")
    assert ":: Judge: JUDG  Game: demo  Variant: Standard\n:: Deadline: F1901M Thu Jan 14" in results.text
    assert "Movement results for Spring of 1901. (demo.001)" in results.text
    assert "\nThe deadline for orders will be Thu Jan 14 2027 23:30:00 +0000.\n" in results.text


def test_complete_orders_are_processed_after_min_and_delay(table):
    table.all_hold()
    table.office.wait(hours=11.9)
    assert table.phase == "S1901M"
    table.office.wait(hours=13)
    table.all_hold()
    table.office.wait(minutes=29)
    assert table.phase == "F1901M"
    table.office.wait(minutes=1)
    assert table.phase == "S1902M"


@pytest.mark.parametrize(("holding", "releasing"), [("set wait", "set nowait"), ("A Par-Xyzzy", "")])
def test_wait_or_a_mistake_holds_the_phase(table, holding, releasing):
    table.all_hold()
    table.send("France", holding)
    table.office.wait(days=2)
    assert table.phase == "S1901M"
    table.send("France", releasing)
    table.office.wait(minutes=30)
    assert table.phase == "F1901M"


def test_wait_can_be_set_for_a_future_phase(table):
    table.send("France", "phase F1901M\nset wait")
    assert not table.send("France", "").says("You have set WAIT")
    table.pass_deadline()
    assert table.send("France", "").says("You have set WAIT")


def test_only_those_awaited_are_reminded(table):
    table.all_hold(but=["ITALY"])
    table.pass_deadline()
    assert (len(subjects(table, "Italy", "Reminder")), len(subjects(table, "France", "Reminder"))) == (1, 0)


def test_in_the_grace_period_everyone_is_told_who_is_late_and_orders_are_taken(office):
    table = Table(office, settings="set move grace 72 days SMTWTFS").start()
    table.all_hold(but=["ITALY", "TURKEY"])
    table.pass_deadline()
    office.wait(hours=50)
    assert subjects(table, "France", "Late") == ["JUDG:demo - Late Notice: IT (Italy and Turkey)"]
    assert len(subjects(table, "Italy", "You are late")) == 3
    assert table.send("Italy", "A Ven-Tyr").accepted
    office.wait(hours=22)
    assert "A TYR" in table.show()["units"]["ITALY"]


def test_without_nmr_the_game_waits_for_a_replacement(office):
    table = Table(office, settings="set no nmr").start()
    table.all_hold(but=["ITALY"])
    table.pass_deadline()
    assert not office.send("new@example.org", "signon Idemo mine").accepted
    office.wait(days=60)
    assert table.phase == "S1901M"
    assert subjects(table, "France", "Seat Open") == ["JUDG:demo - Seat Open: I (Italy)"]
    assert sum("Still Waiting" in mail.subject for mail in office.mails("gm@example.org")) == 7
    assert office.send("new@example.org", "signon Idemo mine\nA Ven H\nA Rom H\nF Nap H").says("You play Italy")
    assert table.last("France").says("new@example.org has taken over Italy")
    assert table.send("Italy", "").says("password is wrong")
    office.wait(days=1)
    assert table.phase == "S1901M"
    table.pass_deadline()
    assert table.phase == "F1901M"


def test_without_nmr_complete_but_flagged_orders_are_used(office):
    table = Table(office, settings="set no nmr, move grace 24").start()
    table.all_hold()
    table.send("Italy", "A Ven-Xyzzy")
    table.pass_deadline()
    office.wait(hours=24)
    assert table.phase == "F1901M"
    assert subjects(table, "France", "Seat Open") == []


def test_a_seat_opens_after_two_missed_moves_and_a_sign_on_keeps_it(table):
    for expected in ([], ["JUDG:demo - Seat Open: I (Italy)"]):
        table.all_hold(but=["ITALY"])
        table.pass_deadline()
        assert subjects(table, "France", "Seat Open") == expected
    assert table.office.send(address("France"), "signon Idemo grab").says("already play")
    table.send("Italy", "")
    assert table.office.send("new@example.org", "signon Idemo mine").says("password is wrong")


def test_an_absence_moves_later_deadlines_only(table):
    first = table.office.deadline("demo")
    assert table.send("France", "set absence Jan 10 to Jan 19").accepted
    assert table.office.deadline("demo") == first
    table.pass_deadline()
    assert table.show()["deadline"] == "2027-01-20T23:30:00+00:00"


def test_absences_have_limits(table):
    assert table.send("France", "set holiday Feb 1 to Mar 1").says("gone to the master")
    assert table.office.last(GM).says("France asks to be away")
    assert table.master("become France\nset absence Feb 1 to Mar 1").accepted
    assert table.send("France", "set absence Mar 13\nset absence Mar 15\nset absence Mar 17").says("3 absences ahead")
    assert not table.send("France", "set no absence Feb 14").says("Feb 01")


def test_a_pause_stops_orders_and_gives_the_time_back(table):
    office, deadline = table.office, table.office.deadline("demo")
    table.master("pause")
    assert table.send("France", "A Par-Bur\nbroadcast\nStill here").says("is paused")
    assert table.last("Italy").says("Still here")
    office.wait(days=28)
    table.master("resume")
    assert (table.phase, table.orders("France")) == ("S1901M", [])
    assert office.deadline("demo") == deadline + timedelta(days=28)


def test_manual_processing_leaves_the_phase_to_the_master(office):
    table = Table(office, settings="set manual process").start()
    office.wait(days=30)
    assert table.send("France", "A Par-Bur").accepted
    table.master("process")
    assert "A BUR" in table.show()["units"]["FRANCE"]


def test_a_game_that_fails_is_paused_and_can_be_resumed(table, monkeypatch):
    office = table.office
    table.send("France", "A Par-Bur")
    office.now = office.deadline("demo")
    with monkeypatch.context() as broken:
        broken.setattr(type(office.game("demo").rules), "advance", lambda *_: 1 / 0)
        office.desk.run_due(office.now)
    office.tick()
    assert office.last(GM).says("has paused the game")
    table.master("resume")
    table.pass_deadline()
    assert "A BUR" in table.show()["units"]["FRANCE"]


def test_a_bounce_reaches_the_master_once_and_a_forged_one_never(table):
    office = table.office
    for message_id in ("<forged@example.org>", table.last("France").message_id, table.last("France").message_id):
        with transaction(office.db):
            office.desk.host.bounced(Bounce((message_id,), "550 no such user"), office.now)
    office.tick()
    (notice,) = [mail for mail in office.mails(GM) if "Bounced" in mail.subject]
    assert notice.says(f"It went to {address('France')}. 550 no such user")


@pytest.mark.slow
def test_a_phase_whose_opening_mail_was_held_up_gets_its_full_time(table):
    office = table.office
    office.sending = False
    table.pass_deadline()
    office.wait(days=10)
    office.sending = True
    office.tick()
    office.tick()
    office.wait(hours=70)
    assert table.phase == "F1901M"
    assert table.last("France", "Deadline Adjustment").says("was held up")
    office.wait(days=4)
    assert table.phase == "S1902M"


@pytest.mark.parametrize("act", ["process", "extend 1 day", "set deadline +10d"])
def test_whatever_the_master_does_in_a_pause_there_is_time_to_order_after_it(table, act):
    table.master(f"pause\n{act}")
    table.office.now = table.office.deadline("demo") - timedelta(minutes=10)
    table.master("resume")
    assert table.office.deadline("demo") > table.office.now + timedelta(hours=70)


def test_a_player_who_returns_without_orders_is_abandoned_again(office):
    table = Table(office, settings="set no nmr").start()
    table.all_hold(but=["ITALY"])
    office.wait(days=30)
    table.send("Italy", "")
    office.wait(days=2)
    assert len(subjects(table, "France", "Seat Open")) == 2


def test_a_newcomer_gets_a_fresh_deadline_and_one_who_leaves_and_returns_does_not(table):
    deadline = table.office.deadline("demo")
    table.office.now = deadline - timedelta(minutes=5)
    table.send("France", "resign")
    table.send("France", "")
    assert table.office.deadline("demo") == deadline
    table.master("replace Italy new@example.org")
    assert table.office.deadline("demo") >= deadline + timedelta(days=3)


@pytest.mark.parametrize(("variant", "maps"), [("invasions9", 1), ("invasion-usa", 1), ("fourteenth-century", 0)])
def test_warming_up_changes_nothing(office, variant, maps):
    table = Table(office, variant=variant).start()
    table.master("force begin")
    changes = office.db.conn.total_changes
    assert len(office.desk.host.warm_up()) == maps
    assert office.db.conn.total_changes == changes
