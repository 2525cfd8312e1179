"""From a board file on disk to a variant, or to the list of its faults."""

import json
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.words import count, join
from judge.games.diplomacy.boards.builtin import BUILT_IN
from judge.games.diplomacy.boards.checking import Checker
from judge.games.diplomacy.boards.defaults import complete
from judge.games.diplomacy.boards.differences import apply_differences
from judge.games.diplomacy.boards.finding import board_paths, open_variant
from judge.games.diplomacy.boards.warnings import lesser_faults
from judge.games.diplomacy.definition import define
from judge.games.diplomacy.rules.variant import Variant

MOST_BYTES = 20_000_000
_FAULTS_SHOWN = 10
_BOARDS_KEPT = 256  # many mails look through the whole folder, so a cache that it overflows is of no use


class Examination(NamedTuple):
    variant: Variant | None  # None if the faults make it unplayable
    faults: tuple[str, ...]
    notes: tuple[str, ...] = ()  # what the judge assumed where the file is silent


def load_board(path: Path) -> Variant:
    variant, faults, _ = examine_file(path)
    if variant is None:
        more = [f"... and {len(faults) - _FAULTS_SHOWN} more, which `judge board check` names."]
        shown = [*faults[:_FAULTS_SHOWN], *(more if faults[_FAULTS_SHOWN:] else [])]
        heading = f"The board file {path.name} cannot be played. It has {count(len(faults), 'fault')}:"
        raise JudgeError("\n  ".join([heading, *shown]))
    return variant


def examine_file(path: Path, dependants: tuple[Path, ...] = ()) -> Examination:
    """`dependants` are the files that wait for this one, because they are based on it."""
    return _with_shapes(examine_without_shapes(path, dependants))


def examine_without_shapes(path: Path, dependants: tuple[Path, ...] = ()) -> Examination:
    """Shapes are slow to check, and have no bearing on the rules."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        return Examination(None, (f"The file cannot be read: {error.strerror}.",))
    if len(data) > MOST_BYTES:
        return Examination(None, (f"The file is larger than {MOST_BYTES:,} bytes.",))
    try:
        file, _ = _parse(data)
        base_name = file.get("based_on") if isinstance(file, dict) else None
        base = None if base_name is None else _base(base_name, (*dependants, path))
    except JudgeError as error:
        return Examination(None, (str(error),))
    return _examine_bytes(path.stem.lower(), data, base)


def _base(name: Json, dependants: tuple[Path, ...]) -> Variant:
    """The board that the last of these files is based on: another file in its folder, or else a built-in one."""
    path = dependants[-1]
    boards = dict.fromkeys(BUILT_IN) | {key: each for key, each in board_paths(path.parent).items() if each != path}
    if not isinstance(name, str) or name.lower() not in boards:
        raise JudgeError(f'"based_on" must be the name of another board: {join(boards, "or")}.')
    base_path = boards[name.lower()]
    if base_path is None:
        return open_variant(name.lower())
    if base_path in dependants:
        raise JudgeError(f"The files {join(each.name for each in dependants)} are based on each other.")
    variant, faults, _ = examine_file(base_path, dependants)
    if variant is None:
        raise JudgeError(f"It is based on {base_path.name}, which cannot be played. {faults[0]}")
    return variant


@lru_cache(maxsize=_BOARDS_KEPT)
def _parse(data: bytes) -> tuple[Json, list[str]]:
    """The JSON, and the keys that stand twice in one of its objects."""
    repeated: list[str] = []

    def to_dict(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        repeated.extend(key for key, times in Counter(key for key, _ in pairs).items() if times > 1)
        return dict(pairs)

    try:
        return json.loads(data, object_pairs_hook=to_dict), repeated
    except json.JSONDecodeError as error:
        raise JudgeError(f"The file is not JSON: {error.msg} (line {error.lineno}, column {error.colno}).") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise JudgeError(f"Line {line} is not UTF-8. Save the file as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"The file is not JSON: {error}.") from error


@lru_cache(maxsize=_BOARDS_KEPT)
def _examine_bytes(name: str, data: bytes, base: Variant | None) -> Examination:
    file, repeated = _parse(data)
    faults: list[str] = []
    if base:
        file, faults = apply_differences(base.definition["board"], file)
    faults += [f"The key {key!r} stands twice in one object." for key in repeated]
    examination = _examine_rules(name, file, take_after=base is None)
    return Examination(None, (*faults, *examination.faults)) if faults else examination


def examine(name: str, file: Json) -> Examination:
    return _with_shapes(_examine_rules(name, file, take_after=True))


def _examine_rules(name: str, file: Json, take_after: bool) -> Examination:
    checker = Checker(file)
    lesser = lesser_faults(checker)
    if checker.faults:
        return Examination(None, (*checker.faults, *lesser))
    whole, notes = complete(name, file, take_after)
    if faults := Checker(whole).faults:  # what is stated may clash with a default
        return Examination(None, (*faults, *lesser))
    return Examination(define(name, whole), tuple(lesser), tuple(notes))


@lru_cache(maxsize=_BOARDS_KEPT)
def _with_shapes(examination: Examination) -> Examination:
    variant, lesser, _ = examination
    if variant and variant.board.shapes is not None:
        from judge.games.diplomacy.map.shapes import shapes_faults  # few boards have shapes

        if faults := shapes_faults(variant):
            return Examination(None, (*faults, *lesser))
    return examination
