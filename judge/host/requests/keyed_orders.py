"""A mail from the archive's board, which has an order key in place of a sign-on."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from judge.core.errors import JudgeError
from judge.core.lines import unwrap
from judge.core.play import Line
from judge.host.commands.entry import fail_to_enter
from judge.host.requests.request import UNCONFIRMED, Request
from judge.host.seats import order_keys
from judge.host.seats.order_keys import OrderKey
from judge.mail.secrets import HIDDEN, ORDER_KEY
from judge.store import games

_KEY_LINE = re.compile(rf"(?:order\s*)?(?:key\s*:?\s*)?{ORDER_KEY.pattern}\W*", re.IGNORECASE)


def take_keys(request: Request) -> dict[Line, OrderKey]:
    """The keys that have a line to themselves, by that line. Every key is hidden, so nothing can pass one on."""
    mail = request.mail
    if not any(map(ORDER_KEY.search, [mail.subject, *(line.text for line in mail.lines)])):
        return {}
    typed = _parted(mail.lines)
    lines = tuple(Line(number, ORDER_KEY.sub(HIDDEN, text)) for number, text in typed)
    request.mail = replace(mail, subject=ORDER_KEY.sub(HIDDEN, mail.subject), lines=lines)
    request.unread = deque(lines)
    found = ((hidden, line.text) for hidden, line in zip(lines, typed, strict=True) if _is_key_line(line.text))
    return {hidden: key for hidden, text in found if (key := order_keys.find(text))}


def _is_key_line(text: str) -> bool:
    return bool(ORDER_KEY.search(text) and _KEY_LINE.fullmatch(unwrap(text)))


def _parted(lines: Sequence[Line]) -> list[Line]:
    """Some mail apps lose a link's line breaks and wrap the text anew, so the board ends each line with a semicolon."""
    for index, (number, text) in enumerate(lines):
        first, semicolon, rest = text.partition(";")
        if semicolon and _is_key_line(first):
            if not rest.strip():
                return [*lines[:index], *(line._replace(text=line.text.rstrip("; ")) for line in lines[index:])]
            run = list(takewhile(lambda line: line.text.strip(), lines[index:]))
            pieces = " ".join(line.text.strip() for line in run).split(";")
            return [*lines[:index], *(Line(number, piece.strip()) for piece in pieces), *lines[index + len(run) :]]
    return list(lines)


def enter(request: Request, key: OrderKey) -> None:
    """With a key that is no good, none of the lines below it is read, whatever else vouches for the mail."""
    try:
        _enter(request, key)
    except JudgeError as error:
        request.commands += 1
        request.refuse(request.line, str(fail_to_enter(request, error)))
        request.flagged = True


def _enter(request: Request, key: OrderKey) -> None:
    if request.mail.forged and not request.entered:
        raise JudgeError(f"{UNCONFIRMED} Sign on with your password in place of the order key.")
    name = games.game_of_seat(request.db, key.member)
    game = request.find_game(name) if name else None
    own = game.members_at(request.mail.sender) if game else []
    seat = next((member for member in own if key.is_for(member)), None)
    if not (game and seat):
        raise JudgeError(
            "This order key does not work: it went to another address, or the seat's player or password has changed "
            "since. Put a sign-on with your password in its place."
        )
    if key.epoch != game.epoch:
        raise JudgeError(
            f"This order key was for an earlier phase of '{game.name}', and orders are never carried into a new one. "
            "Open the link in the judge's latest mail."
        )
    if request.entered and seat not in (request.member, request.own_seat):
        raise JudgeError("This order key is for another seat than the rest of this mail. Send it in a new mail.")
    if not request.entered:
        request.pass_over_orders()
        request.enter(game, seat, by_token=True)
        request.by_key = True
    request.stale = False  # the key shows that its writer has seen this phase
