import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.config import add_config_option, load_config
from judge.games import catalogue
from judge.host.transfer import export_game
from judge.store.database import open_database, transaction
from judge.store.editions import Editions


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="default: standard output")


def run(arguments: Namespace) -> None:
    db = open_database(load_config(arguments.config).data)
    with transaction(db):
        text = json.dumps(export_game(db, Editions(db, catalogue()), arguments.game))
    if arguments.file is None:
        print(text)
    else:
        arguments.file.touch()
        if arguments.file.is_file():
            arguments.file.chmod(0o600)  # it holds every player's orders
        arguments.file.write_text(text, encoding="utf-8")
