"""What an Empire may do, judged on the position with which the winter begins."""

from judge.core.play import Role
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Life, Variant

EMPIRE_SIZE = 25  # E2
MOST_IMPERIAL = 4  # not counting the western ones (E2, E3)


def imperial_holder(position: Position, center: str) -> Role | None:
    return next((power for power, realm in position.realms.items() if center in realm.isc), None)


def eastern(variant: Variant) -> frozenset[str]:
    """The Eastern Empire: the lasting homes of a settled power (B1)."""
    return frozenset().union(*(nation.homes for nation in variant.nations.values() if nation.life is Life.SETTLED))


def imperial_places(variant: Variant, realm: Realm) -> int:
    return max(0, MOST_IMPERIAL - len(realm.isc - variant.western))


def frozen_zone(board: Board, target: str, retired: bool) -> frozenset[str]:
    """Where a failed Imperial Order freezes the Empire's units (E7)."""
    near = board.neighbours[target]
    return near.union(*(board.neighbours[each] for each in near)) - {target} if retired else near


def unremovable(board: Board, realm: Realm, retiring: bool) -> frozenset[str]:
    """Where a power's units were frozen last winter or will be in this one (E8)."""
    return realm.frozen | frozen_zone(board, realm.target, retiring) if realm.target else realm.frozen
