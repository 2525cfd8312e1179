"""Who is told what. Every letter that the host writes goes through here."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple, TypeAlias

from sqlite_utils import Database

from judge.config.policy import Policy
from judge.core.addresses import is_account
from judge.core.document import Document, Item, Items, Paragraph, Tone, maps_in
from judge.core.plain_text import as_text
from judge.core.play import MASTER, Json, Notice
from judge.core.words import paragraphs, wrap
from judge.host.game import Game, Member, Rank, Stage
from judge.host.letters.forum_wording import for_forum
from judge.host.seats import tokens
from judge.host.seats.addresses import without_addresses
from judge.mail.model import Letter, Picture
from judge.store import history, outbox, spending
from judge.store.history import Event, Kind
from judge.store.outbox import Priority

_PRIORITIES = {Kind.RESULTS: Priority.RESULTS, Kind.DEADLINE: Priority.RESULTS, Kind.BROADCAST: Priority.PRESS}
_MOST_HEADLINES = 5


Body: TypeAlias = str | Document


class Copy(NamedTuple):
    """One mail of those that tell everyone the same thing."""

    address: str
    reader: Member  # whom a reply signs on as
    seat: Member | None  # whose news it holds


@dataclass(frozen=True, slots=True)
class Mailer:
    db: Database
    policy: Policy
    now: datetime
    sender: str = ""  # of the mail that is being obeyed
    quotes_sender: bool = False
    silent: bool = False  # it keeps the record and sends nothing, as in a practice game
    withheld: set[str] = field(default_factory=set)  # the addresses that were not sent the sender's words

    @property
    def quoting(self) -> "Mailer":
        """For letters that hold the sender's own words, as press always does."""
        return replace(self, quotes_sender=True)

    def _passes(self, address: str, priority: Priority) -> bool:
        """Nobody's words reach an address that they gave the judge, until that address has written to it."""
        is_senders = self.quotes_sender or priority is Priority.PRESS
        if is_senders and spending.is_stranger_of(self.db, self.sender, address):
            self.withheld.add(address)
            return False
        return True

    def letter(self, address: str, subject: str, body: Body) -> Letter:
        body = for_forum(body) if is_account(address) and not isinstance(body, str) else body
        text, document = (body, ()) if isinstance(body, str) else (as_text(body), body)
        message_id = f"<{secrets.token_hex(12)}@{self.policy.domain}>"
        return Letter(address, subject, text.strip("\n") + "\n", message_id, document=document)

    def send(
        self, letter: Letter, game: Game | None = None, batch: int | None = None, priority: Priority = Priority.ORDINARY
    ) -> None:
        if not self.silent and self._passes(letter.to, priority):
            outbox.queue(self.db, letter, self.now, game=game.name if game else None, batch=batch, priority=priority)

    def subject(self, game: Game, subject: str) -> str:
        return f"{self.policy.code}:{game.name} - {subject}"

    def for_seat(self, letter: Letter, game: Game, member: Member, press_key: str = "") -> Letter:
        """Make a letter part of the game's thread, and one that its member can answer with no sign-on.

        `press_key` travels with the token, so it is forgotten as soon as the judge has written something else.
        """
        footer = f"This is your mail as {game.title_of(member)} in '{game.name}'. A reply needs no sign-on."
        if not is_account(letter.to):
            document = letter.document and (*letter.document, Paragraph(footer, Tone.QUIET))
            letter = replace(letter, text=f"{letter.text}\n{wrap(footer)}\n", document=document)
        return self.with_token(letter, game, member, press_key)

    def with_token(self, letter: Letter, game: Game, member: Member, press_key: str = "") -> Letter:
        token = f"{f'press-{press_key}.' * bool(press_key)}{tokens.issue(member, game.epoch)}"
        domain = self.policy.domain
        thread = f"<{game.name}.{int(game.created.timestamp())}@{domain}>"
        return replace(
            letter,
            message_id=f"<{secrets.token_hex(6)}.{token}@{domain}>",
            # Some providers replace the Message-ID; mail clients hand back References as well.
            references=(thread, f"<{token}@{domain}>", *letter.references),
        )

    def tell(
        self,
        game: Game,
        member: Member,
        subject: str,
        body: Body,
        scene: Json = None,
        *,
        tag: str = "",
        priority: Priority = Priority.ORDINARY,
    ) -> None:
        """Write to one member. What is meant for a forum name goes to the clerks, who pass it on."""
        if member.forum_name:
            title = game.title_of(member)
            heading = f"For {member.forum_name} alone, who plays {title}:"
            passed_on = paragraphs(heading, body) if isinstance(body, str) else (Paragraph(heading), *body)
            for clerk in game.clerks:
                self.tell(game, clerk, f"{subject} (for {title})", passed_on, scene, priority=priority)
        for address in member.addresses:
            letter = with_maps(self.letter(address, tag + self.subject(game, subject), body), game.edition, scene)
            self.send(self.for_seat(letter, game, member), game, priority=priority)

    def ask(self, game: Game, guest: Member, subject: str, body: Document) -> None:
        """Write to someone who has no seat yet. The token lets their answer take one."""
        letter = with_maps(self.letter(guest.addresses[0], self.subject(game, subject), body), game.edition)
        self.send(self.with_token(letter, game, guest), game)

    def send_copy(
        self, game: Game, copy: Copy, subject: str, body: Body, scene: Json, batch: int | None, priority: Priority
    ) -> None:
        """`batch` marks the mails that open a phase, so that the host can ask when they left."""
        letter = with_maps(self.letter(copy.address, self.subject(game, subject), body), game.edition, scene)
        self.send(self.for_seat(letter, game, copy.reader), game, batch, priority)

    def tell_masters(self, game: Game, subject: str, body: Body) -> None:
        for master in game.masters:
            self.tell(game, master, subject, body)

    def record(self, game: Game, notice: Notice, kind: Kind, turn: int | None = None) -> None:
        event = Event(self.now, kind, notice.subject, notice.text, notice.scene, turn, report=notice.report)
        history.add_event(self.db, game.name, event)
        game.revision += 1

    def publish(self, game: Game, notice: Notice, kind: Kind, turn: int | None = None) -> None:
        """Keep a notice in the game's record, and pass it to the forums."""
        self.record(game, notice, kind, turn)
        priority = _PRIORITIES.get(kind, Priority.ORDINARY)
        for relay in (each for each in game.relays if self._passes(each.target, priority)):
            letter = self.letter(relay.target, self.subject(game, notice.subject), without_addresses(notice.text))
            letter = with_maps(letter, game.edition, notice.scene)
            if notice.report is not None:
                deadline = game.times.deadline if game.stage is Stage.RUNNING else None
                letter = replace(letter, document=_headlines(game, notice.report), deadline=deadline)
            outbox.queue(
                self.db, letter, self.now, channel=outbox.FORUM + relay.forum, game=game.name, priority=priority
            )

    def announce(
        self,
        game: Game,
        notice: Notice,
        kind: Kind = Kind.NOTICE,
        *,
        turn: int | None = None,
        but: Member | None = None,
        body: Callable[[Copy], Body] | None = None,
    ) -> None:
        """Publish a notice and tell everyone. `but` already has it in a reply.

        `body` gives each copy what it says in place of the notice's text; where it gives nothing, none is sent.
        """
        self.publish(game, notice, kind, turn)
        readers = [each for each in game.members if kind is not Kind.BROADCAST or (each.broadcasts and each.press)]
        priority = _PRIORITIES.get(kind, Priority.ORDINARY)
        for copy in copies(readers):
            if (but is None or but not in (copy.reader, copy.seat)) and (own := body(copy) if body else notice.text):
                self.send_copy(game, copy, notice.subject, own, notice.scene, None, priority)

    def announce_news(
        self, game: Game, subject: str, news: Document, kind: Kind = Kind.NOTICE, *, but: Member | None = None
    ) -> None:
        """Announce the host's own news. If it is of the deadline, whoever has a zone of their own is told it so."""

        def body(copy: Copy) -> Document:
            reader = copy.seat or copy.reader
            if kind is Kind.DEADLINE and reader.zone and game.stage is Stage.RUNNING:
                return (
                    *news,
                    Paragraph(f"In your zone, the deadline is {game.when_for(reader, game.times.deadline)}."),
                )
            return news

        self.announce(game, Notice(subject, as_text(news)), kind, but=but, body=body)

    def deliver(
        self, game: Game, notices: Sequence[Notice], *, but: Member | None = None, turn: int | None = None
    ) -> None:
        """Send what the rules have to say. A seat with several powers gets one mail for each subject."""
        private: dict[tuple[Member, str], list[Notice]] = {}
        for notice in notices:
            if notice.to is None:
                self.announce(game, notice, but=but, turn=turn)
            for member in addressees(game, notice):
                private.setdefault((member, notice.subject), []).append(notice)
        for (member, subject), parts in private.items():
            self.tell(game, member, subject, paragraphs(*dict.fromkeys(part.text for part in parts)), parts[0].scene)


def _headlines(game: Game, report: Json) -> Document:
    lines = [*game.rules.headlines(report)[:_MOST_HEADLINES], game.ending or game.rules.lead(game.state)]
    return (Items(tuple(Item(without_addresses(line)) for line in lines if line)),)


def addressees(game: Game, notice: Notice) -> list[Member]:
    if notice.to == MASTER:
        return game.masters
    return [player for player in game.players if notice.to in player.roles]


def copies(members: Sequence[Member]) -> list[Copy]:
    """One for each person. A master who plays gets the seat's news under the master's sign-on.

    Two seats at one address get one each, because a reply speaks for one seat.
    """
    by_address: dict[str, list[Member]] = {}
    for member in members:
        for address in member.addresses:
            by_address.setdefault(address, []).append(member)
    found = []
    for address, there in by_address.items():
        seats = [member for member in there if member.rank is Rank.PLAYER]
        masters = [member for member in there if member.rank is Rank.MASTER]
        found.append(Copy(address, (masters or seats or there)[0], seats[0] if seats else None))
        found += [Copy(address, seat, seat) for seat in seats[1:]]
    return found


def with_maps(letter: Letter, edition: str, scene: Json = None, *, optional: bool = False) -> Letter:
    """Have a letter's maps drawn. Its main one is `scene`, or else its document's first."""
    scene = next((each.scene for each in maps_in(letter.document)), None) if scene is None else scene
    return letter if scene is None else replace(letter, picture=Picture(edition, scene, optional))
