"""A board file that is `based_on` another board, and holds only what differs from it.

It is merged as in RFC 7396: objects key by key, a null takes a key away, and any other value replaces the old one.
Provinces are keyed by their codes for this, and borders are added and removed.
"""

import json

from judge.core.names import Names
from judge.core.play import Json
from judge.games.diplomacy.boards.defaults import majority, starting_provinces
from judge.games.diplomacy.definition import WINTERS
from judge.games.diplomacy.rules.board import UNIT_WORDS
from judge.games.diplomacy.rules.place import Place


def apply_differences(base: Json, differences: Json) -> tuple[Json, list[str]]:
    """The board file that they make of a whole one, still to be checked and completed; and their own faults."""
    faults: list[str] = []
    spellings = Names((name, name) for name in base["powers"])
    if isinstance(powers := differences.get("powers"), dict):
        differences = differences | {"powers": (powers := _respelt("power", powers, spellings, faults))}
    plain = {key: value for key, value in differences.items() if key not in ("based_on", "provinces", "army", "fleet")}
    file = _merge(_inherited(base), plain)
    if isinstance(powers, dict):
        faults += _absent("power", powers, base["powers"])
        if "seatings" not in differences and file["powers"].keys() != base["powers"].keys():
            del file["seatings"]
    file["provinces"] = _provinces(base, differences.get("provinces", {}), faults)
    gone = {each["code"] for each in base["provinces"]}.difference(str(each["code"]) for each in file["provinces"])
    for key in UNIT_WORDS.values():
        borders = _borders(key, base[key], differences.get(key, {}), faults)
        file[key] = [border for border in borders if gone.isdisjoint(Place(end).province for end in border)]
    return file, faults


def _inherited(base: Json) -> Json:
    """Without its names, and without the keys that follow from others, so that these follow the changes too."""
    file = {key: value for key, value in base.items() if key not in ("name", "title")}
    if file["victory"] == majority(base):
        del file["victory"]
    centers = {province["code"] for province in base["provinces"] if province["center"]}
    file["powers"] = {}
    for name, power in base["powers"].items():
        usual_homes = power["centers"] if WINTERS[base["winter"]].files.starts_at_home else []
        follows = {
            "centers": bool(power["units"]) and set(power["centers"]) == set(starting_provinces(power)) <= centers,
            "homes": set(power["homes"]) == set(usual_homes) and "life" not in power,
        }
        file["powers"][name] = {key: value for key, value in power.items() if not follows.get(key)}
    return file


def _merge(old: Json, new: Json) -> Json:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    merged = old | {key: _merge(old.get(key), value) for key, value in new.items()}
    return {key: value for key, value in merged.items() if key not in new or value is not None}


def _respelt(what: str, changes: Json, spellings: Names[str], faults: list[str]) -> Json:
    """A key such as "Bur" is one fault, and not also all those of a new province that lacks everything."""
    respelt = {}
    for key, change in changes.items():
        meant = spellings.exact(key)
        if len(meant) == 1 and meant[0] not in changes and not (isinstance(change, dict) and "name" in change):
            faults.append(f"For the {what} {key!r}, write {meant[0]!r}.")
            respelt[meant[0]] = change
        else:
            respelt[key] = change
    return respelt


def _absent(what: str, changes: Json, present: Json) -> list[str]:
    return [f"There is no {what} {key!r} to remove." for key in changes if changes[key] is None and key not in present]


def _provinces(base: Json, changes: Json, faults: list[str]) -> list[Json]:
    if not isinstance(changes, dict) or not all(isinstance(each, dict | None) for each in changes.values()):
        faults.append('With "based_on", "provinces" holds changes by code, like {"BUR": {"center": true}}.')
        changes = {}
    by_code = {province["code"]: province for province in base["provinces"]}
    spellings = Names((each, code) for code, old in by_code.items() for each in (code, old["name"]))
    changes = _respelt("province", changes, spellings, faults)
    faults += _absent("province", changes, by_code)
    return [{"code": code} | province for code, province in _merge(by_code, changes).items()]


def _borders(key: str, borders: list[Json], changes: Json, faults: list[str]) -> list[Json]:
    if not (isinstance(changes, dict) and changes.keys() <= {"add", "remove"} and all(map(_pairs, changes.values()))):
        example = json.dumps({"add": [["PAR", "MAR"]], "remove": [["PAR", "BUR"]]})
        faults.append(f'With "based_on", "{key}" holds changes, like {example}.')
        return borders
    present = set(map(frozenset, borders))
    faults += [
        f"There is no {key} border {'-'.join(border)} to remove."
        for border in changes.get("remove", ())
        if frozenset(border) not in present
    ]
    removed = set(map(frozenset, changes.get("remove", ())))
    kept = [border for border in borders if frozenset(border) not in removed]
    return sorted([*kept, *changes["add"]]) if "add" in changes else kept


def _pairs(value: Json) -> bool:
    return isinstance(value, list) and all(
        isinstance(pair, list) and [type(end) for end in pair] == [str, str] for pair in value
    )
