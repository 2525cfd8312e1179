"""Sharing out the seats by the players' preference lists."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from judge.core.play import Role, Roles
from judge.host.game import Member


def assign_seats(players: Sequence[Member], seats: Sequence[Roles], random: Random) -> None:
    """Those who asked for a random seat draw first. The rest get the best total, with ties left to chance."""
    free = random.sample(seats, len(seats))
    choosers = []
    for player in random.sample(players, len(players)):
        if player.preference is None:
            player.roles = free.pop()
        else:
            choosers.append(player)
    if choosers:
        from munkres import Munkres  # slow to import, and needed once in a game

        costs = [_places(player.preference or [], free) for player in choosers]
        for row, column in Munkres().compute(costs):
            choosers[row].roles = free[column]


def _places(preference: list[list[Role]], seats: Sequence[Roles]) -> list[float]:
    """Each seat's place in a list, counted from 0. Tied powers share their places, and unlisted ones tie last."""
    listed = {role for rank in preference for role in rank}
    unlisted = [role for seat in seats for role in seat if role not in listed]
    places: dict[Role, float] = {}
    for rank in filter(None, [*preference, unlisted]):
        places |= dict.fromkeys(rank, mean(range(len(places), len(places) + len(rank))))
    return [min(places[role] for role in seat) for seat in seats]
