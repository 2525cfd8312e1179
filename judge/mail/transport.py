"""What the sender needs of SMTP or its stand-in, and the ways that sending fails."""

import ssl
from typing import Protocol

from judge.core.errors import JudgeError
from judge.mail.refusals import SmtpRefusal


class ServerTrouble(JudgeError):
    """A server or the judge's account on it is failing, whatever the mail."""


class Undeliverable(Exception):
    """The server has no way to write to this address."""


class Transport(Protocol):
    async def open(self) -> None:
        """Be ready to send. Costs nothing if it is."""

    async def send(self, recipient: str, raw: bytes, name: str) -> SmtpRefusal | None:
        """`name` is the same for each attempt at one letter, and sorts as the letters were queued."""

    async def ask(self, recipient: str) -> SmtpRefusal | None:
        """Whether mail for this recipient would be refused. None is sent."""

    async def close(self) -> None: ...


def explain(error: BaseException) -> str:
    """A network failure in words, with what to try."""
    cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({cause.verify_message}). Check 'host', or set 'ca_file'"
    if isinstance(cause, ssl.SSLError):
        return f"TLS failed ({cause.reason}). Check that 'security' suits the port"
    if isinstance(cause, ConnectionRefusedError):
        return "the connection was refused"
    if isinstance(cause, TimeoutError):
        return "it did not answer in time"
    return " ".join(str(cause).split()).rstrip(".") or type(cause).__name__
