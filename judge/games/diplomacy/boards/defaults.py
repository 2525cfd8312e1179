"""Filling in what a board file leaves out.

A file that is a version of a built-in board *takes after* it: it gets that board's winter, calendar, exceptions,
letters and seatings, matched to its own provinces and powers. Any other file is played as standard Diplomacy is.
"""

from collections.abc import Iterable, Mapping

from judge.core.names import fold
from judge.core.play import Json
from judge.games.diplomacy.boards.builtin import ORIGINALS, built_in_file
from judge.games.diplomacy.boards.checking import LETTERS
from judge.games.diplomacy.boards.winter_files import WinterFiles
from judge.games.diplomacy.definition import WINTERS
from judge.games.diplomacy.rules.position import Unit


class Likeness:
    """Which provinces and powers of a built-in board are which in a file."""

    def __init__(self, file: Json, model: Json) -> None:
        self.model = model
        self.missing: set[str] = set()  # the model's centres that were asked for, and are none in the file
        ours, theirs = _spellings(file["provinces"]), _spellings(model["provinces"])
        codes = {theirs[spelling]: ours[spelling] for spelling in ours if spelling in theirs}
        renamed = set(ours.values()).intersection(theirs.values()).difference(codes, codes.values())
        codes.update({code: code for code in renamed})
        centers = {province["code"] for province in file["provinces"] if province.get("center")}
        self._centers = {code: ours for code, ours in codes.items() if ours in centers}

        self.powers: dict[str, str] = {}  # the model's name for each of the file's powers
        known = _spellings({"code": name, "name": name, **power} for name, power in model["powers"].items())
        starts = {frozenset(map(codes.get, power["centers"])): name for name, power in model["powers"].items()}
        for name in file["powers"]:
            self._pair(name, known.get(fold(name)))
        for name, power in file["powers"].items():  # a renamed power is known by where it starts
            self._pair(name, starts.get(frozenset(starting_provinces(power))))
        self.is_close = fold(file.get("name") or "") == model["name"] or 2 * len(self.powers) > len(model["powers"])

    def _pair(self, ours: str, theirs: str | None) -> None:
        if theirs and ours not in self.powers and theirs not in self.powers.values():
            self.powers[ours] = theirs

    def centers(self, codes: Iterable[str | None]) -> list[str]:
        wanted = [code for code in codes if code]
        self.missing.update(code for code in wanted if code not in self._centers)
        return sorted(self._centers[code] for code in wanted if code in self._centers)

    def power(self, name: str) -> Json:
        return self.model["powers"].get(self.powers.get(name), {})

    def seatings(self, powers: Mapping[str, Json]) -> list[Json]:
        ours = {theirs: name for name, theirs in self.powers.items()}
        if not len(ours) == len(powers) == len(self.model["powers"]):
            return []
        return [[[ours[name] for name in seat] for seat in seats] for seats in self.model["seatings"]]


def complete(name: str, file: Json, take_after: bool = True) -> tuple[Json, list[str]]:
    """A sound file with every key stated, and notes on what was assumed."""
    file = _stated(file)
    likenesses = (Likeness(file, built_in_file(board)) for board in ORIGINALS if take_after)
    like = next((each for each in likenesses if each.is_close), None)
    winter = file.get("winter", like.model["winter"] if like else "homes")
    calendar = next((each for each in map(built_in_file, ORIGINALS) if each["winter"] == winter), None)
    calendar = calendar or built_in_file(ORIGINALS[0])
    whole = {
        "name": name,
        "title": (file.get("name") or name).title(),
        **({"note": file["note"]} if "note" in file else {}),
        "start": calendar["start"],
        "season_years": calendar["season_years"],
        "victory": majority(file),
        "winter": winter,
    }
    whole |= WINTERS[winter].files.board_defaults(file, like)
    whole["seatings"] = like.seatings(file["powers"]) if like and "seatings" not in file else []
    whole["powers"] = {}
    whole |= file
    whole["powers"] = _powers(file, WINTERS[winter].files, like)
    whole["provinces"] = [_province(province) for province in file["provinces"]]

    notes = []
    if like and "winter" not in file:
        notes.append(f"It takes after the built-in board {like.model['name']}, which supplies what it leaves out.")
    if like:
        missing = [province["name"] for province in like.model["provinces"] if province["code"] in like.missing]
        notes += [f"It has no centre like {name}, so the rules that name that one pass it by." for name in missing]
    return whole, notes


def majority(file: Json) -> int:
    return sum(bool(province.get("center")) for province in file["provinces"]) // 2 + 1


def _stated(data: Json) -> Json:
    """A null is as good as no key."""
    return {key: value for key, value in data.items() if value is not None}


def _spellings(things: Iterable[Json]) -> dict[str, str]:
    return {fold(spelling): thing["code"] for thing in things for spelling in (*_aliases(thing), thing["name"])}


def _aliases(thing: Json) -> list[str]:
    return thing.get("aliases") or []


def starting_provinces(power: Json) -> list[str]:
    return sorted(Unit.read("", unit).province for unit in power.get("units") or ())


def _province(data: Json) -> Json:
    usual = {"code": "", "name": "", "aliases": [], "kind": "", "center": False, "coasts": [], "named_in_rules": False}
    return usual | _stated(data)


def _powers(file: Json, winter: WinterFiles, like: Likeness | None) -> Json:
    centers = {province["code"] for province in file["provinces"] if province.get("center")}
    powers = {name: _stated(power) for name, power in file["powers"].items()}
    letters = _letters(powers, like)
    whole = {}
    for name, power in powers.items():
        model = like.power(name) if like else {}
        start = (
            [code for code in starting_provinces(power) if code in centers]
            if power.get("units")
            else power.get("homes", [])
        )
        start = power.get("centers", start)
        is_namesake = like is not None and like.powers.get(name, "").upper() == name.upper()
        defaults = {
            "adjective": model["adjective"] if is_namesake else name,
            "letter": letters[name],
            "aliases": [],
            "units": [],
            "centers": start,
            "homes": start if winter.starts_at_home else [],
        }
        whole[name] = defaults | winter.power_defaults(name, power, like) | power
    return whole


def _letters(powers: Mapping[str, Json], like: Likeness | None) -> dict[str, str]:
    """As stated; else as on the built-in board; else the initial; else another letter of the name; else any."""
    letters = {name: power["letter"] for name, power in powers.items() if "letter" in power}
    for wishes in (
        {name: like.power(name).get("letter", "") if like else "" for name in powers},
        {name: fold(name)[:1].upper() for name in powers},
        {name: fold(name).upper() + LETTERS for name in powers},
    ):
        for name, wished in sorted(wishes.items()):
            free = [letter for letter in wished if letter in LETTERS and letter not in letters.values()]
            if free and name not in letters:
                letters[name] = free[0]
    return letters
