"""Addresses in commands, and keeping them out of what is published."""

import re

from judge.config.policy import Policy
from judge.core.addresses import forum_of, is_account, is_address
from judge.core.errors import JudgeError
from judge.core.words import hide_addresses, join

_SIGNATURE = re.compile(r"\b(message from )\S+[@:]\S+ as ", re.IGNORECASE)


def read_address(text: str, policy: Policy) -> str:
    address = text.strip(" <>").lower()
    if is_account(address):
        if forum_of(address) not in policy.message_forums:
            raise JudgeError(f"The judge reads messages on these forums: {join(policy.message_forums) or 'none'}.")
        return address
    if not is_address(address):
        raise JudgeError("That is not a mail address. Write it like name@example.org.")
    if address == policy.address.lower():
        raise JudgeError("That is the judge's own address.")
    return address


def without_addresses(text: str) -> str:
    return hide_addresses(_SIGNATURE.sub(r"\1", text))
