"""A winter's share of board files and of the cases of `judge adjudicate`. This class is the standard winter's."""

from typing import TYPE_CHECKING

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.variant import Variant

if TYPE_CHECKING:
    from judge.games.diplomacy.boards.defaults import Likeness


class WinterFiles:
    starts_at_home = True  # a power's first centres are its homes, unless the file names others

    def board_defaults(self, file: Json, like: "Likeness | None") -> dict[str, Json]:
        """The keys of its own that a board file may leave out."""
        return {}

    def power_defaults(self, name: str, power: Json, like: "Likeness | None") -> dict[str, Json]:
        return {}

    def with_realms(self, variant: Variant, position: Position, table: dict[str, Json]) -> Position:
        """The start of a case, whose "realms" are this table."""
        if table:
            raise JudgeError('"realms" belongs to Invasions, and this board has another winter.')
        return position
