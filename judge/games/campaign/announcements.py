"""Telling the players of the battle in hand: its announcement, what to send, and how it came out."""

from collections.abc import Sequence

from judge.core.play import Roles
from judge.core.words import paragraphs, wrap
from judge.games.campaign.battles import Result, Side, capital
from judge.games.campaign.chronicle import outcome
from judge.games.campaign.consequences import consequences
from judge.games.campaign.history import BATTLES, after, decade_of
from judge.games.campaign.realms import POWERS, names
from judge.games.campaign.state import Authority, Campaign, Engagement, Fought
from judge.games.campaign.tables import Cast

_AUTHORITIES = {
    Authority.AGREED: "Both sides agree.",
    Authority.UNDISPUTED: "The report was not disputed by the deadline.",
    Authority.RULED: "The game master has so ruled.",
    Authority.DICE: "The dice decided, and the higher throw won:",
}


def headline(campaign: Campaign, engagement: Engagement) -> str:
    return f"Battle {campaign.number} ({campaign.history.decade}s): {capital(engagement.battle.title)}"


def announcement(campaign: Campaign, engagement: Engagement) -> str:
    theatre, battle, casts = engagement.thrown
    facts = [
        _field("Date", f"The {campaign.history.decade}s; battle {campaign.number} of {BATTLES}"),
        _field("Theatre", capital(theatre.in_prose)),
        *(_field("" if index else "Dice", _cast(cast)) for index, cast in enumerate(casts)),
        *(_field(capital(side), f"{battle.realm(side)}{_fought_by(campaign, engagement, side)}") for side in Side),
    ]
    return paragraphs(headline(campaign, engagement), "\n".join(facts), _stakes(campaign, engagement))


def _field(name: str, value: str) -> str:
    return wrap(value, f"  {name + ':' if name else '':11}")


def _cast(cast: Cast) -> str:
    shown = f"D{cast.sides} shows {cast.face}"
    if cast.modifier:
        total = cast.face + cast.modifier
        shown += f", {cast.modifier:+} makes {total}" + (f", read as {cast.score}" if total != cast.score else "")
    return f"{shown}: {cast.reading}"


def _fought_by(campaign: Campaign, engagement: Engagement, side: Side) -> str:
    fighters = campaign.fighters(side)
    if not fighters:
        return " (no player)"
    return "" if fighters <= set(engagement.battle.realm(side).roles) else f" (fought by {names(fighters)})"


def _stakes(campaign: Campaign, engagement: Engagement) -> str:
    battle, history = engagement.battle, campaign.history
    stakes = {result: consequences(history, after(history, battle, result)) for result in Result}
    if not any(stakes.values()):
        return "At stake: honour alone. No result changes the tables."
    lines = []
    for result, changes in stakes.items():
        premise = "If it is a draw" if result is Result.DRAW else f"If {battle.verdict(result)}"
        lines.append(wrap(f"{premise}: {' '.join(changes) or 'nothing changes.'}", "  ", "    "))
    return "\n".join(["At stake:", *lines])


def report(number: int, fought: Fought, duel: Sequence[tuple[int, int]]) -> str:
    battle = fought.thrown.battle
    throws = (
        f"  {capital(battle.name(Side.ATTACKER))} {attack}, {battle.name(Side.DEFENDER)} {defence}"
        + (": a tie, so thrown again" if attack == defence else "")
        for attack, defence in duel
    )
    return paragraphs(
        f"Result of battle {number} ({decade_of(number)}s): {capital(battle.title)}",
        "\n".join([wrap(f"{outcome(fought)} {_AUTHORITIES[fought.authority]}"), *throws]),
        wrap(" ".join(fought.consequences)),
    )


def standing(campaign: Campaign, engagement: Engagement) -> str:
    """What has been said of the battle, and what will come of it."""
    battle = engagement.battle
    if engagement.ruling:
        return f"The game master has ruled: {battle.verdict(engagement.ruling)}."
    if engagement.by_dice:
        return "The judge's dice will decide this battle."
    said = [
        f"{capital(battle.does(side, 'report'))}: {battle.verdict(result)}."
        for side, result in sorted(engagement.reports.items())
    ]
    said += [f"{capital(battle.does(side, 'dispute'))} the result." for side in sorted(engagement.objectors)]
    if engagement.agreed:
        sequel = "The sides agree."
    elif engagement.disputed:
        sequel = "The game master must rule, unless the sides come to agree."
    elif engagement.reports:
        answerable = all(campaign.fighters(side) for side in Side)
        who = "the other side confirms it" if answerable else "the game master confirms it"
        sequel = f"The result will stand when {who}, or at the deadline if undisputed."
    elif campaign.unreported_by_dice or campaign.battles_by_dice:
        sequel = "No result has been reported. If there is none by the deadline, the dice will decide."
    else:
        sequel = "No result has been reported. If there is none by the deadline, the game master will rule."
    return wrap(" ".join([*said, sequel]))


def summons(campaign: Campaign, engagement: Engagement, roles: Roles) -> str:
    """What this player can send now."""
    battle, sides = engagement.battle, campaign.sides_of(roles)
    if not sides:
        return f"You have no part in battle {campaign.number}."
    if engagement.decided:
        return ""
    side = sides[0]
    if theirs := engagement.reports.get(side.other):
        confirm = f"CONFIRM {battle.verdict(theirs)}" if engagement.corrected or engagement.disputed else "CONFIRM"
        return wrap(
            f'If the other side has it right, reply "{confirm}". If not, reply "DISPUTE", or send your own RESULT.'
        )
    if side in engagement.reports:
        return wrap('To correct your report, send another RESULT. To take it back, send "RETRACT".')
    if len(sides) > 1:
        opening = "You fight for both sides, so your report will stand at once."
    else:
        allies = frozenset(role for role in campaign.fighters(side) if not campaign.player(role) & roles)
        beside = f", beside the player of {names(allies)}; one report will do for both" if allies else ""
        opening = f"You fight for the {side}, {battle.realm(side).in_prose}{beside}."
    replies = (f"  RESULT {battle.verdict(result)}" for result in Result)
    return "\n".join([wrap(f"{opening} After the battle, reply with one of:"), *replies])


def counsel(campaign: Campaign, engagement: Engagement) -> str:
    """What the master can send now. Each line names the battle, in case the sides settle it first."""
    battle, number = engagement.battle, campaign.number
    rulings = [f"RESULT battle {number} {words}" for words in (*map(battle.verdict, Result), "dice")]
    unplayed = (POWERS[battle.realm(side).roles[0]].name for side in Side if not campaign.fighters(side))
    callups = [f"  <that player's realm> FIGHTS FOR {name}" for name in dict.fromkeys(unplayed)]
    return paragraphs(
        "\n".join(["To rule, send one of:", *(f"  {ruling}" for ruling in rulings)]),
        "\n".join(["To give a side with no player to one of the others, send:", *callups]) if callups else "",
    )


def settings(campaign: Campaign) -> str:
    if campaign.battles_by_dice:
        lines = ["The judge's dice decide the battles."]
    else:
        fallback = "is decided by dice" if campaign.unreported_by_dice else "waits for the game master"
        lines = [f"Battles are fought on the table. One that is unreported at the deadline {fallback}."]
    lines += [
        f"The player of {POWERS[champion].name} fights for {POWERS[role].name}."
        for role, champion in sorted(campaign.champions.items())
        if campaign.player(champion) and not campaign.player(role)
    ]
    return wrap(" ".join(lines))
