"""What a seat has on file. Nothing here looks at another seat's orders."""

from collections.abc import Iterable
from typing import NamedTuple

from judge.core.document import Document, Heading, Item, Items, Paragraph, Shaped, Strong, Tone, preformatted
from judge.core.plain_text import as_text
from judge.core.play import Role, Roles
from judge.core.words import count, join
from judge.games.diplomacy.rules import winter
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT
from judge.games.diplomacy.rules.orders import Disband, Waive, province_of
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.storage import State
from judge.games.diplomacy.text.layout import MARGIN, prose, quoted
from judge.games.diplomacy.text.phases import label, season
from judge.games.diplomacy.text.warnings import warnings
from judge.games.diplomacy.text.wording import Wording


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
            *_together(_warning(f"{text}.") for text in warnings(words, position, roles, own)),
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
