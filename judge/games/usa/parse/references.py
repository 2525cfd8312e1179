"""Making a clause's phrases definite: its zones, its lists, and words such as "another" that refer back."""

from collections.abc import Sequence

from judge.core.words import join
from judge.games.usa.parse.clauses import (
    SEPARATORS,
    cues_in,
    groups_in,
    is_named,
    pairs,
    spots_in,
    whole,
)
from judge.games.usa.parse.context import Context, Incomplete, is_laser
from judge.games.usa.parse.meaning import KIND_TERMINALS
from judge.games.usa.parse.statements import (
    ALL,
    HOMEWARD,
    LASER,
    SOME,
    VERBS,
    Buy,
    Group,
    Journey,
    Phrase,
    Placing,
    Spot,
    Stay,
    Unreadable,
)
from judge.games.usa.rules.board import USA
from judge.games.usa.rules.orders import Strike
from judge.games.usa.rules.units import AIRCRAFT, KINDS


def with_targets(context: Context, phrases: Sequence[Phrase]) -> list[Phrase]:
    """With zones by their codes, and without the units that are only the target of an attack."""
    phrases = [_resolved(context, each) if isinstance(each, Spot) else _with_zones(context, each) for each in phrases]
    phrases = [each for at, each in enumerate(phrases) if not _describes_a_zone(context, phrases, at)]
    tidy: list[Phrase] = []
    for at, each in enumerate(phrases):
        if isinstance(each, Group) and not is_laser(each):
            apart = Spot("", each.homes)
            if _is_target(context, phrases, at, each):
                tidy += [apart] * bool(each.homes)
                continue
            bare = each.homes and each.words <= {"TERRITORY", "PLURAL", *KIND_TERMINALS}
            if bare and not context.has(each.homes[0], each.kinds) and not spots_in(phrases) and "STAY" not in phrases:
                tidy.append(apart)  # "PLACE W1 inf"
                each = each._replace(homes=(), number=1 if each.kinds[0].upper() in each.words else SOME)
        tidy.append(each)
    return tidy


def _with_zones(context: Context, phrase: Phrase) -> Phrase:
    if not isinstance(phrase, Group):
        return phrase
    return phrase._replace(homes=_resolved(context, Spot("", phrase.homes)).codes)


def _describes_a_zone(context: Context, phrases: Sequence[Phrase], at: int) -> bool:
    """As in "off Los Angeles (W6)", or "place 2 inf in W2 for Portland"."""
    spot, named = phrases[at], list(filter(is_named, phrases[:at]))[-1:]
    zone = next((each.codes[-1] for each in spots_in(named)), "")
    if not (isinstance(spot, Spot) and zone in context.turn.board.zones.get(context.turn.power, ())):
        return False
    cues = cues_in(phrases)
    places = (not context.turn.position.round or phrases[0] == "PLACE") and not cues & {"DASH", "MOVE", "FROM"}
    beside = spot.codes[0] in context.turn.board.territories[zone].borders and not context.turn.is_base(spot.codes[0])
    repeats = spot.codes == (zone,) and "AT" in (spot.role, spots_in(named)[0].role)
    return repeats or bool(places and beside and spot.role in ("AT", "TO") and spots_in(named)[0].role != "FROM")


def _is_target(context: Context, phrases: Sequence[Phrase], at: int, group: Group) -> bool:
    """As in "attack the 2 infantry in Portland with ...", or "Portland (2 inf): ..."."""
    before, after = phrases[:at], phrases[at + 1 :]
    places = [spot for spot in spots_in(after[:1]) if spot.role == "AT"]
    if after[:1] in (["COLON"], ["WITH"], ["FROM"]) or not after:
        places += spots_in(before[-1:])
    code = next(iter(group.homes or [code for spot in places for code in spot.codes]), None)
    if not (code and context.turn.foes(code)):
        return False
    if groups_in(before) and _is_object(context, before, group, code):
        return True
    others = groups_in([*before, *after])
    lead = next((each for each in before if each == "STRIKE" or isinstance(each, Group)), None)
    lasers = isinstance(lead, Group) and is_laser(lead) and not cues_in(phrases) & {"PLACE", "BUY", "GOES", "GETS"}
    aimed = "ATTACK" in before or ("THE" in group.words and lead != "STRIKE" and LASER in getattr(lead, "kinds", ()))
    listed = (lead == "STRIKE" and (before[-1] in SEPARATORS or "THE" in group.words)) or (lasers and aimed)
    if (
        listed and context.turn.power == USA and (group.homes or after) and "WITH" not in phrases
    ):  # "Zap A, B and the tank in C"
        return not context.is_there(code, group)
    if "STRIKE" in before[-1:] or any(map(is_laser, others)):
        listed = all(
            spot in places or (not spot.role and context.turn.foes(spot.codes[0])) for spot in spots_in(phrases)
        )
        return (
            all(map(is_laser, others)) and listed and bool(places or not spots_in(phrases)) and "PLACE" not in phrases
        )
    own = context.is_there(code, group)
    attacked = bool(cues_in(phrases) & {"ATTACK", "STRIKE"} or "TO" in before[-2:]) and "WITH" not in before[-1:]
    return bool(others) and attacked and (not own or ("ATTACK" in before[-1:] and "WITH" in after))


def _is_object(context: Context, before: Sequence[Phrase], group: Group, code: str) -> bool:
    """Whether these are friends who are helped, or can only be enemies, whatever the verb was."""
    if context.is_there(code, group):
        return before[-1] == "JOIN"
    moving = any(spot.role == "FROM" or context.has(spot.codes[0]) for spot in spots_in(before))
    moving |= any(each.homes for each in groups_in(before))
    enemy = any(unit.kind in group.kinds for unit in context.turn.foes(code))
    return enemy and moving and "THE" in group.words and before[-1] not in SEPARATORS


def _resolved(context: Context, spot: Spot) -> Spot:
    board, zones = context.turn.board, context.turn.board.zones.get(context.turn.power, ())
    codes = [context.turn.power[0] + code if code.isdecimal() else code for code in spot.codes]
    if wrong := [code for code in codes if code not in board.territories]:
        raise Unreadable(f"There is no zone {wrong[0]}. Name a zone as in W1 (rule 1.2).")
    if spot.role != "OPPOSITE":
        return Spot(spot.role, tuple(codes))
    facing = [[zone for zone in zones if zone in board.territories[code].borders] for code in codes]
    if len(facing[0]) != 1 or facing[1:]:
        raise Unreadable(f"Say which: {join(facing[0] or board.territories[codes[0]].borders, 'or')} (rule 13.2).")
    return Spot("AT", (facing[0][0],))


def with_subjects(phrases: Sequence[Phrase]) -> list[Phrase]:
    """With the units named again in "the planes go from Dallas to S5 and from Houston to S6"."""
    tidy: list[Phrase] = []
    for at, each in enumerate(phrases):
        tidy.append(each)
        roles = [sorted(spot.role for spot in spots_in(part)) for part in (phrases[:at], phrases[at:])]
        if each in SEPARATORS and roles == [["FROM", "TO"]] * 2 and not groups_in(phrases[at:]):
            tidy += groups_in(phrases[:at])
    return tidy


def with_lists(context: Context, phrases: Sequence[Phrase]) -> list[Phrase]:
    """With "in Dallas, Denver and Miami" as one phrase."""
    tidy: list[Phrase] = []
    for at, each in enumerate(phrases):
        last = tidy[-2] if tidy[1:] and tidy[-1] in SEPARATORS[:2] else None
        if isinstance(each, Spot) and isinstance(last, Spot) and each.role in ("", last.role):
            ahead = phrases[at + 1 : at + 3]
            sets_out = last.role == "TO" and any(spot.role == "TO" for spot in spots_in(ahead[:1]))
            leads = ahead[:1] in (["WITH"], ["COLON"]) and groups_in(ahead) and groups_in(tidy)
            if not (sets_out or leads):
                tidy[-2:] = [Spot(last.role, last.codes + each.codes)]
                continue
        tidy.append(each)
    return tidy


def with_kinds(context: Context, phrases: Sequence[Phrase]) -> list[Phrase]:
    """With the type of unit that "another" or "the rest" leaves out, and the number in "one each"."""
    tidy: list[Phrase] = []
    for at, each in enumerate(phrases):
        ahead = phrases[at + 1 :]
        if isinstance(each, Group) and each.words == {"AIRCRAFT"} and ahead[:1] == ["COLON"] and groups_in(ahead):
            continue  # "Air: ..."
        heads = isinstance(each, Group) and each.kinds == KINDS and not each.homes and each.words & {"NEW", "NUMBER"}
        if heads and spots_in(ahead[:1]) and ahead[1:2] == ["COLON"] and groups_in(ahead):
            continue  # "New units in W2: ..."
        if isinstance(each, Group) and each.kinds == KINDS and "BOTH" in each.words:
            context.sure = False  # ALL may take a third, which has just been placed
        if isinstance(each, Group) and each.kinds == AIRCRAFT and each.words & {"ALL", "THE", "BOTH"}:
            context.sure &= each.number < 1
            each = each._replace(number=ALL)  # "those four aircraft"
        if isinstance(each, Group) and each.kinds in ((), KINDS):
            each = _by_number(context, each, ahead)
        if not isinstance(each, Group) or each.kinds not in ((), KINDS):
            tidy.append(each)
            continue
        before, run = groups_in(tidy), pairs(tidy)[-1].groups
        adjacent = bool(groups_in(tidy[-1:]))
        shared = "EACH" in [*tidy[-1:], *ahead[:1]] and not (spots_in(ahead) and spots_in(tidy))
        if each.kinds and each.words & {"ALL", "THE"}:
            tidy += [] if ahead[:1] == ["COLON"] and groups_in(ahead) else [each._replace(number=ALL)]
        elif each.kinds:  # not "3 units: 3 infantry", nor "as a garrison"
            tidy += [] if (ahead[:1] == ["COLON"] and groups_in(ahead)) or "A" in each.words else [each]
        elif each.words == {"BOTH"} and spots_in(tidy[-1:]) and groups_in(ahead):
            tidy.append("EACH")
        elif each.words in ({"BOTH"}, {"ALL"}) and before and is_named(tidy[-1]) and cues_in(ahead[:1]) & VERBS:
            continue  # "the mechs in Dallas and Denver both go"
        elif not before and each.number > 0 and (kinds := _sole_kind(context, phrases)):
            tidy.append(each._replace(kinds=kinds))
        elif each.number > 0 and run and (shared or (adjacent and "NUMBER" not in run[-1].words)):
            uncounted = [group for group in run if shared and "NUMBER" not in group.words] or run[-1:]
            tidy = [_numbered(old, each.number) if old in uncounted else old for old in tidy]
        elif each.words in ({"THEM"}, {"THE", "REST"}) and before and tidy[-1] in ("JOIN", "WITH", "ATTACK"):
            tidy += ["JOIN"] * (tidy[-1] == "WITH")  # "... supports them", and not more units
        elif not before and each.words & {"BOTH", "ALL"} and cues_in(ahead) & HOMEWARD and not spots_in(ahead)[1:]:
            tidy.append(Group((), SOME, words=frozenset({"THEM"})) if context.flown and not each.kinds else each)
        elif "THEM" in each.words and each.number < 1:
            tidy += (
                [] if before and not (spots_in(ahead) and spots_in(tidy)) else run if spots_in(tidy) and run else [each]
            )
        elif (each.number == ALL and "BOTH" not in each.words) or "AUTO" in phrases:
            again = {"AGAIN"} if "REST" in each.words and before else set()
            context.sure &= adjacent or not again  # "2 inf to Portland and the rest to W1": of what?
            if adjacent and each.words == {"ALL"} and before[-1].number == SOME:  # "choppers all in W3"
                tidy[-1] = _numbered(tidy[-1], ALL)
            tidy += [] if adjacent else [each._replace(kinds=KINDS, words=each.words | again)]
        elif not before and any(group.kinds for group in groups_in(ahead)):  # "from two sides: ..."
            context.sure = False
        elif "STRIKE" in phrases and not before:
            tidy.append(each._replace(kinds=(LASER,)))
        elif each.number > 0 and run and run[-1].number < 1 and not pairs(tidy)[-1].spots and spots_in(ahead[:1]):
            tidy = [
                _numbered(old, each.number) if old is run[-1] else old for old in tidy
            ]  # "The tanks split, 2 to ..."
        else:
            tidy.append(_like_the_last(context, each, before))
    return tidy


def _by_number(context: Context, group: Group, ahead: Sequence[Phrase]) -> Group:
    """Units of no named type, as in "the four in W4" or "2 troops", with the type that their number points to."""
    number = 1 if "ONE" in group.words and group.number < 1 else group.number
    homes = group.homes or [spot.codes[0] for spot in spots_in(ahead[:1]) if spot.role in ("AT", "FROM")]
    stack = context.stack(homes[0]) if homes else []
    if number < 1 or ahead[:1] == ["COLON"]:
        return group
    if stack and ("ALL" in group.words or ("THE" in group.words and group.words.isdisjoint({"OF", "OTHER"}))):
        if number == len(stack):
            return group._replace(kinds=KINDS, number=ALL, words=group.words | {"ALL"})
        if len(kinds := {kind for kind in stack if stack.count(kind) == number}) == 1 and number > 1:
            context.sure = False
            return group._replace(kinds=tuple(kinds))
    if "SOLDIERS" in group.words and "ALL" not in group.words:
        context.sure = False
        return group._replace(kinds=("inf",), number=number)
    if group.kinds and "OF" in group.words and "ALL" not in group.words:  # "2 of the units", which is not all of them
        return group._replace(words=group.words - {"THE", "ALL"})
    return group


def with_antecedents(context: Context, phrases: list[Phrase]) -> list[Phrase]:
    """With the home or the number that "the tank there", "the rest" or "instead" takes from what was said before."""
    groups = groups_in(phrases)
    if groups[1:] and all("AGAIN" in group.words for group in groups[1:]):  # "The W4 mechs: one to ..., one to ..."
        head = phrases[: phrases.index(groups[1])]
        leads = "COLON" in head or (groups[0].number < 1 and not spots_in(head) and groups[1].number > 0)
        if leads and all(spot.role in ("AT", "FROM") for spot in spots_in(head)):
            homes = groups[0].homes or tuple(whole(head).codes)
            return [*sorted(cues_in(head)), *[Spot("FROM", homes)] * bool(homes), *phrases[len(head) :]]
    latest = [
        each.at if isinstance(each, Stay | Placing) else each.origin
        for each in context.latest
        if isinstance(each, Stay | Placing | Journey)
    ]
    tidy = list(phrases)
    for at, group in enumerate(phrases):
        if (
            not isinstance(group, Group)
            or group.homes
            or (spots_in(phrases[at + 1 : at + 2]) and spots_in(phrases)[1:])
        ):
            continue
        stayed = "REST" in group.words and any(isinstance(each, Stay) for each in context.latest)
        if stayed or (phrases[at + 1 : at + 2] == ["THERE"] and spots_in(phrases)):
            there = [code for code in (*whole(phrases[:at]).codes, *latest) if context.has(code, group.kinds)]
            tidy[at] = group._replace(homes=tuple(there[:1]))
        for old in (old for old in context.replaced if group.kinds[:1] and group.kinds[0] in dict(old.party)):
            if isinstance(old, Journey) and old.origin and not any(spot.role == "FROM" for spot in spots_in(phrases)):
                group = tidy[at] = group._replace(homes=(old.origin,))
            if group.number < 1 and "ALL" not in group.words and not group.kinds[1:]:
                tidy[at] = group._replace(number=dict(old.party)[group.kinds[0]])
    return tidy


def _like_the_last(context: Context, group: Group, before: Sequence[Group]) -> Group:
    if before:
        return group._replace(kinds=before[-1].kinds, words=group.words | {"AGAIN"})
    if any(isinstance(each, Strike) for each in context.latest):
        return group._replace(kinds=(LASER,))
    last = [each for each in context.latest if isinstance(each, Journey | Placing | Buy | Stay)][-1:]
    if not last or last[0].party[1:]:
        raise Incomplete("Say which type of unit, as in 2 inf (rule 13.2).")
    if isinstance(last[0], Stay):
        return group._replace(kinds=(last[0].party[0].kind,), homes=(last[0].at,))
    homes = (last[0].origin,) if isinstance(last[0], Journey) and last[0].origin else ()
    context.sure = False
    return group._replace(kinds=(last[0].party[0].kind,), homes=homes)


def _sole_kind(context: Context, phrases: Sequence[Phrase]) -> tuple[str, ...]:
    """The type in "leave one in Portland", if there is no other."""
    codes = whole(phrases).codes if cues_in(phrases) & {"LEAVE", "STAY"} else []
    kinds = tuple({kind for code, kind in context.held if [code] == codes})
    return () if kinds[1:] else kinds


def _numbered(phrase: Phrase, number: int) -> Phrase:
    return phrase._replace(number=number) if isinstance(phrase, Group) else phrase
