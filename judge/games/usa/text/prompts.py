"""What a player is asked to do: the call for orders, and the welcome."""

from collections.abc import Iterator, Sequence

from judge.core import document
from judge.core.document import Heading, Item, Items, Paragraph, Tone, Verbatim
from judge.core.plain_text import as_text
from judge.core.play import Roles
from judge.core.words import count, join, wrap
from judge.games.usa.map import scene
from judge.games.usa.rules import checks, combat, movement, placing, routes, sequence
from judge.games.usa.rules.board import FACTIONS, USA, Board
from judge.games.usa.rules.defaults import default_orders
from judge.games.usa.rules.events import Done
from judge.games.usa.rules.options import Flag
from judge.games.usa.rules.orders import Block, Move, Slot
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import AIRCRAFT, KINDS, spell
from judge.games.usa.state import State
from judge.games.usa.text import position_text, reach

CALL = "Your turn"  # opens a call for orders; `correspondent` looks for it


def as_call(board: Board, state: State, roles: Roles) -> str:
    due = [slot for slot in state.open_slots() if slot.power in roles and not state.is_ready(slot)]
    parts = (*todo(board, state, due), *board_part(board, state, due)) if due else tuple(while_waiting(state, roles))
    return as_text(parts)


def while_waiting(state: State, roles: Roles) -> Iterator[document.Block]:
    if ready := [slot for slot in state.open_slots() if slot.power in roles and state.is_ready(slot)]:
        yield Paragraph(f"Your block {join(map(str, ready))} is legal and on file.")
    elif state.position.stage is not Stage.OVER and (powers := state.powers_of(roles)):
        early = min(map(state.next_slot, powers), key=lambda slot: slot.round)
        yield Paragraph(
            f"The judge will write when it is your turn. You may send orders early, under the line {early}."
        )


def todo(board: Board, state: State, due: Sequence[Slot]) -> Iterator[document.Block]:
    for slot in due:
        turn = state.turn(board, slot.power)
        advice = _regroup_advice(turn) if slot.continued else _turn_advice(turn) if slot.round else _setup_advice(turn)
        yield Paragraph(f"{CALL}: {position_text.task(slot)}.")
        yield from _draft_note(board, state, slot)
        yield Items(tuple(Item(step) for step in advice if step))
    slot = due[0]
    draft = "checks it and gives the odds" if slot.round and not slot.continued else "only checks it"
    silence = "your aircraft are landed" if slot.continued else "the judge places your new units and moves nothing"
    yield Paragraph(
        f"{'AUTO PLACE places whatever your other lines leave. ' * (slot.round == 0)}End with GO to play. "
        f"Without GO it is a draft: the judge {draft}, and plays it at the deadline. "
        f"If you send nothing, {silence}."
    )


def board_part(board: Board, state: State, due: Sequence[Slot]) -> Iterator[document.Block]:
    yield Heading("Your part of the board")
    yield from scene.close_ups(board, state, [slot.power for slot in due])
    for slot in due:
        turn = state.turn(board, slot.power)
        if slot.round:
            yield from reach.of_units(turn)
        elif slot.power != USA:
            yield from (Heading(f"What lies before {slot.power}'s zones", 2), reach.before_zones(turn))
    yield Heading("Orders to copy", 2)
    yield Paragraph(
        "These are valid as they stand. Change what you like, and add your own lines above GO, one order to a line. "
        f"{_in_plain_words(state.turn(board, due[0].power), due[0])}Put # before a remark."
    )
    yield Verbatim("\n\n".join("\n".join(_ready_block(board, state, slot).lines(slot)) for slot in due))
    if not due[0].continued:
        yield Paragraph(_standing_advice(state, due[0]), Tone.QUIET)


def _in_plain_words(turn: Turn, slot: Slot) -> str:
    territories, kinds = turn.board.territories, turn.board.kinds
    if slot.continued or not slot.round or not (move := next(_possible_attacks(turn), None)):
        return "Full names will do as well as codes. "
    origin, target = (territories[code].name for code in (move.path[0], move.path[-1]))
    return f"Plain words will do, as in 'Attack {target} with 1 {kinds[move.units[0]].name} from {origin}'. "


def _draft_note(board: Board, state: State, slot: Slot) -> Iterator[document.Block]:
    if (block := state.blocks.get(slot)) is None:
        return
    if found := checks.faults(board, state, slot, block.orders):
        yield Paragraph("The block that you sent earlier is not legal now, and will not be played:", Tone.BAD)
        yield Items(tuple(Item(fault, tone=Tone.BAD) for fault in checks.explained(block.orders, found)))
    else:
        yield Paragraph("Your draft, shown below, is legal. A mail with just GO plays it, and so does the deadline.")


def _standing_advice(state: State, slot: Slot) -> str:
    advice = ["LOSSES <types> KEEPLAND says which of your units die first, sparing a land unit to take the ground."]
    if state.options.rounds != 1:
        advice.append("RETREAT BELOW <n> or RETREAT AFTER <n> breaks off a battle.")
    if slot.power == USA and Flag.NO_REINFORCEMENTS not in state.options:
        decks = state.standing_of(USA).decks
        advice.append(f"DECKS chooses where your next turn's cards come from (now {decks}); GET MAP lists the cards.")
    return " ".join(advice)


def _ready_block(board: Board, state: State, slot: Slot) -> Block:
    """The player's own draft if it is legal; otherwise the defaults, written out so that they can be edited."""
    if draft := checks.legal_block(board, state, slot):
        return Block(draft.orders, True)
    turn = state.turn(board, slot.power)
    sequence.prepare(turn, default_orders(slot))
    return Block(tuple(event.order for event in turn.events if isinstance(event, Done)), True)


def _prices(board: Board) -> str:
    return ", ".join(f"{code} {kind.price}" for code, kind in board.kinds.items() if kind.price)


def _setup_advice(turn: Turn) -> Iterator[str]:
    units, figures = spell(placing.stock(turn)), turn.figures
    if turn.power == USA:
        yield f"PLACE <units> <city>: {units}, exactly {figures.setup_per_city} units in every city."
        yield "TOWER <city> puts your first laser tower in any city." * turn.position.hand.tower
    else:
        some = f"any {most} of " if (most := placing.allowance(turn)) else ""
        rest = " Five of the others join your pool." * bool(most and turn.power in turn.position.pools)
        zones = turn.board.zones[turn.power]
        where = f"in {zones[0]} to {zones[-1]}, at most {figures.stack_limit} to a zone"
        yield f"PLACE <units> <zone>: {some}{units} {where}.{rest}"
    if turn.bid_left:
        where = "at most one to a territory" if turn.power == USA else "in your zones"
        yield (
            f"BID <units> <territory> spends your bid of {turn.bid_left} PUs, {where}. "
            f"Prices: {_prices(turn.board)}. What you do not spend now is lost."
        )


def _turn_advice(turn: Turn) -> Iterator[str]:
    yield _placing_advice(turn)
    yield _moving_advice(turn)
    yield _striking_advice(turn)
    yield (
        "REGROUP <units> <path>, after the battles, moves units that have not moved, and flies aircraft home from "
        "enemy land; the judge lands any that you forget. SPLIT lets you see the battles first."
    )


def _placing_advice(turn: Turn) -> str:
    tower = " TOWER <city> places your new tower." if turn.position.hand.tower else ""
    if not placing.available(turn):
        return tower.strip()
    if placing.is_buying(turn):
        what = f"units for up to {turn.position.banks[turn.power]} PUs ({_prices(turn.board)})"
    elif turn.power == USA:
        what = spell(_usable_credits(turn))
    else:
        what = f"up to {placing.allowance(turn)} units of {spell(placing.stock(turn))}"
    if turn.power != USA:
        last = turn.position.round == turn.figures.last_reinforcement_round and not placing.has_won(turn)
        warning = " THIS IS THE LAST ROUND in which you can." if last else ""
        return f"PLACE <units> <territory> brings in {what}, in {' '.join(placing.landing_sites(turn))}.{warning}"
    behind = [code for code in turn.board.territories if turn.is_enemy_held(code)]
    behind = [code for code in behind if not placing.site_bar(turn, "inf", code)]
    where = "in territories that you control" + (f", or behind the lines in {_names(turn, behind)}" if behind else "")
    most = count(placing.items_per_territory(turn), "new item")
    stuck = " A unit placed behind the lines cannot attack another territory from there this turn." * bool(behind)
    return f"PLACE <units> <territory> brings in {what}, {where}; at most {most} to a territory.{stuck}{tower}"


def _usable_credits(turn: Turn) -> list[str]:
    stock = placing.stock(turn)
    return [kind for kind in KINDS for _ in range(stock.count(kind))[: placing.spare(turn, kind)]]


def _moving_advice(turn: Turn) -> str:
    advice = "MOVE <units> <path> attacks or advances."
    if Flag.TRANSPORT in turn.options:
        advice += " Add CARRY 1 inf for each mec or hel that takes a passenger."
    if battles := combat.battlefields(turn):
        advice += f" Whatever you leave in {_names(turn, battles)} must attack there."
    if waiting := combat.undefended(turn):
        advice += f" Land units that stay in {_names(turn, waiting)} take it; to leave, they must enter your own land."
    example = next(_possible_attacks(turn), None)
    return f"{advice} For example: {example}" if example else advice


def _possible_attacks(turn: Turn) -> Iterator[Move]:
    for code in turn.occupied():
        if land := tuple(kind for kind in movement.unmoved(turn, code) if kind not in AIRCRAFT):
            paths = routes.shortest_paths(turn, routes.Trip(land[0], 1), (code,))
            yield from (Move(land, path) for there, path in paths.items() if not turn.is_clear(there))


def _striking_advice(turn: Turn) -> str:
    if not (strikes := turn.position.hand.strikes):
        return ""
    targets = [code for code in sorted(turn.position.units) if not movement.strike_bar(turn, code)]
    if not targets:
        return ""
    where = "any territories that invaders stand in, outside their zones" if targets[5:] else _names(turn, targets)
    return f"STRIKE <territory> aims your {count(strikes, 'strike')}, one to a territory, at {where}."


def _regroup_advice(turn: Turn) -> Iterator[str]:
    yield (
        "REGROUP <units> <path> moves the units listed below: land units through clear territory, and aircraft to "
        "a territory that you have held since the turn began."
    )
    flying = [code for code in turn.occupied() if any(unit.kind in AIRCRAFT for unit in turn.own(code))]
    if stranded := [code for code in flying if not turn.is_base(code)]:
        yield f"Aircraft must leave {_names(turn, stranded)}. The judge lands any that you do not."


def _names(turn: Turn, codes: Sequence[str]) -> str:
    return join(turn.board.territories[code].name for code in codes)


def welcome(state: State, roles: Roles) -> str:
    sides = join(f"{power} is {FACTIONS[power]}" for power in state.powers_of(roles) if power != USA)
    return wrap(
        f"{sides}{'. ' * bool(sides)}A turn takes one mail, and the judge writes when yours comes. Write one "
        "order to a line, in codes or in plain words, and the judge says how it read them. RULES teaches the game in "
        "one screen."
    )
