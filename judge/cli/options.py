"""What `serve`, `deliver` and `tick` share."""

import logging
import time
from argparse import ArgumentParser, ArgumentTypeError
from datetime import UTC, datetime


def add_now_option(parser: ArgumentParser) -> None:
    parser.add_argument("--now", type=moment, metavar="TIME", help="stop the clock at this ISO 8601 time")


def moment(text: str) -> datetime:
    try:
        parsed = datetime.fromisoformat(text.strip().upper())
        if parsed.tzinfo:
            return parsed.astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise ArgumentTypeError(f"{text!r} is not a time with an offset, such as 2030-01-31T18:00:00+01:00")


def start_logging(level: int, handler: logging.Handler | None = None) -> None:
    """Only the judge's own log goes below warnings: its libraries would write passwords and webhook keys there."""
    formatter = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = handler or logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("judge").setLevel(level)
