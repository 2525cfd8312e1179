"""Tell orders from talk, with no look at the position.

A line is cut into sentences at ";" and ".", and those into clauses at "," and "and". A clause that does not parse is a
flaw if it starts as an order does, and otherwise talk. A flaw costs no other order. Talk in a sentence puts the whole
sentence in doubt, for it may be "I thought of ..." or "..., but only if".
"""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from judge.games.diplomacy.parse.drafts import Draft, Flaw, Verb, drafts_of
from judge.games.diplomacy.parse.grammar import parse, parse_run
from judge.games.diplomacy.parse.names import EVERYDAY, Fit, word_set
from judge.games.diplomacy.parse.rewording import reworded
from judge.games.diplomacy.parse.scanner import ACTIONS, HEDGES, KINDS, LISTS, UNIT_PARTS, VERBS, Token, repeats

LONGEST_CLAUSE = 200  # tokens

Row: TypeAlias = list[Token]


class Talk(NamedTuple):
    holds_order: bool = False  # so the sender should hear that it was not obeyed


Said: TypeAlias = Draft | Flaw | Talk

_OR = Token("OR", ",")
_KIND = (("ARMY",), ("FLEET",))
_GREETINGS = frozenset({"hi", "hello", "ok", "okay", "sorry", "cheers", "then", "so", "now", "oops", "ps", "finally"})
_SPEAKERS = frozenset({"i", "we", "i'll", "we'll"})
# After one of these, what went before is the subject of a sentence: "A Par - Bur would be a mistake".
_PREDICATES = word_set("""
    is isn't was wasn't are were would wouldn't will won't could couldn't can can't cannot might may should
    shouldn't must has had have does doesn't did didn't seems seemed looks looked sounds failed fails bounced
    bounces worked works succeeded means gives leaves needs
""")
_SHAPE_OF_AN_ORDER = (
    "This is not a whole order. Name the unit, and then H to hold, a dash and a province to move, or S or C and "
    "another unit's order to support or convoy it. Put a comment in brackets, or after //."
)


def sentences(row: Row, carried: Row) -> tuple[list[Said], Row]:
    """What a line's tokens say. `carried` is the verb of a list that this line may continue; the same is returned."""
    said: list[Said] = []
    for is_stop, group in groupby(row, lambda token: token.type == "STOP"):
        if not is_stop:
            clauses, carried = _clauses(list(group), carried)
            said += _sentence(clauses)
    return said, carried if all(not isinstance(each, Talk) for each in said) else []


def _types(row: Row) -> tuple[str, ...]:
    return tuple([token.type for token in row])


def _split(row: Row) -> list[tuple[str, Row]]:
    """Each clause, with the kind of break before it. Marks that only decorate an order are dropped."""
    parts: list[tuple[str, Row]] = [("", [])]
    for token, following in zip(row, (*_types(row)[1:], ""), strict=True):
        clause = parts[-1][1]
        bare = bool(clause) and UNIT_PARTS.issuperset(_types(clause[-4:])) and len(clause) < 5
        bare = bare and (len(parts) == 1 or clause[0].type in KINDS)  # A Par, hold
        if token.type in ("COMMA", "AND"):
            if following not in ("VIA", "VIA_CONVOY", "COAST", "OR") and not (bare and following in VERBS):
                parts.append((token.type, []))
        elif token.type == "DASH" and (following in ACTIONS or not clause):
            continue  # A Par - holds
        elif (token.type == "TO" and following in ACTIONS) or (token.type == "POWER" and _types(clause[-1:]) in _KIND):
            continue  # A Mar to support A German Mun
        elif token.text.lower() in _GREETINGS and (not clause or not following):
            continue
        elif token.type == "NUMBER" and following in KINDS and _types(clause) in (("BUILD",), ("DISBAND",)):
            continue  # Build 2 armies in Paris and Brest
        elif token.type == "NUMBER" and following in KINDS and _holds_order(clause):
            parts.append(("COMMA", []))  # 1) A Par - Bur 2) A Mar - Pie
        elif token.type == "BUILD" and following in LISTS and not clause:
            continue  # Build HSC Belgica
        elif not following and _types(clause[-2:]) == ("PLACE", "HOLD") and repeats(clause[-2], [token]):
            continue  # Paris stays in Paris
        elif token.type in KINDS and following not in ("PLACE", "COAST_OF", "POWER", "WORD"):
            _put_kind_first(clause, token)
        elif token.type != "COLON":
            clause.append(token)
    return [part for part in parts if part[1]]


def _put_kind_first(clause: Row, kind: Token) -> None:
    """As in "Paris army to Burgundy", "Build Brest (F)" and "Brest: build a fleet"."""
    ends = (("PLACE", "COAST", "BUILD"), ("PLACE", "BUILD"), ("PLACE", "COAST"), ("PLACE",))
    site = next((len(end) for end in ends if _types(clause[-len(end) :]) == end), 0)
    typed = len(clause) > site and clause[-site - 1].type in KINDS
    clause.insert(len(clause) - (0 if typed else site), kind)


def _list_verb(clause: Row) -> Row:
    types = _types(clause[:2])
    of_homes = types in (("DESTROY", "HSC"), ("DISBAND", "HSC"))
    if of_homes or (types[0] == "BUILD" and clause[:2][-1].text.lower() in ("armies", "fleets")):
        return clause[:2]
    return clause[:1] if types[0] in LISTS or types[0] in ("BUILD", "DISBAND", "R", "HOLD") else []


def _clauses(row: Row, carried: Row) -> tuple[list[Row], Row]:
    """Give each clause the words that it shares with its neighbours: "Build A Par, F Bre", "Par and Mar hold"."""
    clauses: list[Row] = []
    idle = 0  # how many of the last clauses are units with no verb
    for joint, clause in _split(row):
        clause = clause if len(clause) > LONGEST_CLAUSE else reworded(clause)
        types = _types(clause)
        before = set(_types(clauses[-1])) if clauses and len(clauses[-1]) < LONGEST_CLAUSE else set()
        only_units = UNIT_PARTS.issuperset(types)
        if only_units and carried:
            clauses.append([each for each in carried if each.type not in KINDS or types[0] not in KINDS] + clause)
        elif types in (("PLACE",), ("PLACE", "COAST"), ("DISBAND",)) and before & {"DASH", "TO", "R", "RETREAT"}:
            clauses[-1] += clause if "VIA" in before else [_OR, *clause]
        elif only_units:
            clauses.append(clause)
            idle += 1
        else:
            start = next(at for at, each in enumerate(types) if each not in UNIT_PARTS)
            shared = ("HOLD", "DISBAND", "SUPPORT", "CONVOY") if joint == "AND" else ("HOLD", "DISBAND")
            declared = start == len(clause) - 1 and clause[start].is_term  # Belgica and Lutetia as BSCs
            declared = declared and all(unit[0].type == "PLACE" for unit in clauses[-idle:])
            if idle and start and (types[start] in shared or declared) and len(clause) < 12:
                clauses[-idle:] = [unit + clause[start:] for unit in clauses[-idle:]]
            if clause[0].text == "+" and not VERBS.isdisjoint(types[1:]):
                clause = clause[1:]  # a list mark
            clauses.append(clause)
            idle, carried = 0, _list_verb(clause)
    return clauses, carried


def _sentence(clauses: list[Row]) -> list[Said]:
    if len(clauses) > 1 and all(_types(clause) in (("PLACE",), ("PLACE", "COAST")) for clause in clauses):
        return [Talk()]  # a list of names
    said: list[Said] = []
    for number, clause in enumerate(clauses):
        heard = _clause(clause)
        if isinstance(heard[0], Talk) and len(clauses) > 1:
            holds_order = any(map(_holds_order, clauses))
            ordered = any(isinstance(each, Draft) and not each.doubtful for each in said)
            if not number or not ordered or _is_subject(clause):
                return [Talk(holds_order)]
            if len(clause) > 1 or clause[0].type == "WORD" or clause[0].text.lower() in ("maybe", "perhaps"):
                return [Flaw("The orders run on into other words. Put a comment on a line of its own, or after //.")]
            heard = [Flaw(_stranger(clause[0]))]
        said += heard
    return said


def _clause(clause: Row) -> list[Said]:
    if len(clause) > LONGEST_CLAUSE:
        return [Flaw("This is too long to read. Give each order a line.") if _holds_order(clause[:8]) else Talk()]
    if clause[0].text.lower() in _SPEAKERS and clause[1:] and clause[1].type in VERBS | {"REPEAT", "RETIRE"}:
        meant = _parsed(clause[1:])
        sure = meant and all(isinstance(each, Draft) and not each.doubtful for each in meant)
        return meant if sure else [Talk(_holds_order(clause))]
    if clause[0].type in LISTS and _is_subject(clause):  # or its verb would parse, as one more name in the list
        return [Talk(_holds_order(clause))]
    if clause[-1].type == "QUESTION":
        asked = [token for token in clause if token.type != "QUESTION"]
        if asked and any(isinstance(each, Draft) and not each.doubtful for each in _parsed(asked)):
            return [Flaw("This ends with a question mark. If it is an order, send it without.")]
        return [Talk()]
    return _parsed(_without_aside(clause)) or _recovered(clause) or [_failure(clause)]


def _without_aside(clause: Row) -> Row:
    """As in "A Vie - Gal -- arranged bounce"."""
    for at, token in enumerate(clause[:-2]):
        if token.type == "DASH" and clause[at + 1].is_stranger:
            order, aside = clause[:at], clause[at + 1 :]
            plain = sum(each.is_stranger for each in aside) > 1 and not any(
                each.text.lower() in HEDGES for each in aside
            )
            return order if plain and _holds_order(order) and parse(_types(order)) else clause
    return clause


def _parsed(clause: Row) -> list[Said]:
    trees = parse_run(_types(clause))
    said = [each for tree in trees for each in drafts_of(tree, clause)]
    if len(clause) == 1 and len(clause[0].text) == 1:  # W may be a signature
        return [replace(each, doubtful=True) if isinstance(each, Draft) else each for each in said]
    marked = any(token.type == "DASH" or (token.type in ACTIONS and len(token.text) == 1) for token in clause)
    worded = not VERBS.isdisjoint(_types(clause))
    return [_weighed(each, marked or len(trees) > 1, worded) if isinstance(each, Draft) else each for each in said]


def _weighed(draft: Draft, marked: bool, worded: bool) -> Said:
    """Plain English can parse: "Welcome to Paris", "A pleasure to play", "Stay warm".

    `worded`: the order has a verb. `marked`: that is a dash or a letter.
    """
    if draft.unit is None or draft.verb is Verb.BUILD:
        return draft
    names = [site.name for site in draft.sites]
    solid = any(name.is_solid for name in names)
    likely = solid or any(name.match.fit is Fit.MISSPELT and len(name.text) > 4 for name in names)
    if draft.verb is Verb.DECLARE:
        return draft if likely or draft.topic not in ("HSC", "ICC") else replace(draft, doubtful=True)
    if draft.unit.kind:
        sure = marked or (likely and worded)
        return draft if sure else replace(draft, doubtful=True) if likely else Talk()
    if not likely:
        return Talk()
    if draft.verb is Verb.NONE:
        return replace(draft, doubtful=True) if draft.unit.name.match.fit is Fit.EXACT else Talk()
    sure = (marked and solid) or (worded and all(name.is_solid for name in names))
    return draft if sure or draft.verb is Verb.REMOVE else replace(draft, doubtful=True)


def _recovered(clause: Row) -> list[Said]:
    """Of orders with only spaces between them, keep those that are whole. Each starts with A or F."""
    if clause[0].type not in KINDS or any(token.is_stranger or token.type in ("OR", "NOT", "WITH") for token in clause):
        return []
    if any(one.type == "PLACE" and two.match.fit is Fit.MISSPELT for one, two in pairwise(clause)):
        return []  # it stands where a verb would, and what follows may be that verb's object
    types = _types(clause)
    starts = [at for at in range(1, len(types)) if types[at] in KINDS and types[at - 1] in ("PLACE", "COAST", "HOLD")]
    if not starts:
        return []
    parts = [clause[start:end] for start, end in pairwise([0, *starts, len(clause)])]
    return [each for part in parts for each in (_parsed(part) if parse(_types(part)) else [_failure(part)])]


def _holds_order(clause: Row) -> bool:
    types = _types(clause)
    winter = not LISTS.isdisjoint(types) or ("BUILD" in types and not KINDS.isdisjoint(types))
    if winter and any(token.is_solid for token in clause):
        return True
    return any(
        one.is_solid and (two.type in ("HOLD", "SUPPORT", "CONVOY") or (two.type in ("DASH", "TO") and three.is_solid))
        for one, two, three in zip(clause, clause[1:], [*clause[2:], _OR], strict=False)
    )


def _is_subject(clause: Row) -> bool:
    odd = next((at for at, token in enumerate(clause) if token.is_stranger or token.text.lower() in _PREDICATES), 0)
    return odd > 0 and clause[odd].text.lower() in _PREDICATES


def _stranger(token: Token) -> str:
    return f'"{token.text[:30]}" is neither a province nor a word that belongs there.'


def _failure(clause: Row) -> Said:
    """A clause that does not parse."""
    if _is_subject(clause):
        return Talk(_holds_order(clause))
    start = clause[1:] if clause[0].type in ("POWER", "OR") else clause
    first, second, third = (*start[:3], _OR, _OR, _OR)[:3]
    strangers = [token for token in clause if token.is_stranger]
    if {"OR"} & set(_types(clause)):
        reason = "This gives a choice. Say which order stands."
    elif ("WITH", "SUPPORT") in pairwise(_types(clause)):
        reason = "A support is an order of its own. Give the move, and on another line order the unit that supports."
    elif any(token.text.lower() in ("p", "proxy") for token in clause[1:]) and "POWER" in _types(start):
        reason = "This judge has no proxy orders. Each player orders their own units."
    elif strangers:
        reason = f"{_stranger(strangers[0])} Put a comment in brackets, or after //."
    else:
        reason = _SHAPE_OF_AN_ORDER

    if first.type in KINDS and second.type in ("PLACE", "WORD"):
        if second.text.islower() and third.type == "TO" and len(strangers) > 1 and not _holds_order(clause):
            return Talk()  # a lot to think about
        if (third.type in VERBS or third.type == "COAST") and (second.is_solid or third.type == "DASH"):
            return Flaw(reason)
        if second.is_stranger and _holds_order(start[2:5]) and parse(_types(start[2:])):
            return Flaw(reason, third)  # A Upper Germania - Alamannia
        everyday = second.is_stranger or (second.text.islower() and third.text.lower() in EVERYDAY)  # a bit late
        return Talk(_holds_order(clause)) if everyday else Flaw(reason, second)
    if first.type in KINDS and second.type == "DASH" and third.is_solid:
        return Flaw(reason)
    likely = first.is_solid or (not first.is_stranger and (len(first.text) > 4 or third.is_solid))
    if first.type == "PLACE" and likely and (second.type in VERBS or len(strangers) == 1):
        if second.type == "DASH" and first.is_solid and third.is_solid:
            return Flaw(reason)
        begins_an_order = first.is_solid or not _holds_order(start[1:])
        if begins_an_order and (len(strangers) < 3 or third.is_solid):
            return Flaw(reason, first)
    if first.type == "ALL" and second.type == "HOLD" and (len(clause), len(strangers)) != (3, 1):  # All hold but Paris
        return Flaw(reason)
    if first.type in ACTIONS | LISTS | {"DESTROY", "WAIVE"}:
        named = second.is_solid or (second.type in KINDS and third.is_solid) or second.is_term
        named = named or (first.type in ("DESTROY", "DISBAND") and second.type == "HSC")
        named = named or (second.type == "NUMBER" and first.text.isalpha() and not strangers)  # Build 2
        bidding = not strangers and not first.text.lower().endswith("ing")
        named = named or (second.type in ("TO", "DASH") and third.is_solid and bidding)  # Move to Burgundy
        if named and (len(strangers) < 3 or _holds_order(clause)):
            return Flaw(reason)
    return Talk(_holds_order(clause))
