"""From a board file on disk to a variant, or to the list of its faults."""

import json
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.words import count
from judge.games.diplomacy.boards.checking import Checker
from judge.games.diplomacy.boards.defaults import complete
from judge.games.diplomacy.boards.warnings import oddities
from judge.games.diplomacy.rules.variant import Variant, define

MOST_BYTES = 20_000_000
_FAULTS_SHOWN = 10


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


def examine_file(path: Path) -> Examination:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        return Examination(None, (f"The file cannot be read: {error.strerror}.",))
    if len(data) > MOST_BYTES:
        return Examination(None, (f"The file is larger than {MOST_BYTES:,} bytes.",))
    return _examine_bytes(path.stem.lower(), data)


@lru_cache(maxsize=32)
def _examine_bytes(name: str, data: bytes) -> Examination:
    repeated: list[str] = []

    def to_dict(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        repeated.extend(key for key, times in Counter(key for key, _ in pairs).items() if times > 1)
        return dict(pairs)

    try:
        file = json.loads(data, object_pairs_hook=to_dict)
    except json.JSONDecodeError as error:
        return Examination(None, (f"The file is not JSON: {error.msg} (line {error.lineno}, column {error.colno}).",))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return Examination(None, (f"Line {line} is not UTF-8. Save the file as UTF-8.",))
    except (ValueError, RecursionError) as error:
        return Examination(None, (f"The file is not JSON: {error}.",))
    examination = examine(name, file)
    if repeated:
        twice = [f"The key {key!r} stands twice in one object." for key in repeated]
        return Examination(None, (*twice, *examination.faults))
    return examination


def examine(name: str, file: Json) -> Examination:
    checker = Checker(file)
    lesser = oddities(checker)
    if checker.faults:
        return Examination(None, (*checker.faults, *lesser))
    whole, notes = complete(name, file)
    if faults := Checker(whole).faults:  # what is stated may clash with a default
        return Examination(None, (*faults, *lesser))
    variant = define(name, whole)
    if variant.board.shapes is not None:
        from judge.games.diplomacy.map.shapes import shapes_faults  # few boards have shapes

        if faults := shapes_faults(variant):
            return Examination(None, (*faults, *lesser))
    return Examination(variant, tuple(lesser), tuple(notes))
