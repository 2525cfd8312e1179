import copy
import json

from judge.games.diplomacy.boards.builtin import built_in_file

_SMALL = {
    "name": "strait",
    "provinces": [
        {"code": "ALP", "name": "Alpha", "aliases": [], "kind": "land", "center": True, "coasts": []},
        {"code": "BAY", "name": "Bay", "aliases": ["Gulf"], "kind": "sea", "center": False, "coasts": []},
        {"code": "CAP", "name": "Cape", "aliases": [], "kind": "coast", "center": True, "coasts": ["NC", "SC"]},
        {"code": "DEL", "name": "Delta", "aliases": [], "kind": "coast", "center": True, "coasts": []},
        {"code": "SOU", "name": "Sound", "aliases": [], "kind": "sea", "center": False, "coasts": []},
    ],
    "army": [["ALP", "CAP"], ["ALP", "DEL"], ["CAP", "DEL"]],
    "fleet": [["BAY", "CAP/NC"], ["BAY", "DEL"], ["BAY", "SOU"], ["CAP/SC", "SOU"]],
    "powers": {"Moors": {"aliases": [], "units": ["A ALP"]}, "Medes": {"aliases": [], "units": ["F DEL"]}},
}


def small():
    return copy.deepcopy(_SMALL)


def bare_invasions():
    """Invasions with nothing but its map and its starting units."""
    file = copy.deepcopy(built_in_file("invasions"))
    powers = {name: {"aliases": power["aliases"], "units": power["units"]} for name, power in file["powers"].items()}
    return {key: file[key] for key in ("name", "provinces", "army", "fleet")} | {"powers": powers}


def save(path, file):
    path.write_text(json.dumps(file), "utf-8")
    return path
