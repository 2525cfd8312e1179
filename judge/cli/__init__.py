"""The `judge` command. Each subcommand is a module here with `configure(parser)` and `run(arguments)`.

Only the chosen one is imported, so `judge adjudicate` does not pay for the mail stack.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from judge.core.errors import JudgeError

COMMANDS = {
    "demo": "play a game by mail on an embedded post office",
    "init": "write a commented settings file",
    "login": "sign in to Google or Microsoft, for OAuth",
    "doctor": "try the settings, the database, IMAP and SMTP",
    "serve": "run the daemon",
    "deliver": "take raw mails as the daemon would, and send the replies",
    "tick": "do everything that is due, and send the mail",
    "status": "list games, deadlines, the queue and mails set aside",
    "resend": "queue again mail that has left or been given up",
    "show": "print a game as JSON",
    "archive": "write the static site",
    "backup": "copy the database while the judge runs",
    "restore": "put a backup in the database's place",
    "export": "write one game to a file",
    "import": "read a game from a file",
    "verify": "check the dice of a finished game",
    "adjudicate": "rules without mail, as JSON Lines",
    "simulate": "play seeded games with scripted players",
    "board": "export, check or import a board",
}


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="judge", description="A play-by-mail judge.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = import_module(f"{__name__}.{name}_" if name == "import" else f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    try:
        arguments = _parser(words[0] if words else "").parse_args(words)
        return int(arguments.run(arguments) or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 1
    except KeyboardInterrupt:
        return 130
    except (JudgeError, OSError) as error:
        print(f"judge: {error}", file=sys.stderr)
    except Exception as error:
        if os.environ.get("JUDGE_TRACEBACK"):
            raise
        print(f"judge: {type(error).__name__}: {error} (JUDGE_TRACEBACK=1 shows where)", file=sys.stderr)
    return 1
