"""Going through a mail line by line."""

import re

from judge.core.errors import JudgeError
from judge.core.play import Line, Notice
from judge.core.words import paragraphs
from judge.host import turns, votes
from judge.host.clock import timing
from judge.host.commands import COMMANDS
from judge.host.commands.entry import fail_to_enter
from judge.host.commands.parse import ENTRIES, Call, parse, tidy
from judge.host.commands.table import Command, Keyword, NotACommand, Who
from judge.host.game import Rank, Stage
from judge.host.requests import filing, pasted_orders
from judge.host.requests.request import Request
from judge.host.seats import seating, tokens
from judge.store import games

MOST_COMMANDS = 100
_WAIT_AFTER_ORDERS = re.compile(r"[;,] ?(?=set ?(no ?)?wait\.?$)", re.IGNORECASE)
_BURIED_SETTING = re.compile(r"\bset ?(no ?)?(wait|draw|concede)\b", re.IGNORECASE)


def read(request: Request) -> None:
    _enter_by_token(request)
    while request.unread:
        request.line = line = request.unread.popleft()
        text = tidy(line.text)
        if not text or text.startswith("//"):
            continue
        if pasted_orders.opens_block(request, text):
            pasted_orders.take_block(request)
        elif calls := parse(text):
            _obey(request, calls, text)
        elif setting := _WAIT_AFTER_ORDERS.search(text):
            request.orders.append(Line(line.number, text[: setting.start()]))
            request.unread.appendleft(Line(line.number, text[setting.end() :]))
        else:
            if _BURIED_SETTING.search(text):  # as in "I will never set draw"
                request.refuse(line, "SET was not obeyed here. If you mean it, give it a line of its own.")
            request.orders.append(line)
    if request.entered:
        _finish(request)
    else:
        filing.flush(request)


def _enter_by_token(request: Request) -> None:
    token = tokens.latest(request.mail.references)
    name = token and games.game_of_seat(request.db, token.member)
    game = request.find_game(name) if name else None
    if token and game:
        for member in game.members_at(request.mail.sender):
            if token.is_for(member):
                request.enter(game, member, by_token=True)


def _obey(request: Request, calls: list[Call], text: str) -> None:
    line = request.line
    for call in calls:
        request.commands += 1
        if request.commands > MOST_COMMANDS:
            request.refuse(line, f"A mail may hold {MOST_COMMANDS} commands. This line and all after it were not read.")
            request.flagged = True
            request.unread.clear()
            return
        try:
            _run(request, COMMANDS[call.name], call, text)
        except NotACommand:
            request.commands -= 1
            request.orders.append(line)
        except JudgeError as error:
            request.refuse(line, str(error))


def _run(request: Request, command: Command, call: Call, text: str) -> None:
    refusal = _why_not(request, command.who)
    if command.everyday and (call.arguments is None or (refusal and len(text.split()) > 3)):
        raise NotACommand
    if refusal:
        raise JudgeError(refusal)
    if call.arguments is None:
        misfit = JudgeError(f"That does not fit the command. Write: {command.usage or call.keyword.upper()}")
        raise fail_to_enter(request, misfit, text.split()[1:]) if call.name in ENTRIES else misfit
    if command.who is Who.MASTER or (request.entered and request.actor.rank is Rank.MASTER):
        filing.flush(request)  # the master's lines take effect in the order written
    if command.who is Who.MASTER and not call.name.startswith("set_"):
        _announce_settings(request)
    keyword = call.keyword.lower()
    match command.keyword:
        case Keyword.SWITCH:
            command.run(request, not re.match("(press )?no", keyword), *call.arguments)
        case Keyword.KEPT:
            command.run(request, keyword, *call.arguments)
        case Keyword.DROPPED:
            command.run(request, *call.arguments)


def _why_not(request: Request, who: Who) -> str:
    if who is Who.ANYONE:
        return ""
    if not request.entered:
        return "This command needs a sign-on above it."
    if who is Who.MASTER:
        return "" if request.member.rank is Rank.MASTER else "Only the master may do that."
    if request.became and not request.sees_all:
        return "A master who also plays may send only orders for another seat."
    return "Only a player may do that." if who is Who.PLAYER and request.actor.rank is not Rank.PLAYER else ""


def _announce_settings(request: Request) -> None:
    if request.changed_settings:
        text = paragraphs(f"The master has changed '{request.game.name}':", "\n".join(request.changed_settings))
        request.mailer.announce(request.game, Notice("Settings Changed", text), but=request.member)
        request.changed_settings.clear()


def _finish(request: Request) -> None:
    game, member = request.game, request.member
    if member.rank is Rank.MASTER:
        filing.flush(request)
        _announce_settings(request)
    # Only now, so that the last player's preferences count; but before that player's orders.
    full = game.stage is Stage.FORMING and not seating.places_left(game)
    if full and game.settings.auto_start and not game.rules.traits.open_table:
        turns.begin(game, request.mailer)
        request.say("The last seat is taken, and the game has started.")
    filing.flush(request)
    if member.rank is Rank.PLAYER and member in game.members and game.stage is not Stage.FORMING:
        _mark_present(request)
    # Here and not where a vote is cast, because a change of seats or of the position can complete one too.
    if game.stage is Stage.RUNNING and (winners := votes.agreed_winners(game)):
        turns.end_by_vote(game, request.mailer, winners)


def _mark_present(request: Request) -> None:
    game, player = request.game, request.member
    wrote = any(line.text.strip() for line in request.mail.lines)
    if request.flagged or (wrote and not request.stale):
        player.activity.doubtful = request.flagged
    if player.open and game.stage is not Stage.OVER:
        player.open, player.misses = False, 0
        timing.wait_again(game, request.mailer.now)
        request.announce(
            f"Seat Kept: {game.letters(player.roles)}", f"The player of {game.names(player.roles)} is back."
        )
