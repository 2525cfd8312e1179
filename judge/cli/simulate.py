from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from tqdm import tqdm

from judge import simulate
from judge.core.errors import JudgeError
from judge.core.play import Level
from judge.core.words import join
from judge.games import catalogue


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", help="what to play, as CREATE names it")
    parser.add_argument("--game", metavar="VARIANT", help="the same, as in judge demo")
    parser.add_argument("--games", type=_positive, default=100, metavar="N", help="how many (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the rest count up (default: 1)")
    parser.add_argument(
        "--set", action="append", default=[], metavar="SETTING", help="a game master's setting; may be repeated"
    )
    parser.add_argument(
        "--limit",
        type=_positive,
        default=simulate.DEFAULT_LIMIT,
        metavar="N",
        help="stop a game after this many years, rounds or other periods (default: %(default)s)",
    )
    levels = [level.value for level in Level]
    parser.add_argument(
        "--level", type=str.lower, choices=levels, default="simple", help="of all seats (default: simple)"
    )
    parser.add_argument(
        "--challenger", type=str.lower, choices=levels, help="the level of one seat in each game, the seats in turn"
    )
    parser.add_argument("--jobs", type=_positive, default=1, metavar="N", help="processes to use (default: 1)")
    parser.add_argument("--boards", type=Path, metavar="DIR", help="a folder of your own board files")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(arguments: Namespace) -> None:
    if arguments.boards and not arguments.boards.is_dir():
        raise JudgeError(f"There is no folder {arguments.boards}.")
    named = {name.lower() for name in (arguments.variant, arguments.game) if name}
    if len(named) != 1:
        raise JudgeError(f"Name one variant to play: {join(catalogue(arguments.boards).variants(), 'or')}.")
    level, challenger = Level(arguments.level), arguments.challenger and Level(arguments.challenger)
    setup = simulate.Setup(named.pop(), tuple(arguments.set), arguments.limit, arguments.boards, level, challenger)
    simulate.prepare(setup)  # so that a wrong name or setting is refused before the bar appears
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    with tqdm(simulate.play_games(setup, seeds, arguments.jobs), total=len(seeds), unit="game") as endings:
        result = simulate.tally(setup, endings)
    print(simulate.as_json(result) if arguments.json else simulate.as_text(result))
