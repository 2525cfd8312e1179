import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.operator.setup import providers, write_settings


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write judge.toml")
    parser.add_argument("--provider", choices=providers(), help="start from the settings for this mail provider")
    parser.add_argument("--address", help="the judge's mail address")


def run(arguments: Namespace) -> None:
    path = write_settings(arguments.folder, arguments.provider, arguments.address)
    print(f"Wrote {path}. Fill it in, then run: judge doctor --config {shlex.quote(str(path))}")
