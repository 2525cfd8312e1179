"""A scripted player: it garrisons its cities, attacks where it is the stronger, and marches on the nearest enemy city.

It makes each order on a `Turn` as it chooses it, so its block is legal by the same code that will check it.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from judge.games.usa.rules import checks, combat, defaults, movement, placing
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Bid, Illegal, Move, Order, Place, Regroup, Slot
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.routes import Path, Trip, end_bar, shortest_paths
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, MILITIA, in_type_order

FAR = 99
HITS_WANTED = 1.2  # expected for each defender; an attack stops growing there
HITS_NEEDED = 0.45  # expected for each defender, or there is no attack


class _Offer(NamedTuple):
    kind: str
    path: Path


def choose_orders(turn: Turn, slot: Slot, random: Random) -> list[Order]:
    if slot.continued:
        return []
    player = _Player(turn.copy(), random)
    if slot.round == 0:
        player.set_up()
    else:
        player.reinforce()
        player.attack()
        player.advance()
        player.bring_up_aircraft()
    orders = merged(player.orders)
    hopeless = checks.hopeless_regroups(turn, orders)  # a territory that falls without a fight may fill a flight's path
    return [order for index, order in enumerate(orders) if index not in hopeless]


class _Player:
    def __init__(self, turn: Turn, random: Random) -> None:
        self.turn = turn
        self.random = random
        self.orders: list[Order] = []
        board = turn.board
        goals = [city for city in board.cities if turn.is_enemy_held(city) or turn.foes(city)]
        if turn.power == USA:
            goals += [code for code in turn.position.units if turn.foes(code) and not turn.is_closed(code)]
        self.to_goal = board.distances(goals, [turn.power])
        self.to_foe = board.distances((code for code in turn.position.units if turn.foes(code)), turn.options.powers)

    def distance(self, code: str) -> float:
        """To the nearest goal, with chance to break ties."""
        return self.to_goal.get(code, FAR) + self.random.random()

    def set_up(self) -> None:
        turn = self.turn
        if turn.power != USA:
            self.land()
        while turn.bid_left:
            sites = [code for code, owner in turn.position.control.items() if owner == turn.power]
            sites = [code for code in sites if turn.power != USA or code in turn.board.cities] or sites
            bids = [(kind, code) for kind in defaults.CYCLE for code in sites if not placing.bid_bar(turn, kind, code)]
            if not bids:
                break
            kind, code = self.random.choice(bids)
            self.orders.append(bid := Bid((kind,), code))
            placing.buy_with_bid(turn, bid)
        if turn.power == USA:
            self.orders.append(AutoPlace())

    def put(self, kind: str, code: str) -> None:
        self.orders.append(order := Place((kind,), code))
        placing.place(self.turn, order)

    def land(self) -> None:
        """An invader's new units go to the zones nearest the enemy's cities."""
        turn = self.turn
        while kinds := placing.available(turn):
            stock = kinds if placing.is_buying(turn) else [kind for kind in placing.stock(turn) if kind in kinds]
            kind = self.random.choice(stock)
            sites = [code for code in placing.landing_sites(turn) if not placing.site_bar(turn, kind, code)]
            if not sites:
                return
            self.put(kind, min(sites, key=self.distance))

    def reinforce(self) -> None:
        turn = self.turn
        if turn.power != USA:
            self.land()
            return
        for city in filter(turn.is_enemy_held, turn.board.cities):
            kinds = placing.available(turn)
            if kinds and not turn.foes(city) and not placing.site_bar(turn, kinds[0], city):
                self.put(kinds[0], city)
        defaults.auto_place(turn)
        self.orders += [AutoPlace(), AutoStrike()]

    def spare(self, code: str) -> list[str]:
        """The unmoved units that are not fighting where they stand, less a city's garrison."""
        turn = self.turn
        kinds = list(movement.unmoved(turn, code))
        if turn.foes(code) or (turn.is_enemy_held(code) and combat.has_land_unit(turn.own(code))):
            return []
        threatened = turn.power != USA or self.to_foe.get(code, FAR) <= 2
        if code in turn.board.cities and threatened and len(kinds) == len(turn.own(code)):
            return kinds[1:]
        return kinds

    def paths(self, kind: str, code: str) -> dict[str, Path]:
        return shortest_paths(self.turn, Trip(kind, self.turn.board.kinds[kind].combat_move), (code,))

    def go(self, offer: _Offer) -> None:
        order = Move((offer.kind,), offer.path)
        try:
            movement.move(self.turn, order)
        except Illegal:
            return  # a territory on the way has filled up since the path was found
        self.orders.append(order)

    def attack(self) -> None:
        turn = self.turn
        offers: dict[str, list[_Offer]] = defaultdict(list)
        for code in turn.occupied():
            for kind in dict.fromkeys(self.spare(code)):
                if self.to_foe.get(code, FAR) <= turn.board.kinds[kind].combat_move:
                    for target, path in self.paths(kind, code).items():
                        if turn.foes(target):
                            offers[target].append(_Offer(kind, path))
        ranks = {code: (code not in turn.board.cities, len(turn.foes(code)), self.random.random()) for code in offers}
        for target in sorted(offers, key=ranks.__getitem__):
            for offer in self.attackers(target, offers[target]):
                self.go(offer)

    def attackers(self, target: str, offers: Sequence[_Offer]) -> list[_Offer]:
        """Enough to win, land units first; or none, if all of them would be too few."""
        turn = self.turn
        terrain, defenders = turn.board.territories[target].terrain, len(turn.foes(target))
        force, chosen = turn.own(target), []

        def hits() -> float:
            return sum(combat.attack_values(turn, terrain, force)) / turn.figures.combat_die

        for offer in sorted(offers, key=lambda offer: (offer.kind in AIRCRAFT, len(offer.path))):
            for _ in range(self.spare(offer.path[0]).count(offer.kind)):
                if hits() < HITS_WANTED * defenders:
                    force.append(Unit(turn.power, offer.kind))
                    chosen.append(offer)
        return chosen if hits() >= HITS_NEEDED * defenders else []

    def advance(self) -> None:
        """Land units that found no battle close in, taking what is empty on the way."""
        turn = self.turn
        for code in sorted(turn.occupied(), key=self.distance):
            for kind in self.spare(code):
                if kind in AIRCRAFT or (kind == MILITIA and code in turn.board.cities):
                    continue
                paths = {end: path for end, path in self.paths(kind, code).items() if not turn.foes(end)}
                roomy = [end for end in paths if not turn.lack_of_room(end, kind)]
                end = min(roomy, key=self.distance, default=None)
                if end and self.to_goal.get(end, FAR) < self.to_goal.get(code, FAR):
                    self.go(_Offer(kind, paths[end]))

    def bring_up_aircraft(self) -> None:
        """Those out of range of any goal regroup to a base nearer one."""
        turn = self.turn
        for code in turn.occupied():
            for kind in self.spare(code):
                if kind in AIRCRAFT and self.to_goal.get(code, 0) > 2:
                    trip = Trip(kind, turn.board.kinds[kind].regroup_move, regrouping=True)
                    bases = [end for end in shortest_paths(turn, trip, (code,)) if not end_bar(turn, trip, end)]
                    end = min(filter(turn.is_clear, bases), key=self.distance, default=None)
                    if end and self.to_goal.get(end, FAR) < self.to_goal[code]:
                        self.orders.append(order := Regroup((kind,), (code, end)))
                        movement.regroup(turn, order)


def merged(orders: Sequence[Order]) -> list[Order]:
    """One line for each territory placed in, and for each run of units that take the same path."""
    placed: dict[str, list[str]] = defaultdict(list)
    rest: list[Order] = []
    for order in orders:
        last = rest[-1] if rest else None
        if isinstance(order, Place):
            placed[order.at] += order.units
        elif isinstance(order, Move) and isinstance(last, Move) and last.path == order.path:
            rest[-1] = Move(in_type_order(last.units + order.units), order.path)
        else:
            rest.append(order)
    return [*(Place(in_type_order(kinds), code) for code, kinds in sorted(placed.items())), *rest]
