from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from judge.config import add_config_option, load_config
from judge.core.words import count
from judge.operator.backups import back_up


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("target", type=Path, metavar="FILE", help="the file to write, or a folder for a dated one")


def run(arguments: Namespace) -> None:
    path, games = back_up(load_config(arguments.config).data, arguments.target, datetime.now(UTC))
    print(f"Wrote {path}, with {count(games, 'game')}.")
