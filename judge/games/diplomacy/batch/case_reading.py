"""Reading a case's start and turns, and saying exactly what is wrong with a bad one."""

from collections.abc import Iterator
from typing import TypeAlias

from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.play import Json, Role
from judge.core.words import join
from judge.games.diplomacy.rules.board import UNIT_WORDS, Board
from judge.games.diplomacy.rules.calendar import RETREATS, Phase
from judge.games.diplomacy.rules.place import Place
from judge.games.diplomacy.rules.position import Dislodged, Position, Unit
from judge.games.diplomacy.rules.variant import Variant

Mails: TypeAlias = dict[Role, list[str]]


def read_start(variant: Variant, case: dict[str, Json]) -> Position:
    position = variant.start()
    if case.get("phase") is not None:
        position = position._replace(phase=_phase(variant, case["phase"], '"phase"'))
    if case.get("units") is not None:
        position = position._replace(units=_units(variant, case["units"], "units"))
    if case.get("centers") is not None:
        position = position._replace(owners=_owners(variant, case["centers"]))
    if case.get("dislodged"):
        position = position._replace(dislodged=_dislodged(variant, position, case["dislodged"]))
    table = {} if case.get("realms") is None else case["realms"]
    if not isinstance(table, dict):
        raise JudgeError('"realms" must be an object with an object for each power.')
    return variant.winter.files.with_realms(variant, position, table)


def read_turns(variant: Variant, case: dict[str, Json], start: Phase) -> list[tuple[Phase, Mails]]:
    if not isinstance(case.get("turns"), list):
        raise JudgeError('A case needs "turns", a list.')
    turns: list[tuple[Phase, Mails]] = []
    for number, turn in enumerate(case["turns"], 1):
        if not isinstance(turn, dict) or "phase" not in turn:
            raise JudgeError(f'Turn {number} must be an object with a "phase".')
        phase = _phase(variant, turn["phase"], f'The "phase" of turn {number}')
        if phase < start:
            raise JudgeError(f"Turn {number} is for {phase}, but the case starts in {start}.")
        if turns and phase <= turns[-1][0]:
            raise JudgeError(f"Turn {number} is for {phase}, which does not come after {turns[-1][0]}.")
        mails: Mails = {}
        given = {} if turn.get("orders") is None else turn["orders"]
        for power, lines in _lists(variant, given, f"The orders of turn {number}"):
            mails[power] = mails[power] + lines if power in mails else lines
        turns.append((phase, mails))
    return turns


def _phase(variant: Variant, text: Json, what: str) -> Phase:
    if not isinstance(text, str):
        raise JudgeError(f"{what} must be text, such as {variant.calendar.start}.")
    return variant.calendar.read(text)


def read_power(variant: Variant, name: str) -> Role:
    if name in variant.nations:
        return variant.nations[name].role  # the same object each time, which is quicker to compare
    if found := power_names(nation.power for nation in variant.nations.values()).exact(name):
        return found[0].role
    raise JudgeError(f"There is no power {name!r} on this board. Its powers are {join(variant.nations)}.")


def _lists(variant: Variant, table: Json, what: str) -> Iterator[tuple[Role, list[str]]]:
    if not isinstance(table, dict):
        raise JudgeError(f"{what} must be an object with a list for each power.")
    for name, texts in table.items():
        if not isinstance(texts, list) or not {str}.issuperset(map(type, texts)):
            raise JudgeError(f"{what} must give {name} a list of strings.")
        yield read_power(variant, name), texts


def _units(variant: Variant, table: Json, key: str) -> dict[str, Unit]:
    board = variant.board
    units: dict[str, Unit] = {}
    for power, texts in _lists(variant, table, f'"{key}"'):
        for text in texts:
            kind, _, place = " ".join(text.upper().split()).partition(" ")
            if kind not in UNIT_WORDS or not place:
                raise JudgeError(f'{text!r} in "{key}" is not a unit. Units are spelled like A PAR and F STP/SC.')
            province = board.provinces[read_province(board, Place(place).province, f'"{key}"')]
            if place not in (places := province.places(kind)):
                hint = f" Write {join((f'{kind} {each}' for each in places), 'or')}." if places else ""
                raise JudgeError(f'{text!r} in "{key}": no {UNIT_WORDS[kind]} can stand there.{hint}')
            if province.code in units:
                raise JudgeError(f'"{key}" has two units in {province.code}.')
            units[province.code] = Unit(power, kind, place)
    return units


def _dislodged(variant: Variant, position: Position, table: Json) -> dict[str, Dislodged]:
    """A case does not say what came before, so a unit may retreat to any empty neighbour but an ocean."""
    if position.phase.kind != RETREATS:
        raise JudgeError(f'"dislodged" belongs to a retreat phase, and the case starts in {position.phase}.')
    board, dislodged = variant.board, {}
    closed = board.oceans.union(position.units)
    for province, unit in _units(variant, table, "dislodged").items():
        if retreats := tuple(place for place in board.moves(unit.kind, unit.place) if place.province not in closed):
            dislodged[province] = Dislodged(unit, retreats)
    return dislodged


def _owners(variant: Variant, table: Json) -> dict[str, Role]:
    owners: dict[str, Role] = {}
    for power, codes in _lists(variant, table, '"centers"'):
        for code in codes:
            center = read_center(variant.board, code, '"centers"')
            if owners.setdefault(center, power) != power:
                raise JudgeError(f'"centers" gives {center} to both {owners[center]} and {power}.')
    return owners


def read_province(board: Board, code: Json, what: str) -> str:
    if not isinstance(code, str) or code.strip().upper() not in board.provinces:
        raise JudgeError(f"{code!r} in {what} is not the code of a province.")
    return code.strip().upper()


def read_center(board: Board, code: Json, what: str) -> str:
    if (province := read_province(board, code, what)) not in board.centers:
        raise JudgeError(f"{province} in {what} is not a supply centre.")
    return province
