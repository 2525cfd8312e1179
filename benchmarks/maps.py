"""Time and size the busiest map of a scripted game on each board, whole and cropped to a middling power.

    python -m benchmarks.maps

The peer is the bare renderer on the same SVG, with no palette and no size limit. Times are CPU seconds, the least of
five runs.
"""

import resource
import timeit
from functools import partial

import resvg_py

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.map import draw
from judge.pictures import render_png, render_png_apart
from judge.resources import CONF
from tools.sample_map import busiest


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(work, *arguments):
    return min(timeit.repeat(partial(work, *arguments), timer=cpu_seconds, number=1, repeat=5))


def bare(svg):
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_dirs=[str(CONF / "fonts")])


def cropped(scene):
    units = scene["position"]["units"]
    power = sorted(units, key=lambda each: len(units[each]))[len(units) // 2]
    orders = [given for given in scene["orders"] if given["power"] == power]
    return scene | {"orders": orders, "focus": [unit[2:5] for unit in units[power]]}


def main():
    print("| Map | Orders | SVG | PNG | Draw | Render | In a child process | Render / bare | PNG / bare |")
    print("|---" * 9 + "|")
    for name in ("standard", "invasions"):
        variant = open_variant(name)
        whole = busiest(variant, phases=120)
        for extent, scene in (("whole", whole), ("cropped", cropped(whole))):
            svg = draw(variant, scene)
            png, rendering = render_png(svg), seconds(render_png, svg)
            cells = [f"{variant.title}, {extent}", str(len(scene["orders"]))]
            cells += [f"{len(each) / 1000:.0f} KB" for each in (svg, png)]
            cells += [f"{each:.2f} s" for each in (seconds(draw, variant, scene), rendering)]
            cells += [f"{seconds(render_png_apart, svg):.2f} s", f"{rendering / seconds(bare, svg):.2f}"]
            print("|", " | ".join([*cells, f"{len(png) / len(bare(svg)):.2f}"]), "|")


if __name__ == "__main__":
    main()
