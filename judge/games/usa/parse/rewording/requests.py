"""Orders that are put as a request, or that leave a choice to the judge."""

from itertools import pairwise

from judge.games.usa.parse.grammar import Word, cues_of, is_small
from judge.games.usa.parse.lexer import names_units
from judge.games.usa.parse.statements import VERBS
from judge.games.usa.parse.wishes import cancel_in


def requested(words: list[Word]) -> list[Word]:
    """The order in "Could you move the tank to Dallas?", or nothing."""
    main = [word for word in words if not (is_small(word) or word.is_a("INSTEAD"))]
    if not (main[1:] and main[0].is_a("REQUEST") and main[1].is_a(*VERBS, "CANCEL", "SWAP", "REGROUP", "LASER")):
        return []
    if main[0].is_a("QUESTION") and words[-1].typed == "?":  # "Can I attack Dallas with 2 inf?"
        return []
    order = [word for word in words if word is not main[0] and word.typed != "?"]
    has_units = any(names_units(word) or word.is_a("ALL", "TOWER", "STRIKE", "LASER") for word in order)
    return order if cancel_in(order) or (has_units and cues_of(order) & {"TERRITORY", "_ZONE"}) else []


def delegated(words: list[Word]) -> list[Word]:
    """The order in "You can place the rest" or "Aim the lasers wherever you like", or nothing."""
    is_request = any(word.is_a("REQUEST") for word in words)
    said = [word for word in words if not (word.is_a("AUTO") or (word.typed == "?" and is_request))]
    cues = cues_of(said)
    if not _leaves_a_choice(words) or cues & {"TERRITORY", "_ZONE", "OBSTACLE", "CONDITION", "COMPLIMENT"}:
        return []
    if cues & {"LAND", "RETURN"}:
        return words[0].standing_for("LAND", "AIRCRAFT", "AUTO")
    lasers = bool(cues & {"STRIKE", "LASER", "_AUTO_STRIKE"})
    units = bool(cues & {"PLACE", "_AUTO_PLACE"} or (cues & {"REST", "OTHER", "NEW"} and not lasers))
    if not (units or lasers) or cues & {"ATTACK", "MOVE", "LOSSES", "_DECKS"}:
        return []
    return words[0].standing_for(*["PLACE", "UNITS"] * units, *["LASER"] * lasers, "AUTO")


def _leaves_a_choice(words: list[Word]) -> bool:
    main = [word for word in words if not is_small(word) or word.is_a("CHOOSE")]
    for word, verb in pairwise(main):
        is_told = verb.is_a("CHOOSE", "PLACE", "STRIKE", "LAND") and not verb.typed.lower().endswith(("ed", "ing"))
        if word.is_a("JUDGE", "REQUEST") and is_told:
            return True
    cues = cues_of(words)
    commands = "REST" in cues and main[0].typed.lower() in ("choose", "pick", "fill")
    return commands or cues >= {"LEAVE", "TO", "JUDGE"} or bool(cues & {"AUTO", "_AUTO_PLACE", "_AUTO_STRIKE"})
