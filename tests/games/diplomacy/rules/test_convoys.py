from random import Random

import pytest

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.rules.convoys import could_be_needed, route


def needed_by_trial(board, start, end, fleets):
    """The fleets of every chain that breaks without any one of them, found by listing all chains."""
    needed, chains = set(), [[start]]
    while chains:
        chain = chains.pop()
        links = set(chain[1:])
        if chain[-1] in board.shores[end] and links:
            needed |= set() if any(route(board, start, end, links - {link}) for link in links) else links
        else:
            chains += [[*chain, water] for water in board.shores[chain[-1]] & fleets - {end, *chain}]
    return needed


@pytest.mark.parametrize("name", ["standard", "invasions"])
def test_fleet_could_be_needed_just_when_some_chain_would_break_without_it(name):
    board, random, found = open_variant(name).board, Random(7), 0
    shores = sorted(code for code in board.reach["A"] if board.shores[code])
    for _ in range(120):
        start, end = random.sample(shores, 2)
        fleets = {water for water in sorted(board.waters) if random.random() < 0.75} - {start, end}
        needed = {fleet for fleet in fleets if could_be_needed(board, fleet, start, end, fleets)}
        assert needed == needed_by_trial(board, start, end, fleets), (start, end, sorted(fleets))
        found += len(needed)
    assert found > 100
