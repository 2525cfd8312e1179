"""The faults that make a board file unplayable. Checking goes on past each one, so that all are named at once."""

import difflib
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from judge.core.errors import JudgeError
from judge.core.names import Names, fold
from judge.core.play import Json
from judge.core.words import join
from judge.games.diplomacy.definition import WINTERS
from judge.games.diplomacy.rules.board import ARMY, FLEET, KINDS, UNIT_WORDS, Province
from judge.games.diplomacy.rules.calendar import RETREATS, read_phase
from judge.games.diplomacy.rules.place import COAST_WORDS, Place
from judge.games.diplomacy.rules.variant import Life

T = TypeVar("T")

CODE = re.compile(r"[A-Z][A-Z0-9]{2}")
LETTERS = "ABCDEFGHIJKLNPQRSTUVWXYZ0123456789"  # M and O are the master's and the observers'
ORDER_WORDS = frozenset({"BSC", "HSC", "ICC", "ISC", "VIA"})
LONGEST_NAME = 60
MOST_PROVINCES = 2000

_BOARD_KEYS = (
    *("name", "title", "note", "start", "season_years", "victory", "winter", "western", "western_capital", "seatings"),
    *("powers", "provinces", "army", "fleet", "shapes", "based_on"),
)
_PROVINCE_KEYS = ("code", "name", "aliases", "kind", "center", "coasts", "named_in_rules")
_POWER_KEYS = ("adjective", "letter", "aliases", "units", "centers", "homes", "life", "imperial", "capital")
_TYPES = {str: "text", list: "a list", dict: "an object", bool: "true or false", int: "a whole number"}
_NO_POWER = {"master", "observer", "observers", "all"}  # these stand where a power's name can


class Checker:
    """Reads what it can of a file. `faults` is then complete, and the other attributes hold the sound parts."""

    def __init__(self, file: Json) -> None:
        self.file = file
        self.faults: list[str] = []
        self.provinces: dict[str, Province] = {}
        self.borders: dict[str, list[tuple[str, str]]] = {ARMY: [], FLEET: []}
        self.units: dict[str, str] = {}  # the power of each starting unit, by province
        self.unsound: set[str] = set()  # provinces whose fault is named, and need not be again at each mention
        self.with_faulty_border: set[str] = set()  # provinces with a faulty border
        self._holders: dict[tuple[str, str], str] = {}  # who has each thing that only one may have
        if not isinstance(file, dict):
            self.faults.append('The file must hold a JSON object with "provinces", "army", "fleet" and "powers".')
            return
        self._keys(file, _BOARD_KEYS, "The board")
        provinces = self._get(file, "provinces", list, "The board", required=True)
        if provinces is not None and not 0 < len(provinces) <= MOST_PROVINCES:
            self.faults.append(f"The board has {len(provinces)} provinces. It can have from 1 to {MOST_PROVINCES}.")
        elif provinces:
            self._check_map(provinces)

    def _check_map(self, provinces: list[Json]) -> None:
        for number, province in enumerate(provinces, 1):
            self._province(number, province)
        for kind, key in UNIT_WORDS.items():
            for border in self._get(self.file, key, list, "The board", required=True) or ():
                self._border(kind, border)
        powers = self._get(self.file, "powers", dict, "The board", required=True)
        if powers is not None and not 0 < len(powers) <= len(LETTERS):
            self.faults.append(f"The board has {len(powers)} powers. It can have from 1 to {len(LETTERS)}.")
        for name, power in (powers or {}).items():
            self._power(name, power)
        self._rules()
        self._seatings(list(powers or ()))

    # Values of any kind

    def _get(self, data: dict[str, Json], key: str, kind: type[T], where: str, required: bool = False) -> T | None:
        value = data.get(key)
        if value is None:
            if required:
                self.faults.append(f'{where} has no "{key}".')
        elif type(value) is not kind:
            self.faults.append(f'{where}: "{key}" must be {_TYPES[kind]}, not {_shown(value)}.')
        else:
            return value
        return None

    def _texts(self, data: dict[str, Json], key: str, where: str) -> list[str]:
        values = self._get(data, key, list, where) or []
        self.faults += [f'{where}: {_shown(v)} in "{key}" is not text.' for v in values if not isinstance(v, str)]
        return [value for value in values if isinstance(value, str)]

    def _choice(self, data: dict[str, Json], key: str, options: Iterable[str], where: str) -> str | None:
        value = self._get(data, key, str, where)
        if value is None or value in list(options):
            return value
        self.faults.append(f'{where}: "{key}" is {_shown(value)}, and must be {join(options, "or")}.')
        return None

    def _keys(self, data: dict[str, Json], known: Sequence[str], where: str) -> None:
        """Keys of one's own are welcome, but not one that looks like a slip."""
        for key in data:
            if key not in known and (near := difflib.get_close_matches(key.lower(), known, 1, 0.8)):
                self.faults.append(f'{where} has the unknown key "{key}". Is it "{near[0]}"?')

    def _name(self, name: str, where: str) -> bool:
        sound = bool(fold(name)) and name.isprintable() and len(name) <= LONGEST_NAME
        if not sound:
            self.faults.append(
                f"{where}: {_shown(name)} cannot be a name, which is 1 to {LONGEST_NAME} printable characters."
            )
        return sound

    def _claim(self, sort: str, thing: str, holder: str, fault: str) -> None:
        if (first := self._holders.setdefault((sort, thing), holder)) != holder:
            self.faults.append(f"{fault} both {first} and {holder}.")

    # The map

    def _province(self, number: int, data: Json) -> None:
        if not isinstance(data, dict):
            self.faults.append(f"Province number {number} must be an object, not {_shown(data)}.")
            return
        code = self._get(data, "code", str, f"Province number {number}", required=True)
        where = f"Province {code}" if code and code.isprintable() else f"Province number {number}"
        self._keys(data, _PROVINCE_KEYS, where)
        name = self._get(data, "name", str, where, required=True)
        names = ([] if name is None else [name]) + self._texts(data, "aliases", where)
        names = [each for each in names if self._name(each, where)]
        before = len(self.faults)
        kind = self._get(data, "kind", str, where, required=True) and self._choice(data, "kind", KINDS, where)
        center = self._get(data, "center", bool, where) or False
        coasts = self._coasts(data, kind, where)
        if code is None:
            return
        if not CODE.fullmatch(code):
            self.faults.append(f"{where}: the code {_shown(code)} must be a capital and two more capitals or digits.")
        if code in ORDER_WORDS:
            self.faults.append(f"{where}: {code} is a word of the orders, and cannot be a code.")
        if code in self.provinces:
            self.faults.append(f"The code {code} is used twice, for {self.provinces[code].name} and for {name}.")
            self.unsound.add(code)
            return
        if kind == "":
            self.faults.append(f'{where}: "kind" must be {join(KINDS, "or")}.')
        if len(self.faults) > before:
            self.unsound.add(code)
        if center and kind in ("sea", "ocean", "impassable"):
            self.faults.append(f'{where}: a centre cannot be of the kind "{kind}". A centre at sea is an "island".')
        for spelling in dict.fromkeys([code, *names]):
            self._claim("province", fold(spelling), code, f"The name {spelling!r} stands for")
        self.provinces[code] = Province(code, name or code, (), kind or "land", center, coasts)

    def _coasts(self, data: dict[str, Json], kind: str | None, where: str) -> tuple[str, ...]:
        coasts = self._texts(data, "coasts", where)
        if coasts and (len(coasts) < 2 or len(COAST_WORDS.keys() & coasts) < len(coasts)):
            wanted = f"empty, or two or more of {join(COAST_WORDS)}, each once"
            self.faults.append(f'{where}: "coasts" is {_shown(coasts)}, and must be {wanted}.')
        elif coasts and kind not in (None, "coast", "river"):
            self.faults.append(f'{where}: a province of the kind "{kind}" cannot have coasts.')
        return tuple(coasts)

    def _can_stand(self, kind: str, place: str, where: str) -> bool:
        """Whether such a unit can stand there."""
        code = Place(place).province
        province = self.provinces.get(code)
        if province is None:
            self.faults.append(f"{where}: there is no province {_shown(code)}.{self._code_for(code)}")
        elif code in self.unsound:
            return False
        elif place in (places := province.places(kind)):
            return True
        elif places:
            self.faults.append(f"{where}: {place} must be {join(places, 'or')}.")
        else:
            self.faults.append(f'{where}: no {UNIT_WORDS[kind]} can stand in {code}, whose kind is "{province.kind}".')
        return False

    def _code_for(self, typed: str) -> str:
        """A sentence that gives the code, for a name or a code in the wrong case."""
        meant = self._codes_by_spelling.exact(typed)
        return f" Write {meant[0]}." if len(meant) == 1 else ""

    @cached_property
    def _codes_by_spelling(self) -> Names[str]:
        return Names((name, code) for code, each in self.provinces.items() for name in (code, each.name, *each.aliases))

    def _border(self, kind: str, border: Json) -> None:
        if not (isinstance(border, list) and len(border) == 2 and all(isinstance(end, str) for end in border)):
            self.faults.append(f'The {UNIT_WORDS[kind]} border {_shown(border)} must be a pair, like ["PAR", "BUR"].')
            return
        one, other = border
        where = f"The {UNIT_WORDS[kind]} border {one}-{other}"
        sound = [self._can_stand(kind, end, where) for end in dict.fromkeys(border)]
        if Place(one).province == Place(other).province:
            self.faults.append(f"{where} joins a province to itself.")
        elif all(sound):
            self.borders[kind].append((one, other))
        else:
            self.with_faulty_border.update(Place(end).province for end in border)

    def _centers(self, codes: Iterable[str], key: str, where: str) -> list[str]:
        sound = []
        for code in codes:
            if code not in self.provinces:
                hint = self._code_for(code)
                self.faults.append(f'{where}: there is no province {_shown(code)}, named in "{key}".{hint}')
            elif self.provinces[code].center:
                sound.append(code)
            elif code not in self.unsound:
                self.faults.append(f'{where}: {code}, named in "{key}", is not a supply centre.')
        return sound

    # The powers and the rules

    def _power(self, name: str, data: Json) -> None:
        where = f"Power {name}" if name.isprintable() else f"Power {name!r}"
        if not isinstance(data, dict):
            self.faults.append(f'{where} must be an object with "units", not {_shown(data)}.')
            return
        self._keys(data, _POWER_KEYS, where)
        for spelling in dict.fromkeys([name, *self._texts(data, "aliases", where)]):
            if fold(spelling) in _NO_POWER:
                self.faults.append(f"{where}: no power can be called {spelling}.")
            elif self._name(spelling, where):
                self._claim("power", fold(spelling), name, f"The name {spelling!r} stands for")
        if (adjective := self._get(data, "adjective", str, where)) is not None:
            self._name(adjective, where)
        if (letter := self._get(data, "letter", str, where)) is not None:
            if letter not in list(LETTERS):
                self.faults.append(
                    f"{where}: the letter {_shown(letter)} must be one capital or digit, but not M or O."
                )
            self._claim("letter", letter, name, f"The letter {letter} stands for")
        self._units(name, data, where)
        self._holdings(name, data, where)

    def _units(self, power: str, data: dict[str, Json], where: str) -> None:
        if not (data.get("units") or data.get("centers") or data.get("homes")):
            self.faults.append(f'{where} has no "units" and no "centers".')
        for text in self._texts(data, "units", where):
            kind, _, place = text.partition(" ")
            if kind not in UNIT_WORDS or not place:
                self.faults.append(f"{where}: {_shown(text)} is not a unit. Write it like A PAR or F STP/SC.")
            elif self._can_stand(kind, place, f"{where}, unit {text}"):
                if other := self.units.get(code := Place(place).province):
                    self.faults.append(f"Two units start in {code}, of {other} and of {power}.")
                self.units[code] = power

    def _holdings(self, power: str, data: dict[str, Json], where: str) -> None:
        for center in self._centers(self._texts(data, "centers", where), "centers", where):
            self._claim("centre", center, power, f"The centre {center} belongs to")
        for home in self._centers(self._texts(data, "homes", where), "homes", where):
            self._claim("home", home, power, f"The centre {home} is a home of")
        self._choice(data, "life", list(Life), where)
        imperial = self._centers(self._texts(data, "imperial", where), "imperial", where)
        self._among(imperial, data, "homes", f"{where}: the imperial centre")
        if capital := self._get(data, "capital", str, where):
            self._among(self._centers([capital], "capital", where), data, "imperial", f"{where}: the capital")

    def _among(self, codes: Iterable[str], data: dict[str, Json], key: str, what: str) -> None:
        if isinstance(listed := data.get(key), list):
            self.faults += [f'{what} {code} is not in "{key}".' for code in codes if code not in listed]

    def _rules(self) -> None:
        file, where = self.file, "The board"
        for key in ("name", "title"):
            if (name := self._get(file, key, str, where)) is not None:
                self._name(name, f'The board\'s "{key}"')
        if not (self._get(file, "note", str, where) or "").isprintable():
            self.faults.append(f'{where}: "note" must be one line of text.')
        self._choice(file, "winter", WINTERS, where)
        if (start := self._get(file, "start", str, where)) is not None:
            try:
                if read_phase(start).kind == RETREATS:
                    self.faults.append(f'{where}: "start" is {start}, but no game starts with retreats.')
            except JudgeError as error:
                self.faults.append(f'{where}, "start": {error}')
        if not 0 <= (self._get(file, "season_years", int, where) or 0) <= 25:
            self.faults.append(f'{where}: "season_years" must be from 0 to 25.')
        centers = sum(province.center for province in self.provinces.values())
        victory = self._get(file, "victory", int, where)
        if not centers:
            self.faults.append("The board has no supply centre.")
        elif victory is not None and not 1 <= victory <= centers:
            self.faults.append(f'{where}: "victory" is {victory}, and must be from 1 to the {centers} centres.')
        self._centers(self._texts(file, "western", where), "western", where)
        if capital := self._get(file, "western_capital", str, where):
            self._among(self._centers([capital], "western_capital", where), file, "western", f"{where}: the capital")

    def _seatings(self, powers: list[str]) -> None:
        for number, seats in enumerate(self._get(self.file, "seatings", list, "The board") or (), 1):
            where = f"Seating number {number}"
            if not isinstance(seats, list) or not all(isinstance(seat, list) and seat for seat in seats):
                self.faults.append(f"{where} must be a list of seats, each a list of one or more powers.")
                continue
            seated = [power for seat in seats for power in seat]
            self.faults += [f"{where}: there is no power {_shown(power)}." for power in seated if power not in powers]
            self.faults += [f"{where} must seat {power} once." for power in powers if seated.count(power) != 1]
            self._claim("seating", str(len(seats)), f"number {number}", f"The seating for {len(seats)} players is")


def _shown(value: Json) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_NAME else f"{text[:LONGEST_NAME]}..."
