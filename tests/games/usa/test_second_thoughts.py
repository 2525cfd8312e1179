"""Going back, staying put, and mends that could be taken for something else."""

import pytest

from tests.games.usa.helpers import held_back, nothing_filed, position, refusals, send
from tests.games.usa.test_mending import BOMBER, after, on_file
from tests.games.usa.test_own_words import WEST, orders

CONTESTED = position("USA", "ENC [USA] USA 1 arm; EAST 2 mec | WAS [USA] USA 1 arm")


@pytest.mark.parametrize(
    "line",
    [
        "Move the tank in Eastern North Carolina back to Western North Carolina",
        "Pull the tank in Eastern North Carolina back to Western North Carolina",
        "Retreat the tank from ENC to WNC",
        "The ENC tank falls back to WNC",
    ],
)
def test_units_that_go_back_from_a_battle_leave_before_it(line):
    assert orders(CONTESTED, line) == "MOVE 1 arm ENC-WNC"


@pytest.mark.parametrize("mail", ["MOVE 1 arm WAS-ENC\nMove 1 tank from ENC back to WNC", "Return the ENC tank to WNC"])
def test_going_back_that_may_be_meant_for_after_the_battle_is_asked_about(mail):
    step = send(CONTESTED, f"{mail}\nGO")
    assert "before its battle" in refusals(step)[0]
    assert nothing_filed(step, CONTESTED)


@pytest.mark.parametrize("stay", ["Leave one infantry in W2", "My tank in W2 stays and fights.", "Keep the tank in W2"])
def test_units_may_be_told_to_stay(stay):
    assert orders(WEST, f"MOVE 2 inf W2-POR | {stay}") == "MOVE 2 inf W2-POR"
    assert on_file(after("MOVE 2 inf W2-POR", stay, state=WEST).state) == ["MOVE 2 inf W2-POR"]
    left = "MOVE 2 inf 1 arm 1 bmb W2-POR" if "infantry" in stay else "MOVE 3 inf 1 bmb W2-POR"
    for mails in ([f"MOVE ALL W2-POR | {stay}"], ["MOVE ALL W2-POR", stay], ["MOVE 3 inf 1 arm 1 bmb W2-POR", stay]):
        assert on_file(after(*mails, state=WEST).state) == [left]
    assert "out of W2, and leave 0 there" in refusals(after(f"MOVE 3 inf 1 arm W2-POR | {stay}", state=WEST))[0]


@pytest.mark.parametrize(
    ("first", "second", "meant"),
    [
        ("PLACE 1 arm W3 | MOVE 9 inf W2-POR", "Deploy 1 tank in W3 | drop", ["PLACE 1 arm W3"]),
        ("Planes do whatever to Portland", "drop Planes do whatever to Portland", []),
        ("Move 1 mec W1-Xyzzy", "DROP Move 1 mec W1-Xyzzy", []),
    ],
)
def test_drop_loses_no_other_line(first, second, meant):
    step = after(f"{BOMBER} | {first} | GO", second)
    assert (refusals(step), on_file(step.state)) == ([], [BOMBER, *meant])


def test_retreat_with_no_units_is_a_standing_order():
    assert "so nobody retreats" in refusals(send(WEST, "Retreat at the Portland after 2"))[0]


def test_a_name_that_was_half_read_is_not_missed():
    state = position("WEST", "SFV [WEST] WEST 1 mec")
    step = after("Attack CCA with the mech from SF Vly", "Attack CCA with the mech from SFV", state=state)
    assert on_file(step.state) == ["MOVE 1 mec SFV-CCA"]
    assert orders(state, "Attack CCA with the mech from SF Valley") == "MOVE 1 mec SFV-CCA"


def test_a_repeated_line_counts_once():
    step = after("MOVE 1 inf W2-POR | MOVE 1 mec W1-WWA | MOVE 9 inf W2-POR | GO", "MOVE 1 inf W2-POR | GO")
    assert (held_back(step), on_file(step.state)) == (True, ["MOVE 1 inf W2-POR", "MOVE 1 mec W1-WWA"])
