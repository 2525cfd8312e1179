"""The strong player, for either side. It plans its new units, moves and strikes together.

`choices` lists what each piece could do, `evaluation` says what a force is worth in a territory, `search` shares the
pieces out, and `carrying_out` writes the orders.
"""

from random import Random

from judge.games.usa.bot import weights
from judge.games.usa.bot.carrying_out import Rehearsal
from judge.games.usa.bot.choices import Choices
from judge.games.usa.bot.evaluation import Evaluation
from judge.games.usa.bot.search import Plan
from judge.games.usa.bot.simple import merged
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import AutoPlace, Bid, Order, Slot, Tower
from judge.games.usa.rules.turn import Turn

MOST_REHEARSALS = 4
SAFE_DISTANCE = 4  # of a tower from the invaders
BID_KINDS = ("arm", "mec", "inf")  # the best for the money first


def choose_orders(turn: Turn, slot: Slot, random: Random) -> list[Order]:
    if slot.continued:
        return []
    turn = turn.copy()
    if slot.round == 0 and turn.power == USA:
        return [*_bids(turn), AutoPlace()]
    tower = _tower(turn)
    evaluation = Evaluation(turn, weights.DEFENDER if turn.power == USA else weights.INVADER)
    choices = Choices(turn, evaluation)
    plan = Plan(evaluation, choices.pieces(), choices.room)
    if slot.round == 0:  # the units go where the first turn's attacks would start from
        plan.search(choices.targets, random)
        rehearsal = Rehearsal(choices, plan)
        rehearsal.place()
        return merged([*rehearsal.orders, *_bids(rehearsal.turn)])
    for _ in range(MOST_REHEARSALS):
        plan.search(choices.targets, random)
        rehearsal = Rehearsal(choices, plan)
        rehearsal.play()
        if not rehearsal.stranded:
            break
        for kind, target in rehearsal.stranded:
            plan.withdraw(kind, target)
    return merged([*tower, *rehearsal.orders])


def _tower(turn: Turn) -> list[Order]:
    cities = [city for city in turn.board.tower_order if turn.power == USA and not placing.tower_bar(turn, city)]
    if not cities:
        return []
    distance = turn.board.distances(filter(turn.foes, turn.board.territories), turn.options.powers)
    city = max(cities, key=lambda city: min(SAFE_DISTANCE, distance.get(city, 0)))
    placing.build_tower(turn, city)
    return [Tower(city)]


def _bids(turn: Turn) -> list[Order]:
    """The USA's extra units go in the cities nearest the zones, and an invader's in the zones nearest the cities."""
    board, powers = turn.board, turn.options.powers
    zones = [zone for invader in turn.options.invaders for zone in board.zones[invader]]
    distance = board.distances(zones if turn.power == USA else board.cities, powers)
    sites = sorted(board.cities if turn.power == USA else board.zones[turn.power], key=distance.__getitem__)
    bids: list[Order] = []
    for kind in BID_KINDS:
        for site in sites:
            while not placing.bid_bar(turn, kind, site):
                bids.append(bid := Bid((kind,), site))
                placing.buy_with_bid(turn, bid)
    return bids
