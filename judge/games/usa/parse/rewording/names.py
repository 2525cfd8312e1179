"""Ways of naming units and places."""

from itertools import pairwise, takewhile

from judge.core.names import fold
from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import is_kind, names_units
from judge.games.usa.parse.statements import HOMEWARD, MOVING

_RELATIVE = ("that", "which", "i", "we", "i've", "have", "just")
_ORDINALS = {
    spelling: str(number)
    for spellings in ("first second third fourth fifth sixth", "1st 2nd 3rd 4th 5th 6th")
    for number, spelling in enumerate(spellings.split(), 1)
}


def with_new_units(words: list[Word]) -> list[Word]:
    """ "The tanks that I have just landed" are the new tanks."""
    for at, word in enumerate(words):
        between = list(takewhile(lambda each: each.typed.lower() in _RELATIVE, words[at + 1 :]))
        end = at + 1 + len(between)
        done = any(
            each.is_a("PLACE", "LAND", "BUY") and each.typed.lower().endswith(("ed", "ght")) for each in words[end:][:1]
        )
        if done and any(each.typed.lower() not in ("that", "which", "have") for each in between) and names_units(word):
            return [*words[:at], *word.standing_for("NEW"), word, *words[end + 1 :]]
    return words


def with_type_for_one(words: list[Word]) -> list[Word]:
    """In "the Dallas bomber and the Denver one", that is a bomber too."""
    tidy: list[Word] = []
    for word, after in pairwise([*words, words[0]._replace(terminals=())]):
        last = next(filter(is_kind, reversed(tidy)), None)
        stands_in = word.typed.lower() in ("one", "ones") and not (names_units(after) or after.is_a("EACH", "OF"))
        is_placed = len(tidy) > 1 and tidy[-2].is_a("THE") and (tidy[-1].is_a("TERRITORY") or not tidy[-1].terminals)
        tidy.append(
            word._replace(terminals=last.terminals, value=last.value) if last and stands_in and is_placed else word
        )
    return tidy


def with_battle_as_origin(words: list[Word]) -> list[Word]:
    """ "The planes that attacked Dallas land in Denver" are the planes from Dallas."""
    for at, verb in enumerate(words[1:], 1):
        relative = words[at - 1].typed.lower() in ("that", "which")
        noun = words[max(at - 1 - relative, 0)]
        if not (names_units(noun) or noun.is_a("ALL")):
            continue
        past = verb.typed.lower() in ("flew", "went", "fought")
        if (relative and (past or verb.is_a("ATTACK", "MOVE"))) or verb.typed.lower() in ("attacking", "bombing"):
            place = at + 1 + any(word.is_a("TO", "AT") for word in words[at + 1 : at + 2])
            named = any(word.is_a("TERRITORY") for word in words[place : place + 1])
            lands = cues_of(words[place + 1 :]) & {*HOMEWARD, *["GOES", "MOVE"] * relative}
            if named and lands and not any(word.is_a("_AND", "_COMMA", "THEN") for word in words[place + 1 :][:1]):
                return [*words[: at - relative], *verb.standing_for("FROM"), *words[place:]]
    return words


def without_articles(words: list[Word]) -> list[Word]:
    """In "from the Valley", but not in "from the Dallas tanks"."""

    def is_idle(at: int) -> bool:
        around = words[at - 1 : at + 3] if at else []
        if not (around[2:] and around[0].is_a("FROM", "TO", "VIA", "AT") and around[2].is_a("TERRITORY")):
            return False
        return words[at].is_a("THE") and all(each.is_a("_COMMA", "THEN", "TO", "VIA", "FROM") for each in around[3:])

    return [word for at, word in enumerate(words) if not is_idle(at)]


def with_numbered_zones(words: list[Word]) -> list[Word]:
    """ "The second zone" is zone 2."""
    tidy: list[Word] = []
    for word, after in pairwise([*words, words[0]._replace(terminals=())]):
        number = tidy and word.is_a("_ZONE") and not after.is_a("NUMBER") and _ORDINALS.get(tidy[-1].typed.lower())
        if number:
            tidy[-1 - (len(tidy) > 1 and tidy[-2].is_a("THE")) :] = [word, Word(("NUMBER",), number, number, word.end)]
        else:
            tidy.append(word)
    return tidy


def with_zones_as_homes(words: list[Word]) -> list[Word]:
    """ "The zone 2 bomber" is like "the Dallas bomber"."""
    tidy: list[Word] = []
    for word in words:
        if names_units(word) and tidy[1:] and tidy[-2].is_a("_ZONE") and tidy[-1].is_a("NUMBER"):
            tidy[-2:] = tidy[-1].standing_for("TERRITORY")
        tidy.append(word)
    return tidy


def with_plain_prepositions(words: list[Word]) -> list[Word]:
    """ "By Portland" is opposite it, and "in both Miami and Tampa" is in each."""
    tidy = list(words)
    for at, (word, place, after) in enumerate(zip(words, words[1:], [*words[2:], None], strict=False)):
        if place.is_a("TERRITORY") and not (after and names_units(after)):
            if word.typed.lower() == "by" and not cues_of(words) & MOVING:
                tidy[at] = word._replace(terminals=("OPPOSITE",))
            elif word.is_a("BOTH") and at and words[at - 1].is_a("AT", "TO"):
                tidy[at] = word._replace(terminals=("EACH",))
    return tidy[:-2] + tidy[-1:] if tidy[2:] and tidy[-2].is_a("AT") and tidy[-1].is_a("EACH") else tidy


def with_air_support(words: list[Word]) -> list[Word]:
    """ "Air support from W4" is the aircraft there, unless units are named after it."""
    for at, (word, after) in enumerate(pairwise(words)):
        is_support = word.typed.lower() in ("air support", "air cover") and after.is_a("FROM")
        if is_support and not any(map(names_units, words[at:])):
            return [*words[:at], *word.standing_for("WITH", "AIRCRAFT"), *words[at + 1 :]]
    return words


def with_new_laser(words: list[Word]) -> list[Word]:
    """ "Laser in Denver" builds one, unless there is an invader to strike."""
    builds = [word.typed.lower() for word in words[:2]] == ["laser", "in"]
    return [*words[0].standing_for("NEW"), *words] if builds else words


def with_exception(words: list[Word]) -> list[Word]:
    """ "Everything in Dallas, but without the tank"."""
    at = next((at for at, word in enumerate(words) if word.typed.lower() == "without"), 0)
    if not (any(word.is_a("ALL") for word in words[:at]) and any(map(is_kind, words[at : at + 4]))):
        return words
    before = words[: at - words[at - 1].is_a("BUT")]
    return [*before, *words[at].standing_for("EXCEPT"), *words[at + 1 :]]


def without_all_out(words: list[Word]) -> list[Word]:
    """An all-out attack that lists its units has just those."""
    listed = any(is_kind(word) or word.is_a("AIRCRAFT") for word in words) and not cues_of(words) & {"EXCEPT", "BUT"}
    froms = [word for word in words if word.is_a("FROM", "COLON", "WITH")]
    lists = listed and bool(froms) and not froms[0].is_a("FROM")
    return [word for word in words if not (lists and fold(word.typed) == fold("all out"))]
