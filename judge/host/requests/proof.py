"""Finding out whether a mail has a seat's password or reply token, without obeying it."""

from collections import deque
from itertools import islice

from judge.host.commands.entry import ENTRIES
from judge.host.requests import dispatch, vouched
from judge.host.requests.budget import Budget
from judge.host.requests.request import Request

_LINES_SEARCHED = 100  # for a sign-on


def try_to_enter(request: Request) -> int | None:
    """Run the mail's token and its first sign-on alone, and undo all that they did but count a wrong password."""
    written = islice((line for line in request.mail.lines if line.text), _LINES_SEARCHED)
    signs_on = (line for line in written if any(call.name in ENTRIES for call in vouched.calls_in(request, line.text)))
    request.unread = deque(islice(signs_on, 1))
    budget = Budget.open(request)
    request.db.conn.execute("SAVEPOINT proof")
    budget.run(lambda: dispatch.read(request, budget))
    request.db.conn.execute("ROLLBACK TO proof")
    request.db.conn.execute("RELEASE proof")
    dispatch.count_wrong_guesses(request)
    return budget.proved_seat
