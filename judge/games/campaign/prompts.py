"""What one player, or the master, is told: their own battles, and the lines that they can send."""

from collections.abc import Iterable, Sequence

from judge.core.document import Briefing, Document, Item, Items, Paragraph, Quotation, Strong, Tone, Verbatim
from judge.core.play import MASTER, Json, Roles
from judge.core.words import count, join
from judge.games.campaign import announcements, chronicle
from judge.games.campaign.battles import Result, Side, capital
from judge.games.campaign.realms import POWERS, names
from judge.games.campaign.state import Campaign, Fought, OpenBattle

# Every line names its battle, so that it cannot land on another however late it comes.


def result_lines(battle: OpenBattle) -> list[str]:
    return [f"RESULT battle {battle.number} {battle.battle.outcome(result)}" for result in Result]


def confirm_line(battle: OpenBattle, result: Result) -> str:
    return f"CONFIRM battle {battle.number} {battle.battle.outcome(result)}"


def quoted(lines: Iterable[str]) -> str:
    return join((f'"{line}"' for line in lines), "or")


def _offer(words: str, lines: Iterable[str]) -> Document:
    return Paragraph(words), Verbatim("\n".join(f"  {line}" for line in lines))


def for_battle(campaign: Campaign, battle: OpenBattle, roles: Roles) -> Document:
    """How one of the reader's battles stands, and what they can send."""
    title = Strong(f"Battle {battle.number}: {capital(battle.battle.title)}.")
    if not battle.is_undecided:
        return (Paragraph((title, f" {announcements.progress(campaign, battle)}")),)
    said = announcements.progress(campaign, battle) if battle.claims or battle.disputes else ""
    if MASTER in roles:
        return (Paragraph((title, f" {said}".rstrip()), Tone.ACTION), *_for_master(campaign, battle))
    sides = campaign.sides_of(battle, roles)
    part = _part(campaign, battle, sides, roles) if sides[0] not in {*battle.claims, *battle.disputes} else ""
    opening = Paragraph((title, " " + " ".join(filter(None, [part, said]))), Tone.ACTION if part else Tone.PLAIN)
    if theirs := battle.claims.get(sides[0].other):
        lines = [confirm_line(battle, theirs), f"DISPUTE battle {battle.number}"]
        if battle.disputes.get(sides[0]):
            return (opening, *_offer("The game master has your reasons. If you come to agree, reply:", lines[:1]))
        advice = "Reply with one of these. The game master reads any reasons that you write below DISPUTE."
        return (opening, *_offer(advice, lines))
    if sides[0] in battle.claims:
        return (
            opening,
            Paragraph(f'Another RESULT corrects yours, and "RETRACT battle {battle.number}" takes it back.'),
        )
    return (opening, *_offer("Fight it on your table, and reply with one of:", result_lines(battle)))


def _part(campaign: Campaign, battle: OpenBattle, sides: Sequence[Side], roles: Roles) -> str:
    if len(sides) > 1:
        return "You fight for both sides, so your result will stand at once."
    side = sides[0]
    allies = frozenset(role for role in campaign.fighters(battle, side) if not campaign.player(role) & roles)
    beside = f", beside the player of {names(allies)} (one result does for both)" if allies else ""
    alone = "" if campaign.fighters(battle, side.other) else " The other side has no player."
    return f"You fight for the {side}, {battle.battle.realm(side).in_prose}{beside}.{alone}"


def _for_master(campaign: Campaign, battle: OpenBattle) -> Document:
    number = battle.number
    reasons = (
        block
        for side, reason in sorted(battle.disputes.items())
        if reason
        for block in (Paragraph(f"The reasons given by {battle.battle.name(side)}:"), Quotation(reason))
    )
    rulings = [*result_lines(battle), f"RESULT battle {number} dice", f"THROW AGAIN battle {number}"]
    idle = [min(player) for player in campaign.players if not campaign.sides_of(battle, player)]
    stand_ins = [
        f"{POWERS[role].name} FIGHTS FOR the {side} IN BATTLE {number}"
        for side, role in zip((side for side in Side if not campaign.fighters(battle, side)), idle, strict=False)
    ]
    return (
        *reasons,
        *_offer("You can rule, or throw another battle, with one of:", rulings),
        *(
            _offer("A side has no player. Name a member for it by one of their realms, as in:", stand_ins)
            if stand_ins
            else ()
        ),
    )


def _battles_of(campaign: Campaign, roles: Roles) -> list[OpenBattle]:
    if MASTER not in roles:
        return [
            each for each in campaign.open if campaign.sides_of(each, roles) and not (each.closed or each.announced)
        ]
    return [
        each
        for each in campaign.open
        if each.is_undecided and (each.disputed or not all(campaign.fighters(each, side) for side in Side))
    ]


def on_file(campaign: Campaign, roles: Roles) -> Document:
    battles = _battles_of(campaign, roles)
    if not battles:
        return (Paragraph("No battle waits for you."),) if campaign.open else ()
    return tuple(block for each in battles for block in for_battle(campaign, each, roles))


def _task(campaign: Campaign, roles: Roles) -> str:
    tasks: dict[str, list[str]] = {}
    for each in _battles_of(campaign, roles):
        if MASTER in roles:
            tasks.setdefault("rule on" if each.disputed else "find a player for", []).append(str(each.number))
        elif any(campaign.player(role) & roles for role in campaign.awaited_in(each)):
            tasks.setdefault("confirm" if each.claims else "fight", []).append(str(each.number))
    return ", ".join(f"{verb} battle{'s' * (len(numbers) > 1)} {join(numbers)}" for verb, numbers in tasks.items())


def brief(campaign: Campaign, roles: Roles, reports: Sequence[Json]) -> Briefing:
    task, todo = _task(campaign, roles), on_file(campaign, roles)
    if task.startswith("fight"):
        silence = f"With no result by the deadline, {announcements.fallback(campaign)}."
        todo += (Paragraph(f"{silence} For the chronicle, add a line REPORT and tell the story below it.", Tone.QUIET),)
    closed = {number for report in reports for number in report["closed"]}
    own = [item for each in campaign.decided() if each.number in closed and (item := _own_result(each, roles))]
    news: Document = (Items(tuple(own)),) if own else ()
    rank = next((each for each in chronicle.standings(campaign) if each.player & roles), None)
    if closed and rank:
        place = f"You are number {rank.place} of {len(campaign.players)}, with {count(rank.won, 'win')}."
        news += (Paragraph(place),)
    return Briefing(task, todo, news)


def _own_result(fought: Fought, roles: Roles) -> Item | None:
    sides, winner = [side for side in Side if fought.fighters[side] & roles], fought.decision.result.winner
    if not sides:
        return None
    verb, tone = (
        ("drew", Tone.PLAIN) if winner is None else ("won", Tone.GOOD) if winner in sides else ("lost", Tone.BAD)
    )
    return Item(f"You {verb} battle {fought.number}: {fought.battle.title}.", tone=tone)
