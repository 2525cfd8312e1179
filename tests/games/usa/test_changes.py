"""Changing a part of a draft in a few words."""

import pytest

from tests.games.usa.helpers import held_back, position, refusals, said, send
from tests.games.usa.test_mending import after, on_file
from tests.games.usa.test_sentences import POSITIONS

RAID = "MOVE 3 inf 1 bmb W2-POR | REGROUP 1 bmb POR-W3"


def changed(name, draft, change):
    step = after(draft, f"{change} | GO", state=POSITIONS[name])
    assert held_back(step), refusals(step)
    return sorted(on_file(step.state))


@pytest.mark.parametrize(
    ("name", "draft", "change", "meant"),
    [
        (
            "WEST",
            RAID,
            "the bomber hits seattle not portland",
            "MOVE 1 bmb W2-SEA | MOVE 3 inf W2-POR | REGROUP 1 bmb SEA-W3",
        ),
        ("WEST", RAID, "Land the bomber in W1 rather than W3", "MOVE 3 inf 1 bmb W2-POR | REGROUP 1 bmb POR-W1"),
        ("WEST", "MOVE ALL W4-CCA", "sorry i meant W3 not central california", "MOVE ALL W4-W3"),
        ("WEST", "MOVE 3 inf W2-POR", "keep one inf out of the portland attack", "MOVE 2 inf W2-POR"),
        ("WEST", "MOVE 3 inf 1 arm W2-POR", "on second thought leave one infantry in W2", "MOVE 2 inf 1 arm W2-POR"),
        ("WEST", "PLACE 2 inf 2 mec W3", "the 2 mechs go W1 not W3", "PLACE 2 inf W3 | PLACE 2 mec W1"),
        ("WEST", "PLACE 2 inf 2 arm W3", "I would rather have two mechs than the two tanks", "PLACE 2 inf 2 mec W3"),
        ("WEST", "PLACE 4 inf W3", "swap one of the W3 infantry for a bomber", "PLACE 3 inf 1 bmb W3"),
        ("WEST", "PLACE 4 inf W3", "make the w3 inf tanks", "PLACE 4 arm W3"),
        ("WEST", "PLACE 4 inf W3", "can i change the 4 soldiers to 2 soldiers and 2 mechs", "PLACE 2 inf 2 mec W3"),
        (
            "WEST",
            "PLACE 2 inf W3 | PLACE 1 arm W1",
            "Swap the W1 tank with a W3 inf",
            "PLACE 1 inf 1 arm W3 | PLACE 1 inf W1",
        ),
        (
            "WEST",
            "PLACE 2 hel W3",
            "take one chopper out of zone 3 and put it in zone 1",
            "PLACE 1 hel W1 | PLACE 1 hel W3",
        ),
        ("USA", "TOWER CHI", "tower in detroit not chicago", "TOWER DET"),
        ("USA", "STRIKE WAS SAT", "Move the San Antonio laser to Southern Georgia", "STRIKE SGA | STRIKE WAS"),
        (
            "USA",
            "Militia in Denver and Tampa",
            "Put that militia in Miami instead of Tampa",
            "PLACE 1 mil DEN | PLACE 1 mil MIA",
        ),
    ],
)
def test_only_what_is_named_changes_and_go_waits(name, draft, change, meant):
    assert changed(name, draft, change) == meant.split(" | ")


def test_a_new_goal_that_is_illegal_is_refused_for_its_own_reason_and_the_old_order_is_kept():
    step = after("MOVE 3 inf W2-POR", "Send the infantry to Seattle, not Portland", state=POSITIONS["WEST"])
    assert "W2 does not border SEA" in refusals(step)[0]
    assert on_file(step.state) == ["MOVE 3 inf W2-POR"]


def test_a_players_own_landing_replaces_the_one_that_the_judge_added():
    first = send(POSITIONS["WEST"], "W5 attacks San Francisco, and so does LA")
    assert "Added: REGROUP 1 hel SFO-W5." in said(first)
    step = send(first.state, "Land the helicopter from San Francisco in W6 instead")
    assert on_file(step.state) == ["MOVE ALL W5-SFO", "MOVE ALL LOS-SFO", "REGROUP 1 hel SFO-W6"]


def test_a_player_of_three_powers_takes_back_an_order_without_a_heading():
    state, seat = position("WEST", "W2 [WEST] WEST 3 inf 1 arm", "PLAYERS 2"), ("WEST", "SOUTH", "EAST")
    drafted = send(state, "TURN WEST 2\nMOVE 3 inf W2-POR\nMOVE 1 arm W2-W1", *seat).state
    assert on_file(send(drafted, "FORGET W2-W1", *seat).state) == ["MOVE 3 inf W2-POR"]


def test_a_misspelling_with_one_legal_reading_is_shown_before_it_is_played():
    step = send(POSITIONS["WEST"], "MOVE 1 inf W2-Prtland\nGO")
    assert (held_back(step), on_file(step.state)) == (True, ["MOVE 1 inf W2-POR"])
    assert "Did you mean PHX" in refusals(send(POSITIONS["WEST"], "MOVE 1 inf W2-Pheonix"))[0]
