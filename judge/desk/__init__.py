"""Where mail and the clock meet the database: the only code that opens a transaction.

A mail's record, its effect, its replies and the place in the mailbox are committed together, so a process that dies
at any moment has either taken a mail or left it. A mail that makes the code fail is undone and set aside. A failure of
the machine is raised instead, with nothing changed, and the same mail comes again.
"""

from judge.desk.computers import Computers
from judge.desk.mail_in import Arrival
from judge.desk.mail_out import MailOut
from judge.desk.mailboxes import BACKLOG, Mailboxes
from judge.store.outbox import SendAttempt

__all__ = ["BACKLOG", "Arrival", "Desk", "SendAttempt"]


class Desk(Mailboxes, Computers, MailOut):
    """Use it from one thread at a time."""
