"""Keeping passwords and reply tokens out of whatever is echoed, passed on, logged or stored."""

import re
from collections.abc import Iterable

HIDDEN = "[hidden]"
REPLY_TOKEN = re.compile(r"seat-(\d{1,12})-(\d{1,12})-([0-9a-f]{32})", re.IGNORECASE)

_SIGN_ON = r"sign[ -]?(?:on|in)|singon|sigon|log[ -]?(?:in|on)"
_ENTRY = rf"{_SIGN_ON}|hello|create|join|observe|watch|monitor|take[ -]?over|resign"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        r"(\bset[ \t]*(?:password|passwd|pw|p|key)\b:?[ \t]+)\S+",
        r"(\bset\b.{0,200}?[ \t,](?:password|pw)[ \t]+)\S+",
        # The first two words after a sign-on are a game and a password wherever they stand, and a third may be a key.
        r"(\b(?:sign-?on|singon|sigon):?[ \t]+\S+[ \t]+)\S+(?:[ \t]+\S+[ \t\r]*$)?",
        r"(^[ \t>]*sign[ -]?on:?[ \t]+\S+[ \t\r]*\n[ \t>]*)\S+[ \t\r]*$",  # wrapped before the password
        # The other entry commands are also plain English, so they count only with a game's marks or on a short line.
        rf"(\b(?:{_ENTRY}):?[ \t]+(?:\?\w*|[\w&-]+@\w+)[ \t]+)\S+(?:[ \t]+\S+[ \t\r]*$)?",
        rf"(^[ \t>|*-]*(?:{_SIGN_ON}):?[ \t]+\S+[ \t]+)\S+(?:[ \t]+\S+)?[ \t\r]*$",
    )
]


def redact(text: str, passwords: Iterable[str] = ()) -> str:
    """Hide reply tokens, whatever stands in a password's place, and each of `passwords` as a word of its own."""
    text = REPLY_TOKEN.sub(HIDDEN, text)
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    for password in sorted(passwords, key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(password)}(?![^\W_])", HIDDEN, text)
    return text
