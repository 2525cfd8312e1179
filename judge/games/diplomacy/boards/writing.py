"""A board file as text that is easy to edit and to compare: one province, power or row of borders a line."""

import json
from itertools import groupby

from judge.core.play import Json


def write(file: Json) -> str:
    return "{\n" + ",\n".join(f" {_json(key)}: {_value(key, value)}" for key, value in file.items()) + "\n}\n"


def _json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False)


def _value(key: str, value: Json) -> str:
    if key == "powers":
        return _block("{}", [f"{_json(name)}: {_json(power)}" for name, power in value.items()])
    if key in ("army", "fleet"):
        return _block("[]", [", ".join(map(_json, row)) for _, row in groupby(value, key=lambda border: border[0])])
    if key in ("provinces", "seatings") and value:
        return _block("[]", [_json(each) for each in value])
    return _json(value)


def _block(brackets: str, lines: list[str]) -> str:
    return brackets[0] + "\n" + ",\n".join(f"  {line}" for line in lines) + "\n " + brackets[1]
