"""One mail while it is obeyed: who sent it, what is still to be read, and what the reply will say."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any

from sqlite_utils import Database

from judge.command_grammar import mark
from judge.config.policy import matches
from judge.core.catalogue import Catalogue
from judge.core.document import Block, Paragraph, preformatted
from judge.core.errors import JudgeError
from judge.core.lines import unwrap
from judge.core.play import Json, Line
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters.mailer import Mailer
from judge.host.recent_games import RecentGames
from judge.host.seats import tokens
from judge.host.seats.passwords import Passwords
from judge.host.storage import find_game
from judge.mail.model import Incoming, Picture
from judge.mail.secrets import redact
from judge.store import games, outbox
from judge.store.database import savepoint
from judge.store.editions import Editions
from judge.store.history import Kind

# What outlasts a refused command
_KEPT = frozenset({"unread", "known_passwords", "wrong_guesses", "struck", "flagged"})
_CONTAINERS = frozenset({list, dict, set})
NO_SUCH_GAME = "There is no such game here. Send LIST to see the public ones."
ONLY_ORDERS = "A master who also plays may send only orders for another seat."
UNCONFIRMED = "The judge's mail server could not confirm that this mail comes from your address."


@cache
def _undone_fields(kind: type) -> tuple[list[str], "attrgetter[Any]"]:
    names = [each.name for each in fields(kind) if each.name not in _KEPT]
    return names, attrgetter(*names)


def _snapshot(part: object) -> Iterator[tuple[str, Any]]:
    kind: type = type(part)
    names, read = _undone_fields(kind)
    return zip(names, [each.copy() if type(each) in _CONTAINERS else each for each in read(part)], strict=True)


@dataclass(slots=True)
class Answer:
    """What is gathered for the reply."""

    errors: list[tuple[Line, str]] = field(default_factory=list)
    interpretations: list[tuple[Line, str]] = field(default_factory=list)
    prose: list[Line] = field(default_factory=list)
    parts: list[Block] = field(default_factory=list)
    edition: str = ""  # of the rules that draw its maps, if not the game's
    is_complete: bool = False  # it needs nothing on the state of play
    press_sent: int = 0
    press_key: str = ""  # what a bare reply to it answers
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
    recent_games: RecentGames
    unread: deque[Line]
    answer: Answer = field(default_factory=Answer)
    line: Line = field(default=Line(0, ""))  # the one being obeyed
    own_guesses: int = 0  # as `Host` has it
    told_until: datetime | None = None  # as `Host.receive` has it

    entered: tuple[Game, Member] | None = None
    by_token: bool = False
    by_key: bool = False  # an order key is all that vouches for it; `by_token` is set too
    became: Member | None = None  # the seat that the master acts for
    as_master: bool = False  # BECOME MASTER was said
    stale: bool = False  # written during an earlier phase
    known_passwords: set[str] = field(default_factory=set)
    wrong_guesses: list[str] = field(default_factory=list)  # a game's name for each; counted although refused
    struck: dict[Line, Line] = field(default_factory=dict)  # what is left of each line that has struck text

    orders: list[Line] = field(default_factory=list)  # gathered, and not yet given to the rules
    changed_settings: list[str] = field(default_factory=list)
    ordered_for: set[str] = field(default_factory=set)  # roles whose orders the master or a clerk has entered
    commands: int = 0
    ordered: bool = False  # some line was an order, good or bad
    filed: bool = False  # some order was taken for the sender's own seat
    has_receipt: bool = False
    guest: tuple[Game, Member] | None = None  # whose invitation or offer it answers
    created: bool = False  # its game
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
    def own_seat(self) -> Member | None:
        """The seat of a master who also plays, from the address that both have."""
        members = self.game.members_at(self.mail.sender) if self.entered and self.member.rank is Rank.MASTER else []
        seats = [member for member in members if member.rank is Rank.PLAYER]
        return seats[0] if len(seats) == 1 and self.member in members else None

    @property
    def stands_in(self) -> bool:
        """Whether the master acts for someone else's seat."""
        return self.became not in (None, self.own_seat)

    @property
    def either_role(self) -> bool:
        """Whether a master who also plays has answered a mail, and not said which of the two is writing."""
        return bool(self.own_seat and self.by_token and not self.became and not self.as_master)

    @property
    def seat(self) -> Member | None:
        """The sender's own seat, if the mail speaks for it."""
        if self.member.rank is Rank.PLAYER:
            return self.member if self.member in self.game.members else None
        return self.own_seat if self.by_token or self.filed else None

    @property
    def sees_all(self) -> bool:
        """A master who also holds a seat is shown no more than a player."""
        return self.member.rank is Rank.MASTER and not self.game.plays(self.mail.sender, *self.member.addresses)

    @property
    def only_orders(self) -> bool:
        """Whether a master who also plays acts for a rival's seat."""
        return self.stands_in and not self.sees_all

    def pass_over_orders(self) -> None:
        """What stands above the way into a seat is not for that seat."""
        self.answer.prose += self.orders
        self.orders = []

    def only_the_master(self) -> str:
        """Why a command is refused. A master who also plays may have answered a mail that went to the seat."""
        refusal, sender = "Only the master may do that.", self.mail.sender
        if sender not in self.member.addresses or not any(sender in each.addresses for each in self.game.masters):
            return refusal
        return (
            f"{refusal} This mail is signed on as {self.game.title_of(self.member)}. Send the line again below "
            f"SIGNON M{self.game.name} and the master's password, or in reply to a mail that came to you as the master."
        )

    def enter(self, game: Game, member: Member, *, by_token: bool = False) -> None:
        self.entered, self.by_token, self.became = (game, member), by_token, None
        self.stale, self.by_key = self._written_earlier(game), False

    def _written_earlier(self, game: Game) -> bool:
        token = tokens.latest(self.mail.references)
        if token and games.game_of_seat(self.db, token.member) == game.name:
            return token.epoch != game.epoch
        if game.last_results is None or not game.epoch:  # no phase came before the first
            return False
        if self.told_until and game.times.opened <= self.told_until:
            return self.arrived < game.times.opened
        # A forum may be down while mail flows, so an account is judged by its own copy.
        results_left = outbox.results_left(self.db, game.last_results, self.mail.sender if self.mail.vouched else None)
        return results_left is None or self.arrived < results_left

    def find_game(self, name: str) -> Game | None:
        if self.entered and self.game.name == name.lower():
            return self.game
        return self.recent_games.take(name.lower()) or find_game(self.db, self.editions, name)

    def require_game(self, word: str) -> Game:
        """The game of "demo", "?demo" or "france@demo"."""
        game = self.find_game(word.rpartition("@")[2].removeprefix("?"))
        if game is None:
            raise JudgeError(NO_SUCH_GAME)
        return game

    def names_game(self, word: str) -> bool:
        """Whether a word is a game's name, with or without a power or a question mark in front."""
        return any(games.exists(self.db, name.lower()) for name in {word.rpartition("@")[2], word[1:]})

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, the game, the database with its outbox, and the reply are as they were before it."""
        parts: list[Any] = [self, self.answer]
        if self.entered:
            game = self.game
            members = [*game.members, *(left.member for left in game.departures)]
            parts += [game, game.settings, game.clock, *members, *(member.activity for member in members)]
        before = [(part, _snapshot(part)) for part in parts if part]
        try:
            with savepoint(self.db):
                yield
        except Exception:
            for part, values in before:
                for name, value in values:
                    setattr(part, name, value)
            raise

    def require_bare_line(self, what: str) -> None:
        """For what ends a game or a player's part in it: a remark or a smiley beside it may mean the opposite."""
        if not unwrap(self.line.text).rstrip(".!,; ").isalpha():
            raise JudgeError(f"If you mean {what}, write it with nothing else on its line.")

    def require_one_role(self) -> None:
        if self.either_role and (seat := self.own_seat):
            letter = self.game.letters(seat.roles)[:1]
            raise JudgeError(
                f"Do you write as the master, or as {self.game.title_of(seat)}? Put BECOME MASTER or BECOME {letter} "
                "on a line above."
            )

    def require(self, *stages: Stage) -> None:
        if self.game.stage not in stages:
            state = {Stage.FORMING: "has not started", Stage.RUNNING: "is under way"}.get(self.game.stage)
            raise JudgeError(f"That cannot be done now: '{self.game.name}' {state or f'is {self.game.stage}'}.")

    def require_true_sender(self) -> None:
        if self.mail.forged:
            raise JudgeError(f"{UNCONFIRMED} Send it again through your address's own mail provider.")

    def require_creator(self) -> None:
        if "*" not in self.mailer.policy.creators:
            self.require_true_sender()
        if not matches(self.mail.sender, self.mailer.policy.creators):
            raise JudgeError("This judge's operator chooses who may create games, and has not named this address.")

    def require_this_phase(self) -> None:
        if self.stale:
            raise JudgeError(
                f"Your mail was written before {self.game.label} began. If you mean this for {self.game.label}, "
                "reply to this mail and say it again."
            )

    def say(self, sentences: str) -> None:
        self.add(Paragraph(sentences))

    def add(self, *blocks: Block, edition: str = "") -> None:
        self.answer.parts += blocks
        self.answer.edition = edition or self.answer.edition

    def show(self, *texts: str) -> None:
        """Add text that is laid out in lines."""
        self.add(*preformatted(*texts))

    def attach_map(self, game: Game, scene: Json, *, optional: bool = False) -> None:
        if scene is not None:
            self.answer.picture = Picture(game.edition, scene, optional)

    def refuse(self, line: Line, why: str) -> None:
        self.answer.errors.append((line, why))

    def refuse_command(self, line: Line, why: str) -> None:
        """Like a refused order, a refused command keeps its seat awaited."""
        self.refuse(line, why)
        self.flagged |= self.entered is not None

    def announce(self, subject: str, news: str, kind: Kind = Kind.NOTICE, more: str = "") -> None:
        """Tell everyone, the sender by way of the reply."""
        document = (Paragraph(news), *preformatted(more))
        self.mailer.announce_news(self.game, subject, document, kind, but=self.member)
        self.add(*document)

    def hide(self, text: str) -> str:
        """The sender's own words, made safe to repeat."""
        return redact(text, self.known_passwords, self.names_game)

    def skip_text(self, ending: str) -> str:
        """Pass over the text below a refused command, and say so."""
        lines = self.take_text(ending)[0] if ending else []
        return f" Nothing down to line {lines[-1].number} was sent, or read as an order." if lines else ""

    def unstruck(self, line: Line) -> Line:
        return self.struck.get(line, line)

    def take_text(self, ending: str) -> tuple[list[Line], bool]:
        """The lines as typed, up to the grammar's mark `ending`, and whether it came. None of them is ever obeyed."""
        text: list[Line] = []
        while self.unread and (found := mark(self.unread[0].text)) != "SIGN_OFF":
            line = self.unread.popleft()
            if found == ending:
                return text, True
            text.append(line)
        return text, False
