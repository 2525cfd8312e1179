"""The campaign as the host sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from judge.core.dice import Dice
from judge.core.play import MASTER, Docket, Json, Line, Pace, Role, Roles, Status, Step, Table, Traits, Usage
from judge.core.rules import Correspondent, Rules
from judge.core.words import paragraphs, wrap
from judge.games.campaign import VARIANT, announcements, bot, cases, century, chronicle, results, storage
from judge.games.campaign.audit import CampaignAuditor
from judge.games.campaign.battles import Side
from judge.games.campaign.history import BATTLES, decade_of
from judge.games.campaign.realms import POWERS, Realm
from judge.games.campaign.state import Campaign

# A club meets weekly at best, so a battle gets two meetings, weekends included.
_FORTNIGHT = Pace(next=14 * 24, days="SMTWTFS", counts_misses=False)

_USAGE = (
    Usage(
        "result",
        "RESULT [battle <number>] <realm> wins | draw",
        "Report the battle that you have fought. Another RESULT corrects yours; one that differs from the other "
        "side's is a dispute. When a realm fights itself, say attacker or defender.",
        ("RESULT England wins", "RESULT draw", "RESULT the defender wins"),
    ),
    Usage("confirm", "CONFIRM [<result>]", "Agree with the other side's report, which then stands.", ("CONFIRM",)),
    Usage("dispute", "DISPUTE", "Object to the other side's report. The game master must then rule.", ("DISPUTE",)),
    Usage("retract", "RETRACT", "Take back your report or your dispute.", ("RETRACT",)),
    Usage(
        "ruling",
        "RESULT [battle <number>] <realm> wins | draw | dice",
        "Settle the battle in hand, whatever the sides have said, or have the dice settle it.",
        ("RESULT draw", "RESULT dice"),
        master=True,
    ),
    Usage(
        "battles",
        "SET BATTLES DICE | TABLE",
        "Have the judge's dice decide every battle from the next one on, or go back to the table.",
        ("SET BATTLES DICE", "SET BATTLES TABLE"),
        master=True,
    ),
    Usage(
        "unreported",
        "SET UNREPORTED DICE | MASTER",
        "Say what settles a battle that nobody has reported by the deadline.",
        ("SET UNREPORTED DICE", "SET UNREPORTED MASTER"),
        master=True,
    ),
    Usage(
        "fights",
        "<realm> | NOBODY FIGHTS FOR <realm> | the attacker | the defender",
        "Name a realm's player to fight for a realm that has none, or for one side of the battle in hand.",
        ("France FIGHTS FOR the defender", "NOBODY FIGHTS FOR Scotland"),
        master=True,
    ),
)

_WELCOME = (
    "The judge announces each battle. If you are one of its sides, fight it on your table, and reply with the "
    'winner, as in "RESULT {wins}", or with "RESULT draw". The other side replies "CONFIRM" or "DISPUTE". '
    "A report that nobody disputes stands at the deadline."
)


class FourteenthCentury(Rules[Campaign]):
    def __init__(self) -> None:
        self.variant = VARIANT
        self.title = "The Calamitous Fourteenth Century"
        self.definition = {"variant": VARIANT}
        self.powers = tuple(POWERS.values())
        self.paces = {"move": _FORTNIGHT}
        self.traits = Traits(throws_dice=True, open_table=True, holding="victories")
        self.usage = _USAGE

    def new(self) -> Campaign:
        return Campaign()

    def seats(self, state: Campaign) -> Sequence[Roles]:
        return [frozenset({role}) for role in POWERS]

    def reseat(self, state: Campaign, taken: Sequence[Roles]) -> Campaign:
        seated = (frozenset(roles & POWERS.keys()) for roles in taken)
        return replace(state, players=tuple(sorted(filter(None, seated), key=sorted)))

    def begin(self, state: Campaign, dice: Dice, docket: Docket) -> Step[Campaign]:
        return century.begin(state, dice)

    def status(self, state: Campaign) -> Status:
        period = f"{decade_of(min(state.number, BATTLES))}s"
        phase = "End of the century" if state.is_over else f"{period}, battle {state.number}"
        waiting = state.waiting
        acting = state.fighters(Side.ATTACKER) | state.fighters(Side.DEFENDER) | waiting
        # A conquered realm's player may yet fight for another, and the campaign names no overall winner.
        winners: Roles | None = frozenset() if state.is_over else None
        return Status(phase, phase, period, "move", acting, waiting, frozenset(POWERS), winners)

    def submit(self, state: Campaign, roles: Roles, lines: Sequence[Line], *, stale: bool = False) -> Step[Campaign]:
        return results.submit(state, roles, lines, stale)

    def govern(self, state: Campaign, lines: Sequence[Line]) -> Step[Campaign]:
        return results.govern(state, lines)

    def advance(self, state: Campaign, dice: Dice, docket: Docket) -> Step[Campaign] | None:
        return century.advance(state, dice)

    def reopen(self, state: Campaign) -> Campaign:
        engagement = state.engagement
        return replace(state, engagement=engagement and replace(engagement, ruling=None, by_dice=False))

    def welcome(self, state: Campaign, roles: Roles) -> str:
        own = next((Realm(power.name) for role, power in POWERS.items() if role in roles), Realm.ENGLAND)
        return wrap(_WELCOME.format(wins=own.does("win")))

    def prompt(self, state: Campaign, roles: Roles) -> str:
        return results.call_up(state, roles)

    def on_file(self, state: Campaign, roles: Roles) -> str:
        engagement = state.engagement
        if engagement is None:
            return ""
        advice = (
            announcements.counsel(state, engagement)
            if MASTER in roles
            else announcements.summons(state, engagement, roles)
        )
        return paragraphs(announcements.headline(state, engagement), announcements.standing(state, engagement), advice)

    def describe(self, state: Campaign) -> str:
        engagement = state.engagement
        in_hand = (
            [announcements.announcement(state, engagement), announcements.standing(state, engagement)]
            if engagement
            else []
        )
        return paragraphs(*in_hand, chronicle.survey(state), announcements.settings(state))

    def holdings(self, state: Campaign) -> Mapping[Role, Sequence[str]]:
        return chronicle.victories(state)

    def tables(self, state: Campaign) -> Sequence[Table]:
        return chronicle.tables(state)

    def show(self, state: Campaign) -> dict[str, Json]:
        engagement = state.engagement
        orders: dict[Role, list[str]] = {}
        if engagement:
            for side in Side:
                said = [f"RESULT {engagement.reports[side]}"] if side in engagement.reports else []
                said += ["DISPUTE"] if side in engagement.objectors else []
                orders |= {role: said for role in sorted(state.fighters(side)) if said}
        decade = decade_of(min(state.number, BATTLES))
        return {"orders": orders, **cases.position(decade, engagement.battle if engagement else None, state.history)}

    def play(self, state: Campaign, roles: Roles, random: Random) -> Sequence[str]:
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
