"""Time the archive's updates: with nothing new among 1,000 games, and early and late in a game of Invasions.

    python -m benchmarks.archive

The peer of an idle update is the one query that it must make. That of a new turn is drawing its two maps. Times are
CPU milliseconds, the median of ten updates.
"""

import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from judge.archive import Archive
from judge.host import public
from tests.support.office import Office
from tests.support.table import Table

GAMES = 1000
SAMPLES = 10
EARLY, LATE = 1, 61


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def row(name, ours, peers):
    print(f"| {name} | {median(ours):.1f} | {median(peers):.1f} | {median(ours) / median(peers):.1f} |")


def main(folder):
    office = Office(folder / "var")
    editions = office.desk.host.editions
    update = partial(Archive(folder / "site").update, office.db, editions)
    for number in range(GAMES - 1):
        Table(office, f"g{number}", "fourteenth-century", "set list")
    game = Table(office, "rome", "invasions", "set list\nset manual process")
    game.master("\n".join(f"dummy {power}" for power in game.powers))
    update()

    print("| Update | ms | Peer, ms | Ratio |\n|---|--:|--:|--:|")
    idle = [milliseconds(update) for _ in range(SAMPLES)]
    row("Nothing new", idle, [milliseconds(public.archived, office.db) for _ in range(SAMPLES)])
    updates, drawings = [], []
    for _ in range(LATE + SAMPLES - 1):
        game.master("process")
        updates.append(milliseconds(update))
        shown = public.public_game(office.db, editions, "rome")
        scenes = shown.scene, shown.turns_from(shown.turn_ids[-1])[0].scene
        drawings.append(sum(milliseconds(editions.rules(shown.edition).draw, scene) for scene in scenes))
    for first in (EARLY, LATE):
        span = slice(first - 1, first - 1 + SAMPLES)
        row(f"One of turns {first} to {first + SAMPLES - 1}", updates[span], drawings[span])


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
