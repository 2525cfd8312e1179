"""Time `judge adjudicate` against a peer, and Invasions against standard Diplomacy.

    python benchmarks/adjudicate.py CASES.jsonl --peer 'python peer.py'

The peer is any command that speaks the same protocol. Times are CPU seconds, the least of several alternating runs.
"""

import argparse
import compileall
import json
import resource
import shlex
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import judge
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.orders import read
from judge.games.diplomacy.rules.position import Unit


def questions(path):
    """The cases without their expected answers, and the number of turns."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    turns = [each for case in cases for each in case["turns"]]
    for each in turns:
        each.pop("expect", None)
    return "".join(json.dumps(case) + "\n" for case in cases).encode(), len(turns)


def process_seconds(command, text):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    answers = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if len(answers) != text.count(b"\n") or any("error" in json.loads(line) for line in answers):
        sys.exit(f"{shlex.join(command)} did not answer every case")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def against_peer(path, peer, runs):
    text, turns = questions(path)
    compileall.compile_dir(Path(judge.__file__).parent, quiet=1)  # as pip does, and did for the peer
    commands = {"judge": [sys.executable, "-m", "judge", "adjudicate"], "peer": shlex.split(peer)}
    seconds = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            seconds[name].append(process_seconds(command, text))
    for name, times in seconds.items():
        print(f"{name:5} {min(times):6.2f} s  {turns / min(times):6.0f} turns/s")
    print(f"judge is {min(seconds['peer']) / min(seconds['judge']):.1f} times as fast as the peer, on {turns} turns")


def full_board_turns(variant, wanted, random):
    """Movement phases of scripted games, topped up to one unit for each centre, with the orders as text."""
    turns, position = [], variant.start()
    while len(turns) < wanted:
        if position.phase.kind == MOVEMENT:
            full = filled(variant, position, random)
            orders = {power: simple.play(variant, full, power, random) for power in variant.nations}
            turns.append((full, {power: [str(order) for order in given] for power, given in orders.items()}))
        orders = {power: simple.play(variant, position, power, random) for power in variant.nations}
        position = turn.advance(variant, position, orders).after
        position = variant.start() if position.winner else position
    return turns


def filled(variant, position, random):
    units, board = dict(position.units), variant.board
    vacant = sorted(board.centers - units.keys())
    for center in random.sample(vacant, max(0, len(board.centers) - len(units))):
        kind, place = random.choice([(kind, place) for kind in "AF" for place in board.provinces[center].places(kind)])
        units[center] = Unit(position.owners.get(center) or random.choice(sorted(position.alive())), kind, place)
    return position._replace(units=units)


def seconds_per_order(variant, turns):
    start = time.process_time()
    for position, mails in turns:
        orders = {power: [read(variant.board, line)[0] for line in lines] for power, lines in mails.items()}
        turn.advance(variant, position, orders)
    return (time.process_time() - start) / sum(len(position.units) for position, _ in turns)


def against_standard(runs):
    variants = [open_variant("standard"), open_variant("invasions")]
    turns = {variant: full_board_turns(variant, 200, Random(1)) for variant in variants}
    times = [[seconds_per_order(variant, turns[variant]) for variant in variants] for _ in range(runs)]
    standard, invasions = map(min, zip(*times, strict=True))
    print(f"standard, 34 units   {standard * 1e6:5.1f} microseconds an order")
    print(
        f"Invasions, 72 units  {invasions * 1e6:5.1f} microseconds an order: {invasions / standard:.2f} times as long"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", type=Path, nargs="?", help="standard games, one a line; without it, no peer is timed")
    parser.add_argument("--peer", help="the peer's command")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if bool(arguments.cases) != bool(arguments.peer):
        parser.error("give both the cases and --peer, or neither")
    if arguments.cases:
        against_peer(arguments.cases, arguments.peer, arguments.runs)
    against_standard(arguments.runs)


if __name__ == "__main__":
    main()
