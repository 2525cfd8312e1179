"""What a mail's header says: who sent it, what it answers, and whether it has been seen before."""

import hashlib
import re
from email.utils import getaddresses

from judge.core.addresses import MESSAGE_ID, is_address
from judge.mail.incoming.parts import Part, canonical, decode_words
from judge.mail.model import Incoming

_MAX_SUBJECT = 300
_MAX_REFERENCES = 50
_MAX_ADDRESS_FIELD = 300  # the library recurses for each bracket; the address stands last
_HEADER = re.compile(rb"(?:(?:[!-9;-~]++:|[ \t]|From ).*+\n?)*+\n?")


def envelope(mail: Part) -> Incoming:
    """The mail without its text."""
    message_id = MESSAGE_ID.search(mail.get("message-id", ""))
    return Incoming(
        sender=_address(mail.get("from", ""))
        or _address(mail.get("sender", ""))
        or _address(mail.get("return-path", "")),
        subject=decode_words(mail.get("subject", ""))[:_MAX_SUBJECT],
        message_id=message_id[0] if message_id else None,
        references=_references(mail),
    )


def _address(value: str) -> str:
    """The one address in a header, or ""."""
    found = {address.lower() for _, address in getaddresses([value[-_MAX_ADDRESS_FIELD:]]) if "@" in address}
    address = found.pop() if len(found) == 1 else ""
    return address if is_address(address) else ""


def _references(mail: Part) -> tuple[str, ...]:
    parent = MESSAGE_ID.findall(mail.get("in-reply-to", ""))[:1]
    thread = dict.fromkeys(MESSAGE_ID.findall(" ".join(mail.get_all("references", []))))
    ids = [each for each in thread if each not in parent] + parent
    return tuple(ids[:1] + ids[1:][1 - _MAX_REFERENCES :])


def fingerprint(mail: Part, raw: bytes) -> str:
    """A digest of what the sender made, without what servers add on the way.

    These are stored, and a mailbox may be read again years later: what goes into one must never change.
    `raw` is empty for an oversize mail, whose body is never downloaded.
    """
    names = ("from", "message-id", "date", "subject", "in-reply-to")
    head = "\n".join("".join(mail.get(name, "").split()) for name in names)
    body = _HEADER.sub(b"", canonical(raw), count=1).rstrip()
    return hashlib.sha256(head.encode(errors="replace") + b"\n\n" + body).hexdigest()
