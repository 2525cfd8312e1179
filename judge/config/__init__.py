"""The operator's settings file."""

import os
from argparse import ArgumentParser
from pathlib import Path

from judge.config.load import load_config
from judge.config.model import Config, Forum, OAuth, Secret, Server

__all__ = ["Config", "Forum", "OAuth", "Secret", "Server", "add_config_option", "load_config"]


def add_config_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--config",
        type=Path,
        default=Path(os.environ.get("JUDGE_CONFIG") or "judge.toml"),
        metavar="FILE",
        help="the settings file (default: $JUDGE_CONFIG, or judge.toml)",
    )
