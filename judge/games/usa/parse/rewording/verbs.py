"""Ways of saying what is done, and when."""

from itertools import takewhile

from judge.games.usa.parse.grammar import Word, cues_of
from judge.games.usa.parse.lexer import is_kind, is_name, names_units
from judge.games.usa.parse.statements import VERBS

_GONE = ("left", "gone", "leave", "leaves", "flown", "moved")


def without_wait(words: list[Word]) -> list[Word]:
    """ "Wait, keep the tank" tells no unit to wait, and "Never mind, don't attack" takes back only the attack."""
    first, after = words[0].typed.lower(), [word for word in words[1:] if not word.is_a("_COMMA")]
    waits = first == "wait" and after and not after[0].is_a("AT", "WITH", "_SEE")
    relents = first in ("nvm", "never mind") and after and after[0].is_a("CANCEL", *VERBS)
    return words[words.index(after[0]) :] if waits or relents else words


def with_plain_modals(words: list[Word]) -> list[Word]:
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


def with_time(words: list[Word]) -> list[Word]:
    """ "Once the fighting is over" is no condition, and a last "after" is "afterwards"."""
    for start, word in enumerate(words):
        if word.is_a("ONCE"):
            ahead = takewhile(lambda each: not (is_name(each) or each.is_a("_COMMA")), words[start + 1 : start + 6])
            end = next((at for at, each in enumerate(ahead, start + 2) if each.is_a("FINISHED")), 0)
            bare = word.typed.lower() == "after" and all(
                each.is_a(*VERBS, "_COMMA", "_AND", "THEN") for each in words[start + 1 : start + 2]
            )
            battle = [
                each.terminals[:1] == ("TERRITORY",) or each.is_a("_OUTCOME") for each in words[start + 2 : start + 4]
            ]
            if word.typed.lower() == "after" and battle == [True, True]:  # "after the Tampa battle"
                end = start + 4
            if end or bare:
                return [*words[:start], *word.standing_for("REGROUP"), *words[end or start + 1 :]]
    return words


def without_turn_taking(words: list[Word]) -> list[Word]:
    """ "Once the aircraft have left Houston, ..." sets no condition. A move waits for room anyway."""
    comma = next((at for at, word in enumerate(words) if word.is_a("_COMMA")), 0)
    waits = words[0].is_a("ONCE") and any(word.typed.lower() in _GONE for word in words[1:comma])
    return words[comma + 1 :] if waits and cues_of(words[comma:]) & VERBS else words


def without_idle_otherwise(words: list[Word]) -> list[Word]:
    """ "... if it can get there, otherwise leave it" asks only what the judge checks anyway."""
    at = next((at for at, word in enumerate(words) if word.typed.lower() == "otherwise"), 0)
    stays = cues_of(words[at:]) & VERBS in ({"STAY"}, {"LEAVE"}) and not any(map(is_name, words[at:]))
    return words[:at] if at and stays else words


def with_second_base(words: list[Word]) -> list[Word]:
    """ "Land in W5 if there is room, otherwise W6" is "land in W5, the rest in W6"."""
    typed = [word.typed.lower() for word in words]
    start = typed.index("if") if "if" in typed else 0
    other = next((at for at in range(start, len(words)) if typed[at] in ("otherwise", "else")), 0)
    for_room = {*typed[start:other]} & {"room", "space", "fit", "fits"} and not any(map(is_name, words[start:other]))
    bases = [word for word in words[other:] if word.is_a("TERRITORY")]
    if not (start and for_room and len(bases) == 1 and cues_of(words[:start]) & {"LAND", "RETURN", "BACK"}):
        return words
    return [*words[:start], *words[other].standing_for("_COMMA", "REST", "AT"), *bases]


def with_peace_as_regroup(words: list[Word]) -> list[Word]:
    """A move that ends in "no attack" or "not an attack" is a regroup."""
    ending = [word for word in words[-3:] if not word.is_a("A")][-2:]
    denies = len(ending) == 2 and ending[0].is_a("NO", "NOT") and ending[1].typed.lower() in ("attack", "attacking")
    order = words[: words.index(ending[0])] if denies else []
    return [*order, *ending[0].standing_for("REGROUP")] if cues_of(order) >= {"TO", "TERRITORY"} else words


def without_idle_then(words: list[Word]) -> list[Word]:
    """In "the tanks will then attack", it parts no clauses."""
    verb = next((at for at, word in enumerate(words) if word.is_a(*VERBS)), 0)
    has_subject = any(map(is_name, words[:verb])) and not cues_of(words[:verb]) & {"TO", "_COMMA"}
    return words[: verb - 1] + words[verb:] if has_subject and words[verb - 1].typed.lower() == "then" else words


def with_second_subject(words: list[Word]) -> list[Word]:
    """ "And so does Denver": it gets the same, or joins the attack."""
    at = next((at for at, word in enumerate(words[:-1]) if word.is_a("SO_DOES")), 0)
    verbs = [word for word in words[:at] if word.is_a(*VERBS)]
    same = [word.typed.lower() for word in words[:2]] in (["same", "for"], ["same", "with"], ["likewise", "the"])
    if (words[0].is_a("SO_DOES") or same) and any(map(is_kind, words)):  # after the line above
        return [*words[0].standing_for("JOIN"), *words[1 + (same and not words[1].is_a("THE")) :]]
    if not verbs:
        return words
    if any(names_units(word) or word.is_a("ALL") for word in words[at:]):
        lead = words[at].standing_for("THEN", "JOIN")
    elif verbs[-1].is_a("GETS"):
        lead = words[at].standing_for("THEN", "PLACE", "THEM", "AT")
    else:
        lead = words[at].standing_for("THEN", "JOIN", "ALL", "FROM")
    return [*words[:at], *lead, *words[at + 1 :]]


def without_survival(words: list[Word]) -> list[Word]:
    """ "If the bomber survives, land it in W2" sets no condition that a regroup does not have anyway."""
    at = next((at for at, word in enumerate(words) if word.is_a("SURVIVES")), 0)
    subject, rest = words[1:at], words[at + 1 :]
    plain = all(is_kind(word) or word.is_a("THE", "AIRCRAFT") for word in subject)
    if not (subject and plain and words[0].typed.lower() == "if" and cues_of(rest) & {"LAND", "RETURN", "BACK"}):
        return words
    return [each for word in rest for each in (subject if word.is_a("THEM") else [word])]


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
