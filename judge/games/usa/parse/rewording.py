"""Turns of phrase that the grammar takes once their words are put in its order."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from judge.games.usa.parse.grammar import Word, is_small
from judge.games.usa.parse.lexer import Vocabulary, is_kind


def without_lead_in(words: Sequence[Word], *also: str) -> list[Word]:
    """Less an opening such as "Sorry, make that"."""
    opening = {"LEAD_IN", *also}
    start = list(takewhile(lambda word: is_small(word) or opening & set(word.terminals), words))
    last = max((at for at, word in enumerate(start) if opening & set(word.terminals)), default=-1)
    return list(words[last + 1 :])


def rewordings(vocabulary: Vocabulary, words: list[Word]) -> Iterator[list[Word]]:
    """Other ways to put a line that fits no rule as it stands."""
    main = [word for word in words if not is_small(word)]
    for at in range(1, len(words) - 1):  # "the Chicago mech", unless that is what is attacked
        before, place, kind = words[at - 1 : at + 2]
        attacked = at > 1 and "ATTACK" in words[at - 2].terminals
        if before.is_a("_THE", "_ALL", "NUMBER") and place.is_a("TERRITORY") and is_kind(kind) and not attacked:
            yield [*words[:at], kind, *vocabulary.words("from"), place, *words[at + 2 :]]
            break
    rest = list(dropwhile(lambda word: word.is_a("TERRITORY"), main))
    if len(rest) == 2 < len(main) and rest[0].is_a("ATTACK") and rest[1].is_a("TERRITORY"):  # "S4 and S5 attack Dallas"
        yield [*rest, *vocabulary.words("all from"), *main[:-2]]
    says_in = any(word.typed.lower() in ("in", "go in") for word in words)
    if says_in and main and main[0].is_a("NUMBER") and not any(word.is_a("TO") for word in words):  # "4 inf in S5"
        yield [*vocabulary.words("place"), *words]
