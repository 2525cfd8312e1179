"""No player gains time, freezes a game or undoes the master's act, and no stranger learns what is hidden."""

from datetime import timedelta

import pytest

from tests.support.office import GM, Office
from tests.support.table import Table, address

STRANGER = "stranger@example.net"


def near_the_deadline(table):
    deadline = table.office.deadline("demo")
    table.office.wait(seconds=(deadline - table.office.now).total_seconds() - 300)
    return deadline


@pytest.mark.parametrize("moved_to", ["france.player@example.org, spare@example.net", "spare@example.net"])
def test_resigning_and_coming_back_gains_no_time(table, moved_to):
    deadline = near_the_deadline(table)
    table.send("FRANCE", f"set address {moved_to}\nresign")
    assert table.send("FRANCE", "").says("Signed on as France")
    assert table.office.deadline("demo") == deadline


def test_nor_does_coming_back_a_phase_later(table):
    table.send("FRANCE", "resign")
    table.pass_deadline()
    deadline = near_the_deadline(table)
    assert table.send("FRANCE", "").says("Signed on as France")
    assert table.office.deadline("demo") == deadline


def test_takeovers_move_the_deadline_once_in_a_phase_and_the_master_as_often_as_need_be(office, table):
    first = near_the_deadline(table)
    table.send("FRANCE", "resign")
    office.send("one@example.net", "takeover Fdemo pw")
    second = near_the_deadline(table)
    office.send("one@example.net", "signon demo pw\nresign")
    assert office.send("two@example.net", "takeover Fdemo pw").says("Signed on as France")
    assert first < second == office.deadline("demo")
    table.master("replace France three@example.net")
    assert office.deadline("demo") > second


def test_that_once_outlasts_a_fresh_clock_and_not_the_phase(office, table):
    def moves_deadline(power):
        deadline = near_the_deadline(table)
        table.send(power, "resign")
        office.send(f"{power}@example.net", f"takeover {power}@demo pw")
        return office.deadline("demo") > deadline

    assert moves_deadline("FRANCE")
    table.master("terminate\nresume")
    assert not moves_deadline("ITALY")
    table.pass_deadline()
    assert moves_deadline("RUSSIA")


def test_a_takeover_keeps_the_start_and_the_grace_that_the_master_set(office, table):
    table.master("set start Jan 11 12:00\nset grace Feb 20")
    before = office.game("demo").times
    table.send("FRANCE", "resign")
    office.send(STRANGER, "takeover Fdemo pw")
    after = office.game("demo").times
    assert (after.start, after.grace) == (before.start, before.grace)


def test_an_ejected_player_cannot_come_back_from_an_earlier_address(table):
    table.send("FRANCE", "set address spare@example.net")
    table.master("eject France")
    assert table.send("FRANCE", "").says("only the master can let it back")


@pytest.fixture
def abandoned(office):
    table = Table(office, settings="set no nmr").start()
    table.all_hold(but=["FRANCE"])
    office.wait(days=30)
    assert office.game("demo").player_of("FRANCE").open
    return table


@pytest.mark.slow
@pytest.mark.parametrize("mails", [["resign", ""], [""]])
def test_an_abandoned_seat_is_kept_for_one_day_and_then_only_by_orders(office, abandoned, mails):
    for text in mails:
        abandoned.send("FRANCE", text)
    assert not office.game("demo").player_of("FRANCE").open
    office.wait(hours=25)
    for text in mails:
        abandoned.send("FRANCE", text)
    office.wait(minutes=1)
    assert office.game("demo").player_of("FRANCE").open
    assert abandoned.send("FRANCE", "all hold").accepted
    assert not office.game("demo").player_of("FRANCE").open
    office.wait(hours=1)
    assert abandoned.phase == "F1901M"


@pytest.mark.parametrize(
    "first, second, granted",
    [
        ("Jan 15 to Jan 29", "Jan 30 to Feb 13", False),
        ("Jan 30 to Feb 13", "Jan 15 to Jan 29", False),
        ("Jan 15 to Jan 29", "Feb 2 to Feb 3", False),
        ("Jan 15 to Jan 20", "Jan 22 to Jan 29", True),
        ("Jan 15 to Jan 29", "Feb 6 to Feb 20", True),
    ],
)
def test_absences_less_than_a_week_apart_count_as_one(table, first, second, granted):
    assert table.send("FRANCE", f"set absence {first}").says("No later deadline")
    reply = table.send("FRANCE", f"set absence {second}")
    assert reply.says("No later deadline" if granted else "it has gone to the master")
    assert table.master(f"become France\nset absence {second}").says("No later deadline")


@pytest.mark.parametrize("trick", [["set no absence Jan 20"], ["resign", ""], []])
def test_an_absence_that_has_moved_a_deadline_goes_on_counting(office, table, trick):
    table.send("FRANCE", "set absence Jan 14 to Jan 28")
    table.pass_deadline()
    assert office.deadline("demo") - office.now > timedelta(days=14)
    if not trick:
        table.pass_deadline()
    for text in trick:
        assert table.send("FRANCE", text).accepted
    assert table.send("FRANCE", "set absence Feb 1 to Feb 12").says("it has gone to the master")


def test_an_absence_cancelled_in_time_does_not_count(table):
    reply = table.send("FRANCE", "set absence Feb 1 to Feb 14\nset no absence Feb 1\nset absence Feb 8 to Feb 21")
    assert reply.accepted
    assert not reply.says("gone to the master")


def test_a_seat_left_in_a_game_terminated_while_forming_is_simply_free(office):
    table = Table(office)
    table.send("FRANCE", "")
    table.master("terminate")
    table.send("FRANCE", "resign")
    assert table.master("resume").says("needs 7 more players")


@pytest.mark.parametrize("variant, order", [("invasion-usa", "GO"), ("standard", "A Par-Bur")])
def test_a_game_terminated_while_forming_takes_no_orders(office, variant, order):
    table = Table(office, variant=variant)
    office.send(STRANGER, "signon ?demo pw")
    table.master("terminate")
    assert office.send(STRANGER, f"signon demo pw\n{order}").says("takes no orders")


def test_a_relay_ends_only_when_its_own_reader_leaves(office, table):
    office.send("host@example.org", "observe demo pw")
    table.master("relay host@example.org bbcode")
    office.send(STRANGER, f"observe demo pw\nset address {STRANGER}, host@example.org\nresign")
    assert office.game("demo").relays
    office.send("host@example.org", "signon demo pw\nresign")
    assert not office.game("demo").relays


@pytest.mark.parametrize("line", ["set no observer press", "silence observers", "SET OBSERVER NONE", "set no observer"])
def test_the_master_can_silence_observers(office, table, line):
    assert table.master(line).says("Observers may write only to the master")
    for heading in "broadcast", "press to France":
        assert office.send(STRANGER, f"observe demo pw\n{heading}\nBuy now").says("may write only to the master")
    assert office.send(STRANGER, "signon demo pw\npress to M\nSorry").accepted
    assert office.last(GM).says("Sorry")
    assert not any(mail.says("Buy now") for mail in table.mails("FRANCE"))
    table.master("set observer any")
    assert office.send(STRANGER, "signon demo pw\nbroadcast\nThanks").accepted


@pytest.mark.slow
@pytest.mark.parametrize("probe", ["signon Fdemo wrong", "resign Fdemo wrong", "signon demo wrong"])
def test_a_forged_guess_does_not_show_who_holds_a_gunboat_seat(tmp_path, probe):
    def replies(suspect):
        office = Office(tmp_path / suspect)
        Table(office, variant="standard gunboat").start()
        for number in range(19):
            office.send(f"guesser{number // 5}@example.net", "signon Fdemo wrong")
        office.send(suspect, probe)
        text = office.send(STRANGER, "signon Fdemo wrong").text
        office.db.close()
        return text

    assert replies(address("FRANCE")) == replies(address("ENGLAND")) == replies("nobody@example.net")


def test_a_stranger_hears_the_same_of_a_private_game_whatever_the_question(office, table):
    table.master("set key sesame\neject Italy")
    lines = ["signon demo x", "signon Fdemo x", "signon Idemo x", "signon Zdemo x", "signon huns@demo x", "join demo x"]
    answers = set()
    for number, line in enumerate([*lines, "signon Odemo x", "resign Fdemo x", "signon Idemo x wrong"]):
        text = office.send(f"stranger{number}@example.net", line).text
        answers.add(text.split("\n", 2)[2])
    answer, *others = answers
    assert not others, answers
    assert "'demo' is private" in answer
    assert office.send(STRANGER, "takeover Idemo pw sesame").says("Signed on as Italy")
    assert office.send(address("FRANCE"), "signon demo typo").says("That password is wrong")
