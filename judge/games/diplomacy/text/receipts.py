"""What a seat has on file, and what looks amiss in it. Nothing here looks at another seat's orders."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from judge.core.document import Document, Heading, Item, Items, Paragraph, Shaped, Strong, Tone, preformatted
from judge.core.plain_text import as_text
from judge.core.play import Role, Roles
from judge.core.words import count, join
from judge.games.diplomacy.rules import convoys, winter
from judge.games.diplomacy.rules.board import ARMY
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT
from judge.games.diplomacy.rules.orders import Convoy, Disband, Move, Order, Retreat, Support, Waive
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.wording import MARGIN, Wording, label, prose, quoted, season


def province_of(order: Order) -> str:
    unit = getattr(order, "unit", None)
    return unit.province if unit else ""


def receipt(variant: Variant, state: State, roles: Roles) -> Document:
    position, words = state.position, Wording(variant)
    if position.winner:
        return ()
    powers = sorted(roles & variant.nations.keys())
    if position.phase.kind == ADJUSTMENTS:
        body = [block for power in powers for block in _winter(words, state, power)]
    else:
        own = {province_of(order): order for power in powers for order in state.orders.get(power, ())}
        units = [unit for power in powers for unit in position.units_to_order(power)]
        lines = [
            f"{words.power(unit.power)}: {words.order(position, unit.power, own[unit.province])}."
            for unit in units
            if unit.province in own
        ]
        body = [
            *_together(map(_filed, lines)),
            *_without_orders(words, position, [unit for unit in units if unit.province not in own]),
            *_together(_warning(f"{text}.") for text in _warnings(words, position, roles, own)),
        ]
    when = f"{season(position.phase)} ({label(position.phase)})"
    title = (
        Heading(f"Your orders on file for {when}", 2) if body else Paragraph(f"You have nothing to order in {when}.")
    )
    return (title, *body, *preformatted(_kept(words, state, roles)))


class _Entry(NamedTuple):
    text: str
    item: Item


def _filed(line: str) -> _Entry:
    return _Entry(line, Item(line, tone=Tone.GOOD))


def _warning(text: str) -> _Entry:
    return _Entry(prose(text, "Warning: ", "  "), Item((Strong("Warning: "), text), tone=Tone.ACTION))


def _remark(text: str) -> _Entry:
    return _Entry(prose(text), Item(text))


def _together(entries: Iterable[_Entry]) -> Document:
    listed = list(entries)
    items = Items(tuple(entry.item for entry in listed))
    return (Shaped("\n".join(entry.text for entry in listed), (items,)),) if listed else ()


def _without_orders(words: Wording, position: Position, units: list[Unit]) -> Document:
    free = [words.piece(unit) for unit in units if not position.is_frozen(unit)]
    fate = "hold" if position.phase.kind == MOVEMENT else "disband"
    lead = f"{'This unit has' if len(free) == 1 else 'These units have'} no order yet, and will {fate}:"
    shown = Paragraph(f"{lead} {join(free)}.", Tone.BAD)
    return (Shaped(f"{lead}\n{quoted(free)}", (shown,)),) if free else ()


def _winter(words: Wording, state: State, power: Role) -> Document:
    position, orders = state.position, state.orders.get(power, ())
    plan = winter.plan(words.variant, position, power, orders)
    entries = list(map(_filed, words.lines(position, power, plan.kept)))
    if not entries and power in state.acting:
        entries = [_remark(f"{words.power(power)}: {'nothing yet' if power in state.waiting else 'PASS'}.")]
    for order, reason in plan.skipped:
        idle = f'as things stand, your order "{words.order(position, power, order)}" does not count. {reason}'
        entries.append(_warning(idle))
    if defaults := judges_choices(words, plan):
        entries.append(_remark(f"As things stand, for {words.people(power)} the judge will {defaults}."))
    if orders and power in state.waiting:
        entries.append(_remark("Send what is missing, or PASS if that suits you."))
    return _together(entries)


def on_file(variant: Variant, state: State, roles: Roles) -> str:
    return as_text(receipt(variant, state, roles))


def judges_choices(words: Wording, plan: winter.Plan) -> str:
    """What the judge will do for want of orders, as in "let 1 build go unused".

    No tail of these phrases is an order, so they are safe however a mail program wraps them.
    """
    defaults = [result.order for result in plan.results if not result.given]
    acts = []
    if waived := defaults.count(Waive()):
        acts.append(f"let {count(waived, 'build')} go unused")
    if removed := [order.unit for order in defaults if isinstance(order, Disband)]:
        acts.append(f"remove {join(map(words.your, removed))}")
    acts += [
        words.winter.defaults[event.change].format(words.places(event.provinces))
        for event in plan.events
        if event.default and event.provinces
    ]
    return f"{', '.join(acts[:-1])}, and {acts[-1]}" if len(acts) > 1 else "".join(acts)


def _kept(words: Wording, state: State, roles: Roles) -> str:
    lines = []
    for kept in sorted((each for each in state.kept if each.roles <= roles), key=lambda each: each.phase):
        whose = f", ranked list of {words.people(min(kept.roles))}" if kept.subject else ""
        lines.append(f"{MARGIN}{season(kept.phase)}{whose}")
        lines += [f"{MARGIN}    {line}" for line in kept.lines]
    return "\n".join(["Kept for later phases, until you send CLEAR:", *lines]) if lines else ""


def _warnings(words: Wording, position: Position, roles: Roles, own: Mapping[str, Order]) -> Iterator[str]:
    bound: dict[str, list[Move | Retreat]] = {}
    for _, order in sorted(own.items()):
        if isinstance(order, Move | Retreat):
            bound.setdefault(order.to.province, []).append(order)
        if isinstance(order, Move):
            yield from _about_move(words, position, roles, own, order)
        elif isinstance(order, Support | Convoy):
            helped = position.units[(order.helped if isinstance(order, Support) else order.army).province]
            if doing := _mismatch(words, position, roles, helped, order, own.get(helped.province)):
                kind = "support" if isinstance(order, Support) else "convoy"
                aim = f"on its way to {words.place(order.to)}" if order.to else "where it stands"
                yield f"{words.your(order.unit)} is to {kind} {words.unit(helped)} {aim}, but that unit {doing}"
    for province, orders in bound.items():
        if len(orders) > 1:
            units = join(words.your(order.unit) for order in orders)
            fate = "they will stand each other off unless one is stronger"
            fate = fate if isinstance(orders[0], Move) else "they will be destroyed"
            yield f"{units} are {'both' if len(orders) == 2 else 'all'} bound for {words.place(province)}, so {fate}"


def _mismatch(
    words: Wording, position: Position, roles: Roles, helped: Unit, order: Support | Convoy, actual: Order | None
) -> str:
    if position.is_frozen(helped):
        return "is frozen, so this will be void"
    if helped.power not in roles:
        return ""
    if isinstance(actual, Move):
        matches = order.to is not None and actual.to.lies_in(order.to)
        return "" if matches else f"is ordered to {words.place(actual.to)}"
    return "" if order.to is None else "is not ordered to move" if actual else "has no order yet"


def _about_move(
    words: Wording, position: Position, roles: Roles, own: Mapping[str, Order], move: Move
) -> Iterator[str]:
    board, start, end = words.variant.board, move.unit.province, move.to.province
    mover = f"{words.your(move.unit)} is bound for {words.place(end)}"
    if end in board.oceans and not any(
        isinstance(order, Support) and order.helped == move.unit and order.to == end for order in own.values()
    ):
        yield f"{mover}, an ocean, which no fleet enters without support, and none of your units gives it any"
    by_sea = False
    if move.unit.kind == ARMY:
        carriers = (order for order in own.values() if isinstance(order, Convoy))
        fleets = {order.unit.province for order in carriers if order.army == move.unit and order.to == end}
        by_sea = bool(fleets and convoys.route(board, start, end, fleets))
        if not by_sea and (move.via or end not in board.reach[ARMY][start]):
            yield f"{mover} by sea, but your own fleets are not ordered to carry it all the way"
            by_sea = True
    there, other = position.units.get(end), own.get(end)
    if there and there.power in roles and not isinstance(other, Move):
        yield f"{mover}, where {words.your(there)} is staying"
    elif isinstance(other, Move) and other.to.province == start and start < end:
        convoyed = any(isinstance(order, Convoy) and order.army == other.unit for order in own.values())
        if not (by_sea or other.via or convoyed):
            yield f"{mover} while {words.your(other.unit)} comes the other way, and units swap places only by convoy"
