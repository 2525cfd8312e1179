"""People coming and going."""

from random import SystemRandom

from judge.core.addresses import is_account
from judge.core.document import Document, Heading, Paragraph
from judge.core.errors import JudgeError
from judge.core.play import Level, Notice, Roles
from judge.core.words import paragraphs, wrap
from judge.host.clock import timing
from judge.host.game import Departure, Game, Member, Rank, Stage, all_roles
from judge.host.letters.mailer import Mailer
from judge.host.seats.preferences import assign_seats
from judge.store import games
from judge.store.history import Kind

MOST_OBSERVERS = 200


def new_member(game: Game, mailer: Mailer, rank: Rank, address: str | None = None, password: str = "") -> Member:
    """A member with a number of its own, not yet in the game."""
    member = Member(games.new_seat(mailer.db, game.name), rank, password=password)
    set_addresses(game, mailer, member, [address] if address else [])
    return member


def set_addresses(game: Game, mailer: Mailer, member: Member, addresses: list[str]) -> None:
    member.addresses, member.bounced = addresses, None
    games.note_addresses(mailer.db, game.name, addresses)


def new_dummy(game: Game, mailer: Mailer, level: Level = Level.STRONG) -> Member:
    dummy = new_member(game, mailer, Rank.PLAYER)
    dummy.dummy, dummy.level = True, level
    return dummy


def draw_seats(game: Game) -> None:
    """Give a seat to each player who joined without naming one."""
    assign_seats([player for player in game.players if not player.roles], free_seats(game), SystemRandom())


def spare_seats(game: Game) -> list[Roles]:
    """The seats that are free once everyone who has joined has been given one."""
    draw_seats(game)
    return free_seats(game)


def tell_masters_of(game: Game, mailer: Mailer, player: Member, deed: str) -> None:
    """Who has come or gone, where nothing is announced. A master who plays learns no name in an anonymous game."""
    seat = f" as {game.names(player.roles)}" if player.roles else ""
    places = f" Seats left: {places_left(game)}." if game.stage is Stage.FORMING else ""
    for master in game.masters:
        if not set(master.addresses) & set(player.addresses):
            who = "Someone" if game.hides_players_from(master) else player.holder
            news = f"{who} has {deed} '{game.name}'{seat}.{places}"
            mailer.tell(game, master, f"Someone Has {deed.title()} the Game", (Paragraph(news),))


def free_seats(game: Game) -> list[Roles]:
    """Seats that nobody has claimed, or that are open to takeover."""
    held = [player.roles for player in game.players if not player.open]
    seats = [seat for seat in game.seats if not any(seat & roles for roles in held)]
    return [seat for seat in seats if seat & game.status.alive] if game.started else seats


def places_left(game: Game) -> int:
    return len(game.seats) - sum(sum(1 for seat in game.seats if seat <= p.roles) or 1 for p in game.players)


def tell_rules(game: Game) -> None:
    taken = [player.roles for player in game.players if player.roles]
    computers = frozenset(role for player in game.players if player.dummy for role in player.roles)
    names = {player.roles: player.name for player in game.players if player.name and not game.settings.gunboat}
    rules = game.rules
    game.state = rules.name_players(rules.seat_computers(rules.reseat(game.state, taken), computers), names)
    game.revision += 1


def refit(game: Game) -> None:
    """After the seats of a forming game have changed, keep each claim that still can be kept."""
    free = game.seats
    for player in game.players:
        kept = [seat for seat in free if seat & player.roles]
        kept = kept if game.rules.traits.open_table else kept[:1]
        player.roles = all_roles(kept)
        free = [seat for seat in free if seat not in kept]


def check_room(game: Game, seats: int) -> None:
    if len(game.players) > seats:
        raise JudgeError(f"That leaves {seats} seats for {len(game.players)} players. EJECT someone first.")


def unseat(game: Game, mailer: Mailer, member: Member, *, ejected: bool = False) -> None:
    """Take a member out. Its password and reply tokens go with it, and its seat opens to takeover."""
    place = game.members.index(member)
    del game.members[place]
    if member.holder and (ejected or (member.roles and game.started)):
        game.departures.append(Departure(member, game.label, ejected))
    # Anyone can list another's address, so a relay ends only with the last member at its address.
    gone = [address for address in member.addresses if not game.members_at(address)]
    game.relays = [relay for relay in game.relays if relay.target not in gone]
    if member.roles and game.started and not game.rules.traits.open_table:
        game.members.insert(place, empty_seat(game, mailer, member.roles))
    tell_rules(game)


def empty_seat(game: Game, mailer: Mailer, roles: Roles) -> Member:
    seat = new_member(game, mailer, Rank.PLAYER)
    seat.roles, seat.open = roles, True
    return seat


def take_seat(game: Game, mailer: Mailer, member: Member, seat: Roles, *, by: Member) -> str:
    """Put a member in a seat, in place of whoever holds it. Returns what all but `by`, whose act it is, were told."""
    holder = next((player for player in game.players if player.roles & seat), None)
    newcomer = not (member.dummy or _is_returning(game, member, by))
    if holder and holder.roles > seat:
        holder.roles -= seat
    elif holder:
        game.members.remove(holder)
        if holder.holder and game.started:
            game.departures.append(Departure(holder, game.label, ejected=False))
    member.roles |= seat
    if member not in game.members:
        game.members.append(member)
    sent_ahead = game.rules.sent_ahead(game.state)
    tell_rules(game)
    if holder and holder in game.members:
        kept = f"{game.names(seat)} has gone to another player. You keep {game.names(holder.roles)}."
        if game.rules.sent_ahead(game.state) != sent_ahead:
            kept += " What you had sent under PHASE is dropped, so please send it again."
        mailer.tell(game, holder, "Your Seat Has Changed", (Paragraph(kept),))
    if not game.started:
        return ""
    who = "A new player" if game.settings.gunboat and not member.dummy else member.holder
    news = [f"{'A dummy' if member.dummy else who} has taken over {game.names(seat)} in '{game.name}'."]
    may_extend = by.rank is Rank.MASTER or not game.times.extended
    if holder and newcomer and may_extend and game.stage is not Stage.OVER and not free_seats(game):
        timing.extend_for_newcomer(game, mailer.now)
        news.append(f"The deadline is now {game.when(game.times.deadline)}.")
        if game.rules.paces[game.status.pace].delay:  # a game whose turns run at once has no use for WAIT
            for player in game.players:
                player.activity.wait = not player.dummy
            news.append("Everyone is set to WAIT, to give the newcomer time.")
    elif not member.dummy:
        timing.wait_again(game, mailer.now, newcomer=newcomer)
    text = paragraphs(*map(wrap, news), master_plays_note(game))
    mailer.announce(game, Notice(f"New Player: {game.short_names(seat)}", text), Kind.DEADLINE, but=by)
    return text


def _is_returning(game: Game, member: Member, by: Member) -> bool:
    """Leaving and coming back is no way to move a deadline. The master may bring back one who left a phase ago."""
    if by.rank is Rank.MASTER:
        return any(left.member.holder == member.holder and left.label == game.label for left in game.departures)
    earlier = [*(left.member for left in game.departures), *(each for each in game.players if each is not member)]
    return any(each.has_used(address) for each in earlier for address in member.addresses)


def master_plays_note(game: Game) -> str:
    if not any(game.plays(*master.addresses) for master in game.masters):
        return ""
    return wrap("The master also plays in this game, and is shown no other seat's orders or press.")


def welcome(game: Game, player: Member) -> Document:
    return (
        Heading("Welcome"),
        Paragraph(f"You play {game.names(player.roles)} in '{game.name}', a game of {game.rules.title}."),
        Paragraph(" ".join(game.rules.welcome(game.state, player.roles).split())),
        Paragraph(_how_to_write(game, player)),
    )


def _how_to_write(game: Game, player: Member) -> str:
    if player.forum_name:
        return "Give your orders and your press to the forum's host, who passes them on to the judge."
    press = "You can write to the other players through the judge: reply with HELP PRESS to see how."
    if all(map(is_account, player.addresses)):
        return f"{press} Send your orders here, in private. If you are in several games, begin with SIGNON {game.name}."
    return f"{press} In a mail that is not a reply, begin with the line SIGNON {game.name} followed by your password."
