"""A second base for the aircraft that find no room at the first: "Land the bombers in Houston, the rest in S6"."""

from dataclasses import replace

from judge.games.usa.parse.clauses import whole
from judge.games.usa.parse.context import Context, aircraft_in
from judge.games.usa.parse.statements import ALL, Group, Instruction, Journey, Phrase, Troop
from judge.games.usa.rules.units import AIRCRAFT


def cut_at_the_rest(clause: list[Phrase]) -> list[list[Phrase]]:
    """A landing and its second base as two clauses."""
    at = next((at for at, each in enumerate(clause) if _is_the_rest(each)), 0)
    groups, spots, cues = whole(clause[:at])
    flying = groups and all(group.kinds and {*group.kinds} <= {*AIRCRAFT} for group in groups)
    are_all = all(group.number < 1 or "THE" in group.words for group in groups)
    lands = cues & {"LAND", "RETURN", "BACK"} and "ATTACK" not in cues and are_all
    return [clause[:at], clause[at:]] if flying and spots and lands else [clause]


def second_landings(context: Context, clause: list[Phrase]) -> list[Instruction]:
    """Nothing, unless the clause is about the rest of the aircraft that the one before it landed."""
    groups, _, cues = said = whole(clause)
    if not (len(groups) == len(said.codes) == 1 and _is_the_rest(groups[0])) or cues & {"ATTACK", "PLACE", "STAY"}:
        return []
    landings: list[Instruction] = [
        replace(each, party=tuple(Troop(kind, ALL) for kind, _ in each.party), steps=tuple(said.codes), if_any=True)
        for each in context.latest
        if isinstance(each, Journey) and each.verb in ("RETURN", "BACK") and aircraft_in(each.party) == each.party
    ]
    context.sure &= not landings  # it may mean the rest of the new units
    return landings


def _is_the_rest(phrase: Phrase) -> bool:
    return isinstance(phrase, Group) and "REST" in phrase.words and not (phrase.kinds or phrase.homes)
