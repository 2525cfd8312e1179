from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from judge.config import add_config_option, load_config
from judge.core.words import count
from judge.operator.backups import restore


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("backup", type=Path, metavar="FILE", help="a file that `judge backup` wrote")


def run(arguments: Namespace) -> None:
    games, kept = restore(load_config(arguments.config).data, arguments.backup, datetime.now(UTC))
    print(f"Restored {count(games, 'game')} from {arguments.backup}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}.")
