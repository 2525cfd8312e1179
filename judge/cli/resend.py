from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime, timedelta

from judge.cli.options import add_now_option, moment
from judge.config import add_config_option, load_config
from judge.core.errors import JudgeError
from judge.core.words import count
from judge.operator.resend import resend
from judge.store.outbox import KEPT


def configure(parser: ArgumentParser) -> None:
    add_config_option(parser)
    add_now_option(parser)
    parser.add_argument("game", nargs="?", metavar="GAME", help="only this game's mail")
    parser.add_argument("--to", metavar="ADDRESS", help="only mail to this address")
    parser.add_argument("--failed", action="store_true", help="only mail that bounced or was given up")
    parser.add_argument("--since", type=moment, metavar="TIME", help="an ISO 8601 time (default: 24 hours ago)")


def run(arguments: Namespace) -> None:
    since = arguments.since or (arguments.now or datetime.now(UTC)) - timedelta(days=1)
    mails = resend(load_config(arguments.config), since, arguments.game, arguments.to, failed=arguments.failed)
    if not mails:
        raise JudgeError(
            f"No such mail has left or been given up since {since:%Y-%m-%d %H:%M} UTC. "
            f"--since reaches back {KEPT.days} days at most."
        )
    recipients = count(len({mail.recipient for mail in mails}), "recipient")
    print(
        f"Queued {count(len(mails), 'mail')} again, for {recipients}. The daemon or the next `judge tick` sends them."
    )
