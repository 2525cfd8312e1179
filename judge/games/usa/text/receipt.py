"""A player's orders on file, with warnings of what they would waste."""

from collections.abc import Iterable, Iterator, Sequence

from judge.core.document import Block as DocumentBlock
from judge.core.document import Document, Paragraph, Tone, Verbatim
from judge.core.plain_text import as_text
from judge.core.play import Roles
from judge.core.words import count, join, wrap
from judge.games.usa.rules import ahead, checks, combat, defaults, movement, sequence
from judge.games.usa.rules.board import Board
from judge.games.usa.rules.events import Landed
from judge.games.usa.rules.orders import Block, Order, Regroup, Slot, Split
from judge.games.usa.rules.position import Stage
from judge.games.usa.rules.turn import Turn
from judge.games.usa.rules.units import spell
from judge.games.usa.state import KeptLine, State

HOW_TO_MEND = (
    " Its other lines are kept. Reply with only what is mended or missing, with no TURN line; or with DROP, to leave"
    " the faulty lines out. To take back another line, write FORGET and that line. End with GO to play the turn."
    " RULE and a number, as in RULE 5.1, quotes a rule."
)


def on_file(board: Board, state: State, roles: Roles) -> Document:
    parts: list[DocumentBlock] = []
    last_fate = None
    for power in state.powers_of(roles):
        for slot in state.slots_of(power):
            if block := state.blocks.get(slot):
                fate = _state_of_block(board, state, slot, block)
                parts += [*[fate] * (fate != last_fate), _listing(block.lines(slot)), *_warnings(board, state, slot)]
                last_fate = fate
            elif slot in state.open_slots() and not state.kept.get(slot):
                parts.append(Paragraph(f"Still due: a block headed {slot}, and ending in GO.", Tone.ACTION))
            if kept := state.kept.get(slot):
                parts += [Paragraph(f"Kept for you to mend, and not on file, {slot}:", Tone.ACTION), _kept(kept)]
        if standing := state.standing_of(power).orders():
            parts += [Paragraph(f"Standing orders of {power}:"), _listing(standing)]
    if state.conceded & roles and state.position.victor is None:
        when = "as soon as nothing holds it up" if state.victor_by_concession() else "once all your side has"
        parts.append(Paragraph(f"You have conceded. The game ends {when}; NO CONCEDE takes it back."))
    return tuple(parts)


def of_trial(board: Board, state: State, slot: Slot) -> str:
    listing = _listing(state.blocks[slot].lines(slot))
    return as_text((Paragraph("The block that was tried:"), listing, *_warnings(board, state, slot)))


def _listing(lines: Iterable[object]) -> Verbatim:
    return Verbatim("\n".join(f"  {line}" for line in lines))


def _kept(lines: Sequence[KeptLine]) -> Verbatim:
    """Behind a bar, so that a copy left in a reply is not read as orders."""
    return Verbatim("\n".join(wrap(f"{line.text}{'  (refused)' * line.refused}", "  | ", "  |   ") for line in lines))


def _state_of_block(board: Board, state: State, slot: Slot, block: Block) -> Paragraph:
    if slot not in state.open_slots():
        fate = "played at once if it is legal" if block.go else "kept as a draft, since it has no GO"
        return Paragraph(f"On file for later. When that turn opens, this block will be checked again and {fate}:")
    if block.go:
        return Paragraph("On file and ready to be played:", Tone.GOOD)
    if not checks.legal_block(board, state, slot):
        return Paragraph("On file but not legal now, so it will not be played. Please send another:", Tone.BAD)
    if state.kept.get(slot):
        return Paragraph("Your earlier draft, without the changes. The deadline plays it unless you mend those:")
    how = (
        "Send GO to play it, or a new block to replace it. To change a part, begin a line with ALSO or FORGET, or end "
        "it with INSTEAD. The deadline plays it too:"
    )
    return Paragraph(f"This is a draft, NOT YET PLAYED. {how}", Tone.ACTION)


def _warnings(board: Board, state: State, slot: Slot) -> list[Paragraph]:
    """What a block would waste; and for a later turn, what would be wrong with it now."""
    orders = state.blocks[slot].orders
    if not ahead.is_next(state, slot):
        return []
    if slot not in state.open_slots() and (found := ahead.present_faults(board, state, slot, orders)):
        faults = checks.explained(orders, found)
        return [Paragraph(f"Warning: As the map stands this would fail. {fault}", Tone.BAD) for fault in faults]
    turn = ahead.opened_for(board, state, slot, orders).turn(board, slot.power)
    if sequence.prepare(turn, orders):
        return []
    landings = [] if state.blocks[slot].go else _landings(turn, orders)
    warnings = [*_doubtful_regroups(turn, orders)]
    if not slot.continued:
        warnings += _unused(turn)
    movement.land_aircraft(turn)
    doomed = [event for event in turn.events if isinstance(event, Landed) and event.base is None]
    warnings += [f"The {event.kind} in {event.origin} may find no base, and be lost (rule 7.4)." for event in doomed]
    return [*landings, *(Paragraph(f"Warning: {warning}", Tone.BAD) for warning in dict.fromkeys(warnings))]


def _landings(turn: Turn, orders: Sequence[Order]) -> list[Paragraph]:
    """Where rule 7.4 would put the aircraft that the orders leave out."""
    if Split() in orders:
        return []
    won = checks.won_and_regrouped(turn, orders)
    movement.land_aircraft(won)
    flights: dict[tuple[str, str], list[str]] = {}
    for event in won.events:
        if isinstance(event, Landed) and event.base:
            flights.setdefault((event.origin, event.base), []).append(event.kind)
    said = [f"{spell(kinds)} from {origin} in {base}" for (origin, base), kinds in flights.items()]
    return [Paragraph(f"Unless you say otherwise, the judge will land {join(said)}.")] if said else []


def falls_short(turn: Turn, orders: Sequence[Order]) -> bool:
    """Whether some regroup would, even if all goes well."""
    return not sequence.prepare(turn, orders) and any(_doubtful_regroups(turn, orders))


def _doubtful_regroups(turn: Turn, orders: Sequence[Order]) -> Iterator[str]:
    """Try the REGROUP lines as if every battle were won without loss."""
    hopeful = checks.all_won(turn)
    for code in combat.undefended(turn) if turn.position.stage is Stage.TURN else ():
        turn.take(code)
    for order in (order for order in orders if isinstance(order, Regroup)):
        movement.regroup(turn, order)
        if hindrance := movement.regroup(hopeful, order):
            yield f"{order} would fall short even if all goes well. {hindrance} Regroups happen in the order written."


def _unused(turn: Turn) -> Iterator[str]:
    spare = turn.copy()
    defaults.auto_place(spare)
    defaults.auto_strike(spare)
    if unplaced := spare.arrivals[len(turn.arrivals) :]:
        lost = " Units left out of the setup are lost (rule 2.2)." * (turn.position.round == 0)
        yield f"You could still place {spell(unplaced)}.{lost}"
    if spare.position.towers != turn.position.towers:
        yield "Your new tower is not placed, and will be lost (rule 4.7)."
    if strikes := len(spare.strikes) - len(turn.strikes):
        yield f"You could still aim {count(strikes, 'strike')}."
    if turn.position.round == 0 and any(
        turn.bid_left >= kind.price for kind in turn.board.kinds.values() if kind.price
    ):
        yield f"{turn.bid_left} PUs of your bid are not spent, and will be lost (rule 10.1)."
