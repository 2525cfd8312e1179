"""Why each order came out as it did, and what the turn changed, in words that a new player follows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from judge.core.document import Item, Tone
from judge.core.words import count, join
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, RETREATS
from judge.games.diplomacy.rules.orders import Convoy, Disband, Hold, Move, Order, Retreat, Support
from judge.games.diplomacy.rules.position import Unit
from judge.games.diplomacy.rules.results import Cause, Change, Dislodgement, Event, Result, Turn, Why
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.wording import Wording

# {power} is "the Franks", {theirs} "Frankish"; {places}, {number} and {other} come from the event.
_EVENTS = {
    Change.VICTORY: "{power} won the game with {number} centres",
    Change.TIE: "{power} reached {number} centres, but so did another power, and play goes on",
    Change.OUT: "{power} had no centre left, and went out of the game",
    Change.SURPLUS: "{power} kept {units} too many, because frozen units cannot be removed",
}
_FAILURES = {Why.CUT: "cut", Why.VOID: "no effect", Why.FROZEN: "no effect", Why.RETREAT_CLASH: "destroyed"}


def causes(words: Wording, turn: Turn, results: Sequence[Result]) -> Iterator[str]:
    """A sentence or two for each result that is not plain from the order itself."""
    kind = turn.before.phase.kind
    for result in results:
        if kind == MOVEMENT:
            told = _movement(words, turn, result)
        elif isinstance(result.order, Retreat | Disband) and (unit := result.unit):
            told = _retreat(words, unit, result) if kind == RETREATS else _removal(words, unit, result)
        else:
            told = []
        if told:
            yield " ".join(map(sentence, told))


def _movement(words: Wording, turn: Turn, result: Result) -> list[str]:
    order = result.order
    assert isinstance(order, Hold | Move | Support | Convoy)
    unit = Unit(result.power, *order.unit)
    told, subject = [], words.unit(unit)
    if result.cause:
        told.append(_failure(words, turn, unit, order, result.cause))
    elif isinstance(order, Move) and (won := _success(words, result, order)):
        told.append(f"{subject} {won}")
    if result.dislodged:
        told.append(f"{subject} was {'also ' * bool(told)}{_dislodgement(words, turn, unit, result.dislodged)}")
    return told


def _dislodgement(words: Wording, turn: Turn, unit: Unit, dislodged: Dislodgement) -> str:
    attacker, strength, against, retreats = dislodged
    fate = "must retreat" if retreats else "was destroyed, having nowhere to retreat"
    if turn.before.is_frozen(unit):
        fate = "was destroyed, because a frozen unit cannot retreat"
    return f"dislodged by {words.unit(attacker, 'from')}, strength {strength} against {against}, and {fate}"


def order_item(words: Wording, turn: Turn, result: Result) -> Item:
    """An order, with the reason beside it if it failed or was the judge's."""
    order, unit, told = result.order, result.unit, []
    text = words.spoken(turn.before, result.power, order) if unit else "A build went unused"
    if unit and not (result.given or result.cause):
        if turn.before.phase.kind == ADJUSTMENTS:
            told.append("no order came, so the judge took the unit farthest from an owned centre")
        else:
            text = f"{words.piece(unit)} had no order{', and disbanded' * isinstance(order, Disband)}"
    if cause := result.cause:
        if cause.why is Why.FROZEN and cause.units == (unit,):
            told.append(words.variant.winter.frozen)
        else:
            told.append(f"{_FAILURES.get(cause.why, 'failed')}: {_reason(words, turn, order, cause)}")
    if result.dislodged and unit:
        told.append(_dislodgement(words, turn, unit, result.dislodged))
    tone = Tone.BAD if result.cause or result.dislodged else Tone.PLAIN
    return Item(text, " ".join(map(sentence, told)), tone, unit.province if unit else "")


def _success(words: Wording, result: Result, order: Move) -> str:
    if result.route:
        crossed = join(map(words.place, result.route))
        return f"was convoyed across {crossed}, and reached {words.place(order.to)} with strength {result.strength}"
    if result.strength > 1:
        supports = count(result.strength - 1, "support")
        return f"reached {words.place(order.to)} with strength {result.strength}, its own and {supports}"
    return ""


def _failure(words: Wording, turn: Turn, unit: Unit, order: Hold | Move | Support | Convoy, cause: Cause) -> str:
    if cause.why is Why.FROZEN and cause.units == (unit,):
        return f"{words.unit(unit)} was {words.variant.winter.frozen}, and could only hold"
    reason = _reason(words, turn, order, cause)
    if isinstance(order, Move):
        return f"{words.unit(unit)} could not enter {words.place(order.to)}, because {reason}"
    kind = "support" if isinstance(order, Support) else "convoy"
    outcome = {Why.CUT: "was cut", Why.VOID: "was void", Why.FROZEN: "was void"}.get(cause.why, "failed")
    return f"the {kind} given by {words.unit(unit)} {outcome}, because {reason}"


def _reason(words: Wording, turn: Turn, order: Order, cause: Cause) -> str:
    staying = join(map(words.unit, cause.units))
    coming = join(words.unit(unit, "from") for unit in cause.units)
    odds = f"strength {cause.strength} against {cause.against}"
    if cause.discounted:
        odds += f" (not counting {count(cause.discounted, 'support')}, as no power helps to dislodge its own unit)"
    match cause.why:
        case Why.STANDOFF if cause.strength < cause.against:
            return f"{coming} made for it too and was stronger, {odds}"
        case Why.STANDOFF:
            return f"{coming} made for it too, and equal forces stand each other off, {odds}"
        case Why.REPELLED:
            return f"{staying} was still there and only a stronger attack could dislodge it, {odds}"
        case Why.HEAD_TO_HEAD:
            return f"{coming} came the other way and they met head on, {odds}"
        case Why.OWN_UNIT:
            return f"{staying} did not leave, and no power can dislodge its own unit"
        case Why.OCEAN:
            return "that is an ocean, which a fleet enters only with a support that is not cut"
        case Why.NO_CONVOY:
            return "the fleets ordered to convoy the army, if any, made no chain from shore to shore"
        case Why.CONVOY_BROKEN:
            return f"the convoy was broken when {staying} {'was' if len(cause.units) == 1 else 'were'} dislodged"
        case Why.PARADOX:
            return "the convoy's success depended on its own outcome, and in such a paradox the convoy fails"
        case Why.RETREAT_CLASH:
            return f"{coming} retreated there too"
        case Why.CUT:
            return f"{coming} attacked it"
        case Why.FROZEN:
            return f"{staying} was {words.variant.winter.frozen}"
    return f"{staying} {_what_it_did(words, turn, cause.units[0], order)}"


def _what_it_did(words: Wording, turn: Turn, unit: Unit, help: Order) -> str:
    moves = (result.order for result in turn.results if isinstance(result.order, Move))
    move = next((each for each in moves if each.unit == unit.piece), None)
    if move is None:
        return "was not ordered to move"
    if isinstance(help, Convoy) and help.to == move.to:
        return "went by land"
    if isinstance(help, Support) and help.to is None:
        return f"was ordered to {words.place(move.to)}, and a unit that moves cannot be supported in holding"
    return f"was ordered to {words.place(move.to)} instead"


def _retreat(words: Wording, unit: Unit, result: Result) -> list[str]:
    if result.cause and isinstance(result.order, Retreat):
        others = join(words.unit(other, "from") for other in result.cause.units)
        return [f"{words.unit(unit)} was destroyed, because {others} also retreated to {words.place(result.order.to)}"]
    return [] if result.given else [f"{words.unit(unit)} had no order to retreat, and was disbanded"]


def _removal(words: Wording, unit: Unit, result: Result) -> list[str]:
    if result.given:
        return []
    theirs = f"{words.adjective(unit.power)} {UNIT_WORDS[unit.kind]} in {words.place(unit.place)}"
    return [f"for want of an order the judge removed the {theirs}, taking the farthest from an owned centre first"]


def changes(words: Wording, events: Sequence[Event]) -> Iterator[str]:
    """A paragraph for each power's captures, and a sentence for each other event."""
    captures = sorted((event for event in events if event.change is Change.CAPTURED), key=lambda event: event.power)
    for power, taken in groupby(captures, lambda event: event.power):
        gains = [
            words.place(each.provinces[0]) + (f" (from {words.people(each.other)})" if each.other else " (neutral)")
            for each in taken
        ]
        yield sentence(f"{words.people(power)} took {join(gains)}")
    yield from (sentence(told(words, event)) for event in events if event.change is not Change.CAPTURED)


def told(words: Wording, event: Event) -> str:
    text = (_EVENTS.get(event.change) or words.winter.sentences[event.change]).format(
        power=words.people(event.power),
        theirs=words.adjective(event.power),
        other=words.people(event.other) if event.other else "",
        places=words.places(event.provinces),
        number=event.number,
        units=count(event.number, "unit"),
        **words.winter.event_words(words, event),
    )
    return f"{text} (the judge chose)" if event.default else text
