"""Draws and concessions. Nobody learns of a vote until it succeeds."""

from judge.core.play import Roles
from judge.host.game import Game, Member


def largest(game: Game) -> Roles:
    holdings = game.rules.holdings(game.state)
    sizes = {role: len(holdings.get(role, ())) for role in game.status.alive}
    return frozenset(role for role, size in sizes.items() if size == max(sizes.values()))


def agreed_winners(game: Game) -> Roles:
    """The powers that every survivor is willing to see win; none if there is no agreement. Dummies do not object."""
    if not any(player.activity.draw or player.activity.concede for player in game.members):
        return frozenset()
    voters = [player for player in game.players if player.roles & game.status.alive and not player.dummy]
    return _conceded(game, voters) or _drawn(game, voters)


def _conceded(game: Game, voters: list[Member]) -> Roles:
    for role in sorted({voter.activity.concede for voter in voters if voter.activity.concede}):
        if all(role in voter.roles or voter.activity.concede == role for voter in voters):
            return frozenset({role})
    return frozenset()


def _drawn(game: Game, voters: list[Member]) -> Roles:
    alive = game.status.alive
    if not any(voter.activity.draw for voter in voters):
        return frozenset()
    if game.settings.dias:
        return alive if all(voter.activity.draw for voter in voters) else frozenset()
    # Each voter accepts any part of its list, with or without itself; but one that lists itself must be included.
    accepted = alive.intersection(*(voter.roles | (voter.activity.draw or frozenset()) for voter in voters))
    insisted = (voter.roles & (voter.activity.draw or frozenset()) for voter in voters)
    if len(accepted) == 1 and not game.settings.concessions:
        return frozenset()
    return accepted if all(own <= accepted for own in insisted) else frozenset()
