"""Taking a mail: once, whole or not at all."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from judge.core.errors import JudgeError
from judge.core.words import paragraphs, wrap
from judge.desk.base import DeskBase
from judge.failures import describe
from judge.mail.incoming import MAX_BYTES, Ignored, ParsedMail, Refusal, read_envelope, read_mail, refuse_oversize
from judge.mail.model import Bounce, Incoming
from judge.store import inbox
from judge.store.database import transaction
from judge.store.inbox import Bookmark, Entry, Fate

log = logging.getLogger(__name__)

BACKLOG = 10  # with more mails than this to answer, replies go without their maps
_HOUR = timedelta(hours=1)
_FIRST_START_REACH = timedelta(days=1)
_REDELIVERY_WINDOW = timedelta(minutes=10)
_BATCH_SECONDS = 0.1  # then commit, so that replies leave and other processes get the lock
_BY_HAND = "judge deliver"


class Arrival(NamedTuple):
    raw: bytes  # of an oversize mail, only the beginning
    size: int
    arrived: datetime
    uid: int = 0


class MailIn(DeskBase):
    def receive(self, raw: bytes, now: datetime, *, arrived: datetime | None = None, size: int = 0) -> Fate | None:
        """Take a mail that is in no mailbox. None if it was taken before."""
        with transaction(self.db):
            entry = self._take(Arrival(raw, size or len(raw), arrived or now), None, now)
        _log_taken(entry)
        return entry and entry.fate

    def open_mailbox(self, name: str, uidvalidity: int, now: datetime, *, rewound: bool = False) -> Bookmark:
        """Where to go on reading. `rewound`: the server will give out again UIDs that have been read."""
        with transaction(self.db):
            place = inbox.bookmark(self.db, name)
            if place is None:
                # A mailbox that has only been renamed in the settings must not lose what came during an outage.
                since = min(now - _FIRST_START_REACH, inbox.last_read(self.db) or now)
                log.info("First start in %s: mail from before %s is left alone.", name, f"{since:%Y-%m-%d %H:%M %Z}")
                place = Bookmark(name, uidvalidity, 0, since)
            elif place.uidvalidity != uidvalidity or rewound:
                log.warning("The server has renumbered %s. Reading it again, and passing over what is known.", name)
                place = place._replace(uidvalidity=uidvalidity, uid=0)
            else:
                return place
            inbox.set_bookmark(self.db, place)
            return place

    def receive_batch(self, place: Bookmark, arrivals: Sequence[Arrival], through: int, now: datetime) -> Bookmark:
        """Take the first few of `arrivals`, which are all the mails wanted up to UID `through`; return the new place.

        Another process may have taken some already. If it found the mailbox renumbered, none is taken.
        """
        taken = []
        started = time.monotonic()
        with transaction(self.db):
            stored = inbox.bookmark(self.db, place.mailbox)
            if stored is None or stored.uidvalidity != place.uidvalidity:
                raise JudgeError("The mailbox was renumbered while it was being read.")
            for arrival in arrivals:
                if arrival.uid > stored.uid:
                    taken.append(self._take(arrival, stored, now, hurried=len(arrivals) > BACKLOG))
                if time.monotonic() - started > _BATCH_SECONDS:
                    through = arrival.uid
                    break
            stored = stored._replace(uid=max(stored.uid, through))
            inbox.set_bookmark(self.db, stored)
        for entry in taken:
            _log_taken(entry)
        return stored

    def _take(self, arrival: Arrival, place: Bookmark | None, now: datetime, *, hurried: bool = False) -> Entry | None:
        source = f"{place.mailbox}, UIDVALIDITY {place.uidvalidity}" if place else _BY_HAND
        detail = f"{source}, UID {arrival.uid}" if place else source
        parsed, failure = self._read(arrival)
        if not place:
            inbox.forget_set_aside(self.db, parsed.fingerprint)  # the operator is trying it again
        if self._is_repeat(parsed, arrival.arrived, source):
            return None
        fate = self._over_limit(parsed, arrival.arrived, now)
        if not fate and not failure:
            try:
                with self.db.atomic():
                    fate = self._apply(parsed, arrival.arrived, now, hurried)
            except Exception as error:
                self.reraise_if_not_ours(error)
                failure = describe(error, _texts(parsed))
        if not fate:
            fate = Fate.SET_ASIDE
            detail = self._report_set_aside(parsed, detail, failure, now)
        elif isinstance(parsed.mail, Ignored | Refusal):
            detail += f"\n{parsed.mail.reason}"
        entry = Entry(parsed.fingerprint, parsed.sender, arrival.arrived, fate, detail)
        inbox.record(self.db, entry)
        return entry

    def _read(self, arrival: Arrival) -> tuple[ParsedMail, str]:
        address = self.config.address
        try:
            if arrival.size > MAX_BYTES:
                return refuse_oversize(arrival.raw, arrival.size, address), ""
            return read_mail(arrival.raw, address), ""
        except Exception as error:
            self.reraise_if_not_ours(error)
            return read_envelope(arrival.raw, address), describe(error, None)

    def _is_repeat(self, parsed: ParsedMail, arrived: datetime, source: str) -> bool:
        known = inbox.with_fingerprint(self.db, parsed.fingerprint)
        if parsed.identified or not known:
            return bool(known)
        # With neither Message-ID nor Date, the same orders sent again look like a second delivery. They count, unless
        # they follow straight on themselves or are the very mail that was read before the mailbox was renumbered.
        if known[-1] == inbox.latest_from(self.db, parsed.sender) and (
            abs(arrived - known[-1].arrived) < _REDELIVERY_WINDOW
        ):
            return True
        return any(
            abs(arrived - entry.arrived) < timedelta(seconds=1) and not entry.detail.startswith(source)
            for entry in known
        )

    def _over_limit(self, parsed: ParsedMail, arrived: datetime, now: datetime) -> Fate | None:
        limit, mail = self.config.mails_per_hour, _answerable(parsed)
        if not limit or not mail:
            return None
        # By arrival, so that a backlog that is read in a minute after an outage is not taken for a flood.
        fates = inbox.fates_between(self.db, mail.sender, arrived - _HOUR, arrived)
        if sum(fates.get(fate, 0) for fate in (Fate.ANSWERED, Fate.REFUSED, Fate.SET_ASIDE)) < limit:
            return None
        if Fate.WARNED in fates:
            return Fate.DROPPED
        text = (
            f"This judge takes at most {limit} mails an hour from one address, and you have reached that limit. "
            "Nothing in this mail was done, and further mail over the limit is dropped without an answer. "
            "Please wait an hour, and then send again whatever was not confirmed."
        )
        self._answer_safely(mail, "Too many mails", text, now)
        return Fate.WARNED

    def _apply(self, parsed: ParsedMail, arrived: datetime, now: datetime, hurried: bool) -> Fate:
        match parsed.mail:
            case Incoming() as mail:
                self.host.receive(mail, arrived, now, hurried=hurried)
                return Fate.ANSWERED
            case Bounce() as bounce:
                self.host.bounced(bounce, now)
                return Fate.BOUNCE
            case Refusal() as refusal:
                text = wrap(refusal.reason)
                self.host.tell(refusal.mail.sender, "Your mail was not read", text, now, answering=refusal.mail)
                return Fate.REFUSED
            case _:
                return Fate.IGNORED

    def _report_set_aside(self, parsed: ParsedMail, where: str, failure: str, now: datetime) -> str:
        mail = _answerable(parsed)
        detail = f"{where}\nMessage-ID: {(mail and mail.message_id) or 'none'}\n{failure}"
        if mail:
            text = (
                "The judge failed on your mail, through a fault of its own, and nothing in the mail was done. "
                "It has been set aside for the operator. If it held orders, please send them again in a new, "
                "plain mail, and write to your master if that is not confirmed."
            )
            self._answer_safely(mail, "Your mail was set aside", text, now)
        summary = wrap(f"A mail from {parsed.sender or 'an unknown sender'} made the judge fail, and was set aside.")
        self.attempt(lambda: self.host.tell_operator("A mail was set aside", paragraphs(summary, detail), now))
        return detail

    def _answer_safely(self, mail: Incoming, subject: str, text: str, now: datetime) -> None:
        # The mail's own headers may be what the code fails on.
        if not self.attempt(lambda: self.host.tell(mail.sender, subject, wrap(text), now, answering=mail)):
            self.attempt(lambda: self.host.tell(mail.sender, subject, wrap(text), now))


def _answerable(parsed: ParsedMail) -> Incoming | None:
    mail = parsed.mail.mail if isinstance(parsed.mail, Refusal) else parsed.mail
    return mail if isinstance(mail, Incoming) else None


def _texts(parsed: ParsedMail) -> list[str] | None:
    mail = _answerable(parsed)
    return [mail.subject, *(line.text for line in mail.lines), *mail.quoted, *mail.references] if mail else None


def _log_taken(entry: Entry | None) -> None:
    if entry is None:
        log.info("Passed over a mail that was taken before.")
    elif entry.fate is Fate.SET_ASIDE:
        log.error("Mail from %s set aside: %s", entry.sender or "nobody", entry.detail)
    else:
        level = logging.WARNING if entry.fate is Fate.WARNED else logging.INFO
        log.log(level, "Mail from %s: %s (%s)", entry.sender or "nobody", entry.fate, entry.detail.replace("\n", "; "))
