"""Dice tables, and how one is consulted (G2). The campaign's own are in `theatres`."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias, TypeVar

from judge.core.dice import Dice
from judge.games.campaign.battles import Battle

T = TypeVar("T")

# A row is a battle, a table to throw on next, or None for "throw this die again".
Row: TypeAlias = "Battle | DiceTable | None"


class DiceTable(NamedTuple):
    name: str
    faces: tuple[Row, ...]
    modifier: int = 0


class Die(NamedTuple):
    """A die as the players are shown it."""

    sides: int
    face: int
    modifier: int
    reading: str

    @property
    def score(self) -> int:
        return min(max(self.face + self.modifier, 1), self.sides)


def by_face(sides: int, rows: Mapping[str, T]) -> tuple[T, ...]:
    """Rows headed "1" or "4-6", spread out to one for each face."""
    spread: list[tuple[int, T]] = []
    for heading, row in rows.items():
        low, _, high = heading.partition("-")
        spread += [(face, row) for face in range(int(low), int(high or low) + 1)]
    if [face for face, _ in spread] != list(range(1, sides + 1)):
        raise ValueError(f"The rows {', '.join(rows)} must name each face of a D{sides} once, in order.")
    return tuple(row for _, row in spread)


def d6(name: str, rows: Mapping[str, Row], modifier: int = 0) -> DiceTable:
    return DiceTable(name, by_face(6, rows), modifier)


def equal_chances(name: str, *choices: Battle) -> Row:
    """One die with a side for each choice, or no die if there is only one."""
    return choices[0] if len(choices) == 1 else DiceTable(name, choices)


def battles_on(row: Row) -> list[Battle]:
    if isinstance(row, DiceTable):
        return [battle for face in row.faces for battle in battles_on(face)]
    return [row] if row else []


def consult(table: DiceTable, dice: Dice) -> tuple[Battle, list[Die]]:
    """Throw on a table, and on those it leads to, until a battle comes up."""
    thrown: list[Die] = []
    while True:
        die = Die(len(table.faces), dice.roll(len(table.faces), table.name), table.modifier, "")
        match table.faces[die.score - 1]:
            case Battle() as battle:
                return battle, [*thrown, die._replace(reading=battle.title)]
            case DiceTable() as table:
                thrown.append(die._replace(reading=table.name))
            case None:
                thrown.append(die._replace(reading="no longer possible, so thrown again"))
