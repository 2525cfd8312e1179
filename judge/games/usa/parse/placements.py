"""Clauses that buy or place units, and telling them from moves."""

from collections.abc import Sequence
from itertools import groupby

from judge.games.usa.parse.clauses import (
    Pair,
    cues_in,
    groups_in,
    is_named,
    pairs,
    spots_in,
    whole,
)
from judge.games.usa.parse.context import Context, Incomplete, is_laser, party_of
from judge.games.usa.parse.statements import (
    EVERYTHING,
    LASER,
    MOVING,
    SOME,
    TOWER,
    Buy,
    Instruction,
    Journey,
    Party,
    Phrase,
    Placing,
    Spot,
    Unreadable,
)
from judge.games.usa.rules import placing
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import Strike, Tower
from judge.games.usa.rules.units import AIRCRAFT, KINDS

_NO_SITE = "Say which units go where. The form is PLACE <units> <territory> (rule 13.1)."


def is_placing(context: Context, phrases: Sequence[Phrase], cues: set[str]) -> bool:
    groups, spots, _ = whole(phrases)
    kinds = {kind for group in groups for kind in group.kinds}
    if not kinds and any(isinstance(each, Journey) for each in context.latest):  # "..., and land them in Dallas"
        return False
    if not context.turn.position.round and len(spots) == 1 and not any(group.homes for group in groups):
        return spots[0].role != "VIA" and "REGROUP" not in cues and not (spots[0].role == "FROM" and cues & MOVING)
    if has_a_way(context, phrases):
        context.sure &= not cues_in(phrases) & {"PLACE", "BUY", "BID"}
        return False
    if cues & {"BUY", "BID"} or not context.turn.position.round or kinds == {TOWER}:
        return not cues & {"MOVE", "REGROUP"} or kinds == {TOWER}
    in_flight = bool(kinds) and kinds <= set(AIRCRAFT) and any(kind in kinds for _, kind in context.flown)
    if "PLACE" in cues:
        return "REGROUP" not in phrases
    # "I'll take 3 tanks in W5": no zone can be attacked.
    at_home = context.turn.power != USA and all(spot.role == "AT" for spot in spots)
    at_home &= cues.isdisjoint({"JOIN", "THERE"}) and not any("THE" in group.words for group in groups)
    if cues & {"REGROUP", "BACK", "HOME"} or not (groups and spots):
        return False
    if cues & MOVING - {"LAND", "MOVE"} and not (at_home and cues & MOVING == {"ATTACK"}):
        return False
    bought = any(isinstance(each, Buy) for each in context.said)
    new = all("NEW" in group.words or not group.kinds for group in groups)
    in_stock = kinds - {TOWER, LASER} <= set(placing.available(context.turn)) or kinds == set(KINDS)
    codes = whole(phrases).codes
    if context.turn.power != USA and not set(codes) <= set(placing.landing_sites(context.turn)):
        return False
    if "LAND" in cues:
        away = kinds <= set(AIRCRAFT) and any(
            kind in kinds and not context.turn.is_base(code) for code, kind in context.held
        )
        return new or not (in_flight or away or (context.turn.power == USA and not in_stock))
    definite = all("THE" in group.words for group in groups)
    if "GETS" in cues and in_stock and not definite and "MOVE" not in cues:
        context.sure &= context.turn.power != USA or not any(map(context.turn.foes, codes))
        return True
    if all(spot.role != "TO" for spot in spots) and "MOVE" not in cues:
        there = definite and not (new or bought) and all(context.has(code, list(kinds)) for code in codes)
        hostile = any(map(context.turn.foes, codes)) and not in_stock
        return not (hostile or (there and not cues & {"GETS", "GOES"}))
    if in_stock and any(spot.codes[1:] for spot in spots) and "EACH" not in cues and "MOVE" not in cues:
        return True  # "Tanks to Dallas and Denver", which as a move would not say which
    near = context.turn.board.distances(codes, [context.turn.power])
    reach = context.turn.board.kinds
    movable = {kind for code, kind in context.held if 0 < near.get(code, 0) <= reach[kind].combat_move}
    could_move = kinds <= movable or (kinds == set(KINDS) and bool(movable))
    if not in_stock or (in_flight and not new) or ("MOVE" in cues and (could_move or context.turn.power != USA)):
        return False
    if new and any(isinstance(each, Placing) and kinds & {kind for kind, _ in each.party} for each in context.said):
        context.sure = False
        return not could_move
    context.sure &= new or bought or not (could_move or "MOVE" in cues)
    return new or bought or not could_move or (context.turn.power == USA and not any(map(context.turn.foes, codes)))


def has_a_way(context: Context, phrases: Sequence[Phrase]) -> bool:
    """Whether the clause says both where units are and where they go."""
    groups, spots, cues = whole(phrases)
    if any(spot.role in ("FROM", "VIA") for spot in spots) or (spots and any(group.homes for group in groups)):
        return True
    if len(spots) == 2 and context.turn.position.round and "BUY" not in cues and _are_there(context, phrases):
        return True  # whatever the verb, as in "the tanks in W4 come ashore in Portland"
    if cues & {"PLACE", "BUY", "BID"}:
        return False
    bare = [each for each in phrases if each not in ("DASH", "COLON", "GOES", "MOVE", "LAND")]
    in_a_row = any(is_spot and len(list(run)) > 1 for is_spot, run in groupby(bare, lambda x: isinstance(x, Spot)))
    leads = bool(spots_in(bare[:1])) and spots[0].role != "TO" and any(spot.role == "TO" for spot in spots)
    return in_a_row or leads


def _are_there(context: Context, phrases: Sequence[Phrase]) -> bool:
    """Whether all the units stand before the first place, and are there."""
    groups, (first, _), _ = whole(phrases)
    led = groups == groups_in(phrases[: phrases.index(first)]) and first.role == "AT" and not first.codes[1:]
    definite = bool(groups) and bool(groups[0].words & {"THE", "ALL", "BOTH"}) and "NEW" not in groups[0].words
    return led and definite and all(context.has(first.codes[0], group.kinds) for group in groups)


def placings(context: Context, phrases: Sequence[Phrase], cues: set[str]) -> list[Instruction]:
    if cues & {"EXCEPT", "CARRY"}:
        raise Unreadable(_NO_SITE)
    groups, spots, _ = whole(phrases)
    if "BUY" in cues and groups and not spots:
        return [Buy(party_of(groups))]
    found = [part for pair in pairs(phrases) for part in _shared_out(context, pair, cues)]
    if found[1:] and not found[-1].spots and all(map(is_laser, found[-1].groups)):  # "..., and the tower"
        found[-1], context.sure = found[-1]._replace(spots=found[-2].spots), False
    said: list[Instruction] = []
    for pair in found:
        if not (pair.groups and pair.spots):
            raise Incomplete(_NO_SITE)
        if pair.groups[1:] and any(group.number == SOME and "PLURAL" not in group.words for group in pair.groups):
            context.sure = False  # "armor and a helicopter"
            pair.groups[:] = [group._replace(number=group.number or 1) for group in pair.groups]
        party = party_of(pair.groups) if all(group.kinds for group in pair.groups) else _the_same(context, said)
        two_each = context.turn.power == USA and not context.turn.position.round and sum(n for _, n in party) == 2
        each = "EACH" in pair.cues or two_each or isinstance(next(filter(is_named, phrases)), Spot)
        context.sure &= not each or "EACH" in pair.cues or two_each or not pair.codes[1:]
        among = 1 if each or not all(group.kinds for group in pair.groups) else len(pair.codes)
        for code in pair.codes:
            for group in filter(is_laser, pair.groups):
                if group.number > len(pair.codes):
                    raise Unreadable("A city has at most one tower (rule 4.5).")
                said.append(Strike((code,)) if group.kinds == (LASER,) and context.turn.foes(code) else Tower(code))
            said += [Placing(party, code, "BID" in cues, among)] * bool(party)
    return said


def _shared_out(context: Context, pair: Pair, cues: set[str]) -> list[Pair]:
    """ "The tank and the mech in Dallas and Denver", where each territory takes one."""
    one_each = context.turn.power == USA and context.turn.position.round and "EACH" not in pair.cues
    if not (pair.codes[1:] and len(pair.groups) == len(pair.codes) and ("RESPECTIVELY" in cues or one_each)):
        return [pair]
    context.sure &= "RESPECTIVELY" in cues
    return [Pair([group], [Spot("TO", (code,))], set()) for group, code in zip(pair.groups, pair.codes, strict=True)]


def _the_same(context: Context, said: Sequence[Instruction]) -> Party:
    """What "them" or "the same" stands for."""
    for each in reversed([*context.latest, *said]):
        if isinstance(each, Buy | Placing):
            is_one_of_several = isinstance(each, Buy) and [Buy] * 2 == [*map(type, context.said[-2:])]
            return EVERYTHING if is_one_of_several else each.party
    raise Unreadable(_NO_SITE)
