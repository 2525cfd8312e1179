"""Seeded nonsense, for the orders that the scripted player never gives: transport, splits, retreats and detours."""

import re
from collections import Counter
from random import Random

import pytest

from judge.core.dice import SeededDice
from judge.core.play import Outcome
from judge.games.usa.rules.units import AIRCRAFT
from tests.games.usa.helpers import BOARD, DOCKET, RULES, filed, send, started, units


def wild_line(state, power, random):
    homes = [code for code in sorted(state.position.units) if state.position.stack(code, power)]
    path = [random.choice(homes or BOARD.cities)]
    kind = random.choice(state.position.stack(path[0], power) or ["inf"])
    for _ in range(random.randint(1, BOARD.kinds[kind].combat_move + 1)):
        path.append(random.choice(BOARD.territories[path[-1]].borders))
    named = "-".join(random.choice([path, path, [path[0], path[-1]]]))
    party = random.choice([f"1 {kind}", f"2 {kind}", f"ALL {kind}", "ALL"])
    carry = random.choice(["", "", " CARRY 1 inf", " CARRY 1 mil"])
    return f"{random.choice(['MOVE', 'MOVE', 'REGROUP'])} {party} {named}{carry}"


def sound_block(state, slot, random):
    """Wild lines, less those that the judge refuses."""
    extras = [] if slot.continued else ["AUTO PLACE", "RETREAT AFTER 1", *random.choice([[], ["SPLIT"]])]
    mail = [str(slot), *extras, *(wild_line(state, slot.power, random) for _ in range(30))]
    while bad := {each.line.number for each in send(state, mail).verdicts if each.outcome is Outcome.REFUSED}:
        mail = [line for number, line in enumerate(mail, 1) if number not in bad]
    return [*mail, "GO"]


@pytest.mark.slow
@pytest.mark.parametrize("options", [("transport", "rounds 3"), ("transport", "northern", "data values")])
def test_units_are_never_made_or_mislaid(options):
    random, state = Random(5), started(*options)
    while state.position.round < 5:
        [slot, *_], before = state.open_slots(), state.position
        if slot.round:
            state = filed(state, sound_block(state, slot, random))
            assert str(slot) in RULES.on_file(state, frozenset([slot.power]))
        step = RULES.advance(state, SeededDice("wild", RULES.status(state).phase), DOCKET)
        state = step.state
        now, story = state.position, " ".join(step.notices[0].text.split())
        for power in state.options.invaders if slot.round else ():
            had, has = (Counter(each.forces(power) + each.pools[power]) for each in (before, now))
            lost = Counter(re.findall(r"The (\w+) in [^)]+\) has no base", story) if power == slot.power else ())
            for losses in re.findall(rf"Lost:[^.]*?{power} ([^.;]*)", story):
                lost.update(units(losses))
            assert had == has + lost
        if state.open_slots()[0].power != slot.power:
            for code in now.units:
                assert not any(unit.steps for unit in now.at(code))
                assert now.control[code] == slot.power or not set(now.stack(code, slot.power)) & set(AIRCRAFT)
