"""The rules that a jDip variant can ask for and the judge does not have. To play without one would be another game."""

import re
from collections.abc import Iterator, Set

from judge.core.words import join
from judge.games.diplomacy.boards.jdip.files import Element
from judge.games.diplomacy.boards.jdip.provinces import Provinces, is_set

WINTERS = {"VALUE_BUILDS_HOME_ONLY": "homes", "VALUE_BUILDS_ANY_OWNED": "anywhere"}

_WINGS = "wings (air units)"
_OPTIONS_HAD = {*WINTERS, "VALUE_WINGS_DISABLED", "VALUE_PATHS_EITHER", "VALUE_PATHS_IMPLICIT"}
_OPTIONS_LACKED = {
    "VALUE_BUILDS_ANY_IF_HOME_OWNED": "builds in any owned centre only while a home centre is owned",
    "VALUE_WINGS_ENABLED": _WINGS,
    "VALUE_PATHS_EXPLICIT": "convoys that must name their route",
}
# By the attribute of a BORDER that asks for it.
_BORDER_RULES = {
    "baseMoveModifier": "difficult borders, across which a move has another strength",
    "season": "borders that close in one season, such as ice",
    "year": "borders that close in some years",
    "phase": "borders that close in some phases",
    "unitTypes": "borders closed to a kind of unit",
    "orderTypes": "borders closed to a kind of order",
}


def missing_rules(variant: Element, options: list[str], provinces: Provinces, centers: Set[str]) -> list[str]:
    lacked = [_OPTIONS_LACKED.get(each, f"the option {each}") for each in options if each not in _OPTIONS_HAD]
    return list(dict.fromkeys([*lacked, *_of_variant(variant), *_of_provinces(provinces, centers)]))


def _of_variant(variant: Element) -> Iterator[str]:
    if any(unit.get("unit", "").strip().lower() in ("wing", "w") for unit in variant.iter("INITIALSTATE")):
        yield _WINGS
    powers = list(variant.iter("POWER"))
    if idle := [each.get("name", "") for each in powers if each.get("active", "").strip().lower() == "false"]:
        yield f"inactive powers, which nobody plays ({join(idle)})"
    if helped := [each.get("name", "") for each in powers if is_set(each, "emergency")]:
        yield f"emergency measures, an extra unit for a power that has lost a home centre ({join(helped)})"
    if any(re.search(r"-\d|\d\s*bc", each.get("turn", ""), re.IGNORECASE) for each in variant.iter("STARTINGTIME")):
        yield "years BC"


def _of_provinces(provinces: Provinces, centers: Set[str]) -> Iterator[str]:
    for border in provinces.root.iter("BORDER"):
        if areas := [each for each in provinces.areas if border.get("id") in each.element.get("borders", "").split()]:
            rules = [rule for attribute, rule in _BORDER_RULES.items() if border.get(attribute, "").strip()]
            yield from rules or [f"borders that are closed one way ({areas[0].name})"]
    if provinces.one_way:
        yield f"borders that only one side lists, and that so lead one way ({join(dict.fromkeys(provinces.one_way))})"
    if seas := [area.name for area in provinces.areas if area.is_sea and area.code in centers]:
        yield f"centres that only fleets can enter ({join(seas)})"
    if ferries := [area.name for area in provinces.areas if area.convoys and area.coasts]:
        yield f"convoys by a fleet on one of several coasts ({join(ferries)})"
