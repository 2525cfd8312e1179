"""The master's lines: rulings, settings, stand-ins and throwing again. `edits` has the edits of the history."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from lark import Token

from judge.core.document import Item, Items
from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Line, Notice, Outcome, Step
from judge.games.campaign import announcements, edits, filing, parse, prompts
from judge.games.campaign.battles import Side
from judge.games.campaign.filing import Taken
from judge.games.campaign.history import BATTLES_A_DECADE, FIRST_DECADE
from judge.games.campaign.map import scene
from judge.games.campaign.parse import Attempt, Change, OnBattle, Order
from judge.games.campaign.realms import POWERS, names
from judge.games.campaign.state import Campaign

_SUBJECT = "From the game master"
_NOBODY = ("nobody", "noone", "none")
_ADVICE = {
    "result": "Say who won, or that it was a draw, or DICE, and put nothing else on the line.",
    "confirm": "Put CONFIRM on a line by itself, or with the battle's number.",
    "throw": "Put THROW AGAIN on a line by itself, or with the battle's number.",
    "battles": 'Send "SET BATTLES 1", "SET BATTLES 3", "SET BATTLES DICE" or "SET BATTLES TABLE".',
    "unreported": 'Send "SET UNREPORTED DICE" or "SET UNREPORTED MASTER".',
    "decade": "After SET FIRST DECADE or SET LAST DECADE comes one of the years 1300, 1310 and so on to 1390.",
    "edit": 'HELP EDIT lists what can be edited. One example is "EDIT Scotland conquered".',
}
_FOR_THE_SIDES = "That is for the two sides. The game master rules with RESULT."


def govern(campaign: Campaign, lines: Sequence[Line]) -> Step[Campaign]:
    changed, verdicts = filing.take(campaign, lines, _obey)
    if changed == campaign:
        return Step(changed, (), verdicts)
    changed, results = announcements.of_early_results(campaign, changed)
    done = Items(tuple(Item(each.remark) for each in verdicts if each.outcome is Outcome.ACCEPTED and each.remark))
    picture = scene(changed) if changed.latest.rulers != campaign.latest.rulers else None
    text = "\n\n".join([as_text((done,)), *(notice.text for notice in results)])
    notice = Notice(results[0].subject if results else _SUBJECT, text, scene=picture)
    # The reply shows the notice, so the verdicts need not say it again.
    brief = tuple(each._replace(remark="") if each.outcome is Outcome.ACCEPTED else each for each in verdicts)
    return Step(changed, (notice, *_tell_stand_ins(campaign, changed)), brief)


def _tell_stand_ins(old: Campaign, new: Campaign) -> Iterator[Notice]:
    for was, now in zip(old.open, new.open, strict=True):
        for role in sorted(role for side in Side for role in new.fighters(now, side) - old.fighters(was, side)):
            if now.is_undecided:
                text = as_text(prompts.for_battle(new, now, frozenset({role})))
                yield Notice(f"Battle {now.number}: you are to fight", text, role)


def _obey(campaign: Campaign, order: Order) -> Taken | None:
    """The remark is also the public notice."""
    match order:
        case Attempt(verb):
            raise JudgeError(_ADVICE.get(verb, _FOR_THE_SIDES))
        case Change(verb, parts):
            return _CHANGES[verb](campaign, *parts)
        case OnBattle("agreed"):
            return None
        case OnBattle("confirm_all"):
            raise JudgeError(_ADVICE["confirm"])
        case OnBattle("dispute" | "retract"):
            raise JudgeError(_FOR_THE_SIDES)
        case OnBattle("story", int(number)) if 0 < number <= len(campaign.fought):
            return _story(campaign, number, order.text)
    return _rule(campaign, order)


def _rule(campaign: Campaign, order: OnBattle) -> Taken:
    if order.number is None:
        battles = filing.require_open(campaign)
        reported = [each for each in battles if each.claims and each.is_undecided and order.verb == "confirm"]
        battle = filing.battle_meant(order, reported or battles)
    else:
        battle = filing.open_battle(campaign, order.number)
    number = battle.number
    if order.verb == "story":
        return _story(campaign, number, order.text)
    if battle.closed:
        raise JudgeError(f"Battle {number} was settled in an earlier turn, which ROLLBACK takes back.")
    battle = replace(battle, ruling=None, by_dice=False, throw_again=False, announced=False)
    if order.verb == "by_dice":
        return Taken(
            campaign.with_battle(replace(battle, by_dice=True)), f"The dice will decide battle {number}.", number
        )
    if order.verb == "throw_again":
        remark = f"Battle {number} ({battle.battle.title}) will not be fought. Another is thrown in its place."
        return Taken(campaign.with_battle(replace(battle, throw_again=True)), remark, number)
    result = filing.read_result(order, battle) if order.score else filing.only_claim(battle)
    remark = f"The ruling on battle {number} is: {battle.battle.outcome(result)}."
    return Taken(campaign.with_battle(replace(battle, ruling=result)), remark, number)


def _story(campaign: Campaign, number: int, text: str) -> Taken:
    changed = filing.with_story(campaign, number, MASTER, text).campaign
    return Taken(changed, f"The chronicle has the game master's report of battle {number}.")


def _set_dice(campaign: Campaign, choice: Token) -> Taken:
    if choice.type == "TABLE":
        battles = tuple(replace(each, by_dice=False) for each in campaign.open)
        return Taken(replace(campaign, battles_by_dice=False, open=battles), "Battles will be fought on the table.")
    # An open battle may be on a table already. Waiting for it also leaves time to take the setting back.
    which = "every later battle, and an open one if it goes unreported" if campaign.open else "every battle"
    pause = "They follow one another without a pause, unless the game master sets one, as with SET MOVE MIN 24."
    return Taken(replace(campaign, battles_by_dice=True), f"The judge's dice will decide {which}. {pause}")


def _set_at_once(campaign: Campaign, count: Token) -> Taken:
    at_once = 1 if count.lower() in ("1", "one") else BATTLES_A_DECADE
    how = "one at a time" if at_once == 1 else "together, a decade at a time, and fought side by side"
    return Taken(replace(campaign, at_once=at_once), f"From the next throw, battles are thrown {how}.")


def _set_unreported(campaign: Campaign, choice: Token) -> Taken:
    dice = choice.type == "DICE"
    fate = "be decided by dice" if dice else "wait for the game master"
    return Taken(
        replace(campaign, unreported_by_dice=dice), f"A battle that is unreported at the deadline will {fate}."
    )


def _set_decade(campaign: Campaign, end: Token, year: Token) -> Taken:
    decade = int(year[:4])
    if end.type == "LAST":
        changed = replace(campaign, last_decade=decade)
    elif campaign.open or campaign.fought:
        raise JudgeError("The first decade is fixed once the campaign has a battle.")
    else:
        skipped = (decade - FIRST_DECADE) // 10 * BATTLES_A_DECADE
        changed = replace(campaign, first_decade=decade, history=replace(campaign.history, battles=skipped))
    if changed.last_decade < changed.history.decade:
        raise JudgeError(
            f"It cannot end in the {changed.last_decade}s, with a battle due in the {changed.history.decade}s."
        )
    return Taken(changed, f"The campaign runs {announcements.span(changed)}.")


def _stand_in(campaign: Campaign, fighter: str, cause: str, number: int | None) -> Taken | None:
    side = next((side for side in Side if fold(cause).removesuffix("s") == side), None)
    if not (side or parse.is_realm(cause) or (len(fighter) > 2 and parse.is_realm(fighter))):
        return None  # "I fight for glory"
    role = None if fold(fighter) in _NOBODY else parse.realm_called(fighter).roles[0]
    if role and campaign.open and not campaign.player(role):
        raise JudgeError(f"{POWERS[role].name} has no player either. Name a realm that has one.")
    who = f"The player of {POWERS[role].name}" if role else "Nobody else"
    if side or number:
        battles = filing.require_open(campaign) if number is None else [filing.open_battle(campaign, number)]
        if len(battles) > 1:
            raise JudgeError(f"Which battle? End the line with IN BATTLE and its number: {filing.titles(battles)}.")
        battle = battles[0]
        side = side or parse.side_called(cause, battle.battle)
        named = {key: seat for key, seat in {**battle.stand_ins, side: role}.items() if seat}
        remark = f"{who} fights for the {side} in battle {battle.number}."
        return Taken(campaign.with_battle(replace(battle, stand_ins=named)), remark)
    empty = {each: role for realm in parse.realms_called(cause) for each in realm.roles}
    if role and (held := next(filter(campaign.player, empty), None)):
        raise JudgeError(
            f"{POWERS[held].name} has a player. To name another for one battle, "
            "end the line with IN BATTLE and its number."
        )
    stand_ins = {key: seat for key, seat in {**campaign.stand_ins, **empty}.items() if seat}
    remark = (
        f"{who} fights for {names(frozenset(empty))} while {'they have' if len(empty) > 1 else 'it has'} no player."
    )
    return Taken(replace(campaign, stand_ins=stand_ins), remark)


# By the names of their rules in the grammar.
_CHANGES: dict[str, Callable[..., Taken | None]] = {
    "set_dice": _set_dice,
    "set_at_once": _set_at_once,
    "set_unreported": _set_unreported,
    "set_decade": _set_decade,
    "stand_in": _stand_in,
    "add_battle": edits.add_battle,
    "condition": edits.condition,
    "run": edits.run,
    "balkan_defeats": edits.balkan_defeats,
    "remove_stories": edits.remove_stories,
}
