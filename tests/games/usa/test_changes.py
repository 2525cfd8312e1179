"""Changing a part of a draft in a few words."""

import pytest

from judge.core.plain_text import as_text
from tests.games.usa.helpers import RULES, held_back, position, refusals, said, send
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
        ("WEST", "MOVE 1 hel W4-SFO", "Scratch the attack on SF, send that one to Portland", "MOVE 1 hel W4-POR"),
        ("WEST", "MOVE 2 hel W4-SFO", "skip SF, those 2 planes hit portland instead", "MOVE ALL hel ALL bmb W4-POR"),
        ("USA", "STRIKE WAS SAT", "changed my mind, dont laser DC, laser Southern Georgia", "STRIKE SAT | STRIKE SGA"),
        ("USA", "Militia in Denver", "scratch the Denver militia, put it in Boston", "PLACE 1 mil BOS"),
        (
            "USA",
            "MOVE 1 hel ATL-SGA",
            "The Georgia helicopter lands in Tampa. Clevland: a militia",
            "MOVE 1 hel ATL-SGA | PLACE 1 mil CLE | REGROUP 1 hel SGA-TAM",
        ),
        (
            "USA",
            "MOVE 1 mec 1 arm PHL-WAS",
            "leave the Philly tank out of the attack, keep it in Philly",
            "MOVE 1 mec PHL-WAS",
        ),
        ("WEST", "PLACE 2 bmb W3", "put one of the new bombers in W1 instead", "PLACE 1 bmb W1 | PLACE 1 bmb W3"),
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


@pytest.mark.parametrize(
    ("change", "meant"),
    [
        ("The W6 tanks should attack SF too, instead of moving to LA", ["MOVE 2 arm W6-LOS-SFO"]),
        ("No, keep the W4 helicopters in the attack on SF as well", ["MOVE ALL hel W4-SFO", "REGROUP 2 arm W6-LOS"]),
    ],
)
def test_a_change_takes_no_other_units_out_of_a_battle(change, meant):
    step = after("MOVE 1 hel W5-SFO | REGROUP 2 arm W6-LOS | REGROUP 1 hel SFO-W5", change, state=POSITIONS["WEST"])
    assert {"MOVE 1 hel W5-SFO", *meant} <= {*on_file(step.state)}


def test_lines_in_codes_that_need_the_draft_do_not_replace_it():
    step = after("PLACE 1 bmb W3 | MOVE 1 inf W2-POR", "MOVE 1 bmb W3-POR", state=POSITIONS["WEST"])
    assert on_file(step.state) == ["PLACE 1 bmb W3", "MOVE 1 inf W2-POR", "MOVE 1 bmb W3-POR"]


def test_go_waits_for_a_landing_in_plain_words_that_some_of_the_aircraft_cannot_make():
    state = position("WEST", "W2 [WEST] WEST 1 hel 1 bmb | POR [USA] USA 1 inf")
    step = send(state, "Attack Portland with everything in W2\nPortland aircraft land in W6\nGO")
    assert held_back(step) and "fall short" in step.verdicts[-1].remark


def test_the_other_way_that_the_judge_names_is_taken_from_a_player_of_three_powers():
    state, seat = position("WEST", "W2 [WEST] WEST 1 arm", "PLAYERS 2"), ("WEST", "SOUTH", "EAST")
    drafted = send(state, "TURN WEST 2\nMOVE 1 arm W2-WWA", *seat).state
    for answer in ("via POR\nGO", "TURN WEST 2\nvia POR\nGO"):
        assert on_file(send(drafted, answer, *seat).state)[0] == "MOVE 1 arm W2-POR-WWA"


def test_a_placing_without_room_is_mended_by_naming_its_unit():
    state = position("USA", "WAS [USA] USA 5 inf", hand="2 mil")
    step = after("militia in Denver and DC", "ok the DC militia goes in boston then", state=state)
    assert sorted(on_file(step.state)) == ["PLACE 1 mil BOS", "PLACE 1 mil DEN"]


def test_a_draft_says_where_the_judge_will_land_what_it_leaves_out():
    drafted = send(POSITIONS["WEST"], "MOVE 1 bmb W2-POR").state
    assert "will land 1 bmb from POR in W2" in as_text(RULES.receipt(drafted, frozenset(["WEST"])))


def test_a_unit_that_the_draft_places_can_be_sent_on():
    state = position("USA", "HOU [USA] SOUTH 1 inf", hand="1 mec")
    step = after("PLACE 1 mec DAL", "Also send the Dallas mech to Houston", state=state)
    assert on_file(step.state) == ["PLACE 1 mec DAL", "MOVE 1 mec DAL-HOU"]
