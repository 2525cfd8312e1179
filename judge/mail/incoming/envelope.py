"""What a mail's header says: who sent it, what it answers, and whether it has been seen before."""

import hashlib
import re

from judge.core.addresses import MESSAGE_ID, is_address
from judge.mail.incoming.charsets import decode_words
from judge.mail.incoming.mime import Part
from judge.mail.model import Incoming

_MAX_SUBJECT = 300
_MAX_REFERENCES = 50
_NAME_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"(?!@)|\([^()]*+\)')


def envelope(mail: Part) -> Incoming:
    """The mail without its text."""
    message_id = MESSAGE_ID.search(mail.get("message-id"))
    return Incoming(
        sender=_address(mail.get("from")) or _address(mail.get("sender")) or _address(mail.get("return-path")),
        subject=decode_words(mail.get("subject"))[:_MAX_SUBJECT],
        message_id=message_id[0] if message_id else None,
        references=_references(mail),
    )


def _address(value: str) -> str:
    """The one address in a header, or "". A display name is never taken for it, however it is spelt."""
    bare = _NAME_OR_COMMENT.sub(" ", value)
    candidates = re.findall(r"<([^<>]*)>", bare) or re.split(r"[\s,;<>]+", bare)
    found = {each.strip().lower().removeprefix("mailto:") for each in candidates if "@" in each}
    address = found.pop() if len(found) == 1 else ""
    return address if is_address(address) else ""


def _references(mail: Part) -> tuple[str, ...]:
    parent = MESSAGE_ID.findall(mail.get("in-reply-to"))[:1]
    thread = dict.fromkeys(MESSAGE_ID.findall(" ".join(mail.fields.get("references", ()))))
    ids = [each for each in thread if each not in parent] + parent
    return tuple(ids[:1] + ids[1:][1 - _MAX_REFERENCES :])


def fingerprint(mail: Part, *, whole: bool = True) -> str:
    """A digest of what the sender made, without what servers add on the way.

    These are stored, and a mailbox may be read again years later: what goes into one must never change.
    """
    names = ("from", "message-id", "date", "subject", "in-reply-to")
    head = "\n".join("".join(mail.get(name).split()) for name in names)
    return hashlib.sha256(head.encode(errors="replace") + b"\n\n" + (mail.body.rstrip() if whole else b"")).hexdigest()
