import asyncio
import logging
import os
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge import games
from judge.cli.options import start_logging
from judge.daemon.stopping import until_signalled
from judge.demo.run import play
from judge.resources import CONF


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stay", action="store_true", help="keep running, with a seat for you and your mail client")
    parser.add_argument(
        "--game", default="invasions-even", metavar="VARIANT", help="what to play (default: %(default)s)"
    )
    parser.add_argument("--into", type=Path, metavar="DIR", help="where to make the demo's folder")


def run(arguments: Namespace) -> None:
    _, rules = games.catalogue().open(arguments.game)
    folder = _fresh_folder(arguments.into)
    start_logging(logging.INFO, logging.FileHandler(folder / "judge.log", encoding="utf-8"))
    asyncio.run(until_signalled(play(rules, folder, stay=arguments.stay)))


def _fresh_folder(parent: Path | None) -> Path:
    """Under var/ in a checkout; installed, among the temporary files."""
    if parent:
        parent.mkdir(parents=True, exist_ok=True)
    elif os.access(CONF.parent / "var", os.W_OK):
        parent = CONF.parent / "var"
    return Path(tempfile.mkdtemp(prefix=time.strftime("demo-%Y%m%d-%H%M-"), dir=parent)).resolve()
