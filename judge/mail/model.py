"""Mail as the host sees it, with no MIME left."""

import gzip
from dataclasses import dataclass, replace
from datetime import datetime

from judge.core.document import Document, maps_in
from judge.core.play import Json, Line


@dataclass(frozen=True, slots=True)
class Incoming:
    """A person's mail, or private message on a forum."""

    sender: str  # one bare address or an account's, in lower case
    subject: str = ""  # on one line
    message_id: str | None = None  # with its angle brackets
    references: tuple[str, ...] = ()  # the mails that it answers, oldest first; In-Reply-To is last
    lines: tuple[Line, ...] = ()  # what the sender wrote, blank lines included; no quotes and no signature
    quoted: tuple[str, ...] = ()  # quoted lines without their marks; never obeyed
    remarks: tuple[str, ...] = ()  # what the reply should say about the reading, such as an attachment passed over
    forged: bool = False  # its From failed the checks of the operator's mail server
    vouched: bool = False  # a forum vouches for its sender


@dataclass(frozen=True, slots=True)
class PrivateMessage:
    """What one account on a forum has written to the judge alone. All numbers are the forum's own."""

    id: str
    user: str
    name: str
    conversation: str
    time: datetime  # when the forum took this text: the time of its last edit, if it has had one
    text: str  # with ">" before each quoted line
    answers: str = ""  # the `id` of the judge's post that it replies to
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Bounce:
    """A report that a mail could not be delivered. Anyone can forge one, so check `message_ids` first."""

    message_ids: tuple[str, ...]  # every Message-ID that the report mentions
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Picture:
    """A map still to be drawn, by the rules stored as `edition`."""

    edition: str
    scene: Json
    optional: bool = False  # left out under a backlog


def attached_bytes(name: str, text: str) -> bytes:
    """An attachment as a file, compressed if its name says so."""
    data = text.encode(errors="replace")
    return gzip.compress(data, 6, mtime=0) if name.endswith(".gz") else data


@dataclass(frozen=True, slots=True)
class Letter:
    """A mail to one recipient, or a post to one forum."""

    to: str  # an address; for a forum, the topic that the master chose, or ""
    subject: str
    text: str
    message_id: str  # fixed when queued, so that a letter sent twice can be told from two letters
    answers: bool = False  # a reply to a mail, in the sense of RFC 3834
    references: tuple[str, ...] = ()  # oldest first; the last is also In-Reply-To
    picture: Picture | None = None  # its main map
    attachments: tuple[tuple[str, str], ...] = ()  # file name and text
    document: Document = ()  # what the text was made from, for the HTML part
    author: str = ""  # the name that it comes under, if not the judge's
    deadline: datetime | None = None  # for a forum to show in each reader's zone

    @property
    def pictures(self) -> list[Picture]:
        """The main map, and then the document's others."""
        if self.picture is None:
            return []
        others = [each.scene for each in maps_in(self.document) if each.scene != self.picture.scene]
        return [self.picture, *(replace(self.picture, scene=scene) for scene in others)]

    def lightened(self) -> "Letter":
        """Without an optional map, and a reply without its HTML too, unless that shows a map that was asked for."""
        if self.picture and not self.picture.optional:
            return self
        return replace(self, picture=None, document=() if self.answers else self.document)
