"""Taking a battle's result from its two sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from judge.core.errors import JudgeError
from judge.core.lines import clean, without_struck
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Line, Notice, Outcome, Roles, Step
from judge.core.words import wrap
from judge.games.campaign import announcements, filing, parse, prompts
from judge.games.campaign.battles import Result, Side
from judge.games.campaign.filing import NotYours, Taken
from judge.games.campaign.parse import Attempt, OnBattle, Order
from judge.games.campaign.prompts import quoted, result_lines
from judge.games.campaign.state import Campaign, OpenBattle

_A_STORY = 80  # characters; less is a greeting and a name
_ADVICE = {
    "result": "Say who won, or that it was a draw, and put nothing else on the line. A story goes below REPORT.",
    "confirm": "Put CONFIRM on a line by itself, or follow it with the result that you agree to.",
    "dispute": "Put DISPUTE on a line by itself, and your reasons below it.",
    "retract": "Put RETRACT on a line by itself.",
}


class Written(Enum):
    """When a mail was."""

    NOW = auto()
    BEFORE_LAST_TURN = auto()
    EARLIER = auto()


def submit(campaign: Campaign, roles: Roles, lines: Sequence[Line], written: Written) -> Step[Campaign]:
    changed, verdicts = filing.take(campaign, lines, lambda state, order: _obey(state, order, roles, written))
    talk = [each.line for each in verdicts if each.outcome is Outcome.PROSE and clean(each.line.text)]
    words = "\n".join(line.text for line in without_struck(talk))[: filing.LONGEST_TEXT]
    explained = _with_reasons(campaign, changed, roles, words)
    if explained != changed:
        verdicts = tuple(each._replace(outcome=Outcome.ACCEPTED) if each.line in talk else each for each in verdicts)
    hints = list(_offer_to_publish(campaign, changed, roles)) if explained == changed and len(words) > _A_STORY else []
    changed, public = announcements.of_early_results(campaign, explained)
    return Step(changed, (*public, *hints, *_tell_others(campaign, changed, roles)), verdicts)


def _with_reasons(old: Campaign, new: Campaign, writer: Roles, talk: str) -> Campaign:
    """The talk in a mail that disputes a result is its reason, however the dispute was put."""
    for was, now in zip(old.open, new.open, strict=True):
        if talk and now.disputed and (was.claims, was.disputes) != (now.claims, now.disputes):
            side = new.sides_of(now, writer)[0]
            if side in {*now.claims, *now.disputes} and not now.disputes.get(side):
                new = new.with_battle(replace(now, disputes={**now.disputes, side: talk}))
    return new


def _offer_to_publish(old: Campaign, new: Campaign, writer: Roles) -> Iterator[Notice]:
    """Talk is never published on a guess."""
    for was, now in zip(old.open, new.open, strict=True):
        if was.claims != now.claims and was.stories == now.stories:
            advice = f"To have your story in the chronicle, send it below a line that says REPORT battle {now.number}."
            yield Notice(f"Battle {now.number}", wrap(advice), min(writer))


def _tell_others(old: Campaign, new: Campaign, writer: Roles) -> Iterator[Notice]:
    """The other side hears what has been said of its battle. So does the master, if it is or was for them to rule."""
    changed = [
        (was, now)
        for was, now in zip(old.open, new.open, strict=True)
        if now.is_undecided and (was.claims, was.disputes) != (now.claims, now.disputes)
    ]
    for was, now in changed:
        subject = f"Battle {now.number}: {'the result is disputed' if now.disputed else 'a result is reported'}"
        subject = subject if now.claims else f"Battle {now.number}: the result is taken back"
        readers = [role for side in Side for role in sorted(new.fighters(now, side)) if not new.player(role) & writer]
        readers += [MASTER] * (MASTER in old.awaited_in(was) | new.awaited_in(now))
        yield from (Notice(subject, as_text(prompts.for_battle(new, now, frozenset({to}))), to) for to in readers)


def _obey(campaign: Campaign, order: Order, roles: Roles, written: Written) -> Taken | None:
    if order.verb in ("stand_in", "edit") and not isinstance(order, OnBattle):  # "I fight for glory", "Edit: sorry"
        return None
    if isinstance(order, Attempt) and order.verb in _ADVICE:
        raise JudgeError(_ADVICE[order.verb])
    if not isinstance(order, OnBattle) or order.verb in ("by_dice", "throw_again"):
        raise JudgeError("Only the game master can do that.")
    if order.verb == "story":
        return _story(campaign, order, roles, written)
    if order.verb in ("agreed", "confirm_all"):
        return _agreement(campaign, order, roles, written)
    battle = _battle_meant(campaign, order, roles, written)
    sides = campaign.sides_of(battle, roles)
    if not battle.is_with_the_sides:
        raise JudgeError(f"Battle {battle.number}: {announcements.progress(campaign, battle)}")
    if order.verb == "retract":
        return Taken(campaign.with_battle(_retract(battle, sides)), f"Battle {battle.number}: your word is taken back.")
    if order.verb == "dispute":
        remark = f"Battle {battle.number} is disputed, and the game master is told."
        return Taken(campaign.with_battle(_dispute(battle, sides[0], order.text)), remark)
    result = _result_meant(order, battle, sides[0] if len(sides) == 1 else None)
    remark = f"Battle {battle.number}: {battle.battle.outcome(result)}."
    return Taken(campaign.with_battle(_claim(battle, sides, result)), remark, battle.number)


def _agreement(campaign: Campaign, order: OnBattle, roles: Roles, written: Written) -> Taken | None:
    """CONFIRM BOTH; or "Agreed", which may as well be said of an evening, and so is asked about."""
    confirm = OnBattle("confirm")
    own = [each for each in campaign.open if campaign.sides_of(each, roles) and each.is_with_the_sides]
    due = [each for each in own if _applies(campaign, each, confirm, roles)]
    if order.verb == "agreed":
        if due:
            raise JudgeError(f"If you agree to a result, send {quoted([f'CONFIRM battle {b.number}' for b in due])}.")
        return None
    if not due:
        raise JudgeError("The other side has reported no result for you to confirm.")
    _require_same_battles(campaign, confirm, roles, written)
    remarks = []
    for battle in due:
        if taken := _obey(campaign, replace(confirm, number=battle.number), roles, written):
            campaign = taken.campaign
            remarks.append(taken.remark)
    return Taken(campaign, " ".join(remarks))


def _require_same_battles(campaign: Campaign, order: OnBattle, roles: Roles, written: Written) -> None:
    """Raise if the order could be about a battle that has been settled or thrown again since it was written."""
    battles = campaign.open if order.number is None else [filing.open_battle(campaign, order.number)]
    last_turn_left_them_open = any(each.replaces or each.closed for each in campaign.open)
    if written is Written.NOW:
        return
    if order.number is None and not (written is Written.BEFORE_LAST_TURN and last_turn_left_them_open):
        new = list(battles)
    else:
        new = [each for each in battles if each.replaces and (order.number or _may_mean(campaign, each, order, roles))]
    if new:
        raise JudgeError(
            f"Your mail was written before {filing.titles(new)} came up, so it may be about another. "
            "Send the line again in reply to this mail."
        )


def _may_mean(campaign: Campaign, battle: OpenBattle, order: OnBattle, roles: Roles) -> bool:
    """Whether the order fits this battle, or one that it replaces."""
    versions = (
        replace(battle, thrown=battle.thrown._replace(battle=each)) for each in (battle.battle, *battle.replaces)
    )
    return any(
        campaign.sides_of(each, roles) and (not order.score or parse.could_be(order.score, each.battle))
        for each in versions
    )


def _battle_meant(campaign: Campaign, order: OnBattle, roles: Roles, written: Written) -> OpenBattle:
    battles = filing.require_open(campaign) if order.number is None else [filing.open_battle(campaign, order.number)]
    _require_same_battles(campaign, order, roles, written)
    own = [each for each in battles if campaign.sides_of(each, roles)]
    if not own:
        raise NotYours(f"Only the two sides can speak for {filing.titles(battles)}.")
    apt = [each for each in own if _applies(campaign, each, order, roles)]
    unanswered = [each for each in own if not each.claims]
    # With no result to answer in any of them, the first one's refusal does for all.
    return filing.battle_meant(order, apt or (own[:1] if unanswered == own and not order.score else own))


def _applies(campaign: Campaign, battle: OpenBattle, order: OnBattle, roles: Roles) -> bool:
    """A battle that is settled still counts here, so that a late or repeated line never lands on another."""
    side = campaign.sides_of(battle, roles)[0]
    if order.verb == "retract":
        return side in battle.claims or side in battle.disputes
    return order.verb == "result" or battle.claims.get(side.other) not in (None, battle.claims.get(side))


def _story(campaign: Campaign, order: OnBattle, roles: Roles, written: Written) -> Taken:
    """It may come after the result, if it names the battle."""
    if order.number and order.number <= len(campaign.fought):
        number, seats = order.number, list(campaign.fought[order.number - 1].fighters.values())
    else:
        battle = _battle_meant(campaign, replace(order, verb="result"), roles, written)
        number, seats = battle.number, [campaign.fighters(battle, side) for side in Side]
    writer = next((role for side in seats for role in sorted(side) if campaign.player(role) & roles), None)
    if writer is None:
        raise NotYours(f"Only those who fought battle {number} can write its report.")
    return filing.with_story(campaign, number, writer, order.text)


def _result_meant(order: OnBattle, battle: OpenBattle, own: Side | None) -> Result:
    named = filing.read_result(order, battle, own) if order.score else None
    if named and (order.verb == "result" or not own):
        return named
    if not own:
        return filing.only_claim(battle)
    theirs = battle.claims.get(own.other)
    if theirs is None:
        raise JudgeError(
            f"The other side has reported no result for you to confirm. Send {quoted(result_lines(battle))}."
        )
    if named is not theirs and (named or battle.corrected):
        now = f"The other side's result now reads: {battle.battle.outcome(theirs)}."
        raise JudgeError(f"{now} If you agree, send {quoted([prompts.confirm_line(battle, theirs)])}.")
    return theirs


def _claim(battle: OpenBattle, sides: list[Side], result: Result) -> OpenBattle:
    claims = {**battle.claims, **dict.fromkeys(sides, result)}
    agreed = all(claims.get(side) is result for side in Side)
    return replace(
        battle,
        claims=claims,
        disputes={} if agreed else battle.disputes,
        corrected=battle.corrected or any(battle.claims.get(side, result) != result for side in sides),
    )


def _dispute(battle: OpenBattle, side: Side, reason: str) -> OpenBattle:
    if side.other not in battle.claims:
        raise JudgeError("The other side has reported no result for you to dispute.")
    claims = dict(battle.claims)
    if claims.get(side) is claims[side.other]:  # second thoughts about a confirmation
        del claims[side]
    return replace(battle, claims=claims, disputes={**battle.disputes, side: reason or battle.disputes.get(side, "")})


def _retract(battle: OpenBattle, sides: list[Side]) -> OpenBattle:
    if not any(side in battle.claims or side in battle.disputes for side in sides):
        raise JudgeError("You have said nothing of this battle that could be taken back.")
    claims = {side: result for side, result in battle.claims.items() if side not in sides}
    disputes = {side: why for side, why in battle.disputes.items() if side not in sides}
    return replace(battle, claims=claims, disputes=disputes, corrected=battle.corrected or claims != battle.claims)
