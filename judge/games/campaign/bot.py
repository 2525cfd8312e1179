"""Scripted players. They have no table, so they make their results up: either side wins as often."""

import re
from collections.abc import Sequence
from random import Random

from judge.core.play import Roles
from judge.games.campaign.battles import Result, Side
from judge.games.campaign.state import Campaign

_WINS = (Result.ATTACKER, Result.DEFENDER)


def play(campaign: Campaign, roles: Roles, random: Random) -> Sequence[str]:
    engagement, sides = campaign.engagement, campaign.sides_of(roles)
    if engagement is None or engagement.decided or not sides:
        return []
    if theirs := engagement.reports.get(sides[0].other):
        return [f"CONFIRM {engagement.battle.verdict(theirs)}"]
    return [f"RESULT {engagement.battle.verdict(random.choice(_WINS))}"]


class Correspondent:
    """Reports the battles in which it attacks or has no opponent, and confirms whatever it is asked to.

    In the union it leaves both to Poland's player, or the two would make up different results.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._reported: set[str] = set()
        self._left_to_ally = False

    def __call__(self, subject: str, text: str) -> Sequence[str]:
        flowing = " ".join(text.split())
        if "You fight for" in flowing:
            self._left_to_ally = "beside the player of Poland" in flowing
        if self._left_to_ally:
            return []
        if request := re.search(r'has it right, reply "(CONFIRM[^"]*)"', flowing):
            return [request[1]]
        battle = re.search(r"; battle (\d+) of", flowing)
        side = re.search(r"You fight for (?:the )?(\w+)", flowing)
        if not battle or not side or battle[1] in self._reported:
            return []
        if side[1] == Side.DEFENDER and not re.search(r"Attacker: .*\(no player\)", text):
            return []
        self._reported.add(battle[1])
        attacker, defender, draw = re.findall(r"^ +(RESULT (?!battle).*)$", text, re.MULTILINE)
        return self._random.choices([attacker, defender, draw], weights=(4, 4, 1))
