"""Giving an earlier order another goal: "Tampa, not Miami", or "put one of the S5 infantry in S4 instead"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from judge.games.usa.parse.blocks import Entry
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.mending.order_parts import phrases_in, places_in
from judge.games.usa.parse.mending.replacing import CHANGES
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.rewording import reworded
from judge.games.usa.parse.statements import LASER, TOWER, Group, Sentence
from judge.games.usa.rules.orders import Move, Movement, Order, Place, Regroup, Strike, Tower
from judge.games.usa.rules.units import AIRCRAFT, KINDS, Units, in_type_order, without


class _Wish(NamedTuple):
    groups: list[Group]
    goal: str
    former: str  # the goal that it says "instead of", if any
    whereabouts: set[str]  # the other places, which tell the units apart


def redirect(revision: Revision, entry: Entry) -> bool:
    """False if the line does not ask for that, or fits no earlier order."""
    earlier = [(line, order) for line in revision.lines if not line.line for order in line.orders]
    if not (earlier and (wish := _wish(revision, entry))):
        return False
    for sort in _sorts(entry, wish):
        found = [(line, order) for line, order in earlier if isinstance(order, sort) and _fits(order, wish)]
        if found and sort in (Move, Regroup) and not wish.former:
            return False  # `replacing` sends those units anew, perhaps by another way
        if found and (not found[1:] or all(group.number < 1 for group in wish.groups)):
            return _apply(revision, entry, wish, found)
    return False


def _wish(revision: Revision, entry: Entry) -> _Wish | None:
    if not isinstance(entry.said, Sentence) or any(spot.role == "VIA" for spot in whole(entry.said.phrases).spots):
        return None
    words = reworded(revision.vocabulary.words(entry.parsed.text))
    after = phrases_in(list(dropwhile(lambda word: not word.is_a("INSTEAD_OF"), words)))
    power = revision.slot.power
    said, former = places_in(power, entry.said.phrases), places_in(power, after)
    groups, spots, _ = whole(entry.said.phrases)
    origins = places_in(power, [spot for spot in spots if spot.role == "FROM"])
    goals = [code for code in said if code not in origins]
    if entry.fault and len(said) == 3 and any(group.homes for group in groups):  # "Switch the W2 tank from ... to ..."
        former = former or origins or said[1:2]
    aims = entry.parsed.cues & {"LASER", "STRIKE"} and any(spot.role == "TO" for spot in spots)
    refers = origins or aims or any(group.homes or group.words & {"THE", "OF"} for group in groups)
    changes = entry.parsed.cues & {"REDIRECT", "LASER", "STRIKE", "PLACE", *CHANGES} or not revision.slot.round
    if not goals or former[1:] or not (former or (len(said) == 2 and refers)):
        return None
    if not (former or changes or _fails_as_an_addition(revision, entry)):
        return None
    return _Wish(groups, goals[-1], "".join(former), set(said) - {goals[-1], *former})


def _fails_as_an_addition(revision: Revision, entry: Entry) -> bool:
    """So "the Dallas militia goes in Boston" can only change a placing. With a refused line, it may mend that."""
    trial = Entry(None, entry.parsed, entry.label, retried=True)
    revision.check([*(each for each in revision.lines if not each.line), trial])
    return "ALSO" not in entry.parsed.cues and bool(trial.fault or revision.refused)


def _sorts(entry: Entry, wish: _Wish) -> Sequence[type]:
    """The sorts of order that the line may be about, the likeliest first."""
    cues, kinds = entry.parsed.cues, {kind for group in wish.groups for kind in group.kinds}
    if TOWER in kinds:
        return [Tower]
    if LASER in kinds or ("STRIKE" in cues and not kinds):
        return [Strike, Tower] if wish.former else [Strike] * bool(cues & {"MOVE", "REDIRECT", *CHANGES})
    if "ATTACK" in cues and "PLACE" not in cues:  # "Take one out of W4 and put it in W1" is no attack
        return [Move, Regroup]
    if cues & {"LAND", "RETURN", "REGROUP", "BACK"}:
        return [Regroup, Place] if wish.former else []
    return [Place] if "PLACE" in cues else [Move, Regroup, Place] if kinds else [Move, Regroup, Place, Strike, Tower]


def _goals(order: Order) -> Sequence[str]:
    if isinstance(order, Strike):
        return order.targets
    return order.path[-1:] if isinstance(order, Movement) else [order.at] if isinstance(order, Place | Tower) else []


def _fits(order: Order, wish: _Wish) -> bool:
    places = {*_goals(order), *(order.path[:1] if isinstance(order, Movement) else ())}
    if (wish.former and wish.former not in _goals(order)) or not wish.whereabouts <= places:
        return False
    if not isinstance(order, Movement | Place):
        return True
    units, every = _taken(order, wish)
    return bool(units or every) and (bool(getattr(order, "every", ())) or Counter(units) <= Counter(order.units))


def _taken(order: Movement | Place, wish: _Wish) -> tuple[Units, Units]:
    """The units of an order that the line speaks of, and the types of which it means all."""
    every = order.every if isinstance(order, Movement) else ()
    named = [group for group in wish.groups if group.kinds] or [Group(KINDS, 0)]
    counted = [group for group in named if group.number > 0 and not group.kinds[1:]]
    whole_kinds = {kind for group in named if group not in counted for kind in group.kinds}
    units = [kind for (kind,), number, *_ in counted if kind in (*order.units, *every) for _ in range(number)]
    units += [kind for kind in order.units if kind in whole_kinds]
    return in_type_order(units), tuple(kind for kind in every if kind in whole_kinds)


def _divided(order: Order, wish: _Wish) -> tuple[Order, list[Order]]:
    """The part of an order that goes to the new goal, and the rest."""
    if isinstance(order, Strike):
        targets = tuple(code for code in order.targets if code not in (wish.former, *wish.whereabouts))
        return Strike((wish.goal,)), [Strike(targets)] * bool(targets)
    if not isinstance(order, Movement | Place):
        return Tower(wish.goal), []
    units, every = _taken(order, wish)
    left = replace(order, units=without(order.units, units))
    if isinstance(left, Place):
        return Place(units, wish.goal), [left] * bool(left.units)
    if left.every != KINDS or every == KINDS:  # ALL takes whatever the new order leaves
        left = replace(left, every=without(left.every, every))
    moved = replace(left, units=units, every=every, path=(left.path[0], wish.goal), carry=())
    return moved, [left] * bool(left.units or left.every)


def _apply(revision: Revision, entry: Entry, wish: _Wish, found: list[tuple[Entry, Order]]) -> bool:
    parts = {order: _divided(order, wish) for _, order in found}
    moved = [new for new, _ in parts.values()]
    if "ATTACK" in entry.parsed.cues:
        moved = [Move(each.units, each.path, every=each.every) if isinstance(each, Regroup) else each for each in moved]
    flown = {kind for new in moved if isinstance(new, Move) for kind in (*new.units, *new.every)} & set(AIRCRAFT)
    flown -= {kind for _, rest in parts.values() for each in rest for kind in getattr(each, "units", ())}
    rests = {line: [each for order in line.orders for each in parts.get(order, (0, [order]))[1]] for line, _ in found}
    first, *more = [revision.entry_of(order) for order in moved]
    at = revision.lines.index(found[0][0])
    tried = [each for line in revision.lines for each in _as_entries(revision, line, rests.get(line))]
    tried[at:at] = [first, *more]
    revision.check(tried)
    is_meant = bool(wish.former) or "PLACE" in entry.parsed.cues or not revision.slot.round or not first.fault
    # As an addition, it takes the room of nothing else in the draft.
    if is_meant:
        entry.parsed, entry.label = first.parsed._replace(cues=first.parsed.cues | {"ALSO"}), ""
        entry.unreadable = first.fault
    if is_meant and first.fault:
        revision.lines.append(entry)
    elif is_meant:
        revision.refused = [line for line in revision.refused if line not in rests]
        for line, rest in rests.items():
            revision.leave_out(line, rest=rest)
        at = len(revision.lines) if isinstance(moved[0], Place) else at
        revision.lines[at:at] = [entry, *more]
        _move_landings(revision, wish, flown)
    revision.check(revision.lines)
    return is_meant


def _move_landings(revision: Revision, wish: _Wish, kinds: set[str]) -> None:
    """Aircraft that attack elsewhere still land where they were to."""
    for line in [line for line in revision.lines if not line.line]:
        orders = [
            replace(order, path=(wish.goal, order.path[-1]))
            if isinstance(order, Regroup) and order.path[0] == wish.former and {*order.units, *order.every} <= kinds
            else order
            for order in line.orders
        ]
        if orders != line.orders:
            revision.put_in_place(line, orders)


def _as_entries(revision: Revision, line: Entry, orders: Sequence[Order] | None) -> list[Entry]:
    return [line] if orders is None else [revision.entry_of(order) for order in orders]
