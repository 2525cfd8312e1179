import asyncio
import gc
import logging
from argparse import ArgumentParser, Namespace

from judge.cli.options import start_logging
from judge.config import add_config_option, load_config
from judge.daemon.service import serve
from judge.daemon.stopping import until_signalled


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--quiet", action="store_true", help="log only warnings and errors")


def run(arguments: Namespace) -> None:
    config = load_config(arguments.config)
    start_logging(logging.WARNING if arguments.quiet else logging.INFO)
    gc.freeze()  # what the imports have made stays for good
    gc.set_threshold(10_000)  # each mail makes and drops a thousand objects, few of them in cycles
    asyncio.run(until_signalled(serve(config)))
