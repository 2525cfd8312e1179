"""The variants on offer: the judge's own boards, and those in the operator's folder.

A board file `x.json` is the variant `x`, and its seating for nine players is `x9`. The operator's file takes the place
of a built-in one of the same name.
"""

import re
from functools import cache
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games.diplomacy.boards.builtin import BUILT_IN, built_in_file
from judge.games.diplomacy.definition import define
from judge.games.diplomacy.rules.variant import Variant

_VARIANT_NAME = re.compile(r"\w[\w-]*")


def variant_names(folder: Path | None) -> list[str]:
    names = []
    for name, path in board_paths(folder).items():
        names += [name, *(f"{name}{len(seats)}" for seats in _seatings(name, path))]
    return list(dict.fromkeys(names))


def open_variant(name: str, folder: Path | None = None) -> Variant:
    boards = board_paths(folder)
    for stem in sorted(boards, key=len, reverse=True):
        players = name.removeprefix(stem)
        if name.startswith(stem) and re.fullmatch("([1-9][0-9]?)?", players):
            file = _file(stem, boards[stem])
            if not players or int(players) in map(len, file["seatings"]):
                seating = int(players) if players else None
                return define(name, file, seating) if boards[stem] else _built_in(name, stem, seating)
    raise JudgeError(f"There is no board '{name}'. There are {', '.join(variant_names(folder))}.")


def variant_for_case(board: Json) -> Variant | None:
    """The variant that a case names, or whose file it gives. None: it may be another game."""
    if not isinstance(board, str):
        raise JudgeError('"board" must be the name of a board, or the path of a board file.')
    name = board.lower()
    if name in BUILT_IN or (name.startswith(BUILT_IN) and name in variant_names(None)):
        return open_variant(name)
    if "/" in board or name.endswith(".json") or Path(board).is_file():
        from judge.games.diplomacy.boards.loading import load_board  # the built-in boards need no checking

        return load_board(Path(board))
    return None


def board_paths(folder: Path | None) -> dict[str, Path | None]:
    """Each board's file, by name; None for a built-in one."""
    paths = sorted(folder.glob("*")) if folder else []
    return dict.fromkeys(BUILT_IN) | {name: path for path in paths if (name := offered_as(path))}


def offered_as(path: Path) -> str | None:
    """The variant that a file in the operator's folder is. None if its name keeps it from being one."""
    return path.stem.lower() if path.suffix.lower() == ".json" and _VARIANT_NAME.fullmatch(path.stem) else None


def _seatings(name: str, path: Path | None) -> Json:
    """A broken file has none, but is still listed, so that whoever asks for it learns what is wrong."""
    if path is None:
        return built_in_file(name)["seatings"]
    from judge.games.diplomacy.boards.loading import examine_without_shapes

    variant = examine_without_shapes(path).variant
    return variant.definition["board"]["seatings"] if variant else []


def _file(name: str, path: Path | None) -> Json:
    if path is None:
        return built_in_file(name)
    from judge.games.diplomacy.boards.loading import load_board

    return load_board(path).definition["board"]


@cache
def _built_in(name: str, stem: str, players: int | None) -> Variant:
    return define(name, built_in_file(stem), players)
