"""What `judge verify` needs of the campaign."""

import re
from collections.abc import Mapping, Sequence

from judge.core.auditor import Auditor
from judge.core.dice import Throw
from judge.core.play import Json
from judge.games.campaign import storage
from judge.games.campaign.state import Campaign, Fought

# The shapes of release 1.0.0's results.
_DIE = re.compile(r"D\d+ shows (\d+)|^  [A-Z][A-Za-z -]+ (\d), [A-Za-z -]+ (\d)\b", re.MULTILINE)
_SIDE = re.compile(r"^  (?:Attacker|Defender): +(.*?)(?: \(.*)?$", re.MULTILINE)
_WINNER = re.compile(r"^Result of battle .*\n\n(?:A draw|(?:The )?([\w -]+?) wins?)\.", re.MULTILINE)


class CampaignAuditor(Auditor[Campaign]):
    def facts(self, state: Campaign) -> Mapping[str, str]:
        return {key: str(value) for key, value in storage.dump(state)["history"].items()}

    def first_dump(self, state: Campaign, before: Json, results: str) -> Json:
        return storage.dump(state)

    def first_results_agree(self, state: Campaign, throws: Sequence[Throw], results: str) -> bool:
        faces = [int(face) for match in _DIE.findall(results) for face in match if face]
        sides = [realm for each in [state.engagement] if each for realm in each.battle[:2]]
        winners = [_winner(fought) for fought in state.fought[-1:]]
        return (faces, sides, winners) == (
            [throw.face for throw in throws],
            _SIDE.findall(results),
            [name.capitalize() for name in _WINNER.findall(results)],
        )


def _winner(fought: Fought) -> str:
    battle = fought.thrown.battle
    civil = battle.attacker is battle.defender and fought.result.winner
    return (civil or battle.winner(fought.result) or "").capitalize()
