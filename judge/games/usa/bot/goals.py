"""Where the army should be heading, beyond this turn's battles.

The goals are the enemy's cities, and one's own that are in danger. Each unit is counted towards the nearest goal, and a
goal recedes as it gets the units that it needs, so the army divides itself among them.
"""

from judge.games.usa.bot.reach import Reach
from judge.games.usa.bot.threats import Threats
from judge.games.usa.bot.weights import Weights
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.turn import Turn

FAR = 30


def distances_to_go(turn: Turn, reach: Reach, threats: Threats, weights: Weights) -> dict[str, float]:
    """For each territory, the borders to the best goal, with those by which that goal has receded."""
    board = turn.board
    needs, receded = {}, {}
    for city in (city for city in board.cities if city in reach.open):
        near = sum(len(turn.foes(code)) for code in board.territories[city].borders) / 2 + len(turn.foes(city))
        if city in reach.clear:
            danger = min(1, threats.against(city).units / 2)
            needs[city] = 0.5 + weights.garrison * danger
            # Lasers reach every invader's city, but the USA's own are safe while no invader is near.
            receded[city] = weights.crowding * (1 - danger) * (3 if turn.power == USA else 1)
        else:
            needs[city] = weights.garrison + 1.5 * near
            receded[city] = weights.resistance * near
    distances = {city: reach.distances(city) for city in needs}
    if not distances:
        return dict.fromkeys(board.territories, FAR)
    units = [code for code in turn.occupied() for _ in turn.own(code)]
    for code in sorted(units, key=lambda code: min(each.get(code, FAR) for each in distances.values())):
        goal = min(distances, key=lambda city: distances[city].get(code, FAR) + receded[city])
        receded[goal] += weights.crowding / needs[goal]
    return {code: min(distances[city].get(code, FAR) + receded[city] for city in needs) for code in board.territories}
