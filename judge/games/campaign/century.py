"""From one battle to the next: the only place where dice are thrown."""

from collections.abc import Sequence
from dataclasses import replace

from judge.core.dice import Dice
from judge.core.play import MASTER, Notice, Step
from judge.core.words import paragraphs, wrap
from judge.games.campaign import announcements
from judge.games.campaign.battles import Battle, Result, Side
from judge.games.campaign.chronicle import chronicle
from judge.games.campaign.consequences import consequences
from judge.games.campaign.history import BATTLES_A_DECADE, after
from judge.games.campaign.state import Authority, Campaign, Engagement, Fought
from judge.games.campaign.theatres import next_battle

_OPENING = (
    "It is the year 1300. The Calamitous Fourteenth Century, a campaign by JGL, has three battles in each of its ten "
    "decades. The judge throws for each battle, and its result changes the throws to come."
)


def begin(campaign: Campaign, dice: Dice) -> Step[Campaign]:
    return _announce(campaign, dice, paragraphs(wrap(_OPENING), announcements.settings(campaign)))


def advance(campaign: Campaign, dice: Dice) -> Step[Campaign] | None:
    engagement = campaign.engagement
    if engagement is None or (authority := _authority(campaign, engagement)) is None:
        return None
    battle = engagement.battle
    duel: list[tuple[int, int]] = []
    result = engagement.ruling or engagement.reported
    if authority is Authority.DICE or result is None:
        dice.bind(f"{_annals(campaign.fought)}{_spelling(battle)}")
        duel = _duel(battle, dice)
        result = Result.ATTACKER if duel[-1][0] > duel[-1][1] else Result.DEFENDER
    history = after(campaign.history, battle, result)
    victors = campaign.fighters(result.winner) if result.winner else frozenset()
    fought = Fought(engagement.thrown, result, authority, victors, consequences(campaign.history, history))
    report = announcements.report(campaign.number, fought, duel)
    campaign = replace(campaign, history=history, fought=(*campaign.fought, fought), engagement=None)
    if campaign.is_over:
        step = Step(campaign, (Notice(f"Result of battle {history.battles}, the last of the century", report),))
    else:
        step = _announce(campaign, dice, report)
    if history.battles % BATTLES_A_DECADE:
        return step
    return replace(step, notices=(*step.notices, chronicle(campaign)))


def _authority(campaign: Campaign, engagement: Engagement) -> Authority | None:
    """What settles the battle now. Dice never settle a dispute unless the master says so."""
    if engagement.by_dice:
        return Authority.DICE
    if engagement.ruling:
        return Authority.RULED
    if engagement.disputed:
        return None
    if engagement.reported:
        return Authority.AGREED if engagement.agreed else Authority.UNDISPUTED
    return Authority.DICE if campaign.unreported_by_dice or campaign.battles_by_dice else None


def _duel(battle: Battle, dice: Dice) -> list[tuple[int, int]]:
    """A D6 each, until they differ."""
    throws: list[tuple[int, int]] = []
    while not throws or throws[-1][0] == throws[-1][1]:
        attack, defence = (dice.roll(6, f"{battle.name(side)} in battle") for side in Side)
        throws.append((attack, defence))
    return throws


def _announce(campaign: Campaign, dice: Dice, preamble: str) -> Step[Campaign]:
    dice.bind(_annals(campaign.fought))
    engagement = Engagement(next_battle(campaign.history, dice), by_dice=campaign.battles_by_dice)
    campaign = replace(campaign, engagement=engagement)
    subject = announcements.headline(campaign, engagement)
    text = paragraphs(
        preamble, announcements.announcement(campaign, engagement), announcements.standing(campaign, engagement)
    )
    notices = [Notice(subject, text)]
    if not engagement.by_dice:
        for role in sorted(campaign.fighters(Side.ATTACKER) | campaign.fighters(Side.DEFENDER)):
            summons = announcements.summons(campaign, engagement, frozenset({role}))
            if not any(notice.to in campaign.player(role) for notice in notices):
                notices.append(Notice(subject, summons, role, postscript=True))
        if not all(campaign.fighters(side) for side in Side):
            notices.append(Notice(subject, announcements.counsel(campaign, engagement), MASTER, postscript=True))
    return Step(campaign, tuple(notices))


def _spelling(battle: Battle) -> str:
    return f"{battle.kind}/{battle.attacker}/{battle.defender}"


def _annals(fought: Sequence[Fought]) -> str:
    """The century so far in one fixed spelling, with nothing in it that a player could vary to fish for a throw."""
    return "".join(f"{_spelling(each.thrown.battle)}/{each.result}\n" for each in fought)
