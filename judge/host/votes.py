"""Draws and concessions. No player learns of another's vote until it succeeds."""

from judge.core.play import Roles
from judge.host.game import Game, Member, all_roles


def largest(game: Game) -> Roles:
    holdings = game.rules.holdings(game.state)
    sizes = {role: len(holdings.get(role, ())) for role in game.status.alive}
    return frozenset(role for role, size in sizes.items() if size == max(sizes.values()))


def contenders(game: Game) -> Roles:
    """The survivors that have a centre. No other power shares a draw, or blocks one."""
    holdings = game.rules.holdings(game.state)
    return frozenset(role for role in game.status.alive if holdings.get(role) or not game.rules.traits.votes)


def agreed_winners(game: Game) -> Roles:
    """The powers that every contender is willing to see win; none if there is no agreement. Dummies do not object."""
    voters = _voters(game)
    return _conceded(game, voters) or _drawn(game, voters)


def silent_blockers(game: Game) -> Roles:
    """The seats that have gone silent, if all the others agree on a draw."""
    voters = _voters(game)
    absent = [each for each in voters if each.open or each.misses]
    silent = [each for each in absent if not (each.activity.ordered or each.activity.draw)]
    others = [each for each in voters if each not in silent]
    return all_roles(silent) if silent and _drawn(game, others) else frozenset()


def _voters(game: Game) -> list[Member]:
    """None until somebody has voted."""
    if not any(player.activity.draw or player.activity.concede for player in game.members):
        return []
    powers = contenders(game)
    return [player for player in game.players if player.roles & powers and not player.dummy]


def _conceded(game: Game, voters: list[Member]) -> Roles:
    for role in sorted({voter.activity.concede for voter in voters if voter.activity.concede}):
        if all(role in voter.roles or voter.activity.concede in game.seat_of(role) for voter in voters):
            return frozenset({role})
    return frozenset()


def _drawn(game: Game, voters: list[Member]) -> Roles:
    if not any(voter.activity.draw for voter in voters):
        return frozenset()
    powers = contenders(game)
    if game.settings.dias:
        return powers if all(voter.activity.draw for voter in voters) else frozenset()
    # Each voter accepts any part of its list, with or without itself; but one that lists itself must be included.
    accepted = powers.intersection(*(voter.roles | (voter.activity.draw or frozenset()) for voter in voters))
    insisted = (powers & voter.roles & (voter.activity.draw or frozenset()) for voter in voters)
    if len(accepted) == 1 and not game.settings.concessions:
        return frozenset()
    return accepted if all(own <= accepted for own in insisted) else frozenset()
