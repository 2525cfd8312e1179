"""Changing which units a draft places: "a tank instead of the mech", or "swap the W1 tank with a W2 infantry"."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.games.usa.parse.blocks import Entry
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import is_kind
from judge.games.usa.parse.mending.order_parts import phrases_in, places_in
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.rewording import reworded
from judge.games.usa.parse.statements import MOVING, Group
from judge.games.usa.rules.orders import Place
from judge.games.usa.rules.units import KINDS, Units, in_type_order, without

_BETWEEN = ("for", "with", "and", "to", "into")


class _Side(NamedTuple):
    groups: list[Group]
    places: list[str]


def exchange(revision: Revision, entry: Entry) -> bool:
    """False if the line does not ask for that, or does not point to just one placing for each side."""
    if entry.parsed.cues & {*MOVING - {"LAND", "ATTACK"}, "CONDITION"} or not (sides := _sides(revision, entry)):
        return False
    old, new = sides
    mutual = bool(old.places and new.places and old.places != new.places)
    placings = [(line, each) for line in revision.lines if not line.line for each in line.orders if type(each) is Place]
    found = [_only(placings, side.groups, side.places or new.places) for side in ([old, new] if mutual else [old])]
    if not all(found) or ("ATTACK" in entry.parsed.cues and not entry.parsed.cues & {"AT", "PLACE"}):
        return False
    orders = [order for _, order in filter(None, found)]
    taken = [_units(side.groups, order.units) for side, order in zip(sides, orders, strict=False)]
    given = taken[::-1] if mutual else [_units(new.groups, (new.groups[0].kinds[0],) * len(taken[0]))]
    changed = [
        revision.entry_of(Place(in_type_order((*without(order.units, out), *put)), order.at))
        for order, out, put in zip(orders, taken, given, strict=True)
    ]
    for line in dict.fromkeys(line for line, _ in filter(None, found)):
        revision.refused = [each for each in revision.refused if each is not line]
        revision.leave_out(line, rest=[order for order in line.orders if order not in orders])
    entry.parsed, entry.label, entry.unreadable = changed[0].parsed._replace(cues=frozenset({"ALSO"})), "", ""
    revision.lines += [entry, *changed[1:]]
    revision.check(revision.lines)
    return True


def _sides(revision: Revision, entry: Entry) -> tuple[_Side, _Side] | None:
    """The units to be given up, and those to have."""
    words = revision.vocabulary.words(entry.parsed.text.partition(", so ")[0])
    kinds = [at for at, word in enumerate(words) if is_kind(word)]
    if not kinds[1:]:
        return None
    swaps = any(word.is_a("SWAP") or word.typed.lower() in ("change", "make") for word in words[: kinds[0]])
    if swaps and "INSTEAD_OF" not in cues_of(words):
        cuts = [at for at in range(kinds[0] + 1, kinds[-1]) if words[at].typed.lower() in _BETWEEN]
        bare = [kinds[1] - words[kinds[1] - 1].is_a("NUMBER")] * (len(kinds) == 2)  # "Make the W5 helicopters bombers"
        halves = [(words[:cut], words[cut:]) for cut in cuts or bare]
    else:
        words = reworded(words)
        halves = [(words[at + 1 :], words[:at]) for at, word in enumerate(words) if word.is_a("INSTEAD_OF")]
    for old, new in ((_side(revision, first), _side(revision, second)) for first, second in halves[:1]):
        if old.groups and new.groups and {each.kinds for each in old.groups} != {each.kinds for each in new.groups}:
            return old, new
    return None


def _side(revision: Revision, words: list[Word]) -> _Side:
    found = phrases_in(reworded(words)) if words else ()
    groups = [group for group in whole(found).groups if len(group.kinds) == 1 and group.kinds[0] in KINDS]
    return _Side(groups, places_in(revision.slot.power, found)[:1])


def _only(
    placings: Sequence[tuple[Entry, Place]], groups: list[Group], places: list[str]
) -> tuple[Entry, Place] | None:
    fitting = [
        (line, order)
        for line, order in placings
        if places in ([], [order.at]) and all(order.units.count(g.kinds[0]) >= max(g.number, 1) for g in groups)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _units(groups: list[Group], among: Units) -> Units:
    """A group with no number is all of its type `among` some units."""
    counts = [(kind, number if number > 0 else among.count(kind) or 1) for (kind,), number, *_ in groups]
    return tuple(kind for kind, number in counts for _ in range(number))
