"""From the bytes of a mail to what its sender meant. docs/mail.md describes the reading."""

from dataclasses import dataclass, replace

from judge.mail.incoming import limits
from judge.mail.incoming.authentication import is_forged
from judge.mail.incoming.body import with_body
from judge.mail.incoming.envelope import envelope, fingerprint
from judge.mail.incoming.limits import HEAD_BYTES, MAX_BYTES
from judge.mail.incoming.parts import Part, parse, parse_header
from judge.mail.incoming.robots import is_reaction, read_bounce, robot_sign
from judge.mail.model import Bounce, Incoming

__all__ = [
    "HEAD_BYTES",
    "MAX_BYTES",
    "Ignored",
    "ParsedMail",
    "Reading",
    "Refusal",
    "read_envelope",
    "read_mail",
    "refuse_oversize",
]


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
class ParsedMail:
    fingerprint: str  # the same for every delivery of one mail
    sender: str  # "" if unknown
    mail: Incoming | Bounce | Ignored | Refusal
    identified: bool  # by a Message-ID or a Date; without either, the same words sent twice have one fingerprint


Reading = ParsedMail  # its name in release 1.0.0


def read_mail(raw: bytes, own_address: str, authserv_id: str | None = None) -> ParsedMail:
    """`authserv_id` names the mail server whose Authentication-Results are believed."""
    if len(raw) > MAX_BYTES:
        return refuse_oversize(raw, len(raw), own_address)
    return _read(raw, len(raw), own_address, authserv_id)


def refuse_oversize(head: bytes, size: int, own_address: str) -> ParsedMail:
    """For a mail of more than `MAX_BYTES`, from its header or its first `HEAD_BYTES`."""
    return _read(head, max(size, MAX_BYTES + 1), own_address)


def read_envelope(raw: bytes, own_address: str) -> ParsedMail:
    """The header alone: whom to tell when a mail has to be set aside."""
    header = parse_header(raw)
    heading = envelope(header)
    sign = _why_ignored(header, heading, own_address)
    return _parsed(header, raw, heading, Ignored(sign) if sign else heading)


def _read(raw: bytes, size: int, own_address: str, authserv_id: str | None = None) -> ParsedMail:
    try:
        limits.check(size, MAX_BYTES, "bytes", "Please send it again without attachments.")
        mail = parse(raw)
        heading = envelope(mail)
        if authserv_id and is_forged(mail, heading.sender, authserv_id):
            heading = replace(heading, forged=True)
        return _parsed(mail, raw, heading, _meaning(mail, heading, own_address))
    except limits.OverLimit as limit:
        header = parse_header(raw)
        heading = envelope(header)
        sign = _why_ignored(header, heading, own_address)
        meaning = (read_bounce(header, heading) or Ignored(sign)) if sign else Refusal(str(limit), heading)
        return _parsed(header, raw if size <= MAX_BYTES else b"", heading, meaning)


def _meaning(mail: Part, heading: Incoming, own_address: str) -> Incoming | Bounce | Ignored:
    if sign := _why_ignored(mail, heading, own_address):
        return read_bounce(mail, heading) or Ignored(sign)
    incoming = with_body(heading, mail, own_address)
    return Ignored("a reaction") if is_reaction(mail, incoming) else incoming


def _why_ignored(mail: Part, heading: Incoming, own_address: str) -> str | None:
    return robot_sign(mail, heading.sender, own_address) or (None if heading.sender else "no address to answer")


def _parsed(mail: Part, raw: bytes, heading: Incoming, meaning: Incoming | Bounce | Ignored | Refusal) -> ParsedMail:
    identified = bool(mail.get("message-id", "").strip("<> ") or mail.get("date"))
    return ParsedMail(fingerprint(mail, raw), heading.sender, meaning, identified)
