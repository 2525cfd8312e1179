"""A phase's legal orders, arranged as the taps that give them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from judge.core.board_view import Decision, Option, OrderForm, Sign, WrittenOrder
from judge.core.play import Role
from judge.core.svg import Point
from judge.core.words import count, join
from judge.games.diplomacy.map.browsing import unit_spots
from judge.games.diplomacy.map.scene import goes_by_sea
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.rules import builds, turn
from judge.games.diplomacy.rules.board import ARMY, UNIT_WORDS
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, RETREATS
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Disband,
    Hold,
    Move,
    Order,
    Piece,
    Retreat,
    Support,
    Waive,
)
from judge.games.diplomacy.rules.place import COAST_WORDS
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.text.wording import Wording

T = TypeVar("T")


def order_form(words: Wording, position: Position) -> OrderForm:
    form = _Form(words, position)
    acting = sorted(turn.acting(words.variant, position))
    return OrderForm(f"PHASE {position.phase}", {power: form.decisions(power) for power in acting})


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def by_label(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.label)


def power_line(words: Wording, power: Role, order: Order | str) -> str:
    """A seat can have several powers, and few winter orders show whose they are."""
    return f"{words.power(power)}: {order}"


class _Form:
    def __init__(self, words: Wording, position: Position) -> None:
        self.words, self.position, self.name = words, position, words.place
        self.board = words.variant.board
        self.legal = LegalOrders(words.variant, position)
        self.shapes = shapes_for(self.board)
        self.spots = unit_spots(words.variant, position)

    def decisions(self, power: Role) -> list[Decision]:
        if self.position.phase.kind == ADJUSTMENTS:
            return list(self._winter(power))
        return sorted(map(self._unit, self.position.units_to_order(power)), key=lambda each: self.name(each.place))

    # Movement and retreats

    def _unit(self, unit: Unit) -> Decision:
        orders = self.legal.of_unit(unit)
        retreating, frozen = self.position.phase.kind == RETREATS, self.position.is_frozen(unit)
        moves = [order for order in orders if isinstance(order, Move | Retreat)]
        supports = [order for order in orders if isinstance(order, Support)]
        convoys = [order for order in orders if isinstance(order, Convoy)]
        verbs = [
            Option("Retreat" if retreating else "Move", question="Where to?", options=self._destinations(unit, moves)),
            *(Option("Hold", order=self._written(unit, order)) for order in orders if isinstance(order, Hold)),
            *(Option("Disband", order=self._written(unit, order)) for order in orders if isinstance(order, Disband)),
            Option("Support", question="Which unit does it support?", options=self._helped(unit, supports)),
            Option("Convoy", question="Which army does it carry?", options=self._helped(unit, convoys)),
        ]
        return Decision(
            title=self.words.piece(unit),
            question="It is frozen, and can only hold." if frozen and not retreating else "What does it do?",
            options=[verb for verb in verbs if verb.order or verb.options],
            silence="It is disbanded." if retreating else "It holds.",
            wanted=int(retreating or not frozen),
            place=unit.province,
            at=self._spot(unit),
        )

    def _helped(self, unit: Unit, orders: Sequence[Support | Convoy]) -> list[Option]:
        options = []
        for code, own in _grouped(orders, lambda order: order.helped.province).items():
            other = self.position.units[code]
            holds = [Option("To hold", code, self._written(unit, order)) for order in own if order.to is None]
            ends = [*holds, *self._destinations(unit, [order for order in own if order.to])]
            label = f"{self.name(code)} ({self.words.adjective(other.power)} {UNIT_WORDS[other.kind]})"
            question = "Where to? To support it to hold, tap it again." if holds else "Where to?"
            options.append(Option(label, code, question=question, options=ends))
        return by_label(options)

    def _destinations(self, unit: Unit, orders: Sequence[Move | Retreat | Support | Convoy]) -> list[Option]:
        options = []
        for code, ways in _grouped(orders, lambda order: order.to.province if order.to else "").items():
            if len(ways) == 1:
                by_sea = isinstance(ways[0], Move) and goes_by_sea(self.board, ways[0])
                options.append(Option(self.name(code) + " (by convoy)" * by_sea, code, self._written(unit, ways[0])))
            else:
                routes = [Option(_way(order), order=self._written(unit, order)) for order in ways]
                options.append(Option(self.name(code), code, question="Which way?", options=routes))
        return by_label(options)

    def _spot(self, unit: Unit) -> Point:
        dislodged = self.position.dislodged.get(unit.province)
        return (self.spots.dislodged if dislodged and dislodged.unit == unit else self.spots.units)[unit.province]

    def _written(self, unit: Unit, order: Order) -> WrittenOrder:
        points = [self._spot(unit)]
        match order:
            case Move(_, to):
                sign, deed = Sign.MOVE, f"moves to {self.name(to)}{' by convoy' * goes_by_sea(self.board, order)}"
                points.append(self.shapes.unit_spot(to))
            case Retreat(_, to):
                sign, deed = Sign.RETREAT, f"retreats to {self.name(to)}"
                points.append(self.shapes.unit_spot(to))
            case Support(_, _, aim) | Convoy(_, _, aim):
                other = self.position.units[order.helped.province]
                sign, verb = (Sign.SUPPORT, "supports") if isinstance(order, Support) else (Sign.CONVOY, "convoys")
                whose = "" if other.power == unit.power else f"{self.words.adjective(other.power)} "
                deed = f"{verb} {whose}{self.words.piece(other)} to {self.name(aim) if aim else 'hold'}"
                points += [self._spot(other), *([self.shapes.unit_spot(aim)] if aim else [])]
            case Disband():
                sign, deed = Sign.REMOVE, "is disbanded"
            case _:
                sign, deed = Sign.HOLD, "holds"
        return WrittenOrder(str(order), f"{self.words.piece(unit)} {deed}", sign, points, slot=unit.province)

    # Winter

    def _winter(self, power: Role) -> Iterator[Decision]:
        orders = self.legal.of_power(power)
        yield from self._builds(power, [order for order in orders if isinstance(order, Build | Waive)])
        if removals := [order for order in orders if isinstance(order, Disband)]:
            yield self._removals(power, removals)
        yield from self.words.variant.winter.map.decisions(self.words, self.position, power, orders)

    def _builds(self, power: Role, orders: Sequence[Build | Waive]) -> Iterator[Decision]:
        allowed = builds.allowance(self.words.variant, self.position, power)
        waive = [
            Option("Waive one", order=WrittenOrder(power_line(self.words, power, order), "Waive a build"))
            for order in orders
            if isinstance(order, Waive)
        ]
        sites = []
        for code, own in _grouped(
            (each.unit for each in orders if isinstance(each, Build)), lambda u: u.province
        ).items():
            kinds = [Option(_kind(piece), order=self._build(power, piece)) for piece in own]
            site = Option(self.name(code), code, question="What do you build?", options=kinds)
            sites.append(site if len(kinds) > 1 else Option(self.name(code), code, kinds[0].order))
        most, wanted = allowed.due, allowed.builds
        if 0 < allowed.outside_capital < allowed.due:  # the rest come from raises, and are for the capital alone (E6)
            capital = [site for site in sites if site.place == self.position.capital(power)]
            sites = [site for site in sites if site not in capital]
            most, wanted = allowed.outside_capital, allowed.builds - len(capital)
            if capital:
                yield Decision("Build in the capital", "Do you build?", [*capital, *waive], "It is waived.")
        if sites or waive:
            title = count(wanted, "build") if wanted else "Builds (no room for any)"
            silence = "Builds that you do not order are waived."
            yield Decision(title, "Where do you build?", [*by_label(sites), *waive], silence, wanted, wanted or most)

    def _build(self, power: Role, piece: Piece) -> WrittenOrder:
        words = f"Build {'an army' if piece.kind == ARMY else 'a fleet'} in {self.name(piece.place)}"
        line, at = power_line(self.words, power, Build(piece)), self.shapes.unit_spot(piece.place)
        return WrittenOrder(line, words, Sign.ADD, [at], UNIT_WORDS[piece.kind], piece.province)

    def _removals(self, power: Role, orders: Sequence[Disband]) -> Decision:
        allowed = builds.allowance(self.words.variant, self.position, power)
        units = [self.position.units[order.unit.province] for order in orders]
        options = [
            Option(self.words.piece(unit), unit.province, self._written(unit, Disband(unit.piece))) for unit in units
        ]
        silence = f"The judge removes {join(map(self.words.piece, allowed.removable[: allowed.removals]))}."
        title = count(allowed.removals, "removal")
        return Decision(title, "Which unit goes?", by_label(options), silence, allowed.removals, allowed.removals)


def _way(order: Move | Retreat | Support | Convoy) -> str:
    if order.to and order.to.coast:
        return COAST_WORDS[order.to.coast].capitalize()
    if isinstance(order, Move):
        return "By convoy" if order.via else "By land"
    return "Any coast"


def _kind(piece: Piece) -> str:
    coast = piece.place.coast
    return UNIT_WORDS[piece.kind].capitalize() + (f", {COAST_WORDS[coast]}" if coast else "")
