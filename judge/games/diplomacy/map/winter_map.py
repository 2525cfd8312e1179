"""A winter's share of the map and of the page that takes orders. This class is the standard winter's."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from judge.core.board_view import Decision
from judge.core.play import Json, Role
from judge.games.diplomacy.map.symbols import Badge
from judge.games.diplomacy.rules.orders import Declare, Order
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Nation, Variant

if TYPE_CHECKING:
    from judge.games.diplomacy.text.wording import Wording


class Claim(NamedTuple):
    """What a centre is to a power."""

    power: Role
    badge: Badge


class Marks(NamedTuple):
    """What a winter adds to a scene. The tables go by province."""

    claims: Mapping[str, Sequence[Claim]] = {}
    declared: Mapping[str, Mapping[Claim, bool]] = {}  # this winter, each with whether it is given up
    frozen: Set[tuple[Role, str]] = frozenset()
    key: Sequence[str] = ()  # the meanings of its badges, in the legend's order


class WinterMap:
    def marks(self, position: Json, declared: Sequence[tuple[Role, Declare]]) -> Marks:
        """From a scene's position, and those of its declarations that counted."""
        return Marks()

    def facts(self, variant: Variant, marks: Marks, code: str, owner: Role | None) -> Iterator[str]:
        """What a tap on a province tells of the powers' claims to it."""
        for nation in variant.nations.values():
            if code in nation.homes:
                yield building_fact(nation, "home centre", owner)

    def decisions(
        self, words: "Wording", position: Position, power: Role, legal: Sequence[Order]
    ) -> Iterator[Decision]:
        """What the page asks after the builds and removals."""
        yield from ()


def building_fact(nation: Nation, rank: str, owner: Role | None) -> str:
    return f"{nation.adjective} {rank}{'' if owner == nation.role else ', but not held: they cannot build here'}."
