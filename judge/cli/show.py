import json
from argparse import ArgumentParser, Namespace

from judge.config import add_config_option, load_config
from judge.games import catalogue
from judge.host.storage import load_game
from judge.host.transfer import show
from judge.store.database import open_database
from judge.store.editions import Editions


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("game", metavar="GAME")


def run(arguments: Namespace) -> None:
    db = open_database(load_config(arguments.config).data)
    print(json.dumps(show(load_game(db, Editions(db, catalogue()), arguments.game)), indent=1))
