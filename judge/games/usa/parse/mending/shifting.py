"""Shifting units that a draft places, as in "put one of the S5 infantry in S4 instead"."""

from collections import Counter

from judge.games.usa.parse.blocks import Entry, reread
from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.mending.revision import Revision
from judge.games.usa.parse.statements import Sentence
from judge.games.usa.rules.orders import Move, Place
from judge.games.usa.rules.units import in_type_order, without
from judge.games.usa.state import KeptLine


def shift_placement(revision: Revision, entry: Entry) -> bool:
    """False if the line does not ask for that, or may as well be a move and cannot be a placement."""
    cues = entry.parsed.cues
    if not isinstance(entry.said, Sentence) or cues & {"ATTACK", "REGROUP"} or not cues & {"PLACE", "INSTEAD"}:
        return False
    groups, _, _ = said = whole(entry.said.phrases)
    codes = [*dict.fromkeys(code for group in groups for code in group.homes), *said.codes]
    if len(codes) != 2 or not groups or not all(len(group.kinds) == 1 for group in groups):
        return False
    origins = [code for spot in said.spots if spot.role == "FROM" for code in spot.codes] or codes[:1]
    if not (groups[0].homes or "FROM" in cues or cues >= {"OF", "THE"}) or origins[1:] or codes[0] == codes[1]:
        return False
    [origin], [site] = origins, set(codes) - set(origins)
    earlier = [(line, order) for line in revision.lines if not line.line for order in line.orders]
    kinds = {group.kinds[0] for group in groups}
    if "PLACE" not in cues and any(
        isinstance(order, Move) and order.path[0] == origin and kinds & {*order.units, *order.every}
        for _, order in earlier
    ):
        return False  # it is that move which is to change
    for line, order in earlier:
        if not (isinstance(order, Place) and order.at == origin and kinds <= set(order.units)):
            continue
        units = in_type_order(
            kind for (kind,), number, *_ in groups for _ in range(number if number > 0 else order.units.count(kind))
        )
        if not Counter(units) <= Counter(order.units):
            continue
        left = without(order.units, units)
        rest = [each for each in line.orders if each is not order] + [Place(left, origin)] * bool(left)
        shifted = reread(revision.vocabulary, KeptLine.of(Place(units, site)))
        others = [reread(revision.vocabulary, KeptLine.of(each)) for each in rest]
        revision.check([*(each for each in revision.lines if each is not line), *others, shifted])
        is_meant = "PLACE" in cues or not shifted.fault
        if is_meant:
            revision.refused = [each for each in revision.refused if each is not line]
            revision.leave_out(line, rest=rest)
            # As an addition, it takes the room of nothing that the draft places there.
            entry.parsed, entry.label = shifted.parsed._replace(cues=shifted.parsed.cues | {"ALSO"}), ""
            revision.lines.append(entry)
        revision.check(revision.lines)
        return is_meant
    return False
