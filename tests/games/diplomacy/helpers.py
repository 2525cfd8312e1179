"""Games for tests, set up and ordered in the fixed spelling."""

from functools import cache
from random import Random

import pytest

from judge.games.diplomacy.batch.case_reading import read_start
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.invasions.choices import choices
from judge.games.diplomacy.rules import legality, turn
from judge.games.diplomacy.rules.orders import (
    Build,
    Convoy,
    Declare,
    Disband,
    Hold,
    Move,
    Piece,
    Repeat,
    Retire,
    Retreat,
    Support,
    Topic,
    Waive,
    read,
)
from judge.games.diplomacy.rules.results import IllegalOrder


class Game:
    """Units are given as "A PAR, F BRE", centres as "PAR BRE", and orders as "A PAR - BUR; F BRE H"."""

    def __init__(self, board, phase=None, units=None, centers=None, realms=None):
        self.variant = open_variant(board) if isinstance(board, str) else board
        case = {
            "phase": phase,
            "units": units and {power: split(texts, ",") for power, texts in units.items()},
            "centers": centers and {power: codes.split() for power, codes in centers.items()},
            "realms": realms and {power: _realm(realm) for power, realm in realms.items()},
        }
        self.position = read_start(self.variant, case)
        self.turn = None

    def orders(self, text):
        return [order for line in split(text, ";") for order in read(self.variant.board, line)]

    def play(self, **orders):
        self.turn = turn.advance(self.variant, self.position, {p: self.orders(text) for p, text in orders.items()})
        self.position = self.turn.after
        return self

    def until(self, season):
        """Play on without orders to the next phase of this season, or to a win."""
        while self.position.phase.season != season and not self.position.winner:
            self.play()
        return self

    def next_winter(self):
        return self.until("S").until("W")

    def give(self, power, centers):
        """Hand centres over, as if they had been taken."""
        self.position = self.position._replace(owners={**self.position.owners, **dict.fromkeys(centers.split(), power)})
        return self

    def exact(self, power, text):
        return str(legality.check(self.variant, self.position, power, *self.orders(text)))

    def refusal(self, power, text):
        with pytest.raises(IllegalOrder) as caught:
            self.exact(power, text)
        return str(caught.value)

    def units(self, power):
        return ", ".join(map(str, self.position.units_of(power)))

    def realm(self, power, key):
        value = getattr(self.position.realms[power], key)
        return " ".join(sorted(value)) if isinstance(value, frozenset) else value

    def result(self, province):
        return next(result for result in self.turn.results if result.order.unit.province == province)

    def why(self, province):
        """The cause of a unit's failure, as in "STANDOFF MUN 1:1"."""
        cause = self.result(province).cause
        if cause is None:
            return None
        strengths = [f"{cause.strength}:{cause.against}"] if cause.strength else []
        return " ".join([cause.why.name, *(unit.province for unit in cause.units), *strengths])


def split(text, mark):
    return [part.strip() for part in text.split(mark) if part.strip()]


def _realm(realm):
    return {key: value.split() if key in ("bsc", "hsc", "isc", "frozen") else value for key, value in realm.items()}


def facing(board, **orders):
    """A spring in which the only units are those that these orders are for."""
    units = {
        power: ",".join(" ".join(order.split()[:2]) for order in split(text, ";")) for power, text in orders.items()
    }
    return Game(board, units=units)


def battle(board="standard", **orders):
    return facing(board, **orders).play(**orders)


def scripted_turns(variant, seed, years=100):
    """The orders and the outcome of each phase of a game between scripted players."""
    random, position = Random(seed), variant.start()
    while not position.winner and variant.calendar.game_year(position.phase) <= years:
        acting, orders = turn.acting(variant, position), {}
        for seat in variant.seats:
            if seat & acting:
                orders |= simple.play_seat(variant, position, seat, random)
        played = turn.advance(variant, position, orders)
        yield orders, played
        position = played.after


@cache
def scripted_game(name, seed):
    return list(scripted_turns(open_variant(name), seed))


def crowded(variant, random, share=0.6):
    """A spring with units of three powers strewn over the board, and fleets on nearly every sea."""
    powers, units = random.sample(sorted(variant.nations), 3), {}
    for province in variant.board.provinces.values():
        pieces = [f"{kind} {place}" for kind in "AF" for place in province.places(kind)]
        if pieces and random.random() < (0.9 if province.code in variant.board.waters else share):
            units.setdefault(random.choice(powers), []).append(random.choice(pieces))
    return read_start(variant, {"units": units})


def tangled_orders(variant, position, random):
    """One order for each unit, most of them legal, rich in convoys and in supports that match."""
    board, plans = variant.board, {}
    units = sorted(position.units.values())
    random.shuffle(units)
    for unit in units:
        if unit.province in plans:
            continue
        ferries = [
            position.units[water]
            for water in sorted(board.shores[unit.province] & position.units.keys() - plans.keys())
            if position.units[water].kind == "F"
        ]
        if unit.kind == "A" and ferries and random.random() < 0.7:
            _plan_convoy(
                board, unit, random.sample(ferries, min(len(ferries), random.choice([1, 1, 2]))), random, plans
            )
        elif random.random() < 0.4 and (moves := board.moves(unit.kind, unit.place)):
            plans[unit.province] = Move(unit.piece, random.choice(moves))
    for unit in units:
        if unit.province not in plans:
            near = board.reach[unit.kind][unit.place]
            supports = [
                Support(unit.piece, order.unit, order.to[:3] if isinstance(order, Move) else None)
                for start, order in plans.items()
                if (order.to[:3] if isinstance(order, Move) else start) in near
            ]
            plans[unit.province] = random.choice(supports) if supports else Hold(unit.piece)
    orders = {}
    for province, order in plans.items():
        orders.setdefault(position.units[province].power, []).append(order)
    return orders


def _plan_convoy(board, army, fleets, random, plans):
    landings = board.neighbours[fleets[0].province] & board.reach["A"].keys() - {army.province}
    if landings:
        to = random.choice(sorted(landings))
        plans[army.province] = Move(army.piece, to, via=to in board.reach["A"][army.place])
        plans.update({fleet.province: Convoy(fleet.piece, army.piece, to) for fleet in fleets})


def wild_orders(variant, position, random):
    """Orders for any phase, legal and not, with at most one for each unit."""
    if position.phase.kind == "M":
        return tangled_orders(variant, position, random)
    orders = {power: [] for power in variant.nations}
    for unit, retreats in position.dislodged.values():
        to = random.choice([*retreats, *variant.board.moves(unit.kind, unit.place)])
        orders[unit.power].append(Retreat(unit.piece, to))
    for power in sorted(position.alive()) if position.phase.kind == "A" else ():
        centers = position.centers_of(power)
        offered = [Declare(each.topic, code) for each in choices(variant, position, power) for code in each.options[:9]]
        pool = [
            *(Build(Piece(random.choice("AF"), center)) for center in centers),
            *(Disband(unit.piece) for unit in position.units_of(power)),
            *(Declare(random.choice(list(Topic)), center) for center in centers),
            *offered,
            *(Waive(), Repeat(), Retire()),
        ]
        orders[power] = random.sample(pool, random.randrange(len(pool)))
    return orders
