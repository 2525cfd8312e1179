"""What everyone is told: each battle as it is thrown, how it stands, and how it came out."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.document import Document, Heading, Item, Items, Paragraph, Strong, Tone
from judge.core.plain_text import as_text
from judge.core.play import Json, Notice
from judge.core.words import count, join
from judge.games.campaign import chronicle, storage
from judge.games.campaign.battles import Result, Side, capital
from judge.games.campaign.history import BATTLES_A_DECADE, is_undone
from judge.games.campaign.map import coloured, scene
from judge.games.campaign.realms import POWERS, names
from judge.games.campaign.state import Authority, Campaign, Fought, OpenBattle
from judge.games.campaign.tables import Die
from judge.games.campaign.theatres import Thrown

REPORT_FORMAT = 1

_AUTHORITIES = {
    Authority.AGREED: "Both sides agree.",
    Authority.UNDISPUTED: "The result was not disputed by the deadline.",
    Authority.RULED: "The game master has so ruled.",
    Authority.DICE: "The dice decided, and the higher throw won.",
    Authority.ENTERED: "The game master entered it.",
}


def of_turn(campaign: Campaign, closed: Sequence[int], *, opening: bool = False) -> Notice:
    """`closed` are the numbers of the battles that the turn settled."""
    data = {
        "format": REPORT_FORMAT,
        "opening": opening,
        "closed": list(closed),
        "campaign": storage.without_reasons(storage.dump(campaign)),
    }
    return Notice(_subject(campaign, closed), as_text(report(data)), scene=scene(campaign), report=data)


def _ends_decade(campaign: Campaign, closed: Sequence[int]) -> bool:
    return bool(closed) and closed[-1] <= len(campaign.fought) and len(campaign.fought) % BATTLES_A_DECADE == 0


def _subject(campaign: Campaign, closed: Sequence[int]) -> str:
    battles = [each for each in campaign.open if not each.closed]
    if not battles:
        return f"Result of battle {closed[-1]}, and the last Chronicle"
    subject = headline(campaign, battles[0])
    if battles[1:]:
        subject = f"Battles {join(str(each.number) for each in battles)} ({campaign.decade}s)"
    return subject + f"; Chronicle of the {campaign.decade - 10}s" * _ends_decade(campaign, closed)


def report(data: Json) -> Document:
    """First how the turn's battles came out, then what is to be fought, and last the chronicle."""
    campaign, closed = storage.load(data["campaign"]), data["closed"]
    opening = (
        Paragraph(
            f"The Calamitous Fourteenth Century, a campaign by JGL, runs {span(campaign)}. The judge throws for each "
            "battle, and its result changes the throws to come."
        ),
        Paragraph(settings(campaign)),
    )
    ended = _ends_decade(campaign, closed)
    return (
        *(opening if data["opening"] else ()),
        *(block for each in campaign.decided() if each.number in closed for block in result(campaign, each, not ended)),
        *_open_battles(campaign, [each for each in campaign.open if not each.closed]),
        *(chronicle.of_decade(campaign, closed) if ended else ()),
    )


def headlines(data: Json) -> list[str]:
    campaign = storage.load(data["campaign"])
    return [
        *(
            f"{headline(campaign, each)}. {chronicle.outcome(each)}"
            for each in campaign.decided()
            if each.number in data["closed"]
        ),
        *(f"To be fought: {headline(campaign, each)}." for each in campaign.open if not each.closed),
    ]


def of_early_results(old: Campaign, new: Campaign) -> tuple[Campaign, list[Notice]]:
    """G5: a result that is decided while other battles are not is told at once."""
    fresh = [each for each in new.open if each.decision and not each.announced and not each.closed]
    if not fresh or not new.waiting:
        return new, []
    numbers = [each.number for each in fresh]
    for each in fresh:
        new = new.with_battle(replace(each, announced=True))
    told = [block for each in new.decided() if each.number in numbers for block in result(new, each)]
    left = [each for each in new.open if not each.decision]
    notes = [f"Still open: {join(f'battle {each.number} ({each.battle.title})' for each in left)}."]
    notes += [
        f"Battle {each.number} is now for honour alone, since what it was to be fought over is settled."
        for each in left
        if is_undone(new.history_before(each.number), each.battle)
    ]
    text = as_text((*told, Paragraph(" ".join(notes))))
    picture = scene(new) if new.latest.rulers != old.latest.rulers else None
    return new, [Notice(f"Result of battle {join(map(str, numbers))}", text, scene=picture)]


def headline(campaign: Campaign, battle: OpenBattle | Fought) -> str:
    return f"Battle {battle.number} ({campaign.decade_of(battle.number)}s): {capital(battle.battle.title)}"


def result(campaign: Campaign, fought: Fought, with_stories: bool = True) -> Document:
    battle, decision = fought.battle, fought.decision
    duel = (
        f"{capital(battle.name(Side.ATTACKER))} {attack}, {battle.name(Side.DEFENDER)} {defence}"
        + (": a tie, so thrown again." if attack == defence else ".")
        for attack, defence in decision.duel
    )
    still_open = [each for each in campaign.open if each.number == fought.number]
    caveat = [_counts_after(campaign, each) for each in still_open]
    return (
        Heading(f"Result of battle {fought.number}"),
        Paragraph(
            (
                Strong(chronicle.outcome(fought)),
                f" {' '.join([_AUTHORITIES[decision.authority], *duel, *fought.consequences, *caveat]).strip()}",
            )
        ),
        Paragraph(f"{headline(campaign, fought)}. {_dice(fought.thrown)}", Tone.QUIET),
        *(chronicle.stories(fought) if with_stories else ()),
    )


def _open_battles(campaign: Campaign, battles: Sequence[OpenBattle]) -> Document:
    blocks = tuple(block for each in battles for block in _announcement(campaign, each))
    return (Heading("To be fought"), *blocks) if blocks else ()


def _announcement(campaign: Campaign, battle: OpenBattle) -> Document:
    sides = (
        Item((f"{capital(side)}: ", coloured(battle.battle.realm(side)), _fought_by(campaign, battle, side)))
        for side in Side
    )
    dropped = (Item(f"Thrown again by the game master, in place of: {each.title}") for each in battle.replaces)
    facts = (
        Item(f"Date: the {campaign.decade}s; battle {battle.number} of {campaign.length}"),
        Item(f"Theatre: {battle.thrown.theatre.in_prose}"),
        *sides,
        *dropped,
    )
    said = battle.claims or battle.disputes or not battle.is_undecided
    return (
        Heading(headline(campaign, battle), 2),
        Items(facts),
        *_stakes(campaign, battle),
        Paragraph(_dice(battle.thrown), Tone.QUIET),
        *([Paragraph(progress(campaign, battle))] if said else []),
    )


def _dice(thrown: Thrown) -> str:
    return f"Its dice: {'; '.join(map(_die, thrown.casts))}." if thrown.casts else ""


def _die(die: Die) -> str:
    shown, total = f"D{die.sides} shows {die.face}", die.face + die.modifier
    if die.modifier:
        shown += f", {die.modifier:+} makes {total}" + (f", read as {die.score}" if total != die.score else "")
    return f"{shown} ({die.reading})"


def _fought_by(campaign: Campaign, battle: OpenBattle, side: Side) -> str:
    fighters = campaign.fighters(battle, side)
    if not fighters:
        return " (no player)"
    return "" if fighters <= set(battle.battle.realm(side).roles) else f" (fought by {names(fighters)})"


def _counts_after(campaign: Campaign, battle: OpenBattle) -> str:
    earlier = join(f"battle {number}" for number in campaign.depends_on(battle))
    return (
        f"This may yet be changed by {earlier}, since battles count in the order of their numbers." if earlier else ""
    )


def _stakes(campaign: Campaign, battle: OpenBattle) -> Document:
    stakes = {result: " ".join(campaign.stakes(battle, result)) for result in Result}
    caveat = (Paragraph(note),) if (note := _counts_after(campaign, battle)) else ()
    if len(set(stakes.values())) == 1:
        return (Paragraph(f"At stake: {stakes[Result.DRAW] or 'honour alone. No result changes the tables.'}"), *caveat)
    premises = {result: "it is a draw" if result is Result.DRAW else battle.battle.outcome(result) for result in Result}
    items = (Item((Strong(f"If {premises[result]}:"), f" {stakes[result] or 'nothing changes.'}")) for result in Result)
    return (Paragraph("At stake:"), Items(tuple(items)), *caveat)


def progress(campaign: Campaign, battle: OpenBattle) -> str:
    """What has been said of the battle, and what will come of it."""
    if battle.decision:
        return f"{capital(battle.battle.outcome(battle.decision.result))}. {_AUTHORITIES[battle.decision.authority]}"
    if battle.needs_dice:
        return "Another is thrown in its place." if battle.throw_again else "The judge's dice will decide this battle."
    does, outcome = battle.battle.does, battle.battle.outcome
    said = [f"{capital(does(side, 'report'))}: {outcome(claim)}." for side, claim in sorted(battle.claims.items())]
    said += [f"{capital(does(side, 'dispute'))} the result." for side in sorted(battle.disputes)]
    if battle.disputed:
        sequel = "The game master must rule, unless the sides come to agree."
    elif battle.claims:
        who = "the other side" if all(campaign.fighters(battle, side) for side in Side) else "the game master"
        sequel = f"That will stand when {who} confirms it, or at the deadline if undisputed."
    else:
        sequel = f"If there is no result by the deadline, {fallback(campaign)}."
    return " ".join([*said, sequel])


def fallback(campaign: Campaign) -> str:
    return "the dice decide" if campaign.unreported_by_dice or campaign.battles_by_dice else "the game master rules"


def span(campaign: Campaign) -> str:
    return f"from the {campaign.first_decade}s to the {campaign.last_decade}s, in {count(campaign.length, 'battle')}"


def settings(campaign: Campaign) -> str:
    how = "one at a time" if campaign.at_once == 1 else "a decade at a time"
    who = "and the judge's dice decide them"
    if not campaign.battles_by_dice:
        who = f"and fought on the table. If one is unreported at the deadline, {fallback(campaign)}"
    stand_ins = (
        f"The player of {POWERS[fighter].name} fights for {POWERS[role].name}."
        for role, fighter in sorted(campaign.stand_ins.items())
        if campaign.player(fighter) and not campaign.player(role)
    )
    return " ".join([f"Battles are thrown {how}, {who}.", *stand_ins])


def position(campaign: Campaign) -> Document:
    return (
        *(block for each in campaign.decided()[len(campaign.fought) :] for block in result(campaign, each)),
        *_open_battles(campaign, [each for each in campaign.open if not each.decision]),
        *chronicle.state_of_europe(campaign),
        Paragraph(f"The campaign runs {span(campaign)}. {settings(campaign)}"),
    )
