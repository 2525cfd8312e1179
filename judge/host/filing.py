"""Handing a mail's other lines to the game's rules, and acting on their verdicts."""

from collections.abc import Sequence
from typing import Any

from judge.core.errors import JudgeError
from judge.core.play import MASTER, Line, Notice, Outcome, Roles, Step, Verdict
from judge.core.words import paragraphs, wrap
from judge.host import seating, timing
from judge.host.game import NOT_OVER, Game, Member, Rank, Stage
from judge.host.visit import Visit


def flush(visit: Visit) -> None:
    """Give the rules the lines gathered so far. A player's mail comes here once, since its orders make one list."""
    lines, visit.orders = visit.orders, []
    if not lines:
        return
    if not visit.entered or visit.actor.rank is Rank.OBSERVER:
        visit.answer.prose += lines
    elif visit.actor.rank is Rank.MASTER:
        govern(visit, lines)
    elif visit.became:
        file_for(visit, visit.became, lines)
    else:
        verdicts = _submit(visit, visit.member, lines)
        visit.flagged |= _any(verdicts, Outcome.REFUSED) and not _why_closed(visit)


def file_for(visit: Visit, player: Member, lines: Sequence[Line]) -> None:
    """File orders that the master or a clerk sends for a seat. Its player is told what they are."""
    game = visit.game
    verdicts = _submit(visit, player, lines)
    if not _any(verdicts, Outcome.ACCEPTED, Outcome.REFUSED):
        return
    player.doings.doubtful = _any(verdicts, Outcome.REFUSED)
    sender = "The master" if visit.member.rank is Rank.MASTER else "The forum host"
    on_file = game.rules.on_file(game.state, player.roles)
    if player.addresses:
        refusals = [wrap(verdict.remark, "Refused: ") for verdict in verdicts if verdict.outcome is Outcome.REFUSED]
        text = paragraphs(f"{sender} has sent orders for you.", *refusals, on_file)
        visit.post.tell(game, player, f"Orders Sent for You: {game.label}", text)
    if player.forum_name:
        visit.show(on_file if visit.sees_all or not game.plays(*visit.member.addresses) else "")
    elif _any(verdicts, Outcome.ACCEPTED):
        visit.announce("Orders Entered", f"{sender} has entered orders for {game.names(player.roles)}.")


def govern(visit: Visit, lines: Sequence[Line]) -> Sequence[Verdict]:
    game = visit.game
    step = game.rules.govern(game.state, lines)
    if _any(step.verdicts, Outcome.ACCEPTED):
        try:
            _check_governing(visit, step)
        except JudgeError as error:
            step = _refused(game, step, str(error))
    _apply(visit, step, frozenset({MASTER}))
    if game.stage is Stage.FORMING:
        seating.refit(game)
    return step.verdicts


def _check_governing(visit: Visit, step: Step[Any]) -> None:
    game = visit.game
    visit.require(*NOT_OVER)
    visit.require_this_phase()
    if game.stage is Stage.FORMING:
        seating.check_room(game, len(game.rules.seats(step.state)))


def _submit(visit: Visit, player: Member, lines: Sequence[Line]) -> Sequence[Verdict]:
    game = visit.game
    if game.stage is Stage.FORMING:
        visit.answer.prose += lines
        visit.say("The game has not started, so it takes no orders yet.")
        return ()
    closed = _why_closed(visit)
    step = game.rules.submit(game.state, player.roles, lines, stale=visit.stale and not closed)
    if closed:
        step = _refused(game, step, closed)
    elif visit.stale and _any(step.verdicts, Outcome.REFUSED):
        visit.say(
            f"Your mail was written before {game.label} began, and orders are never carried from one phase into the "
            f"next. To order for {game.label}, reply to this mail."
        )
    _apply(visit, step, player.roles)
    player.doings.ordered |= _any(step.verdicts, Outcome.ACCEPTED)
    if step.waits:
        player.doings.wait = any(step.waits.values())
    return step.verdicts


def _why_closed(visit: Visit) -> str:
    game = visit.game
    if game.stage is Stage.OVER:
        return "The game is over."
    if game.stage is Stage.FORMING or visit.became:
        return ""
    if game.stage is Stage.PAUSED:
        return "The game is paused, and takes no orders until the master resumes it."
    cutoff = timing.cutoff(game)
    if cutoff and visit.arrived > cutoff:
        return f"Too late: your mail arrived after the deadline for {game.label}, {game.when(cutoff)}."
    return ""


def _refused(game: Game, step: Step[Any], why: str) -> Step[Any]:
    """The same step, with nothing done and every order refused."""
    lines = dict.fromkeys(verdict.line for verdict in step.verdicts if verdict.outcome is not Outcome.PROSE)
    prose = [verdict for verdict in step.verdicts if verdict.outcome is Outcome.PROSE]
    return Step(game.state, verdicts=(*prose, *(Verdict(line, Outcome.REFUSED, why) for line in lines)))


def _apply(visit: Visit, step: Step[Any], roles: Roles) -> None:
    game = visit.game
    game.state = step.state
    report(visit, step.verdicts)
    if game.clock and _any(step.verdicts, Outcome.ACCEPTED):
        game.clock.stalled = False
    blind = visit.member.rank is not Rank.PLAYER and MASTER not in roles and not visit.sees_all
    own: list[Notice] = [] if blind else [notice for notice in step.notices if notice.to in roles]
    visit.show(*(notice.text for notice in step.notices if notice.to is None or notice in own))
    visit.post.deliver(game, [notice for notice in step.notices if notice not in own], but=visit.member)


def report(visit: Visit, verdicts: Sequence[Verdict]) -> None:
    for line, outcome, remark in verdicts:
        visit.ordered |= outcome is not Outcome.PROSE
        if outcome is Outcome.REFUSED:
            visit.refuse(line, remark)
        elif remark:
            visit.answer.readings.append((line, remark))
        elif outcome is Outcome.PROSE:
            visit.answer.prose.append(line)


def _any(verdicts: Sequence[Verdict], *outcomes: Outcome) -> bool:
    return any(verdict.outcome in outcomes for verdict in verdicts)
