"""The lines that forums put above a post, as they come out when someone copies it from the screen."""

import re
from typing import NamedTuple

_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"(?:\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}|[^\W\d]{3,9}\.? \d{1,2},? \d{4}|\d{1,2}\.? [^\W\d]{3,9}\.?,? \d{4})"
_AGO = r"(?:\d+|an?) (?:moment|second|minute|hour|day)s? ago"
_WHEN = rf"(?:(?:[^\W\d]+,? ){{0,3}}(?:{_DATE},? (?:[^\W\d]+ )?)?{_TIME}|(?:[^\W\d]+,? )?{_DATE}|{_AGO})"
_NAME = r"(?P<author>[^ ].{0,79}?)"

_POSTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\[{_WHEN}\] ?{_NAME} ?:(?: (?P<text>.*))?",  # Discord, compact
        rf"(?:(?:unread )?post ?)?(?:by|von|par|por) {_NAME} ».*",  # phpBB
        rf"{_NAME} ?[—·] ?{_WHEN}(?: · #\d+)?",  # Discord; XenForo
        rf"{_NAME}, {_DATE}(?: at {_TIME})?(?: #\d+)?",  # XenForo 1
    )
]
_QUOTATION = re.compile(rf"{_NAME} (?:wrote|said):(?: ?↑.*)?", re.IGNORECASE)
# XenForo sets the author's name some lines above this, and Discord does if the author has an icon.
_STAMP = re.compile(
    rf"(?:[—·] ?{_WHEN}|{_DATE}(?: at {_TIME})?|(?:today|yesterday|\w+day) at {_TIME}|{_AGO})(?: #\d+)?", re.IGNORECASE
)
_LONGEST = 2200  # a whole Discord message


class PostHeading(NamedTuple):
    author: str  # empty if it stands on an earlier line
    text: str = ""  # what follows on the same line
    is_quotation: bool = False  # "Ann wrote:", which may stand inside another's post


def read(line: str) -> PostHeading | None:
    text = " ".join(line.split())
    if len(text) > _LONGEST:
        return None
    if _STAMP.fullmatch(text):
        return PostHeading("")
    for pattern in _POSTS:
        if found := pattern.fullmatch(text):
            return PostHeading(found["author"], found.groupdict().get("text") or "")
    found = _QUOTATION.fullmatch(text)
    return PostHeading(found["author"], is_quotation=True) if found else None
