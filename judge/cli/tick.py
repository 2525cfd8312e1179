import asyncio
import logging
from argparse import ArgumentParser, Namespace
from datetime import datetime

from judge.cli.options import add_now_option, start_logging
from judge.config import Config, add_config_option, load_config
from judge.core.errors import JudgeError
from judge.daemon.run_once import run_once


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    add_now_option(parser)


def run(arguments: Namespace) -> None:
    start_logging(logging.WARNING)
    if troubles := asyncio.run(_tick(load_config(arguments.config), arguments.now)):
        raise JudgeError("\n".join(troubles))


async def _tick(config: Config, now: datetime | None) -> list[str]:
    async with run_once(config, now) as work:
        await work.tick()
        await work.send_mail()
        await work.think()
        await work.finish()
        return work.troubles
