"""What a strong player is asked, as plain JSON, so that it can think in another process."""

from random import Random
from typing import Any, NamedTuple

from judge.core.play import Json, Level, Role
from judge.core.rules import Rules


class Question(NamedTuple):
    family: str
    definition: Json
    state: Json
    seats: list[tuple[list[Role], str]]  # the roles of each, and its seed


def answer(rules: Rules[Any], question: Question) -> list[list[str]]:
    """The order lines of each seat."""
    state = rules.load(question.state)
    return [list(rules.play(state, frozenset(roles), Random(seed), Level.STRONG)) for roles, seed in question.seats]
