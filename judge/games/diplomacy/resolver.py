"""The search that decides a movement phase, by the rules in `strength`.

Convoys come first, because they depend only on one another: a convoy hangs on its fleets, a fleet on the supports
around it, and a support on the convoyed armies that attack it. A convoy is decided as soon as its hopeful and its
gloomy answer agree. Those that stay open are in a paradox.

After that a move waits for one thing at most: the move out of the province that it aims at. So the moves form columns,
which are decided from the head, and rings.

Nothing recurses and no set of guesses is enumerated, so the work is polynomial on any board.
"""

from judge.games.diplomacy.strength import Battle


def resolve(battle: Battle) -> None:
    """Fill in `carried`, `paradoxes` and `succeeded`."""
    if battle.by_sea:
        _decide_convoys(battle)
    _decide_moves(battle)


def _decide_convoys(battle: Battle) -> None:
    undecided = sorted(battle.by_sea)
    while undecided := _settle_convoys(battle, undecided):
        core = _paradox_core(battle, undecided)
        if not _find_only_outcome(battle, core):
            # The Szykman rule: the convoys in a paradox fail.
            battle.carried.update(dict.fromkeys(core, False))
            battle.paradoxes.update(core)


def _settle_convoys(battle: Battle, armies: list[str]) -> list[str]:
    """Decide all that can be without a guess, and return the rest."""
    while True:
        undecided = []
        for army in armies:
            if army not in battle.carried:
                if (holds := _convoy_holds(battle, army)) is None:
                    undecided.append(army)
                else:
                    battle.carried[army] = holds
        if len(undecided) == len(armies):
            return undecided
        armies = undecided


def _convoy_holds(battle: Battle, army: str) -> bool | None:
    if battle.convoy_route(army, hoping=False):
        return True
    return None if battle.convoy_route(army, hoping=True) else False


def _paradox_core(battle: Battle, undecided: list[str]) -> list[str]:
    """Open convoys that all wait for one another, and for nothing else. Others merely wait for these (DATC 6.F.28)."""
    waits_for = {army: _convoys_that_matter(battle, army) for army in undecided}

    def ancestors(army: str) -> list[str]:
        found = [army]
        for each in found:
            found += waits_for[each].difference(found)
        return sorted(found)

    return min(map(ancestors, undecided), key=len)


def _convoys_that_matter(battle: Battle, army: str) -> set[str]:
    """The open convoys that bear on the fleets of this one."""
    moves: set[str] = set()
    for fleet in battle.carriers[army]:
        if battle.is_sunk(fleet, hoping=True) != battle.is_sunk(fleet, hoping=False):
            attackers = battle.attackers[fleet]
            moves.update(attackers)
            for unit in (fleet, *attackers):
                for supporter in battle.supporters.get(unit, ()):
                    cutters = [m for m in battle.attackers.get(supporter, ()) if battle.cuts(m, supporter, fleet, True)]
                    if not any(battle.cuts(move, supporter, fleet, False) for move in cutters):
                        moves.update(cutters)
    return (moves & battle.by_sea) - battle.carried.keys()


def _find_only_outcome(battle: Battle, core: list[str]) -> bool:
    """A circle is no paradox if one guess about a convoy bears itself out and the other refutes itself.

    Bounds miss this when, say, a convoy has two routes and whatever sinks one saves the other.
    """
    known = battle.carried
    for army in core:
        outcomes = {}
        for guess in (True, False):
            battle.carried = {**known, army: guess}
            still_open = _settle_convoys(battle, core)
            if _convoy_holds(battle, army) is not (not guess):
                outcomes[guess] = None if still_open else battle.carried
        if len(outcomes) == 1 and (outcome := outcomes.popitem()[1]):
            battle.carried = outcome
            return True
    battle.carried = known
    return False


def _decide_moves(battle: Battle) -> None:
    moves, succeeded = battle.moves, battle.succeeded
    _decide_columns(battle, [move for move, end in moves.items() if end not in moves])
    for move in moves:
        if move not in succeeded:
            # A ring moves unless one of it would fail even so (DATC 6.C.1). In a head-to-head battle, one would.
            ring = _ring(battle, move)
            failing = [each for each in ring if not battle.prevails(each, hoping=True)]
            succeeded.update(dict.fromkeys(failing or ring, not failing))
            _decide_columns(battle, [behind for each in failing or ring for behind in battle.attackers[each]])


def _decide_columns(battle: Battle, heads: list[str]) -> None:
    """Decide moves that wait for nothing, then those into their provinces, and so on."""
    succeeded, attackers = battle.succeeded, battle.attackers
    for move in heads:
        if move not in succeeded:
            succeeded[move] = battle.is_unopposed(move) or battle.prevails(move, hoping=True)
            if move in attackers:
                heads += attackers[move]


def _ring(battle: Battle, move: str) -> list[str]:
    """The ring that an open move is in, or leads to."""
    trail: dict[str, int] = {}
    while move not in trail:
        trail[move] = len(trail)
        move = battle.moves[move]
    return list(trail)[trail[move] :]
