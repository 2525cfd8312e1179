"""The game on the real host, by mail in and mail out."""

import json
import re
from random import Random

import pytest

from judge.games import catalogue
from judge.host import audit
from tests.games.usa.helpers import RULES
from tests.support.office import GM
from tests.support.table import Table, address

OPENING = "TURN WEST 1\nMOVE ALL W2-POR\nMOVE ALL W6-LOS\nGO"


def at_round_1(office, settings=""):
    table = Table(office, "liberty", "invasion-usa", settings).start()
    table.pass_deadline()
    table.pass_deadline()
    assert table.phase == "Round 1, West"
    return table


def throws(table):
    return re.findall(r"\w+ \d+/\d+", table.last("WEST", "WEST has moved").text)


@pytest.mark.slow
def test_two_players_who_only_reply_to_their_mail_play_to_a_win(office):
    table = Table(office, "liberty", "invasion-usa", "set players 2").start()
    players = {address(min(seat)): RULES.correspondent(seat, Random(0)) for seat in office.game("liberty").seats}
    for mail in office.sent:  # grows as they answer
        if mail.to in players and (answer := players[mail.to](mail.subject, mail.text)):
            assert office.reply(mail, "\n".join(["Hello,", *answer, "Regards"])).accepted
    shown, last = table.show(), table.last("USA", " won")
    invaders_won = len(shown["cities"]["USA"]) <= 12
    assert shown["winner"] == ("invaders" if invaders_won else "USA")
    assert last.says("The invaders have won" if invaders_won else "The USA has won")
    results = [mail for mail in table.mails("USA") if "has moved" in mail.subject]
    assert len(results) > 8
    assert all(mail.scene for mail in results)


@pytest.mark.slow
def test_a_mail_sent_again_throws_nothing(office):
    table = at_round_1(office)
    table.send("WEST", OPENING)
    before = table.show()
    assert table.send("WEST", OPENING).says("That turn has been played")
    assert table.show() == before


def test_after_a_rollback_the_same_orders_get_the_same_throws(office):
    table = at_round_1(office)
    table.send("WEST", OPENING)
    first = throws(table)
    assert table.master("rollback").accepted
    assert table.phase == "Round 1, West"
    table.send("SOUTH", "TURN SOUTH 1\nMOVE ALL S1-SDG")
    table.send("WEST", "turn west 1\nmove 1 arm and 2 infantry from W6 to Los Angeles\nmove all w2 -> por\ngo")
    assert table.phase == "Round 1, South"
    assert throws(table) == first
    assert len(first) == 11


def test_early_blocks_play_one_after_another(office):
    table = at_round_1(office)
    table.send("EAST", "TURN EAST 1\nGO")
    table.send("SOUTH", "TURN SOUTH 1\nGO")
    table.send("WEST", OPENING)
    assert table.phase == "Round 1, USA"
    assert table.last("USA").says("Your turn: USA to move in round 1.")
    assert not table.last("WEST").says("Your turn")


def test_a_second_thought_about_a_final_setup_does_not_hold_up_the_game(office):
    table = Table(office, "liberty", "invasion-usa").start()
    table.pass_deadline()
    table.send("WEST", "TURN WEST 0\nPLACE 1 inf W1\nFORFEIT\nGO")
    assert table.send("WEST", "TURN WEST 0\nAUTO PLACE\nGO").says("it is final")
    for power in ("SOUTH", "EAST"):
        table.send(power, f"TURN {power} 0\nAUTO PLACE\nGO")
    assert (table.phase, table.show()["units"]["W1"]) == ("Round 1, West", {"WEST": {"inf": 1}})


def test_a_turn_held_by_a_fault_elsewhere_in_its_mail_can_be_changed(office):
    table = at_round_1(office)
    table.send("WEST", f"{OPENING}\nODDS 2 arm")
    assert table.phase == "Round 1, West"
    table.send("WEST", "TURN WEST 1\nPASS\nGO")
    assert (table.phase, throws(table)) == ("Round 1, South", [])


@pytest.mark.slow
@pytest.mark.parametrize("line", ["CONCEDE", "I concede.", "set concede"])
def test_a_side_concedes_out_of_turn_and_the_winner_is_recorded(office, line):
    table = at_round_1(office)
    assert table.send("USA", line).accepted
    assert table.show()["winner"] == "invaders"
    assert table.last("SOUTH", "have won").says("because the USA has conceded")


@pytest.mark.slow
def test_try_and_mending_by_mail(office):
    table = at_round_1(office)
    assert table.send("SOUTH", "TRY\nAttack San Diego with everything in S1\nENDTRY").says("Taken:")
    assert not table.send(
        "WEST", "West:\nAttack Portland with everything in W2\nMove 1 inf W6 to Atlantis\nGO"
    ).accepted
    assert table.send("WEST", "Move 1 inf W6 to Los Angeles\nGO").accepted
    assert table.last("WEST", "WEST has moved").says("MOVE 1 inf W6-LOS")
    assert table.last("WEST", "WEST has moved").says("W2-POR")


@pytest.mark.slow
def test_one_person_plays_alone_against_computers_with_a_bonus_and_gets_one_mail_a_round(office):
    office.send(GM, "create ?solo Gm-secret invasion-usa\nset players 2\nset ai bonus attack 2\ndummy west simple")
    office.send(GM, "signon usa@solo Pw-secret")
    office.reply(office.last(GM, "Game Starting"), "AUTO PLACE\nGO")
    before = len(office.sent)
    office.reply(office.last(GM, "USA's turn"), "auto place\nauto strike\ngo")
    [result] = [mail for mail in office.sent[before:] if not mail.subject.startswith("Re:")]
    turns = re.findall(r"ROUND (\d): (\w+)'S TURN", result.text)
    assert turns == [("1", "USA"), ("2", "WEST"), ("2", "SOUTH"), ("2", "EAST")]
    assert (result.text.count("Held by USA"), result.says("AI bonus +2")) == (1, True)
    office.reply(result, "CONCEDE")
    record = json.loads(office.reply(office.last(GM), "RECORD").attachments["solo-record.json"])
    assert audit.verify(record, catalogue()).faults == []


def test_invaders_names_the_first_free_seat_of_that_side_and_later_ones_own(office):
    office.send(GM, "create ?demo Gm-secret invasion-usa")
    for who, seat in (("ann", "West"), ("bob", "South"), ("ann", "West")):
        assert office.send(f"{who}@example.org", f"signon invaders@demo Pw-{who[::-1]}x").says(f"Signed on as {seat}")


def test_get_map_does_not_call_a_running_game_forming(office):
    assert "Forming" not in at_round_1(office).send("WEST", "GET MAP").scene["title"]


@pytest.mark.slow
def test_three_rounds_in_a_newcomers_own_words(office):
    """No attack here meets a defender, so the dice decide nothing that a later line depends on."""
    table = Table(office, "liberty", "invasion-usa", "set players 2").start()
    invaders = "EAST"  # the seat that holds all three
    mails = [
        (
            "USA",
            "Setup\nPut the laser tower in Denver\nSeattle, Portland: 2 infantry each\nauto place the rest\nGO\nAnn",
        ),
        (
            invaders,
            "West:\nDeploy 4 armor and 1 infantry in W1\nPlace the rest automatically\n"
            "South:\nauto place\nEast:\nAuto-place",
        ),
        (invaders, "go"),
        (invaders, "Combat movement:\nTake Western Washington with 2 tanks from W1\nNo non-combat moves\nEnd turn"),
        (invaders, "South, round 1\nPass\nGO\n\nEast, round 1\nPass\nGO"),
        ("USA", "Build a tower in Kansas City\nMove 1 infantry from Seattle to Eastern Oregon\nThat's all.\nGO"),
        (invaders, "Purchase 2 infantry and 1 bomber\nDeploy the infantry in W1\nDeploy the bomber in W3\nGO"),
        (invaders, "South:\nBuy 2 armor\nauto place\nGO\nEast:\nNo purchases\nGO"),
        ("USA", "Laser tower: Chicago\nFire the lasers at Western Washington\nAUTO PLACE\nGO"),
        (invaders, "West turn 3\nNon-combat movement:\n2 infantry from Western Zone 1 (W1) to Western Washington\nGO"),
        (invaders, "TURN SOUTH 3\nGO\nTURN EAST 3\nGO"),
        ("USA", "Americans:\nauto place and strike\nGO"),
    ]
    for power, text in mails:
        reply = table.send(power, text)
        assert reply.accepted, reply.text
    assert table.phase == "Round 4, West"
    assert {"CHI", "DEN", "KAN"} <= set(table.show()["towers"])


def test_a_dummy_is_the_strong_player_and_orders_after_the_mail(office):
    office.thinking = False
    office.send(GM, "create ?solo Gm-secret invasion-usa\nset players 2\ndummy west")
    office.send(GM, "signon usa@solo Pw-secret")
    office.reply(office.last(GM, "Game Starting"), "AUTO PLACE\nGO")
    assert office.game("solo").status.waiting == {"WEST", "SOUTH", "EAST"}
    office.think()
    assert office.game("solo").status.phase == "Round 1, USA"
