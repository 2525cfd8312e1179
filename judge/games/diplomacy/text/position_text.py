"""The whole position as a block of text, which every result carries, and the reading of that block."""

import re
from collections.abc import Iterator

from judge.core.play import Json, Role, Table
from judge.core.words import count
from judge.games.diplomacy.invasions.homes import FURTHER_HOMES_SIZE, LAST_FLAG_SIZE
from judge.games.diplomacy.rules.board import FLEET
from judge.games.diplomacy.rules.calendar import read_phase
from judge.games.diplomacy.rules.position import Dislodged, Position, Realm, Unit
from judge.games.diplomacy.text.wording import MARGIN, Wording, label, listing, season

_HEAD = re.compile(r"^The position for [\w ]+ \((\w+)\):$", re.MULTILINE)
_INDENT = f"{MARGIN}  "
_LABEL = 10  # columns
_MOVING, _NO_MORE_FLAGS = "moving an HSC", "no more [H+4] flags"


def describe_position(words: Wording, position: Position) -> str:
    lines = [f"The position for {season(position.phase)} ({label(position.phase)}):", ""]
    alive = position.alive()
    for power in words.variant.nations:
        if rows := [(name, items) for name, items in _rows(words, position, power) if items]:
            units, size = len(position.units_of(power)), position.size(power)
            strength = f"{count(size, 'centre')}, {count(units, 'unit')}" if power in alive else "out"
            lines.append(f"{MARGIN}{words.power(power)} ({strength})")
            lines += [listing(f"{_INDENT}{name:{_LABEL}}", items, _INDENT + " " * _LABEL) for name, items in rows]
    if neutral := words.variant.board.centers - position.owners.keys():
        lines.append(f"{MARGIN}Neutral")
        lines.append(listing(f"{_INDENT}{'centres':{_LABEL}}", words.names(neutral), _INDENT + " " * _LABEL))
    return "\n".join(lines)


def _rows(words: Wording, position: Position, power: Role) -> Iterator[tuple[str, list[str]]]:
    units = sorted(position.units_of(power), key=lambda unit: words.place(unit.place))
    yield "units", [f"{unit.kind} {words.place(unit.place)}" for unit in units]
    for _, (unit, retreats) in sorted(position.dislodged.items()):
        if unit.power == power:
            yield "dislodged", [f"{unit.kind} {words.place(unit.place)}"]
            yield "  open", words.names(retreats)
    yield "centres", words.names(position.centers_of(power))
    if realm := position.realms.get(power):
        yield "BSC", words.names(realm.bsc)
        yield "HSC", words.names(realm.hsc)
        yield "ISC", words.names(realm.isc)
        yield "ICC", words.names(filter(None, [realm.icc]))
        yield "target", words.names(filter(None, [realm.target]))
        yield "frozen", words.names(realm.frozen)
        yield "held", words.names(realm.held if realm.last_size >= FURTHER_HOMES_SIZE else ())
        yield "status", list(_status(realm))


def _status(realm: Realm) -> Iterator[str]:
    if realm.flag:
        yield f"flag [H+{realm.flag}]"
    if realm.empire:
        yield "Empire"
    if realm.raises:
        yield count(realm.raises, "raise")
    if realm.last_size >= LAST_FLAG_SIZE:  # below that, no ruling asks
        yield f"{realm.last_size} centres last winter"
    if realm.moving_home:
        yield _MOVING
    if realm.last_flag_lapsed:
        yield _NO_MORE_FLAGS


def realm_table(words: Wording, position: Position) -> Table:
    def names(*codes: str | None) -> str:
        return ", ".join(words.names(filter(None, codes)))

    def centers(power: Role) -> str:
        raises = position.raises(power)
        return f"{len(position.centers_of(power))}" + (f" and {count(raises, 'raise')}" if raises else "")

    rows = tuple(
        (
            words.power(power),
            centers(power),
            names(*realm.bsc),
            names(*realm.hsc),
            f"[H+{realm.flag}]" if realm.flag else "",
            names(*realm.isc),
            names(realm.icc),
            names(realm.target),
        )
        for power, realm in sorted(position.realms.items())
    )
    return Table("BSCs and HSCs", ("Power", "Centres", "BSC", "HSC", "Flag", "ISC", "ICC", "Imperial Order"), rows)


def read_position(words: Wording, text: str) -> Position | None:
    """The position in a mail, as far as `describe_position` tells it."""
    head = _HEAD.search(text.replace("\r", ""))
    if head is None:
        return None
    board = words.variant.board
    places = {board.name_of(place): place for place in board.places}
    units: dict[str, Unit] = {}
    dislodged: dict[str, Dislodged] = {}
    owners: dict[str, Role] = {}
    realms = dict.fromkeys(words.variant.start().realms, Realm())
    leaving = Unit("", FLEET, "")
    for power, name, items in _read_rows(words, head.string[head.end() :]):
        if name == "status":
            realms[power] = _read_status(realms[power], items)
        elif name in ("units", "dislodged"):
            listed = [Unit(power, item[0], places[item[2:]]) for item in items]
            leaving = listed[0]
            units.update({unit.province: unit for unit in listed if name == "units"})
        elif name == "open":
            dislodged[leaving.province] = Dislodged(leaving, tuple(sorted(places[item] for item in items)))
        elif name == "centres":
            owners.update({places[item]: power for item in items})
        else:
            value: Json = places[items[0]] if name in ("ICC", "target") else frozenset(places[item] for item in items)
            realms[power] = realms[power]._replace(**{name.lower(): value})
    return Position(read_phase(head[1]), units, dislodged, owners, realms)


def _read_rows(words: Wording, text: str) -> Iterator[tuple[Role, str, list[str]]]:
    roles = {nation.name: role for role, nation in words.variant.nations.items()}
    block = text.strip("\n").partition("\n\n")[0].replace(f",\n{_INDENT}{' ' * _LABEL}", ", ")
    power = None
    for line in block.splitlines():
        if not line.startswith(_INDENT):
            power = roles.get(line.removeprefix(MARGIN).partition(" (")[0])
        elif power:
            row = line.removeprefix(_INDENT)
            yield power, row[:_LABEL].strip(), row[_LABEL:].split(", ")


def _read_status(realm: Realm, items: list[str]) -> Realm:
    def number(pattern: str) -> int:
        return next((int(found[1]) for item in items if (found := re.match(pattern, item))), 0)

    return realm._replace(
        flag=number(r"flag \[H\+(\d)") or None,
        empire="Empire" in items,
        raises=number(r"(\d+) raise"),
        last_size=number(r"(\d+) centres"),
        moving_home=_MOVING in items,
        last_flag_lapsed=_NO_MORE_FLAGS in items,
    )
