"""The odds of a draft's battles, and the answer to ODDS."""

from collections.abc import Sequence

from judge.core.errors import JudgeError
from judge.core.play import Role, Table
from judge.core.words import join, paragraphs, tabulate, wrap
from judge.games.usa.parse.statements import Odds
from judge.games.usa.rules import ahead, checks, combat, odds, sequence
from judge.games.usa.rules.board import USA, Board, Terrain
from judge.games.usa.rules.orders import ATTACK, DEFEND, Block, Slot
from judge.games.usa.rules.position import Unit
from judge.games.usa.rules.standing_orders import Standing
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import spell
from judge.games.usa.state import State

LARGEST_SIDE = 60  # of a battle that a question describes: an invader's whole army
ROWS = 10  # of a table of outcomes; the rest are summed
_DEFENDER = "defender"  # the owner of units that a question only describes


def of_block(board: Board, state: State, slot: Slot, question: Odds | None = None) -> str:
    """The battles that the block on file would bring; with none, those that stand on the map."""
    if slot.round == 0 or slot.continued or not ahead.is_next(state, slot):
        return ""
    only, table = (question.at, question.table) if question else (None, False)
    orders = state.blocks.get(slot, Block()).orders
    opened = ahead.opened_for(board, state, slot, orders)
    if checks.faults(board, opened, slot, orders):
        if not question:
            return ""
        orders = ()
    turn = opened.turn(board, slot.power)
    sequence.prepare(turn, orders)
    own = state.standing_of(slot.power).updated(orders)
    free = [board.named(code) for code in combat.undefended(turn) if only in (None, code)]
    battles = []
    for code in (code for code in combat.battlefields(turn) if only in (None, code)):
        try:
            battles.append(_describe(turn, board.named(code), odds.engagement_at(turn, code, own), table))
        except JudgeError as too_large:
            battles.append(wrap(f"{board.named(code)}: {too_large}", rest="  "))
    if not (battles or free or question):
        return ""
    whose = f"With your draft, {slot.power}" if orders else f"As the map stands, {slot.power}"
    later = "" if slot in state.open_slots() else " if nothing changes before its turn"
    where = f" in {only}" if only else ""
    return paragraphs(
        wrap(f"{whose} has these odds{later}:" if battles else f"{whose} fights no battle{where}."),
        ("\n\n" if table else "\n").join(battles),
        wrap(f"Taken without a fight: {join(free)}.") if free else "",
        "ODDS TABLE lists the ways in which each battle could end." if battles and not table else "",
    )


def answer(board: Board, state: State, powers: Sequence[Role], question: Odds) -> str:
    if question.attackers or question.strike:
        return _of_described(board, state, powers, question)
    forecasts = [of_block(board, state, state.slots_of(power)[0], question) for power in powers]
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
        place, terrain = board.named(question.at), board.territories[question.at].terrain
    else:
        terrain = question.terrain or Terrain()
        place = f"In a {str(terrain).replace(', ', ' on a ')}" if question.terrain else "In open country"
    attackers = [Unit(power, kind) for kind in question.attackers]
    for_control = not question.at or bool(question.defenders) or turn.is_enemy_held(question.at)
    retreat = own.retreat_from(question.at or "")
    battle = odds.Engagement(attackers, defenders, terrain, losses, question.strike, for_control, retreat)
    return _describe(turn, place, battle, question.table)


def _defenders(turn: Turn, question: Odds) -> list[Unit]:
    if question.defenders:
        return [Unit(_DEFENDER, kind) for kind in question.defenders]
    if question.at and turn.foes(question.at):
        return turn.foes(question.at)
    nobody = f"No enemy of {turn.power} is in {question.at}. " if question.at else ""
    raise JudgeError(f"{nobody}Name the defenders, as in ODDS 1 inf 1 arm VS 2 inf CITY.")


def percent(chance: float) -> str:
    """To one decimal. A chance near certainty is never shown as one."""
    if chance and not 0.0005 < chance < 0.9995:
        return "over 99.9%" if chance > 0.5 else "under 0.1%"
    return f"{round(chance * 100, 1):g}%"


def _side(units: Sequence[Unit]) -> str:
    powers = list(dict.fromkeys(unit.power for unit in units))
    stacks = {power: spell(unit.kind for unit in units if unit.power == power) for power in powers}
    return "; ".join(f"{power} {stack}" if len(powers) > 1 else stack for power, stack in stacks.items()) or "none"


def _describe(turn: Turn, place: str, battle: odds.Engagement, table: bool) -> str:
    chances = odds.endings(turn, battle)
    taken = sum(chance for ending, chance in chances.items() if odds.is_taken(battle, ending))
    cleared = sum(chance for ending, chance in chances.items() if not ending.defenders)
    lost = sum(chance * (len(battle.attackers) - len(ending.attackers)) for ending, chance in chances.items())
    attack = join([*["a strike"] * battle.strike, *[_side(battle.attackers)] * bool(battle.attackers)])
    figures = [f"Taken: {percent(taken)}."] * (battle.for_control and bool(battle.attackers))
    if not battle.attackers and battle.defenders[1:]:
        hit = sum(chance for ending, chance in chances.items() if len(ending.defenders) < len(battle.defenders))
        figures = [f"A kill: {percent(hit)}."]
    figures += [f"No defender left: {percent(cleared)}."] * (not figures or percent(cleared) != percent(taken))
    figures += [f"Your losses: {lost:.1f} on average."] * bool(battle.attackers)
    lines = [wrap(f"{place}: {attack} against {_side(battle.defenders)}.", rest="  "), wrap(" ".join(figures), "  ")]
    return "\n".join(lines + _table(turn, battle, chances) if table else lines)


def _table(turn: Turn, battle: odds.Engagement, chances: dict[odds.Ending, float]) -> list[str]:
    ranked = sorted(chances, key=lambda ending: -chances[ending])
    rows = [(f"  {_side(each.attackers)}", _side(each.defenders), percent(chances[each])) for each in ranked[:ROWS]]
    if rest := ranked[ROWS:]:
        rows.append(("  any other ending", "", percent(sum(chances[each] for each in rest))))
    attack = " ".join(map(str, combat.attack_values(turn, battle.terrain, battle.attackers))) or "nothing"
    defence = " ".join(map(str, combat.defence_values(turn, battle.terrain, battle.defenders)))
    return [
        wrap(f"Attackers hit on {attack}, and defenders on {defence}.", "  "),
        tabulate(Table("", ("  Attackers left", "Defenders left", "Chance"), tuple(rows))),
    ]
