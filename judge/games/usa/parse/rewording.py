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
    if (plainer := with_origins(vocabulary, _with_others_counted(vocabulary, words))) != words:
        yield plainer
    rest = list(dropwhile(lambda word: word.is_a("TERRITORY"), main))
    if len(rest) == 2 < len(main) and rest[0].is_a("ATTACK") and rest[1].is_a("TERRITORY"):  # "S4 and S5 attack Dallas"
        yield [*rest, *vocabulary.words("all from"), *main[:-2]]
    says_in = any(word.typed.lower() in ("in", "go in") for word in words)
    if says_in and main and main[0].is_a("NUMBER") and not any(word.is_a("TO") for word in words):  # "4 inf in S5"
        yield [*vocabulary.words("place"), *words]
    if rest[1:] and len(rest) < len(main) and rest[0].is_a("_GETS", "_PLACE"):  # "W2 gets 3 inf", "In W2 I put 3 inf"
        yield [*vocabulary.words("place"), *(word for word in words if word is not rest[0])]
    if main[3:] and main[-2].is_a("NUMBER") and main[-1].is_a("EACH"):  # "Militia in Dallas and Denver, one each"
        kind, *places = main[1:-2] if main[0].is_a("_PLACE") else main[:-2]
        if is_kind(kind) and all(place.is_a("TERRITORY") for place in places):
            yield [*vocabulary.words("place"), main[-2], kind, main[-1], *places]
    if main and main[-1].is_a("_HOLD"):  # "My tank in Seattle stays"
        yield [*vocabulary.words("keep"), *(word for word in plainer if word is not main[-1])]


def is_owner(word: Word) -> bool:
    return word.is_a("TERRITORY") and word.typed.lower().endswith("'s")


def with_origins(vocabulary: Vocabulary, words: list[Word]) -> list[Word]:
    """Each "the Chicago mech" as "the mech from Chicago", unless that is what is attacked."""
    reworded: list[Word] = []
    for at, word in enumerate(words):
        reworded.append(word)
        if at > 1 and is_kind(word) and words[at - 1].is_a("TERRITORY"):
            place, attacked = words[at - 1], at > 2 and words[at - 3].is_a("ATTACK")
            owns = is_owner(place) and not words[at - 2].is_a("ATTACK")
            if owns or (words[at - 2].is_a("_THE", "_ALL", "NUMBER") and not attacked):
                reworded[-2:] = [word, *vocabulary.words("from"), place]
    return reworded


def _with_others_counted(vocabulary: Vocabulary, words: list[Word]) -> list[Word]:
    """In "one militia in Seattle and the other in Houston", the other is one."""
    reworded = list(words)
    for at in reversed(range(1, len(words) - 1)):
        if words[at].typed.lower() in ("other", "another") and words[at + 1].typed.lower() in ("in", "at"):
            reworded[at - words[at - 1].is_a("_THE") : at + 1] = vocabulary.words("1")
    return reworded
