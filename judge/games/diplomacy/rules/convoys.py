"""Chains of fleets. No function here lists every route: there can be exponentially many."""

from collections.abc import Set

from judge.games.diplomacy.rules.board import ARMY, FLEET, Board
from judge.games.diplomacy.rules.place import Place

_MOST_STEPS = 200


def route(board: Board, start: str, end: str, fleets: Set[str]) -> tuple[str, ...]:
    """A shortest chain of the waters in `fleets` from one province to another; empty if there is none."""
    last_links = board.shores[end]
    if single := board.shores[start] & last_links & fleets:  # most convoys take one fleet
        return (min(single),)
    came_from = {start: start, end: end}  # either may be an island sea, and neither can be a link
    queue = [start]
    for here in queue:
        for water in sorted(board.shores[here] & fleets):
            if water in came_from:
                continue
            came_from[water] = here
            if water in last_links:
                chain = [water]
                while came_from[chain[-1]] != start:
                    chain.append(came_from[chain[-1]])
                return tuple(reversed(chain))
            queue.append(water)
    return ()


def linked(board: Board, start: str, fleets: Set[str]) -> set[str]:
    """The waters in `fleets` that some chain from this province reaches."""
    reached, ring = set[str](), {start}
    while ring := {water for here in ring for water in board.shores[here] & fleets} - reached:
        reached |= ring
    return reached


def landings(board: Board, start: str, fleets: Set[str]) -> list[Place]:
    """The provinces to which these fleets could carry an army, by code."""
    waters = linked(board, start, fleets)
    touched = {province for water in waters for province in board.reach[FLEET][water]}
    ends = sorted(touched.intersection(board.reach[ARMY]) - {start})
    # A fleet on an island cannot be a link in the chain to that island.
    return [Place(end) for end in ends if end not in waters or route(board, start, end, fleets)]


def could_be_needed(board: Board, fleet: str, start: str, end: str, fleets: Set[str]) -> bool:
    """Whether some chain through `fleet` has no short cut, so that it would break without that fleet (DATC 6.G.19).

    Each link rules out its other neighbours as later links. The question is NP-hard in general, so after `_MOST_STEPS`
    the fleet gets the benefit of the doubt; a needless fleet never decides whether an army arrives by sea.
    """
    last_links = board.shores[end]
    if fleet in last_links and fleet in board.shores[start]:
        return True
    branches = [(start, frozenset(fleets) - {start, end})]
    for _ in range(_MOST_STEPS):
        if not branches:
            return False
        here, free = branches.pop()
        links, later = free & board.shores[here], free - board.shores[here]
        if fleet not in last_links and not route(board, fleet, end, later):
            continue
        if fleet in links:
            return True
        if towards := route(board, here, fleet, free - last_links):
            branches += [(link, later) for link in sorted(links - last_links - {towards[0]})]
            branches.append((towards[0], later))  # the most direct, to be tried first
    return True
