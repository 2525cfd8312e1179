"""`judge board`: export, check or import a Diplomacy board."""

import argparse
import re
import sys
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.words import count, join
from judge.games.diplomacy.boards import njudge
from judge.games.diplomacy.boards.finding import offered_as, open_variant
from judge.games.diplomacy.boards.loading import examine, examine_file, load_board
from judge.games.diplomacy.boards.read_back import unreadable
from judge.games.diplomacy.boards.tables import tables
from judge.games.diplomacy.boards.writing import write
from judge.games.diplomacy.definition import WINTERS
from judge.games.diplomacy.rules.variant import Variant
from judge.mail.incoming.characters import to_text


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

    convert = actions.add_parser("import", help="convert a board of jDip's or njudge's, and print the board file")
    convert.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a jDip variant's folder or zip; or map.x and seed.x"
    )
    convert.add_argument("--name", help="the board's name (default: the variant's, or the x of map.x)")
    convert.add_argument("--victory", type=int, metavar="N", help="centres needed to win")
    convert.add_argument("--winter", choices=list(WINTERS), help="where powers build")
    convert.add_argument("--season-years", type=int, metavar="N", help="years between seasons, if they are years apart")
    from_jdip, from_njudge = convert.add_argument_group("from jDip"), convert.add_argument_group("from njudge")
    from_jdip.add_argument("--variant", metavar="NAME", help="which, if the folder holds several")
    from_jdip.add_argument("--map", metavar="TITLE", help="another of its maps than the usual one, or none")
    from_njudge.add_argument(
        "--power",
        type=_naming,
        action="append",
        default=[],
        metavar="L=NAME[:ADJECTIVE]",
        help="name the power that has the letter L, as in F=France:French; give it once for each power",
    )
    from_njudge.add_argument("--duality", action="store_true", help="make areas whose type ends in w island seas")
    from_njudge.add_argument("--encoding", help="of the files, if it is neither UTF-8 nor Latin-1")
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
    misread = _misread_names(variant) if variant else []
    if faults := (*misread, *faults):
        verdict = "It can be played, but was that meant?" if variant else "It cannot be played."
        verdict = "It cannot be played in the judge's own words." if misread else verdict
        raise JudgeError("\n  ".join([f"{arguments.file} has {count(len(faults), 'fault')}. {verdict}", *faults]))
    assert variant is not None
    print(f"{arguments.file} is ok.", _summary(variant), *notes, _how_to_play(arguments.file), sep="\n")
    return 0


def _how_to_play(path: Path) -> str:
    if name := offered_as(path):
        return f"With this file in the boards folder, a game starts with: CREATE ?game password {name}"
    name = "-".join(re.findall(r"\w+", path.name.lower().replace(".json", ""))) or "board"
    return (
        "Warning: the judge will not offer it under this file name, which must end in .json and have only letters, "
        f"digits, _ and - before that.\nAs {name}.json in the boards folder, a game starts with: "
        f"CREATE ?game password {name}"
    )


def _misread_names(variant: Variant) -> list[str]:
    """A line of orders may begin with a power's name, and commands are read before orders."""
    from judge.host.commands import COMMANDS  # slow to load
    from judge.host.commands.parse import parse

    return unreadable(variant) + [
        f"Power {nation.name}: a line that begins with its name would be taken for a command. Change the name."
        for nation in variant.nations.values()
        if any(call.arguments is not None or COMMANDS[call.name].ends_at for call in parse(f"{nation.name}:"))
    ]


def _summary(variant: Variant) -> str:
    board = variant.board
    playable = [province for province in board.provinces.values() if province.kind != "impassable"]
    size = f"{count(len(playable), 'province')}, {count(len(board.centers), 'centre')}"
    return (
        f"It has {size} and {count(len(variant.nations), 'power')}, "
        f"for {join(map(str, sorted(variant.seatings)), 'or')} players.\n"
        f"Play starts in {variant.calendar.start}, with {variant.winter.summary}; {variant.victory} centres win."
    )


def _naming(text: str) -> tuple[str, njudge.Naming]:
    match = re.fullmatch(r"(\w)=([^:]+)(?::(.+))?", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} should be like F=France or F=France:French")
    return match[1].upper(), njudge.Naming(match[2], match[3])


def _import(arguments: argparse.Namespace) -> int:
    for path in arguments.files:
        if not path.exists():
            raise JudgeError(f"There is no file or folder {path}.")
        if path.suffix.lower() == ".svg":
            raise JudgeError(f"{path} is only a picture. Give the folder or zip of its jDip variant.")
    is_jdip = any(path.is_dir() or path.suffix.lower() in (".zip", ".jar", ".xml") for path in arguments.files)
    file, notes = _from_jdip(arguments) if is_jdip or arguments.variant or arguments.map else _from_njudge(arguments)
    if arguments.winter and not WINTERS[arguments.winter].files.starts_at_home:  # so these are only starting centres
        for power in file["powers"].values():
            del power["homes"]
    flags = {key: getattr(arguments, key) for key in ("name", "victory", "winter", "season_years")}
    file |= {key: value for key, value in flags.items() if value is not None}
    variant, faults, _ = examine(file["name"], file)
    if variant is None:
        raise JudgeError("\n  ".join(["These files make a board that cannot be played:", *faults]))
    for remark in (*notes, *_misread_names(variant), *faults):
        print(f"judge: {remark}", file=sys.stderr)
    _print_board(variant)
    return 0


def _from_jdip(arguments: argparse.Namespace) -> tuple[Json, list[str]]:
    from judge.games.diplomacy.boards import jdip  # its libraries are slow to load

    if len(arguments.files) > 1:
        raise JudgeError("A jDip variant is imported from one folder or zip, with no other file.")
    if arguments.power or arguments.duality:
        raise JudgeError("--power and --duality are for njudge's files, and this is a jDip variant.")
    return jdip.convert(arguments.files[0], arguments.variant, arguments.map, arguments.winter)


def _from_njudge(arguments: argparse.Namespace) -> tuple[Json, list[str]]:
    sources = [njudge.Source(path.name, _read(path, arguments.encoding)) for path in arguments.files]
    file, notes = njudge.convert(sources, dict(arguments.power), arguments.duality)
    if arguments.victory is None:
        notes.append("njudge's files give no victory count, so more than half of the centres win. --victory sets it.")
    if arguments.winter is None:
        notes.append("njudge's files give no build rule, so powers build in their homes. --winter sets it.")
    notes.append("njudge's files have no picture, so maps will be diagrams. A jDip variant brings its own map.")
    return {"name": _board_name(arguments.files), "winter": "homes", **file}, notes


def _read(path: Path, encoding: str | None) -> str:
    try:
        return path.read_text(encoding) if encoding else to_text(path.read_bytes())
    except (UnicodeError, LookupError) as error:
        raise JudgeError(f"{path} cannot be read as {encoding}: {error}") from error


def _board_name(paths: list[Path]) -> str:
    """The x of map.x, x.map or seed.x."""
    words = [word for path in sorted(paths) for word in path.name.lower().split(".")]
    return next((word for word in words if word not in ("map", "seed", "txt", "")), "imported")
