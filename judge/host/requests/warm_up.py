"""A mail that nobody sent, so that the first real one does not wait for grammars, boards and map layers."""

from random import Random

from judge.core.dice import SeededDice
from judge.core.play import Docket, numbered
from judge.mail.model import Picture
from judge.store.editions import Editions


def rehearse(editions: Editions, edition: str) -> Picture | None:
    """Take one seat's opening orders in a game that is then thrown away. Returns the map that its reply would have."""
    rules = editions.rules(edition)
    state = rules.begin(rules.reseat(rules.new(), rules.seats(rules.new())), SeededDice("", ""), Docket("", 0)).state
    seat = max(rules.seats(state), key=lambda seat: len(seat & rules.status(state).waiting))
    lines = numbered(rules.play(state, seat, Random(0)))
    scene = rules.scene(rules.submit(state, seat, lines).state, seat)
    return None if scene is None else Picture(edition, scene, optional=True)
