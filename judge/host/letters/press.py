"""Press as a letter: whose name it comes under, and in which thread."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from judge.core.document import Document
from judge.core.play import Power
from judge.core.words import join
from judge.host.game import Member, Rank
from judge.host.letters import listing
from judge.host.requests.request import Request
from judge.host.seats.powers import THE_MASTER, THE_OBSERVERS
from judge.store.outbox import Priority

_MOST_NAMED = 4  # in a subject; more go by their letters


def _is_masked(request: Request) -> bool:
    return listing.is_masked(request.game) and request.actor.rank is not Rank.MASTER


def byline(request: Request, signed: bool) -> str:
    """Who the press is from, as njudge words it."""
    title = request.game.title_of(request.actor)
    if not signed:
        return ""
    return f" from {title}" if _is_masked(request) else f" from {request.member.addresses[0]} as {title}"


def subject(request: Request, to: Sequence[Power], signed: bool) -> str:
    """The same whichever correspondent writes, since Gmail threads by it. Grey press names only its readers."""
    game, sender = request.game, request.actor
    roles = {power.role for power in to}
    if signed:
        roles |= sender.roles or {(THE_MASTER if sender.rank is Rank.MASTER else THE_OBSERVERS).role}
        roles |= {role for player in game.players if player.roles & roles for role in player.roles}
    powers = [power for power in (*game.rules.powers, THE_MASTER, THE_OBSERVERS) if power.role in roles]
    names = join(each.name for each in powers) if len(powers) <= _MOST_NAMED else "".join(p.letter for p in powers)
    return f"Press: {names}" if signed else f"Grey press to {names}"


def send(request: Request, reader: Member, address: str, topic: str, body: Document, *, signed: bool) -> None:
    game, mailer, sender = request.game, request.mailer, request.actor
    title = game.title_of(sender)
    author = f"{title} ({sender.name})" if sender.name and not _is_masked(request) else title
    letter = mailer.for_seat(mailer.letter(address, mailer.subject(game, topic), body), game, reader)
    # The thread is made from the subject alone, so it tells no more than the subject does.
    games_thread, *references = letter.references
    thread = f"<{sha256(f'{games_thread}{topic}'.encode()).hexdigest()[:24]}@{mailer.policy.domain}>"
    letter = replace(letter, author=author if signed else "Grey press", references=(thread, *references))
    mailer.send(letter, game, priority=Priority.PRESS)
