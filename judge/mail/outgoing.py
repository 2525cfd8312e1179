"""From a letter to the bytes that are sent.

multipart/mixed, if there are attachments
    multipart/alternative, if the letter has a document or a map
        text/plain
        text/html, in a multipart/related with its pictures
    attachments
"""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime
from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import Compat32
from email.utils import format_datetime, formataddr

from judge.core.addresses import MESSAGE_ID, is_address, with_ascii_domain
from judge.core.document import Document, Map, Verbatim, maps_in
from judge.core.errors import JudgeError
from judge.mail.html import MAX_BYTES, as_html
from judge.mail.model import Letter, attached_bytes
from judge.mail.secrets import REPLY_TOKEN

_MAX_SUBJECT = 300
_MAX_NAME = 80
_MAX_REFERENCES = 20
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_LONG_LINE = re.compile("^.{999}", re.MULTILINE)
_FORUM_POST = re.compile(r"^(?:```|\[/code\])\Z", re.MULTILINE)
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP


class _AlreadyFolded(Compat32):
    """Headers are folded where they are made, so that no fold falls inside a Message-ID."""

    def fold(self, name: str, value: str) -> str:
        return f"{name}: {value}".replace("\n", self.linesep) + self.linesep


_SMTP = _AlreadyFolded(linesep="\r\n", max_line_length=None)


def compose(letter: Letter, own_address: str, date: datetime, pngs: Sequence[bytes | None] = ()) -> bytes:
    """`pngs` are those of `letter.pictures`, None where one is left out. The same arguments give the same bytes."""
    # "=_" cannot occur in quoted-printable or base64, and a text cannot hold a digest of itself.
    whole = "".join([letter.message_id, letter.text, *(text for _, text in letter.attachments)])
    mark = hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:24]
    drawn = [(picture.scene, png) for picture, png in zip(letter.pictures, pngs, strict=False) if png]
    message: Message = _text("plain", letter.text)
    files = [_attachment(*each) for each in letter.attachments]
    # A forum would prefer an HTML part, and wrap the post's own code block in another.
    if len(letter.text.encode(errors="replace")) > MAX_BYTES or (
        not letter.document and _FORUM_POST.search(letter.text)
    ):
        files += [_image(png, "attachment", _file_name(number)) for number, (_, png) in enumerate(drawn)]
    elif drawn or letter.document:
        page, complete = _page(_shown(letter), drawn, mark)
        message = MIMEMultipart("alternative", f"=_a{mark}", [message, page])
        files += [] if complete else [_attachment("whole-mail.txt", letter.text)]
    if files:
        message = MIMEMultipart("mixed", f"=_m{mark}", [message, *files])
    for name, value in _headers(letter, own_address, date).items():
        message[name] = value
    # As text, since an address may have letters that only SMTPUTF8 can carry.
    return message.as_string(policy=_SMTP).encode()


def _headers(letter: Letter, own_address: str, date: datetime) -> dict[str, str]:
    for address in (letter.to, own_address):
        if not is_address(address):
            raise JudgeError(f"{address!r} is not a mail address.")
    if not MESSAGE_ID.fullmatch(letter.message_id):
        raise JudgeError(f"{letter.message_id!r} is not a Message-ID.")
    own_address = with_ascii_domain(own_address)
    subject = _one_line(letter.subject, _MAX_SUBJECT)
    return {
        "From": formataddr((_one_line(letter.author, _MAX_NAME) or "Judge", own_address)),
        "To": with_ascii_domain(letter.to),
        "Subject": subject if subject.isascii() else Header(subject, "utf-8", header_name="Subject").encode(),
        "Date": format_datetime(date),
        "Message-ID": letter.message_id,
        "X-Original-Message-ID": letter.message_id,  # for a bounce, where the provider replaces the other
        **_threading(letter.references),
        "Auto-Submitted": "auto-replied" if letter.answers else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "X-MS-Reactions": "disallow",
        "X-Loop": own_address,
    }


def _one_line(text: str, longest: int) -> str:
    # With "=?" broken up, no reader can decode the text a second time into a line break.
    return " ".join(_clean(text).split())[:longest].replace("=?", "= ?")


def _clean(text: str) -> str:
    return _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n")).encode(errors="replace").decode()


def _threading(references: Sequence[str]) -> dict[str, str]:
    ids = [each for each in references if MESSAGE_ID.fullmatch(each)]
    # Clients that trim the list keep its first, which names the thread, and its last few. So the token goes last.
    kept = sorted(ids, key=lambda each: bool(REPLY_TOKEN.search(each)))
    if len(kept) > _MAX_REFERENCES:
        del kept[1 : 1 - _MAX_REFERENCES]
    return {"In-Reply-To": ids[-1], "References": "\n ".join(kept)} if ids else {}


def _text(subtype: str, text: str) -> Message:
    text = _clean(text)
    text += "" if text.endswith("\n") else "\n"
    if text.isascii() and not _LONG_LINE.search(text):
        return MIMEText(text, subtype, "us-ascii")
    return MIMEText(text, subtype, _UTF8)  # type: ignore[arg-type]  # the stubs leave out Charset


def _shown(letter: Letter) -> Document:
    document = letter.document or (Verbatim(letter.text),)
    if letter.picture and all(each.scene != letter.picture.scene for each in maps_in(document)):
        return (*document, Map(letter.picture.scene, "Map"))
    return document


def _page(document: Document, drawn: Sequence[tuple[object, bytes]], mark: str) -> tuple[Message, bool]:
    """The HTML with the pictures that it shows, and whether all of the document fitted."""
    images: dict[str, Message] = {}

    def source(wanted: Map) -> str | None:
        for number, (scene, png) in enumerate(drawn):
            if scene == wanted.scene:
                cid = f"map{number}.{mark}@judge.invalid"
                images[cid] = _image(png, "inline", _file_name(number))
                images[cid]["Content-ID"] = f"<{cid}>"
                return f"cid:{cid}"
        return None

    page = as_html(document, source)
    part = _text("html", page.html)
    if images:
        part = MIMEMultipart("related", f"=_r{mark}", [part, *images.values()], type="text/html")
    return part, page.whole


def _file_name(number: int) -> str:
    return f"map-{number + 1}.png" if number else "map.png"


def _image(png: bytes, disposition: str, name: str) -> Message:
    image = MIMEImage(png, "png", name=name)
    image.add_header("Content-Disposition", disposition, filename=name)
    return image


def _attachment(name: str, text: str) -> Message:
    part = MIMEApplication(attached_bytes(name, text), "gzip") if name.endswith(".gz") else _text("plain", text)
    safe_name = re.sub(r"[^A-Za-z0-9._-]+", "-", name)[-100:].lstrip(".-") or "attachment.txt"
    part.add_header("Content-Disposition", "attachment", filename=safe_name)
    return part
