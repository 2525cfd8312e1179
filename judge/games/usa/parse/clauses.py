"""Cutting a sentence's phrases into clauses, and matching the units in a clause with its places."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.games.usa.parse.statements import LASER, TOWER, VERBS, Group, Phrase, Spot

SEPARATORS = ("AND", "COMMA_AND", "THEN", "STOP")
_ACTIONS = VERBS | {"REGROUP", "BACK", "HOME"}


class Pair(NamedTuple):
    """Units, the places that go with them, and the other words among them."""

    groups: list[Group]
    spots: list[Spot]
    cues: set[str]

    @property
    def codes(self) -> list[str]:
        return [code for spot in self.spots for code in spot.codes]


def groups_in(phrases: Iterable[Phrase]) -> list[Group]:
    return [each for each in phrases if isinstance(each, Group)]


def spots_in(phrases: Iterable[Phrase]) -> list[Spot]:
    return [each for each in phrases if isinstance(each, Spot)]


def cues_in(phrases: Iterable[Phrase]) -> set[str]:
    return {each for each in phrases if isinstance(each, str)}


def is_named(phrase: Phrase) -> bool:
    return not isinstance(phrase, str)


def whole(phrases: Sequence[Phrase]) -> Pair:
    return Pair(groups_in(phrases), spots_in(phrases), cues_in(phrases))


def pairs(phrases: Sequence[Phrase]) -> list[Pair]:
    """Each run of units with the run of places after it; or before it, if a place comes first."""
    runs: list[list[Phrase]] = [[]]
    last: type | None = None
    for phrase in phrases:
        if not isinstance(phrase, str):
            if last not in (None, type(phrase)):
                runs.append([])
            last = type(phrase)
        runs[-1].append(phrase)
    return [whole([phrase for run in runs[at : at + 2] for phrase in run]) for at in range(0, len(runs), 2)]


def clauses(phrases: Sequence[Phrase]) -> tuple[list[list[Phrase]], bool]:
    """A further verb begins a further clause. False: the units before it could belong to either."""
    found: list[list[list[Phrase]]] = [[]]
    sure = True
    parts = _parts(phrases)
    for part in parts:
        before = [phrase for each in found[-1] for phrase in each]
        only_says_when = part is parts[-1] and set(part) <= {"REGROUP", *SEPARATORS}
        if _begins_clause(before, part) and not only_says_when:
            subject = _more_of_the_subject(found[-1]) if part[0] == "AND" and _has_subject(part) else 0
            sure &= subject is not None
            cut = len(found[-1]) - (subject or 0)
            found[-1:] = [found[-1][:cut], found[-1][cut:]]
        found[-1].append(part)
    return [[phrase for part in clause for phrase in part] for clause in found], sure


def _parts(phrases: Sequence[Phrase]) -> list[list[Phrase]]:
    """Each begins with the separator before it, if there is one."""
    parts: list[list[Phrase]] = [[]]
    for at, phrase in enumerate(phrases):
        if phrase == "BUT":  # "all but one tank", or "but the tank stays"
            ahead = phrases[at + 1 : at + 4]
            phrase = "EXCEPT" if groups_in(ahead[:1]) and "STAY" not in ahead else "THEN"
        part = parts[-1]
        placed = part[1:] and cues_in(part[:1]) & {"PLACE", "LAND", "BUY"} and spots_in(part)
        if (phrase in SEPARATORS and not set(part) <= set(SEPARATORS)) or (placed and phrase == "ATTACK"):
            parts.append([])
        parts[-1].append(phrase)
    return parts


def _begins_clause(before: Sequence[Phrase], part: Sequence[Phrase]) -> bool:
    old, new = whole(before), whole(part)
    if not (old.groups or old.spots) or "STOP" in new.cues:
        return bool(old.groups or old.spots)
    roles = {spot.role for spot in old.spots}
    is_subject = roles <= {""} if not old.groups else roles <= {"AT", "FROM"} and isinstance(before[-1], Spot)
    if (
        is_subject
        and old.cues.isdisjoint(_ACTIONS - {"REGROUP"})
        and [spot.role for spot in spots_in(part[1:2])] == [""]
        and part[0] != "THEN"
    ):
        return False  # "Afterwards, Dallas and Denver send ..."
    laser = any(group.kinds in ((LASER,), (TOWER,)) for group in new.groups) and new.spots and old.spots
    after_tower = [group.kinds for group in old.groups] == [(TOWER,)] and old.spots and new.groups and new.spots
    told = old.cues & _ACTIONS or any(spot.role == "TO" for spot in old.spots)
    command = new.groups and not _has_subject(part)
    return bool(laser or after_tower or (new.cues & _ACTIONS and (told or command or "THEN" in new.cues)))


def _has_subject(part: Sequence[Phrase]) -> bool:
    first = next((each for each in part if not isinstance(each, str) or each in _ACTIONS), "")
    return not isinstance(first, str)


def _more_of_the_subject(parts: Sequence[Sequence[Phrase]]) -> int | None:
    """How many of a clause's last parts belong to the next, as the tank does in "..., and the tank and mech go"."""
    *_, (has_verb, last) = [(verb, list(run)) for verb, run in groupby(parts, lambda part: bool(cues_in(part) & VERBS))]
    if has_verb or len(last) == len(parts):
        return 0
    for at, part in enumerate(last):
        if part[0] != "AND":
            return len(last) - at
    lead = parts[-len(last) - 1]
    if _has_subject(lead) and isinstance(lead[-1], Spot) and groups_in(last[0]) and not spots_in(last[0]):
        return len(last)
    if isinstance(lead[-1], Group) and not any(map(groups_in, last)):
        return len(last)
    return None
