"""The postal habit: ranked lists of retreats and winter orders, sent with the moves.

Little can be checked so early. Each entry is kept in the board's codes, and read again when its phase opens.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.parse.meaning import Interpreter, candidates, place_of, read_as, require_known
from judge.games.diplomacy.parse.statements import Draft, Site, Verb
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, SPRING, Phase
from judge.games.diplomacy.rules.results import IllegalOrder

_WINTER_LISTS = {Verb.BUILD: "builds", Verb.WAIVE: "builds", Verb.REMOVE: "removals"}


class Entry(NamedTuple):
    phase: Phase
    power: Role
    subject: str  # a later mail's entries on the same subject replace these
    text: str
    note: str


def is_early(draft: Draft, phase: Phase) -> bool:
    """Whether this is an order for a later phase of the same season."""
    if draft.verb is Verb.RETREAT:
        return phase.kind == MOVEMENT and draft.unit is not None
    if draft.every or phase.kind == ADJUSTMENTS or (draft.unit is None and draft.verb is not Verb.WAIVE):
        return False
    if draft.verb is Verb.REMOVE:  # in a retreat phase, njudge's word for giving up a dislodged unit
        return phase.kind == MOVEMENT
    return draft.verb in (Verb.BUILD, Verb.WAIVE, Verb.DECLARE)


def entry_of(meaning: Interpreter, draft: Draft, powers: Sequence[Role]) -> Entry:
    """Raises IllegalOrder."""
    now = meaning.position.phase
    if draft.verb is Verb.RETREAT and draft.unit:
        return _retreats(meaning, draft, draft.unit, powers)
    if draft.topic and draft.topic not in meaning.variant.winter.topics:
        raise IllegalOrder(f"This game has no {draft.topic} orders.")
    winter = now
    while winter.kind != ADJUSTMENTS:
        winter = meaning.variant.calendar.after(winter)
    if now.season == SPRING:  # more likely late for the winter past than early for the next
        raise IllegalOrder(
            f"It is {now}, and this is an order for winter. To send it early, put PHASE {winter} above it."
        )
    subject = str(draft.topic or _WINTER_LISTS[draft.verb])
    kept = f"Kept for {winter}."
    if draft.unit is None:
        return Entry(winter, _whose(meaning, "", powers), subject, f"WAIVE {draft.number}", kept)
    if draft.verb is Verb.REMOVE:
        code = _only_code(meaning, draft.unit, lambda code: True, "")
    else:
        code = _only_code(meaning, draft.unit, meaning.board.centers.__contains__, "is not a supply centre")
    text = f"{draft.topic or draft.verb.name} {draft.unit.kind} {place_of(draft.unit, code)}".replace("  ", " ")
    note = f"{read_as(meaning.board, draft.unit, code)} {kept}".strip()
    return Entry(winter, _whose(meaning, code, powers), subject, text, note)


def _retreats(meaning: Interpreter, draft: Draft, site: Site, powers: Sequence[Role]) -> Entry:
    code = _only_code(meaning, site, lambda code: meaning.has_unit(powers, [code]), "has no unit of yours")
    unit = meaning.position.units[code]
    reach = meaning.board.reach[unit.kind][unit.place]
    choices, notes = [], [read_as(meaning.board, site, code)]
    for choice in (draft.to, *draft.fallbacks):
        if choice is None:
            choices.append("DISBAND")
            break
        to = _only_code(meaning, choice, reach.__contains__, "is out of this unit's reach")
        place = place_of(choice, to) if len(reach[to]) > 1 else reach[to][0]
        if place not in reach[to]:
            raise IllegalOrder(f"Say which: {join(map(meaning.board.name_of, reach[to]), 'or')}.")
        choices.append(place)
        notes.append(read_as(meaning.board, choice, to))
    notes.append("Kept in case the unit is dislodged; it still needs an order for this phase.")
    phase = meaning.variant.calendar.after(meaning.position.phase)
    return Entry(phase, unit.power, code, f"{unit} RETREAT {' OR '.join(choices)}", " ".join(filter(None, notes)))


def _only_code(meaning: Interpreter, site: Site, fits: Callable[[str], bool], otherwise: str) -> str:
    require_known(site)
    for rank in site.name.match.ranks:
        if len(fitting := [code for code in rank if fits(code)]) > 1:
            raise IllegalOrder(f"{candidates(meaning.board, site, fitting)} Please say which.")
        if fitting:
            return fitting[0]
    codes = site.name.match.ranks[0]
    name = meaning.board.name_of(codes[0]) if len(codes) == 1 else f'"{site.name.text}"'
    raise IllegalOrder(f"{name} {otherwise}.")


def _whose(meaning: Interpreter, code: str, powers: Sequence[Role]) -> Role:
    """Of a seat's powers, the one that holds the province, or else the one that could take it this autumn."""
    units, near = meaning.position.units, meaning.board.neighbours.get(code, ())
    holders = {units[code].power if code in units else None, meaning.position.owners.get(code)}
    neighbours = {units[each].power for each in near if each in units}
    likely = holders.intersection(powers) or neighbours.intersection(powers) or set(powers)
    if len(likely) != 1:
        name = meaning.variant.nations[powers[0]].name
        raise IllegalOrder(f'Say which of your powers this is for, as in "{name}: ...".')
    return next(power for power in powers if power in likely)
