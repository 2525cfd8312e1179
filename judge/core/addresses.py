"""What counts as a mail address, as a forum account's address, and as a Message-ID."""

import re

import idna

_ATOM = r"""[^\s"(),:;<>@\[\\\]]"""
_ADDRESS = re.compile(rf"{_ATOM}{{1,128}}@(?:[\w-]+(?:\.[\w-]+)*|\[[0-9A-Za-z:.]+\])")
_ACCOUNT = re.compile(r"[a-z][a-z0-9_-]*:[\w.+-]{1,70}")
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,500}>")


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def is_address(text: str) -> bool:
    """One bare address, safe in a header and in an SMTP command. Quoted local parts are not taken."""
    return len(text) <= 254 and text.isprintable() and "=?" not in text and _ADDRESS.fullmatch(text) is not None


def is_account(address: str) -> bool:
    """Such as club:ann. No mail address has this form, so no mail can pass for an account's message."""
    return _ACCOUNT.fullmatch(address) is not None


def forum_of(account: str) -> str:
    return account.partition(":")[0]


def with_ascii_domain(address: str) -> str:
    """An internationalised domain as its A-label, which every mail server takes."""
    local, at, domain = address.rpartition("@")
    return address if domain.isascii() else f"{local}{at}{idna.encode(domain, uts46=True).decode()}"
