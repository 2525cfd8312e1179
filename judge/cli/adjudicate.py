"""`judge adjudicate`: rules without mail. One case a line in, one answer a line out."""

import argparse
import atexit
import gc
import json
import os
import sys

from judge.core.catalogue import Catalogue
from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.games import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'Reads cases from standard input, such as {"id": "x", "board": "standard", "turns": '
        '[{"phase": "S1901M", "orders": {"FRANCE": ["A PAR - BUR"]}}]}, and prints the position after each turn.'
    )


def run(arguments: argparse.Namespace) -> int:
    gc.set_threshold(1_000_000)  # cases make many small objects and almost no cycles
    atexit.register(gc.freeze)  # nor need Python look for any on its way out
    games = catalogue()
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            # Flushed, so that a bot can ask and wait.
            print(json.dumps(answer(games, line, number), check_circular=False), flush=True)
    return 0


def answer(games: Catalogue, line: bytes, number: int) -> dict[str, Json]:
    try:
        case = json.loads(line, parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        return {"id": None, "error": f"Line {number} is not JSON: {cause}."}
    if not isinstance(case, dict):
        return {"id": None, "error": f"Line {number} is not a case, which is a JSON object."}
    try:
        return {"id": case.get("id"), "positions": games.adjudicate(case)}
    except JudgeError as error:
        return {"id": case.get("id"), "error": str(error)}
    except Exception as error:  # one case must not end the run
        if os.environ.get("JUDGE_TRACEBACK"):
            raise
        return {"id": case.get("id"), "error": f"The judge failed on line {number}: {type(error).__name__}: {error}"}


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
