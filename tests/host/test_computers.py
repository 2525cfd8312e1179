"""Strong computer seats, which think between mails."""

from random import Random

import pytest

from judge.core import thinking
from judge.core.play import Level, numbered
from judge.host.storage import save_game
from judge.store import games, mail_reading
from tests.support.office import GM
from tests.support.table import Table

COMPUTERS = "Austria, England, Germany, Italy, Russia, Turkey"
HOLDS = "A Par H\nA Mar H\nF Bre H"


def solo(office, settings=""):
    """France against six strong players, which have not yet ordered."""
    office.thinking = False
    table = Table(office, settings=f"{settings}\ndummy {COMPUTERS}")
    assert table.send("France", "").accepted
    return table


def ask(office):
    task = office.desk.computer_task("demo", office.now)
    return task, thinking.answer(office.game("demo").rules, task.question), office.now


def levels(office, name="demo"):
    return {min(player.roles): player.level for player in office.game(name).players if player.dummy}


def test_a_dummy_is_strong_unless_the_master_says_simple(office):
    table = Table(office, settings="dummy Italy\ndummy Turkey and Russia (simple)\nDUMMY Strong England")
    assert levels(office) == {"ITALY": "strong", "TURKEY": "simple", "RUSSIA": "simple", "ENGLAND": "strong"}
    assert table.master("list").says("a dummy (simple)")
    assert table.master("dummy France simple strong").says("Is that SIMPLE or STRONG?")
    assert table.master("dummy strong").says("Name at least one power")


def test_a_dummy_stored_without_a_level_is_simple(office):
    Table(office, settings="dummy Italy")
    office.db.execute("""UPDATE games SET record = replace(record, '"level"', '"other"')""")
    assert levels(office) == {"ITALY": "simple"}


def test_no_mail_does_the_thinking_and_the_answer_completes_the_phase(office):
    table = solo(office, "set move min 0 delay 0")
    table.send("France", HOLDS)
    assert (table.phase, table.orders("Italy"), list(games.thinking(office.db))) == ("S1901M", [], ["demo"])
    office.desk.file_answer(*ask(office))
    assert table.phase == "F1901M"


def test_the_orders_are_the_strong_players_and_a_mail_meanwhile_is_kept(office):
    table = solo(office)
    asked, game = ask(office), office.game("demo")
    table.send("France", HOLDS)
    office.desk.file_answer(*asked)
    russia = game.player_of("RUSSIA")
    lines = game.rules.play(game.state, russia.roles, Random(f"{russia.secret} S1901M"), Level.STRONG)
    expected = game.rules.show(game.rules.submit(game.state, russia.roles, numbered(lines)).state)["orders"]["RUSSIA"]
    assert (table.orders("Russia"), len(table.orders("France"))) == (sorted(expected), 3)
    assert not games.thinking(office.db)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["process", "pause", "replace Italy new@example.org", "edit move A Par - Pic"])
def test_an_answer_that_is_out_of_date_is_not_filed(office, change):
    table = solo(office)
    asked = ask(office)
    assert table.master(change).accepted
    office.desk.file_answer(*asked)
    assert table.orders("Italy") == []


@pytest.mark.slow
def test_an_answer_from_before_a_rollback_is_not_filed(office):
    table = solo(office)
    table.master("process")
    asked = ask(office)
    table.master("rollback")
    table.master("process")
    office.desk.file_answer(*asked)
    assert (table.phase, table.orders("Italy")) == ("F1901M", [])
    office.think()
    assert len(table.orders("Italy")) == 3


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["process", "deadline", "deadline without nmr"])
def test_a_phase_that_cannot_wait_is_not_played_without_their_orders(office, ending):
    table = solo(office, "set no nmr" if "nmr" in ending else "")
    table.send("France", HOLDS)
    start = table.show()["units"]
    table.master("process") if ending == "process" else table.pass_deadline()
    assert table.phase == "F1901M"
    assert table.show()["units"]["ENGLAND"] != start["ENGLAND"]
    assert not [mail for mail in office.mails(GM) if "Late" in mail.subject]


def test_without_an_answer_the_simple_player_orders(office):
    table = solo(office)
    office.desk.file_answer(office.desk.computer_task("demo", office.now), None, office.now)
    assert len(table.orders("Russia")) == 4


def test_an_answer_that_orders_nothing_halts_the_game_and_is_not_asked_for_again(office):
    table = solo(office)
    office.desk.file_answer(office.desk.computer_task("demo", office.now), [[]] * 6, office.now)
    assert (table.show()["stage"], games.thinking(office.db)) == ("paused", [])
    table.master("resume")
    assert list(games.thinking(office.db)) == ["demo"]


def test_mail_taken_again_after_a_restore_finds_the_same_orders(office):
    table = solo(office)
    backup = office.game("demo")
    office.think()
    first = table.show()["orders"]
    office.desk.write(save_game, backup)
    office.desk.write(mail_reading.start_replay, office.now)
    table.master("list")
    assert table.show()["orders"] == first


@pytest.mark.parametrize("thinks", [True, False])
@pytest.mark.parametrize(("words", "level"), [("France", "simple"), ("strong France", "strong")])
def test_practice_offers_both_and_answers_with_one_mail(office, words, level, thinks):
    office.thinking = thinks
    opening = office.send("ann@example.org", f"practice {words}")
    (name,) = games.names(office.db)
    assert opening.says(f"Your opponents are {level} players")
    assert set(levels(office, name).values()) == {level}
    office.reply(opening, HOLDS)
    assert (office.show(name)["phase"], len(office.sent)) == ("F1901M", 2)
