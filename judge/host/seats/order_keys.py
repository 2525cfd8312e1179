"""Order keys: what lets a mail written by the archive's board do without a sign-on.

A key stands in a mail's text, where a player may pass it on by mistake. So it is signed apart from the reply token, and
is good for less: one phase's orders, from the seat's own address.
"""

import hmac
from typing import NamedTuple

from judge.host.game import Member
from judge.mail.secrets import ORDER_KEY


class OrderKey(NamedTuple):
    member: int
    epoch: int
    signature: str

    def __str__(self) -> str:
        return f"order-{self.member}-{self.epoch}-{self.signature}"

    def is_for(self, member: Member) -> bool:
        return hmac.compare_digest(str(self), str(issue(member, self.epoch)))


def issue(member: Member, epoch: int) -> OrderKey:
    signature = hmac.digest(member.secret.encode(), f"order-{member.id}-{epoch}".encode(), "sha256")
    return OrderKey(member.id, epoch, signature[:10].hex())


def find(text: str) -> OrderKey | None:
    found = ORDER_KEY.search(text)
    return OrderKey(int(found[1]), int(found[2]), found[3].lower()) if found else None
