"""Time and size a phase's maps on each board: the whole map, and every power's close-ups.

    python -m benchmarks.maps

The position is that after the busiest turn of a scripted game. The peer is the bare renderer on the same SVGs, with no
palette and no size limit. Times are CPU seconds, the least of three runs.
"""

import resource
import timeit
from functools import partial

import resvg_py

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.map import draw
from judge.games.diplomacy.map.scene import ShownOrder
from judge.games.diplomacy.map.scenes import close_ups, turn_scene
from judge.games.diplomacy.text.wording import Wording
from judge.pictures import CLOSE_UP_BYTES, WHOLE_BYTES, render_png, render_pngs_apart
from judge.resources import CONF
from tools.sample_map import busiest_turn


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(work, *arguments):
    return min(timeit.repeat(partial(work, *arguments), timer=cpu_seconds, number=1, repeat=3))


def bare(svg):
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_dirs=[str(CONF / "fonts")])


def jobs(variant):
    """For each kind of map, its scenes and the most bytes of each."""
    played, words = busiest_turn(variant, phases=120), Wording(variant)
    moves = [ShownOrder(each.power, each.order, each.cause is not None) for each in played.results]
    seats = [close_ups(words, played.after, frozenset({power}), moves, past=True) for power in variant.nations]
    near = [(each.scene, 3 * CLOSE_UP_BYTES // len(maps)) for maps in seats for each in maps]
    return {"whole": [(turn_scene(words, played), WHOLE_BYTES)], "all close-ups": near, "one close-up": near[:1]}


def for_all(work, arguments):
    return [work(*given) for given in arguments]


def main():
    print("| Maps | Pictures | Largest PNG | Draw | Render | In a child process | Render / bare |")
    print("|---" * 7 + "|")
    for name in ("standard", "invasions"):
        variant = open_variant(name)
        for kind, scenes in jobs(variant).items():
            svgs = [(draw(variant, scene), most) for scene, most in scenes]
            drawing = seconds(for_all, draw, [(variant, scene) for scene, _ in scenes])
            rendering, peer = seconds(for_all, render_png, svgs), seconds(for_all, bare, [(svg,) for svg, _ in svgs])
            cells = [f"{variant.title}, {kind}", str(len(svgs))]
            cells += [f"{max(map(len, for_all(render_png, svgs))) / 1000:.0f} KB"]
            cells += [f"{time:.2f} s" for time in (drawing, rendering, seconds(render_pngs_apart, svgs))]
            print("|", " | ".join([*cells, f"{rendering / peer:.2f}"]), "|")


if __name__ == "__main__":
    main()
