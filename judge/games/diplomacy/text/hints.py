"""The rules that matter to a seat just now, for a practice game to tell once each."""

from collections.abc import Iterator, Sequence

from judge.core.play import Roles
from judge.games.diplomacy.rules.builds import allowance
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, AUTUMN, MOVEMENT
from judge.games.diplomacy.rules.legal_orders import LegalOrders
from judge.games.diplomacy.rules.orders import Move
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.results import Turn, Why
from judge.games.diplomacy.text.glossary import glossary
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.wording import Wording

_CAUSES = {
    **dict.fromkeys((Why.STANDOFF, Why.REPELLED, Why.HEAD_TO_HEAD), "standoff"),
    **dict.fromkeys((Why.NO_CONVOY, Why.CONVOY_BROKEN), "convoy"),
    **{Why.CUT: "cut", Why.VOID: "void", Why.OCEAN: "ocean", Why.FROZEN: "frozen"},
}


def hints(words: Wording, position: Position, roles: Roles, turns: Sequence[Turn]) -> dict[str, str]:
    if position.winner:
        return {}
    meanings = glossary(words.variant)
    found = [*((term, "") for turn in turns for term in _just_met(words, turn, roles)), *_ahead(words, position, roles)]
    told = {term: f"{_titled(term, meanings[term])}{example}" for term, example in found}
    if position.phase.kind == MOVEMENT:
        return {"orders": "All powers' orders are secret, and are carried out at the same moment.", **told}
    return told


def _titled(term: str, meaning: str) -> str:
    return meaning if meaning.partition(":")[0].lower().endswith(term) else f"{sentence(term)} {meaning}"


def _just_met(words: Wording, turn: Turn, roles: Roles) -> Iterator[str]:
    for result in turn.results:
        if result.power in roles and result.cause and result.cause.why in _CAUSES:
            yield _CAUSES[result.cause.why]
        if result.power in roles and result.dislodged:
            yield "dislodged"
    terms = words.winter.event_terms
    yield from (terms[event.change] for event in turn.events if event.power in roles and event.change in terms)


def _ahead(words: Wording, position: Position, roles: Roles) -> Iterator[tuple[str, str]]:
    """Terms, each with an example from the position if it has one."""
    if position.phase.kind == MOVEMENT:
        yield from _in_movement(words, position, roles)
        return
    for power in sorted(roles):
        if position.phase.kind == ADJUSTMENTS:
            due = allowance(words.variant, position, power).due
            yield from [("build" if due > 0 else "remove", "")] if due else ()
            yield from ((term, "") for term in words.winter.asked_terms(words.variant, position, power))
        elif position.units_to_order(power):
            yield "retreat", ""


def _in_movement(words: Wording, position: Position, roles: Roles) -> Iterator[tuple[str, str]]:
    board, legal = words.variant.board, LegalOrders(words.variant, position)
    units = [unit for power in sorted(roles) for unit in position.units_of(power)]
    own = {unit.province for unit in units}
    if position.phase.season == AUTUMN:
        yield "supply centre", ""
    attacks = (
        (unit, order, Move(order.helped, order.to))
        for unit in units
        for order in legal.supports(unit)
        if order.helped.province in own and order.to in position.units.keys() - own
    )
    crossings = (
        (unit, order, Move(order.army, order.to))
        for unit in units
        for order in legal.convoys(unit)
        if order.army.province in own
        and {order.army.province, order.to} <= board.neighbours[unit.province]
        and order.to not in board.neighbours[order.army.province]
    )
    for term, examples in (("support", attacks), ("convoy", crossings)):
        if example := next(examples, None):
            unit, helping, move = example
            first, second = (words.spoken(position, unit.power, order) for order in (move, helping))
            yield term, f' You could write "{first}" and "{second}".'
    reached = {place for unit in units for place in board.moves(unit.kind, unit.place)}
    if any(place.coast for place in reached):
        yield "coast", ""
    if reached & board.oceans:
        yield "ocean", ""
