"""The master's edits of the position: EDIT, a subject, and then a power, provinces or a number in any order."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.core.words import count
from judge.games.diplomacy.invasions.homes import FLAG_HOMES, MOST_HOMES
from judge.games.diplomacy.parse.meaning import plain_place
from judge.games.diplomacy.parse.statements import Edit
from judge.games.diplomacy.rules.naming import a_unit
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Dislodged, Position, Realm, Unit
from judge.games.diplomacy.rules.variant import Life
from judge.games.diplomacy.text.wording import Wording, sentence


class _Terms(NamedTuple):
    """What follows the subject of an edit."""

    power: Role | None
    kind: str
    places: list[Place]
    number: int | None
    nothing: bool


_Edit: TypeAlias = Callable[[Wording, Position, _Terms], tuple[Position, str]]


def edit(words: Wording, position: Position, asked: Edit) -> tuple[Position, str]:
    """The position after an edit, and a sentence that announces it. Raises JudgeError."""
    name = asked.subject.replace("CENTRE", "CENTER")
    change = _EDITS.get(name) or _EDITS.get(name.removesuffix("S"))
    if change is None or (change not in _ANY_BOARD and not position.realms):
        subjects = [each for each in _EDITS if each != "CENTER" and (position.realms or _EDITS[each] in _ANY_BOARD)]
        raise JudgeError(f"EDIT is followed by one of {', '.join(subjects)}. HELP EDIT has examples.")
    if max(map(len, (asked.powers, asked.kinds, asked.numbers))) > 1:
        raise JudgeError("An edit takes at most one power, one kind of unit and one number.")
    places = [plain_place(words.variant.board, site) for site in asked.sites]
    power, number = min(asked.powers, default=None), min(asked.numbers, default=None)
    position, told = change(words, position, _Terms(power, "".join(asked.kinds), places, number, asked.nothing))
    return position, sentence(told)


def _power(terms: _Terms) -> Role:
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


def _without_unit(words: Wording, position: Position, terms: _Terms) -> tuple[Position, Unit]:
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
    if realm := position.realms.get(unit.power):
        position = _with_realm(
            position, unit.power, realm._replace(frozen=realm.frozen - {code}, held=realm.held - {code})
        )
    return position, unit


def _add(words: Wording, position: Position, terms: _Terms) -> tuple[Position, str]:
    if len(terms.places) != 1 or not terms.kind:
        raise JudgeError("Name a power, A or F, and one province.")
    position, unit = _with_unit(words, position, Unit(_power(terms), terms.kind, terms.places[0]))
    return position, f"the master added {words.unit(unit)}"


def _remove(words: Wording, position: Position, terms: _Terms) -> tuple[Position, str]:
    if len(terms.places) != 1:
        raise JudgeError("Name the one province whose unit is to go.")
    position, unit = _without_unit(words, position, terms)
    return position, f"the master removed {words.unit(unit)}"


def _move(words: Wording, position: Position, terms: _Terms) -> tuple[Position, str]:
    if len(terms.places) != 2:
        raise JudgeError("Name where the unit stands, and where it is to stand.")
    position, unit = _without_unit(words, position, terms)
    position, moved = _with_unit(words, position, unit._replace(place=terms.places[1]))
    return position, f"the master moved {words.unit(unit)} to {words.place(moved.place)}"


def _centers(words: Wording, terms: _Terms, most: int | None = None) -> frozenset[str]:
    """The centres named, or none if the edit says NONE."""
    codes = frozenset(place.province for place in terms.places)
    if bool(codes) == terms.nothing:
        raise JudgeError("Name the provinces, or say NONE.")
    _forbid(words, codes - words.variant.board.centers, "No supply centre: {}.")
    if most is not None and len(codes) > most:
        raise JudgeError(f"Name at most {count(most, 'centre')}.")
    return codes


def _forbid(words: Wording, codes: Iterable[str], message: str) -> None:
    if names := words.places(codes):
        raise JudgeError(message.format(names))


def _owner(words: Wording, position: Position, terms: _Terms) -> tuple[Position, str]:
    if not terms.places or terms.nothing == (terms.power is not None):
        raise JudgeError("Name the centres, and a power or NEUTRAL.")
    codes = _centers(words, terms._replace(nothing=False))
    owners = {center: owner for center, owner in position.owners.items() if center not in codes}
    if terms.power is None:
        return position._replace(owners=owners), f"the master made {words.places(codes)} neutral"
    owners.update(dict.fromkeys(sorted(codes), terms.power))
    return position._replace(owners=owners), f"the master gave {words.places(codes)} to {words.people(terms.power)}"


def _with_realm(position: Position, power: Role, realm: Realm) -> Position:
    return position._replace(realms={**position.realms, power: realm})


def _of_realm(what: str, change: Callable[[Wording, Position, Realm, _Terms], tuple[Realm, str]]) -> _Edit:
    def apply(words: Wording, position: Position, terms: _Terms) -> tuple[Position, str]:
        power = _power(terms)
        realm, value = change(words, position, position.realms[power], terms)
        return _with_realm(
            position, power, realm
        ), f"the master set the {words.adjective(power)} {what} to {value or 'none'}"

    return apply


def _bsc(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _centers(words, terms)
    _forbid(words, codes & realm.hsc, "A power's own HSC cannot be its BSC: {}.")
    return realm._replace(bsc=codes), words.places(codes)


def _hsc(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _centers(words, terms, MOST_HOMES)
    others = {home for power, each in position.realms.items() if power != terms.power for home in each.hsc}
    _forbid(words, codes & others, "Already another power's HSC: {}. Edit that power's HSCs first.")
    _forbid(words, realm.isc - codes, "An ISC must stay an HSC: {}. Edit the ISCs first.")
    return realm._replace(hsc=codes, bsc=realm.bsc - codes), words.places(codes)


def _isc(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _centers(words, terms)
    _forbid(words, codes - realm.hsc, "Only an HSC can be an ISC: {}. Edit the HSCs first.")
    _forbid(words, {realm.icc} - codes if realm.icc else (), "The ICC must stay an ISC: {}. Edit the ICC first.")
    return realm._replace(isc=codes), words.places(codes)


def _icc(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _centers(words, terms, 1)
    _forbid(words, codes - realm.isc, "Only an ISC can be the ICC: {}. Edit the ISCs first.")
    if realm.target and not codes:
        raise JudgeError("An Imperial Order needs an ICC. Edit the target first.")
    return realm._replace(icc=min(codes, default=None)), words.places(codes)


def _target(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _centers(words, terms, 1)
    if codes and not (realm.empire and realm.icc):
        raise JudgeError("Only an Empire with an ICC can have an Imperial Order.")
    return realm._replace(target=min(codes, default=None)), words.places(codes)


def _own_units(words: Wording, position: Position, terms: _Terms) -> frozenset[str]:
    codes = frozenset(place.province for place in terms.places)
    if bool(codes) == terms.nothing:
        raise JudgeError("Name the provinces, or say NONE.")
    _forbid(
        words, codes - {unit.province for unit in position.units_of(_power(terms))}, "That power has no unit in {}."
    )
    return codes


def _frozen(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _own_units(words, position, terms)
    return realm._replace(frozen=codes), words.places(codes)


def _held(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    codes = _own_units(words, position, terms) & _centers(words, terms)
    return realm._replace(held=codes), words.places(codes)


def _number(terms: _Terms, most: int) -> int:
    number = 0 if terms.nothing else terms.number
    if number is None or number > most or terms.places:
        raise JudgeError(f"Give a number up to {most}, or NONE.")
    return number


def _flag(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    flag = _number(terms, FLAG_HOMES)
    if flag and words.variant.nations[_power(terms)].life is not Life.TRIBE:
        raise JudgeError("That power never carries a flag.")
    return realm._replace(flag=flag or None), f"[H+{flag}]" if flag else ""


def _raises(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    raises = _number(terms, len(words.variant.board.centers))
    return realm._replace(raises=raises), str(raises)


def _size(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    size = _number(terms, len(words.variant.board.centers))
    return realm._replace(last_size=size), str(size)


def _empire(words: Wording, position: Position, realm: Realm, terms: _Terms) -> tuple[Realm, str]:
    if terms.nothing and realm.target:
        raise JudgeError("An Imperial Order needs an Empire. Edit the target first.")
    return realm._replace(empire=not terms.nothing), "Kingdom" if terms.nothing else "Empire"


_ANY_BOARD = (_add, _remove, _move, _owner)
_EDITS: dict[str, _Edit] = {
    "ADD": _add,
    "REMOVE": _remove,
    "MOVE": _move,
    "OWNER": _owner,
    "CENTER": _owner,
    "BSC": _of_realm("BSCs", _bsc),
    "HSC": _of_realm("HSCs", _hsc),
    "ISC": _of_realm("ISCs", _isc),
    "ICC": _of_realm("ICC", _icc),
    "FLAG": _of_realm("flag", _flag),
    "EMPIRE": _of_realm("rank", _empire),
    "RAISES": _of_realm("raises", _raises),
    "TARGET": _of_realm("Imperial Order", _target),
    "FROZEN": _of_realm("frozen units", _frozen),
    "HELD": _of_realm("centres held all year", _held),
    "SIZE": _of_realm("count of centres last winter", _size),
}
