"""Finding out whether a mail has a seat's password or reply token, without obeying it."""

from collections import deque
from itertools import islice

from judge.host.commands.entry import ENTRIES
from judge.host.commands.parse import parse
from judge.host.requests import dispatch
from judge.host.requests.request import Request
from judge.store import games

_LINES_SEARCHED = 100  # for a sign-on


def proved_seat(request: Request, last_seat: int) -> int | None:
    """The member that a mail has entered as, unless the mail itself made that member, as anyone's can."""
    return request.member.id if request.entered and request.member.id <= last_seat else None


def try_to_enter(request: Request) -> int | None:
    """Run the mail's token and its first sign-on alone, and undo all that they did but count a wrong password."""
    written = islice((line for line in request.mail.lines if line.text), _LINES_SEARCHED)
    signs_on = (line for line in written if any(call.name in ENTRIES for call in parse(line.text)))
    request.unread = deque(islice(signs_on, 1))
    last_seat = games.last_seat(request.db)
    request.db.conn.execute("SAVEPOINT proof")
    dispatch.read(request)
    request.db.conn.execute("ROLLBACK TO proof")
    request.db.conn.execute("RELEASE proof")
    dispatch.count_wrong_guesses(request)
    return proved_seat(request, last_seat)
