"""Converting njudge's map and seed files to a board file. docs/boards.md describes both."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Json
from judge.core.words import count, join
from judge.games.diplomacy.boards.builtin import BUILT_IN, built_in_file
from judge.games.diplomacy.boards.checking import LETTERS
from judge.games.diplomacy.boards.importing import Crossing, free_code, join_crossings
from judge.games.diplomacy.rules.board import ARMY, FLEET
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.place import COAST_WORDS, Place

_PHASE = re.compile(r"[SFW][0-9]+[MRAB]X?", re.IGNORECASE)
_AREA = re.compile(r"(?P<name>[^,]+),\s*(?P<type>\S+)(?P<aliases>.*)")
_BORDERS = re.compile(r"(?P<area>[^:]+?)\s*-\s*(?P<way>[a-z]{2})(?:\s*:|\s|$)(?P<neighbours>[^:]*)", re.IGNORECASE)
_UNIT = re.compile(r"(?P<letter>\w)\s*:\s*(?P<kind>army|fleet|a|f)\s+(?P<place>.+)", re.IGNORECASE)
_COAST = re.compile(r"\s*(?:/\s*|\(\s*)([nsew])(?:c|[a-z]+ coast)\s*\)?$", re.IGNORECASE)
_TYPE = re.compile(r"[lwxA-Z0-9][lw]?")
_MACHIAVELLI_TYPE = re.compile(r"\w[lw]?[0-7]\S*")  # with the value of its city
_SPECIAL_BORDER = re.compile(r".+/(mx|cc|hx|lx)", re.IGNORECASE)
_SPECIAL_RULES = re.compile(r"hong\s*kong|gateway|railway", re.IGNORECASE)
_SPECIAL_TYPES = {"h": "a high sea", "v": "a sea that freezes", "g": "a gateway", "r": "a railway"}
_SPECIAL_UNITS = {"W": "wings", "G": "garrisons", "T": "transports", "R": "artillery"}
# The blocks of a map's last section, by how their headings begin. The first two only sort njudge's summaries.
_SORTINGS = ("cent", "owner")
_LOST_TABLES = {
    "extra": "extra units",
    "limit": "limits on kinds of unit",
    "variable": "income",
    **{each: each for each in ("famine", "plague", "storm")},
}
_WAYS = {"mv": "", "xc": ""} | {coast.lower(): coast for coast in COAST_WORDS}


class Source(NamedTuple):
    name: str
    text: str


class Row(NamedTuple):
    where: str  # the file and line
    text: str
    is_indented: bool = False


class Naming(NamedTuple):
    name: str
    adjective: str | None = None


@dataclass(eq=False)
class Area:
    name: str
    type: str
    aliases: list[str]
    code: str = ""
    coasts: set[str] = field(default_factory=set)

    @property
    def is_center(self) -> bool:
        return self.type[0] not in "lw"

    @property
    def home_of(self) -> str:
        """A power's letter, or nothing."""
        return self.type[0].strip("lwx")

    @property
    def is_dual(self) -> bool:
        """Land on which a fleet can convoy, or water in which an army can stand, if the game has njudge's Duality."""
        return self.type[1:] == ("l" if self.type[0] == "w" else "w")

    def place(self, kind: str, coast: str) -> Place:
        return Place.of(self.code, coast if kind == FLEET and len(self.coasts) > 1 else None)


class Link(NamedTuple):
    """A neighbour as a row lists it."""

    row: Row
    kind: str
    start: Area
    start_coast: str
    end: Area
    end_coast: str

    def crossing(self) -> Crossing:
        kind = self.kind
        return Crossing(kind, self.start.place(kind, self.start_coast), self.end.place(kind, self.end_coast))


def convert(sources: Sequence[Source], namings: Mapping[str, Naming], duality: bool = False) -> tuple[Json, list[str]]:
    """The board file of a map and its seed, given in either order, and notes on what was assumed or lost."""
    files = [_sections(source) for source in sources]
    seeds = [file for file in files if file[0] and _PHASE.fullmatch(file[0][0].text.split()[0])]
    maps = [file for file in files if file not in seeds]
    if len(maps) != 1 or len(seeds) > 1:
        found = [
            f"{each.name} {'does' if file in seeds else 'does not'}" for each, file in zip(sources, files, strict=True)
        ]
        raise JudgeError(
            f"Give one map file and its seed file. A seed file starts with a phase, like S1901M: {join(found)}."
        )
    importer = _Importer()
    importer.read_map(maps[0])
    if not importer.faults:
        importer.read_seed(seeds[0] if seeds else None)
    if importer.faults:
        raise JudgeError("\n  ".join(["These files cannot be converted:", *importer.faults]))
    return importer.board_file(namings, duality), importer.notes


def _sections(source: Source) -> list[list[Row]]:
    sections: list[list[Row]] = [[]]
    for number, line in enumerate(re.split(r"\r\n|\r|\n", source.text), 1):
        text = " ".join(line.partition("#")[0].split())
        if text.startswith("-1"):
            sections.append([])
        elif text:
            sections[-1].append(Row(f"{source.name}, line {number}", text, line[0].isspace()))
    return [*sections, []]


def _has_city(row: Row) -> bool:
    area = _AREA.fullmatch(row.text)
    return bool(area and _MACHIAVELLI_TYPE.fullmatch(area["type"]))


def _lost_duality(area: Area) -> str:
    loss = "An army cannot stand in" if area.type[0] == "w" else "A fleet cannot convoy in"
    return f"{loss} {area.name}, as one can in a game with njudge's Duality. For that, give --duality."


class _Importer:
    def __init__(self) -> None:
        self.faults: list[str] = []
        self.notes: list[str] = []
        self.areas: list[Area] = []
        self.named: dict[str, Area] = {}
        self.borders: dict[str, set[tuple[str, str]]] = {ARMY: set(), FLEET: set()}
        self.start = "W1900A"
        self.units: dict[str, list[str]] = {}  # by letter
        self.owners: dict[str, str] = {}  # the letter of each owned centre

    def _fault(self, row: Row, fault: str) -> None:
        self.faults.append(f"{row.where}: {fault}")

    def _area(self, row: Row, text: str) -> tuple[Area, str] | None:
        """The area that a name stands for, and the coast if it gives one."""
        coast = _COAST.search(text)
        if area := self.named.get(fold(text[: coast.start()] if coast else text)):
            return area, f"{coast[1].upper()}C" if coast else ""
        self._fault(row, f"there is no area {text!r}.")
        return None

    # The map file

    def read_map(self, sections: list[list[Row]]) -> None:
        areas, borders, *extras = sections
        if not areas or not borders:
            self.faults.append("The map file needs a section of areas and one of borders, each ended by a line of -1.")
            return
        if city := next(filter(_has_city, areas), None):
            self._fault(city, "this area has a city's value. The judge does not have the rules of Machiavelli.")
            return
        for row in areas:
            self._read_area(row)
        beginnings = Counter(fold(area.name)[:3] for area in self.areas)
        for area in self.areas:
            if beginnings[fold(area.name)[:3]] == 1:
                self.named.setdefault(fold(area.name)[:3], area)
        self._give_codes()
        self._join([link for row in borders for link in self._read_borders(row)])
        self._read_extras([row for section in extras for row in section if not row.is_indented])

    def _read_extras(self, rows: list[Row]) -> None:
        in_block = False
        for row in rows:
            begins = row.text.lower().startswith
            if special := _SPECIAL_RULES.match(row.text):
                self._fault(row, f"the judge does not have the {special[0]} rule.")
            elif lost := next((_LOST_TABLES[each] for each in _LOST_TABLES if begins(each)), None):
                self.notes.append(f"{row.where}: the table of {lost} is left out, for the judge has no such rule.")
            elif not (in_block or begins(_SORTINGS)):
                self.notes.append(f"{row.where}: the block {row.text!r} is left out, for the judge does not know it.")
            in_block = True

    def _read_area(self, row: Row) -> None:
        match = _AREA.fullmatch(row.text)
        if not match:
            self._fault(row, "an area is written like 'Norway, x nor nwy'.")
            return
        area = Area(match["name"].strip(), match["type"], match["aliases"].split())
        if not _TYPE.fullmatch(area.type):
            typed = ", ".join(filter(None, [repr(area.type), _SPECIAL_TYPES.get(area.type)]))
            kinds = "l, w, x and the powers' letters"
            self._fault(row, f"{area.name} has the type {typed}. The judge has rules only for {kinds}.")
        self.areas.append(area)
        for spelling in (area.name, *area.aliases):
            if (other := self.named.setdefault(fold(spelling), area)) is not area:
                self._fault(row, f"{spelling!r} stands for both {other.name} and {area.name}.")

    def _is_anothers(self, area: Area, name: str) -> bool:
        return self.named.get(fold(name), area) is not area

    def _give_codes(self) -> None:
        """An area's first alias of three letters, or else three letters of its name that stand for nothing else."""
        for area in self.areas:
            area.code = free_code(area.aliases, area.name, partial(self._is_anothers, area))
            self.named[fold(area.code)] = area
        if recoded := [area for area in self.areas if area.code not in map(str.upper, (*area.aliases, area.name[:3]))]:
            self.notes.append(
                f"The judge made up the codes of {count(len(recoded), 'area')}, such as {recoded[0].code} for "
                f"{recoded[0].name}. `judge board tables` lists them, and njudge's abbreviations work too."
            )

    def _read_borders(self, row: Row) -> Iterator[Link]:
        match = _BORDERS.fullmatch(row.text)
        if not match:
            self._fault(row, "borders are written like 'bul-mv: gre con'.")
        elif (way := match["way"].lower()) not in _WAYS:
            self._no_such_border(row, way)
        elif start := self._area(row, match["area"]):
            start[0].coasts.update({_WAYS[way]} - {""})
            for name in match["neighbours"].replace(",", " ").split():
                if special := _SPECIAL_BORDER.fullmatch(name):
                    self._no_such_border(row, special[1])
                elif (end := self._area(row, name)) and end[0] is not start[0]:  # an impassable area borders itself
                    yield Link(row, ARMY if way == "mv" else FLEET, start[0], _WAYS[way], *end)

    def _no_such_border(self, row: Row, way: str) -> None:
        self._fault(row, f"the judge has no rule for borders of the kind {way!r}, only for {', '.join(_WAYS)}.")

    def _join(self, links: list[Link]) -> None:
        self.borders, one_way = join_crossings([link.crossing() for link in links])
        unmatched = set(one_way)
        for link in links:
            if link.crossing() in unmatched:
                self._fault(link.row, f"{link.start.name} borders {link.end.name}, but not the other way round.")

    # The seed file

    def read_seed(self, sections: list[list[Row]] | None) -> None:
        self.owners = self._homes()
        if sections is None:
            self.notes.append("With no seed file, the game starts with builds in the winter of 1900.")
            return
        (first, *units), owners, *_ = sections
        try:
            self.start = str(read_phase(first.text.split()[0].upper().removesuffix("X")))
        except JudgeError as error:
            self._fault(first, str(error))
        for row in units:
            if (special := re.match(r"\w ?: ?([A-Z]) ", row.text)) and special[1] in _SPECIAL_UNITS:
                self._fault(row, f"the judge has armies and fleets, and no {_SPECIAL_UNITS[special[1]]}.")
            elif not (match := _UNIT.fullmatch(row.text)):
                self._fault(row, "a unit is written like 'R: F St Petersburg/sc'.")
            elif found := self._area(row, match["place"]):
                kind, (area, coast) = match["kind"][0].upper(), found
                self.units.setdefault(match["letter"].upper(), []).append(f"{kind} {area.place(kind, coast)}")
        if owners:
            self._read_owners(owners)

    def _homes(self) -> dict[str, str]:
        return {area.code: area.home_of for area in self.areas if area.home_of}

    def _read_owners(self, rows: list[Row]) -> None:
        letters = "".join(row.text for row in rows).replace(" ", "").upper()
        if len(letters) != len(self.areas) or not re.fullmatch("[A-Z0-9.]*", letters):
            wanted = f"one letter or dot for each of the {len(self.areas)} areas"
            self._fault(rows[0], f"the owners must be {wanted}, and there are {len(letters)} characters.")
        pairs = zip(self.areas, letters, strict=False)
        self.owners = {area.code: letter for area, letter in pairs if letter != "." and area.is_center}

    # The board file

    def board_file(self, namings: Mapping[str, Naming], duality: bool) -> Json:
        homes = self._homes()
        letters = sorted({*homes.values(), *self.units, *self.owners.values()})
        if strangers := sorted(namings.keys() - set(letters)):
            raise JudgeError(f"No power has the letter {strangers[0]}. The files' letters are {', '.join(letters)}.")
        powers: dict[str, Json] = {}
        for letter in letters:
            own_homes = sorted(code for code in homes if homes[code] == letter)
            name, adjective = namings.get(letter) or self._default_naming(letter, own_homes)
            if name in powers:
                raise JudgeError(f"Two powers cannot both be called {name}.")
            if letter not in LETTERS:
                self.notes.append(f"{name} loses the letter {letter}, as M and O are the master's and the observers'.")
            powers[name] = {
                "adjective": adjective,
                "letter": letter if letter in LETTERS else None,
                "units": self.units.get(letter, []),
                "centers": sorted(code for code in self.owners if self.owners[code] == letter),
                "homes": own_homes,
            }
        if not duality:
            self.notes += map(_lost_duality, (area for area in self.areas if area.is_dual))
        return {
            "start": self.start,
            "powers": powers,
            "provinces": [self._province(area, duality) for area in sorted(self.areas, key=lambda area: area.code)],
            "army": [list(border) for border in sorted(self.borders[ARMY])],
            "fleet": [list(border) for border in sorted(self.borders[FLEET])],
        }

    def _default_naming(self, letter: str, homes: list[str]) -> Naming:
        """The name of the power that has this letter and one of these homes on the standard board, if there is one."""
        standard = built_in_file(BUILT_IN[0])
        areas = {each["code"]: self.named.get(fold(each["name"])) for each in standard["provinces"]}
        for name, power in standard["powers"].items():
            if power["letter"] == letter and any(
                (area := areas[home]) and area.code in homes for home in power["homes"]
            ):
                return Naming(name, power["adjective"])
        self.notes.append(f"The power {letter} is called Power-{letter}. Name it with --power {letter}=NAME.")
        return Naming(f"Power-{letter}")

    def _province(self, area: Area, duality: bool) -> Json:
        walked, sailed = (
            any(area.code in (Place(a).province, Place(b).province) for a, b in self.borders[kind])
            for kind in (ARMY, FLEET)
        )
        kind = "coast" if sailed else "land"
        if duality and area.is_dual:
            kind = "island"
        elif area.type[0] == "w" and sailed:
            kind = "sea"
        elif not (walked or sailed or area.is_center):
            kind = "impassable"
        return {
            "code": area.code,
            "name": area.name,
            "aliases": [alias for alias in area.aliases if fold(alias) not in (fold(area.code), fold(area.name))],
            "kind": kind,
            "center": area.is_center,
            "coasts": sorted(area.coasts) if len(area.coasts) > 1 else [],
        }
