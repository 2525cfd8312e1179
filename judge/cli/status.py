from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

from judge.config import add_config_option, load_config
from judge.operator.status import check, report


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--check", action="store_true", help="say only whether mail flows, and exit with 1 if not")


def run(arguments: Namespace) -> None:
    config, now = load_config(arguments.config), datetime.now(UTC)
    print(check(config, now) if arguments.check else report(config, now))
