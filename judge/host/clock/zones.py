"""Time zones as people name them."""

import re
from functools import cache
from zoneinfo import available_timezones

from judge.core.errors import JudgeError
from judge.core.names import Names
from judge.core.words import join

_HOURS = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?00)?", re.IGNORECASE)
# The zone database has EST and MST as fixed offsets, which is not what people in New York or Denver mean.
_COMMON = {
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "Europe/London": "UK BST",
    "Europe/Paris": "CEST",
    "Asia/Shanghai": "CST",
    "Asia/Kolkata": "IST India",
    "Europe/Dublin": "IST",
}


@cache
def _names() -> tuple[Names[str], Names[str]]:
    zones = sorted(zone for zone in available_timezones() - {"localtime"} if not re.search(r"[+-]\d", zone))
    cities = [(zone.rpartition("/")[2], zone) for zone in zones if not zone.startswith(("US/", "Etc/"))]
    return Names((zone, zone) for zone in zones), Names(cities)


def read_zone(typed: str) -> str:
    """The key of a zone that is given by that key or by its city."""
    keys, cities = _names()
    found = [] if re.search(r"[+-] ?\d", typed) else keys.exact(typed) or cities.exact(typed)
    if len(found) != 1:
        raise _which(found or cities.suggest(typed) or keys.suggest(typed))
    return found[0]


def read_own_zone(typed: str) -> str:
    """Also an offset in whole hours, or the letters in common use. A slip here moves no deadline."""
    if (hours := _HOURS.fullmatch(typed)) and int(hours[2]) <= (14 if hours[1] == "+" else 12):
        return f"Etc/GMT{'-' if hours[1] == '+' else '+'}{int(hours[2])}"  # the database turns the sign round
    word = typed.lower().removesuffix(" time")
    found = [zone for zone, words in _COMMON.items() if word in words.lower().split()]
    if len(found) > 1:
        raise _which(found)
    return found[0] if found else read_zone(word)


def _which(near: list[str]) -> JudgeError:
    question = f" Did you mean {join(near[:5], 'or')}?" if near else ""
    return JudgeError(f"Name the zone after a city, like Europe/Paris.{question}")
