"""Who is told what. Every letter that the host writes goes through here."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlite_utils import Database

from judge.config.policy import Policy
from judge.core.play import MASTER, Json, Notice
from judge.core.words import paragraphs, wrap
from judge.host.game import Game, Member
from judge.host.seats import tokens
from judge.host.seats.addresses import without_addresses
from judge.mail.model import Letter, Picture
from judge.store import history, outbox
from judge.store.history import Event, Kind
from judge.store.outbox import Priority

_PRIORITIES = {Kind.RESULTS: Priority.RESULTS, Kind.DEADLINE: Priority.RESULTS, Kind.BROADCAST: Priority.PRESS}


@dataclass(frozen=True, slots=True)
class Mailer:
    db: Database
    policy: Policy
    now: datetime

    def letter(self, address: str, subject: str, text: str) -> Letter:
        return Letter(address, subject, text.strip("\n") + "\n", f"<{secrets.token_hex(12)}@{self.policy.domain}>")

    def send(
        self, letter: Letter, game: Game | None = None, batch: int | None = None, priority: Priority = Priority.ORDINARY
    ) -> None:
        outbox.queue(self.db, letter, self.now, game=game.name if game else None, batch=batch, priority=priority)

    def subject(self, game: Game, subject: str) -> str:
        return f"{self.policy.code}:{game.name} - {subject}"

    def for_seat(self, letter: Letter, game: Game, member: Member) -> Letter:
        """Make a letter part of the game's thread, and one that its member can answer with no sign-on."""
        token, domain = tokens.issue(member, game.epoch), self.policy.domain
        thread = f"<{game.name}.{int(game.created.timestamp())}@{domain}>"
        footer = f"This is your mail as {game.title_of(member)} in '{game.name}'. A reply needs no sign-on."
        return replace(
            letter,
            text=f"{letter.text}\n{wrap(footer)}\n",
            message_id=f"<{secrets.token_hex(6)}.{token}@{domain}>",
            # Some providers replace the Message-ID; mail clients hand back References as well.
            references=(thread, f"<{token}@{domain}>", *letter.references),
        )

    def tell(
        self,
        game: Game,
        member: Member,
        subject: str,
        text: str,
        scene: Json = None,
        *,
        batch: int | None = None,
        tag: str = "",
        priority: Priority = Priority.ORDINARY,
    ) -> None:
        """Write to one member. What is meant for a forum name goes to the clerks, who pass it on."""
        if member.forum_name:
            heading = f"For {member.forum_name} alone, who plays {game.title_of(member)}:"
            for clerk in game.clerks:
                self.tell(
                    game,
                    clerk,
                    f"{subject} (for {game.title_of(member)})",
                    paragraphs(heading, text),
                    scene,
                    priority=priority,
                )
        for address in member.addresses:
            letter = replace(
                self.letter(address, tag + self.subject(game, subject), text), picture=_picture(game, scene)
            )
            self.send(self.for_seat(letter, game, member), game, batch, priority)

    def tell_masters(self, game: Game, subject: str, text: str) -> None:
        for master in game.masters:
            self.tell(game, master, subject, text)

    def record(self, game: Game, notice: Notice, kind: Kind, turn: int | None = None) -> None:
        history.add_event(self.db, game.name, Event(self.now, kind, notice.subject, notice.text, notice.scene, turn))
        game.revision += 1

    def announce(
        self,
        game: Game,
        notice: Notice,
        kind: Kind = Kind.NOTICE,
        *,
        turn: int | None = None,
        batch: int | None = None,
        but: Member | None = None,
        own_texts: Mapping[Member, str] | None = None,
    ) -> None:
        """Tell everyone, keep it in the game's record and pass it to the forums.

        `but` already has it in a reply. `own_texts` are members' copies that have something private added.
        `batch` marks the mails that open a phase, so that the host can ask when they left.
        """
        self.record(game, notice, kind, turn)
        priority = _PRIORITIES.get(kind, Priority.ORDINARY)
        for member in game.members:
            muted = kind is Kind.BROADCAST and not (member.broadcasts and member.press)
            if member.addresses and member is not but and not muted:
                text = (own_texts or {}).get(member, notice.text)
                self.tell(game, member, notice.subject, text, notice.scene, batch=batch, priority=priority)
        for relay in game.relays:
            letter = self.letter(relay.target, self.subject(game, notice.subject), without_addresses(notice.text))
            letter = replace(letter, picture=_picture(game, notice.scene))
            outbox.queue(
                self.db, letter, self.now, channel=outbox.FORUM + relay.forum, game=game.name, priority=priority
            )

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


def addressees(game: Game, notice: Notice) -> list[Member]:
    if notice.to == MASTER:
        return game.masters
    return [player for player in game.players if notice.to in player.roles]


def _picture(game: Game, scene: Json) -> Picture | None:
    return None if scene is None else Picture(game.edition, scene)
