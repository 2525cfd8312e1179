"""Taking a mail apart.

The standard library's parser stops at the first faulty header line, raises on some parameters, and reads a whole mail
line by line before any limit can be checked. This one never fails, and opens a part only when asked to.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from judge.mail.incoming.charsets import decode, decode_words, from_base64
from judge.mail.incoming.limits import HEAD_BYTES

_MAX_VALUE = 2000  # of a header, as it is read
_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]++[ \t]*+:|[ \t]|\Z)", re.MULTILINE)
_USUAL_FIELD = re.compile(
    rb"^(?:from|to|cc|subject|date|message-id|in-reply-to|references|mime-version|auto-submitted|precedence"
    rb"|(?:content|list|x)-[\w-]++)[ \t]*+:.*+(?:\n[ \t].*+)*+\n?",
    re.MULTILINE | re.IGNORECASE,
)
_PARAMETER = re.compile(r'[;\s]([\w-]++)(\*\d*+\*?)?\s*=\s*(?:"((?:[^"\\]|\\.)*+)"?|([^;\s]*+))')
_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+")


@dataclass(frozen=True, slots=True)
class Part:
    """A mail or a part of one. Lines end in LF."""

    fields: dict[str, list[str]]  # by name in lower case
    body: bytes

    def get(self, name: str) -> str:
        return self.fields[name][0][:_MAX_VALUE] if name in self.fields else ""

    @property
    def type(self) -> str:
        found = _TYPE.match(self.get("content-type"))
        return found[0].lower() if found else "text/plain"

    def parameter(self, name: str, field: str = "content-type") -> str:
        """With the pieces and escapes of RFC 2231 undone."""
        pieces = [each for each in _PARAMETER.findall(self.get(field)) if each[0].lower() == name]
        extended = [each for each in pieces if each[1]]
        value = "".join(quoted or bare for _, _, quoted, bare in extended or pieces[:1])
        if extended and extended[0][1].endswith("*") and value.count("'") >= 2:
            charset, _, escaped = value.split("'", 2)
            return decode(unquote_to_bytes(escaped), charset)
        return value

    @property
    def file_name(self) -> str:
        return decode_words(self.parameter("filename", "content-disposition") or self.parameter("name"))

    @property
    def is_attachment(self) -> bool:
        return self.get("content-disposition").lower().startswith("attachment")

    def content(self) -> bytes:
        encoding = self.get("content-transfer-encoding").lower()
        if "base64" in encoding:
            return from_base64(self.body)
        if "quoted-printable" in encoding:
            return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", self.body))
        return self.body

    def children(self) -> Iterator["Part"]:
        """The parts of a multipart, even if its last boundary is missing. None, if no boundary is found."""
        if not (boundary := self.parameter("boundary").rstrip()):
            return
        body, start = b"\n" + self.body, None
        for rule in re.finditer(rb"\n--%b(--)?[ \t]*+(?=\n|\Z)" % re.escape(boundary.encode()), body):
            if start is not None:
                yield _part(body[start : rule.start()])
            if rule[1]:
                return
            start = rule.end() + 1
        if start is not None:
            yield _part(body[start:])


def parse(raw: bytes) -> Part:
    data = raw.removeprefix(codecs.BOM_UTF8)
    data = data.replace(b"\r\n", b"\n").replace(b"\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")
    data = data.lstrip(b"\n")
    if data.startswith(b"From ") and not re.match(rb"From +:", data):  # as an MTA's pipe or an mbox adds
        data = data.partition(b"\n")[2]
    return _part(data)


def _part(data: bytes) -> Part:
    if data.startswith(b"\n"):
        return Part({}, data[1:])
    end = data.find(b"\n\n", 0, HEAD_BYTES) + 1 or min(len(data), HEAD_BYTES)
    head, body = data[:end], data[end:].removeprefix(b"\n")
    if _STRAY_LINE.search(head):
        # A stray line among real fields is a bad fold. After the last of them, it begins a body with no blank line.
        last = max((field.end() for field in _USUAL_FIELD.finditer(head)), default=0)
        if stray := _STRAY_LINE.search(head, last):
            head, body = data[: stray.start()], data[stray.start() :]
    fields: dict[str, list[str]] = {}
    for name, value in _FIELD.findall(decode(head)):
        fields.setdefault(name.lower(), []).append(value.replace("\n", "").strip())
    return Part(fields, body)
