"""Seeded games of one side against the other, each played at a `Level` or by the laser plan."""

from judge import simulate
from judge.core.play import Level
from judge.games.usa.game import InvasionUsa
from judge.games.usa.rules.orders import Block
from tests.games.usa import laser_plan
from tests.games.usa.helpers import RULES

LASER = "laser"


class WithLaserPlan(InvasionUsa):
    def play(self, state, roles, random, level=Level.SIMPLE):
        if level != LASER:
            return super().play(state, roles, random, level)
        [slot] = state.open_slots()
        return Block(tuple(laser_plan.orders(state.turn(self.board, slot.power))), go=True).lines(slot)


_RULES = WithLaserPlan(RULES.definition)


def states(invaders, usa, seed, *options):
    """Each state of a game. A line that is refused raises `JudgeError`."""
    start = simulate.configure(_RULES, options)
    levels = {seat: usa if "USA" in seat else invaders for seat in _RULES.seats(start)}
    return simulate.phases(_RULES, start, seed, levels)


def last_position(invaders, usa, seed, *options):
    *_, end = states(invaders, usa, seed, *options)
    return end.position
