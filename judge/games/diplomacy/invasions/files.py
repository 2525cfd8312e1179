"""What Invasions adds to a board file, and to a case of `judge adjudicate`."""

from typing import TYPE_CHECKING

from judge.core.errors import JudgeError
from judge.core.play import Json, Role
from judge.core.words import join
from judge.games.diplomacy.batch.case_reading import read_center, read_power, read_province
from judge.games.diplomacy.boards.winter_files import WinterFiles
from judge.games.diplomacy.invasions.homes import FLAG_HOMES
from judge.games.diplomacy.rules.board import Board
from judge.games.diplomacy.rules.position import Position
from judge.games.diplomacy.rules.realm import Realm
from judge.games.diplomacy.rules.variant import Life, Variant

if TYPE_CHECKING:
    from judge.games.diplomacy.boards.defaults import Likeness

_REALM_KEYS = ("bsc", "hsc", "flag", "isc", "icc", "empire", "raises", "target", "frozen")


class InvasionsFiles(WinterFiles):
    starts_at_home = False  # homes are made in play

    def board_defaults(self, file: Json, like: "Likeness | None") -> dict[str, Json]:
        if like is None or "western" in file:
            return {"western": [], "western_capital": None}
        return {
            "western": like.centers(like.model.get("western", ())),
            "western_capital": next(iter(like.centers([like.model.get("western_capital")])), None),
        }

    def power_defaults(self, name: str, power: Json, like: "Likeness | None") -> dict[str, Json]:
        """A power that takes after the Byzantines or the Huns has their homes and their capital."""
        if like is None or "life" not in (model := like.power(name)) or power.get("life") == Life.TRIBE:
            return {}
        homes = power.get("homes", like.centers(model["homes"]))
        imperial = power.get("imperial", [code for code in like.centers(model["imperial"]) if code in homes])
        capital = next((code for code in like.centers([model["capital"]]) if code in imperial), None)
        return {"homes": homes, "life": model["life"], "imperial": imperial, "capital": capital}

    def with_realms(self, variant: Variant, position: Position, table: dict[str, Json]) -> Position:
        realms = dict(position.realms)
        for name, given in table.items():
            power = read_power(variant, name)
            if not isinstance(given, dict):
                raise JudgeError(f'"realms" must give {name} an object.')
            values = {key: _realm_value(variant.board, key, value, power) for key, value in given.items()}
            realms[power] = realms[power]._replace(**values)
        position = position._replace(realms=realms)
        return position._replace(realms={power: _remember(position, power, realm) for power, realm in realms.items()})


def _remember(position: Position, power: Role, realm: Realm) -> Realm:
    """What a case leaves unsaid: the power was as large last winter, and the state that H5 leaves is H5's."""
    moving_home = realm.flag == FLAG_HOMES == len(realm.hsc) + 1 and not realm.bsc
    return realm._replace(last_size=position.size(power), moving_home=moving_home)


def _realm_value(board: Board, key: str, value: Json, power: Role) -> Json:
    what = f'"{key}" of {power}'
    if key not in _REALM_KEYS:
        raise JudgeError(f"The realm of {power} has the unknown key {key!r}. Its keys are {join(_REALM_KEYS)}.")
    if key in ("icc", "target"):
        return None if value is None else read_center(board, value, what)
    if key == "empire":
        fits, wanted = isinstance(value, bool), "true or false"
    elif key == "flag":
        fits, wanted = value is None or (type(value) is int and 1 <= value <= FLAG_HOMES), "1, 2, 3, 4 or null"
    elif key == "raises":
        fits, wanted = type(value) is int and value >= 0, "a whole number, 0 or more"
    elif isinstance(value, list):
        return frozenset((read_province if key == "frozen" else read_center)(board, code, what) for code in value)
    else:
        fits, wanted = False, "a list of codes"
    if not fits:
        raise JudgeError(f"{what} must be {wanted}.")
    return value
