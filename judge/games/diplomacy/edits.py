"""The master's edits of the position: EDIT, a subject, and then a power, provinces or a number in any order."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.core.words import count
from judge.games.diplomacy.parse.meaning import plain_place
from judge.games.diplomacy.parse.statements import Edit
from judge.games.diplomacy.rules.naming import a_unit
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Dislodged, Position, Unit
from judge.games.diplomacy.text.layout import sentence
from judge.games.diplomacy.text.wording import Wording


class Terms(NamedTuple):
    """What follows the subject of an edit."""

    power: Role | None
    kind: str
    places: list[Place]
    number: int | None
    nothing: bool


Editor: TypeAlias = Callable[[Wording, Position, Terms], tuple[Position, str]]  # the position, and what was done


class WinterEdits:
    """A winter's share of the edits. This class is the standard winter's."""

    editors: Mapping[str, Editor] = {}  # by subject

    def forget(self, position: Position, unit: Unit) -> Position:
        """Without what the winter keeps about a unit that has been taken off the board."""
        return position


def edit(words: Wording, position: Position, asked: Edit) -> tuple[Position, str]:
    """The position after an edit, and a sentence that announces it. Raises JudgeError."""
    editors = {**_EDITS, **words.variant.winter.edits.editors}
    name = asked.subject.removesuffix("S") if asked.subject not in editors else asked.subject
    change = editors.get("OWNER" if name in ("CENTRE", "CENTER") else name)
    if change is None:
        raise JudgeError(f"EDIT is followed by one of {', '.join(editors)}. HELP EDIT has examples.")
    if max(map(len, (asked.powers, asked.kinds, asked.numbers))) > 1:
        raise JudgeError("An edit takes at most one power, one kind of unit and one number.")
    places = [plain_place(words.variant.board, written) for written in asked.places]
    power, number = min(asked.powers, default=None), min(asked.numbers, default=None)
    position, told = change(words, position, Terms(power, "".join(asked.kinds), places, number, asked.nothing))
    return position, sentence(told)


def named_power(terms: Terms) -> Role:
    if terms.power is None:
        raise JudgeError("Name the power, in full.")
    return terms.power


def _with_unit(words: Wording, position: Position, unit: Unit) -> tuple[Position, Unit]:
    province = words.variant.board.provinces[unit.province]
    places = province.places(unit.kind)
    if not places:
        raise JudgeError(f"{a_unit(unit.kind).capitalize()} cannot stand in {province.name}.")
    if len(places) > 1 and unit.place not in places:
        raise JudgeError(f"Say which: {words.places(places, 'or')}.")
    if unit.province in position.units:
        raise JudgeError(sentence(f"{words.unit(position.units[unit.province])} is in the way"))
    unit = unit if len(places) > 1 else unit._replace(place=places[0])
    dislodged = {}
    for code, (leaving, retreats) in position.dislodged.items():
        dislodged[code] = Dislodged(leaving, tuple(place for place in retreats if place.province != unit.province))
        if not dislodged[code].retreats:
            raise JudgeError(f"That would leave {words.unit(leaving)} no retreat. Remove it first, if you mean to.")
    return position._replace(units={**position.units, unit.province: unit}, dislodged=dislodged), unit


def _without_unit(words: Wording, position: Position, terms: Terms) -> tuple[Position, Unit]:
    code = terms.places[0].province
    leaving = position.dislodged.get(code)
    there = [unit for unit in (position.units.get(code), leaving and leaving.unit) if unit]
    fitting = [unit for unit in there if terms.power in (None, unit.power) and terms.kind in ("", unit.kind)]
    if len(fitting) != 1:
        problem = "a dislodged unit too. Name the power" if fitting else "no such unit"
        raise JudgeError(f"{words.place(code)} has {problem}.")
    unit = fitting[0]
    if leaving and unit is leaving.unit:
        return position._replace(dislodged={at: each for at, each in position.dislodged.items() if at != code}), unit
    position = position._replace(units={at: each for at, each in position.units.items() if at != code})
    return words.variant.winter.edits.forget(position, unit), unit


def _add(words: Wording, position: Position, terms: Terms) -> tuple[Position, str]:
    if len(terms.places) != 1 or not terms.kind:
        raise JudgeError("Name a power, A or F, and one province.")
    position, unit = _with_unit(words, position, Unit(named_power(terms), terms.kind, terms.places[0]))
    return position, f"the master added {words.unit(unit)}"


def _remove(words: Wording, position: Position, terms: Terms) -> tuple[Position, str]:
    if len(terms.places) != 1:
        raise JudgeError("Name the one province whose unit is to go.")
    position, unit = _without_unit(words, position, terms)
    return position, f"the master removed {words.unit(unit)}"


def _move(words: Wording, position: Position, terms: Terms) -> tuple[Position, str]:
    if len(terms.places) != 2:
        raise JudgeError("Name where the unit stands, and where it is to stand.")
    position, unit = _without_unit(words, position, terms)
    position, moved = _with_unit(words, position, unit._replace(place=terms.places[1]))
    return position, f"the master moved {words.unit(unit)} to {words.place(moved.place)}"


def named_provinces(terms: Terms) -> frozenset[str]:
    """None, if the edit says NONE."""
    if bool(terms.places) == terms.nothing:
        raise JudgeError("Name the provinces, or say NONE.")
    return frozenset(place.province for place in terms.places)


def named_centers(words: Wording, terms: Terms, most: int | None = None) -> frozenset[str]:
    codes = named_provinces(terms)
    forbid(words, codes - words.variant.board.centers, "No supply centre: {}.")
    if most is not None and len(codes) > most:
        raise JudgeError(f"Name at most {count(most, 'centre')}.")
    return codes


def forbid(words: Wording, codes: Iterable[str], message: str) -> None:
    if names := words.places(codes):
        raise JudgeError(message.format(names))


def _owner(words: Wording, position: Position, terms: Terms) -> tuple[Position, str]:
    if not terms.places or terms.nothing == (terms.power is not None):
        raise JudgeError("Name the centres, and a power or NEUTRAL.")
    codes = named_centers(words, terms._replace(nothing=False))
    owners = {center: owner for center, owner in position.owners.items() if center not in codes}
    if terms.power is None:
        return position._replace(owners=owners), f"the master made {words.places(codes)} neutral"
    owners.update(dict.fromkeys(sorted(codes), terms.power))
    return position._replace(owners=owners), f"the master gave {words.places(codes)} to {words.people(terms.power)}"


_EDITS: dict[str, Editor] = {"ADD": _add, "REMOVE": _remove, "MOVE": _move, "OWNER": _owner}
