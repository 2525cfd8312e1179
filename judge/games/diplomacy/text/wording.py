"""Names and orders as the judge prints them. The order lines have njudge's shapes, and parse back."""

from collections.abc import Iterable, Sequence

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.calendar import RETREATS
from judge.games.diplomacy.rules.naming import a_unit
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    Order,
    Piece,
    Retreat,
    Support,
    Topic,
    Waive,
)
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.layout import listing


class Wording:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.winter = variant.winter.text
        self.place = variant.board.name_of

    def power(self, power: Role) -> str:
        return self.variant.nations[power].name

    def adjective(self, power: Role) -> str:
        return self.variant.nations[power].adjective

    def people(self, power: Role) -> str:
        """A power within a sentence: "France", "the Franks"."""
        name = self.power(power)
        return f"the {name}" if name.endswith("s") else name

    def names(self, places: Iterable[str]) -> list[str]:
        return sorted(map(self.place, places))

    def places(self, places: Iterable[str], conjunction: str = "and") -> str:
        return join(self.names(places), conjunction)

    def piece(self, piece: Piece | Unit) -> str:
        """As in "Army Paris"."""
        return f"{UNIT_WORDS[piece.kind].title()} {self.place(piece.place)}"

    def unit(self, unit: Unit, where: str = "in") -> str:
        """As in "the French army in Paris"."""
        return f"the {self.adjective(unit.power)} {UNIT_WORDS[unit.kind]} {where} {self.place(unit.place)}"

    def your(self, piece: Piece | Unit) -> str:
        return f"your {UNIT_WORDS[piece.kind]} in {self.place(piece.place)}"

    def order(self, position: Position, power: Role, order: Order, route: Sequence[str] = ()) -> str:
        match order:
            case Hold(unit):
                return f"{self.piece(unit)} HOLD"
            case Move(unit, to, via):
                stops = " -> ".join(map(self.place, (*route, to)))
                return f"{self.piece(unit)} -> {stops}{' via convoy' if via and not route else ''}"
            case Support(unit, helped, to):
                aim = f" -> {self.place(to)}" if to else ""
                return f"{self.piece(unit)} SUPPORT {self.other(position, power, helped)}{aim}"
            case Convoy(unit, army, to):
                return f"{self.piece(unit)} CONVOY {self.other(position, power, army)} -> {self.place(to)}"
            case Retreat(unit, to):
                return f"{self.piece(unit)} -> {self.place(to)}"
            case Disband(unit) if position.phase.kind == RETREATS:
                return f"{self.piece(unit)} DISBAND"
            case Disband(unit):
                return f"Removes the {UNIT_WORDS[unit.kind]} in {self.place(unit.place)}"
            case Build(unit):
                return f"Builds {a_unit(unit.kind)} in {self.place(unit.place)}"
            case Waive():
                return "Build waived"
            case Declare(topic, province):
                return f"{topic} {self.place(province)}"
        return str(order)

    def spoken(self, position: Position, power: Role, order: Order) -> str:
        """An order as a player would say it. The judge reads this form too."""
        match order:
            case Hold(unit):
                return f"{self.piece(unit)} holds"
            case Move(unit, to, via):
                return f"{self.piece(unit)} to {self.place(to)}{' via convoy' * via}"
            case Support(unit, helped, to):
                aim = f" to {self.place(to)}" if to else ""
                return f"{self.piece(unit)} supports {self.other(position, power, helped)}{aim}"
            case Convoy(unit, army, to):
                return f"{self.piece(unit)} convoys {self.other(position, power, army)} to {self.place(to)}"
            case Retreat(unit, to):
                return f"{self.piece(unit)} retreats to {self.place(to)}"
            case Disband(unit) if position.phase.kind == RETREATS:
                return f"{self.piece(unit)} disbands"
            case Disband(unit):
                return f"Remove {self.piece(unit)}"
            case Build(unit):
                return f"Build {self.piece(unit)}"
            case Waive():
                return "Waive"
        return self.order(position, power, order)

    def other(self, position: Position, power: Role, piece: Piece) -> str:
        """A unit in one of this power's orders: "Army Paris", or "German Army Munich"."""
        owner = position.units[piece.province].power
        return self.piece(piece) if owner == power else f"{self.adjective(owner)} {self.piece(piece)}"

    def lines(self, position: Position, power: Role, orders: Iterable[Order]) -> list[str]:
        """One power's orders under its name, with the entries of each winter list together."""
        name = self.power(power)
        lines, lists = [], dict[Topic, list[str]]()
        for order in orders:
            if isinstance(order, Declare):
                lists.setdefault(order.topic, []).append(self.place(order.province))
            else:
                lines.append(f"{name}: {self.order(position, power, order)}.")
        return lines + [listing(f"{name}: {topic} ", lists[topic], "    ", ".") for topic in Topic if topic in lists]
