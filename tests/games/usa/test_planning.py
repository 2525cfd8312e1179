"""TRY, blocks sent ahead, MOVES and the odds of a whole battle."""

import re
from collections import Counter

import pytest

from judge.core.dice import SeededDice
from judge.core.document import Verbatim, maps_in
from judge.core.errors import JudgeError
from judge.core.plain_text import as_text
from judge.games.usa.rules import combat, odds
from tests.games.usa.helpers import BOARD, RULES, call, filed, lines, nothing_filed, position, refusals, said, send

BOARD_TEXT = (
    "W1 [WEST] WEST 1 arm | W2 [WEST] WEST 2 inf 1 bmb | S1 [SOUTH] SOUTH 2 arm | POR [USA] USA 1 inf | "
    "SDG [USA] USA 1 inf | SEA [USA] USA 1 mec"
)
STATE = position("WEST", BOARD_TEXT)
SEAT = frozenset(["WEST", "SOUTH"])


def tried(text, state=STATE):
    return RULES.preview(state, SEAT, lines(text))


def test_try_gives_the_odds_for_a_power_whose_turn_has_not_come_and_files_nothing():
    step = tried("South:\nAttack San Diego with 2 tanks\nGO")
    assert step.state == STATE
    assert "San Diego (SDG): 2 arm against 1 inf. Taken: 64%." in said(step)  # 1 - 0.6 * 0.6
    assert step.notices[0].scene["battles"] == ["SDG"]


def test_try_names_faults_and_takes_only_ones_own_powers():
    assert "only 2 arm" in refusals(tried("TURN SOUTH 2\nMOVE 3 arm S1-SDG"))[0]
    assert "You play WEST and SOUTH" in refusals(tried("USA:\nMOVE 1 inf POR-WWA"))[0]


def test_try_with_a_powers_name_tries_its_block_on_file():
    assert "No defender left: 40%" in said(tried("south", filed(STATE, "TURN SOUTH 2\nMOVE 1 arm S1-SDG", "SOUTH")))


@pytest.mark.parametrize(
    "block",
    [
        "TURN SOUTH 2\nMOVE 3 arm S1-SDG",
        "TURN SOUTH 2\nPLACE 1 inf SDG",
        "TURN SOUTH 2\nMOVE 1 arm S1-DEN",
        "TURN WEST 3\nMOVE 1 inf POR-SEA",
        "TURN WEST 3\nMOVE 1 bmb W2-NYC",
        "TURN WEST 3\nPLACE 1 inf S1",
    ],
)
def test_a_block_sent_ahead_is_refused_for_what_nothing_could_mend(block):
    step = send(STATE, block, *SEAT)
    assert refusals(step)
    assert nothing_filed(step, STATE)


def test_a_block_sent_ahead_is_only_warned_of_what_may_change():
    filed(STATE, "TURN WEST 3\nMOVE 2 inf POR-EOR\nGO")
    state = filed(STATE, "TURN USA 2\nPLACE 1 mil DEN\nMOVE 1 mil DEN-SCO\nSTRIKE POR\nGO", "USA")
    assert "would fail. STRIKE POR: There is no invader" in " ".join(RULES.on_file(state, {"USA"}).split())


def test_moves_names_what_borders_a_territory_and_what_can_reach_it():
    answer = RULES.moves(STATE, frozenset(["WEST"]), "portland")
    text = " ".join(as_text(answer).split())
    assert "Eastern Oregon (EOR): mountain, held by USA; empty" in text
    assert "1 mec from Seattle (SEA)" in text
    [own] = [block.text for block in answer if isinstance(block, Verbatim)]
    assert own.splitlines() == ["MOVE 1 arm W1-W2-POR", "MOVE 2 inf 1 bmb W2-POR"]
    filed(STATE, own)
    assert "POR" in next(maps_in(answer)).scene["focus"]
    with pytest.raises(JudgeError, match="Did you mean Portland"):
        RULES.moves(STATE, SEAT, "Prtland")


def test_moves_lists_each_stack_with_its_reach():
    text = " ".join(as_text(RULES.moves(STATE, frozenset(["SOUTH"]), "")).split())
    assert re.search(r"Southern Zone 1 \(S1\): 2 arm All can reach .*S3, San Diego \(SDG: 1 inf\)", text)


def test_units_that_share_a_territory_with_the_enemy_are_not_said_to_have_none_in_reach():
    state = position("USA", "WAS [USA] USA 1 inf; EAST 2 inf | SEA [USA] USA 1 inf")
    text = " ".join(call(state, "USA").split())
    assert "Your units in Washington D.C. are in battle already. Your units in Seattle have no enemy in reach." in text


def test_the_odds_are_for_the_whole_battle_in_two_lines():
    answer = send(position("WEST", "", "rounds -1", "low luck"), "ODDS 3 inf 1 arm VS 2 inf 1 arm CITY").notices[0].text
    assert "Taken: 92.7%." in answer
    assert len(answer.splitlines()) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "standing"),
    [(("rounds -1",), "LOSSES hel"), (("rounds 3",), "RETREAT BELOW 3"), (("rounds 4", "low luck"), "RETREAT AFTER 2")],
)
def test_the_odds_agree_with_battles_that_are_fought(options, standing):
    state = filed(position("WEST", "W2 [WEST] WEST 2 inf 1 arm 1 hel | POR [USA] USA 2 inf 1 arm", *options), standing)
    ready = state.turn(BOARD, "WEST")
    for unit in ready.own("W2"):
        ready.position.remove("W2", unit)
        ready.position.add("POR", unit._replace(steps=1, came_from="W2"))
    chances = odds.endings(ready, odds.engagement_at(ready, "POR", state.standing_of("WEST")))
    fought, dice, trials = Counter(), SeededDice("odds", "phase"), 1000
    for _ in range(trials):
        turn = ready.copy()
        combat.fight_all(turn, state.standing, dice)
        fought[len(turn.position.forces("WEST")), len(turn.position.forces("USA"))] += 1
    assert sum(chances.values()) == pytest.approx(1, abs=1e-5)
    for ending, chance in chances.items():
        assert fought[len(ending.attackers), len(ending.defenders)] / trials == pytest.approx(chance, abs=0.04)


def test_a_battle_too_large_to_work_out_is_refused_and_its_draft_still_filed(monkeypatch):
    monkeypatch.setattr(odds, "MOST_STEPS", 3)
    state = position("WEST", BOARD_TEXT, "rounds -1")
    assert "too large" in refusals(send(state, "ODDS 3 inf VS 3 inf"))[0]
    step = send(state, "MOVE ALL W2-POR")
    assert (refusals(step), "too large" in said(step)) == ([], True)


@pytest.mark.slow
def test_the_work_of_one_mail_is_limited():
    endless = position("WEST", BOARD_TEXT, "rounds -1")
    assert len(refusals(send(endless, "ODDS 20 bmb VS 40 inf\n" * 8))) == 2
    assert "at most 300 orders" in refusals(send(STATE, f"PLACE 1 inf each {'W1 W3 ' * 40}\n" * 4))[0]
    assert "at most 20 blocks" in refusals(tried("TURN WEST 2\nMOVE 1 inf W2-W1\n" * 21))[0]
