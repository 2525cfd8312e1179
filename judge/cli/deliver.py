"""The exit status is for a mail server: 75 until the last mail is recorded, so that it is kept, and 0 from then on."""

import asyncio
import logging
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import BinaryIO

from judge.cli.options import add_now_option, start_logging
from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.daemon.run_once import run_once
from judge.mail.incoming import MAX_BYTES

_MBOX_LINE = re.compile(rb"\AFrom [^:\s][^\n]{0,998}\n")


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    add_now_option(parser)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a raw mail (default: standard input)")


def run(arguments: Namespace) -> int:
    for path in arguments.files:
        if path.is_dir() or not os.access(path, os.R_OK):
            raise JudgeError(f"{path} is not a file that can be read. No mail was taken.")
    start_logging(logging.WARNING)
    left: list[Path | None] = list(reversed(arguments.files)) or [None]
    try:
        troubles = asyncio.run(_deliver(arguments, left))
    except Exception as error:
        troubles = [str(error) or type(error).__name__]
    if left:
        troubles.append(f"{left[-1]} and the files after it were not taken." if left[-1] else "The mail was not taken.")
    for trouble in troubles:
        print(f"judge: {trouble}", file=sys.stderr)
    return os.EX_TEMPFAIL if left else 0


async def _deliver(arguments: Namespace, left: list[Path | None]) -> list[str]:
    async with run_once(load_config(arguments.config), arguments.now) as work:
        work.expect(len(left))
        while left:
            with left[-1].open("rb") if left[-1] else sys.stdin.buffer as file:
                await work.deliver(*_read(file))
            left.pop()
            await work.send_mail()  # now, so that orders in the next file come after these results
            await work.think()
        await work.finish()
        return work.troubles


def _read(file: BinaryIO) -> tuple[bytes, int]:
    """A mail, or the beginning of an oversize one, and its size."""
    raw = _MBOX_LINE.sub(b"", file.read(MAX_BYTES + 1024))
    return raw, len(raw) + sum(map(len, iter(lambda: file.read(1 << 20), b"")))
