"""Putting a line's words as the grammar's phrases would have them."""

from judge.core.names import fold
from judge.games.usa.parse.grammar import Word, cues_of, is_small
from judge.games.usa.parse.lexer import is_kind, is_name
from judge.games.usa.parse.statements import (
    VERBS,
)
from judge.games.usa.parse.wishes import cancel_in


def requested(words: list[Word]) -> list[Word]:
    """The order in "Could you move the tank to Dallas?", or nothing."""
    main = [word for word in words if not (is_small(word) or word.is_a("INSTEAD"))]
    if not (main[1:] and main[0].is_a("REQUEST") and main[1].is_a(*VERBS, "CANCEL", "SWAP", "REGROUP")):
        return []
    order = [word for word in words if word is not main[0] and word.typed != "?"]
    has_units = any(is_kind(word) or word.is_a("UNITS", "ALL", "AIRCRAFT", "TOWER", "STRIKE") for word in order)
    return order if cancel_in(order) or (has_units and cues_of(order) & {"TERRITORY", "_ZONE"}) else []


def reworded(words: list[Word]) -> list[Word]:
    for reword in (
        _as_correction,
        _with_second_subject,
        _with_exception,
        _with_new_laser,
        _without_survival,
        _without_all_out,
    ):
        words = reword(words)
    return words


def _standing_for(word: Word, *terminals: str) -> list[Word]:
    return [word._replace(terminals=(terminal,)) for terminal in terminals]


def _with_second_subject(words: list[Word]) -> list[Word]:
    """ "And so does Denver": it gets the same, or joins the attack."""
    at = next((at for at, word in enumerate(words[:-1]) if word.is_a("SO_DOES")), 0)
    verbs = [word for word in words[:at] if word.is_a(*VERBS)]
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
    if (
        words[3:]
        and [word.typed.lower() for word in words[-3:-1]] == [",", "not"]
        and (is_name(words[-1]) or words[-1].is_a("NUMBER"))
    ):
        return [*words[:-3], instead_of, words[-1]]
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
