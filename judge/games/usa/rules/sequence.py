"""The course of a turn (3.2) and of the game: setup, the end of a turn, victory (8) and playing on (10.10)."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice

from judge.core.dice import Dice
from judge.core.play import Role
from judge.games.usa.rules import cards, combat, defaults, movement, placing, stakes
from judge.games.usa.rules.board import USA, Board
from judge.games.usa.rules.events import Banked, Done, Liberated, TruckArrived
from judge.games.usa.rules.options import Flag, Options
from judge.games.usa.rules.orders import (
    AutoPlace,
    AutoStrike,
    Bid,
    Illegal,
    Move,
    Order,
    Place,
    Regroup,
    Split,
    Strike,
    Tower,
)
from judge.games.usa.rules.position import Hand, Position, Side, Stage, Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import in_type_order

WHOLE_BLOCK = -1  # the place of a fault that is no one order's
PHASES = ((Place, Tower, Bid), (AutoPlace,), (Move, Strike), (AutoStrike,))  # 13.1


def opening_position(board: Board, options: Options) -> Position:
    position = Position.empty(board)
    position.stage = Stage.TURN
    position.hand = Hand(tower=Flag.NO_LASERS not in options)
    if Flag.NO_REINFORCEMENTS not in options:
        position.tokens = board.text_figures.tokens_per_turn + (Flag.EXTRA_TOKEN in options)
        for power in options.invaders:
            if power in options.buyers:
                position.banks[power] = 0
            else:
                position.pools[power] = board.armies[power].pool
    return position


def prepare(turn: Turn, orders: Sequence[Order]) -> dict[int, Illegal]:
    """Do everything that comes before the dice. Returns the faults, by the index of the order."""
    faults = {}
    for phase in PHASES:
        for index, order in enumerate(orders):
            if isinstance(order, phase):
                try:
                    _carry_out(turn, order)
                except Illegal as fault:
                    faults[index] = fault
    if not faults and (unfinished := placing.unfinished_setup(turn)):
        faults[WHOLE_BLOCK] = unfinished
    return faults


def _carry_out(turn: Turn, order: Order) -> None:
    match order:
        case AutoPlace():
            return defaults.auto_place(turn)
        case AutoStrike():
            return defaults.auto_strike(turn)
        case Place():
            placing.place(turn, order)
        case Tower():
            placing.build_tower(turn, order.at)
        case Bid():
            placing.buy_with_bid(turn, order)
        case Move():
            order = movement.move(turn, order)
        case Strike():
            movement.aim(turn, order)
    return turn.events.append(Done(order))


def resolve(turn: Turn, orders: Sequence[Order], standing: Mapping[Role, Standing], dice: Dice) -> None:
    """Play a prepared turn to its end, or to its SPLIT."""
    position = turn.position
    if position.round == 0:
        _finish_setup(turn)
        return
    if position.stage is Stage.TURN:
        dice.bind(stakes.for_battles(turn, orders, standing))
        combat.fight_all(turn, standing, dice)
        if turn.power == USA:
            kept = placing.credits(position.hand.units) if Flag.KEEP_CREDITS in turn.options else ()
            position.hand = Hand(units=kept)  # 4.7
        if Split() in orders:
            position.stage = Stage.REGROUP
            return
    position.stage = Stage.TURN
    for order in orders:
        if isinstance(order, Regroup):
            movement.regroup(turn, order)
    movement.land_aircraft(turn)
    _end_turn(turn)


def _finish_setup(turn: Turn) -> None:
    """With `northern`, five of the units not set up join the pool: the best five, if more are left (10.7)."""
    power, pools = turn.power, turn.position.pools
    if Flag.NORTHERN in turn.options and power in pools:
        reserve = len(turn.board.armies[power].start) - len(turn.board.northern_start)
        pools[power] = in_type_order(pools[power] + placing.stock(turn)[-reserve:])


def _end_turn(turn: Turn) -> None:
    position = turn.position
    if turn.power in position.banks:
        _bank_income(turn, turn.power)
    if turn.power == USA:
        _earn_tokens(turn)
        _test_victory(turn)
    else:
        _send_truck(turn)
    position.taken = position.fought = frozenset()
    for code in turn.occupied():
        position.units[code] = tuple(Unit(unit.power, unit.kind) for unit in position.at(code))


def _bank_income(turn: Turn, power: Role) -> None:
    position = turn.position
    income = sum(
        turn.board.territories[code].income
        for code, owner in position.control.items()
        if owner == power and not position.is_contested(code)
    )
    position.banks[power] = position.banks.get(power, 0) + income
    turn.events.append(Banked(power, income))


def _send_truck(turn: Turn) -> None:
    position, city = turn.position, turn.board.armies[turn.power].forward_city
    in_time = Flag.FORWARD_ZONES in turn.options and position.round >= turn.figures.first_reinforcement_round
    if in_time and city and turn.is_clear(city) and city not in position.trucks:
        position.trucks |= {city}
        turn.events.append(TruckArrived(city))


def _earn_tokens(turn: Turn) -> None:
    position, figures = turn.position, turn.figures
    if Flag.NO_REINFORCEMENTS in turn.options or position.victor is Side.USA:
        return
    cities = position.cities(turn.board, USA)
    if len(cities) >= figures.cities_for_tower_and_tokens:
        position.tokens += figures.tokens_per_turn + (Flag.EXTRA_TOKEN in turn.options)
    if liberated := tuple(city for city in cities if city in position.fought | position.taken and turn.is_clear(city)):
        position.tokens += len(liberated)
        turn.events.append(Liberated(liberated))


def _test_victory(turn: Turn) -> None:
    position, figures = turn.position, turn.figures
    if position.victor is None:
        if position.invader_cities(turn.board) >= figures.cities_to_conquer:
            position.victor = Side.INVADERS
        elif position.round >= figures.last_round:
            position.victor = Side.USA
        else:
            return
        if Flag.PLAY_ON not in turn.options:
            position.stage = Stage.OVER
            return
        _let_winners_buy(turn)
    if position.victor is Side.USA:
        # With no city left the USA could never finish, so that ends the game too.
        if position.invader_cities(turn.board) in (0, len(turn.board.cities)):
            position.stage = Stage.OVER
    else:
        leader = max(turn.options.invaders, key=lambda power: len(position.cities(turn.board, power)))
        if len(position.cities(turn.board, leader)) >= figures.cities_for_champion:
            position.champion, position.stage = leader, Stage.OVER


def _let_winners_buy(turn: Turn) -> None:
    position = turn.position
    if position.victor is Side.USA:
        position.tokens, position.hand = 0, Hand()
    for power in (USA,) if position.victor is Side.USA else turn.options.invaders:
        position.pools.pop(power, None)
        if power not in position.banks:
            _bank_income(turn, power)


def open_next(board: Board, options: Options, position: Position, usa: Standing, dice: Dice) -> Turn:
    """Pass the move on after a finished turn. The USA's cards are dealt now, so that its orders can use them (12.3)."""
    powers = options.powers
    if position.round == 0:
        round, mover = (0 if position.mover == USA else 1), powers[0]
    elif position.mover == USA:
        round, mover = position.round + 1, powers[0]
    else:
        round, mover = position.round, powers[powers.index(position.mover) + 1]
    turn = Turn(board, options, position, mover)
    turn.position.round, turn.position.mover = round, mover
    if mover == USA:
        decks = list(islice(cycle(usa.decks.decks), position.tokens))
        dice.bind(stakes.for_cards(turn.position, decks))
        cards.deal(turn, decks, dice)
    return turn
