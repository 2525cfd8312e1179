"""What a sentence's phrases come to, in the position (13.2).

Each clause is found to strike, stay, place or move. A reading that is likely but not certain is marked as not `sure`,
so that GO waits until the player has seen it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from judge.games.usa.parse.clauses import (
    clauses,
    cues_in,
    groups_in,
    pairs,
    spots_in,
    whole,
)
from judge.games.usa.parse.context import Context, Incomplete, is_laser, party_of
from judge.games.usa.parse.journeys import journeys
from judge.games.usa.parse.overflow import cut_at_the_rest, second_landings
from judge.games.usa.parse.placements import has_a_way, is_placing, placings
from judge.games.usa.parse.references import with_antecedents, with_kinds, with_lists, with_subjects, with_targets
from judge.games.usa.parse.statements import (
    ALL,
    EVERYTHING,
    LASER,
    MOVING,
    SOME,
    VERBS,
    Buy,
    Group,
    Instruction,
    Journey,
    Phrase,
    Placing,
    Sentence,
    Spot,
    Stay,
    Unreadable,
)
from judge.games.usa.rules.orders import AutoPlace, AutoStrike, Strike
from judge.games.usa.rules.units import AIRCRAFT, KINDS

_JOINING = frozenset({"JOIN", "ALSO", "ATTACK", "WITH", "THERE"})


def read(context: Context, sentence: Sentence, replaced: Sequence[Instruction] = ()) -> list[Instruction]:
    """What a sentence with "instead" leaves out is taken from the orders that it has `replaced`."""
    context.replaced = [each for each in replaced if isinstance(each, Journey | Placing)]
    start, label = len(context.said), cues_in(sentence.label)
    if context.regrouping:
        label = {"REGROUP"}
    context.latest = [*context.replaced] or context.latest
    queue, context.sure = clauses(sentence.phrases)
    queue = [part for clause in queue for part in cut_at_the_rest(clause)]
    groups, _, _ = said = whole(sentence.phrases)
    if len(context.replaced) == len(said.codes) == 1 and not groups and said.codes[0] in context.turn.board.territories:
        [old], [code] = context.replaced, said.codes  # "I meant Seattle, not Portland"
        context.note([replace(old, at=code) if isinstance(old, Placing) else replace(old, steps=(code,))])
        return context.latest
    while queue:
        clause = queue.pop(0)
        if clause[:1] == ["STOP"]:
            clause, label = clause[1:], cues_in(sentence.label) | label & {"REGROUP"}
        try:
            found = second_landings(context, clause) or _clause(context, clause, label)
        except Incomplete:
            if not (spots_in(clause) or any(group.kinds for group in groups_in(clause))) and Stay in map(
                type, context.said[start:]
            ):
                continue  # "... stay and take the city"
            joins = "JOIN" in clause and _understood(context, clause, sentence.label, True)
            if queue and queue[0][0] != "STOP" and not joins:
                queue[0][:0] = clause
                continue
            if not (more := _understood(context, clause, sentence.label, len(context.said) > start)):
                raise
            found = _clause(context, [*more, "WITH", *clause], label)
        context.note(found if "ALL" in _words(clause) else _from_their_battle(found, context.said[start:]))
        if cues := cues_in(clause) & (VERBS | {"REGROUP"}):  # "Afterwards move ..., and fly ..."
            label = cues & {"REGROUP"} or label
    return context.said[start:]


def _words(clause: Sequence[Phrase]) -> set[str]:
    return {word for group in groups_in(clause) for word in group.words}


def _from_their_battle(found: list[Instruction], before: Sequence[Instruction]) -> list[Instruction]:
    """In "... attack Dallas, then the helicopters return", they are just those of that attack."""
    tidy = []
    for each in found:
        if isinstance(each, Journey) and each.verb == "RETURN" and not each.origin:
            kinds = dict(each.party).keys()
            moves = [move for move in before if isinstance(move, Journey) and move.verb == "MOVE"]
            ends = {move.steps[-1] for move in moves if kinds & dict(move.party).keys()}
            each = replace(each, origin=ends.pop()) if len(ends) == 1 and not kinds - {*AIRCRAFT} else each
        tidy.append(each)
    return tidy


def _understood(context: Context, clause: list[Phrase], label: Sequence[Phrase], goes_on: bool) -> list[Phrase]:
    """The place that a clause leaves out: that of its label, or of the attack that it joins."""
    if spots_in(label):
        return list(label)
    if context.replaced:
        old = context.replaced[0]
        return ["PLACE", Spot("AT", (old.at,))] if isinstance(old, Placing) else [Spot("TO", old.steps[-1:])]
    ends = [each.steps[-1] for each in context.said if isinstance(each, Journey) and each.verb == "MOVE"]
    ends += [each.at for each in context.latest if isinstance(each, Stay) and goes_on]  # "... stays, send 2 to help"
    targets = [end for end in ends if not context.turn.is_clear(end)]
    if not (targets and groups_in(clause) and (cues_in(clause) & _JOINING or clause[0] == "AND")):
        return []
    context.sure &= goes_on or len(set(targets)) == 1
    return [Spot("TO", (targets[-1],))]


def _clause(context: Context, phrases: list[Phrase], label: set[str]) -> list[Instruction]:
    phrases = with_antecedents(
        context, with_kinds(context, with_lists(context, with_subjects(with_targets(context, phrases))))
    )
    bought = Buy in map(type, context.latest)
    if bought and spots_in(phrases) and not groups_in(phrases) and cues_in(phrases) & {"PLACE", "LAND", "GOES"}:
        phrases = [
            "PLACE",
            Group((), SOME, words=frozenset({"THEM"})),
            *spots_in(phrases),
        ]  # "Buy 2 tanks, to be placed in W2"
    groups, spots, cues = whole(phrases)
    if not cues & VERBS:
        cues |= label & VERBS
    cues |= label & {"REGROUP"} if "ATTACK" not in cues else set()
    units = [group for group in groups if not is_laser(group)]
    if "AUTO" in cues and not spots:
        flying = any(group.kinds and set(group.kinds) <= set(AIRCRAFT) for group in units)
        spoken_of = not any(group.kinds for group in groups) and Journey in map(type, context.latest)
        if cues & MOVING and (flying or spoken_of):
            return []  # the judge lands them anyway
        lasers = "STRIKE" in cues or any(group.kinds == (LASER,) for group in groups)
        return [*[AutoPlace()] * bool(units or not lasers), *[AutoStrike()] * lasers]
    if not units and ("STRIKE" in cues or (groups and groups[0].kinds == (LASER,) and not cues & {"PLACE", "BUY"})):
        if cues & {"STAY", "LEAVE"} and not spots:  # "Keep the laser on it"
            return []
        new = any("NEW" in group.words for group in groups) or "GOES" in cues or not context.turn.position.round
        new |= "GETS" in cues and context.turn.position.hand.tower
        new &= "STRIKE" not in cues and not any(map(context.turn.foes, whole(phrases).codes))
        return placings(context, phrases, cues) if new else [_strike(context, phrases)]
    if "STRIKE" in cues:
        cues, phrases = cues | {"ATTACK"}, ["ATTACK" if each == "STRIKE" else each for each in phrases]
    if "STAY" in cues and not (
        spots or any(group.kinds[:1] and not group.kinds[1:] for group in groups) or context.turn.position.round
    ):
        return []  # "The rest stays"
    if cues & {"STAY", "LEAVE"} and context.turn.position.round and _is_stay(context, phrases):
        return _stays(context, phrases)
    context.sure &= not (cues & {"STAY", "LEAVE"} and context.turn.position.round)
    if is_placing(context, phrases, cues):
        return placings(context, phrases, cues)
    return journeys(context, phrases, cues)


def _strike(context: Context, phrases: Sequence[Phrase]) -> Strike:
    groups, spots, _ = whole(phrases)
    towers = [spot for spot, then in pairwise(phrases) if groups_in([then]) and [spot] != spots[-1:]]
    aimed = [spot for spot in spots if context.turn.foes(spot.codes[0]) or not (spot.role == "FROM" or spot in towers)]
    if not (codes := whole(aimed or spots).codes):
        raise Incomplete("Say where. The form is STRIKE <territory> ... (rule 13.1).")
    if sum(2 if "BOTH" in each.words else each.number * ("NUMBER" in each.words) for each in groups) > len(codes):
        raise Unreadable("Name one territory for each strike: none can be struck twice in a turn (rule 5.6).")
    return Strike(tuple(codes))


def _is_stay(context: Context, phrases: Sequence[Phrase]) -> bool:
    """Not so "Hold Dallas with the tank from Houston"."""
    groups, spots, cues = whole(phrases)
    codes = {*whole(phrases).codes, *(code for group in groups for code in group.homes)}
    brought = "WITH" in cues and not all(context.has(code, group.kinds) for code in codes for group in groups)
    verbs = [each for each in phrases if each in VERBS]
    remains = verbs[:1] == ["STAY"] or (verbs[:1] == ["LEAVE"] and [spot.role for spot in spots] == ["AT"])
    to_fight = remains and len(codes) == 1 and context.has(*codes)  # "... stay in Dallas to take it"
    return not (
        brought
        or (cues & MOVING and not to_fight)
        or any(spot.role in ("TO", "VIA") for spot in spots)
        or (has_a_way(context, phrases) and len(codes) > len(groups))
    )


def _stays(context: Context, phrases: Sequence[Phrase]) -> list[Instruction]:
    groups, spots, _ = whole(phrases)
    origins = [each.origin for each in context.latest if isinstance(each, Journey)]
    stays: list[Instruction] = []
    for pair in pairs(phrases):
        for group in pair.groups or [Group(KINDS, ALL)]:
            there = [code for code in origins[-1:] if group.kinds != KINDS and context.has(code, group.kinds)]
            if group.words == {"THEM"}:  # which units, only the words before it can tell
                continue
            party = EVERYTHING if group.words & {"REST", "OTHER", "THEM"} else party_of([group])
            stays += [Stay(party, code) for code in group.homes or pair.codes or there]
    return stays if groups or spots else []
