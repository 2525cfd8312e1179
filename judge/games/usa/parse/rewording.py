"""Putting a line's words as the grammar's phrases would have them."""

from itertools import pairwise, takewhile

from judge.core.names import fold
from judge.games.usa.parse.grammar import Word, cues_of, is_small
from judge.games.usa.parse.lexer import is_kind, is_name
from judge.games.usa.parse.statements import (
    MOVING,
    VERBS,
)
from judge.games.usa.parse.wishes import cancel_in

_RELATIVE = ("that", "which", "i", "we", "i've", "have", "just")
_ORDINALS = {
    spelling: str(number)
    for spellings in ("first second third fourth fifth sixth", "1st 2nd 3rd 4th 5th 6th")
    for number, spelling in enumerate(spellings.split(), 1)
}


def requested(words: list[Word]) -> list[Word]:
    """The order in "Could you move the tank to Dallas?", or nothing."""
    main = [word for word in words if not (is_small(word) or word.is_a("INSTEAD"))]
    if not (main[1:] and main[0].is_a("REQUEST") and main[1].is_a(*VERBS, "CANCEL", "SWAP", "REGROUP", "LASER")):
        return []
    if main[0].is_a("QUESTION") and words[-1].typed == "?":  # "Can I attack Dallas with 2 inf?"
        return []
    order = [word for word in words if word is not main[0] and word.typed != "?"]
    has_units = any(
        is_kind(word) or word.is_a("UNITS", "ALL", "AIRCRAFT", "TOWER", "STRIKE", "LASER") for word in order
    )
    return order if cancel_in(order) or (has_units and cues_of(order) & {"TERRITORY", "_ZONE"}) else []


def reworded(words: list[Word]) -> list[Word]:
    for reword in (
        _without_wait,
        _with_plain_modals,
        _with_time,
        _with_new_units,
        _with_battle_as_origin,
        _without_idle_then,
        _without_articles,
        _with_numbered_zones,
        _with_zones_as_homes,
        _with_plain_prepositions,
        _as_correction,
        _with_second_subject,
        _with_exception,
        _with_new_laser,
        _without_survival,
        _without_all_out,
    ):
        words = reword(words)
    return words


def delegated(words: list[Word]) -> list[Word]:
    """The order in "You can place the rest" or "Aim the lasers wherever you like", or nothing."""
    main = [word for word in words if not is_small(word) or word.is_a("CHOOSE")]
    asked = any(word.is_a("JUDGE") and verb.is_a("CHOOSE", "PLACE", "STRIKE", "LAND") for word, verb in pairwise(main))
    asked |= any(word.is_a("REQUEST") and verb.is_a("CHOOSE", "PLACE") for word, verb in pairwise(main))
    asked |= bool(main) and main[0].typed.lower() in ("choose", "pick", "fill") and "REST" in cues_of(words)
    cues = cues_of([word for word in words if not (word.is_a("AUTO") or (word.typed == "?" and asked))])
    if not (asked or cues_of(words) & {"AUTO", "_AUTO_PLACE", "_AUTO_STRIKE"}) or cues & {
        "TERRITORY",
        "_ZONE",
        "OBSTACLE",
        "CONDITION",
    }:
        return []
    if cues & {"LAND", "RETURN"}:
        return _standing_for(words[0], "LAND", "AIRCRAFT", "AUTO")
    lasers = bool(cues & {"STRIKE", "LASER", "_AUTO_STRIKE"})
    units = bool(cues & {"PLACE", "_AUTO_PLACE", "UNITS", "TOWER"} or any(map(is_kind, words)))
    units |= not lasers and bool(cues & {"REST", "OTHER", "ALL", "BUY"})
    if not (units or lasers) or cues & {"ATTACK", "MOVE", "LOSSES", "_DECKS"}:
        return []
    return _standing_for(words[0], *["PLACE", "UNITS"] * units, *["LASER"] * lasers, "AUTO")


def _without_wait(words: list[Word]) -> list[Word]:
    """ "Wait, keep the tank" tells no unit to wait, and "Never mind, don't attack" takes back only the attack."""
    first, after = words[0].typed.lower(), [word for word in words[1:] if not word.is_a("_COMMA")]
    waits = first == "wait" and after and not after[0].is_a("AT", "WITH", "_SEE")
    relents = first in ("nvm", "never mind") and after and after[0].is_a("CANCEL", *VERBS)
    return words[words.index(after[0]) :] if waits or relents else words


def _with_numbered_zones(words: list[Word]) -> list[Word]:
    """ "The second zone" is zone 2."""
    tidy: list[Word] = []
    for word, after in pairwise([*words, words[0]._replace(terminals=())]):
        number = tidy and word.is_a("_ZONE") and not after.is_a("NUMBER") and _ORDINALS.get(tidy[-1].typed.lower())
        if number:
            tidy[-1 - (len(tidy) > 1 and tidy[-2].is_a("THE")) :] = [word, Word(("NUMBER",), number, number, word.end)]
        else:
            tidy.append(word)
    return tidy


def _with_plain_prepositions(words: list[Word]) -> list[Word]:
    """ "By Portland" is opposite it, and "in both Miami and Tampa" is in each."""
    tidy = list(words)
    for at, (word, place, after) in enumerate(zip(words, words[1:], [*words[2:], None], strict=False)):
        if place.is_a("TERRITORY") and not (after and _names_units(after)):
            if word.typed.lower() == "by" and not cues_of(words) & MOVING:
                tidy[at] = word._replace(terminals=("OPPOSITE",))
            elif word.is_a("BOTH") and at and words[at - 1].is_a("AT", "TO"):
                tidy[at] = word._replace(terminals=("EACH",))
    return tidy


def _with_zones_as_homes(words: list[Word]) -> list[Word]:
    """ "The zone 2 bomber" is like "the Dallas bomber"."""
    tidy: list[Word] = []
    for word in words:
        if _names_units(word) and tidy[1:] and tidy[-2].is_a("_ZONE") and tidy[-1].is_a("NUMBER"):
            tidy[-2:] = _standing_for(tidy[-1], "TERRITORY")
        tidy.append(word)
    return tidy


def _with_plain_modals(words: list[Word]) -> list[Word]:
    """ "I would like" and "the tank may" give an order, but "I may" and "I would" leave it open."""
    tidy: list[Word] = []
    for at, word in enumerate(words):
        if word.is_a("WOULD") and not word.is_a("SMALL_WORD"):
            ahead = {each.typed.lower() for each in words[at + 1 : at + 3]}
            wishes = ahead & {"like", "rather", "prefer", "love"}
            is_open = not wishes and (not at or words[at - 1].typed.lower() in ("i", "we"))
            word = word._replace(terminals=("OBSTACLE",) if is_open else ("SMALL_WORD",) if wishes else ())
        elif word.typed.lower() == "than" and any(each.typed.lower() == "rather" for each in tidy):
            word = word._replace(terminals=("INSTEAD_OF",))
        tidy.append(word)
    return tidy


def _with_time(words: list[Word]) -> list[Word]:
    """ "Once the fighting is over" is no condition, and a last "after" is "afterwards"."""
    for start, word in enumerate(words):
        if word.is_a("ONCE"):
            ahead = takewhile(lambda each: not (is_name(each) or each.is_a("_COMMA")), words[start + 1 : start + 6])
            end = next((at for at, each in enumerate(ahead, start + 2) if each.is_a("FINISHED")), 0)
            bare = word.typed.lower() == "after" and all(
                each.is_a(*VERBS, "_COMMA", "_AND", "THEN") for each in words[start + 1 : start + 2]
            )
            if end or bare:
                return [*words[:start], *_standing_for(word, "REGROUP"), *words[end or start + 1 :]]
    return words


def _with_new_units(words: list[Word]) -> list[Word]:
    """ "The tanks that I have just landed" are the new tanks."""
    for at, word in enumerate(words):
        between = list(takewhile(lambda each: each.typed.lower() in _RELATIVE, words[at + 1 :]))
        end = at + 1 + len(between)
        done = any(
            each.is_a("PLACE", "LAND", "BUY") and each.typed.lower().endswith(("ed", "ght")) for each in words[end:][:1]
        )
        if done and any(each.typed.lower() not in ("that", "which", "have") for each in between) and _names_units(word):
            return [*words[:at], *_standing_for(word, "NEW"), word, *words[end + 1 :]]
    return words


def _names_units(word: Word) -> bool:
    return is_kind(word) or word.is_a("UNITS", "AIRCRAFT")


def _with_battle_as_origin(words: list[Word]) -> list[Word]:
    """ "The planes that attacked Dallas land in Denver" are the planes from Dallas."""
    for at, verb in enumerate(words[1:], 1):
        relative = words[at - 1].typed.lower() in ("that", "which")
        noun = words[max(at - 1 - relative, 0)]
        if not (_names_units(noun) or noun.is_a("ALL")):
            continue
        past = verb.typed.lower() in ("flew", "went", "fought")
        if (relative and (past or verb.is_a("ATTACK", "MOVE"))) or verb.typed.lower() in ("attacking", "bombing"):
            place = at + 1 + any(word.is_a("TO", "AT") for word in words[at + 1 : at + 2])
            named = any(word.is_a("TERRITORY") for word in words[place : place + 1])
            lands = cues_of(words[place + 1 :]) & {"LAND", "RETURN", "BACK", "HOME"}
            if named and lands and not any(word.is_a("_AND", "_COMMA", "THEN") for word in words[place + 1 :][:1]):
                return [*words[: at - relative], *_standing_for(verb, "FROM"), *words[place:]]
    return words


def _without_idle_then(words: list[Word]) -> list[Word]:
    """In "the tanks will then attack", it parts no clauses."""
    verb = next((at for at, word in enumerate(words) if word.is_a(*VERBS)), 0)
    has_subject = any(map(is_name, words[:verb])) and not cues_of(words[:verb]) & {"TO", "_COMMA"}
    return words[: verb - 1] + words[verb:] if has_subject and words[verb - 1].typed.lower() == "then" else words


def _without_articles(words: list[Word]) -> list[Word]:
    """In "from the Valley", but not in "from the Dallas tanks"."""

    def is_idle(at: int) -> bool:
        around = words[at - 1 : at + 3] if at else []
        if not (around[2:] and around[0].is_a("FROM", "TO", "VIA", "AT") and around[2].is_a("TERRITORY")):
            return False
        return words[at].is_a("THE") and all(each.is_a("_COMMA", "THEN", "TO", "VIA", "FROM") for each in around[3:])

    return [word for at, word in enumerate(words) if not is_idle(at)]


def _standing_for(word: Word, *terminals: str) -> list[Word]:
    return [word._replace(terminals=(terminal,)) for terminal in terminals]


def _with_second_subject(words: list[Word]) -> list[Word]:
    """ "And so does Denver": it gets the same, or joins the attack."""
    at = next((at for at, word in enumerate(words[:-1]) if word.is_a("SO_DOES")), 0)
    verbs = [word for word in words[:at] if word.is_a(*VERBS)]
    same = [word.typed.lower() for word in words[:2]] in (["same", "for"], ["same", "with"], ["likewise", "the"])
    if (words[0].is_a("SO_DOES") or same) and any(map(is_kind, words)):  # after the line above
        return [*_standing_for(words[0], "JOIN"), *words[1 + (same and not words[1].is_a("THE")) :]]
    if not verbs:
        return words
    if any(is_kind(word) or word.is_a("AIRCRAFT", "UNITS", "ALL") for word in words[at:]):
        lead = _standing_for(words[at], "THEN", "JOIN")
    elif verbs[-1].is_a("GETS"):
        lead = _standing_for(words[at], "THEN", "PLACE", "THEM", "AT")
    else:
        lead = _standing_for(words[at], "THEN", "JOIN", "ALL", "FROM")
    return [*words[:at], *lead, *words[at + 1 :]]


def _with_exception(words: list[Word]) -> list[Word]:
    """ "Everything in Dallas, but without the tank"."""
    at = next((at for at, word in enumerate(words) if word.typed.lower() == "without"), 0)
    if not (any(word.is_a("ALL") for word in words[:at]) and any(map(is_kind, words[at : at + 4]))):
        return words
    before = words[: at - words[at - 1].is_a("BUT")]
    return [*before, *_standing_for(words[at], "EXCEPT"), *words[at + 1 :]]


def _with_new_laser(words: list[Word]) -> list[Word]:
    """ "Laser in Denver" builds one, unless there is an invader to strike."""
    builds = [word.typed.lower() for word in words[:2]] == ["laser", "in"]
    return [*_standing_for(words[0], "NEW"), *words] if builds else words


def _without_survival(words: list[Word]) -> list[Word]:
    """ "If the bomber survives, land it in W2" sets no condition that a regroup does not have anyway."""
    at = next((at for at, word in enumerate(words) if word.is_a("SURVIVES")), 0)
    subject, rest = words[1:at], words[at + 1 :]
    plain = all(is_kind(word) or word.is_a("THE", "AIRCRAFT") for word in subject)
    if not (subject and plain and words[0].typed.lower() == "if" and cues_of(rest) & {"LAND", "RETURN", "BACK"}):
        return words
    return [each for word in rest for each in (subject if word.is_a("THEM") else [word])]


def _without_all_out(words: list[Word]) -> list[Word]:
    """An all-out attack that lists its units has just those."""
    listed = any(is_kind(word) or word.is_a("AIRCRAFT") for word in words) and not cues_of(words) & {"EXCEPT", "BUT"}
    froms = [word for word in words if word.is_a("FROM", "COLON", "WITH")]
    lists = listed and bool(froms) and not froms[0].is_a("FROM")
    return [word for word in words if not (lists and fold(word.typed) == fold("all out"))]


def _as_correction(words: list[Word]) -> list[Word]:
    """With "No, ...", "..., not Portland" and "replace ... with ..." put as "instead" would put them."""
    if "ALSO" in cues_of(words):  # "Also ..., and actually ..." changes no order
        words = [word for word in words if word.typed.lower() != "actually"]
    instead_of = Word(("INSTEAD_OF",), "instead of", "")
    if words[2:] and words[0].typed.lower() == "no" and words[1].is_a("_COMMA"):
        words = [words[0]._replace(terminals=("INSTEAD",)), *words[2:]]
    denial = next((at for at, word in enumerate(words) if at > 1 and word.typed.lower() == "not"), 0)
    denied = [word for word in words[denial + 1 :] if not (is_small(word) or word.is_a("FROM", "A"))]
    affirms = any(map(is_name, words[:denial])) and not words[denial - 1].is_a("BUT", "SMALL_WORD", *VERBS)
    only_names = all(
        is_name(word) or word.is_a("NUMBER", "_ZONE", "ALL", "BOTH", "THEM") or not word.terminals for word in denied
    )
    if affirms and only_names and any(word.terminals or word.typed[0].isupper() for word in denied[:1]):
        return [*words[: denial - words[denial - 1].is_a("_COMMA")], instead_of, *words[denial + 1 :]]
    at = next((at for at, word in enumerate(words) if word.typed.lower() in ("with", "for")), 0)
    if words[0].is_a("SWAP") and any(map(is_kind, words[:at])) and any(map(is_kind, words[at:])):
        return [*words[at + 1 :], instead_of, *words[1:at]]
    return words


def without_second_landing(words: list[Word]) -> tuple[list[Word], tuple[str, ...]]:
    """ "Land in W5 or W6" leaves the choice to the judge, which takes the first. Also gives what is left out."""
    for at, word in enumerate(words[1:-1], 1):
        verbs = [each for each in words[:at] if each.is_a(*VERBS, "BACK", "REGROUP")]
        end = at + 2 + words[at + 1].is_a("AT", "TO")
        between = words[at - 1].is_a("TERRITORY") and any(each.is_a("TERRITORY") for each in words[end - 1 : end])
        if word.typed.lower() == "or" and between and verbs and verbs[-1].is_a("LAND", "RETURN", "BACK", "REGROUP"):
            rest, more = without_second_landing(words[:at] + words[end:])
            return rest, (" ".join(each.typed for each in words[at:end]), *more)
    return words, ()
