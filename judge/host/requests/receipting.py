"""Noting a seat's mail for RECEIPTS. It is shown once its phase is played, so it holds nothing of a later one."""

from collections.abc import Sequence
from typing import Any

from judge.core.play import Line, Outcome, Roles, Step, Verdict
from judge.host.game import UNDER_WAY, Game, Member
from judge.host.requests.request import Request
from judge.store import history, receipts
from judge.store.receipts import Receipt

_MOST_REFUSALS = 20
_LONGEST_LINE = 160


def note_orders(request: Request, player: Member, lines: Sequence[Line], step: Step[Any]) -> None:
    """Call it before the step is applied."""
    game = request.game
    if game.stage not in UNDER_WAY or game.settings.practice:
        return
    filed: tuple[str, ...] = ()
    notes = ["Sent in for the seat by the master or a clerk."] * (player not in (request.member, request.own_seat))
    if any(verdict.outcome is Outcome.ACCEPTED for verdict in step.verdicts):
        before, after = (_on_file(game, state, player.roles) for state in (game.state, step.state))
        filed = tuple(request.hide(order) for order in after if order not in before)
        notes += ["It added no order for this phase."] * (not filed)
    refusals = [verdict for verdict in step.verdicts if verdict.outcome is Outcome.REFUSED]
    refused = tuple(
        request.hide(f"{each.line.text.strip()} ({each.remark})")[: 2 * _LONGEST_LINE]
        for each in refusals[:_MOST_REFUSALS]
        if player.roles & game.status.acting and _is_for_this_phase(game, lines, each)
    )
    if len(refused) < len(refusals):
        notes.append(f"Refusals not shown: {len(refusals) - len(refused)}.")
    receipt = Receipt(game.status.phase, request.arrived, sorted(player.roles), " ".join(notes), filed, refused)
    _add(request, receipt if filed or refused or notes else receipt._replace(note=_no_orders(request)))
    if request.stale and refusals and (phase := history.last_phase(request.db, game.name)):
        late = "It came after the phase was played, and its orders were refused."
        _add(request, Receipt(phase, request.arrived, receipt.roles, late))


def note_mail(request: Request, player: Member) -> None:
    """For a mail of which the rules saw nothing."""
    game = request.game
    if game.stage in UNDER_WAY and not game.settings.practice and not request.has_receipt:
        _add(request, Receipt(game.status.phase, request.arrived, sorted(player.roles), _no_orders(request)))


def _no_orders(request: Request) -> str:
    if request.mail.quoted:
        return "It held no orders that were read. It had quoted text or a signature, where orders do not count."
    return "It held no orders."


def _add(request: Request, receipt: Receipt) -> None:
    receipts.add(request.db, request.game.name, receipt)
    request.has_receipt = True


def _on_file(game: Game, state: Any, roles: Roles) -> list[str]:
    return [order for role in sorted(roles & game.status.acting) for order in game.rules.filed_orders(state, role)]


def _is_for_this_phase(game: Game, lines: Sequence[Line], verdict: Verdict) -> bool:
    so_far = [line for line in lines if line.number <= verdict.line.number]
    return not game.rules.may_be_for_later(game.state, so_far)
