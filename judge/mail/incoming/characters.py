"""From bytes to the text that a reader sees."""

import re
import unicodedata

# Clients write this label on Windows-1252 and on UTF-8 alike.
_MEANINGLESS_LABEL = "iso-8859-1"
_NOT_A_CHARSET = re.compile(r"p[\W_]*u[\W_]*n[\W_]*y")  # Python's punycode codec would take hours over one mail

_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SPACES = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000\u3164]")
_COLOURS = re.compile("\x1b\\[[0-9;]{0,20}m")  # in text copied from a terminal
_CONTROLS = dict.fromkeys((*range(9), *range(14, 32), 127))
_STRETCH = re.compile(".{1,200}[\u0300-\u036f]{0,4}", re.DOTALL)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff\ufff9-\ufffc\U000e0000-\U000e007f]"
    # Joiners belong to Persian words and to emoji, but never beside a Latin letter.
    "|(?<![^\x00-\u05ff])[\u200c\u200d]++|[\u200c\u200d]++(?![^\x00-\u05ff])|[\u200c\u200d]{2,}"
)


def to_text(data: bytes, label: str = "") -> str:
    from bs4.dammit import UnicodeDammit  # slow to import

    if not data:
        return ""  # which the library would log as a failure
    charsets = [_NOT_A_CHARSET.sub("", label), "utf-8", "windows-1252"]
    return UnicodeDammit(data, user_encodings=charsets, exclude_encodings=[_MEANINGLESS_LABEL]).unicode_markup or ""


def unify_breaks(text: str) -> str:
    return _BREAKS.sub("\n", text)


def clean(text: str) -> str:
    """What a reader sees: one kind of space, one kind of line break, and nothing invisible."""
    text = _COLOURS.sub("", _SPACES.sub(" ", unify_breaks(text)))
    if text.isascii():
        return text.translate(_CONTROLS)
    # In stretches, because normalising takes quadratic time over a long run of accents.
    return "".join(unicodedata.normalize("NFC", each) for each in _STRETCH.findall(_INVISIBLE.sub("", text)))
