"""Scripted players. They have no table, so they make their results up: either side wins as often."""

import re
from collections.abc import Sequence
from random import Random

from judge.core.play import Roles
from judge.games.campaign.battles import Side
from judge.games.campaign.prompts import confirm_line, result_lines
from judge.games.campaign.state import Campaign

_PART = re.compile(r"Battle (\d+): [^.]*\. You fight for (both|the \w+)([^.]*\.(?: The other side has no player)?)")


def play(campaign: Campaign, roles: Roles, random: Random) -> Sequence[str]:
    lines = []
    for battle in campaign.open:
        if battle.is_undecided and (sides := campaign.sides_of(battle, roles)):
            theirs = battle.claims.get(sides[0].other)
            lines.append(confirm_line(battle, theirs) if theirs else random.choice(result_lines(battle)[:2]))
    return lines


class Correspondent:
    """Reports the battles in which it attacks or has no opponent, and confirms whatever it is asked to.

    In the union it leaves both to Poland's player, or the two would make up different results.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._answered: set[str] = set()

    def __call__(self, subject: str, text: str) -> Sequence[str]:
        lines = []
        for number, side, rest in _PART.findall(" ".join(text.split())):
            offered = re.findall(rf"^ +((?:RESULT|CONFIRM) battle {number} .*)$", text, re.MULTILINE)
            if not offered or offered[0] in self._answered or "beside the player of Poland" in rest:
                continue
            if offered[0].startswith("CONFIRM"):
                lines.append(offered[0])
            elif side != f"the {Side.DEFENDER}" or "no player" in rest:
                lines += self._random.choices(offered[:3], weights=(4, 4, 1))
            self._answered.add(offered[0])
        return lines
