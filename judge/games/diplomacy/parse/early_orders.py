"""The postal habit: ranked lists of retreats and winter orders, sent with the moves.

Little can be checked so early. Each order is kept in the board's codes, and read again when its phase opens.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.core.play import Role
from judge.core.words import join
from judge.games.diplomacy.parse.meaning import Interpreter, candidates, place_of, read_as, require_known
from judge.games.diplomacy.parse.statements import Draft, Verb, WrittenPlace
from judge.games.diplomacy.rules.calendar import ADJUSTMENTS, MOVEMENT, SPRING, Phase
from judge.games.diplomacy.rules.results import IllegalOrder

_WINTER_LISTS = {Verb.BUILD: "builds", Verb.WAIVE: "builds", Verb.REMOVE: "removals"}


class EarlyOrder(NamedTuple):
    phase: Phase
    power: Role
    subject: str  # a later mail's orders on the same subject replace these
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


def early_order(interpreter: Interpreter, draft: Draft, powers: Sequence[Role]) -> EarlyOrder:
    """Raises IllegalOrder."""
    now = interpreter.position.phase
    if draft.verb is Verb.RETREAT and draft.unit:
        return _retreats(interpreter, draft, draft.unit, powers)
    if draft.topic and draft.topic not in interpreter.variant.winter.topics:
        raise IllegalOrder(f"This game has no {draft.topic} orders.")
    winter = now
    while winter.kind != ADJUSTMENTS:
        winter = interpreter.variant.calendar.after(winter)
    if now.season == SPRING:  # more likely late for the winter past than early for the next
        raise IllegalOrder(
            f"It is {now}, and this is an order for winter. To send it early, put PHASE {winter} above it."
        )
    subject = str(draft.topic or _WINTER_LISTS[draft.verb])
    kept = f"Kept for {winter}."
    if draft.unit is None:
        return EarlyOrder(winter, _whose(interpreter, "", powers), subject, f"WAIVE {draft.number}", kept)
    if draft.verb is Verb.REMOVE:
        code = _only_code(interpreter, draft.unit, lambda code: True, "")
    else:
        code = _only_code(interpreter, draft.unit, interpreter.board.centers.__contains__, "is not a supply centre")
    text = f"{draft.topic or draft.verb.name} {draft.unit.kind} {place_of(draft.unit, code)}".replace("  ", " ")
    note = f"{read_as(interpreter.board, draft.unit, code)} {kept}".strip()
    return EarlyOrder(winter, _whose(interpreter, code, powers), subject, text, note)


def _retreats(interpreter: Interpreter, draft: Draft, written: WrittenPlace, powers: Sequence[Role]) -> EarlyOrder:
    code = _only_code(interpreter, written, lambda code: interpreter.has_unit(powers, [code]), "has no unit of yours")
    unit = interpreter.position.units[code]
    reach = interpreter.board.reach[unit.kind][unit.place]
    choices, notes = [], [read_as(interpreter.board, written, code)]
    for choice in (draft.to, *draft.fallbacks):
        if choice is None:
            choices.append("DISBAND")
            break
        to = _only_code(interpreter, choice, reach.__contains__, "is out of this unit's reach")
        place = place_of(choice, to) if len(reach[to]) > 1 else reach[to][0]
        if place not in reach[to]:
            raise IllegalOrder(f"Say which: {join(map(interpreter.board.name_of, reach[to]), 'or')}.")
        choices.append(place)
        notes.append(read_as(interpreter.board, choice, to))
    notes.append("Kept in case the unit is dislodged; it still needs an order for this phase.")
    phase = interpreter.variant.calendar.after(interpreter.position.phase)
    return EarlyOrder(phase, unit.power, code, f"{unit} RETREAT {' OR '.join(choices)}", " ".join(filter(None, notes)))


def _only_code(interpreter: Interpreter, written: WrittenPlace, fits: Callable[[str], bool], otherwise: str) -> str:
    require_known(written)
    for rank in written.name.match.ranks:
        if fitting := set(filter(fits, rank)):
            fitting.update(filter(fits, written.name.match.rivals))
            if len(fitting) > 1:
                raise IllegalOrder(f"{candidates(interpreter.board, written, sorted(fitting))} Please say which.")
            return fitting.pop()
    codes = written.name.match.ranks[0]
    name = interpreter.board.name_of(codes[0]) if len(codes) == 1 else f'"{written.name.text}"'
    raise IllegalOrder(f"{name} {otherwise}.")


def _whose(interpreter: Interpreter, code: str, powers: Sequence[Role]) -> Role:
    """Of a seat's powers, the one that holds the province, or else the one that could take it this autumn."""
    units, near = interpreter.position.units, interpreter.board.neighbours.get(code, ())
    holders = {units[code].power if code in units else None, interpreter.position.owners.get(code)}
    neighbours = {units[each].power for each in near if each in units}
    likely = holders.intersection(powers) or neighbours.intersection(powers) or set(powers)
    if len(likely) != 1:
        name = interpreter.variant.nations[powers[0]].name
        raise IllegalOrder(f'Say which of your powers this is for, as in "{name}: ...".')
    return next(power for power in powers if power in likely)
