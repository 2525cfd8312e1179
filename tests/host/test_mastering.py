from datetime import timedelta

import pytest

from tests.support.office import GM
from tests.support.table import Table, address, password

NEWCOMER = "newcomer@example.org"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("act", "news"),
    [
        ("set deadline Jan 20 18:00", "to Wed Jan 20 2027 18:00:00 +0000"),
        ("extend 2 days", "to Wed Jan 13 2027 23:30:00 +0000"),
        ("set grace Jan 25", "end of the grace period"),
        ("set start Jan 6", "runs until"),
        ("pause", "has paused"),
        ("process", "The master had S1901M processed"),
        ("process\nrollback", "rolled 'demo' back"),
        ("eject Italy", "has ejected"),
        (f"replace Italy {NEWCOMER}", "has taken over Italy"),
        ("dummy Italy", "A dummy has taken over"),
        ("become Italy\nA Ven-Tyr", "has entered orders for Italy"),
        ("edit remove A Ven", "Venice"),
        ("set centers 20", "20"),
        ("set no nmr", "wait for missing orders"),
        ("terminate", "The master ended it"),
    ],
)
def test_each_act_is_announced_and_kept(table, act, news):
    before = len(table.mails("France"))
    assert table.master(act).accepted
    assert any(mail.says(news) for mail in table.mails("France")[before:])
    assert table.office.send(NEWCOMER, "history demo").says(news)


@pytest.mark.parametrize("line", ["edit remove A Ven", "set centers 3", "Italy: A Ven-Tyr"])
def test_a_player_cannot_use_the_games_own_master_lines(table, line):
    before = table.show()
    table.send("France", line)
    assert table.show() == before
    assert table.send("Italy", "list").text.count("18") == table.send("Turkey", "list").text.count("18")


@pytest.mark.parametrize(
    ("named", "phase"), [("S1901M", "F1901M"), ("Spring 1901 Movement", "F1901M"), ("F1901M", "S1901M")]
)
def test_process_acts_only_on_the_phase_it_names(table, named, phase):
    table.master(f"process {named}")
    assert table.phase == phase


def test_a_rollback_restores_the_orders_and_wants_them_confirmed(table):
    office = table.office
    table.all_hold()
    table.send("France", "A Par-Bur")
    for _ in range(3):
        table.master("process")
    later, deadline = table.last("Germany"), office.deadline("demo")
    table.master("rollback 1")
    assert (table.phase, office.deadline("demo")) == ("S1901M", deadline)
    assert table.last("France").says("Paris -> Burgundy")
    assert not table.last("Germany").says("Paris -> Burgundy")
    assert not office.reply(later, "A Mun-Bur").accepted
    office.wait(days=1)
    assert table.phase == "S1901M"
    for power in table.powers:
        office.reply(table.last(power, "Rollback"), "OK")
    office.wait(minutes=30)
    assert table.last("Italy").says("(demo.001)")


def test_a_later_deadline_drags_the_grace_and_an_earlier_one_does_not(office):
    table = Table(office, settings="set move grace 24").start()
    table.master("set deadline Jan 13")
    table.master("set deadline Jan 6")
    clock = office.game("demo").times
    assert clock.grace - clock.deadline == timedelta(days=8)


def test_an_earlier_deadline_makes_no_grace_where_there_was_none(table):
    table.master("set deadline +2h")
    table.office.wait(hours=2)
    assert table.phase == "F1901M"


def test_a_replacement_plays_by_reply_and_the_old_player_is_out(table):
    table.send("Italy", "A Ven-Tyr")
    table.master(f"replace Italy with {NEWCOMER}")
    assert table.last("Italy").says("to another player")
    assert not table.office.send(NEWCOMER, "signon Idemo guess").accepted
    table.office.reply(table.office.last(NEWCOMER, "Welcome"), "A Rom-Ven\nset password Mine4")
    assert table.orders("Italy") == ["A ROM - VEN", "A VEN - TYR"]
    assert table.office.send(NEWCOMER, "signon demo Mine4").accepted
    assert not table.send("Italy", "").accepted
    assert table.master("summary").says(f"Italy: {address('Italy')} left in S1901M")


def test_an_ejected_player_cannot_take_the_seat_back(table):
    table.master("eject I")
    assert table.send("Italy", "").says("has removed this address")
    assert table.office.send(NEWCOMER, "takeover italy@demo pw").accepted


def test_resigning_and_terminating_can_be_undone(table):
    table.office.send(address("Italy"), f"resign Idemo {password('Italy')}")
    assert table.last("France").says("its player has resigned")
    table.master("terminate")
    table.master("resume\nreinstate Italy")
    assert table.send("Italy", "A Ven-Tyr").accepted
    table.pass_deadline()
    assert "A TYR" in table.show()["units"]["ITALY"]


def test_force_begin_leaves_empty_seats_open(office):
    table = Table(office).start(without=["ITALY"])
    table.master("force begin")
    assert table.master("list").says("Open to takeover: Italy")
    assert table.send("Italy", "A Ven-Tyr").accepted


def test_manual_start(office):
    table = Table(office, settings="set manual start").start()
    assert table.phase == "forming"
    table.master("set auto start")
    assert table.phase == "S1901M"


def test_dummies_order_for_themselves(office):
    table = Table(office, settings="\n".join(f"dummy {letter}" for letter in "AEGIRT"))
    table.send("France", "A Par H\nA Mar H\nF Bre H")
    office.wait(hours=12)
    assert table.phase != "S1901M"
    assert table.show()["units"]["TURKEY"] != ["A CON", "A SMY", "F ANK"]


def test_seats_cannot_become_fewer_than_the_players(office):
    table = Table(office, variant="invasions")
    for power in table.powers[:10]:
        table.send(power, "")
    assert table.master("set players 9").says("9 seats for 10 players")
    assert table.master("set variant standard").says("7 seats for 10 players")


def test_the_master_sees_all_orders_and_can_predict(table):
    table.send("France", "A Par-Bur")
    table.send("Germany", "A Mun-Bur")
    assert table.master("").says("Munich -> Burgundy")
    assert table.master("predict").says("(*bounce*)")
    assert table.phase == "S1901M"


def test_a_master_who_plays_is_announced_and_sees_no_other_orders(office):
    table = Table(office, settings="set all press")
    office.send(GM, "signon Idemo Own6")
    table.start(without=["ITALY"])
    assert table.last("France", "Starting").says("The master also plays")
    table.send("France", "A Par-Gas\npress to G\nEntre nous")
    for text in (
        "",
        "list",
        "predict",
        "become France",
        "become France\nF Bre H",
        "process F1999M",
        "map",
        "try\nA Mun H",
    ):
        table.master(text)
    assert table.master(f"become France\nset address {GM}").says("only orders")
    assert table.master(f"replace France {GM}").says("already play")
    assert not any(
        "Gascony" in mail.text or "GAS" in str(mail.scene) or "Entre nous" in mail.text for mail in office.mails(GM)[4:]
    )
    assert table.orders("France") == ["A PAR - GAS", "F BRE H"]


def test_a_game_keeps_a_master(table):
    assert table.master("resign").says("needs a master")
    table.office.send(NEWCOMER, "observe demo pw")
    table.master(f"promote {NEWCOMER}\nresign")
    assert table.office.send(NEWCOMER, "signon Mdemo pw\npause").accepted
    assert not table.master("resume").accepted


def test_a_master_who_plays_stays_blind_after_a_change_of_address(office):
    table = Table(office, settings="seat Turkey Sultan")
    office.send(GM, "signon Idemo Own6")
    table.start(without=["ITALY", "TURKEY"])
    office.send(GM, f"signon Idemo Own6\nset address {NEWCOMER}")
    assert table.send("France", "A Par-Gas\npress to Turkey\nEntre nous").says("another player's hands")
    assert not table.master("predict").says("Gascony")


def test_a_player_cannot_make_the_master_seem_to_play(table):
    assert table.send("Italy", f"set address {address('Italy')}, {GM}").says("the master's address")
    assert table.master("predict").accepted


def test_a_replacement_does_not_hold_up_a_game_whose_turns_run_at_once(office):
    table = Table(office, variant="invasion-usa").start()
    table.master(f"replace USA {NEWCOMER}")
    phase, now = table.phase, office.now
    table.play()
    assert (table.phase != phase, office.now) == (True, now)
