"""Taking a battle's result by mail: the sides' reports, and the master's rulings and settings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import MASTER, Line, Notice, Outcome, Roles, Step, Verdict
from judge.core.words import paragraphs, wrap
from judge.games.campaign import announcements, parse
from judge.games.campaign.battles import Result, Side
from judge.games.campaign.parse import (
    Champion,
    Confirm,
    Dispute,
    Order,
    Report,
    Retract,
    Score,
    SetBattles,
    SetUnreported,
    Throw,
    Unmarked,
)
from judge.games.campaign.realms import POWERS
from judge.games.campaign.state import Campaign, Engagement

# Gives the new state and a remark, or None for chat. To refuse, it raises JudgeError.
Obey: TypeAlias = Callable[[Campaign, Order], tuple[Campaign, str] | None]

_SEVERAL_RESULTS = "Your mail gives more than one result. Please send only the right one."
_NOBODY = ("nobody", "noone", "none")


def submit(campaign: Campaign, roles: Roles, lines: Sequence[Line], stale: bool) -> Step[Campaign]:
    changed, verdicts = _take(campaign, lines, lambda state, order: _from_player(state, order, roles, stale))
    engagement = changed.engagement
    if engagement is None or engagement == campaign.engagement or engagement.decided:
        return Step(changed, (), verdicts)
    subject = f"Battle {changed.number}: {'the result is disputed' if engagement.disputed else 'word from the field'}"
    news = paragraphs(announcements.headline(changed, engagement), announcements.standing(changed, engagement))
    notices = [
        Notice(subject, paragraphs(news, announcements.summons(changed, engagement, frozenset({role}))), role)
        for side in Side
        for role in sorted(changed.fighters(side))
        if not changed.player(role) & roles
    ]
    if MASTER in changed.waiting | campaign.waiting:
        notices.append(Notice(subject, paragraphs(news, announcements.counsel(changed, engagement)), MASTER))
    return Step(changed, tuple(notices), verdicts)


def govern(campaign: Campaign, lines: Sequence[Line]) -> Step[Campaign]:
    changed, verdicts = _take(campaign, lines, _from_master)
    if changed == campaign:
        return Step(changed, (), verdicts)
    text = "\n".join(wrap(verdict.remark) for verdict in verdicts if verdict.outcome is Outcome.ACCEPTED)
    notices = [Notice("The game master has spoken", text)]
    if (engagement := changed.engagement) and not engagement.decided:
        for side in Side:
            for role in sorted(changed.fighters(side) - campaign.fighters(side)):
                notices.append(Notice(notices[0].subject, call_up(changed, frozenset({role})), role, postscript=True))
    return Step(changed, tuple(notices), verdicts)


def call_up(campaign: Campaign, roles: Roles) -> str:
    """All that someone needs who comes to the battle in hand."""
    if (engagement := campaign.engagement) is None:
        return "The century is over." if campaign.is_over else "The campaign has not begun."
    advice = (
        announcements.counsel(campaign, engagement)
        if MASTER in roles
        else announcements.summons(campaign, engagement, roles)
    )
    return paragraphs(
        announcements.announcement(campaign, engagement), announcements.standing(campaign, engagement), advice
    )


def _take(campaign: Campaign, lines: Sequence[Line], obey: Obey) -> tuple[Campaign, tuple[Verdict, ...]]:
    """Obey each line in turn. A mail that gives two different results gives none."""
    start = campaign
    verdicts: dict[Line, Verdict] = {}
    read: dict[Line, Order] = {}
    for line in lines:
        verdicts[line] = Verdict(line, Outcome.PROSE)
        try:
            if order := parse.read(line.text):
                read[line] = order
                if taken := obey(campaign, order):
                    campaign, remark = taken
                    verdicts[line] = Verdict(line, Outcome.ACCEPTED, remark)
        except JudgeError as error:
            verdicts[line] = Verdict(line, Outcome.REFUSED, str(error))
    results = {
        line: verdicts[line].remark
        for line, order in read.items()
        if isinstance(order, Report | Confirm | Throw) and verdicts[line].outcome is Outcome.ACCEPTED
    }
    if len(set(results.values())) > 1:
        campaign, others = _take(start, [line for line in lines if line not in results], obey)
        verdicts |= {line: Verdict(line, Outcome.REFUSED, _SEVERAL_RESULTS) for line in results}
        verdicts |= {verdict.line: verdict for verdict in others}
    elif all(verdict.outcome is Outcome.PROSE for verdict in verdicts.values()):
        for line, order in read.items():
            if isinstance(order, Unmarked) and _fits(order.score, campaign):
                verdicts[line] = Verdict(line, Outcome.REFUSED, "To report this, begin the line with RESULT.")
    return campaign, tuple(verdicts.values())


def _fits(score: Score, campaign: Campaign) -> bool:
    try:
        parse.result_of(score, _in_hand(campaign, None).battle, Side.ATTACKER)
    except JudgeError:
        return False
    return True


def _in_hand(campaign: Campaign, number: int | None) -> Engagement:
    if campaign.engagement is None:
        raise JudgeError(
            "The century is over." if campaign.is_over else "There is no battle before the campaign begins."
        )
    if number not in (None, campaign.number):
        raise JudgeError(f"The battle in hand is battle {campaign.number}, not battle {number}.")
    return campaign.engagement


def _from_player(campaign: Campaign, order: Order, roles: Roles, stale: bool) -> tuple[Campaign, str] | None:
    if isinstance(order, Unmarked | Champion):
        return None
    if not isinstance(order, Report | Confirm | Dispute | Retract):
        raise JudgeError("Only the game master can do that.")
    engagement = _in_hand(campaign, order.number)
    battle, sides = engagement.battle, campaign.sides_of(roles)
    if stale and order.number is None:
        raise JudgeError(
            f"Your mail was written before battle {campaign.number} was announced, so it may be about an earlier one. "
            "If you mean the battle in hand, send the line again in reply to this mail."
        )
    if not sides:
        raise JudgeError(f"Only the two sides can speak for battle {campaign.number}, in which {battle.title}.")
    if engagement.ruling or engagement.by_dice:
        raise JudgeError(announcements.standing(campaign, engagement))
    own = sides[0] if len(sides) == 1 else None
    match order:
        case Retract():
            engagement = _retract(engagement, sides)
            remark = "What you said of this battle is taken back."
        case Dispute():
            # "DISPUTE England wins" could name the result objected to, or the true one, so it is no report.
            engagement = _object(engagement, sides[0])
            remark = "To say who did win, send a RESULT. To give your reasons, use PRESS TO M."
        case Report(score=score) | Confirm(score=Score() as score):
            result = parse.result_of(score, battle, own)
            if isinstance(order, Confirm) and own:
                _check_confirmation(engagement, own, result)
            engagement = _report(engagement, sides, result)
            remark = f"Battle {campaign.number}: {battle.verdict(result)}."
        case _:
            result = _check_confirmation(engagement, sides[0], None) if own else _only_report(engagement)
            engagement = _report(engagement, sides, result)
            remark = f"Battle {campaign.number}: {battle.verdict(result)}."
    return replace(campaign, engagement=engagement), remark


def _report(engagement: Engagement, sides: list[Side], result: Result) -> Engagement:
    reports = {**engagement.reports, **dict.fromkeys(sides, result)}
    return replace(
        engagement,
        reports=reports,
        objectors=frozenset(side for side in engagement.objectors if reports.get(side) is not result),
        corrected=engagement.corrected or any(engagement.reports.get(side, result) != result for side in sides),
    )


def _check_confirmation(engagement: Engagement, side: Side, named: Result | None) -> Result:
    battle, theirs = engagement.battle, engagement.reports.get(side.other)
    if theirs is None:
        raise JudgeError(f"The other side has reported no result for you to confirm. {parse.choices(battle)}")
    if named is not theirs and (named or engagement.corrected):
        verdict = battle.verdict(theirs)
        raise JudgeError(f"The other side's report now reads: {verdict}. If you agree, say CONFIRM {verdict}.")
    return theirs


def _only_report(engagement: Engagement) -> Result:
    """For a CONFIRM from someone who is above the sides: the master, or the player of both."""
    results = set(engagement.reports.values())
    if len(results) != 1 or engagement.corrected:
        raise JudgeError(f"There is no single report to confirm. {parse.choices(engagement.battle)}")
    return results.pop()


def _object(engagement: Engagement, side: Side) -> Engagement:
    if side.other not in engagement.reports:
        raise JudgeError("The other side has reported no result for you to dispute.")
    reports = dict(engagement.reports)
    if reports.get(side) is reports[side.other]:  # second thoughts about a confirmation
        del reports[side]
    return replace(engagement, reports=reports, objectors=engagement.objectors | {side})


def _retract(engagement: Engagement, sides: list[Side]) -> Engagement:
    if not any(side in engagement.reports or side in engagement.objectors for side in sides):
        raise JudgeError("You have said nothing of this battle that could be taken back.")
    reports = {side: result for side, result in engagement.reports.items() if side not in sides}
    return replace(
        engagement,
        reports=reports,
        objectors=engagement.objectors.difference(sides),
        corrected=engagement.corrected or reports != engagement.reports,
    )


def _from_master(campaign: Campaign, order: Order) -> tuple[Campaign, str] | None:
    """The remark is also the public notice."""
    match order:
        case Unmarked():
            return None
        case SetBattles(dice):
            return _set_battles(campaign, dice)
        case SetUnreported(dice):
            fate = "be decided by dice" if dice else "wait for the game master"
            remark = f"A battle that is unreported at the deadline will {fate}."
            return replace(campaign, unreported_by_dice=dice), remark
        case Champion(fighter, cause):
            return _name_champion(campaign, fighter, cause)
        case Throw(number):
            engagement = replace(_in_hand(campaign, number), ruling=None, by_dice=True)
            return replace(campaign, engagement=engagement), f"The dice will decide battle {campaign.number}."
        case Report(number, score) | Confirm(number, score):
            engagement = _in_hand(campaign, number)
            result = parse.result_of(score, engagement.battle) if score else _only_report(engagement)
            remark = f"The ruling on battle {campaign.number} is: {engagement.battle.verdict(result)}."
            return replace(campaign, engagement=replace(engagement, ruling=result, by_dice=False)), remark
    raise JudgeError("That is for the two sides. The game master rules with RESULT.")


def _set_battles(campaign: Campaign, dice: bool) -> tuple[Campaign, str]:
    campaign = replace(campaign, battles_by_dice=dice)
    if not dice:
        engagement = campaign.engagement and replace(campaign.engagement, by_dice=False)
        return replace(campaign, engagement=engagement), "Battles will be fought on the table."
    # The battle in hand may be on a table already. Waiting for it also leaves time to take the setting back.
    which = "every battle after this one, and this one if it goes unreported" if campaign.engagement else "every battle"
    return campaign, (
        f"The judge's dice will decide {which}. "
        "They follow one another without a pause, unless the game master sets one, as with SET MOVE MIN 24."
    )


def _name_champion(campaign: Campaign, fighter: str, cause: str) -> tuple[Campaign, str]:
    champion = None if fold(fighter) in _NOBODY else parse.role_called(fighter)
    if champion and campaign.engagement and not campaign.player(champion):
        raise JudgeError(f"{POWERS[champion].name} has no player either. Name a realm that has one.")
    who = f"The player of {POWERS[champion].name}" if champion else "Nobody else"
    if fold(cause).removesuffix("s") in list(Side):
        side, engagement = Side(fold(cause).removesuffix("s")), _in_hand(campaign, None)
        named = {**engagement.champions, side: champion}
        engagement = replace(engagement, champions={key: role for key, role in named.items() if role})
        return replace(campaign, engagement=engagement), f"{who} fights for the {side} in battle {campaign.number}."
    role = parse.role_called(cause)
    if champion and campaign.player(role):
        raise JudgeError(
            f"{POWERS[role].name} has a player. To name another for the battle in hand alone, "
            "end the line with FIGHTS FOR the attacker, or FIGHTS FOR the defender."
        )
    champions = {key: seat for key, seat in {**campaign.champions, role: champion}.items() if seat}
    return replace(campaign, champions=champions), f"{who} fights for {POWERS[role].name} while it has no player."
