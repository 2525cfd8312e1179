"""Seeded games between scripted players. JUDGE_USA_GAMES=200 plays that many with and without `data-values`."""

import json
import os
import re
from random import Random

import pytest

from judge.core.dice import SeededDice
from judge.games.usa.rules.options import Flag
from tests.games.usa.helpers import (
    BOARD,
    DOCKET,
    RULES,
    call,
    filed,
    position,
    refusals,
    result,
    said,
    scripted_game,
    send,
    started,
)

GAMES = int(os.environ.get("JUDGE_USA_GAMES", "1"))
VARIED = [
    ("northern", "forward zones", "pu buying east", "bid usa 20", "bid north 9", "keep credits"),
    ("low luck", "rounds -1", "transport", "extra token", "free cards", "play on"),
    ("no reinforcements", "no lasers", "rounds 2"),
]
LAST_ROUND = 16  # playing on need not end


def check_limits(before, state, story):
    now = state.position
    for code in now.units:
        for power, stack in now.stacks(code).items():
            assert BOARD.territories[code].zone in (None, power)
            if len(stack) > 5 or stack.count("mil") > 2:
                # Only going into hostile ground, or retreating from it, may overfill a territory (1.5).
                old = before.position.stack(code, power)
                grew = len(stack) > max(5, len(old)) or stack.count("mil") > max(2, old.count("mil"))
                assert (
                    not grew
                    or not before.turn(BOARD, power).is_clear(code)
                    or f"retreats to {BOARD.named(code)}" in story
                )
    assert all(now.control[code] == "USA" and code in BOARD.cities for code in now.towers)
    if not (state.options.bids or now.victor or Flag.FREE_CARDS in state.options):
        for power in state.options.powers:
            owned = now.forces(power) + now.pools.get(power, ())
            assert all(owned.count(code) <= kind.limit for code, kind in BOARD.kinds.items() if kind.limit)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("options", [(), ("data values",)], ids=["text", "data"])
def test_a_game_ends_in_victory_within_the_limits_and_replays_from_its_record(options, seed):
    record, most_cities = [], 0
    for before, mails, step in scripted_game(seed, *options):
        if before:
            check_limits(before, step.state, said(step))
            record.append(mails)
            most_cities = max(most_cities, step.state.position.invader_cities(BOARD))
    end = step.state
    invaders_won = end.position.invader_cities(BOARD) >= 18
    assert RULES.outcomes(end) == ["Invaders win" if invaders_won else "USA wins"]
    assert invaders_won or end.position.round == 12
    assert most_cities > 0

    state = started(*options)
    for mails in record:
        for power, mail in mails.items():
            state = filed(state, mail, power)
        state = RULES.load(json.loads(json.dumps(RULES.dump(state))))
        state = RULES.advance(state, SeededDice(str(seed), RULES.status(state).phase), DOCKET).state
    assert state == end


@pytest.mark.slow
@pytest.mark.parametrize("options", VARIED, ids=lambda options: options[0])
def test_every_call_holds_a_valid_block_and_tells_a_correspondent_all_it_needs(options):
    for before, _, step in scripted_game(1, *options):
        state, [public] = step.state, step.notices
        if before:
            check_limits(before, state, said(step))
        for power in RULES.status(state).waiting:
            roles, asked = frozenset([power]), call(state, power)
            assert max(map(len, f"{asked}\n{public.text}".splitlines())) <= 78
            [ready] = re.findall(r"^TURN .*?^GO$", asked, re.DOTALL | re.MULTILINE)
            assert power not in RULES.status(filed(state, ready, power)).waiting
            for example in re.findall(r"For example: (MOVE .*?\w-\w+)", " ".join(asked.split())):
                assert refusals(send(state, example, power)) == []
            by_mail = RULES.correspondent(roles, Random(0))(public.subject, f"{asked}\n\n{public.text}")
            assert by_mail == RULES.play(state, roles, Random(0))
        if state.position.round > LAST_ROUND:
            break


def test_the_call_after_a_split_holds_a_valid_block():
    state = position("WEST", "W2 [WEST] WEST 1 inf 1 hel")
    step = result(state, "MOVE 1 hel W2-POR | SPLIT")
    asked = call(step.state, "WEST")
    assert "Aircraft must leave Portland." in asked
    assert asked.endswith("CONTINUE WEST 2\nGO")
    answer = RULES.correspondent(frozenset(["WEST"]), Random(0))("", f"{asked}\n\n{step.notices[0].text}")
    assert RULES.status(filed(step.state, answer)).waiting == set()


def test_a_correspondent_answers_only_its_own_calls():
    step = result(position("WEST"))
    [public] = step.notices
    assert (
        RULES.correspondent(frozenset(["EAST"]), Random(0))("", f"{call(step.state, 'SOUTH')}\n\n{public.text}") == []
    )
    assert RULES.correspondent(frozenset(["SOUTH"]), Random(0))("", public.text) == []
