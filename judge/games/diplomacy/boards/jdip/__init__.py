"""Converting a jDip variant to a board file. docs/boards.md says what carries over."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.names import fold
from judge.core.play import Json
from judge.games.diplomacy.boards.jdip.files import INDEX, Element, Files, at_line
from judge.games.diplomacy.boards.jdip.missing_rules import WINTERS, missing_rules
from judge.games.diplomacy.boards.jdip.provinces import Provinces, text_of
from judge.games.diplomacy.boards.jdip.shapes import shapes_from_art
from judge.games.diplomacy.rules.board import ARMY, FLEET

NO_MAP = "none"

_START = re.compile(r"(spring|fall)\W+(\d{1,4})\W+(movement|retreat|adjustment)", re.IGNORECASE)
_UNITS = {"army": ARMY, "a": ARMY, "fleet": FLEET, "f": FLEET}


def convert(
    path: Path, variant_name: str | None = None, map_name: str | None = None, winter: str | None = None
) -> tuple[Json, list[str]]:
    """The board file, and notes on what could not be carried over. `winter` takes the place of its build rule."""
    files = Files(path)
    if not files.has(INDEX):
        raise JudgeError(_what_is_there(files.path))
    index = files.xml(INDEX)
    variant = _choose_variant(index, variant_name, files.path.resolve().stem)
    title = text_of(variant, "name")
    provinces = Provinces(files.xml(text_of(_child(variant, "MAP"), "adjacencyURI")))
    options = [each.get("value", "").strip().upper() for each in variant.iter("RULEOPTION")]
    options = [each for each in options if not (winter and each.startswith("VALUE_BUILDS"))]
    centers = {provinces.find(each, text_of(each, "province"))[0].code for each in variant.iter("SUPPLYCENTER")}
    if missing := missing_rules(variant, options, provinces, centers):
        raise JudgeError("\n  ".join([f"{title} cannot be imported. The judge has no rule for:", *missing]))
    file = {
        "name": "-".join(re.findall(r"\w+", title.lower())),
        "title": title,
        "start": _start(_child(variant, "STARTINGTIME")),
        "season_years": 0,
        "victory": _number(variant, "WINNING_SUPPLY_CENTERS") or len(centers),
        "winter": winter or next((WINTERS[each] for each in options if each in WINTERS), "homes"),
        "powers": _powers(variant, provinces),
        **provinces.board_keys(centers),
    }
    notes = [*provinces.notes, *_left_out(variant)]
    if art := _choose_art(index, variant, map_name):
        try:
            file["shapes"], art_notes = shapes_from_art(files, art, provinces, file)
        except JudgeError as error:
            raise JudgeError(f"{error} With --map {NO_MAP}, the variant is imported without its map.") from error
        notes += art_notes
    return file, notes


def _what_is_there(path: Path) -> str:
    missing = f"There is no file {INDEX!r} in {path}."
    if inner := sorted(str(each.parent) for each in path.glob(f"*/{INDEX}")):
        return "\n  ".join([f"{missing} Give one of the folders in it:", *inner])
    if any(path.glob("map.*")):
        return f"{missing} For a board of njudge's, give its two files, map.x and seed.x."
    return missing


def _child(parent: Element, tag: str) -> Element:
    if (child := parent.find(tag)) is None:
        raise JudgeError(f"{at_line(parent)}: {parent.tag!s} has no {tag}.")
    return child


def _listed(element: Element, attribute: str) -> list[str]:
    return [name.strip() for name in element.get(attribute, "").split(",") if name.strip()]


def _choose_variant(index: Element, wanted: str | None, folder: str) -> Element:
    """With none wanted: the only one, or the one that is called as its folder or zip is."""
    _child(index, "VARIANT")
    variants = {text_of(variant, "name"): variant for variant in index.iter("VARIANT")}
    if wanted is None and len(variants) == 1:
        return variants.popitem()[1]
    spellings = {fold(alias): variant for variant in variants.values() for alias in _listed(variant, "aliases")}
    spellings |= {fold(name): variant for name, variant in variants.items()}
    if (name := fold(folder if wanted is None else wanted)) in spellings:
        return spellings[name]
    trouble = "There are several variants here." if wanted is None else f"There is no variant {wanted!r} here."
    raise JudgeError("\n  ".join([f"{trouble} Give --variant one of:", *variants]))


def _choose_art(index: Element, variant: Element, wanted: str | None) -> str | None:
    """The name of the SVG file."""
    defined = {each.get("id"): each for each in index.iter("MAP_DEFINITION")}
    graphics = sorted(variant.iter("MAP_GRAPHIC"), key=lambda each: each.get("default") != "true")
    maps = [defined.get(each.get("ref"), each) for each in graphics]  # older files define a map where they use it
    if wanted is None:
        return text_of(maps[0], "URI") if maps else None
    for each in maps:
        if fold(wanted) in (fold(each.get("id", "")), fold(each.get("title", ""))):
            return text_of(each, "URI")
    if fold(wanted) == NO_MAP:
        return None
    titles = [*(each.get("title", "") for each in maps), NO_MAP]
    raise JudgeError("\n  ".join([f"The variant has no map {wanted!r}. Give --map one of:", *titles]))


def _start(element: Element) -> str:
    if not (match := _START.match(text_of(element, "turn"))):
        raise JudgeError(f'{at_line(element)}: the turn is written like "Spring, 1901, Movement".')
    season, year, kind = match[1][0].upper(), int(match[2]), match[3][0].upper()
    return f"{'W' if kind == 'A' else season}{year}{kind}"


def _number(variant: Element, tag: str) -> int:
    """0 if the variant has no such condition."""
    element = variant.find(f".//{tag}")
    if element is None:
        return 0
    if not re.fullmatch("[0-9]{1,9}", value := text_of(element, "value")):
        raise JudgeError(f"{at_line(element)}: {value!r} is not a whole number.")
    return int(value)


def _powers(variant: Element, provinces: Provinces) -> Json:
    powers: dict[str, Json] = {}
    named: dict[str, Json] = {}
    for element in variant.iter("POWER"):
        name, aliases = text_of(element, "name"), _listed(element, "altnames")
        if name in powers:
            raise JudgeError(f"{at_line(element)}: two powers are called {name}.")
        powers[name] = {"adjective": element.get("adjective") or name, "aliases": aliases}
        powers[name] |= {"units": [], "centers": [], "homes": []}
        named |= dict.fromkeys(map(fold, [name, *aliases]), powers[name])

    def power(element: Element, attribute: str) -> Json:
        if fold(name := text_of(element, attribute)) not in named:
            raise JudgeError(f"{at_line(element)}: there is no power {name!r}.")
        return named[fold(name)]

    for element in variant.iter("SUPPLYCENTER"):
        area, _ = provinces.find(element, text_of(element, "province"))
        for attribute, key in (("owner", "centers"), ("homepower", "homes")):
            if fold(element.get(attribute, "")) not in ("none", ""):
                power(element, attribute)[key].append(area.code)
    for element in variant.iter("INITIALSTATE"):
        area, coast = provinces.find(element, text_of(element, "province"))
        if not (kind := _UNITS.get(text_of(element, "unit").lower())):
            raise JudgeError(f"{at_line(element)}: the unit must be an army or a fleet.")
        coast = element.get("unitcoast", coast).strip().upper() if kind == FLEET else ""
        power(element, "power")["units"].append(f"{kind} {area.place(coast)}")
    return powers


def _left_out(variant: Element) -> Iterator[str]:
    if not _number(variant, "WINNING_SUPPLY_CENTERS"):
        yield "No number of centres wins in jDip, so here it takes them all. --victory sets another."
    if years := _number(variant, "GAME_LENGTH"):
        yield f"jDip ends the game after {years} years. Here a master who wants that sends SET LAST YEAR."
    if years := _number(variant, "YEARS_WITHOUT_SC_CAPTURE"):
        yield f"jDip ends the game after {years} years in which no centre changes hands. Here it goes on."
    if variant.findtext("DESCRIPTION", "").strip():
        yield "The variant's description is left out. A rule that stands only there is not applied."
    if variant.find("INFLUENCE") is not None:
        yield "jDip colours land that is no centre by who was last there. Here only centres are coloured."
