"""Who is ahead in a game."""

from typing import NamedTuple

from judge.core.words import join
from judge.host.public import PublicGame


class RankedPower(NamedTuple):
    role: str
    name: str
    colour: str
    held: int


def ranking(game: PublicGame) -> list[RankedPower]:
    """The powers that hold anything, the greatest first."""
    ranks = (
        RankedPower(power.role, power.name, game.colours.get(power.role, ""), len(game.holdings.get(power.role, ())))
        for power in game.powers
    )
    return sorted((rank for rank in ranks if rank.held), key=lambda rank: -rank.held)


def headline(game: PublicGame) -> str:
    """Who won, or who leads and by how much."""
    if game.stage == "forming":
        return ""
    if any(power.name.casefold() in game.ending.casefold() for power in game.powers):
        return game.ending
    return f"{game.ending} {game.lead or _by_holdings(game)}".strip()


def _by_holdings(game: PublicGame) -> str:
    ranks = ranking(game)
    if not ranks:
        return ""
    best = ranks[0].held
    leaders = [rank.name for rank in ranks if rank.held == best]
    if len(leaders) > 1:
        return f"Most {game.holding}: {join(leaders)}, level on {best}."
    margin = best - (ranks[1].held if ranks[1:] else 0)
    return f"Most {game.holding}: {leaders[0]}, with {best}, ahead by {margin}."
