"""Putting new units and towers on the map: setup (2), reinforcements (4), bids (10.1) and buying (10.9)."""

from itertools import chain

from judge.games.usa.rules.board import USA
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import Bid, Illegal, Place
from judge.games.usa.rules.position import Side, Unit
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import KINDS, MILITIA, Units, spell, without


def is_buying(turn: Turn) -> bool:
    return turn.position.round > 0 and turn.power in turn.position.banks


def has_won(turn: Turn) -> bool:
    return turn.position.victor is (Side.USA if turn.power == USA else Side.INVADERS)


def is_in_season(turn: Turn) -> bool:
    """Whether this is a round in which the power may place at all."""
    figures, round = turn.figures, turn.position.round
    in_time = figures.first_reinforcement_round <= round <= figures.last_reinforcement_round
    return in_time or round == 0 or turn.power == USA or has_won(turn)


def allowance(turn: Turn) -> int | None:
    """The most units that the power may place this turn, if their number is what limits it."""
    northern = Flag.NORTHERN in turn.options
    if turn.power == USA or is_buying(turn):
        return None
    if turn.position.round == 0:
        return len(turn.board.northern_start) if northern else None
    return turn.figures.northern_units_per_turn if northern else turn.figures.units_per_turn


def stock(turn: Turn) -> Units:
    """What is left to place, for a power that does not buy."""
    if turn.position.round == 0:
        return without(turn.board.armies[turn.power].start, turn.arrivals)
    return turn.position.hand.units if turn.power == USA else turn.position.pools.get(turn.power, ())


def spare(turn: Turn, kind: str) -> int | None:
    """How many more of a type may be on the map (4.4), if there is a limit."""
    limit = turn.board.kinds[kind].limit
    if limit is None or has_won(turn) or (turn.power == USA and Flag.FREE_CARDS in turn.options):
        return None
    on_map = sum(unit.kind == kind and unit.power == turn.power for unit in chain(*turn.position.units.values()))
    return max(0, limit - on_map)


def limit_bar(turn: Turn, kind: str) -> Illegal | None:
    if spare(turn, kind) != 0:
        return None
    return Illegal("4.4", f"{turn.power} may have no more than {turn.board.kinds[kind].limit} {kind} on the map")


def _price_bar(turn: Turn, kind: str, funds: int, rule: str) -> Illegal | None:
    price = turn.board.kinds[kind].price
    if price is None:
        return Illegal(rule, "Militia cannot be bought")
    if price > funds:
        return Illegal(rule, f"One more {kind} costs {price} PUs, and {turn.power} has {funds} left")
    return None


def shortage(turn: Turn, kind: str) -> Illegal | None:
    """Why the power cannot have one more unit of this type, wherever it might go."""
    power, position, figures = turn.power, turn.position, turn.figures
    setup, buying = position.round == 0, is_buying(turn)
    rule = ("2.1" if setup else "4.4") if power == USA else ("2.2" if setup else "4.1")
    if not is_in_season(turn):
        rounds = f"{figures.first_reinforcement_round} to {figures.last_reinforcement_round}"
        return Illegal("4.1", f"Invaders get reinforcements only in rounds {rounds}")
    if buying:
        if dear := _price_bar(turn, kind, position.banks[power], "10.9"):
            return dear
    elif kind not in (left := stock(turn)):
        if Flag.NO_REINFORCEMENTS in turn.options and not setup:
            return Illegal("10.5", "This game has no reinforcements")
        return Illegal(rule, f"{power} has no more {kind} to place" + f"; what is left is {spell(left)}" * bool(left))
    if (most := allowance(turn)) is not None and len(turn.arrivals) >= most:
        return Illegal("10.7" if Flag.NORTHERN in turn.options else rule, f"{power} may place only {most} units now")
    return limit_bar(turn, kind) if not setup and (buying or power == USA) else None


def available(turn: Turn) -> list[str]:
    return [kind for kind in KINDS if not shortage(turn, kind)]


def landing_sites(turn: Turn) -> list[str]:
    """Where an invader places: its zones, and its forward city while it has a truck there (10.8)."""
    trucks = turn.position.trucks & {turn.board.armies[turn.power].forward_city}
    return sorted({*turn.board.zones[turn.power], *trucks})


def items_per_territory(turn: Turn) -> int:
    cards = (turn.board.cards[name] for name in turn.position.hand.cards)
    return max([turn.figures.place_per_territory, *(card.place_per_territory for card in cards)])


def is_opened(turn: Turn, code: str) -> bool:
    """Whether one of this turn's cards lets the USA place among the invaders here (4.6)."""
    territory = turn.board.territories[code]
    names = {code, territory.resource}
    if territory.terrain.city and any(unit.kind == "inf" for unit in turn.foes(code)):
        names.add("city")
    return any(opens in names for name in turn.position.hand.cards if (opens := turn.board.cards[name].opens))


def site_bar(turn: Turn, kind: str, code: str) -> Illegal | None:
    """Why a new unit cannot go in this territory."""
    if closed := turn.zone_bar(code):
        return closed
    if turn.power != USA:
        rule = "4.1" if turn.position.round else "2.2"
        if code not in (sites := landing_sites(turn)):
            return Illegal(rule, f"{turn.power} can place only in {' '.join(sites)}")
    elif turn.position.round == 0:
        rule = "2.1"
        if code not in turn.board.cities:
            return Illegal(rule, f"The USA sets up in cities, and {code} is not one")
        if turn.new_items[code] >= turn.figures.setup_per_city:
            return Illegal(rule, f"Each city starts with exactly {turn.figures.setup_per_city} units, {code} too")
    else:
        rule = "4.5"
        if bar := _crowding(turn, code) or _occupation(turn, code):
            return bar
    full = turn.lack_of_room(code, kind)
    return Illegal(rule, full) if full else None


def _crowding(turn: Turn, code: str) -> Illegal | None:
    if turn.new_items[code] >= (most := items_per_territory(turn)):
        return Illegal("4.5", f"{code} can take only {most} new {'unit or tower' if most == 1 else 'items'} this turn")
    return None


def _occupation(turn: Turn, code: str) -> Illegal | None:
    if not turn.is_enemy_held(code):
        return None
    if turn.foes(code):
        return None if is_opened(turn, code) else Illegal("4.5", f"Invaders occupy {code}, and no card opens it")
    if code in turn.board.cities and not turn.figures.place_in_empty_cities:
        return Illegal("10.11", f"With data-values the USA cannot place in {code}, an empty invader city")
    return None


def place(turn: Turn, order: Place) -> None:
    position, power = turn.position, turn.power
    for kind in order.units:
        if bar := shortage(turn, kind) or site_bar(turn, kind, order.at):
            raise bar
        if is_buying(turn):
            position.banks[power] -= turn.board.kinds[kind].price or 0
        elif position.round and power == USA:
            position.hand = position.hand._replace(units=without(position.hand.units, [kind]))
        elif position.round:
            position.pools[power] = without(position.pools[power], [kind])
        position.add(order.at, Unit(power, kind))
        turn.arrivals.append(kind)
        turn.new_items[order.at] += 1


def tower_site_bar(turn: Turn, code: str) -> Illegal | None:
    position = turn.position
    rule = "4.5" if position.round else "2.1"
    if Flag.NO_LASERS in turn.options:
        return Illegal("10.5", "This game has no laser towers")
    if code not in turn.board.cities or position.control[code] != USA:
        return Illegal(rule, f"A tower goes in a city that the USA controls, and {code} is not one")
    if code in position.towers:
        return Illegal(rule, f"{code} has a tower already")
    return None


def tower_bar(turn: Turn, code: str) -> Illegal | None:
    """Why the USA's new tower cannot go here."""
    setup = turn.position.round == 0
    if not turn.position.hand.tower and Flag.NO_LASERS not in turn.options:
        return Illegal("2.1" if setup else "4.5", "The USA has no new tower left to place")
    return tower_site_bar(turn, code) or (None if setup else _crowding(turn, code))


def build_tower(turn: Turn, code: str) -> None:
    if bar := tower_bar(turn, code):
        raise bar
    turn.position.towers |= {code}
    turn.position.hand = turn.position.hand._replace(tower=False)
    if turn.position.round:
        turn.new_items[code] += 1


def bid_bar(turn: Turn, kind: str, code: str) -> Illegal | None:
    if dear := _price_bar(turn, kind, turn.bid_left, "10.1"):
        return dear
    if turn.position.control[code] != turn.power:
        return Illegal("10.1", f"Bid units go in the power's own territories, and {code} is not {turn.power}'s")
    if turn.power == USA and code in turn.bid_in:
        return Illegal("10.1", f"The USA may put only one bid unit in {code}")
    full = turn.lack_of_room(code, kind)
    return Illegal("10.1", full) if full else None


def buy_with_bid(turn: Turn, order: Bid) -> None:
    for kind in order.units:
        if bar := bid_bar(turn, kind, order.at):
            raise bar
        turn.bid_left -= turn.board.kinds[kind].price or 0
        turn.bid_in.append(order.at)
        turn.position.add(order.at, Unit(turn.power, kind))


def unfinished_setup(turn: Turn) -> Illegal | None:
    """The USA, unlike the invaders, must set up everything."""
    if turn.power != USA or turn.position.round:
        return None
    need = turn.figures.setup_per_city
    if short := [city for city in turn.board.cities if turn.new_items[city] < need]:
        return Illegal("2.1", f"Each city needs {need} units. Fill {' '.join(short)}, or add the line AUTO PLACE")
    if turn.position.hand.tower:
        return Illegal("2.1", "The first tower needs a city. Add a TOWER line, or the line AUTO PLACE")
    return None


def credits(units: Units) -> Units:
    return tuple(kind for kind in units if kind != MILITIA)
