"""Time `judge adjudicate` against a peer, and Invasions against standard Diplomacy.

    python benchmarks/adjudicate.py CASES.jsonl --peer 'python peer.py'

The judge is timed twice: on the cases as they are, in the fixed spelling, and on the same orders in full names, as a
result mail writes them. The peer is any command that speaks the same protocol, and reads the fixed spelling both times.
Times are CPU seconds, the least of several alternating runs.
"""

import argparse
import compileall
import json
import resource
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import judge
from judge.games.diplomacy.batch.case_reading import read_start, read_turns
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.calendar import MOVEMENT
from judge.games.diplomacy.rules.orders import read
from judge.games.diplomacy.rules.position import Unit
from judge.games.diplomacy.text.wording import Wording


def questions(path):
    """The cases without their expected answers."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    for case in cases:
        for each in case["turns"]:
            each.pop("expect", None)
    return cases


def in_full_names(case):
    """The case with each order as a result mail writes it: "France: Army Paris -> Burgundy."."""
    variant = open_variant(case["board"])
    words, position, turns = Wording(variant), read_start(variant, case), []
    for phase, mails in read_turns(variant, case, position.phase):
        while position.phase < phase and not position.winner:
            position = turn.advance(variant, position, {}).after
        orders = {power: [read(variant.board, line)[0] for line in lines] for power, lines in mails.items()}
        # An illegal order may name a unit that is not there, and then has no nationality to write.
        named = {power: defaultdict(lambda power=power: Unit(power, "", ""), position.units) for power in orders}
        lines = {power: words.lines(position._replace(units=named[power]), power, orders[power]) for power in orders}
        turns.append({"phase": str(phase), "orders": lines})
        if position.phase == phase and not position.winner:
            position = turn.advance(variant, position, orders).after
    return {**case, "turns": turns}


def as_lines(cases):
    return "".join(json.dumps(case) + "\n" for case in cases).encode()


def timed(command, text):
    """The command's CPU seconds, and its answers."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    answers = subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if len(answers) != text.count(b"\n") or any("error" in json.loads(line) for line in answers):
        sys.exit(f"{shlex.join(command)} did not answer every case")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, answers


def against_peer(path, peer, runs):
    cases = questions(path)
    turns = sum(len(case["turns"]) for case in cases)
    compileall.compile_dir(Path(judge.__file__).parent, quiet=1)  # as pip does, and did for the peer
    ours = [sys.executable, "-m", "judge", "adjudicate"]
    jobs = {
        "fixed spelling": (ours, as_lines(cases)),
        "full names": (ours, as_lines(map(in_full_names, cases))),
        "peer": (shlex.split(peer), as_lines(cases)),
    }
    seconds, answers = {name: [] for name in jobs}, {}
    for _ in range(runs):
        for name, (command, text) in jobs.items():
            taken, answers[name] = timed(command, text)
            seconds[name].append(taken)
    if answers["full names"] != answers["fixed spelling"]:
        sys.exit("The orders in full names led to other positions than those in the fixed spelling")
    for name, times in seconds.items():
        ratio = min(seconds["peer"]) / min(times)
        print(f"{name:15} {min(times):6.2f} s  {turns / min(times):6.0f} turns/s  {ratio:4.1f} times the peer")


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
