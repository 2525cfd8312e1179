"""Takes mails and deadlines. What writes here runs in a transaction, and leaves its letters in the outbox."""

from collections import deque
from collections.abc import Sequence
from datetime import datetime

from sqlite_utils import Database

from judge.command_grammar import grammar
from judge.config.policy import Policy
from judge.core.catalogue import Catalogue
from judge.core.document import Paragraph
from judge.core.play import Notice
from judge.core.words import wrap
from judge.host import computers, practice, upkeep
from judge.host.clock import deadlines, holding, timing
from judge.host.game import Game, Stage
from judge.host.letters import bounces
from judge.host.letters.mailer import Mailer
from judge.host.recent_games import RecentGames
from judge.host.requests import dispatch, proof, reply
from judge.host.requests.budget import TOO_SLOW_TO_READ, Budget
from judge.host.requests.request import Request
from judge.host.requests.warm_up import rehearse
from judge.host.seats.passwords import Passwords
from judge.host.storage import find_game, load_game, save_game
from judge.mail.model import Bounce, Incoming, Picture
from judge.store import forum_reading, games, mail_reading, outbox
from judge.store.database import savepoint
from judge.store.editions import Editions

_WARM_EDITIONS = 4


class Host:
    def __init__(self, db: Database, catalogue: Catalogue, policy: Policy, own_guesses: int = 0) -> None:
        """`own_guesses`: how many wrong passwords an address may try for its own seats in an hour; 0 for any number."""
        self._own_guesses = own_guesses
        self.editions = Editions(db, catalogue)
        self.passwords = Passwords()
        self._recent_games = RecentGames(db)
        self._db = db
        self._catalogue = catalogue
        self._policy = policy

    def receive(
        self,
        mail: Incoming,
        arrived: datetime,
        now: datetime,
        *,
        hurried: bool = False,
        told_until: datetime | None = None,
    ) -> int | None:
        """Obey and answer a mail. Returns the member whose password or reply token it had.

        `hurried`: many more are waiting, so its reply goes as plain text, without a map of the orders.
        `told_until`: the players have had the results up to then, whatever a restored outbox says.
        """
        request = self._request(mail, arrived, now)
        request.told_until, budget = told_until, Budget.open(request)
        if not budget.run(lambda: self._obey(request, budget, hurried)):
            dispatch.count_wrong_guesses(request)
            refusal = (Paragraph(TOO_SLOW_TO_READ),)
            request.mailer.send(reply.answer_to(request.mailer, mail, "Your mail was not read", refusal))
        budget.close()
        return budget.proved_seat

    def _obey(self, request: Request, budget: Budget, hurried: bool) -> None:
        dispatch.read(request, budget)
        if not request.entered:
            reply.send(request)
            return
        game, mailer = request.game, request.mailer
        computers.play_dummies(game, mailer)
        if game.settings.practice:
            practice.go_on(request)
        timing.note_readiness(game, request.arrived)
        reply.send(request, hurried=hurried)
        deadlines.run_if_ready(game, mailer)
        upkeep.follow_changes(game, mailer)
        save_game(self._db, game)
        if hurried:  # only then, so that a field that storage forgets shows at once
            self._recent_games.keep(game)

    def seat_proved(self, mail: Incoming, arrived: datetime, now: datetime) -> int | None:
        """The member whose password or reply token a mail has. Nothing in it is done."""
        return proof.try_to_enter(self._request(mail, arrived, now))

    def _request(self, mail: Incoming, arrived: datetime, now: datetime) -> Request:
        grammar()  # before the mail's time begins to run
        # A forger uses up nothing of the true sender's day.
        mailer = Mailer(self._db, self._policy, now, f"{mail.sender}{' forged' * mail.forged}")
        lines = deque(mail.lines)
        return Request(
            mail,
            arrived,
            mailer,
            self._catalogue,
            self.editions,
            self.passwords,
            self._recent_games,
            lines,
            own_guesses=self._own_guesses,
        )

    def warm_up(self) -> list[Picture]:
        """Load what the running games' next mails will need. Returns maps that warm the map renderer likewise."""
        grammar()
        pictures = (rehearse(self.editions, edition) for edition in games.busiest_editions(self._db, _WARM_EDITIONS))
        return [picture for picture in pictures if picture]

    def due(self, until: datetime) -> list[str]:
        return games.due(self._db, until)

    def next_due(self) -> datetime | None:
        return games.next_due(self._db)

    def run(self, name: str, now: datetime, read_until: datetime) -> None:
        """Do what has fallen due in a game, given that all mail up to `read_until` has been received."""
        self._run(load_game(self._db, self.editions, name), now, forum_reading.read_until(self._db, name, read_until))

    def catch_up(self, name: str, due: datetime, now: datetime | None) -> None:
        """Do what fell due at `due`, ahead of mail that came later. With no `now`, do it again after a restore."""
        game = load_game(self._db, self.editions, name)
        if game.clock and game.clock.reminder and game.clock.reminder <= due:
            game.clock.reminder = now  # the orders may be among that mail
        self._run(game, now or due, due, all_told=now is None)

    def _run(self, game: Game, now: datetime, read_until: datetime, *, all_told: bool = False) -> None:
        if not game.settings.practice:
            mailer = Mailer(self._db, self._policy, now)
            deadlines.run(game, mailer, read_until, all_told=all_told)
            upkeep.run_due(game, mailer, read_until)
            upkeep.follow_changes(game, mailer)
            save_game(self._db, game)
        elif (end := timing.next_due(game)) and end <= read_until:
            games.delete(self._db, game.name)

    def computer_task(self, name: str) -> computers.Task | None:
        """None while mail is taken again after a restore: the computers then order as of that mail's time."""
        game = None if mail_reading.replay_until(self._db) else find_game(self._db, self.editions, name)
        return computers.task(game, self.editions) if game else None

    def file_answer(self, task: computers.Task, answer: Sequence[Sequence[str]] | None, now: datetime) -> None:
        game, mailer = find_game(self._db, self.editions, task.game), Mailer(self._db, self._policy, now)
        if game and computers.file_answer(game, mailer, task, answer):
            timing.note_readiness(game, now)
            deadlines.run_if_ready(game, mailer)
            upkeep.follow_changes(game, mailer)
            save_game(self._db, game)

    def halt(self, name: str, now: datetime) -> None:
        """Pause a game that `run` failed on, and say so."""
        games.stop_clock(self._db, name, Stage.PAUSED)
        text = (
            f"The judge met a fault while running '{name}', and has paused the game. No order is lost. Once the "
            "operator has mended the fault, the master can send RESUME."
        )
        self.tell_operator(f"Game '{name}' is paused", wrap(f"{text} The log has the details."), now)
        try:
            with savepoint(self._db):
                game = load_game(self._db, self.editions, name)
                Mailer(self._db, self._policy, now).announce(game, Notice("Game Paused", wrap(text)))
        except Exception:  # The game cannot even be loaded; the operator has been told.
            return

    def bounced(self, bounce: Bounce, now: datetime) -> None:
        letter = bounces.find_letter(self._db, bounce)
        if letter and not bounces.take(self._db, letter, bounce.reason, now):
            self.undeliverable(letter.id, bounce.reason, now)

    def undeliverable(self, row: int, reason: str, now: datetime) -> None:
        """Tell the masters that a mail or a post of their game did not arrive."""
        letter = outbox.record(self._db, row)
        game = find_game(self._db, self.editions, letter.game) if letter and letter.game else None
        if letter and game:
            bounces.report(game, Mailer(self._db, self._policy, now), letter, reason)
            save_game(self._db, game)

    def allow_for_mail(self, name: str, now: datetime) -> None:
        """A mail that opens a phase of this game has left late, or never will."""
        game = load_game(self._db, self.editions, name)
        # After a restore, the phases that are being played again must keep the deadlines that they had.
        if game.stage is Stage.RUNNING and not mail_reading.replay_until(self._db):
            holding.allow_for_mail(game, Mailer(self._db, self._policy, now), now)
            save_game(self._db, game)

    def tell(self, address: str, subject: str, text: str, now: datetime, answering: Incoming | None = None) -> None:
        mailer = Mailer(self._db, self._policy, now)
        mailer.send(
            reply.answer_to(mailer, answering, subject, text) if answering else mailer.letter(address, subject, text)
        )

    def tell_operator(self, subject: str, text: str, now: datetime) -> None:
        if self._policy.operator:
            self.tell(self._policy.operator, f"{self._policy.code}: {subject}", text, now)
