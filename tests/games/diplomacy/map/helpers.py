import copy
import math
import re
from xml.etree import ElementTree

from judge.games.diplomacy.boards.finding import open_variant
from judge.games.diplomacy.definition import define
from judge.games.diplomacy.map import draw
from judge.games.diplomacy.map.shapes import shapes_for
from judge.games.diplomacy.rules import position

STANDARD = open_variant("standard")
INVASIONS = open_variant("invasions")


def edited(variant, change):
    """The variant of a copy of its board file, after `change` has altered that."""
    file = copy.deepcopy(variant.definition["board"])
    change(file)
    return define("edited", file)


def scene(variant, *orders, focus=None, title="Spring", **changes):
    """The start, with `changes` to the position. An order is "POWER: text", then "!" if it failed, "*" if dislodged."""
    given = [
        {"power": power, "order": text.rstrip("!*"), "failed": "!" in text, "dislodged": "*" in text}
        for power, text in (order.split(": ") for order in orders)
    ]
    shown = position.public(variant.start()) | changes
    return {"format": 1, "title": title, "position": shown, "orders": given, "focus": focus}


class Picture:
    """A drawn map, taken apart."""

    def __init__(self, variant, shown):
        self.svg = draw(variant, shown)
        self.root = ElementTree.fromstring(self.svg)
        self.board, self.title, self.legend = self.root[1]
        self.board[:] = [mark for each in self.board for mark in (each if is_tag(each) else [each])]
        self.shapes = shapes_for(variant.board)
        self.width = float(self.root.get("viewBox").split()[2])

    @property
    def labels(self):
        return [text.text for text in self.board.findall("./{*}g[@font-size='19']/{*}text")]

    @property
    def explained(self):
        return [text.text for text in self.legend.findall(".//{*}text[@text-anchor='start']")]

    def letters_near(self, point, reach=0):
        """The letters of the units and badges that are drawn within reach of a point."""
        found = []
        for mark in self.board.findall("./{*}g[@transform]"):
            if math.dist(numbers(mark.get("transform")), point) <= reach:
                found += [text.text for text in mark.findall(".//{*}text")]
        return sorted(found)

    def lines(self, color):
        """The points of each order's line in that colour."""
        paths = (numbers(path.get("d")) for path in self.board.findall(f"./{{*}}path[@stroke='{color}'][@fill='none']"))
        return [list(zip(path[::2], path[1::2], strict=True)) for path in paths]

    def passes(self, line, place, reach=36):
        return any(math.dist(point, self.shapes.unit_spot(place)) < reach for point in line)

    def joins(self, line, start, end):
        return self.passes(line[:1], start) and self.passes(line[-1:], end, 45)


def is_tag(element):
    return element.tag.endswith("}g") and any(name.startswith("data-") for name in element.attrib)


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]
