"""Putting a line's words as the grammar's phrases would have them."""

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


def as_correction(words: list[Word]) -> list[Word]:
    """With "No, ...", "..., not Portland" and "replace ... with ..." put as "instead" would put them."""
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
