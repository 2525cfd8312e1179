"""Reply tokens: what lets an answer to one of the judge's mails do without a sign-on.

A token travels in the Message-ID and References headers, never in the text, so a player who pastes a mail on a
forum gives nothing away. It names a member and a phase, and is signed with that member's own key.
"""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.host.game import Member
from judge.mail.secrets import REPLY_TOKEN

_PRESS_KEY = re.compile(r"press-([0-9a-f-]{1,40})\.seat-", re.IGNORECASE)


class Token(NamedTuple):
    member: int
    epoch: int
    signature: str

    def __str__(self) -> str:
        return f"seat-{self.member}-{self.epoch}-{self.signature}"

    def is_for(self, member: Member) -> bool:
        return hmac.compare_digest(str(self), str(issue(member, self.epoch)))


def issue(member: Member, epoch: int) -> Token:
    signature = hmac.digest(member.secret.encode(), f"{member.id}-{epoch}".encode(), "sha256")
    return Token(member.id, epoch, signature[:16].hex())


def latest(references: Sequence[str]) -> Token | None:
    """The token of the judge's last mail in a thread."""
    for reference in reversed(references):
        if found := REPLY_TOKEN.search(reference):
            return Token(int(found[1]), int(found[2]), found[3].lower())
    return None


def press_key(references: Sequence[str]) -> str:
    """What the judge's last mail in a thread said a bare reply to it would answer. Empty if it was no press."""
    last = next((reference for reference in reversed(references) if REPLY_TOKEN.search(reference)), "")
    return found[1].lower() if (found := _PRESS_KEY.search(last)) else ""
