"""What the board's script is given: JSON of a scene's places, and a script file of a phase's legal orders."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from judge.core.board_view import BoardView, Decision, Option, OrderForm
from judge.core.play import Json
from judge.core.svg import Point


class Asset(NamedTuple):
    """A file whose name changes with its text, so that no cache can hold an old one."""

    name: str
    text: str

    @classmethod
    def named(cls, stem: str, suffix: str, text: str) -> "Asset":
        return cls(f"{stem}-{digest(text)}.{suffix}", text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def places_json(view: BoardView) -> Json:
    return {
        "width": view.width,
        "height": view.height,
        "places": {
            place.code: {
                "name": place.name,
                "label": _whole(place.label),
                "facts": " ".join(place.facts),
                "neighbours": list(place.neighbours),
            }
            for place in view.places
        },
        "covered": [_whole(box) for box in view.covered],
        "homes": {role: list(places) for role, places in view.homes.items()},
    }


def orders_script(form: OrderForm) -> Asset:
    """A script and not JSON, because a page opened from the disk may not fetch."""
    decisions = {role: [_decision(each) for each in own] for role, own in form.decisions.items()}
    data = json.dumps({"heading": form.heading, "decisions": decisions}, separators=(",", ":"))
    return Asset.named("orders", "js", f"var ORDER_FORM = {data};\n")


def _decision(decision: Decision) -> Json:
    return {
        "title": decision.title,
        "question": decision.question,
        "options": [_option(option) for option in decision.options],
        "silence": decision.silence,
        "wanted": decision.wanted,
        "most": decision.most,
        "place": decision.place,
        "at": decision.at and _whole(decision.at),
    }


def _option(option: Option) -> Json:
    """Without its empty keys, as a late game has thousands of options."""
    order = option.order and {
        "line": option.order.line,
        "words": option.order.words,
        "sign": option.order.sign.value,
        "points": [_whole(point) for point in option.order.points],
        **({"caption": option.order.caption} if option.order.caption else {}),
        "slot": option.order.slot,
    }
    options = [_option(each) for each in option.options]
    data = {"label": option.label, "place": option.place, "order": order, "question": option.question}
    return {key: value for key, value in (data | {"options": options}).items() if value}


def _whole(numbers: Point | Sequence[float]) -> list[int]:
    return [round(number) for number in numbers]
