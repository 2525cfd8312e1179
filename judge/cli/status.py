from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime

from judge.config import add_config_option, load_config
from judge.operator.status import report


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)


def run(arguments: Namespace) -> None:
    print(report(load_config(arguments.config), datetime.now(UTC)))
