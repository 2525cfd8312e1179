import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.games import catalogue
from judge.host.transfer import import_game
from judge.store.database import open_database, transaction
from judge.store.editions import Editions


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("file", metavar="FILE", type=Path, help="written by judge export")


def run(arguments: Namespace) -> None:
    try:
        data = json.loads(arguments.file.read_bytes())
    except ValueError as error:
        raise JudgeError(f"{arguments.file} is not an exported game: {error}.") from error
    db = open_database(load_config(arguments.config).data)
    with transaction(db):
        game = import_game(db, Editions(db, catalogue()), data)
    print(f"Imported '{game.name}', which is {game.stage}. Its players sign on with the passwords that they had.")
