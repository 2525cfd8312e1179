"""From the bytes of a mail to what its sender meant. docs/mail.md describes the reading."""

from dataclasses import dataclass

from judge.mail.incoming import limits
from judge.mail.incoming.body import with_body
from judge.mail.incoming.envelope import envelope, fingerprint
from judge.mail.incoming.limits import HEAD_BYTES, MAX_BYTES
from judge.mail.incoming.mime import Part, parse
from judge.mail.incoming.robots import read_bounce, robot_sign
from judge.mail.model import Bounce, Incoming

__all__ = ["HEAD_BYTES", "MAX_BYTES", "Ignored", "Reading", "Refusal", "read_envelope", "read_mail", "refuse_oversize"]


@dataclass(frozen=True, slots=True)
class Ignored:
    """A mail that is neither obeyed nor answered."""

    reason: str  # for the log


@dataclass(frozen=True, slots=True)
class Refusal:
    """A person's mail that is past a limit."""

    reason: str  # for the sender
    mail: Incoming  # without its text


@dataclass(frozen=True, slots=True)
class Reading:
    fingerprint: str  # the same for every delivery of one mail
    sender: str  # "" if unknown
    mail: Incoming | Bounce | Ignored | Refusal
    identified: bool  # by a Message-ID or a Date; without either, the same words sent twice have one fingerprint


def read_mail(raw: bytes, own_address: str) -> Reading:
    if len(raw) > MAX_BYTES:
        return refuse_oversize(raw[:HEAD_BYTES], len(raw), own_address)
    return _read(parse(raw), len(raw), own_address)


def refuse_oversize(head: bytes, size: int, own_address: str) -> Reading:
    """For a mail of more than `MAX_BYTES`, from its header or its first `HEAD_BYTES`."""
    return _read(parse(head[:HEAD_BYTES]), max(size, MAX_BYTES + 1), own_address)


def read_envelope(raw: bytes, own_address: str) -> Reading:
    """The header alone: whom to tell when a mail has to be set aside."""
    mail = parse(raw)
    heading = envelope(mail)
    sign = _why_ignored(mail, heading, own_address)
    return Reading(fingerprint(mail), heading.sender, Ignored(sign) if sign else heading, _is_identified(mail))


def _read(mail: Part, size: int, own_address: str) -> Reading:
    heading = envelope(mail)
    meaning: Incoming | Bounce | Ignored | Refusal
    if sign := _why_ignored(mail, heading, own_address):
        meaning = read_bounce(mail, heading) or Ignored(sign)
    else:
        try:
            limits.check(size, MAX_BYTES, "bytes", "Please send it again without attachments.")
            meaning = with_body(heading, mail, own_address)
        except limits.OverLimit as limit:
            meaning = Refusal(str(limit), heading)
    return Reading(fingerprint(mail, whole=size <= MAX_BYTES), heading.sender, meaning, _is_identified(mail))


def _why_ignored(mail: Part, heading: Incoming, own_address: str) -> str | None:
    return robot_sign(mail, heading.sender, own_address) or (None if heading.sender else "no address to answer")


def _is_identified(mail: Part) -> bool:
    return bool(mail.get("message-id").strip("<> ") or mail.get("date"))
