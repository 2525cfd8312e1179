"""A mail as the standard library parses it, held to the limits while it is parsed."""

import codecs
from contextlib import suppress
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32, compat32, default
from typing import cast

from judge.mail.incoming import limits
from judge.mail.incoming.characters import clean, to_text

MAX_FIELD = 2000  # characters that are read of a header: the library's time grows with the square of that


class Part(Message):
    """A mail, or a part of one."""

    def __init__(self, policy: Compat32 = compat32) -> None:
        super().__init__(policy)
        self.depth, self._mail, self._parts_seen = 0, self, 0

    def attach(self, payload: Message | str) -> None:
        """The parser calls this as each part begins."""
        part = cast(Part, payload)
        part.depth, part._mail = self.depth + 1, self._mail
        self._mail._parts_seen += 1
        limits.check(part.depth, limits.MAX_NESTING, "levels of parts within parts", limits.AS_PLAIN_TEXT)
        limits.check(self._mail._parts_seen, limits.MAX_PARTS, "parts", limits.AS_PLAIN_TEXT)
        super().attach(part)

    @property
    def children(self) -> list["Part"]:
        return cast(list[Part], self.get_payload()) if self.is_multipart() else []

    @property
    def file_name(self) -> str:
        return decode_words(self.get_filename(""))

    @property
    def content(self) -> bytes:
        return cast(bytes | None, self.get_payload(decode=True)) or b""

    def parameter(self, name: str) -> str:
        return str(self.get_param(name, "")).lower()


class _Policy(Compat32):
    """Headers as plain strings. The newer policies parse them, and raise on many that real clients write."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value.replace("\r", "").replace("\n", "").strip()
        if not value.isascii():
            value = to_text(value.encode(errors="surrogateescape"))
        return value if name.lower() in ("references", "authentication-results") else value[:MAX_FIELD]


_PARSER = BytesParser(Part, policy=_Policy())


def canonical(raw: bytes) -> bytes:
    """The same bytes, whether a mail came from a server or was saved to a file. Fingerprints depend on this."""
    data = raw.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r\n", b"\n")
    return (data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip(b"\n")


def parse(raw: bytes) -> Part:
    """Raises `OverLimit`."""
    lines = max(raw.count(b"\n"), raw.count(b"\r"))
    limits.check(lines, limits.MAX_RAW_LINES, "lines, counting its attachments")
    return cast(Part, _PARSER.parsebytes(canonical(raw)))


def parse_header(raw: bytes) -> Part:
    return cast(Part, _PARSER.parsebytes(canonical(raw[: limits.HEAD_BYTES]), headersonly=True))


def decode_words(value: str) -> str:
    """A header's text on one line, with its RFC 2047 words decoded once."""
    if "=?" in value:
        with suppress(UnicodeError):  # UTF-7 can spell half a character
            value = str(default.header_factory("subject", value))
    return " ".join(clean(value).split())
