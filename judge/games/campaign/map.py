"""The map of Europe: who rules whom, and the open battles. It is lettered to be read on a phone."""

import json
import math
from collections.abc import Iterator
from functools import cache

from judge.core import svg
from judge.core.document import Coloured
from judge.core.play import Json
from judge.core.svg import Point
from judge.games.campaign.battles import capital
from judge.games.campaign.realms import Realm
from judge.games.campaign.state import Campaign
from judge.resources import CONF

_COLOURS = {
    Realm.ENGLAND: "#e9766c",
    Realm.SCOTLAND: "#7fa3e0",
    Realm.IRELAND: "#7cc47f",
    Realm.WALES: "#e8d36a",
    Realm.FRANCE: "#7396ea",
    Realm.BURGUNDY: "#c487b4",
    Realm.LOW_COUNTRIES: "#f3a952",
    Realm.GERMANY: "#ecd05a",
    Realm.GERMAN_REBELS: "#b39b3c",
    Realm.ITALY: "#8fcf8c",
    Realm.DENMARK: "#dd9a9a",
    Realm.TEUTONIC_KNIGHTS: "#a7adb5",
    Realm.POLAND: "#ef8fae",
    Realm.LITHUANIA: "#6fc5b8",
    Realm.POLAND_LITHUANIA: "#ef8fae",
    Realm.RUSSIA: "#8db56b",
    Realm.GOLDEN_HORDE: "#e5ad5e",
    Realm.HUNGARY: "#b9a2e0",
    Realm.BYZANTIUM: "#b57bd0",
    Realm.BULGARIA: "#c9a27a",
    Realm.SERBIA: "#e58a5f",
    Realm.OTTOMANS: "#4fb37c",
    Realm.ACHAEA: "#e3cf7a",
    Realm.WALLACHIA: "#84b6dd",
}
_SEA, _OTHER_LAND, _INK, _ARROW = "#d9eaf5", "#efece4", "#1d1d1d", "#b00020"
_LETTERS = 28  # 11 pixels, where the map is 390 wide
_LINE = 40


def coloured(realm: Realm) -> Coloured:
    return Coloured(realm.value, _COLOURS[realm])


def scene(campaign: Campaign) -> Json:
    return {
        "format": 1,
        "title": f"Europe {'at the end of' if campaign.is_over else 'in'} the {campaign.decade}s",
        "rulers": {realm.value: ruler.value for realm, ruler in campaign.latest.rulers.items()},
        "battles": [
            [each.number, each.battle.attacker.value, each.battle.defender.value, capital(each.battle.title)]
            for each in campaign.open
            if not each.decision
        ],
    }


def description(campaign: Campaign) -> str:
    return " ".join([f"{scene(campaign)['title']}.", *(f"{line}." for _, line in _who_rules(scene(campaign)))])


def _who_rules(picture: Json) -> Iterator[tuple[Realm, str]]:
    for ruler in map(Realm, dict.fromkeys(picture["rulers"].values())):
        subjects = ", ".join(realm for realm, over in picture["rulers"].items() if over == ruler)
        union = ruler is Realm.POLAND_LITHUANIA
        yield ruler, "Poland and Lithuania are united" if union else f"{capital(ruler.does('rule'))} {subjects}"


@cache
def _shapes() -> Json:
    return json.loads((CONF / "campaign" / "europe.json").read_bytes())


def _outline(rings: Json) -> str:
    return "".join(svg.path(ring, closed=True) for ring in rings)


def _lettering(words: str, at: Point, **style: svg.Value) -> str:
    return svg.text(words, at, font_size=_LETTERS, text_anchor="middle", fill=_INK, **style)


def draw(picture: Json) -> str:
    """A realm that is ruled by another takes its ruler's colour, and keeps its border."""
    shapes = _shapes()
    width, height, realms = shapes["width"], shapes["height"], shapes["realms"]
    parts = [svg.element("rect", width=width, height=height, fill=_SEA)]
    parts.append(
        svg.element("path", d=_outline(shapes["land"]), fill=_OTHER_LAND, stroke="#9aa7b0", fill_rule="evenodd")
    )
    for name, shape in realms.items():
        colour = _COLOURS[Realm(picture["rulers"].get(name, name))]
        parts.append(svg.element("path", d=_outline(shape["rings"]), fill=colour, stroke="#555555", stroke_width=1.5))
    parts += [_arrow(realms, attacker, defender) for _, attacker, defender, _ in picture["battles"]]
    halo = svg.halo("#ffffff", 4, 0.7)
    for name, shape in realms.items():
        x, y = shape["label"]
        style = {**halo, "font_weight": None if name in picture["rulers"] else "bold"}
        parts += [_lettering(word, (x, y + row * _LETTERS), **style) for row, word in enumerate(name.split())]
    parts.append(
        svg.text(
            picture["title"], (width - 16, 46), font_size=36, font_weight="bold", text_anchor="end", fill=_INK, **halo
        )
    )
    key = [(_COLOURS[ruler], line) for ruler, line in _who_rules(picture)]
    key += [(_ARROW, f"Battle {number}: {title}") for number, _, _, title in picture["battles"]]
    parts.append(svg.element("rect", y=height, width=width, height=len(key) * _LINE + 20, fill="#ffffff"))
    for row, (colour, line) in enumerate(key):
        y = height + (row + 1) * _LINE
        parts.append(svg.element("rect", x=14, y=y - 24, width=28, height=28, fill=colour))
        parts.append(svg.text(line, (54, y), font_size=_LETTERS, fill=_INK))
    return svg.document(width, height + len(key) * _LINE + 20, picture["title"], *parts)


def _arrow(realms: Json, attacker: str, defender: str) -> str:
    """A war within one realm is a ring."""
    homes = {Realm.POLAND_LITHUANIA.value: Realm.LITHUANIA.value, Realm.GERMAN_REBELS.value: Realm.GERMANY.value}
    start, end = (tuple(realms[homes.get(name, name)]["centre"]) for name in (attacker, defender))
    if start == end:
        return svg.element("circle", cx=end[0], cy=end[1], r=20, fill="none", stroke=_ARROW, stroke_width=8)
    head = min(32, math.dist(start, end) / 2)
    shaft = svg.element("path", d=svg.path([start, svg.towards(end, start, head - 2)]), stroke=_ARROW, stroke_width=8)
    return shaft + svg.element("path", d=svg.arrowhead(start, end, head), fill=_ARROW)
