import pytest

from tests.support.table import Table


def vote(table, text, powers=None):
    for power in powers or table.powers:
        assert table.send(power, text).accepted


def test_a_draw_needs_every_survivor_in_the_same_phase(table):
    vote(table, "set draw", table.powers[1:])
    table.pass_deadline()
    vote(table, "set draw", table.powers[:-1])
    table.send("France", "set no draw")
    vote(table, "set draw", table.powers[-1:])
    assert table.show()["stage"] == "running"
    table.send("France", "set draw")
    assert table.last("Italy").subject == "JUDG:demo - Draw Declared: 7 powers"
    assert table.send("Italy", "A Ven-Tyr").says("The game is over")


def test_only_the_largest_power_can_be_conceded_to(table):
    assert table.send("France", "set concede T").says("only it can be conceded to: Russia")
    vote(table, "set conc R", [power for power in table.powers if power != "RUSSIA"])
    assert table.last("Russia").subject == "JUDG:demo - Victory: Russia"


@pytest.mark.parametrize(("french", "ending"), [("AE", "Austria and England"), ("AEF", None), ("E", None)])
def test_without_dias_the_largest_set_that_all_approve_draws(office, french, ending):
    table = Table(office, settings="set no dias").start()
    vote(table, "set draw AEF", ["GERMANY", "ITALY", "RUSSIA", "TURKEY", "ENGLAND"])
    table.send("Austria", "set draw Austria, England")
    table.send("France", f"set draw {french}")
    assert table.show()["ending"] == (ending and f"It was drawn in S1901M between {ending}.")


def test_changing_dias_clears_the_votes(table):
    table.send("France", "set draw")
    table.master("set no dias")
    assert not table.send("France", "").says("You vote")


def test_a_no_press_game_allows_end_of_game_statements(office):
    table = Table(office, settings="set no press").start()
    vote(table, "set draw")
    office.reply(table.last("Italy", "Draw"), "broadcast\nWell played")
    assert table.last("France").says("Well played")


def test_a_dummy_in_the_last_objectors_seat_completes_the_draw(table):
    vote(table, "set draw", table.powers[1:])
    table.master("dummy Austria")
    assert table.show()["stage"] == "over"


def test_a_draw_of_one_is_a_concession(office):
    table = Table(office, settings="set no dias no concessions").start()
    vote(table, "set draw F")
    assert table.show()["stage"] == "running"
    table.master("set concessions")
    assert table.last("Italy").subject == "JUDG:demo - Victory: France"


@pytest.mark.parametrize(
    "line", ["I will never set draw", "Do not, ever, set concede Russia", "A Par-Bur; set draw", "No need to set wait"]
)
def test_a_setting_inside_a_sentence_is_pointed_out_and_not_obeyed(table, line):
    reply = table.send("France", line)
    assert reply.says("SET was not obeyed here")
    assert not reply.says("You vote")
    assert not reply.says("You have set WAIT")


def test_a_vote_that_the_master_enters_is_told_to_its_seat_alone(table):
    others = len(table.mails("France"))
    table.master("become Italy\nset draw")
    assert table.last("Italy").says("entered a vote for you")
    assert len(table.mails("France")) == others
