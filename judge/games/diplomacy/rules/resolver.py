"""The search that decides a movement phase, by the rules in `strength`.

Convoys come first, because they depend only on one another: a convoy hangs on its fleets, a fleet on the supports
around it, and a support on the convoyed armies that attack it. A convoy is decided as soon as its optimistic and its
pessimistic answer agree. An army lands in one province, and so bears on one other convoy at most: those that stay open
therefore form simple circles, and one guess settles each.

After that a move waits for one thing at most: the move out of the province that it aims at. So the moves form columns,
which are decided from the head, and rings.

Nothing recurses and guesses never nest, so the work is polynomial on any board.
"""

from judge.games.diplomacy.rules.strength import Battle


def resolve(battle: Battle) -> None:
    """Fill in `carried`, `paradoxes` and `succeeded`."""
    if battle.by_sea:
        _decide_convoys(battle)
    _decide_moves(battle)


def _decide_convoys(battle: Battle) -> None:
    undecided = sorted(battle.by_sea)
    while undecided := _settle_convoys(battle, undecided):
        _decide_circle(battle, undecided)


def _decide_circle(battle: Battle, undecided: list[str]) -> None:
    """Guess both ways about one open convoy. Each guess decides the rest of its circle, and bears itself out or not."""
    known, army = battle.carried, undecided[0]
    consistent = []
    for guess in (True, False):
        battle.carried = {**known, army: guess}
        _settle_convoys(battle, undecided)
        if _convoy_holds(battle, army) is guess:
            consistent.append(battle.carried)
    if len(consistent) == 1:
        battle.carried = consistent[0]
    else:  # a paradox, whose convoys all fail by the Szykman rule
        circle = battle.carried.keys() - known.keys()
        battle.carried.update(dict.fromkeys(circle, False))
        battle.paradoxes.update(circle)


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
    if battle.convoy_route(army, optimistic=False):
        return True
    return None if battle.convoy_route(army, optimistic=True) else False


def _decide_moves(battle: Battle) -> None:
    moves, succeeded = battle.moves, battle.succeeded
    _decide_columns(battle, [move for move, end in moves.items() if end not in moves])
    for move in moves:
        if move not in succeeded:
            # A ring moves unless one of it would fail even so (DATC 6.C.1). In a head-to-head battle, one would.
            ring = _ring(battle, move)
            failing = [each for each in ring if not battle.prevails(each, optimistic=True)]
            succeeded.update(dict.fromkeys(failing or ring, not failing))
            _decide_columns(battle, [behind for each in failing or ring for behind in battle.attackers[each]])


def _decide_columns(battle: Battle, heads: list[str]) -> None:
    """Decide moves that wait for nothing, then those into their provinces, and so on."""
    succeeded, attackers = battle.succeeded, battle.attackers
    for move in heads:
        if move not in succeeded:
            succeeded[move] = battle.succeeds(move)
            if move in attackers:
                heads += attackers[move]


def _ring(battle: Battle, move: str) -> list[str]:
    """The ring that an open move is in, or leads to."""
    trail: dict[str, int] = {}
    while move not in trail:
        trail[move] = len(trail)
        move = battle.moves[move]
    return list(trail)[trail[move] :]
