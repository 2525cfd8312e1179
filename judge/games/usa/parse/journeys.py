"""Clauses that move units.

Each place is found to be an origin or a goal: by the word before it, or else by who has units there. Units then take
the origin and the goal that stand with them.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from judge.games.usa.parse.clauses import (
    SEPARATORS,
    Pair,
    groups_in,
    is_named,
    pairs,
    spots_in,
    whole,
)
from judge.games.usa.parse.context import Context, Incomplete, aircraft_in, is_laser, party_of
from judge.games.usa.parse.meaning import counted
from judge.games.usa.parse.statements import (
    ALL,
    HOME,
    HOMEWARD,
    SOME,
    TOWER,
    VERBS,
    Group,
    Instruction,
    Journey,
    Party,
    Phrase,
    Placing,
    Spot,
    Unreadable,
)
from judge.games.usa.rules.orders import Strike
from judge.games.usa.rules.units import KINDS

_NO_WAY = "Say where from and where to. The form is MOVE <units> <path> (rule 13.1)."
_ONE_GOAL = "A line moves these units to one territory. Use a line for each (rule 13.1)."


def journeys(context: Context, phrases: list[Phrase], cues: set[str]) -> list[Instruction]:
    phrases, carried = _taken_out(phrases, "CARRY")
    phrases, excepted = _taken_out(phrases, "EXCEPT")
    if any(group.kinds == (TOWER,) for group in groups_in(phrases)):
        raise Unreadable("A tower stays in its city, and does not fight (rule 4.5).")
    phrases = _with_roles(context, [each for each in phrases if each != "DASH"], cues)
    if not any(group.kinds for group in groups_in(phrases)):
        cues = cues | {"THEM"} if groups_in(phrases) else cues
        phrases = [each for each in phrases if not isinstance(each, Group)]
        origins = [at for at, each in enumerate(phrases) if isinstance(each, Spot) and each.role == "FROM"]
        if not origins:
            return _onward(context, spots_in(phrases), cues)
        if not cues & (VERBS | {"REGROUP"}):
            raise Incomplete("Say which units. The form is MOVE <units> <path> (rule 13.1).")
        context.sure &= origins == [0] and "ATTACK" in cues
        for at in reversed(origins):
            phrases.insert(at, Group(KINDS, ALL))
    froms = [at for at, each in enumerate(phrases) if isinstance(each, Spot) and each.role == "FROM"]
    if "ATTACK" in cues and len(froms) == 1 and not groups_in(phrases[: froms[0]]):
        homes = {code for group in groups_in(phrases) for code in group.homes or [""]}
        if homes.isdisjoint(["", *whole(phrases[froms[0] :][:1]).codes]):  # "Attack from W2, with the W4 bomber"
            context.sure = False
            phrases.insert(froms[0], Group(KINDS, ALL))
    if any("PLURAL" in group.words for group in groups_in(phrases)):  # "tanks from W1, infantry from W2"
        phrases = [_as_plural(context, each) for each in phrases]
    found = pairs(_with_ways(_with_homes(context, [each for each in phrases if not _is_stray_pronoun(each)])))
    homes = {code for pair in found for group in pair.groups for code in group.homes}
    if (
        "ATTACK" in cues
        and len(homes) == 1
        and {*whole(phrases).codes} <= homes
        and "DASH" not in cues
        and context.turn.foes(*homes)
    ):
        return []  # they fight where they stand
    said: list[Instruction] = []
    for pair in _with_goals(context, found, cues):
        said += _legs(context, pair, cues)
    spared = {code for group in excepted for code in group.homes}
    moves = [at for at, each in enumerate(said) if isinstance(each, Journey) and spared <= {each.origin}]
    if (carried or excepted) and len(moves) != 1:
        raise Unreadable("Use a line for each territory that these units come from (rule 13.2).")
    if carried or excepted:
        [move] = [each for each in said[moves[0] :][:1] if isinstance(each, Journey)]
        but = party_of([each._replace(kinds=each.kinds or groups_in(phrases)[-1].kinds) for each in excepted])
        said[moves[0]] = replace(move, carry=counted(party_of(carried)), but=but)
    return said


def _with_roles(context: Context, phrases: Sequence[Phrase], cues: set[str]) -> list[Phrase]:
    """With every place as FROM, VIA or TO."""
    tidy: list[Phrase] = []
    for at, each in enumerate(phrases):
        if isinstance(each, Spot):
            roles = [spot.role for spot in spots_in(list(filter(is_named, tidy))[-2:])]
            if each.role in ("", "AT"):
                each = each._replace(role="FROM" if _is_origin(context, tidy, each, phrases[at + 1 :], cues) else "TO")
            elif each.role == "TO" and roles == ["TO", "VIA"]:  # "to SEA via POR-EOR"
                each = each._replace(role="VIA")
            elif spots_in(phrases) == [each] and not context.has(each.codes[0]) and context.turn.foes(each.codes[0]):
                aims = each.role == "FROM" and "WITH" in cues  # "Drive them out of Dallas with ..."
                each, context.sure = each._replace(role="TO") if aims else each, context.sure and not aims
        tidy.append(each)
    return tidy


def _is_origin(context: Context, before: Sequence[Phrase], spot: Spot, after: Sequence[Phrase], cues: set[str]) -> bool:
    last, following = before[-1] if before else "", spots_in(after[:1])
    code, groups, others = spot.codes[0], groups_in([*before, *after]), spots_in([*before, *after])
    homeless = [group for group in groups if not group.homes and not is_laser(group)]
    if isinstance(last, Spot) or (groups and not homeless) or (following and following[0].role == "FROM"):
        return False
    if last == "ATTACK":
        return not groups_in(before) and [each.role for each in following] == ["TO"]
    if groups_in(before) and not groups_in(after) and not isinstance(last, Group):
        came = any(each.role == "FROM" for each in spots_in(before))
        if came or (last in VERBS and not any(context.is_there(code, group) for group in groups)):
            return False  # "The tank in W2 advances on Dallas by way of ..."
    if following and following[0].role != "AT":
        return True
    if not isinstance(last, Group):
        told = any(each.role == "FROM" for each in others)
        told |= bool(context.turn.foes(code)) and any(
            isinstance(group, Group)
            and isinstance(place, Spot)
            and not place.role
            and context.holds(place.codes[0], group)
            for group, place in pairwise(after)
        )  # "Dallas: 1 tank (Houston)"
        there = context.has(code) or any(context.is_there(code, group) for group in groups)
        return last != "LAND" and there and not told and any(each.role != "VIA" for each in others)
    if last not in homeless or ("AGAIN" in last.words and not spot.role and not spots_in(after)):
        return False  # as in "one takes Dallas, the other Denver"
    if "HOME" in cues and not others and spot.role == "AT" and context.is_there(code, last):
        return True  # "The helicopters over Dallas go back where they came from"
    if cues & {"LAND", "RETURN"}:
        return bool(spots_in(list(filter(is_named, after))[:1]))
    has_goal = any(each.role == "TO" for each in others) or ("ATTACK" in after and spots_in(after))
    return bool(context.has(code, last.kinds or KINDS) or has_goal)


def _with_homes(context: Context, phrases: Sequence[Phrase]) -> list[Phrase]:
    """With each origin given to the units before it that have none, or else to those after it."""
    tidy: list[Phrase] = []
    waiting: list[int] = []  # the groups that an origin after them would speak of
    home: tuple[str, ...] = ()  # the last one named
    leading = used = False  # whether it stood before its units, and has had any
    for at, each in enumerate(phrases):
        if isinstance(each, Spot) and each.role == "FROM":
            attached = isinstance(phrases[at - 1], Group) and "WITH" not in phrases[at + 1 : at + 2]
            if waiting and (attached or not leading):
                context.sure &= not (leading and waiting[2:])
                for index in waiting[-1:] if leading else waiting:
                    group = groups_in(tidy[index:])[0]
                    settled = "ASSUMED" in group.words and (
                        group.words.isdisjoint({"THE", "A", "NUMBER", "ALL", "BOTH"}) or "COMMA_AND" in tidy[index:]
                    )
                    if index == waiting[-1] or (not settled and _may_be_from(context, group, each.codes[0])):
                        tidy[index] = group._replace(homes=each.codes, words=group.words - {"ASSUMED"})
                leading = False
            elif leading and not used:
                raise Unreadable(f"Say which units come from {home[0]} (rule 13.2).")
            elif [group.homes for group in groups_in(tidy)[-1:]] != [each.codes]:
                leading, used = True, False
            another = any(spot.role == "FROM" for spot in spots_in(phrases[at + 1 :]))
            home, waiting = () if another and not leading else each.codes, []
            continue
        if isinstance(each, Group) and each.homes:
            home, waiting, used = home if leading else each.homes, [], used or each.homes == home
        elif isinstance(each, Group) and not is_laser(each):
            waiting.append(len(tidy))
            if leading or "AGAIN" in each.words or (home and all(context.holds(code, each) for code in home)):
                each, used = each._replace(homes=home, words=each.words | {"LED" if leading else "ASSUMED"}), True
        elif isinstance(each, Spot) and groups_in(phrases[at:]):
            waiting *= any(spot.role == "FROM" for spot in spots_in(phrases[at + 1 : at + 2]))
        tidy.append(each)
    if leading and not used:
        raise Incomplete(f"Say which units come from {home[0]} (rule 13.2).")
    return tidy


def _may_be_from(context: Context, group: Group, code: str) -> bool:
    """Not so the bomber in "the bomber and 3 inf from W5", if none is there."""
    if "NEW" in group.words and context.placed:
        return context.holds(code, group)
    elsewhere = bool(group.homes or "THE" in group.words) and not context.is_there(code, group)
    elsewhere |= "ALL" in group.words and group.number > context.count(code, group)
    context.sure &= not elsewhere
    return not elsewhere


def _with_goals(context: Context, found: list[Pair], cues: set[str]) -> list[Pair]:
    """Units that stand with no goal share the only one, as in "... to Portland, with 2 hel from W4"."""
    goals = [spot for pair in found for spot in pair.spots if spot.role == "TO"]
    if not goals and cues & HOMEWARD and "ATTACK" not in cues:
        return [pair._replace(spots=[Spot("TO", (HOME,))]) for pair in found]
    if found[1:] and not found[-1].groups and all(spot.role == "VIA" for spot in found[-1].spots):
        found[-2:] = [found[-2]._replace(spots=found[-2].spots + found[-1].spots)]
    aimed = [pair for pair in found if any(spot.role == "TO" for spot in pair.spots)]
    if not all(pair.groups for pair in found):
        raise Unreadable(_ONE_GOAL)
    if len(aimed) != len(found) and len(aimed) != 1:
        raise Incomplete(_NO_WAY)
    return [pair if pair in aimed else pair._replace(spots=[*pair.spots, goals[-1]]) for pair in found]


def _legs(context: Context, pair: Pair, cues: set[str]) -> list[Instruction]:
    """The journeys of units that share a goal."""
    *steps, ends = [spot.codes for spot in pair.spots if spot.role == "TO"]
    way = [code for codes in steps for code in codes]
    via = [code for spot in pair.spots if spot.role == "VIA" for code in spot.codes]
    said: list[Instruction] = [Strike(ends) for group in pair.groups if is_laser(group)]
    units = [part for group in pair.groups if not is_laser(group) for part in _by_home(context, group, pair.cues)]
    if sum(bool(group.homes[1:]) for group in pair.groups) > 1:
        units = _where_they_are(context, units)
    runs = [list(run) for _, run in groupby(units, lambda group: (group.homes, group.via, "NEW" in group.words))]
    if "RESPECTIVELY" in cues and len(ends) == len(units):
        trips = [([group], end) for group, end in zip(units, ends, strict=True)]
    elif ends[1:] and not ("EACH" in pair.cues and all(group.number > 0 for group in units)):
        raise Unreadable(_ONE_GOAL)
    else:
        trips = [(run, end) for end in ends for run in runs]
    for run, end in trips:
        party, origin = party_of(run), "".join(run[0].homes)
        flying = aircraft_in(party) == party and runs[1:]  # a way that is named for a mixed force is for its land units
        path = (*way, *run[0].via, *(() if flying else via), end)
        context.sure &= not ("THEN" in cues and "ATTACK" not in cues and end and not context.turn.is_clear(end))
        if path[1:] and path[-1] == origin and aircraft_in(party) == party and "MOVE" not in cues:  # there and back
            context.sure, path = False, path[:-1]
            said.append(Journey("RETURN", party, path[-1], (origin,)))
        loose = not cues & {"DASH", "ATTACK"}
        journey = Journey(_verb(context, cues, party), party, origin, path, new="NEW" in run[0].words, loose=loose)
        said.append(replace(journey, dashed="DASH" in cues))
    return said


def _by_home(context: Context, group: Group, cues: set[str]) -> list[Group]:
    """ "The tanks from Dallas and Denver" as a group for each."""
    if group.number == SOME and group.words & {"PLURAL", "LED"}:
        context.sure &= "PLURAL" in group.words and bool(group.homes)
        group = group._replace(number=ALL)
    if "ASSUMED" in group.words and "AGAIN" not in group.words:  # "the Dallas tank and a mech"
        context.sure &= sum(context.has(code, group.kinds) for code in context.turn.occupied()) < 2 or not (
            group.words & {"THE", "A", "NUMBER"}
        )
    if group.homes[1:] and group.number > 1 and "EACH" not in cues:  # "All 4 bombers from Dallas and Denver"
        there = {home: context.count(home, group) for home in group.homes}
        if sum(there.values()) == group.number:
            return [group._replace(homes=(home,), number=number) for home, number in there.items() if number]
    if group.homes[1:] and group.number > 0 and "EACH" not in cues:
        if group.number != len(group.homes) and not (group.number == 1 and "NUMBER" not in group.words):
            raise Unreadable(f"Say which units come from {group.homes[0]} and which from {group.homes[1]}.")
        group, context.sure = group._replace(number=1), False
    return [group._replace(homes=(home,)) for home in group.homes] or [group]


def _where_they_are(context: Context, units: list[Group]) -> list[Group]:
    """ "The tanks and helicopters from Dallas and Denver" needs each type in just one of them."""
    there = [group for group in units if not group.homes or context.is_there(group.homes[0], group)]
    same_kinds = {group.kinds for group in there} == {group.kinds for group in units}
    if there == units or not (same_kinds and {group.homes for group in there} == {group.homes for group in units}):
        return units
    context.sure = False
    return there


def _verb(context: Context, cues: set[str], party: Party) -> str:
    if "ATTACK" in cues:
        context.sure &= not cues & {"REGROUP", "LAND", "RETURN"}
        return "MOVE"
    if "REGROUP" in cues:
        return "RETURN" if cues & HOMEWARD and aircraft_in(party) else "REGROUP"
    return "RETURN" if cues & {"RETURN", "LAND"} else "BACK" if cues & {"BACK", "HOME", "RETREAT"} else "MOVE"


def _onward(context: Context, spots: Sequence[Spot], cues: set[str]) -> list[Instruction]:
    """A clause with no units speaks of the last ones named: "..., then land in Dallas"."""
    steps = tuple(code for spot in spots for code in spot.codes)
    last = [each for each in context.latest if isinstance(each, Journey | Placing)]
    if any(spot.codes[1:] for spot in spots) or not (steps or cues & HOMEWARD):
        raise Incomplete(_NO_WAY if not steps else _ONE_GOAL)
    if not (last and cues & {*SEPARATORS, "THEM", "REGROUP", *HOMEWARD}):
        near = filter(context.has, context.turn.board.territories[steps[0]].borders if steps else ())
        example = next((f", as in MOVE ALL {code}-{steps[0]}" for code in near), "")
        raise Incomplete(f"Say which units{example} (rule 13.2).")
    moves = [each for each in last if isinstance(each, Journey)]
    if not moves and not steps:
        raise Incomplete(_NO_WAY)
    if not moves:
        sites = [each for each in last if isinstance(each, Placing)]
        return [Journey(_verb(context, cues, each.party), each.party, each.at, steps, new=True) for each in sites]
    flights = [each for each in moves if aircraft_in(each.party)]
    if (
        flights
        and "ATTACK" not in cues
        and (cues & {"REGROUP", *HOMEWARD} or aircraft_in(moves[0].party) == moves[0].party)
    ):
        back = [Journey("RETURN", aircraft_in(each.party), each.steps[-1], steps or (HOME,)) for each in flights]
        return [each for at, each in enumerate(back) if each not in back[:at] or any(n > 0 for _, n in each.party)]
    passing = all(spot.role == "VIA" for spot in spots)
    if cues & {"REGROUP", *HOMEWARD} or (moves[1:] and not passing) or not _is_last_said(context, moves[-1]):
        raise Unreadable("Say which units. Only aircraft move again after an attack (rule 7.2).")
    context.said.pop()
    *way, end = moves[-1].steps
    return [replace(moves[-1], steps=(*way, *steps, end) if passing else (*way, end, *steps))]


def _is_last_said(context: Context, journey: Journey) -> bool:
    return any(each is journey for each in context.said[-1:])


def _with_ways(phrases: Sequence[Phrase]) -> list[Phrase]:
    """With each "via" that follows some units given to those from the same origin."""
    tidy: list[Phrase] = []
    for each in phrases:
        last = groups_in(list(filter(is_named, tidy))[-1:])
        if isinstance(each, Spot) and each.role == "VIA" and last:
            alike = [group for group in pairs(tidy)[-1].groups if group.homes == last[0].homes]
            tidy = [
                old._replace(via=old.via + each.codes) if isinstance(old, Group) and old in alike else old
                for old in tidy
            ]
        else:
            tidy.append(each)
    return tidy


def _as_plural(context: Context, phrase: Phrase) -> Phrase:
    if not isinstance(phrase, Group) or phrase.number != SOME or "PLURAL" in phrase.words or not phrase.kinds:
        return phrase
    context.sure = False
    return phrase._replace(words=phrase.words | {"PLURAL"})


def _is_stray_pronoun(phrase: Phrase) -> bool:
    return isinstance(phrase, Group) and not phrase.kinds


def _taken_out(phrases: list[Phrase], cue: str) -> tuple[list[Phrase], list[Group]]:
    """Less the units that follow a word such as CARRY, and those units."""
    if cue not in phrases:
        return phrases, []
    start = end = phrases.index(cue) + 1
    while groups_in(phrases[end : end + 1]) or (
        phrases[end : end + 1] == ["AND"] and groups_in(phrases[end + 1 : end + 2])
    ):
        end += 1
    rest = phrases[: start - 1] + phrases[end:]
    if start == end or cue in rest or not groups_in(rest):
        raise Unreadable("Say just which units go. The form is MOVE <units> <path> [CARRY <units>] (rule 13.1).")
    return rest, groups_in(phrases[start:end])
