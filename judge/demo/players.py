"""People as the judge sees them: an address that mail goes to, and answers come from."""

import email
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from email.header import decode_header, make_header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from random import Random
from typing import Any, NamedTuple

from judge.core.play import Roles
from judge.core.rules import Correspondent, Rules

DOMAIN = "example.org"
JUDGE = f"judge@{DOMAIN}"
_OPEN_TABLE_PLAYERS = 4


class Mail(NamedTuple):
    subject: str
    text: str
    thread: tuple[str, ...]  # its References, and then its own Message-ID


def read(raw: bytes) -> Mail:
    message = email.message_from_bytes(raw.partition(b"\nContent-Type: multipart/related")[0])  # less the map
    plain = next(part for part in message.walk() if part.get_content_type() == "text/plain")
    text = plain.get_payload(decode=True)
    assert isinstance(text, bytes)
    return Mail(
        subject=" ".join(str(make_header(decode_header(message["Subject"]))).split()),
        text=text.decode().replace("\r\n", "\n"),
        thread=(*message.get("References", "").split(), message["Message-ID"]),
    )


def write(sender: str, subject: str, lines: Sequence[str], thread: Sequence[str] = ()) -> bytes:
    message = EmailMessage(SMTP.clone(max_line_length=998))
    message["From"], message["To"], message["Subject"] = sender, JUDGE, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=DOMAIN)
    if thread:
        message["In-Reply-To"], message["References"] = thread[-1], " ".join(thread)
    message.set_content("\n".join(lines), cte="quoted-printable")
    return message.as_bytes()


def spell(seat: Roles) -> str:
    """A seat, as SIGNON takes it."""
    return min(seat).lower().replace(" ", "-")


@dataclass
class Player:
    """Signs on, and from then on only presses Reply. It knows nothing but what its mail says."""

    game: str
    seats: Sequence[Roles]
    think: Correspondent
    password: str = field(default_factory=lambda: secrets.token_hex(6))
    mail: list[Mail] = field(default_factory=list)
    answered: list[Mail] = field(default_factory=list)

    @property
    def address(self) -> str:
        return f"{spell(self.seats[0])}.{self.game}@{DOMAIN}"

    def sign_ons(self, *, maps: bool = False) -> list[bytes]:
        lines = [] if maps else ["set no maps"]
        return [
            write(self.address, "Joining", [f"signon {spell(seat)}@{self.game} {self.password}", *lines])
            for seat in self.seats
        ]

    def answer(self, raw: bytes) -> bytes | None:
        mail = read(raw)
        self.mail.append(mail)
        if not (lines := self.think(mail.subject, mail.text)):
            return None
        self.answered.append(mail)
        return write(self.address, f"Re: {mail.subject.removeprefix('Re: ')}", lines, mail.thread)


def cast(rules: Rules[Any], game: str, seats: Sequence[Roles]) -> list[Player]:
    """A player for each seat; at an open table, a few who share the seats out."""
    number = min(len(seats), _OPEN_TABLE_PLAYERS) if rules.traits.open_table else len(seats)
    hands = [seats[first::number] for first in range(number)]
    return [
        Player(game, hand, rules.correspondent(frozenset[str]().union(*hand), Random(spell(hand[0])))) for hand in hands
    ]


def creation(rules: Rules[Any], game: str, password: str) -> list[str]:
    """The master's mail for a listed game that goes on as soon as all orders are in."""
    paces = [f"set {pace} min 0 delay 0" for pace in rules.paces]
    return [f"create ?{game} {password} {rules.variant}", *paces, "set list"]
