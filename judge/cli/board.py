"""`judge board`: export, check or import a Diplomacy board."""

import argparse
import re
import sys
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.words import count, join
from judge.games.diplomacy.boards import njudge
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.boards.loading import examine, examine_file, load_board
from judge.games.diplomacy.boards.tables import tables
from judge.games.diplomacy.boards.writing import write
from judge.games.diplomacy.rules.variant import Variant, Winter

_WINTERS = {
    Winter.HOMES: "builds in home centres",
    Winter.ANYWHERE: "builds in any owned centre",
    Winter.INVASIONS: "the winter of Invasions",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    for name, action, summary in (
        ("export", _export, "print a board file, with what the judge assumes of it spelled out"),
        ("tables", _tables, "print a board's abbreviations and power letters, as Markdown"),
    ):
        command = actions.add_parser(name, help=summary)
        command.add_argument("name", metavar="NAME", help="a built-in board, or the path of a board file")
        command.add_argument("--boards", type=Path, metavar="DIR", help="look for NAME in this folder too")
        command.set_defaults(action=action)

    check = actions.add_parser("check", help="name every fault of a board file")
    check.add_argument("file", type=Path, metavar="FILE")
    check.set_defaults(action=_check)

    convert = actions.add_parser("import", help="convert njudge's map and seed files, and print the board file")
    convert.add_argument("files", type=Path, nargs="+", metavar="FILE", help="map.x and seed.x, in either order")
    convert.add_argument("--name", help="the board's name (default: the x of map.x)")
    convert.add_argument(
        "--power",
        type=_naming,
        action="append",
        default=[],
        metavar="L=NAME[:ADJECTIVE]",
        help="name the power that has the letter L, as in F=France:French; give it once for each power",
    )
    convert.add_argument("--victory", type=int, metavar="N", help="centres needed to win (default: more than half)")
    convert.add_argument(
        "--winter", choices=[each.value for each in Winter], default="homes", help="where powers build (default: homes)"
    )
    convert.add_argument("--season-years", type=int, metavar="N", help="years between seasons, if they are years apart")
    convert.add_argument("--duality", action="store_true", help="make areas whose type ends in w island seas")
    convert.add_argument("--encoding", default="latin-1", help="of the files (default: latin-1, as njudge's are)")
    convert.set_defaults(action=_import)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.action(arguments))


def _variant(arguments: argparse.Namespace) -> Variant:
    if "/" in arguments.name or arguments.name.lower().endswith(".json"):
        return load_board(Path(arguments.name))
    return open_variant(arguments.name.lower(), arguments.boards)


def _export(arguments: argparse.Namespace) -> int:
    _print_board(_variant(arguments))
    return 0


def _print_board(variant: Variant) -> None:
    sys.stdout.buffer.write(write(variant.definition["board"]).encode())  # UTF-8 in any locale


def _tables(arguments: argparse.Namespace) -> int:
    print(tables(_variant(arguments)))
    return 0


def _check(arguments: argparse.Namespace) -> int:
    variant, faults, notes = examine_file(arguments.file)
    if faults:
        verdict = "It can be played, but was that meant?" if variant else "It cannot be played."
        raise JudgeError("\n  ".join([f"{arguments.file} has {count(len(faults), 'fault')}. {verdict}", *faults]))
    assert variant is not None
    print(f"{arguments.file} is ok.", _summary(variant), *notes, sep="\n")
    return 0


def _summary(variant: Variant) -> str:
    board = variant.board
    playable = [province for province in board.provinces.values() if province.kind != "impassable"]
    size = f"{count(len(playable), 'province')}, {count(len(board.centers), 'centre')}"
    return (
        f"It has {size} and {count(len(variant.nations), 'power')}, "
        f"for {join(map(str, sorted(variant.seatings)), 'or')} players.\n"
        f"Play starts in {variant.calendar.start}, with {_WINTERS[variant.winter]}; {variant.victory} centres win."
    )


def _naming(text: str) -> tuple[str, njudge.Naming]:
    match = re.fullmatch(r"(\w)=([^:]+)(?::(.+))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} should be like F=France or F=France:French")
    return match[1].upper(), njudge.Naming(match[2], match[3])


def _import(arguments: argparse.Namespace) -> int:
    sources = [njudge.Source(path.name, _read(path, arguments.encoding)) for path in arguments.files]
    file, notes = njudge.convert(sources, dict(arguments.power), arguments.duality)
    if arguments.winter == Winter.INVASIONS:  # homes are made in play, so the map's are only starting centres
        for power in file["powers"].values():
            del power["homes"]
    name = arguments.name or _board_name(arguments.files)
    rules = {"victory": arguments.victory, "winter": arguments.winter, "season_years": arguments.season_years}
    variant, faults, _ = examine(name, {"name": name, **rules, **file})
    if variant is None:
        raise JudgeError("\n  ".join(["These files make a board that cannot be played:", *faults]))
    for remark in (*notes, *faults):
        print(f"judge: {remark}", file=sys.stderr)
    _print_board(variant)
    return 0


def _read(path: Path, encoding: str) -> str:
    try:
        return path.read_text(encoding)
    except (UnicodeError, LookupError) as error:
        raise JudgeError(f"{path} cannot be read as {encoding}: {error}") from error


def _board_name(paths: list[Path]) -> str:
    """The x of map.x, x.map or seed.x."""
    words = [word for path in sorted(paths) for word in path.name.lower().split(".")]
    return next((word for word in words if word not in ("map", "seed", "txt", "")), "imported")
