"""What the imports from njudge and from jDip share."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, product
from string import ascii_uppercase
from typing import NamedTuple

from judge.core.names import fold
from judge.games.diplomacy.boards.checking import CODE, ORDER_WORDS
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.place import Place


class Crossing(NamedTuple):
    """A border as one side lists it."""

    kind: str  # of unit
    start: Place
    end: Place


def free_code(wishes: Iterable[str], name: str, is_taken: Callable[[str], bool]) -> str:
    """The first wish that can be a province's code, or else three letters that are made from its name."""
    letters = [letter for letter in fold(name).upper() if letter in ascii_uppercase]
    made = chain(combinations(letters[:8], 3), product([*letters[:1], *"XYZW"], ascii_uppercase, ascii_uppercase))
    codes = chain(map(str.upper, wishes), map("".join, made))
    return next(code for code in codes if CODE.fullmatch(code) and code not in ORDER_WORDS and not is_taken(code))


def join_crossings(crossings: Sequence[Crossing]) -> tuple[dict[str, set[tuple[str, str]]], list[Crossing]]:
    """The borders for each kind of unit, and the crossings that the other side does not list.

    A coast that one side leaves out is taken from the other.
    """
    listed: dict[tuple[str, str, str], list[Crossing]] = {}
    for each in crossings:
        listed.setdefault((each.kind, each.start.province, each.end.province), []).append(each)
    borders: dict[str, set[tuple[str, str]]] = {ARMY: set(), FLEET: set()}
    one_way = []
    for each in crossings:
        backs = listed.get((each.kind, each.end.province, each.start.province), ())
        ends = [back.start for back in backs if each.start.lies_in(back.end) and back.start.lies_in(each.end)]
        borders[each.kind].update((min(each.start, end), max(each.start, end)) for end in ends)
        if not ends:
            one_way.append(each)
    return borders, one_way
