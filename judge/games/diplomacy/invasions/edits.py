"""The master's edits of a power's realm."""

from collections.abc import Callable, Mapping

from judge.core.errors import JudgeError
from judge.core.play import Role
from judge.games.diplomacy.edits import Editor, Terms, WinterEdits, forbid, named_centers, named_power, named_provinces
from judge.games.diplomacy.invasions.homes import FLAG_HOMES, MOST_HOMES
from judge.games.diplomacy.rules.position import Position, Unit
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Life
from judge.games.diplomacy.text.wording import Wording


def _with_realm(position: Position, power: Role, realm: Realm) -> Position:
    return position._replace(realms={**position.realms, power: realm})


def _of_realm(what: str, change: Callable[[Wording, Position, Realm, Terms], tuple[Realm, str]]) -> Editor:
    def apply(words: Wording, position: Position, terms: Terms) -> tuple[Position, str]:
        power = named_power(terms)
        realm, value = change(words, position, position.realms[power], terms)
        told = f"the master set the {words.adjective(power)} {what} to {value or 'none'}"
        return _with_realm(position, power, realm), told

    return apply


def _bsc(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = named_centers(words, terms)
    forbid(words, codes & realm.hsc, "A power's own HSC cannot be its BSC: {}.")
    return realm._replace(bsc=codes), words.places(codes)


def _hsc(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = named_centers(words, terms, MOST_HOMES)
    others = {home for power, each in position.realms.items() if power != terms.power for home in each.hsc}
    forbid(words, codes & others, "Already another power's HSC: {}. Edit that power's HSCs first.")
    forbid(words, realm.isc - codes, "An ISC must stay an HSC: {}. Edit the ISCs first.")
    return realm._replace(hsc=codes, bsc=realm.bsc - codes), words.places(codes)


def _isc(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = named_centers(words, terms)
    forbid(words, codes - realm.hsc, "Only an HSC can be an ISC: {}. Edit the HSCs first.")
    forbid(words, {realm.icc} - codes if realm.icc else (), "The ICC must stay an ISC: {}. Edit the ICC first.")
    return realm._replace(isc=codes), words.places(codes)


def _icc(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = named_centers(words, terms, 1)
    forbid(words, codes - realm.isc, "Only an ISC can be the ICC: {}. Edit the ISCs first.")
    if realm.target and not codes:
        raise JudgeError("An Imperial Order needs an ICC. Edit the target first.")
    return realm._replace(icc=min(codes, default=None)), words.places(codes)


def _target(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = named_centers(words, terms, 1)
    if codes and not (realm.empire and realm.icc):
        raise JudgeError("Only an Empire with an ICC can have an Imperial Order.")
    return realm._replace(target=min(codes, default=None)), words.places(codes)


def _own_units(words: Wording, position: Position, terms: Terms) -> frozenset[str]:
    codes = named_provinces(terms)
    manned = {unit.province for unit in position.units_of(named_power(terms))}
    forbid(words, codes - manned, "That power has no unit in {}.")
    return codes


def _frozen(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = _own_units(words, position, terms)
    return realm._replace(frozen=codes), words.places(codes)


def _held(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    codes = _own_units(words, position, terms) & named_centers(words, terms)
    return realm._replace(held=codes), words.places(codes)


def _number(terms: Terms, most: int) -> int:
    number = 0 if terms.nothing else terms.number
    if number is None or number > most or terms.places:
        raise JudgeError(f"Give a number up to {most}, or NONE.")
    return number


def _flag(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    flag = _number(terms, FLAG_HOMES)
    if flag and words.variant.nations[named_power(terms)].life is not Life.TRIBE:
        raise JudgeError("That power never carries a flag.")
    return realm._replace(flag=flag or None), f"[H+{flag}]" if flag else ""


def _raises(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    raises = _number(terms, len(words.variant.board.centers))
    return realm._replace(raises=raises), str(raises)


def _size(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    size = _number(terms, len(words.variant.board.centers))
    return realm._replace(last_size=size), str(size)


def _empire(words: Wording, position: Position, realm: Realm, terms: Terms) -> tuple[Realm, str]:
    if terms.nothing and realm.target:
        raise JudgeError("An Imperial Order needs an Empire. Edit the target first.")
    return realm._replace(empire=not terms.nothing), "Kingdom" if terms.nothing else "Empire"


class InvasionsEdits(WinterEdits):
    editors: Mapping[str, Editor] = {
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

    def forget(self, position: Position, unit: Unit) -> Position:
        realm, gone = position.realms[unit.power], {unit.province}
        return _with_realm(position, unit.power, realm._replace(frozen=realm.frozen - gone, held=realm.held - gone))
