"""The master changing who plays."""

import re
from collections.abc import Sequence

from judge.core.document import Paragraph
from judge.core.errors import JudgeError
from judge.core.play import Level, Power, Roles
from judge.core.words import wrap
from judge.host.commands.settings import changed
from judge.host.commands.table import Keyword, Who, command
from judge.host.game import NOT_OVER, UNDER_WAY, Member, Rank, Stage, all_roles, new_secret
from judge.host.letters import listing, personal
from judge.host.requests.request import Request
from judge.host.seats import seating
from judge.host.seats.addresses import read_address
from judge.host.seats.levels import take_level
from judge.host.seats.powers import read_seats


def _seats_of(request: Request, powers: Sequence[Power]) -> list[Roles]:
    return list(dict.fromkeys(request.game.seat_of(power.role) for power in powers))


def _seats_to_give(request: Request, powers: Sequence[Power]) -> list[Roles]:
    """Whole seats; but a player who is still there keeps the powers that are not named."""
    game, named = request.game, frozenset(power.role for power in powers)
    divisible = game.started and game.rules.traits.votes
    free = seating.free_seats(game)
    return [seat & named if divisible and seat not in free else seat for seat in _seats_of(request, powers)]


def fill_seats(request: Request, powers: Sequence[Power], player: Member) -> Roles:
    """Put a player in these powers' seats, and tell whoever held them."""
    request.require(*NOT_OVER)
    seats = _seats_to_give(request, powers)
    for seat in seats:
        if not seat <= player.roles:
            _fill_seat(request, seat, player)
    return all_roles(seats)


def _fill_seat(request: Request, seat: Roles, player: Member) -> None:
    game = request.game
    holder = game.player_of(min(seat))
    if game.stage is Stage.FORMING and not holder and not seating.places_left(game):
        raise JudgeError("Every seat is promised to someone. EJECT a player first.")
    if holder and holder.roles > seat:
        request.say(f"Its player keeps {game.names(holder.roles - seat)}.")
    elif holder:
        _tell_removed(request, holder, f"The master has given {game.names(seat)} in '{game.name}' to another player.")
    request.became = None
    if news := seating.take_seat(game, request.mailer, player, seat, by=request.member):
        request.show(news)
    elif not player.dummy:
        request.say(f"The seat of {game.names(seat)} is filled.")


def _tell_removed(request: Request, member: Member, news: str) -> None:
    mailer = request.mailer
    for address in member.addresses:
        mailer.send(
            mailer.letter(address, mailer.subject(request.game, "You Are No Longer in the Game"), wrap(news)),
            request.game,
        )


def observer_at(request: Request, typed: str) -> Member:
    address = read_address(typed, request.mailer.policy)
    for member in request.game.members_at(address):
        if member.rank is Rank.OBSERVER:
            return member
    raise JudgeError(f"{address} does not watch this game. They should send OBSERVE first.")


@command("EJECT <powers or address>", Who.MASTER, "EJECT Italy")
def eject(request: Request, who: str | tuple[str, ...]) -> None:
    """Remove a player or an observer. The seat opens to takeover, but not from that address."""
    game = request.game
    if isinstance(who, str):
        found = [
            each for each in game.members_at(read_address(who, request.mailer.policy)) if each is not request.member
        ]
        if listing.is_masked(game) and not request.sees_all and game.started:
            found = [member for member in found if member.rank is not Rank.PLAYER]  # or this would tell who plays what
    else:
        players = dict.fromkeys(game.player_of(power.role) for power in read_seats(who, game.powers))
        found = [player for player in players if player and player.holder]
        found = found if len(found) == len(players) else []
    if not found:
        raise JudgeError("There is nobody to eject under that name.")
    request.became = None
    for member in found:
        _tell_removed(request, member, f"The master has removed you from '{game.name}'.")
        seating.unseat(game, request.mailer, member, ejected=True)
        if member.roles and game.stage in UNDER_WAY:
            notice = listing.takeover_notice(game, [member], "is open: the master has ejected its player")
            request.mailer.announce(game, notice, but=request.member)
            request.show(notice.text)
        else:
            request.announce("Ejection", f"The master has ejected one {member.rank} from '{game.name}'.")


@command("REPLACE <powers> <address>", Who.MASTER, "REPLACE Italy newcomer@example.net", everyday=True)
def replace(request: Request, names: tuple[str, ...], typed: str) -> None:
    """Give a seat to this address, in place of whoever holds it. The newcomer can answer the welcome at once. One who
    has a seat already plays both, with one password and one copy of each mail. A player with several powers
    keeps those that you do not name; an open seat goes whole."""
    game = request.game
    address = read_address(typed, request.mailer.policy)
    if game.stage is not Stage.FORMING and not request.sees_all and address in request.member.addresses:
        raise JudgeError("You already play in this game, so you cannot take another seat.")
    powers = read_seats(names, game.powers)
    # Giving players their own seats again is a fresh start, with a new password.
    roles = all_roles(_seats_to_give(request, powers))
    player = next((each for each in game.players if each.addresses == [address] and each.roles - roles), None)
    player = player or seating.new_member(game, request.mailer, Rank.PLAYER, address)
    seat = fill_seats(request, powers, player)
    welcome = (
        f"The master has given you {game.names(seat)} in '{game.name}'. Reply to this mail to play. To choose a "
        "password for new mails, reply with SET PASSWORD and a word; to decline, reply with RESIGN."
    )
    personal.catch_up(game, request.mailer, player, "Welcome", (Paragraph(welcome),))


@command("REINSTATE <powers>", Who.MASTER, "EJECT Italy\nREINSTATE Italy")
def reinstate(request: Request, names: tuple[str, ...]) -> None:
    """Give a seat back to the player who last left it, with their old password, and with any other seat of theirs
    that is still open."""
    game = request.game
    leavers = {role: left for left in game.departures for role in left.member.roles}
    powers = read_seats(names, game.powers)
    if any(power.role not in leavers for power in powers):
        raise JudgeError("Nobody has left that seat.")
    for left in dict.fromkeys(leavers[power.role] for power in powers):
        player = left.member
        named = [game.seat_of(power.role) for power in powers if leavers[power.role] is left]
        roles = player.roles & all_roles([*named, *seating.free_seats(game)])
        player.roles, player.open, player.misses, player.secret = frozenset(), False, 0, new_secret()
        seat = fill_seats(request, [power for power in game.powers if power.role in roles], player)
        game.departures.remove(left)
        welcome = f"The master has given you back {game.names(seat)}. Your password is as it was."
        personal.catch_up(game, request.mailer, player, "Welcome", (Paragraph(welcome),))


@command(
    "DUMMY <powers or ALL> [SIMPLE/STRONG]", Who.MASTER, "DUMMY Italy, Turkey", "DUMMY Italy SIMPLE", everyday=True
)
def dummy(request: Request, words: tuple[str, ...]) -> None:
    """Give a seat to the judge's own player: the strong one, unless you say SIMPLE. It does not read press, and agrees
    to any draw. ALL means every seat that is empty or open."""
    request.require(*NOT_OVER)
    names, level = take_level(words, Level.STRONG)
    game, everyone = request.game, [name.lower() for name in names] == ["all"]
    seats = seating.spare_seats(game) if everyone else _seats_of(request, read_seats(names, game.powers))
    if not seats:
        raise JudgeError("ALL means every seat that is empty or open, and there is none.")
    for seat in seats:
        _fill_seat(request, seat, seating.new_dummy(game, request.mailer, level))
    if not game.started:
        request.say(f"The computer plays {game.names(all_roles(seats))}.")


@command("SET [NO] OBSERVER PRESS", Who.MASTER, "SET NO OBSERVER PRESS", keyword=Keyword.KEPT)
def set_observer_press(request: Request, words: str) -> None:
    """Whether observers may send press and broadcasts, as they may by default. They can always write to you. Also
    SILENCE OBSERVERS, and SET OBSERVER ANY or NONE."""
    request.game.settings.observer_press = on = not re.search(r"\bno|silence", words)
    changed(request, "Observers may send press." if on else "Observers may write only to the master.")


@command("", Who.MASTER, keyword=Keyword.KEPT, everyday=True)
def silence(request: Request, words: str) -> None:
    set_observer_press(request, words)


@command("PROMOTE <address>", Who.MASTER, "PROMOTE observer@example.org", everyday=True)
def promote(request: Request, typed: str) -> None:
    """Make an observer a master beside you."""
    game, observer = request.game, observer_at(request, typed)
    observer.rank = Rank.MASTER
    request.announce(
        "New Master", f"{observer.holder} is now a master of '{game.name}'.", more=seating.master_plays_note(game)
    )
