"""The answer to a draft, and to ODDS."""

from collections.abc import Sequence

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.core.words import join, paragraphs, wrap
from judge.games.usa.parse.grammar import Odds
from judge.games.usa.rules import checks, combat, odds, sequence
from judge.games.usa.rules.board import USA, Board, Terrain
from judge.games.usa.rules.orders import ATTACK, DEFEND, Block, Slot
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.state import State

LARGEST_SIDE = 60  # of a battle that a question describes: an invader's whole army
_DEFENDER = "defender"  # the owner of units that a question only describes


def _place(board: Board, code: str) -> str:
    territory = board.territories[code]
    return f"{code} ({', '.join(filter(None, [territory.name, str(territory.terrain)]))})"


def _terms(state: State) -> str:
    first = "the first round of each battle" if state.options.rounds != 1 else "one round"
    return f"These are the exact chances for {first}, if the defenders take their losses in the default order."


def of_block(board: Board, state: State, slot: Slot, only: str | None = None) -> str:
    """The battles that the block on file would bring; with none, those that stand on the map."""
    if slot.round == 0 or slot.continued:
        return ""
    turn = state.turn(board, slot.power)
    orders = (checks.legal_block(board, state, slot) or Block()).orders
    sequence.prepare(turn, orders)
    own = state.standing_of(slot.power).updated(orders)
    free = [code for code in combat.undefended(turn) if only in (None, code)]
    battles = [
        odds.describe(turn, _place(board, code), odds.engagement_at(turn, code, own))
        for code in combat.battlefields(turn)
        if only in (None, code)
    ]
    whose = f"With your draft, {slot.power}" if orders else f"As the map stands, {slot.power}"
    where = f" in {only}" if only else ""
    return paragraphs(
        wrap(f"{whose} fights as follows. {_terms(state)}" if battles else f"{whose} fights no battle{where}."),
        *battles,
        wrap(f"Taken without a fight: {join(free)}.") if free else "",
    )


def answer(board: Board, state: State, powers: Sequence[Role], question: Odds) -> str:
    if question.attackers or question.strike:
        return _of_described(board, state, powers, question)
    forecasts = [of_block(board, state, state.slots_of(power)[0], question.at) for power in powers]
    example = "There is no battle to weigh now. You can describe one, as in ODDS 1 inf 1 arm VS 2 inf CITY."
    return paragraphs(*forecasts) or wrap(example)


def _of_described(board: Board, state: State, powers: Sequence[Role], question: Odds) -> str:
    if max(len(question.attackers), len(question.defenders)) > LARGEST_SIDE:
        raise JudgeError(f"The odds are worked out for at most {LARGEST_SIDE} units a side.")
    moving = [power for power in powers if power == state.position.mover]
    power = (moving or powers or [USA])[0]
    turn = state.turn(board, power)
    own = state.standing_of(power) if powers else Standing()
    defenders = _defenders(turn, question)
    losses = {unit.power: Standing().losses_in(DEFEND, None) for unit in defenders}
    losses[power] = own.losses_in(ATTACK, question.at)
    if question.at:
        place, terrain = _place(board, question.at), board.territories[question.at].terrain
    else:
        terrain = question.terrain or Terrain()
        place = f"In a {str(terrain).replace(', ', ' on a ')}" if question.terrain else "In open country"
    attackers = [Unit(power, kind) for kind in question.attackers]
    for_control = not question.at or bool(question.defenders) or turn.is_enemy_held(question.at)
    battle = odds.Engagement(attackers, defenders, terrain, losses, question.strike, for_control)
    return paragraphs(odds.describe(turn, place, battle), wrap(_terms(state)))


def _defenders(turn: Turn, question: Odds) -> list[Unit]:
    if question.defenders:
        return [Unit(_DEFENDER, kind) for kind in question.defenders]
    if question.at and turn.foes(question.at):
        return turn.foes(question.at)
    nobody = f"No enemy of {turn.power} is in {question.at}. " if question.at else ""
    raise JudgeError(f"{nobody}Name the defenders, as in ODDS 1 inf 1 arm VS 2 inf CITY.")
