"""What the sides' mails and the master's have in common: a verdict for each line, and finding the battle meant."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Line, Outcome, Role, Verdict
from judge.core.words import ends_with_phone_number, hide_addresses, join
from judge.games.campaign import parse
from judge.games.campaign.battles import Result, Side
from judge.games.campaign.parse import OnBattle, Order
from judge.games.campaign.prompts import quoted, result_lines
from judge.games.campaign.state import Campaign, OpenBattle
from judge.second_thoughts import calls_off

LONGEST_TEXT = 4000
_DECIDING = ("result", "confirm", "confirm_all", "by_dice", "throw_again")
_LAST_WORDS = 8  # of a report, to show its writer where it was taken to end


class Taken(NamedTuple):
    campaign: Campaign
    remark: str
    battle: int | None = None  # if the order gives its result


# Gives None for talk. To refuse, it raises JudgeError.
Obey: TypeAlias = Callable[[Campaign, Order], Taken | None]


def take(campaign: Campaign, lines: Sequence[Line], obey: Obey) -> tuple[Campaign, tuple[Verdict, ...]]:
    """Obey each order in turn. A mail that gives two results for one battle, or has second thoughts, gives none."""
    start, orders = campaign, parse.read(lines)
    verdicts = {line: Verdict(line, Outcome.PROSE) for line in lines}
    results: dict[Line, int] = {}  # each line that gives a result, and its battle
    # Battle reports come last, because the results say which battle they are of.
    for (line, *text), order in sorted(orders, key=lambda each: each[1].verb == "story"):
        try:
            if isinstance(order, OnBattle) and order.verb == "story":
                _check_ending(order.text, [each for each in lines if each > (line, *text)[-1]], verdicts)
            if taken := _obey(campaign, _with_battle_of_result(order, line, results), obey):
                campaign, verdicts[line] = taken.campaign, Verdict(line, Outcome.ACCEPTED, taken.remark)
                verdicts |= {each: Verdict(each, Outcome.ACCEPTED) for each in text}
                results |= {line: taken.battle} if taken.battle else {}
        except JudgeError as error:
            verdicts[line] = Verdict(line, Outcome.REFUSED, str(error))
    if doubted := _contradicted(results, verdicts) or _called_off(orders, verdicts):
        campaign, others = take(start, [Line(each.number, "") if each in doubted else each for each in lines], obey)
        return campaign, tuple(doubted.get(line, verdict) for line, verdict in zip(lines, others, strict=True))
    for (line, *_), order in orders:
        if isinstance(order, OnBattle) and (why := _lacks_keyword(start, campaign, order, obey)):
            verdicts[line] = Verdict(line, Outcome.REFUSED, why)
    return campaign, tuple(verdicts.values())


def _obey(campaign: Campaign, order: Order, obey: Obey) -> Taken | None:
    if isinstance(order, OnBattle) and len(order.text) > LONGEST_TEXT:
        raise JudgeError(f"That has {len(order.text)} characters, and the limit is {LONGEST_TEXT}.")
    if order.verb == "end_of_text":
        return Taken(campaign, "")
    return None if order.verb == "unmarked" else obey(campaign, order)


def _check_ending(report: str, below: Sequence[Line], verdicts: Mapping[Line, Verdict]) -> None:
    """A line that ends a report and fails as an order may be more of the story; the end of a mail may be none of it."""
    if below and verdicts[below[0]].outcome is Outcome.REFUSED:
        raise JudgeError(
            f"This report is not taken, because line {below[0].number} would cut it short. If that line is part "
            "of the story, begin it with another word; if not, put END REPORT above it."
        )
    if not below and ends_with_phone_number(report):
        raise JudgeError(
            "Anyone can read a report, and this one seems to end in your signature. Put END REPORT at its end."
        )


def _contradicted(results: Mapping[Line, int], verdicts: Mapping[Line, Verdict]) -> dict[Line, Verdict]:
    for number in results.values():
        given = [line for line in results if results[line] == number]
        if len({verdicts[line].remark for line in given}) > 1:
            why = f"Your mail gives more than one result for battle {number}. Please send only the right one."
            return {line: Verdict(line, Outcome.REFUSED, why) for line in given}
    return {}


def _called_off(orders: Sequence[tuple[list[Line], Order]], verdicts: Mapping[Line, Verdict]) -> dict[Line, Verdict]:
    """A result can be announced at once, so one that the talk below it puts in doubt is not taken at all."""
    given = [
        line for (line, *_), order in orders if order.verb in _DECIDING and verdicts[line].outcome is Outcome.ACCEPTED
    ]
    talk = (line for line, outcome, _ in verdicts.values() if given and line > given[-1] and outcome is Outcome.PROSE)
    if doubt := next((line for line in talk if calls_off(line.text)), None):
        why = f"Line {doubt.number} seems to take this back, so it was not taken. If you mean it, send it alone."
        return {line: Verdict(line, Outcome.REFUSED, why) for line in given}
    return {}


def _with_battle_of_result(order: Order, line: Line, results: Mapping[Line, int]) -> Order:
    """A bare REPORT is of the result above it, or of the mail's only one."""
    if isinstance(order, OnBattle) and order.verb == "story" and order.number is None:
        above = [number for each, number in results.items() if each < line][-1:]
        if len(numbers := set(above or results.values())) == 1:
            return replace(order, number=numbers.pop())
    return order


def _lacks_keyword(start: Campaign, changed: Campaign, order: OnBattle, obey: Obey) -> str:
    """A line such as "England wins" is a cheer beside an order about that battle, and otherwise a try at a result."""
    if order.verb != "unmarked" or order.score is None:
        return ""
    untouched = [old for old, new in zip(start.open, changed.open, strict=True) if old == new]
    fitting = [
        each for each in start.open if order.number in (None, each.number) and parse.could_be(order.score, each.battle)
    ]
    if any(each not in untouched for each in fitting) or all(each.decision for each in fitting):
        return ""
    try:
        obey(start, replace(order, verb="result"))
    except NotYours:
        return ""
    except JudgeError as error:
        return f"A result begins with the word RESULT. {error}"
    return "To report this, begin the line with RESULT."


class NotYours(JudgeError):
    """The writer has no side in the battle."""


def open_battle(campaign: Campaign, number: int) -> OpenBattle:
    found = next((each for each in require_open(campaign) if each.number == number), None)
    if found is None:
        state = "is settled" if 0 < number <= len(campaign.fought) else "has not been thrown"
        raise JudgeError(f"Battle {number} {state}. Open now: {titles(campaign.open)}.")
    return found


def require_open(campaign: Campaign) -> Sequence[OpenBattle]:
    if not campaign.open:
        raise JudgeError(
            "The campaign is over." if campaign.is_over else "There is no battle before the campaign begins."
        )
    return campaign.open


def titles(battles: Sequence[OpenBattle], conjunction: str = "and") -> str:
    return join((f"battle {each.number} ({each.battle.title})" for each in battles), conjunction)


def battle_meant(order: OnBattle, candidates: Sequence[OpenBattle]) -> OpenBattle:
    """The only one that the order could be about."""
    fitting = [each for each in candidates if not order.score or parse.could_be(order.score, each.battle)] or candidates
    if len(fitting) > 1:
        raise JudgeError(f"Which battle? Put its number after the keyword: it could be {titles(fitting, 'or')}.")
    return fitting[0]


def read_result(order: OnBattle, battle: OpenBattle, own: Side | None = None) -> Result:
    assert order.score
    try:
        return parse.result_of(order.score, battle.battle, own)
    except JudgeError as error:
        raise JudgeError(f"{error} Send {quoted(result_lines(battle))}.") from error


def with_story(campaign: Campaign, number: int, writer: Role, text: str) -> Taken:
    """A writer has one report for each battle, and the last one stands."""
    if not text:
        raise JudgeError("Write the battle report on the lines below REPORT.")
    text = hide_addresses(text)
    fought = (replace(f, stories={**f.stories, writer: text}) if f.number == number else f for f in campaign.fought)
    battles = (replace(b, stories={**b.stories, writer: text}) if b.number == number else b for b in campaign.open)
    ending = " ".join(text.split()[-_LAST_WORDS:])
    remark = f"Your report of battle {number} goes into the chronicle, for all to read. It ends: {ending}"
    return Taken(replace(campaign, fought=tuple(fought), open=tuple(battles)), remark)


def only_claim(battle: OpenBattle) -> Result:
    """For a CONFIRM from someone who is above the sides: the master, or the player of both."""
    results = set(battle.claims.values())
    if len(results) != 1 or battle.corrected:
        raise JudgeError(f"There is no single result to confirm. Send {quoted(result_lines(battle))}.")
    return results.pop()
