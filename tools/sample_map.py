"""Draw the picture in docs/maps.md: the busiest turn early in a game between scripted players."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from judge.core.play import Json
from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.bot import simple
from judge.games.diplomacy.map import draw
from judge.games.diplomacy.map.scenes import turn_scene
from judge.games.diplomacy.rules import turn
from judge.games.diplomacy.rules.orders import Convoy
from judge.games.diplomacy.rules.results import Turn
from judge.games.diplomacy.rules.variant import Variant
from judge.games.diplomacy.text.wording import Wording
from judge.pictures import render_png


def turns(variant: Variant, phases: int, seed: int = 1) -> Iterator[Turn]:
    position, dice = variant.start(), Random(seed)
    for _ in range(phases):
        powers = sorted(turn.acting(variant, position))
        played = turn.advance(variant, position, {each: simple.play(variant, position, each, dice) for each in powers})
        yield played
        position = played.after
        if position.winner:
            return


def scenes(variant: Variant, phases: int, seed: int = 1) -> Iterator[Json]:
    return (turn_scene(Wording(variant), played) for played in turns(variant, phases, seed))


def busiest_turn(variant: Variant, phases: int) -> Turn:
    """The one with most orders, convoys counting for more as they are rare."""

    def weight(played: Turn) -> int:
        return sum(5 if isinstance(each.order, Convoy) else 1 for each in played.results)

    return max(turns(variant, phases), key=weight)


def busiest(variant: Variant, phases: int) -> Json:
    return turn_scene(Wording(variant), busiest_turn(variant, phases))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.sample_map", description=__doc__)
    parser.add_argument("png", type=Path, help="the file to write")
    variant = open_variant("invasions")
    parser.parse_args().png.write_bytes(render_png(draw(variant, busiest(variant, phases=40))))


if __name__ == "__main__":
    main()
