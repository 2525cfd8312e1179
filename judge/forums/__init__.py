"""Posting a game's public notices to forums. The part that needs HTTP is `judge.forums.posting`."""

from judge.forums.by_mail import as_mail
from judge.forums.outcomes import GivenUp, Outcome, Retry, Sent

__all__ = ["GivenUp", "Outcome", "Retry", "Sent", "as_mail"]
