"""Going through a mail line by line."""

import re

from judge.core.errors import JudgeError
from judge.core.play import Line, Notice
from judge.core.words import paragraphs
from judge.host import clerks, filing, seating, timing, tokens, turns, votes
from judge.host.commands import COMMANDS
from judge.host.commands.entry import fail_to_enter
from judge.host.commands.parse import ENTRIES, Call, parse, tidy
from judge.host.commands.table import Command, Keyword, NotACommand, Who
from judge.host.game import Rank, Stage
from judge.host.visit import Visit
from judge.store import games

MOST_COMMANDS = 100
_WAIT_AFTER_ORDERS = re.compile(r"[;,] ?(?=set ?(no ?)?wait\.?$)", re.IGNORECASE)
_BURIED_SETTING = re.compile(r"\bset ?(no ?)?(wait|draw|concede)\b", re.IGNORECASE)


def read(visit: Visit) -> None:
    _enter_by_token(visit)
    while visit.unread:
        visit.line = line = visit.unread.popleft()
        text = tidy(line.text)
        if not text or text.startswith("//"):
            continue
        if clerks.opens_block(visit, text):
            clerks.take_block(visit)
        elif calls := parse(text):
            _obey(visit, calls, text)
        elif setting := _WAIT_AFTER_ORDERS.search(text):
            visit.orders.append(Line(line.number, text[: setting.start()]))
            visit.unread.appendleft(Line(line.number, text[setting.end() :]))
        else:
            if _BURIED_SETTING.search(text):  # as in "I will never set draw"
                visit.refuse(line, "SET was not obeyed here. If you mean it, give it a line of its own.")
            visit.orders.append(line)
    if visit.entered:
        _finish(visit)
    else:
        filing.flush(visit)


def _enter_by_token(visit: Visit) -> None:
    token = tokens.latest(visit.mail.references)
    name = token and games.game_of_seat(visit.db, token.member)
    game = visit.find_game(name) if name else None
    if token and game:
        for member in game.members_at(visit.mail.sender):
            if token.is_for(member):
                visit.enter(game, member, by_token=True)


def _obey(visit: Visit, calls: list[Call], text: str) -> None:
    line = visit.line
    for call in calls:
        visit.commands += 1
        if visit.commands > MOST_COMMANDS:
            visit.refuse(line, f"A mail may hold {MOST_COMMANDS} commands. This line and all after it were not read.")
            visit.flagged = True
            visit.unread.clear()
            return
        try:
            _run(visit, COMMANDS[call.name], call, text)
        except NotACommand:
            visit.commands -= 1
            visit.orders.append(line)
        except JudgeError as error:
            visit.refuse(line, str(error))


def _run(visit: Visit, command: Command, call: Call, text: str) -> None:
    refusal = _why_not(visit, command.who)
    if command.everyday and (call.arguments is None or (refusal and len(text.split()) > 3)):
        raise NotACommand
    if refusal:
        raise JudgeError(refusal)
    if call.arguments is None:
        misfit = JudgeError(f"That does not fit the command. Write: {command.usage or call.keyword.upper()}")
        raise fail_to_enter(visit, misfit, text.split()[1:]) if call.name in ENTRIES else misfit
    if command.who is Who.MASTER or (visit.entered and visit.actor.rank is Rank.MASTER):
        filing.flush(visit)  # the master's lines take effect in the order written
    if command.who is Who.MASTER and not call.name.startswith("set_"):
        _announce_settings(visit)
    keyword = call.keyword.lower()
    match command.keyword:
        case Keyword.SWITCH:
            command.run(visit, not re.match("(press )?no", keyword), *call.arguments)
        case Keyword.KEPT:
            command.run(visit, keyword, *call.arguments)
        case Keyword.DROPPED:
            command.run(visit, *call.arguments)


def _why_not(visit: Visit, who: Who) -> str:
    if who is Who.ANYONE:
        return ""
    if not visit.entered:
        return "This command needs a sign-on above it."
    if who is Who.MASTER:
        return "" if visit.member.rank is Rank.MASTER else "Only the master may do that."
    if visit.became and not visit.sees_all:
        return "A master who also plays may send only orders for another seat."
    return "Only a player may do that." if who is Who.PLAYER and visit.actor.rank is not Rank.PLAYER else ""


def _announce_settings(visit: Visit) -> None:
    if visit.changed_settings:
        text = paragraphs(f"The master has changed '{visit.game.name}':", "\n".join(visit.changed_settings))
        visit.post.announce(visit.game, Notice("Settings Changed", text), but=visit.member)
        visit.changed_settings.clear()


def _finish(visit: Visit) -> None:
    game, member = visit.game, visit.member
    if member.rank is Rank.MASTER:
        filing.flush(visit)
        _announce_settings(visit)
    # Only now, so that the last player's preferences count; but before that player's orders.
    full = game.stage is Stage.FORMING and not seating.places_left(game)
    if full and game.settings.auto_start and not game.rules.traits.open_table:
        turns.begin(game, visit.post)
        visit.say("The last seat is taken, and the game has started.")
    filing.flush(visit)
    if member.rank is Rank.PLAYER and member in game.members and game.stage is not Stage.FORMING:
        _mark_present(visit)
    # Here and not where a vote is cast, because a change of seats or of the position can complete one too.
    if game.stage is Stage.RUNNING and (winners := votes.agreed_winners(game)):
        turns.end_by_vote(game, visit.post, winners)


def _mark_present(visit: Visit) -> None:
    game, player = visit.game, visit.member
    wrote = any(line.text.strip() for line in visit.mail.lines)
    if visit.flagged or (wrote and not visit.stale):
        player.doings.doubtful = visit.flagged
    if player.open and game.stage is not Stage.OVER:
        player.open, player.misses = False, 0
        timing.wait_again(game, visit.post.now)
        visit.announce(f"Seat Kept: {game.letters(player.roles)}", f"The player of {game.names(player.roles)} is back.")
