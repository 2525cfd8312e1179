"""What a player sets for their own seat."""

from itertools import groupby
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.play import Line, Outcome, Role, Roles
from judge.core.words import join, wrap
from judge.host import votes
from judge.host.clock.dates import read_days
from judge.host.commands.parse import value
from judge.host.commands.table import Keyword, NotACommand, Who, command
from judge.host.game import UNDER_WAY, Game, Rank, Span, Stage, new_secret
from judge.host.letters import listing
from judge.host.requests import filing
from judge.host.requests.request import Request
from judge.host.seats import absences, seating
from judge.host.seats.addresses import read_address
from judge.host.seats.powers import read_choices, read_powers, read_seats
from judge.store import spending

MOST_ADDRESSES = 3
MOST_ABSENCES = 3
_MOST_FORMER_ADDRESSES = 30


def _note_stand_in(request: Request, deed: str) -> None:
    if request.stands_in:
        request.announce("The Master Acts", f"The master has {deed} for {request.game.title_of(request.actor)}.")


@command("SET [NO] WAIT", Who.MEMBER, "SET WAIT", "SET NOWAIT", keyword=Keyword.SWITCH, for_seat=True)
def set_wait(request: Request, on: bool) -> None:
    """Let this phase run to its deadline even if all orders are in. For players and the master."""
    game, actor = request.game, request.actor
    if actor.rank is Rank.OBSERVER:
        raise JudgeError("Only a player or the master may do that.")
    request.require(*UNDER_WAY)
    if actor.rank is Rank.PLAYER and game.rules.in_block(request.orders):
        request.orders.append(Line(request.line.number, "SET WAIT" if on else "SET NOWAIT"))
        return
    request.require_this_phase()
    if on and actor.roles and not actor.roles & game.status.alive:
        raise JudgeError("A power that is out of the game cannot hold it up.")
    actor.activity.wait = on
    request.say("WAIT is set for this phase." if on else "WAIT is cleared.")
    _note_stand_in(request, "changed WAIT")


@command("SET [NO] DRAW [powers]", Who.PLAYER, "SET DRAW", "SET NO DRAW", keyword=Keyword.SWITCH)
def set_draw(request: Request, on: bool, listed: tuple[str, ...] | None) -> None:
    """Vote for a draw. Nobody sees your vote, and it lapses with the phase. A draw includes all survivors, unless the
    game is NO DIAS: then list the powers that you would let share it."""
    game = request.game
    alive = _check_voter(request)
    wanted = frozenset(power.role for power in read_powers(listed, game.powers)) if on and listed else alive
    if wanted - alive:
        raise JudgeError(f"A draw cannot include {game.names(wanted - alive)}, having no centre.")
    if game.settings.dias and wanted != alive:
        raise JudgeError("In this game a draw includes all survivors, so write SET DRAW alone.")
    request.actor.activity.draw = wanted if on else None
    _acknowledge_vote(request, on)


@command("SET [NO] CONCEDE <powers>", Who.PLAYER, "SET CONCEDE Russia", "SET NO CONCEDE", keyword=Keyword.SWITCH)
def set_concede(request: Request, on: bool, names: tuple[str, ...] | None) -> None:
    """Vote to give the game to the largest power, which you may name with the others of its seat. Nobody sees your
    vote, and it lapses with the phase."""
    game = request.game
    named = frozenset(power.role for power in read_seats(names, game.powers)) if on and names else frozenset[Role]()
    if any(usage.name == "CONCEDE" for usage in game.rules.usage):  # a game of sides takes it as an order
        if named & request.actor.roles:
            raise JudgeError("That is your own power. To give up the game, send CONCEDE.")
        request.orders.append(Line(request.line.number, "CONCEDE" if on else "NO CONCEDE"))
        return
    _check_voter(request)
    request.actor.activity.concede = _conceded_to(game, named) if on else None
    _acknowledge_vote(request, on)


def _conceded_to(game: Game, named: Roles) -> Role:
    if not game.settings.concessions:
        raise JudgeError("This game allows no concessions.")
    if named and not named <= game.seat_of(min(named)):
        raise JudgeError("A game is conceded to one seat. To share it among several, vote with SET DRAW.")
    largest = votes.largest(game)
    if not named & largest:
        raise JudgeError(f"Name the largest power, since only it can be conceded to: {game.names(largest)}.")
    return min(named & largest)


def _check_voter(request: Request) -> Roles:
    game = request.game
    request.require(Stage.RUNNING)
    request.require_this_phase()
    if not game.rules.traits.votes:
        raise JudgeError(f"{game.rules.title} has no draws or votes. The master can TERMINATE it.")
    if not request.actor.roles & game.status.alive:
        raise JudgeError("Only survivors vote.")
    if game.rules.in_block(request.orders):
        raise JudgeError("A vote is for the current phase, so it must stand above any PHASE or IF block.")
    return votes.contenders(game)


def _acknowledge_vote(request: Request, on: bool) -> None:
    request.say("Your vote is recorded." if on else "Your vote is withdrawn.")
    if request.stands_in and request.actor.addresses:  # a vote is secret, so only its seat is told
        news = f"The master has {'entered a' if on else 'withdrawn your'} vote for you in '{request.game.name}'."
        request.mailer.tell(request.game, request.actor, "The Master Acts", wrap(news))


class _Tie(NamedTuple):
    names: tuple[str, ...]


value("tie")(_Tie)


@command("SET PREFERENCE <powers>", Who.PLAYER, "SET PREFERENCE E[FG]T", "SET PREFERENCE France, Turkey", "SET PREF *")
def set_preference(request: Request, choices: tuple[str | _Tie, ...] | None = None) -> None:
    """Before the start, say which powers you would like, best first. Brackets mark a tie, and * asks for a random
    seat. The judge then pleases the table as a whole as well as it can."""
    game, player = request.game, request.actor
    request.require(Stage.FORMING)
    if player.roles:
        raise JudgeError(f"You have already claimed {game.names(player.roles)}. RESIGN first, to join afresh.")
    player.preference = None if choices is None else _ranks(request, choices)
    ranks = [game.names(frozenset(rank)).replace(" and ", " or ") for rank in player.preference or []]
    request.say(f"Your preference is {', then '.join(ranks) or 'a random seat'}.")


def _ranks(request: Request, choices: tuple[str | _Tie, ...]) -> list[list[Role]]:
    powers = request.game.powers
    ranks: list[list[Role]] = []
    for _, run in groupby(choices, type):
        names = list(run)
        ranks += [[power.role for power in read_choices(tie.names, powers)] for tie in names if isinstance(tie, _Tie)]
        if untied := [name for name in names if isinstance(name, str)]:
            ranks += [[power.role] for power in read_choices(untied, powers)]
    if len({role for rank in ranks for role in rank}) < sum(map(len, ranks)):
        raise JudgeError("That list names a power twice.")
    return ranks


@command("SET PASSWORD <new>", Who.MEMBER, "SET PASSWORD newpw")
def set_password(request: Request, password: str) -> None:
    """Change your password for this game. Replies to the judge's earlier mails then no longer sign you on."""
    request.known_passwords.add(password)
    request.actor.password, request.actor.secret = request.passwords.hash(password), new_secret()
    request.say("The password is changed.")
    _note_stand_in(request, "set a new password")


@command("SET ADDRESS [address[, address]]", Who.MEMBER, "SET ADDRESS me@example.net", "SET ADDRESS")
def set_address(request: Request, *listed: str) -> None:
    """Say where this game's mail goes: up to three addresses, or with none the one that you write from."""
    game, actor = request.game, request.actor
    typed = listed or [request.mail.sender]
    addresses = list(dict.fromkeys(read_address(each, request.mailer.policy) for each in typed))
    if len(addresses) > MOST_ADDRESSES:
        raise JudgeError(f"A seat can have {MOST_ADDRESSES} addresses.")
    if request.became and not (listed and actor.addresses):
        raise JudgeError("Name the player's new address. For a seat that has none, use REPLACE.")
    unheard = [each for each in addresses if each not in actor.addresses and not spending.has_written(request.db, each)]
    if unheard and request.mail.vouched:  # there is no password to win the seat back with after a slip
        raise JudgeError(f"The judge has never heard from {unheard[0]}. Send it HELP from there, and then ask again.")
    masters = {address for master in game.masters for address in master.addresses}
    if actor.rank is Rank.PLAYER and masters & set(addresses) - {request.mail.sender, *actor.addresses}:
        raise JudgeError("That is the master's address.")
    news = f"The mail of {game.title_of(actor)} in '{game.name}' now goes to {join(addresses)}."
    for old in actor.addresses:
        if old not in addresses and old != request.mail.sender:
            request.mailer.send(
                request.mailer.letter(old, request.mailer.subject(game, "Address Changed"), wrap(news)), game
            )
    master_played = bool(seating.master_plays_note(game))
    for player in game.players:
        player.masters_own |= bool(masters & set(player.addresses))
    # The earliest are kept, so that a run of changes cannot push out the one that a player is known by.
    former = dict.fromkeys([*actor.former_addresses, *actor.addresses])
    actor.former_addresses = list(former)[:_MOST_FORMER_ADDRESSES]
    seating.set_addresses(game, request.mailer, actor, addresses)
    request.say(news)
    if request.mail.sender not in addresses:  # the reply's copy may be withheld, and they need a mail to answer
        request.mailer.tell(game, actor, "Your Address", wrap(news))
    _note_stand_in(request, "changed the address")
    if not master_played and (note := seating.master_plays_note(game)):
        request.announce("The Master Plays", " ".join(note.split()))


@command(
    "SET [NO] ABSENCE <date> [TO <date>]",
    Who.MEMBER,
    "SET ABSENCE Feb 3 TO Feb 10",
    "SET ABSENCE 20-30 March",
    keyword=Keyword.SWITCH,
    for_seat=True,
)
def set_absence(request: Request, on: bool, first: str, last: str | None) -> None:
    """Keep later deadlines out of these days; the current one stays. One that is longer than the game allows goes to
    the master, and absences less than a week apart count as one. NO cancels the absence that holds the date. Also
    HOLIDAY and VACATION."""
    game, actor, now = request.game, request.actor, request.mailer.now
    if actor.rank is Rank.OBSERVER:
        raise JudgeError("Only a player or the master may do that.")
    pending = [span for span in actor.absences if span.end > now]
    start, end = read_days(first, last, request.arrived, game.zone)
    if not on:
        actor.absences = [span for span in pending if span.end <= start or span.start >= end]
        if len(actor.absences) == len(pending):
            raise JudgeError("You have no absence then.")
        absences.forget_unused(game, actor, now)
        request.say("That absence is cancelled.")
        return
    if end <= now or end <= start:
        raise JudgeError("That absence would already be over.")
    if len(pending) >= MOST_ABSENCES:
        raise JudgeError(f"You have {MOST_ABSENCES} absences ahead already. Cancel one with SET NO ABSENCE.")
    dates = f"from {game.when(start)} until {game.when(end)}"
    if request.member.rank is not Rank.MASTER and (why := absences.take(game, actor, Span(start, end), now)):
        asking = f"{game.title_of(actor)} asks to be away {dates}. To grant it, BECOME that power and SET ABSENCE."
        request.mailer.tell_masters(game, "Absence Requested", wrap(asking))
        request.say(f"{why}, so it has gone to the master.")
        return
    actor.absences = [*pending, Span(start, end)]
    request.say(f"No later deadline will fall {dates}. The current one is not moved.")
    if request.member.rank is not Rank.MASTER:
        request.mailer.tell_masters(game, "Absence", wrap(f"{game.title_of(actor)} is away {dates}."))
    _note_stand_in(request, "granted an absence")


@command("SET [NO] MAPS", Who.MEMBER, "SET NO MAPS", keyword=Keyword.SWITCH)
def set_maps(request: Request, on: bool) -> None:
    """Whether your mails have maps of your own units and orders. Results always have the whole map."""
    request.member.maps = on
    request.say(f"Your mails will {'' if on else 'not '}have maps of your own units and orders.")


@command("SET [NO] BROADCAST", Who.MEMBER, "SET NO BROADCAST", keyword=Keyword.SWITCH)
def set_broadcast(request: Request, on: bool) -> None:
    """For an observer or the master: whether to receive the players' broadcasts."""
    if request.actor.rank is Rank.PLAYER:
        raise JudgeError("Players always receive broadcasts.")
    request.actor.broadcasts = on
    request.say(f"You will {'' if on else 'not '}receive broadcasts.")


@command("TRY", Who.MEMBER, "TRY\nA Par-Bur\nA Mun-Bur\nENDTRY", everyday=True, ends_at="END_TRY", for_seat=True)
def trial(request: Request, first: str | None) -> None:
    """See what would happen. The lines down to ENDTRY are orders for any powers; the other units hold, whatever is on
    file for them. Nothing is changed."""
    game, roles = request.game, request.actor.roles
    opening = [Line(request.line.number, first)] if first else []
    if opening and game.started:
        alone = game.rules.preview(game.state, roles, opening)
        if alone is None or all(verdict.outcome is Outcome.PROSE for verdict in alone.verdicts):
            raise NotACommand
    lines, _ = request.take_text("END_TRY")
    request.require(*UNDER_WAY)
    step = game.rules.preview(
        game.state, roles, [line for line in [*opening, *map(request.unstruck, lines)] if line.text.strip()]
    )
    if step is None:
        raise JudgeError(f"{game.rules.title} has no TRY, so the lines below it were not read.")
    ordered = request.ordered
    filing.report(request, step.verdicts)
    request.ordered = ordered
    request.show("This is a trial. None of its orders were filed.", *(notice.text for notice in step.notices))
    scene = next((notice.scene for notice in step.notices if notice.scene is not None), None)
    if request.member.maps:
        request.attach_map(game, scene, optional=True)


@command("", Who.ANYONE, everyday=True)
def ok(request: Request) -> None:
    """Confirm the orders that a rollback has put on file again. At any other time it is talk."""
    seat = request.seat if request.entered else None
    if not seat or not seat.activity.doubtful or seat.activity.ordered or seat in request.game.missing():
        raise NotACommand
    request.require_this_phase()
    request.filed = True
    request.say("Your orders stand as they are on file.")


@command("RESIGN", Who.MEMBER, "RESIGN", everyday=True)
def resign(request: Request) -> None:
    """Leave the game; a seat opens to takeover, and its orders stay on file. It must stand alone on its line, and the
    rest of the mail is not read. Also WITHDRAW. The master can undo it with REINSTATE."""
    request.require_bare_line("RESIGN")
    request.require_one_role()
    leave_game(request)


def leave_game(request: Request) -> None:
    game, leaver = request.game, request.actor
    if game.masters == [leaver]:
        raise JudgeError("A game needs a master. PROMOTE an observer first, or TERMINATE the game.")
    filing.flush(request)
    request.unread.clear()
    seating.unseat(game, request.mailer, leaver)
    request.became = None
    request.say(f"{game.title_of(leaver)} has left '{game.name}'.")
    if leaver.rank is Rank.PLAYER and game.stage is Stage.FORMING:
        seating.tell_masters_of(game, request.mailer, leaver, "left")
    if leaver.roles and game.stage in UNDER_WAY:
        request.mailer.announce(game, listing.takeover_notice(game, [leaver], "is open: its player has resigned"))
