"""YES or NO, in reply to an invitation or to the offer of an open seat.

The reply's token shows that its sender got that very mail, and a YES uses the invitation or the offer up.
"""

from judge.command_grammar import read
from judge.core.document import Paragraph
from judge.core.errors import JudgeError
from judge.core.lines import clean
from judge.core.play import Line
from judge.host.game import Game, Member, Stage, Standby
from judge.host.letters import listing
from judge.host.letters.pace_text import describe_start
from judge.host.requests.request import Request
from judge.host.seats import access, seating, standbys
from judge.host.seats.tokens import Token
from judge.host.storage import save_game


def take(request: Request, game: Game, token: Token) -> None:
    """If the mail answers such a question, act on it. After a YES, the rest of the mail speaks for the new seat."""
    if request.entered:
        if game.stage is Stage.FORMING and request.member in game.players and (again := _lines(request, "ACCEPTS")):
            _use(request, again)
            request.say("You have your seat already.")
        return
    asked = [*game.invited, *(each.member for each in game.standbys)]
    guest = next((each for each in asked if request.mail.sender in each.addresses and token.is_for(each)), None)
    if guest is None:
        _answer_earlier_offer(request, game, token)
        return
    request.guest = game, guest
    yes, no = _lines(request, "ACCEPTS"), _lines(request, "DECLINES")
    if bool(yes) == bool(no):
        request.say("No seat is taken yet. To take it, reply with YES alone on a line. NO declines.")
        return
    _use(request, yes + no)
    standby = next((each for each in game.standbys if each.member is guest), None)
    if no:
        _decline(request, game, guest, standby)
        return
    try:
        _accept(request, game, guest, standby)
    except JudgeError as error:
        request.refuse(yes[0], str(error))


def _answer_earlier_offer(request: Request, game: Game, token: Token) -> None:
    """Each offer has its own key, so a YES to one takes no other seat. The reply has the key of the present one."""
    for standby in game.standbys:
        if standby.member.id == token.member and request.mail.sender in standby.member.addresses:
            request.guest = game, standby.member
            _use(request, _lines(request, "ACCEPTS") + _lines(request, "DECLINES"))
            request.say("The seat in the mail that you answered is no longer on offer. You are still a standby.")
            if standby.until:
                request.add(standbys.call_to_answer(game, standby.member, standby.offered, standby.until))


def _lines(request: Request, answer: str) -> list[Line]:
    """Only the first few lines count: further down, a YES may be part of some other text."""
    first = [line for line in request.unread if line.text.strip()][:3]
    return [line for line in first if _answer_on(line) == answer]


def _answer_on(line: Line) -> str:
    tokens, tree = read(clean(line.text), "yes_or_no")
    return tokens[0].type if tree else ""


def _use(request: Request, lines: list[Line]) -> None:
    request.commands += 1
    for line in lines:
        request.unread.remove(line)


def _decline(request: Request, game: Game, guest: Member, standby: Standby | None) -> None:
    if standby:
        standbys.pass_over(game, standby)
        standbys.offer_open_seats(game, request.mailer)
        request.say(f"You let that seat pass, and are still a standby. NO STANDBY {game.name} takes you off the list.")
    else:
        game.invited.remove(guest)
        news = f"{guest.holder} has declined your invitation to '{game.name}'."
        request.mailer.tell_masters(game, "Invitation Declined", (Paragraph(news),))
        request.say(f"You have declined, and will hear no more of '{game.name}' unless its master invites you again.")
    save_game(request.db, game)


def _accept(request: Request, game: Game, guest: Member, standby: Standby | None) -> None:
    access.check_not_ejected(request, game)
    if game.has_living_seat(request.mail.sender):
        raise JudgeError(f"You have a seat in '{game.name}' already.")
    forming, free = game.stage is Stage.FORMING, seating.free_seats(game) if game.stage is not Stage.OVER else []
    if standby and standby.offered not in standbys.open_seats(game):
        raise JudgeError("That seat is no longer on offer. You are still a standby.")
    if not (seating.places_left(game) if forming else free):
        wait = f" STANDBY {game.name} and a password puts you in line for one." * (game.stage is not Stage.OVER)
        raise JudgeError(f"'{game.name}' has no seat left.{wait}")
    game.invited = [each for each in game.invited if each is not guest]
    game.standbys = [each for each in game.standbys if each is not standby]
    if forming and not game.rules.traits.open_table:
        game.members.append(guest)
        game.revision += 1
    else:
        seating.take_seat(game, request.mailer, guest, standby.offered if standby else free[0], by=guest)
    request.enter(game, guest, by_token=True)
    if forming:
        seating.tell_masters_of(game, request.mailer, guest, "joined")
        request.say(f"You have joined '{game.name}'. {describe_start(game)} A mail will tell you.")
        if not guest.roles:
            request.say("Until then, a reply with SET PREFERENCE and some powers says which you would like.")
    else:
        request.add(*seating.welcome(game, guest), *listing.seat_state(game, guest))
        request.attach_map(game, game.rules.scene(game.state, guest.roles))
        request.answer.is_complete = True
        request.add(listing.deadline_note(game, request.mailer.now))
    if not (guest.password or request.mail.vouched):
        request.say("A reply to the judge needs no password. For any other mail, choose one with SET PASSWORD.")
