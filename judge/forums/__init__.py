"""Forums: public notices (`posting`) and private messages (`messages`). Only those two need HTTP."""

from judge.forums.by_mail import as_mail
from judge.forums.outcomes import Delivery, GivenUp, Retry, Sent

Outcome = Delivery  # its name in release 1.0.0

__all__ = ["Delivery", "GivenUp", "Outcome", "Retry", "Sent", "as_mail"]
