"""Sending press: who may, who gets it, whose name it comes under, and in which thread."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from judge.core.document import Document, Paragraph, Quotation, Tone
from judge.core.errors import JudgeError
from judge.core.play import Notice, Power, Roles
from judge.core.words import join, paragraphs
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters import listing
from judge.host.letters.mailer import copies
from judge.host.requests.request import Request
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS
from judge.store import press as log
from judge.store.history import Kind
from judge.store.outbox import Priority
from judge.store.press import Conversation

_MOST_NAMED = 4  # in a subject; more go by their letters
_HOW = (
    Paragraph("Reply answers everyone who shares this press. Send your orders in reply to the results.", Tone.QUIET),
)


class Header(NamedTuple):
    to: list[Power] | None  # None: everyone
    colour: str | None
    unnamed: Sequence[int] = ()  # members who get it too, as the writer of grey press gets its answers


def is_masked(request: Request) -> bool:
    return listing.is_masked(request.game) and request.actor.rank is not Rank.MASTER


def _byline(request: Request, signed: bool) -> str:
    """Who the press is from, as njudge words it."""
    title = request.game.title_of(request.actor)
    if not signed:
        return ""
    return f" from {title}" if is_masked(request) else f" from {request.member.addresses[0]} as {title}"


def _subject(request: Request, to: Sequence[Power], signed: bool) -> str:
    """The same whichever correspondent writes, since Gmail threads by it. Grey press names only its readers."""
    game, sender = request.game, request.actor
    roles = {power.role for power in to}
    if signed:
        roles |= roles_of(sender)
        roles |= {role for player in game.players if player.roles & roles for role in player.roles}
    powers = [power for power in (*game.rules.powers, THE_MASTER, THE_OBSERVERS) if power.role in roles]
    names = join(each.name for each in powers) if len(powers) <= _MOST_NAMED else "".join(p.letter for p in powers)
    return f"Press: {names}" if signed else f"Grey press to {names}"


def check_allowed(game: Game, sender: Member, header: Header) -> bool:
    """Raise unless the game allows this press. Returns whether it is signed."""
    settings = game.settings
    if sender.rank is Rank.MASTER or (header.to == [THE_MASTER] and not header.unnamed):
        return True
    if not sender.press:
        raise JudgeError("A monitor sends no press.")
    if sender.rank is Rank.OBSERVER and not settings.observer_press:
        raise JudgeError("In this game observers may write only to the master.")
    colours = settings.colours or (["white"] if game.stage is Stage.OVER else [])
    if not colours:
        raise JudgeError("This game allows no press, except to the master.")
    if header.to is not None and not settings.partial and game.stage is not Stage.OVER:
        raise JudgeError("This game allows only broadcasts, and press to the master.")
    if header.colour and header.colour not in colours:
        raise JudgeError(f"This game allows only {colours[0]} press.")
    return (header.colour or colours[0]) == "white"


def send(request: Request, header: Header, text: str, *, signed: bool) -> str:
    """Send press that `check_allowed` has passed. Returns the key of its conversation."""
    sender = request.actor
    if header.to is None:
        conversation = Conversation(None, (), grey=not signed)
    elif signed and not header.unnamed:
        conversation = Conversation(sorted({power.role for power in header.to} | roles_of(sender)), (), grey=False)
    else:
        conversation = Conversation([power.role for power in header.to], header.unnamed or (sender.id,), grey=True)
    key = log.add_conversation(request.db, request.game.name, conversation)
    if header.to is None:
        _broadcast(request, text, signed, key)
    else:
        _send_partial(request, header.to, header.unnamed, text, signed, key)
    request.answer.press_sent += 1
    return key


def _broadcast(request: Request, text: str, signed: bool, key: str) -> None:
    game, sender = request.game, request.actor
    letter = f" from {game.letters(sender.roles) or game.title_of(sender)[0]}" if signed else ""
    heading = f"Broadcast message{_byline(request, signed)} in '{game.name}':"
    notice = Notice(f"Broadcast{letter}", paragraphs(heading, text))
    request.mailer.publish(game, notice, Kind.BROADCAST)
    for copy in copies([member for member in game.members if member.broadcasts and member.press]):
        if request.member not in (copy.reader, copy.seat):
            body = (Paragraph(heading), Quotation(text))
            _send_letter(request, copy.reader, copy.address, notice.subject, body, signed, key)
    request.say(f"Your {'' if signed else 'grey '}broadcast went to everyone.")


def _send_partial(request: Request, to: list[Power], unnamed: Sequence[int], text: str, signed: bool, key: str) -> None:
    game = request.game
    addressed = [member for member in game.members if member.press and (is_among(member, to) or member.id in unnamed)]
    readers = _with_masters(game, addressed, must_arrive=not unnamed)
    names = recipients(to, unnamed)

    def heading(signed: bool) -> str:
        return f"Message{_byline(request, signed)} to {names} in '{game.name}':"

    # Whatever observers get is public, so it is in the game's record.
    if THE_OBSERVERS in to:
        notice = Notice(_subject(request, to, signed), paragraphs(heading(signed), text))
        request.mailer.record(game, notice, Kind.BROADCAST)
        request.say(
            "Observers get this press, so anyone can read it in HISTORY. To keep it from them, leave out O too."
        )
    for reader in (reader for reader in readers if reader is not request.member):
        named = signed or (reader.rank is Rank.MASTER and not game.plays(*reader.addresses))
        subject, body = _subject(request, to, named), (Paragraph(heading(named)), Quotation(text))
        if reader.forum_name:
            request.mailer.tell(game, reader, subject, body, priority=Priority.PRESS)
        answerable = reader in addressed
        for address in () if reader.forum_name else reader.addresses:
            _send_letter(request, reader, address, subject, body + _HOW * answerable, named, key * answerable)
        log.add(request.db, game.name, log.Entry(reader.id, game.label, heading(named), text))
    sent = f"Your {'' if signed else 'grey '}press went to {names}"
    writer = request.member if request.stands_in else request.actor
    log.add(request.db, game.name, log.Entry(writer.id, game.label, f"{sent}:", text))
    request.say(f"{sent}.")


def _with_masters(game: Game, readers: list[Member], *, must_arrive: bool) -> list[Member]:
    if any(reader.forum_name for reader in readers) and any(game.plays(*clerk.addresses) for clerk in game.clerks):
        raise JudgeError("Press to a forum name would pass through another player's hands. Write on the forum instead.")
    if must_arrive and not any(reader.addresses or reader.forum_name for reader in readers):
        raise JudgeError("Nobody holds that seat, so the press was not sent.")
    masters = game.masters if game.settings.master_reads_press else []
    return readers + [master for master in masters if master not in readers and not game.plays(*master.addresses)]


def recipients(to: Sequence[Power] | None, unnamed: Sequence[int]) -> str:
    if to is None:
        return "everyone"
    return join([*(power.name for power in to), *["the writer of the grey press"] * bool(unnamed)])


def roles_of(member: Member) -> Roles:
    """By which press is addressed to a member."""
    return member.roles or frozenset({(THE_MASTER if member.rank is Rank.MASTER else THE_OBSERVERS).role})


def is_among(member: Member, to: Sequence[Power]) -> bool:
    return bool(member.roles or member.rank is not Rank.PLAYER) and any(power.role in roles_of(member) for power in to)


def _send_letter(
    request: Request, reader: Member, address: str, topic: str, body: Document, signed: bool, key: str
) -> None:
    game, mailer, sender = request.game, request.mailer, request.actor
    title = game.title_of(sender)
    author = f"{title} ({sender.name})" if sender.name and not is_masked(request) else title
    letter = mailer.for_seat(mailer.letter(address, mailer.subject(game, topic), body), game, reader, key)
    # The thread is made from the subject alone, so it tells no more than the subject does.
    games_thread, *references = letter.references
    thread = f"<{sha256(f'{games_thread}{topic}'.encode()).hexdigest()[:24]}@{mailer.policy.domain}>"
    letter = replace(letter, author=author if signed else "Grey press", references=(thread, *references))
    mailer.send(letter, game, priority=Priority.PRESS)
