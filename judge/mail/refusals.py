"""Whose fault it is that a server would not take a mail.

Servers word their refusals as they like, and refuse an account at any step, so the words are never read. What counts
is the status (RFC 3463), and what the same server says of other recipients. In doubt the fault is the account's,
which drops nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

_CODE = re.compile(r"(?<![\w.])[45]\d\d(?![\w.])")
_STATUS = re.compile(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\w)")
_LOGIN_CODES = {"530", "534", "535", "538"}  # RFC 4954
# Without their first digit. Those past 50 are Microsoft's.
_OF_THE_SENDER = {"1.7", "1.8", "4.5", "7.8", "1.90", "2.252", "7.57", "7.60", "7.232", "7.233", "7.705", "7.708"}
_OF_THE_ADDRESS = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1", "2.2"}
_OF_THE_MAIL = re.compile(r"1\.[1236]|2\.3|3\.4|6\.\d+")


class Step(StrEnum):
    RCPT = "RCPT"
    DATA = "DATA"
    BOUNCE = "bounce"  # the server took the mail, and a report of failure came later


class Blame(StrEnum):
    ACCOUNT = "account"  # the judge's, or its provider's
    RECIPIENT = "recipient"


@dataclass(frozen=True, slots=True)
class SmtpRefusal:
    step: Step
    text: str
    code: str = ""  # "550"; empty if no server answered
    status: str = ""  # "5.1.1"

    @classmethod
    def read(cls, step: Step, answer: str) -> "SmtpRefusal":
        code, status = _CODE.search(answer), _STATUS.search(answer)
        return cls(step, answer, code[0] if code else "", status[0] if status else "")

    @property
    def kind(self) -> str:
        """Equal for answers that differ only in wording, which often holds an address or a serial number."""
        return f"{self.step} {self.code} {self.status}"

    @property
    def permanent(self) -> bool:
        return self.code.startswith("5")

    @property
    def names_account(self) -> bool:
        return self.code in _LOGIN_CODES or self.status[2:] in _OF_THE_SENDER

    @property
    def names_address(self) -> bool:
        return self.status[2:] in _OF_THE_ADDRESS

    @property
    def names_this_mail(self) -> bool:
        """At DATA, where a full mailbox may be the judge's own."""
        return bool(_OF_THE_MAIL.fullmatch(self.status[2:]))

    @property
    def names_policy(self) -> bool:
        return self.status[2:].startswith("7.")


def blame_at_rcpt(refusal: SmtpRefusal, others: Sequence[SmtpRefusal | None]) -> Blame:
    """`others` is what the server said just now of a few other recipients: None for each that it would take."""
    taken = others.count(None)
    same = sum(other is not None and other.kind == refusal.kind for other in others)
    if refusal.names_address:
        ours = same >= 2 and not taken  # as when the server's own DNS is down
    elif refusal.names_policy and refusal.permanent:
        ours = not taken or same >= taken  # a relay that refuses us may still take its own users
    else:
        ours = not taken
    return Blame.ACCOUNT if ours else Blame.RECIPIENT


def blame_at_data(refusal: SmtpRefusal, *, shared: bool, others_left: bool) -> Blame:
    """`shared`: another recipient's mail has the same answer. `others_left`: some mail left while this one waited."""
    return Blame.RECIPIENT if not shared and (refusal.names_this_mail or others_left) else Blame.ACCOUNT


def may_be_quota(bounce: SmtpRefusal) -> bool:
    """Whether the same bounce for several recipients would point at the account. Dead addresses bounce alike too."""
    unexplained = not bounce.code and bounce.status in ("", "5.0.0")  # no other server was asked
    return bounce.names_account or bounce.names_policy or unexplained
