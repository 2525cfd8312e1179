"""Games that a forum follows, or that are played on one."""

from typing import NamedTuple

from judge.config.policy import matches
from judge.core.addresses import is_account
from judge.core.document import Paragraph
from judge.core.errors import JudgeError
from judge.core.names import power_names
from judge.core.words import join
from judge.host.commands.parse import value
from judge.host.commands.seats import fill_seats, observer_at
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import NOT_OVER, Rank, Relay, new_secret
from judge.host.letters import personal
from judge.host.requests.request import Request
from judge.host.seats import seating
from judge.host.seats.addresses import read_address
from judge.host.seats.powers import read_seats
from judge.store import accounts

FORMATS = "bbcode", "markdown"
MOST_RELAYS = 5
LONGEST_FORUM_NAME = 40


class _ToAddress(NamedTuple):
    style: str
    address: str | None


@value("to_address")
def _to_address(*words: str) -> _ToAddress:
    style = next(word.lower() for word in words if "@" not in word)
    return _ToAddress(style, next((word for word in words if "@" in word), None))


@value("to_forum")
def _to_forum(name: str, topic: int | str = "") -> Relay:
    return Relay(name.lower(), str(topic))


def _open_forums(request: Request) -> list[str]:
    forums, addresses = request.mailer.policy.forums, request.member.addresses
    return sorted(name for name, masters in forums.items() if any(matches(address, masters) for address in addresses))


def _describe(relay: Relay) -> str:
    if relay.forum in FORMATS:
        return f"a forum host, as {relay.forum}"
    return f"the forum {relay.forum}{f', topic {relay.target}' if relay.target else ''}"


@command(
    "RELAY <forum> [topic]; RELAY <address> BBCODE/MARKDOWN",
    Who.MASTER,
    "RELAY observer@example.org BBCODE",
    "RELAY",
    everyday=True,
)
def relay(request: Request, to: Relay | _ToAddress | None) -> None:
    """Post results, deadlines, broadcasts and maps to a forum that the operator has set up, or mail them ready for
    pasting to a master or an observer. Alone, it lists the forums and this game's relays."""
    game = request.game
    if to is None:
        request.say(f"This game is relayed to {join(map(_describe, game.relays)) or 'no forum'}.")
        request.say(f"The operator has opened these forums to you: {join(_open_forums(request)) or 'none'}.")
        return
    added = _check_relay(request, to)
    if added not in game.relays:
        if len(game.relays) >= MOST_RELAYS:
            raise JudgeError(f"A game can have {MOST_RELAYS} relays. End one with NO RELAY.")
        game.relays.append(added)
    request.announce("Relay", f"The results, notices and broadcasts of '{game.name}' now go to {_describe(added)}.")


def _check_relay(request: Request, to: Relay | _ToAddress) -> Relay:
    if isinstance(to, _ToAddress):
        address = read_address(to.address or request.member.addresses[0], request.mailer.policy)
        if is_account(address):
            raise JudgeError("Posts for pasting go by mail. Name a mail address that watches the game.")
        if address not in request.member.addresses:
            observer_at(request, address)  # so that nobody is sent mail they did not ask for
        return Relay(to.style, address)
    forums = {name.lower(): name for name in _open_forums(request)}
    if to.forum not in forums:
        raise JudgeError(
            "Name a forum and perhaps a topic's number, or an address and BBCODE or MARKDOWN. Only the operator can "
            f"add forums; those open to you are: {join(forums) or 'none'}."
        )
    return Relay(forums[to.forum], to.target)


@command("NO RELAY [forum or address]", Who.MASTER, "RELAY BBCODE\nNO RELAY")
def no_relay(request: Request, name: str | None) -> None:
    """End one relay, or all of them. Also RELAY OFF."""
    game = request.game
    ended = [each for each in game.relays if name is None or name.lower() in (each.forum.lower(), each.target)]
    if not ended:
        raise JudgeError("This game has no such relay.")
    game.relays = [each for each in game.relays if each not in ended]
    request.announce("Relay Ended", f"'{game.name}' no longer goes to {join(map(_describe, ended))}.")


@command("SEAT <power> <forum name>", Who.MASTER, "SEAT Italy Caesar77", everyday=True)
def seat(request: Request, words: tuple[str, ...], name: str | None) -> None:
    """Give a seat to someone who plays on a forum and has no address. Its prompts go to the clerk, who sends in its
    orders. Put a colon after several powers, or a power whose name has several words."""
    powers = request.game.powers
    if name is None:
        words, name = words[:1], " ".join(words[1:])
        if " " in name and power_names(powers).exact(name.removeprefix("and ").split()[0]):
            raise JudgeError("Where do the powers end, and the forum name begin? Put a colon between them.")
    name = name.removeprefix("@")
    if not 0 < len(name) <= LONGEST_FORUM_NAME or "@" in name:
        raise JudgeError(f"Give a forum name of up to {LONGEST_FORUM_NAME} characters. For an address, use REPLACE.")
    player = seating.new_member(request.game, request.mailer, Rank.PLAYER)
    player.forum_name = request.hide(name)
    fill_seats(request, read_seats([word for word in words if word.lower() not in ("and", "the")], powers), player)


@command("CLAIM <game>", Who.ANYONE, "CLAIM demo", everyday=True)
def claim(request: Request, name: str) -> None:
    """In a private message on a forum: ask for the seat that is held under your name there. It is yours once the master
    agrees, and you then send your own orders."""
    game, sender = request.find_game(name), request.mail.sender
    if game is None:
        raise NotACommand
    account = accounts.find(request.db, sender)
    if account is None:
        request.say("A seat is claimed by a private message to the judge, on the forum where you have its name.")
        return
    for player in game.players:
        if player.forum_name.casefold() == account.name.casefold():
            news = f"The account {sender} asks for {game.title_of(player)}, which is held under its name."
            how = f"If you agree, reply with this line: GRANT {game.letters(player.roles)[0]} {sender}"
            request.mailer.tell_masters(game, "A Seat Is Claimed", (Paragraph(news), Paragraph(how)))
    # The same words either way, which tell nothing of who is in a gunboat game.
    request.say(f"If a seat in '{game.name}' is held under your name, its master has been asked to hand it to you.")


@command("GRANT <power> <address>", Who.MASTER, "SEAT Italy Caesar77\nGRANT Italy caesar@example.net", everyday=True)
def grant(request: Request, names: tuple[str, ...], typed: str) -> None:
    """Let the player whose forum name holds a seat play it in person, from this account or mail address. The seat keeps
    its orders, and the deadline stays."""
    game, address = request.game, read_address(typed, request.mailer.policy)
    request.require(*NOT_OVER)
    player, *others = {game.player_of(power.role) for power in read_seats(names, game.powers)}
    if others or player is None or not player.forum_name:
        raise JudgeError("Name one seat that a forum name holds. For any other, use REPLACE.")
    if any(member.rank is not Rank.OBSERVER for member in game.members_at(address)):
        raise JudgeError("That address already plays or masters this game.")
    seating.set_addresses(game, request.mailer, player, [address])
    player.forum_name, player.secret = "", new_secret()
    game.revision += 1
    news = Paragraph(f"The master has agreed: you now send your own orders for {game.title_of(player)}.")
    personal.catch_up(game, request.mailer, player, "Your Seat", (news,))
    request.say(f"{game.title_of(player)} is now played from {address}.")


@command("[NO] CLERK <address>", Who.MASTER, "CLERK observer@example.org", keyword=Keyword.SWITCH, everyday=True)
def clerk(request: Request, on: bool, typed: str) -> None:
    """Let an observer send in orders that players gave on a forum, as the master always may: a line with the power or
    forum name, or a BBCode quote, then its orders, and so on down to ENDORDERS."""
    observer = observer_at(request, typed)
    observer.clerk = on
    request.announce("Clerk", f"{observer.holder} may {'now' if on else 'no longer'} send in the players' orders.")
