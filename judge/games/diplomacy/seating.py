"""Sharing the powers among fewer players."""

from judge.core.play import Role, Roles
from judge.games.diplomacy.rules.variant import Variant


def seats(variant: Variant, players: int) -> tuple[Roles, ...]:
    """The board's own seating if it has one. Otherwise seats are near equal, and each one's powers far apart."""
    if players in variant.seatings:
        return variant.seatings[players]
    nations = variant.nations
    steps = {power: variant.board.distances(nation.centers) for power, nation in nations.items()}
    far = len(variant.board.provinces)

    def nearness(seat: list[Role], power: Role) -> int:
        return -min((steps[held].get(center, far) for held in seat for center in nations[power].centers), default=far)

    # The largest powers are dealt first, so that it is they who stand alone when the powers do not divide evenly.
    order = sorted(nations, key=lambda power: (-len(nations[power].centers), power))
    dealt = [[power] for power in order[:players]]
    for power in order[players:]:
        min(dealt, key=lambda seat: (len(seat), _size(variant, seat), nearness(seat, power))).append(power)
    return tuple(sorted(map(frozenset, dealt), key=min))


def _size(variant: Variant, seat: list[Role]) -> int:
    return sum(len(variant.nations[power].centers) for power in seat)
