"""Finding players, and keeping them."""

import re

from judge.core.document import Document, Heading, Item, Items, Paragraph, Strong, Tone
from judge.core.errors import JudgeError
from judge.core.plain_text import as_text
from judge.core.words import join
from judge.host.clock import deadlines, schedule
from judge.host.commands.settings import changed
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import NOT_OVER, Game, Rank, Stage, Standby
from judge.host.letters import listing
from judge.host.letters.invitation import invitation
from judge.host.letters.pace_text import describe_schedule
from judge.host.requests.request import Request
from judge.host.seats import access, seating, standbys
from judge.host.seats.addresses import read_address
from judge.host.seats.powers import read_seats
from judge.host.storage import save_game
from judge.store import games

MOST_INVITED = 100
MOST_STANDBYS = 20
_MOST_GAMES_SHOWN = 40


@command("INVITE <addresses>", Who.MASTER, "INVITE ann@example.net, bob@example.net", everyday=True)
def invite(request: Request, text: str) -> None:
    """Send each address one mail that says who asks, what the game is and how fast, so put your settings above this
    line. Replying YES takes a seat, with no need of the game's key."""
    game, mailer = request.game, request.mailer
    typed = [word.strip(".'") for word in re.split(r'(?:[\s,;<>()"]|mailto:)+', text) if "@" in word]
    if not typed:
        raise JudgeError("Whom shall the judge invite? Put their mail addresses on the same line.")
    request.require(*NOT_OVER)
    # Whether an address plays is a secret from a master who plays in an anonymous game.
    may_know = request.sees_all or not game.settings.gunboat
    sent = []
    for address in dict.fromkeys(read_address(each, mailer.policy) for each in typed):
        if any(address in guest.addresses for guest in game.invited):
            request.say(f"{address} has had an invitation, and gets no second one.")
        elif may_know and game.has_living_seat(address):
            request.say(f"{address} has a seat already.")
        elif len(game.invited) >= MOST_INVITED:
            raise JudgeError(f"A game can have {MOST_INVITED} unanswered invitations.")
        else:
            game.invited.append(guest := seating.new_member(game, mailer, Rank.PLAYER, address))
            subject = f"An Invitation to Play {game.rules.title}"
            mailer.ask(game, guest, subject, invitation(game, request.member.addresses[0]))
            sent.append(address)
    if sent:
        request.say(f"Invited: {join(sent)}. You will hear of each answer.")
    if sent and not (seating.free_seats(game) if game.started else seating.places_left(game)):
        request.say("No seat is free just now, and a YES takes one only if it is.")


@command("REMIND [powers]", Who.MASTER, "REMIND", "REMIND Italy, Turkey", everyday=True)
def remind(request: Request, names: tuple[str, ...] | None = None) -> None:
    """Mail a reminder to the players who are awaited, or to those of them that you name."""
    game = request.game
    request.require(Stage.RUNNING)
    roles = {power.role for power in (read_seats(names, game.powers) if names else game.powers)}
    awaited = [player for player in game.awaited() if player.roles & roles and player.holder and not player.dummy]
    for player in awaited:
        deadlines.remind(game, request.mailer, player)
    if game.settings.quiet and not request.sees_all:
        request.say("Whoever is awaited has been reminded.")
    else:
        request.say(f"Reminded: {'; '.join(map(game.title_of, awaited)) or 'nobody, since no such player is awaited'}.")


@command("STANDBY <game> <password> [key]", Who.ANYONE, "STANDBY forming mypw")
def standby(request: Request, name: str, password: str, *key: str) -> None:
    """Volunteer to replace a player who drops out. An open seat is offered to each standby in turn, for a day, and
    replying YES takes it with this password."""
    if name.lower() in ("for", "me", "to", "your", "the") and not request.names_game(name):
        raise NotACommand
    request.known_passwords.update([password, *key])
    request.require_true_sender()
    game, sender = request.require_game(name), request.mail.sender
    access.check_admission(request, game, key)
    if game.stage is Stage.OVER or game.rules.traits.open_table:
        raise JudgeError(f"That game needs no standbys. {listing.progress(game)}")
    if game.has_living_seat(sender):
        raise JudgeError("You already play in this game, so you cannot take another seat.")
    line = [each.member.addresses[0] for each in game.standbys]
    if sender in line:
        request.say(f"You are already number {line.index(sender) + 1} among the standbys of '{game.name}'.")
        return
    if len(line) >= MOST_STANDBYS:
        raise JudgeError(f"A game can have {MOST_STANDBYS} standbys, and '{game.name}' has them.")
    member = seating.new_member(game, request.mailer, Rank.PLAYER, sender, access.new_password(request, password))
    game.standbys.append(Standby(member))
    seating.tell_masters_of(game, request.mailer, member, "become a standby for")
    standbys.offer_open_seats(game, request.mailer)
    save_game(request.db, game)
    request.say(
        f"You are number {len(line) + 1} among the standbys of '{game.name}'. When a seat is open and your turn comes, "
        f"you get a mail. NO STANDBY {game.name} takes you off the list."
    )


@command("NO STANDBY <game>", Who.ANYONE, "NO STANDBY demo")
def no_standby(request: Request, name: str) -> None:
    """Leave a game's list of standbys."""
    request.require_true_sender()
    game = request.require_game(name)
    game.standbys = [each for each in game.standbys if request.mail.sender not in each.member.addresses]
    standbys.offer_open_seats(game, request.mailer)
    save_game(request.db, game)
    request.say(f"You are not a standby for '{game.name}'.")


@command("MY GAMES", Who.ANYONE, "MY GAMES", everyday=True)
def my_games(request: Request) -> None:
    """The games of the address that you write from, what each awaits, and when. The answer goes only there."""
    request.require_true_sender()
    sender = request.mail.sender
    found = map(request.find_game, games.of_address(request.db, sender)[:_MOST_GAMES_SHOWN])
    items = tuple(item for game in found if game for item in _parts_in(game, sender))
    document: Document = (Heading("Your games"), Items(items))
    if not items:
        document = (Paragraph("This address is in no game. LIST shows those that you could join."),)
    if request.entered and sender not in request.member.addresses:  # the seat's own addresses get a copy of the reply
        request.mailer.send(request.mailer.letter(sender, "Your games", document))
        request.say("Your games are in a mail of their own.")
    else:
        request.add(*document)


def _parts_in(game: Game, address: str) -> list[Item]:
    items = []
    for member in game.members_at(address):
        note, tone = listing.progress(game), Tone.PLAIN
        if game.stage is Stage.RUNNING:
            due = "" if game.settings.practice else f" The deadline is {game.when_for(member, game.times.deadline)}."
            if member in game.awaited():
                task, tone = "Your orders are awaited.", Tone.ACTION
            elif member.rank is Rank.MASTER:
                task = as_text(listing.awaited_note(game, unmasked=not game.plays(address))).strip()
            else:
                task = "You need do nothing now."
            note = f"{game.rules.title}, {game.rules.phase_name(game.state)}. {' '.join(task.split())}{due}"
        items.append(Item((Strong(game.name), f": {game.title_of(member)}"), note, tone))
    if game.stage is not Stage.OVER:
        for each in game.standbys:
            if address in each.member.addresses:
                offer = each.until and f"A seat is offered to you until {game.when_for(each.member, each.until)}."
                items.append(Item((Strong(game.name), ": Standby"), offer or "No seat is on offer."))
        if not items and any(address in guest.addresses for guest in game.invited):
            items.append(Item((Strong(game.name), ": Invited"), "Reply YES to the invitation to take a seat."))
    return items


@command(
    "SET SCHEDULE DAILY, TWICE A WEEK or WEEKLY",
    Who.MASTER,
    "SET SCHEDULE WEEKLY",
    "SET TWICE A WEEK",
    keyword=Keyword.KEPT,
)
def set_schedule(request: Request, words: str) -> None:
    """Set the deadlines of later phases of every kind at once. The time of day and the grace stay as they are."""
    settings = request.game.settings
    name = "twice a week" if "twice" in words else "weekly" if "week" in words else "daily"
    settings.paces = schedule.named(name, settings.paces)
    changed(request, describe_schedule(request.game))


@command("SET EMPTY SEATS SHARED or DUMMY", Who.MASTER, "SET EMPTY SEATS DUMMY", keyword=Keyword.KEPT)
def set_empty_seats(request: Request, words: str) -> None:
    """What becomes of the powers that nobody has taken by the date of SET START: they are shared among those who came,
    as by default, or go to the judge's own players."""
    request.game.settings.dummies_fill = dummies = "share" not in words
    changed(request, f"At a start date, spare powers {'go to computer players' if dummies else 'are shared out'}.")
