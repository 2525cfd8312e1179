"""Going through a mail line by line: commands are run, and the other lines are gathered for the game's rules."""

from collections.abc import Callable
from functools import partial

from judge.core.errors import JudgeError
from judge.core.lines import unwrap, without_struck
from judge.core.play import Line, Notice
from judge.core.words import paragraphs
from judge.host import endings, turns, votes
from judge.host.clock import timing
from judge.host.commands import COMMANDS
from judge.host.commands.entry import ENTRIES, fail_to_enter
from judge.host.commands.parse import Call, parse
from judge.host.commands.table import Command, Keyword, NotACommand, Who
from judge.host.game import Member, Rank, Stage
from judge.host.press import replies
from judge.host.requests import attempts, filing, guests, keyed_orders, pasted_orders, receipting, vouched
from judge.host.requests.budget import Budget, OverBudget
from judge.host.requests.request import ONLY_ORDERS, UNCONFIRMED, Request
from judge.host.seats import passwords, seating, tokens
from judge.store import games

MOST_COMMANDS = 100
_STEERING = ENTRIES | {"become", "signoff"}


def read(request: Request, budget: Budget) -> None:
    _enter_by_token(request)
    keys = keyed_orders.take_keys(request)
    if not keys:
        replies.take(request, budget)
    request.struck = _struck_lines(request)
    while request.unread:
        request.line = request.unread.popleft()
        line = request.unstruck(request.line)
        if not line.text.strip():
            continue
        if request.line in keys:
            keyed_orders.enter(request, keys[request.line])
        elif not request.by_key and pasted_orders.opens_block(request, line.text):
            if _file(request, budget):
                _charge_orders(request, budget, request.line, partial(pasted_orders.take_block, request))
        elif (calls := vouched.calls_in(request, line.text)) and _is_free_text(request, line, calls[0]):
            request.orders.append(line)
        elif not calls or not _obey(request, budget, calls):
            attempts.take_other(request, line)
    count_wrong_guesses(request)
    if request.entered:
        _finish(request, budget)
        budget.note_withheld()
    else:
        attempts.name_unsigned(request)
        filing.flush(request)


def count_wrong_guesses(request: Request) -> None:
    for name in dict.fromkeys(request.wrong_guesses):
        passwords.note_guess(request.db, name, request.mail.sender, request.arrived)


def _enter_by_token(request: Request) -> None:
    token = tokens.latest(request.mail.references)
    if token and request.mail.forged:
        request.say(f"{UNCONFIRMED} So it counts for your seat only below a sign-on with your password.")
        return
    if request.mail.vouched and not token:
        vouched.enter_only_game(request)
    name = token and games.game_of_seat(request.db, token.member)
    game = request.find_game(name) if name else None
    if token and game:
        for member in (*game.members_at(request.mail.sender), *game.past_players_at(request.mail.sender)):
            if token.is_for(member):
                request.enter(game, member, by_token=True)
        guests.take(request, game, token)


def _struck_lines(request: Request) -> dict[Line, Line]:
    """What is left of each line that has struck text. Passwords and press keep every character, and strike nothing."""
    lines = list(request.unread)
    if without_struck(lines) == lines:
        return {}
    masked = [Line(n, "kept" if any(map(_is_verbatim, parse(text))) else text) for n, text in lines]
    return {line: left for line, was, left in zip(lines, masked, without_struck(masked), strict=True) if left != was}


def _is_verbatim(call: Call) -> bool:
    return bool(call.secrets or (call.name == "press" and call.arguments and call.arguments[-1]))


def _is_free_text(request: Request, line: Line, call: Call) -> bool:
    """Such as "Press on, cried the king" in a battle report. A sign-on, and press that is well formed, never is."""
    words = line.text.split()
    is_sentence = len(words) > 3 and words[0].istitle() and ":" not in line.text
    is_plain = call.arguments is None or COMMANDS[call.name].everyday or call.name == "game_setting"
    in_text = is_sentence and is_plain and request.entered and request.game.rules.in_text(request.orders)
    return bool(in_text) and not request.names_game(words[1])


def _obey(request: Request, budget: Budget, calls: list[Call]) -> bool:
    """Run a line's commands, all or none. False if the line turns out to be no command."""
    line = request.line
    request.commands += len(calls)
    if request.commands > MOST_COMMANDS:
        request.refuse(line, f"A mail may hold {MOST_COMMANDS} commands. This line and all after it were not read.")
        request.flagged = True
        request.unread.clear()
        return True
    try:
        for call in calls:
            _check(request, COMMANDS[call.name], call)
        if _catch_up(request, budget, calls[0]):
            _run_line(request, budget, calls)
    except NotACommand:
        request.commands -= len(calls)
        return False
    except JudgeError as error:
        request.refuse_command(line, f"{error}{' Nothing on this line was done.' * (len(calls) > 1)}")
    return True


def _run_line(request: Request, budget: Budget, calls: list[Call]) -> None:
    command, unread = COMMANDS[calls[0].name], request.unread.copy() if COMMANDS[calls[0].name].ends_at else None

    def run() -> None:
        for call in calls:
            _run(request, COMMANDS[call.name], call)

    try:
        budget.charge(run, command.name, for_orders=command.name in _STEERING)
    except OverBudget as error:
        if command.name in _STEERING:
            raise fail_to_enter(request, error) from error
        request.unread = request.unread if unread is None else unread  # it may have been stopped inside its text
        raise JudgeError(f"{error}{request.skip_text(command.ends_at)}") from error


def _file(request: Request, budget: Budget) -> bool:
    """Give the rules the lines gathered so far. A master's are charged like commands: False if they were refused."""
    if request.orders and request.member.rank is Rank.MASTER:
        own = bool(request.own_seat) and not request.stands_in
        return _charge_orders(request, budget, request.orders[0], partial(filing.flush, request), own=own)
    filing.flush(request)
    return True


def _charge_orders(
    request: Request, budget: Budget, first: Line, work: Callable[[], None], *, own: bool = False
) -> bool:
    try:
        budget.charge(work, for_orders=own)
    except OverBudget as error:
        request.orders = []
        request.unread.clear()
        request.refuse_command(first, f"{error} These lines were not filed, and the rest of your mail was not read.")
        return False
    return True


def _check(request: Request, command: Command, call: Call) -> None:
    """Raise unless the sender may use the command, and the line fits it."""
    refusal, words = _why_not(request, command), unwrap(request.line.text).split()
    if not refusal and call.arguments is not None:
        return
    if not attempts.is_attempt(request, command, call, words, allowed=not refusal):
        raise NotACommand
    why = refusal or call.fault or attempts.misfit(command, call, vouched=request.mail.vouched)
    if command.name in ENTRIES:
        raise fail_to_enter(request, JudgeError(why), [word for word in words[1:6] if not request.names_game(word)])
    raise JudgeError(why + request.skip_text(command.ends_at))


def _why_not(request: Request, command: Command) -> str:
    who = command.who
    if request.by_key and command.name not in ("signon", "signoff"):
        return "An order key only files orders. For anything else, reply to one of the judge's mails."
    has_left = request.entered and request.member not in request.game.members
    if has_left and command.name not in ("eog", "signon", "signoff"):
        return "You have left this game, and can only send it an EOG statement."
    if who is Who.ANYONE:
        return ""
    if not request.entered:
        return "This command needs a sign-on above it."
    if who is Who.MASTER:
        return "" if request.member.rank is Rank.MASTER else request.only_the_master()
    if request.only_orders:
        return ONLY_ORDERS
    is_player = request.actor.rank is Rank.PLAYER or request.own_seat
    return "Only a player may do that." if who is Who.PLAYER and not is_player else ""


def _catch_up(request: Request, budget: Budget, call: Call) -> bool:
    """The master's lines take effect in the order written. False if those above this one were refused."""
    if not request.entered:
        return True
    masters = COMMANDS[call.name].who is Who.MASTER
    flushes = masters or (request.actor.rank is Rank.MASTER and not request.own_seat)  # a seat's orders make one list
    if flushes and not _file(request, budget):
        return False
    if masters and call.name != "become":
        filing.announce_entered(request)
    if masters and not call.name.startswith("set_"):
        _announce_settings(request)
    return True


def _run(request: Request, command: Command, call: Call) -> None:
    told = {Keyword.DROPPED: (), Keyword.KEPT: (call.keyword,), Keyword.SWITCH: (call.is_on,)}[command.keyword]
    for_seat = command.who is Who.PLAYER or (command.for_seat and request.either_role)
    seat = request.own_seat if request.entered and for_seat and not request.became else None
    request.became = seat or request.became
    command.run(request, *told, *(call.arguments or ()))
    request.became = None if seat else request.became


def _announce_settings(request: Request) -> None:
    if request.changed_settings:
        text = paragraphs(f"The master has changed '{request.game.name}':", "\n".join(request.changed_settings))
        comment = request.game.settings.comment.split()
        mailer = request.mailer.quoting if comment and comment[0] in text else request.mailer
        mailer.announce(request.game, Notice("Settings Changed", text), but=request.member)
        request.changed_settings.clear()


def _finish(request: Request, budget: Budget) -> None:
    game, member = request.game, request.member
    if member.rank is Rank.MASTER:
        _file(request, budget)
        _announce_settings(request)
    filing.announce_entered(request)
    # Only now, so that the last player's preferences count; but before that player's orders.
    full = game.stage is Stage.FORMING and not seating.places_left(game)
    if full and game.settings.auto_start and not game.rules.traits.open_table:
        turns.begin(game, request.mailer)
        request.say("The last seat is taken, and the game has started.")
    filing.flush(request)
    if (seat := request.seat) and game.started:
        receipting.note_mail(request, seat)
        _mark_present(request, seat)
    # Here and not where a vote is cast, because a change of seats or of the position can complete one too.
    if game.stage is Stage.RUNNING and (winners := votes.agreed_winners(game)):
        endings.end(game, request.mailer, endings.by_vote(game, winners))


def _mark_present(request: Request, player: Member) -> None:
    game = request.game
    signed_on = not request.by_token and player is request.member
    if request.flagged or ((request.filed or signed_on) and not request.stale):
        player.activity.doubtful = request.flagged
    if not player.open or game.stage is Stage.OVER:
        return
    if game.times.abandoned and game.times.reprieved and player in game.missing():
        request.say("Your seat stays open to takeover until your orders are complete.")
    else:
        player.open, player.misses = False, 0
        timing.wait_again(game, request.mailer.now)
        request.announce(
            f"Seat Kept: {game.short_names(player.roles)}", f"The player of {game.names(player.roles)} is back."
        )
