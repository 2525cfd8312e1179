from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from judge import locks
from judge.archive import Archive
from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.core.words import count
from judge.games import catalogue
from judge.store.database import FILE_NAME, open_database
from judge.store.editions import Editions


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--to", type=Path, metavar="DIR", help="write here, instead of the folder in the settings")
    parser.add_argument("--afresh", action="store_true", help="write every page and map again")


def run(arguments: Namespace) -> None:
    config = load_config(arguments.config)
    folder = arguments.to or config.archive
    if folder is None:
        raise JudgeError(f'Name a folder: put archive = "site" in {arguments.config}, or use --to.')
    if not (config.data / FILE_NAME).exists():  # an empty one would have every game taken off the site
        raise JudgeError(f"There is no database in {config.data} yet, so there is nothing to show.")
    with locks.in_use(config.data), closing(open_database(config.data)) as db:
        editions = Editions(db, catalogue(config.boards))
        touched = Archive(folder, config.archive_url, config.address).update(db, editions, afresh=arguments.afresh)
    print(f"Updated {count(touched, 'game')}. The front page is {(folder / 'index.html').resolve().as_uri()}")
