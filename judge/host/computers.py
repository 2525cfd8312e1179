"""The seats that the judge plays itself.

A simple player orders as soon as it is awaited. A strong one takes too long for a transaction, so its seat is left
waiting, and the stored game shows that. Whoever finds it so takes a `Task`, has it answered elsewhere, and files the
answer. Nothing else is stored, so after a crash the task is simply found again.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from judge.core import cpu
from judge.core.play import Level, numbered
from judge.core.thinking import Question
from judge.host.game import Game, Member, Stage
from judge.host.letters.mailer import Mailer
from judge.store import mail_reading
from judge.store.editions import Editions


class Task(NamedTuple):
    game: str
    situation: tuple[int, str, str]  # an answer is good only while this stays the same
    question: Question


@cpu.excused
def play_dummies(game: Game, mailer: Mailer) -> None:
    """Order for the computer seats that need no time to think."""
    if game.stage is not Stage.RUNNING:
        return
    thinking = game.thinking()
    # After a restore the next mail follows at once, and must find the game where it found it the first time.
    replaying = thinking and mail_reading.replay_until(mailer.db)
    for seat in game.missing():
        if seat.dummy and (replaying or seat not in thinking):
            _play(game, mailer, seat, seat.level)


def order_now(game: Game, mailer: Mailer) -> None:
    """The phase cannot wait, so the simple player stands in for any that is still thinking.

    In a practice game the strong one goes on playing: there, every phase that the person sits out ends in this way.
    """
    for seat in game.missing():
        if seat.dummy:
            _play(game, mailer, seat, seat.level if game.settings.practice else Level.SIMPLE)


def task(game: Game, editions: Editions) -> Task | None:
    seats = [(sorted(seat.roles), _seed(game, seat)) for seat in game.thinking()]
    if not seats:
        return None
    return Task(
        game.name, _situation(game), Question(*editions.stored(game.edition), game.rules.dump(game.state), seats)
    )


def file_answer(game: Game, mailer: Mailer, task: Task, answer: Sequence[Sequence[str]] | None) -> bool:
    """False if the game has moved on meanwhile. With no answer, the simple player stands in."""
    if task.situation != _situation(game):
        return False
    asked = task.question.seats
    seats = [(seat, key) for seat in game.thinking() if (key := (sorted(seat.roles), _seed(game, seat))) in asked]
    before = game.rules.dump(game.state)
    for seat, key in seats:
        if answer is None:
            _play(game, mailer, seat, Level.SIMPLE)
        else:
            _file(game, mailer, seat, answer[asked.index(key)])
    if seats and game.rules.dump(game.state) == before:  # the same question would be asked for ever
        raise RuntimeError("The rules took none of the computer's orders.")
    return bool(seats)


def _situation(game: Game) -> tuple[int, str, str]:
    """A rollback changes the epoch, and an edit the public position. Other seats' orders change nothing."""
    return game.epoch, game.status.phase, game.rules.describe(game.state)


def _seed(game: Game, seat: Member) -> str:
    """From the seat's private key: nobody can foresee its orders, and a rollback does not change them."""
    return f"{seat.secret} {game.status.phase}"


def _play(game: Game, mailer: Mailer, seat: Member, level: Level) -> None:
    _file(game, mailer, seat, game.rules.play(game.state, seat.roles, Random(_seed(game, seat)), level))


def _file(game: Game, mailer: Mailer, seat: Member, lines: Sequence[str]) -> None:
    step = game.rules.submit(game.state, seat.roles, numbered(lines))
    game.state, seat.activity.ordered = step.state, True
    mailer.deliver(game, step.notices)
