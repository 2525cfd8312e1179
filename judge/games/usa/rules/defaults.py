"""What AUTO PLACE and AUTO STRIKE do, and so what a missed deadline does (15.2 to 15.4)."""

from itertools import groupby

from judge.games.usa.rules import movement, placing
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.events import Done
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Order, Place, Slot, Strike, Tower
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import KINDS, in_type_order, without

CYCLE = ("inf", "arm", "mec", "hel", "bmb")


def default_orders(slot: Slot) -> tuple[Order, ...]:
    """What a missed deadline plays (15.1)."""
    return () if slot.continued else (AutoPlace(), AutoStrike())


def auto_place(turn: Turn) -> None:
    if turn.power != USA:
        placed = _land_invaders(turn)
    else:
        _raise_tower(turn)
        placed = _reinforce_usa(turn) if turn.position.round else _set_up_usa(turn)
    for code, orders in groupby(sorted(placed, key=lambda order: order.at), key=lambda order: order.at):
        units = in_type_order(kind for order in orders for kind in order.units)
        turn.events.append(Done(Place(units, code), automatic=True))


def _put(turn: Turn, kind: str, code: str) -> Place:
    order = Place((kind,), code)
    placing.place(turn, order)
    return order


def _land_invaders(turn: Turn) -> list[Place]:
    placed: list[Place] = []
    short_start = turn.position.round == 0 and Flag.NORTHERN in turn.options
    while True:
        before = len(placed)
        for kind in CYCLE:
            if placing.shortage(turn, kind):
                continue
            if short_start and kind not in without(turn.board.northern_start, turn.arrivals):
                continue
            if sites := [code for code in placing.landing_sites(turn) if not placing.site_bar(turn, kind, code)]:
                placed.append(_put(turn, kind, min(sites, key=lambda code: len(turn.own(code)))))
        if len(placed) == before:
            return placed


def _raise_tower(turn: Turn) -> None:
    if city := next((city for city in turn.board.tower_order if not placing.tower_bar(turn, city)), None):
        placing.build_tower(turn, city)
        turn.events.append(Done(Tower(city), automatic=True))


def _set_up_usa(turn: Turn) -> list[Place]:
    """The board's own setup, as far as the player's lines left it possible; then what is left fills the gaps."""
    placed = []
    for city, units in turn.board.usa_setup.items():
        for kind in without(units, turn.position.stack(city, USA)) if turn.new_items[city] else units:
            if not (placing.shortage(turn, kind) or placing.site_bar(turn, kind, city)):
                placed.append(_put(turn, kind, city))
    for kind in placing.stock(turn):
        city = next(city for city in turn.board.cities if not placing.site_bar(turn, kind, city))
        placed.append(_put(turn, kind, city))
    return placed


def _reinforce_usa(turn: Turn) -> list[Place]:
    board, position = turn.board, turn.position
    distance = board.distances((code for code in position.units if turn.foes(code)), turn.options.powers)
    sites = sorted(
        (code for code, owner in position.control.items() if owner == USA),
        key=lambda code: (code not in board.cities, distance.get(code, 0), code),
    )
    placed = []
    for kind in reversed(KINDS):
        while not placing.shortage(turn, kind):
            code = next((code for code in sites if not placing.site_bar(turn, kind, code)), None)
            if code is None:
                break
            placed.append(_put(turn, kind, code))
    return placed


def auto_strike(turn: Turn) -> None:
    if turn.power != USA:
        return
    held = turn.position.cities(turn.board, USA)
    targets = sorted(
        (code for code in turn.position.units if not movement.strike_bar(turn, code)),
        key=lambda code: (code not in held, -len(turn.foes(code)), code),
    )
    if chosen := tuple(targets[: turn.position.hand.strikes - len(turn.strikes)]):
        movement.aim(turn, Strike(chosen))
        turn.events.append(Done(Strike(chosen), automatic=True))
