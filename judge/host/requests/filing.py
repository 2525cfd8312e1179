"""Handing a mail's other lines to the game's rules, and acting on their verdicts."""

from collections.abc import Sequence
from typing import Any

from judge.core.errors import JudgeError
from judge.core.play import MASTER, Line, Notice, Outcome, Roles, Step, Verdict
from judge.core.words import paragraphs, wrap
from judge.host.clock import timing
from judge.host.game import NOT_OVER, Game, Member, Rank, Stage
from judge.host.requests import receipting
from judge.host.requests.request import Request
from judge.host.seats import seating, tokens


def flush(request: Request) -> None:
    """Give the rules the lines gathered so far. A player's mail comes here once, since its orders make one list."""
    lines, request.orders = request.orders, []
    if not lines:
        return
    if not request.entered or request.actor.rank is Rank.OBSERVER:
        request.answer.prose += lines
    elif request.became and request.stands_in:
        file_for(request, request.became, lines)
    elif request.actor.rank is Rank.PLAYER:
        _file_own(request, request.actor, lines)
    elif (seat := request.own_seat) and request.game.started:
        rulings = _masters_lines(request, seat, lines)
        _file_own(request, seat, [line for line in lines if line not in rulings])
        govern(request, [line for line in lines if line in rulings])
    else:
        govern(request, lines)


def _masters_lines(request: Request, seat: Member, lines: Sequence[Line]) -> set[Line]:
    """Of the lines of a master who also plays. One that would do for both is the seat's, if the mail may be."""
    game = request.game
    ruled = {each.line for each in game.rules.govern(game.state, lines).verdicts if each.outcome is not Outcome.PROSE}
    played = game.verdicts_on(seat.roles, lines) if request.either_role else ()
    return ruled - {each.line for each in played if each.outcome is Outcome.ACCEPTED}


def _file_own(request: Request, player: Member, lines: Sequence[Line]) -> None:
    verdicts = _submit(request, player, lines) if lines else ()
    request.filed |= _any(verdicts, Outcome.ACCEPTED)
    request.flagged |= _any(verdicts, Outcome.REFUSED) and not _why_closed(request)


def file_for(request: Request, player: Member, lines: Sequence[Line]) -> None:
    """File orders that the master or a clerk sends for a seat. Its player is told what they are."""
    game = request.game
    verdicts = _submit(request, player, lines)
    if not _any(verdicts, Outcome.ACCEPTED, Outcome.REFUSED):
        return
    player.activity.doubtful = _any(verdicts, Outcome.REFUSED)
    on_file = game.rules.on_file(game.state, player.roles)
    if player.addresses:
        refusals = [wrap(verdict.remark, "Refused: ") for verdict in verdicts if verdict.outcome is Outcome.REFUSED]
        text = paragraphs(f"{_stand_in(request)} has sent orders for you.", *refusals, on_file)
        (request.mailer.quoting if refusals else request.mailer).tell(
            game, player, f"Orders Sent for You: {game.label}", text
        )
    if player.forum_name:
        request.show(on_file if request.sees_all or not game.plays(*request.member.addresses) else "")
    elif _any(verdicts, Outcome.ACCEPTED):
        request.ordered_for |= player.roles


def announce_entered(request: Request) -> None:
    """One notice for all the seats that a run of lines has ordered for."""
    if roles := frozenset(request.ordered_for):
        request.announce("Orders Entered", f"{_stand_in(request)} has entered orders for {request.game.names(roles)}.")
        request.ordered_for = set()


def _stand_in(request: Request) -> str:
    return "The master" if request.member.rank is Rank.MASTER else "The forum host"


def govern(request: Request, lines: Sequence[Line]) -> Sequence[Verdict]:
    game = request.game
    step = game.rules.govern(game.state, lines)
    if _any(step.verdicts, Outcome.ACCEPTED):
        try:
            _check_governing(request, step)
        except JudgeError as error:
            step = _refused(game, step, str(error))
    _apply(request, step, frozenset({MASTER}))
    if game.stage is Stage.FORMING:
        seating.refit(game)
    return step.verdicts


def _check_governing(request: Request, step: Step[Any]) -> None:
    game = request.game
    request.require(*NOT_OVER)
    request.require_this_phase()
    if game.stage is Stage.FORMING:
        seating.check_room(game, len(game.rules.seats(step.state)))


def _submit(request: Request, player: Member, lines: Sequence[Line]) -> Sequence[Verdict]:
    game = request.game
    if not game.started:
        request.answer.prose += lines
        request.say("The game has not started, so it takes no orders yet.")
        return ()
    closed = _why_closed(request)
    if request.stale and not closed and _is_one_turn_behind(request):
        step = game.rules.submit_after_turn(game.state, player.roles, lines)
    else:
        step = game.rules.submit(game.state, player.roles, lines, stale=request.stale and not closed)
    if closed:
        step = _refused(game, step, closed)
    elif request.by_key and (step.waits or game.rules.sent_ahead(step.state) != game.rules.sent_ahead(game.state)):
        step = _refused(game, step, "An order key only files this phase's orders. Send these in a reply to this mail.")
    elif request.stale and _any(step.verdicts, Outcome.REFUSED):
        request.say(
            f"Your mail was written before {game.label} began, and orders are never carried from one phase into the "
            f"next. To order for {game.label}, reply to this mail."
        )
    receipting.note_orders(request, player, lines, step)
    _apply(request, step, player.roles)
    player.activity.ordered |= _any(step.verdicts, Outcome.ACCEPTED)
    if step.waits:
        player.activity.wait = any(step.waits.values())
    return step.verdicts


def _is_one_turn_behind(request: Request) -> bool:
    """Whether the mail answers one that this seat got before the last turn, with no rollback since."""
    game, token = request.game, tokens.latest(request.mail.references)
    rolled_back = (game.last_results or 0) < 0
    return bool(token and token.is_for(request.member) and token.epoch == game.epoch - 1 and not rolled_back)


def _why_closed(request: Request) -> str:
    game = request.game
    if game.stage is Stage.OVER:
        return "The game is over."
    if game.stage is Stage.FORMING or request.stands_in:
        return ""
    if game.stage is Stage.PAUSED:
        return "The game is paused, and takes no orders until the master resumes it."
    cutoff = timing.cutoff(game)
    if cutoff and request.arrived > cutoff:
        return f"Too late: your mail arrived after the deadline for {game.label}, {game.when(cutoff)}."
    return ""


def _refused(game: Game, step: Step[Any], why: str) -> Step[Any]:
    """The same step, with nothing done and every order refused."""
    lines = dict.fromkeys(verdict.line for verdict in step.verdicts if verdict.outcome is not Outcome.PROSE)
    prose = [verdict for verdict in step.verdicts if verdict.outcome is Outcome.PROSE]
    return Step(game.state, verdicts=(*prose, *(Verdict(line, Outcome.REFUSED, why) for line in lines)))


def _apply(request: Request, step: Step[Any], roles: Roles) -> None:
    game = request.game
    game.state = step.state
    report(request, step.verdicts)
    if game.clock and _any(step.verdicts, Outcome.ACCEPTED):
        game.clock.stalled = False
    sender = request.own_seat or request.member
    blind = MASTER not in roles and not roles & sender.roles and not request.sees_all
    own: list[Notice] = [] if blind else [notice for notice in step.notices if notice.to in roles]
    request.show(*(notice.text for notice in step.notices if notice.to is None or notice in own))
    request.mailer.deliver(game, [notice for notice in step.notices if notice not in own], but=request.member)


def report(request: Request, verdicts: Sequence[Verdict]) -> None:
    for line, outcome, remark in verdicts:
        request.ordered |= outcome is not Outcome.PROSE
        if outcome is Outcome.REFUSED:
            request.refuse(line, remark)
        elif remark:
            request.answer.interpretations.append((line, remark))
        elif outcome is Outcome.PROSE:
            request.answer.prose.append(line)


def _any(verdicts: Sequence[Verdict], *outcomes: Outcome) -> bool:
    return any(verdict.outcome in outcomes for verdict in verdicts)
