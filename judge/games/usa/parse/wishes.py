"""Lines in plain words that move no unit: standing orders, a SPLIT, and taking an order back."""

from collections.abc import Sequence
from itertools import pairwise

from judge.games.usa.parse.grammar import Word, is_small, parse
from judge.games.usa.parse.lexer import is_kind, is_subject
from judge.games.usa.parse.statements import (
    VERBS,
    Cancel,
    Statement,
)
from judge.games.usa.rules.orders import Decks, Losses
from judge.games.usa.rules.standing_orders import DEFAULT_DECKS

_ORDINALS = {"first": 1, "second": 2, "third": 3}
_SUBJECTS = ("that", "which", "who")  # "any that don't make it" is no command
_MANY_TOKENS = 6  # a list of decks starts over when it runs out


def wish_in(words: list[Word]) -> tuple[Statement, ...]:
    """A SPLIT, the decks or an order of losses, in plain words."""
    if words[-1].typed == ":" or any(word.is_a("NO", "NOT", "CANCEL") and not word.is_a("DIE") for word in words):
        return ()
    sees = any(word.is_a("_SEE") for word in words)
    named = any(is_subject(word) and (word.is_a("TERRITORY") or not sees) for word in words)
    if not named and (said := _decks(words) or parse(words, "wish", skipping=True)):
        return said
    plain = not any(word.is_a("OBSTACLE", "_AFTER", "INSTEAD_OF", "EXCEPT", "MOVE", "PLACE") for word in words)
    ranked = all(word.terminals for word in words) or any(word.is_a("FIRST", "LAST", "KEEPLAND") for word in words)
    if plain and ranked and any(word.is_a("LOSSES", "DIE", "KEEPLAND") for word in words):
        said = parse([word for word in words if not word.is_a("LOSSES")], "casualties", skipping=True)
        return tuple(each for each in said if isinstance(each, Losses) and (each.kinds or each.keep_land))
    return ()


def _decks(words: list[Word]) -> tuple[Statement, ...]:
    """As in "two cards from deck 1 and the rest from the third deck"."""
    main = [word for word in words if word.terminals != ("SMALL_WORD",) and not word.is_a("THE", "A")]
    decks: list[int] = []
    times, listing = 1, False
    blank = Word((), "", "")
    for before, word, after in zip([blank, *main], main, [*main[1:], blank], strict=False):
        listing |= word.is_a("_DECKS")
        if after.is_a("_DECKS") and word.is_a("EACH", "ALL") and after is main[-1]:
            return (DEFAULT_DECKS,)
        if after.is_a("_DECKS") and before.is_a("ALL") and word.value == str(len(DEFAULT_DECKS.decks)):
            return (DEFAULT_DECKS,)
        if word.is_a("NUMBER") and after.is_a("FROM", "OF") and not before.is_a("_DECKS"):
            times = min(int(word.value), _MANY_TOKENS)
        elif (word.is_a("NUMBER") and listing) or (
            after.is_a("_DECKS")
            and word.value in _ORDINALS
            and not any(each.is_a("NUMBER") for each in main[main.index(after) + 1 :][:1])
        ):
            decks += [_ORDINALS.get(word.value) or int(word.value)] * times
            times = 1
    ranked = (
        len(decks) == 2 and any(word.is_a("FIRST") for word in words) and not any(word.is_a("OTHER") for word in words)
    )
    if len(set(decks)) > 1 and (ranked or any(word.is_a("REST") for word in words)):
        decks += decks[-1:] * (_MANY_TOKENS - len(decks))
    return (Decks(tuple(decks)),) if decks else ()


def cancel_in(words: Sequence[Word]) -> Cancel | None:
    """Any line that names something after a word such as "cancel" or "don't"."""
    start = next((at for at, word in enumerate(words) if not (is_small(word) or word.is_a("INSTEAD"))), len(words))
    out = next((at for at, word in enumerate(words) if word.typed.lower() == "out of"), len(words))
    later = [word for word in words[out + 1 :] if not is_small(word)]
    attack = later[1:] if later[:1] and later[0].is_a("TERRITORY") else later
    if [word.typed.lower() for word in attack[:1]] in (["attack"], ["assault"], ["raid"]) and len(later) < 3:
        return Cancel()  # "Leave the tank out of the Portland attack"
    less = next((at for at, word in enumerate(words) if word.typed.lower() in ("without", "minus")), 0)
    again = any(word.is_a("THEM", "UNCHANGED") or word.typed.lower() == "again" for word in words[:less])
    if again and not any(map(is_kind, words[:less])) and any(map(is_subject, words[less:])):
        return Cancel()  # "The same attack, but without the militia"
    if not (words[start + 1 :] and words[start].is_a("CANCEL", "DROP")):
        # "The W1 units do not move"
        denied = [after for word, after in pairwise(w for w in words if not is_small(w)) if word.is_a("NOT")]
        simple = sum(word.is_a(*VERBS, "OBSTACLE", "CONDITION", "_COMMA", "BUT") for word in words) == 2
        moves = denied and denied[0].is_a("MOVE", "ATTACK", "GOES")
        return Cancel() if moves and simple and any(map(is_subject, words)) else None
    first, second, *_ = rest = words[start:]
    if start and first.is_a("NOT") and words[start - 1].typed.lower() in _SUBJECTS:
        return None
    sited = any(word.is_a("AT") or word.typed.lower() in ("into", "onto") for word in rest)
    new = (is_kind(second) or any(word.is_a("NEW", "OTHER", "REST") for word in rest[1:3])) and sited
    behind = any(word.typed.lower().startswith("behind") for word in rest)
    lands = first.typed.lower() == "drop" and (second.is_a("NUMBER") or new or behind) and not first.typed.isupper()
    if lands or second.is_a("_COMMA", "CANCEL", "LOSSES") or any(word.is_a("FIRST", "CONDITION") for word in rest):
        return None
    sweeping = second.is_a("ALL") and not first.is_a("NO", "NOT") and all(word.terminals for word in rest)
    of_a_region = rest[2:] and rest[-1].is_a("ATTACK", "MOVE") and not rest[-2].terminals  # "Scrap the Idaho raid"
    return (
        Cancel()
        if sweeping or any(is_subject(word) or word.is_a("STRIKE", "_SPLIT") for word in rest) or of_a_region
        else None
    )
