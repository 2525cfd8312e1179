"""One mail's stay with the judge: who sent it, what is still to be read, and what the reply will say."""

import re
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime

from sqlite_utils import Database

from judge.core.catalogue import Catalogue
from judge.core.errors import JudgeError
from judge.core.play import Json, Line, Notice
from judge.core.words import paragraphs, wrap
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters.mailer import Mailer
from judge.host.seats import tokens
from judge.host.seats.passwords import Passwords
from judge.host.storage import find_game
from judge.mail.model import Incoming, Picture
from judge.mail.secrets import redact
from judge.store import games, outbox
from judge.store.editions import Editions
from judge.store.history import Kind

_SIGN_OFF = r"sign[ -]?off"


@dataclass(slots=True)
class Answer:
    """What is gathered for the reply."""

    errors: list[tuple[Line, str]] = field(default_factory=list)
    readings: list[tuple[Line, str]] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    picture: Picture | None = None
    attachments: list[tuple[str, str]] = field(default_factory=list)


@dataclass(slots=True)
class Request:
    mail: Incoming
    arrived: datetime
    mailer: Mailer
    catalogue: Catalogue
    editions: Editions
    passwords: Passwords
    unread: deque[Line]
    answer: Answer = field(default_factory=Answer)
    line: Line = field(default=Line(0, ""))  # the one being obeyed

    entered: tuple[Game, Member] | None = None
    by_token: bool = False
    became: Member | None = None  # the seat that the master acts for
    stale: bool = False  # written during an earlier phase
    known_passwords: set[str] = field(default_factory=set)

    orders: list[Line] = field(default_factory=list)  # gathered, and not yet given to the rules
    changed_settings: list[str] = field(default_factory=list)
    commands: int = 0
    ordered: bool = False  # some line was an order, good or bad
    flagged: bool = False  # njudge's error flag

    @property
    def db(self) -> Database:
        return self.mailer.db

    @property
    def game(self) -> Game:
        assert self.entered
        return self.entered[0]

    @property
    def member(self) -> Member:
        """Who signed on."""
        assert self.entered
        return self.entered[1]

    @property
    def actor(self) -> Member:
        """Whom the mail speaks for."""
        return self.became or self.member

    @property
    def sees_all(self) -> bool:
        """A master who also holds a seat is shown no more than a player."""
        return self.member.rank is Rank.MASTER and not self.game.plays(self.mail.sender, *self.member.addresses)

    def enter(self, game: Game, member: Member, *, by_token: bool = False) -> None:
        self.entered, self.by_token, self.became = (game, member), by_token, None
        self.stale = self._written_earlier(game)

    def _written_earlier(self, game: Game) -> bool:
        token = tokens.latest(self.mail.references)
        if token and games.game_of_seat(self.db, token.member) == game.name:
            return token.epoch != game.epoch
        if game.last_results is None:
            return False
        results_left = outbox.results_left(self.db, game.last_results)
        return results_left is None or self.arrived < results_left

    def find_game(self, name: str) -> Game | None:
        if self.entered and self.game.name == name.lower():
            return self.game
        return find_game(self.db, self.editions, name)

    def require(self, *stages: Stage) -> None:
        if self.game.stage not in stages:
            state = {Stage.FORMING: "has not started", Stage.RUNNING: "is under way"}.get(self.game.stage)
            raise JudgeError(f"That cannot be done now: '{self.game.name}' {state or f'is {self.game.stage}'}.")

    def require_this_phase(self) -> None:
        if self.stale:
            raise JudgeError(
                f"Your mail was written before {self.game.label} began. If you mean this for {self.game.label}, "
                "reply to this mail and say it again."
            )

    def say(self, sentences: str) -> None:
        self.answer.parts.append(wrap(sentences))

    def show(self, *blocks: str) -> None:
        self.answer.parts.append(paragraphs(*blocks))

    def attach_map(self, game: Game, scene: Json, *, optional: bool = False) -> None:
        if scene is not None:
            self.answer.picture = Picture(game.edition, scene, optional)

    def refuse(self, line: Line, why: str) -> None:
        self.answer.errors.append((line, why))

    def announce(self, subject: str, news: str, kind: Kind = Kind.NOTICE, more: str = "") -> None:
        """Tell everyone, the sender by way of the reply."""
        text = paragraphs(wrap(news), more)
        self.mailer.announce(self.game, Notice(subject, text), kind, but=self.member)
        self.show(text)

    def hide(self, text: str) -> str:
        """The sender's own words, made safe to repeat."""
        return redact(text, self.known_passwords)

    def take_text(self, ending: str) -> tuple[list[Line], bool]:
        """The lines up to one that matches `ending`, and whether there was one. None of them is ever obeyed."""
        text: list[Line] = []
        while self.unread:
            words = self.unread[0].text.strip()
            if re.fullmatch(_SIGN_OFF, words, re.IGNORECASE):
                break
            line = self.unread.popleft()
            if re.fullmatch(ending, words, re.IGNORECASE):
                return text, True
            text.append(line)
        return text, False
