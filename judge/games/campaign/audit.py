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
_READING = re.compile(r"D\d+ shows [^:]*: (.*?)(?= D\d+ shows| Attacker:)")
_SIDE = re.compile(r"^  (?:Attacker|Defender): +(.*?)(?: \(.*)?$", re.MULTILINE)
_WINNER = re.compile(r"^Result of battle .*\n\n(?:A draw|(?:The )?([\w -]+?) wins?)\.", re.MULTILINE)
_CONSEQUENCES = re.compile(r"^Result of battle .*\n\n(?:.+\n)+\n(?!Battle \d)((?:.+\n?)+)", re.MULTILINE)


class CampaignAuditor(Auditor[Campaign]):
    def facts(self, state: Campaign) -> Mapping[str, str]:
        history = storage.dump_history(state.history)
        return {
            "Decades": f"{state.first_decade}s to {state.last_decade}s",
            "Battles at once": str(state.at_once),
            "Battles by dice": str(state.battles_by_dice),
            "Unreported battles by dice": str(state.unreported_by_dice),
            **{key.replace("_", " ").capitalize(): str(value) for key, value in history.items()},
            **{f"Battle {each.number}": f"{each.battle.title} ({each.decision.result})" for each in state.fought},
            **{
                f"Battle {each.number}": each.battle.title
                + (f" ({each.closed.result})" if each.closed else ", to be thrown again" * each.throw_again)
                for each in state.open
            },
        }

    def published(self, dump: Json) -> Json:
        return storage.without_reasons(dump)

    def first_dump(self, state: Campaign, before: Json, results: str) -> Json:
        """Format 1 holds the words of that release for dice and consequences. They are taken from its results."""
        fought, engagement = before["fought"], None
        if thrown := before["engagement"]:
            last, told = state.fought[-1], " ".join("".join(_CONSEQUENCES.findall(results)).split())
            winner = last.decision.result.winner
            entry = {
                **{key: thrown[key] for key in ("theatre", "attacker", "defender", "kind", "casts")},
                "result": last.decision.result.value,
                "authority": last.decision.authority.value,
                "victors": sorted(last.fighters[winner]) if winner else [],
                "consequences": re.findall(r"\S.*?\.", told),
            }
            fought = [*fought, entry]
        for battle in state.open:
            engagement = storage.dump_thrown(battle.thrown)
            for die, reading in zip(engagement["casts"], _READING.findall(" ".join(results.split())), strict=False):
                die[-1] = reading
            engagement |= {"reports": {}, "objectors": [], "corrected": False, "champions": {}, "ruling": None}
            engagement["by_dice"] = battle.by_dice
        return {**before, "history": storage.dump_history(state.history), "fought": fought, "engagement": engagement}

    def first_results_agree(self, state: Campaign, throws: Sequence[Throw], results: str) -> bool:
        faces = [int(face) for match in _DIE.findall(results) for face in match if face]
        return (
            faces == [throw.face for throw in throws]
            and _SIDE.findall(results) == [realm for each in state.open for realm in each.battle[:2]]
            and [name.capitalize() for name in _WINNER.findall(results)] == list(map(_winner, state.fought[-1:]))
        )


def _winner(fought: Fought) -> str:
    battle, result = fought.battle, fought.decision.result
    civil = battle.attacker is battle.defender and result.winner
    return (civil or battle.winner(result) or "").capitalize()
