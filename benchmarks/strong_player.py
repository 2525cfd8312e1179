"""How long the strong player thinks, and whether sixteen of them delay mail. The peer is the simple player.

python -m benchmarks.strong_player [thinking] [usa] [mail]
"""

import sys
import time
from collections import defaultdict
from itertools import groupby, islice
from random import Random
from statistics import fmean, median

from benchmarks.mail import judge_with_games
from judge import simulate
from judge.core.play import Level
from tests.support.judge_process import GM, player, signon
from tests.support.postoffices import until, write_mail

ROUNDS, PROBES = 3, 3


def seconds(rules, state, seat, level):
    began = time.process_time()
    rules.play(state, seat, Random(1), level)
    return time.process_time() - began


def thinking():
    """CPU seconds in `Rules.play`, for every seat in every fourth year of a scripted game."""
    print("| Board | Movement phases of a seat | Mean | Worst | Worst other phase | Mean / simple |")
    print("|---" * 6 + "|")
    for name in ("standard", "invasions"):
        rules, start = simulate.prepare(simulate.Setup(name))
        moves, others, simple = [], [], []
        years = groupby(simulate.phases(rules, start, seed=3), lambda state, rules=rules: rules.status(state).period)
        for state in (state for _, year in islice(years, 0, 30, 4) for state in year):
            status = rules.status(state)
            for seat in (seat for seat in rules.seats(state) if seat & status.acting):
                if status.phase.endswith("M"):
                    moves.append(seconds(rules, state, seat, Level.STRONG))
                    simple.append(seconds(rules, state, seat, Level.SIMPLE))
                else:
                    others.append(seconds(rules, state, seat, Level.STRONG))
        times = " | ".join(f"{each:.2f} s" for each in (fmean(moves), max(moves), max(others)))
        print(f"| {rules.title} | {len(moves)} | {times} | {fmean(moves) / fmean(simple):.0f} |")


def usa():
    """CPU seconds in `Rules.play`, for every turn of two games of Invasion USA between strong players."""
    rules, start = simulate.prepare(simulate.Setup("invasion-usa"))
    seats = rules.seats(start)
    times = defaultdict(list)
    for seed in (1, 2):
        for state in simulate.phases(rules, start, seed, dict.fromkeys(seats, Level.STRONG)):
            for seat in (seat for seat in seats if seat & rules.status(state).acting):
                side = "The USA" if "USA" in seat else "An invader"
                times[side].append([seconds(rules, state, seat, level) for level in (Level.STRONG, Level.SIMPLE)])
    print("| Invasion USA | Turns | Mean | Worst | Mean / simple |")
    print("|---" * 5 + "|")
    for side, pairs in times.items():
        strong, simple = zip(*pairs, strict=True)
        ratio = sum(strong) / sum(simple)
        print(f"| {side} | {len(pairs)} | {fmean(strong):.2f} s | {max(strong):.2f} s | {ratio:.0f} |")


def reply_seconds(post):
    address = player("France", "g0")
    before, sent = len(post.received[address]), time.time()
    post.deliver(write_mail(address, f"{signon('France', 'g0')}\nset no maps\nA Par H"))
    until(lambda: len(post.received[address]) > before, "a reply")
    return post.received[address][-1].time - sent


def mail():
    """The wait for a reply in another game, just after the start of a game of Invasions with sixteen computers."""
    waits = {level: [] for level in Level}
    with judge_with_games(1) as (post, judge, _):
        names = {f"{level}{number}": level for number in range(ROUNDS) for level in Level}
        with judge.prepare() as preparation:
            for name in names:
                preparation.send(GM, f"create ?{name} Pw-retsam invasions\nset no maps")
                preparation.send(player("Franks", name), f"{signon('Franks', name)}\nset no maps")
        judge.start().wait_for_log("by IDLE")
        reply_seconds(post)
        for name, level in names.items():
            post.deliver(write_mail(GM, f"{signon('master', name)}\ndummy all {level}"))
            waits[level] += [reply_seconds(post) for _ in range(PROBES)]
            done = "SELECT stage = 'running' AND NOT thinking FROM games WHERE name = ?"
            until(lambda name=name, done=done: judge.query(done, name) == [(1,)], "the computers' orders")
    for level, times in waits.items():
        print(f"beside 16 {level} players: median {median(times):.2f} s, worst {max(times):.2f} s")
    print(f"ratio of the medians: {median(waits[Level.STRONG]) / median(waits[Level.SIMPLE]):.2f}")


if __name__ == "__main__":
    for part in (thinking, usa, mail):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
