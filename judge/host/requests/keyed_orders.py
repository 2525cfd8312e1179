"""A mail from the archive's board, which has an order key in place of a sign-on."""

import re
from collections import deque
from dataclasses import replace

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


def take_keys(request: Request) -> dict[int, OrderKey]:
    """The keys that have a line to themselves, by its number. Every key is hidden, so nothing can pass one on."""
    mail = request.mail
    holding = [line for line in mail.lines if ORDER_KEY.search(line.text)]
    if not holding and not ORDER_KEY.search(mail.subject):
        return {}
    lines = tuple(Line(number, ORDER_KEY.sub(HIDDEN, text)) for number, text in mail.lines)
    request.mail = replace(mail, subject=ORDER_KEY.sub(HIDDEN, mail.subject), lines=lines)
    request.unread = deque(lines)
    alone = [line for line in holding if _KEY_LINE.fullmatch(unwrap(line.text))]
    return {line.number: key for line in alone if (key := order_keys.find(line.text))}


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
        request.answer.prose += request.orders
        request.orders = []
        request.enter(game, seat, by_token=True)
        request.by_key = True
    request.stale = False  # the key shows that its writer has seen this phase
