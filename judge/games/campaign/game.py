"""The campaign as the host sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from judge.core.dice import Dice
from judge.core.document import Briefing, Document
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Docket, Json, Level, Line, Pace, Role, Roles, Status, Step, Table, Traits
from judge.core.rules import Correspondent, Rules
from judge.core.words import join, wrap
from judge.games.campaign import (
    VARIANT,
    announcements,
    bot,
    cases,
    century,
    chronicle,
    master,
    parse,
    prompts,
    results,
    storage,
    teaching,
)
from judge.games.campaign import map as europe
from judge.games.campaign.audit import CampaignAuditor
from judge.games.campaign.battles import Side
from judge.games.campaign.history import LAST_DECADE
from judge.games.campaign.realms import POWERS, Realm
from judge.games.campaign.state import Campaign

# A club meets weekly at best, so a battle gets two meetings, weekends included.
_FORTNIGHT = Pace(next=14 * 24, days="SMTWTFS", counts_misses=False)


def _phase(state: Campaign) -> str:
    """It changes only in a turn, and no two turns share one."""
    if state.is_over:
        return "End of the century" if state.last_decade == LAST_DECADE else "End of the campaign"
    numbers = [str(each.number) for each in state.open if not each.closed] or [str(len(state.fought) + 1)]
    again = sum(len(each.replaces) for each in state.open)
    return f"{state.decade}s, battle{'s' * (len(numbers) > 1)} {join(numbers)}" + f", throw {again + 1}" * bool(again)


class FourteenthCentury(Rules[Campaign]):
    def __init__(self) -> None:
        self.variant = VARIANT
        self.title = "The Calamitous Fourteenth Century"
        self.definition = {"variant": VARIANT}
        self.powers = tuple(POWERS.values())
        self.paces = {"move": _FORTNIGHT}
        self.reminders = (7 * 24, 2 * 24)  # while there is still an evening to be found
        self.traits = Traits(throws_dice=True, open_table=True, holding="victories")
        self.usage = teaching.USAGE

    def new(self) -> Campaign:
        return Campaign()

    def seats(self, state: Campaign) -> Sequence[Roles]:
        return [frozenset({role}) for role in POWERS]

    def reseat(self, state: Campaign, taken: Sequence[Roles]) -> Campaign:
        seated = (frozenset(roles & POWERS.keys()) for roles in taken)
        return replace(state, players=tuple(sorted(filter(None, seated), key=sorted)))

    def name_players(self, state: Campaign, names: Mapping[Roles, str]) -> Campaign:
        return replace(state, names={min(roles): name for roles, name in names.items() if roles})

    def begin(self, state: Campaign, dice: Dice, docket: Docket) -> Step[Campaign]:
        return century.begin(state, dice)

    def status(self, state: Campaign) -> Status:
        # A conquered realm's player may yet fight for another, and the campaign names no overall winner.
        winners: Roles | None = frozenset() if state.is_over else None
        phase = _phase(state)
        return Status(phase, phase, f"{state.decade}s", "move", state.acting, state.waiting, frozenset(POWERS), winners)

    def submit(self, state: Campaign, roles: Roles, lines: Sequence[Line], *, stale: bool = False) -> Step[Campaign]:
        return results.submit(state, roles, lines, results.Written.EARLIER if stale else results.Written.NOW)

    def submit_after_turn(self, state: Campaign, roles: Roles, lines: Sequence[Line]) -> Step[Campaign]:
        return results.submit(state, roles, lines, results.Written.BEFORE_LAST_TURN)

    def in_text(self, lines: Sequence[Line]) -> bool:
        return parse.ends_in_text(lines)

    def govern(self, state: Campaign, lines: Sequence[Line]) -> Step[Campaign]:
        return master.govern(state, lines)

    def advance(self, state: Campaign, dice: Dice, docket: Docket) -> Step[Campaign] | None:
        return century.advance(state, dice)

    def reopen(self, state: Campaign) -> Campaign:
        battles = (replace(each, ruling=None, by_dice=False, throw_again=False, announced=False) for each in state.open)
        return replace(state, open=tuple(battles))

    def report(self, data: Json) -> Document:
        return announcements.report(data)

    def headlines(self, data: Json) -> Sequence[str]:
        return announcements.headlines(data)

    def brief(self, state: Campaign, roles: Roles, reports: Sequence[Json]) -> Briefing:
        return prompts.brief(state, roles, reports)

    def moves(self, state: Campaign, roles: Roles, place: str) -> Document:
        return teaching.moves(state, roles, place)

    def primer(self) -> Document:
        return teaching.PRIMER

    def glossary(self) -> Mapping[str, str]:
        return teaching.GLOSSARY

    def welcome(self, state: Campaign, roles: Roles) -> str:
        return wrap(teaching.WELCOME)

    def prompt(self, state: Campaign, roles: Roles) -> str:
        """`on_file` follows it, and says all that there is."""
        return ""

    def on_file(self, state: Campaign, roles: Roles) -> str:
        return as_text(prompts.on_file(state, roles))

    def describe(self, state: Campaign) -> str:
        return as_text(announcements.position(state))

    def holdings(self, state: Campaign) -> Mapping[Role, Sequence[str]]:
        return chronicle.victories(state)

    def standings(self, state: Campaign) -> Table:
        return chronicle.standings_table(state)

    def lead(self, state: Campaign) -> str:
        return chronicle.lead(state)

    def tables(self, state: Campaign) -> Sequence[Table]:
        return chronicle.tables(state)

    def colours(self) -> Mapping[Role, str]:
        return {role: europe.coloured(Realm(power.name)).colour for role, power in POWERS.items()}

    def scene(self, state: Campaign, roles: Roles) -> Json:
        """A side has no orders that a map could show, so its replies go without one."""
        return None if roles else europe.scene(state)

    def draw(self, scene: Json) -> str:
        return europe.draw(scene)

    def show(self, state: Campaign) -> dict[str, Json]:
        orders: dict[Role, list[str]] = {}
        for battle in state.open:
            which = f" battle {battle.number}" * (len(state.open) > 1)
            for side in Side:
                said = [f"RESULT{which} {battle.claims[side]}"] if side in battle.claims else []
                said += [f"DISPUTE{which}"] * (side in battle.disputes)
                for role in sorted(state.fighters(battle, side)) if said else ():
                    orders[role] = list(dict.fromkeys([*orders.get(role, ()), *said]))
            if battle.ruling or battle.throw_again:
                ruling = f"RESULT{which} {battle.ruling}" if battle.ruling else f"THROW AGAIN{which}"
                orders.setdefault(MASTER, []).append(ruling)
        battles = [
            {
                "number": each.number,
                "attacker": each.battle.attacker.value,
                "defender": each.battle.defender.value,
                "result": each.decision and each.decision.result.value,
            }
            for each in state.open
        ]
        first = next((each.battle for each in sorted(state.open, key=lambda each: bool(each.decision))), None)
        return {"orders": orders, **cases.position(state.decade, first, state.latest), "battles": battles}

    def play(self, state: Campaign, roles: Roles, random: Random, level: Level = Level.SIMPLE) -> Sequence[str]:
        return bot.play(state, roles, random)

    def correspondent(self, roles: Roles, random: Random) -> Correspondent:
        return bot.Correspondent(random)

    def outcomes(self, state: Campaign) -> Sequence[str]:
        return chronicle.outcomes(state.history) if state.is_over else []

    def auditor(self) -> CampaignAuditor:
        return CampaignAuditor()

    def dump(self, state: Campaign) -> Json:
        return storage.dump(state)

    def load(self, data: Json) -> Campaign:
        return storage.load(data)
