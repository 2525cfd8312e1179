"""The position as a computer player learns it who has nothing but the judge's mail."""

import re
from collections.abc import Iterator, Mapping

from judge.core.play import Role
from judge.games.diplomacy.rules.board import FLEET
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.position import Dislodged, Position, Unit
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.layout import MARGIN
from judge.games.diplomacy.text.njudge_lines import OWNERSHIP
from judge.games.diplomacy.text.position_text import INDENT, NAME_WIDTH, POSITION

_PHASE = re.compile(r"^The next phase of .* will be (\w)\w+ for (\w)\w+ of (\d+)\.$", re.M)
_UNIT = re.compile(r"^(.+): (A|F)(?:rmy|leet) (.+)\.$", re.M)


def read_position(variant: Variant, text: str) -> Position | None:
    """The position in a result, a start or a listing. None if the mail has none that is still to be played."""
    text = text.replace("\r", "")
    head = _PHASE.search(text)
    if head is None:
        return None
    places = {variant.board.name_of(place): place for place in variant.board.places}
    roles = {nation.name: role for role, nation in variant.nations.items()}
    lines = (each for each in _UNIT.findall(text) if each[0] in roles and each[2] in places)
    units = [Unit(roles[name], kind, places[place]) for name, kind, place in lines]
    dislodged: dict[str, Dislodged] = {}
    owners = {places[center].province: power for power, center in _read_ownership(roles, text)}
    others = []
    leaving = Unit("", FLEET, "")
    for power, name, items in _read_rows(roles, text):
        if name == "units":
            units += [Unit(power, item[0], places[item[2:]]) for item in items]
        elif name == "dislodged":
            leaving = Unit(power, items[0][0], places[items[0][2:]])
        elif name == "open":
            dislodged[leaving.province] = Dislodged(leaving, tuple(sorted(places[item] for item in items)))
        elif name == "centres":
            owners.update({places[item].province: power for item in items})
        else:
            others.append((power, name, items))
    position = variant.start()._replace(
        phase=read_phase(head[2] + head[3] + head[1]),
        units={unit.province: unit for unit in units},
        dislodged=dislodged,
        owners=owners,
    )
    return variant.winter.text.with_rows(variant, position, others)


def _block_after(heading: str, text: str) -> str:
    found = re.search(rf"^{re.escape(heading)}.*\n\n((?:.+\n?)+)", text, re.M)
    return found[1] if found else ""


def _read_ownership(roles: Mapping[str, Role], text: str) -> Iterator[tuple[Role, str]]:
    for line in re.sub(r",\n +", ", ", _block_after(OWNERSHIP, text)).splitlines():
        name, _, centers = line.partition(":")
        if name in roles:
            yield from ((roles[name], center) for center in centers.strip().removesuffix(".").split(", "))


def _read_rows(roles: Mapping[str, Role], text: str) -> Iterator[tuple[Role, str, list[str]]]:
    power = None
    for line in _block_after(POSITION, text).replace(f",\n{INDENT}{' ' * NAME_WIDTH}", ", ").splitlines():
        if not line.startswith(INDENT):
            power = roles.get(line.removeprefix(MARGIN).partition(" (")[0])
        elif power:
            row = line.removeprefix(INDENT)
            yield power, row[:NAME_WIDTH].strip(), row[NAME_WIDTH:].split(", ")
