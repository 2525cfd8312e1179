"""Forums: public notices (`posting`) and private messages (`messages`). Only those two need HTTP."""

from judge.forums.by_mail import as_mail
from judge.forums.outcomes import Delivery, GivenUp, Retry, Sent

__all__ = ["Delivery", "GivenUp", "Retry", "Sent", "as_mail"]
