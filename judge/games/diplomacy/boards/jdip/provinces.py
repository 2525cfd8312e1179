"""A jDip adjacency file: the provinces and their borders."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import partial

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Json
from judge.core.words import join
from judge.games.diplomacy.boards.checking import MOST_PROVINCES
from judge.games.diplomacy.boards.importing import Crossing, free_code, join_crossings
from judge.games.diplomacy.boards.jdip.files import Element, at_line
from judge.games.diplomacy.rules.board import ARMY, FLEET, UNIT_WORDS
from judge.games.diplomacy.rules.place import COAST_WORDS, Place

_PLACE = re.compile(r"(?P<name>.+?)(?:[-/(](?P<coast>[nsew]c|xc|mv)\)?)?", re.IGNORECASE | re.DOTALL)


def text_of(element: Element, attribute: str) -> str:
    if not (value := " ".join(element.get(attribute, "").split())):
        raise JudgeError(f"{at_line(element)}: {element.tag!s} has no {attribute}.")
    return value


def is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute, "").strip().lower() == "true"


@dataclass(eq=False)
class Area:
    element: Element
    name: str
    short_name: str
    ways: Set[str]  # the types of its lists of neighbours: MV, XC, NC and so on
    code: str = ""
    aliases: list[str] = field(default_factory=list)

    @property
    def coasts(self) -> list[str]:
        coasts = sorted(self.ways & COAST_WORDS.keys())
        return coasts if len(coasts) > 1 else []

    @property
    def is_sea(self) -> bool:
        return self.ways == {"XC"}

    @property
    def impassable(self) -> bool:
        return is_set(self.element, "isImpassable")

    @property
    def convoys(self) -> bool:
        return is_set(self.element, "isConvoyableCoast")

    def place(self, coast: str) -> Place:
        return Place.of(self.code, coast if coast in self.coasts else None)


class Provinces:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.notes: list[str] = []
        self.areas = [_area(element) for element in root.iter("PROVINCE")]
        if not 0 < len(self.areas) <= MOST_PROVINCES:
            raise JudgeError(f"{at_line(root)}: there must be from 1 to {MOST_PROVINCES} provinces.")
        self._named: dict[str, Area] = {}
        self._give_names()
        self._give_codes()
        self.borders, one_way = join_crossings(list(self._crossings()))
        names = {area.code: area.name for area in self.areas}
        self.one_way = [f"{names[each.start.province]} to {names[each.end.province]}" for each in one_way]

    def look_up(self, text: str) -> tuple[Area, str] | None:
        """The area that a name stands for, and the coast if it gives one."""
        match = _PLACE.fullmatch(text.strip())
        area = match and self._named.get(fold(match["name"]))
        return (area, (match["coast"] or "").upper()) if match and area else None

    def find(self, element: Element, text: str) -> tuple[Area, str]:
        if found := self.look_up(text):
            return found
        raise JudgeError(f"{at_line(element)}: there is no province {text!r}.")

    def _give_names(self) -> None:
        for area in self.areas:
            for name in (area.name, area.short_name):
                if (other := self._named.setdefault(fold(name), area)) is not area:
                    raise JudgeError(f"{at_line(area.element)}: {name!r} stands for {other.name} too.")
        for area in self.areas:
            area.aliases = [area.short_name]
            for alias in (text_of(each, "name") for each in area.element.iter("UNIQUENAME")):
                if (other := self._named.setdefault(fold(alias), area)) is area:
                    area.aliases.append(alias)
                else:
                    self.notes.append(f"{alias!r} stands for {other.name}, and so not for {area.name}.")

    def _is_anothers(self, area: Area, name: str) -> bool:
        return self._named.get(fold(name), area) is not area

    def _give_codes(self) -> None:
        for area in self.areas:
            area.code = free_code(_shortenings(area), area.name, partial(self._is_anothers, area))
            self._named[fold(area.code)] = area
        if made := [f"{each.short_name} is {each.code}" for each in self.areas if each.code != each.short_name.upper()]:
            listed = join([*made[:3], *([f"{len(made) - 3} more"] if made[3:] else [])])
            self.notes.append(f"Some abbreviations cannot be codes here: {listed}. Orders may use either.")

    def board_keys(self, centers: Set[str]) -> Json:
        areas = sorted(self.areas, key=lambda area: area.code)
        bordered = {Place(end).province for borders in self.borders.values() for border in borders for end in border}
        return {
            "provinces": [_province(area, area.code in centers, area.code in bordered) for area in areas],
            **{key: sorted(map(list, self.borders[kind])) for kind, key in UNIT_WORDS.items()},
        }

    def _crossings(self) -> Iterator[Crossing]:
        for area in self.areas:
            for listing in area.element.iter("ADJACENCY"):
                way = _way(listing)
                for name in re.findall(r"[^\s,;:]+", listing.get("refs", "")):
                    other, coast = self.find(listing, name)
                    if other is not area and not (area.impassable or other.impassable):
                        kind, coast = (ARMY, "") if way == "MV" else (FLEET, coast)
                        yield Crossing(kind, area.place(way), other.place(coast))


def _way(listing: Element) -> str:
    way = listing.get("type", "mv").strip().upper()
    if way not in ("MV", "XC", *COAST_WORDS):
        raise JudgeError(f"{at_line(listing)}: the type must be mv, xc, nc, sc, ec or wc.")
    return way


def _area(element: Element) -> Area:
    ways = {_way(listing) for listing in element.iter("ADJACENCY")}
    return Area(element, text_of(element, "fullname"), text_of(element, "shortname"), ways)


def _shortenings(area: Area) -> list[str]:
    """A long abbreviation keeps its ends, since the last sign often tells two apart (par1, par2)."""
    short = fold(area.short_name)
    middles = short[1:-1] + (fold(area.name)[1:] if len(short) > 3 else "")
    return [short[0] + middle + short[-1] for middle in middles]


def _province(area: Area, is_center: bool, has_border: bool) -> Json:
    if not (has_border or is_center):
        kind = "impassable"
    elif area.is_sea:
        kind = "sea"
    elif area.ways - {"MV"}:
        kind = "island" if area.convoys else "coast"
    else:
        kind = "land"
    return {
        "code": area.code,
        "name": area.name,
        "aliases": [alias for alias in area.aliases if fold(alias) not in (fold(area.code), fold(area.name))],
        "kind": kind,
        "center": is_center,
        "coasts": area.coasts,
    }
