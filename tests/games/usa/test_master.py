"""The master's edits of the position."""

import pytest

from judge.core.play import Outcome
from tests.games.usa.helpers import RULES, board_of, filed, lines, position, refusals, started

STATE = position("WEST", "W2 [WEST] WEST 2 inf | POR [USA, tower] USA 2 inf | KAN [USA] USA 5 bmb | LOS [WEST]")


def edit(text, state=STATE):
    return RULES.govern(state, lines(text))


@pytest.mark.parametrize(
    ("line", "code", "then", "announced"),
    [
        ("edit add west 2 tanks to Portland", "POR", "[USA, tower] WEST 2 arm; USA 2 inf", "WEST gains 2 arm in POR."),
        ("remove usa 1 inf POR", "POR", "[USA, tower] USA 1 inf", "USA loses 1 inf in POR."),
        ("remove usa 1 inf from POR", "POR", "[USA, tower] USA 1 inf", "USA loses 1 inf in POR."),
        ("EDIT CONTROL POR WEST", "POR", "[WEST] USA 2 inf", "WEST now controls POR. Its tower is destroyed."),
        ("EDIT ADD TOWER CHI", "CHI", "[USA, tower]", "CHI gains a tower."),
        ("EDIT REMOVE TOWER POR", "POR", "[USA] USA 2 inf", "POR loses its tower."),
    ],
)
def test_an_edit_is_made_and_announced_with_a_map(line, code, then, announced):
    step = edit(line)
    assert board_of(step.state) == board_of(STATE) | {code: then}
    assert (step.notices[0].to, announced in step.notices[0].text, bool(step.notices[0].scene)) == (None, True, True)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("EDIT ADD WEST 4 inf W2", "rule 1.5"),
        ("EDIT ADD WEST 1 mil W2", "rule 1.3"),
        ("EDIT ADD USA 2 bmb CHI", "rule 4.4"),
        ("EDIT ADD USA 1 inf W2", "rule 1.2"),
        ("EDIT ADD NORTH 1 inf N1", "not in this game"),
        ("EDIT REMOVE WEST 3 inf W2", "only 2 inf"),
        ("EDIT CONTROL W2 EAST", "rule 1.2"),
        ("EDIT CONTROL LOS WEST", "already"),
        ("EDIT ADD TOWER LOS", "rule 4.5"),
        ("EDIT ADD TOWER POR", "already"),
        ("EDIT REMOVE TOWER CHI", "no tower"),
        ("EDIT ADD 2 inf W2", "The form is EDIT"),
    ],
)
def test_an_edit_that_breaks_the_rules_changes_nothing(line, reason):
    step = edit(line)
    assert (step.state, step.notices) == (STATE, ())
    assert reason in refusals(step)[0]


def test_there_is_no_editing_during_the_setup():
    assert "end of the setup" in refusals(edit("EDIT ADD TOWER CHI", started()))[0]


def test_a_block_that_an_edit_makes_illegal_is_handed_back():
    step = edit("EDIT REMOVE WEST 1 inf W2", filed(STATE, "MOVE 2 inf W2-POR\nGO"))
    assert RULES.status(step.state).waiting == {"WEST"}
    assert (step.notices[1].to, "is not legal now" in step.notices[1].text) == ("WEST", True)


def test_the_masters_prose_is_passed_over():
    assert {verdict.outcome for verdict in edit("Hello\nAdd my thanks to the players").verdicts} == {Outcome.PROSE}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("set players two", "SET PLAYERS 2"),
        ("set bid W 5", "SET BID WEST 5"),
        ("set northern invader", "SET NORTHERN"),
        ("option low-luck", "SET LOW LUCK"),
        ("Options: rounds three", "SET ROUNDS 3"),
        ("enable transport", "SET TRANSPORT"),
        ("disable lasers", "SET NO LASERS"),
        ("set transport\nset low luck\nunset transport", "SET LOW LUCK"),
    ],
)
def test_settings_as_a_master_may_type_them(typed, meant):
    assert edit(typed, RULES.new()).state == edit(meant, RULES.new()).state != RULES.new()


@pytest.mark.parametrize("line", ["low-luck", "bid WEST 12", "players 2", "no lasers"])
def test_an_option_without_set_is_queried_and_not_passed_over(line):
    step = edit(line, RULES.new())
    assert (step.state, refusals(step)) == (RULES.new(), ["To choose this option, begin the line with SET."])
