"""Time the strong player's thinking, for every seat in every fourth year of a scripted game.

    python -m benchmarks.strong_player

The peer is the simple player in the same positions. Times are CPU seconds through `Rules.play`, as the host calls it.
"""

import time
from itertools import groupby, islice
from random import Random
from statistics import fmean

from judge import simulate
from judge.core.play import Level


def seconds(rules, state, seat, level):
    began = time.process_time()
    rules.play(state, seat, Random(1), level)
    return time.process_time() - began


def main():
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


if __name__ == "__main__":
    main()
