"""From bytes to clean text, whatever the label claims."""

import binascii
import codecs
import re
import unicodedata

_BYTE_ORDER_MARKS = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
# Clients name a charset and write its Windows superset.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
}
_ALIASES = {"windows-874": "cp874", "windows-31j": "cp932", "iso-8859-8-i": "iso8859-8"}
# Python also has codecs that are not charsets, such as punycode and zlib.
_CHARSET = re.compile(r"utf-|iso|cp\d|mac-|koi|gb|big5|euc_|shift_jis|hz|johab|tis-|ascii")
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}

_ENCODED_WORD = re.compile(r"=\?([^?\s*]*)(?:\*[\w-]*)?\?([BbQq])\?([^?]*)\?=(?:\s+(?==\?))?")
_NOT_BASE64 = bytes(byte for byte in range(256) if not re.match(rb"[A-Za-z0-9+/=]", bytes([byte])))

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


def decode(data: bytes, label: str = "") -> str:
    for mark, marked in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(marked, "replace")
    codec = _codec(label)
    if codec.startswith(("utf-16", "utf-32")):
        if b"\0" in data:
            guess = f"{codec}-{'be' if data[0] == 0 else 'le'}" if codec in ("utf-16", "utf-32") else codec
            return data.decode(guess, "replace")
        codec = "utf-8"
    elif codec.startswith(("iso2022", "utf-7", "hz")) and data.isascii():  # these would also pass for UTF-8
        return data.decode(codec, "replace")
    try:
        return data.decode()  # other charsets are almost never valid UTF-8 by chance
    except UnicodeDecodeError:
        if codec.startswith(("utf-", "iso2022", "hz")):
            return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)
        return data.decode(codec, "replace")


def _codec(label: str) -> str:
    label = label.strip().lower().removeprefix("x-").removeprefix("unicode-1-1-")
    if not re.fullmatch(r"[a-z0-9_-]{1,30}", label):
        return "utf-8"
    try:
        name = codecs.lookup(_ALIASES.get(label, label)).name
    except LookupError:
        return "utf-8"
    return _SUPERSETS.get(name, name) if _CHARSET.match(name) else "utf-8"


def from_base64(data: bytes) -> bytes:
    """As much as can be read: the padding may be missing, or may close each of several pieces."""
    pieces = re.findall(rb"[^=]{2,}", data.translate(None, _NOT_BASE64))
    return b"".join(binascii.a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==") for piece in pieces)


def decode_words(value: str) -> str:
    """A header's text on one line, with its RFC 2047 words decoded once."""

    def word(found: re.Match[str]) -> str:
        data = found[3].encode()
        return decode(from_base64(data) if found[2] in "Bb" else binascii.a2b_qp(data, header=True), found[1])

    return " ".join(clean(_ENCODED_WORD.sub(word, value)).split())


def unify_breaks(text: str) -> str:
    return _BREAKS.sub("\n", text)


def clean(text: str) -> str:
    """What a reader sees: one kind of space, one kind of line break, and nothing invisible."""
    text = _COLOURS.sub("", _SPACES.sub(" ", unify_breaks(text)))
    if text.isascii():
        return text.translate(_CONTROLS)
    # In stretches, because normalising takes quadratic time over a long run of accents.
    return "".join(unicodedata.normalize("NFC", each) for each in _STRETCH.findall(_INVISIBLE.sub("", text)))
