"""From a letter to the bytes that are sent.

The layout is fixed and every field is made safe here, so the text is written out directly: the `email` package
would take longer over a reply than the rest of the judge does.

    multipart/mixed, if there are attachments
        multipart/alternative, if there is a map
            text/plain
            multipart/related: text/html, image/png
        text/plain attachments
"""

import base64
import binascii
import hashlib
import html
import re
from collections.abc import Sequence
from datetime import datetime
from email.header import Header
from email.utils import format_datetime

from judge.core.addresses import MESSAGE_ID, is_address
from judge.core.errors import JudgeError
from judge.mail.model import Letter

_MAX_SUBJECT = 300
_MAX_REFERENCES = 20
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_LONG_LINE = re.compile(b"^.{999}", re.MULTILINE)
_FORUM_POST = re.compile(r"^(?:```|\[/code\])\Z", re.MULTILINE)
_PAGE = """\
<!DOCTYPE html>
<html><head><meta name="viewport" content="width=device-width, initial-scale=1"></head><body>
<p><img src="cid:{cid}" alt="Map" style="max-width:100%;height:auto"></p>
<pre style="font-family:Menlo,Consolas,monospace;font-size:13px;white-space:pre-wrap">{text}</pre>
</body></html>
"""


def compose(letter: Letter, own_address: str, date: datetime, png: bytes | None = None) -> bytes:
    """The same arguments give the same bytes, with CRLF line ends and no line too long for SMTP."""
    # "=_" cannot occur in quoted-printable or base64, and a text cannot hold a digest of itself.
    whole = "".join([letter.message_id, letter.text, *(text for _, text in letter.attachments)])
    mark = hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:24]
    body = _text_part("plain", letter.text)
    files = [_attachment(*each) for each in letter.attachments]
    if png is not None and _FORUM_POST.search(letter.text):
        # A forum would prefer an HTML part, and wrap the post's own code block in another.
        files.append(_image(png, 'Content-Disposition: attachment; filename="map.png"\n'))
    elif png is not None:
        body = _multipart("alternative", f"=_a{mark}", [body, _page(letter.text, png, mark)])
    if files:
        body = _multipart("mixed", f"=_m{mark}", [body, *files])
    return (_headers(letter, own_address, date).encode() + body).replace(b"\n", b"\r\n")


def _headers(letter: Letter, own_address: str, date: datetime) -> str:
    for address in (letter.to, own_address):
        if not is_address(address):
            raise JudgeError(f"{address!r} is not a mail address.")
    if not MESSAGE_ID.fullmatch(letter.message_id):
        raise JudgeError(f"{letter.message_id!r} is not a Message-ID.")
    lines = [
        f"From: Judge <{own_address}>",
        f"To: {letter.to}",
        f"Subject: {_subject(letter.subject)}",
        f"Date: {format_datetime(date)}",
        f"Message-ID: {letter.message_id}",
        *_threading(letter.references),
        f"Auto-Submitted: {'auto-replied' if letter.answers else 'auto-generated'}",
        "X-Auto-Response-Suppress: All",
        f"X-Loop: {own_address}",
        "MIME-Version: 1.0",
    ]
    return "\n".join(lines) + "\n"


def _subject(text: str) -> str:
    # With "=?" broken up, no reader can decode the subject a second time into a line break.
    line = " ".join(_CONTROLS.sub(" ", text).split())[:_MAX_SUBJECT].replace("=?", "= ?")
    if line.isascii():
        return line
    return Header(line.encode(errors="replace"), "utf-8", header_name="Subject").encode()


def _threading(references: Sequence[str]) -> list[str]:
    ids = [each for each in references if MESSAGE_ID.fullmatch(each)]
    if len(ids) > _MAX_REFERENCES:
        del ids[1 : 1 - _MAX_REFERENCES]  # the first names the thread
    return [f"In-Reply-To: {ids[-1]}", "References: " + "\n ".join(ids)] if ids else []


def _text_part(subtype: str, text: str, more_headers: str = "") -> bytes:
    data = _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).encode(errors="replace")
    data += b"" if data.endswith(b"\n") else b"\n"
    encoding = "7bit"
    if not data.isascii() or _LONG_LINE.search(data):
        encoding, data = "quoted-printable", binascii.b2a_qp(data)
    head = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: {encoding}\n{more_headers}\n"
    return head.encode() + data


def _page(text: str, png: bytes, mark: str) -> bytes:
    cid = f"map.{mark}@judge.invalid"
    page = _text_part("html", _PAGE.format(cid=cid, text=html.escape(text, quote=False)))
    image = _image(png, f'Content-ID: <{cid}>\nContent-Disposition: inline; filename="map.png"\n')
    return _multipart('related; type="text/html"', f"=_r{mark}", [page, image])


def _image(png: bytes, more_headers: str) -> bytes:
    head = f'Content-Type: image/png; name="map.png"\nContent-Transfer-Encoding: base64\n{more_headers}\n'
    return head.encode() + base64.encodebytes(png)


def _attachment(name: str, text: str) -> bytes:
    safe_name = re.sub(r"[^A-Za-z0-9._-]+", "-", name)[-100:].lstrip(".-") or "attachment.txt"
    return _text_part("plain", text, f'Content-Disposition: attachment; filename="{safe_name}"\n')


def _multipart(subtype: str, boundary: str, parts: Sequence[bytes]) -> bytes:
    rule = f"\n--{boundary}".encode()
    head = f'Content-Type: multipart/{subtype};\n boundary="{boundary}"\n'.encode()
    return head + b"".join(rule + b"\n" + part for part in parts) + rule + b"--\n"
