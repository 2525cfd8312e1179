"""Taking a mail: once, whole or not at all."""

import hashlib
import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from judge.core.words import paragraphs, wrap
from judge.desk.base import DeskBase
from judge.desk.tries import Tries
from judge.failures import describe
from judge.mail.incoming import MAX_BYTES, Ignored, ParsedMail, Refusal, read_envelope, read_mail, refuse_oversize
from judge.mail.model import Bounce, Incoming
from judge.store import inbox
from judge.store.database import savepoint, transaction
from judge.store.inbox import Bookmark, Entry, Fate

log = logging.getLogger(__name__)

_HOUR = timedelta(hours=1)
_REDELIVERY_WINDOW = timedelta(minutes=10)
_BY_HAND = "judge deliver"
_FATAL = "The judge died or ran out of memory each time that it tried this mail."


class Arrival(NamedTuple):
    raw: bytes  # of an oversize mail, only the beginning
    size: int
    arrived: datetime
    uid: int = 0
    read_until: datetime | None = None  # all mail up to this moment comes before it
    spam: bool = False  # found in the spam folder
    parsed: ParsedMail | None = None  # a forum's message, or a mail parsed ahead; `raw` then only identifies it
    source: str = _BY_HAND  # where it was found, if in no mailbox


class MailIn(DeskBase):
    def receive(self, raw: bytes, now: datetime, *, arrived: datetime | None = None, size: int = 0) -> Fate | None:
        """Take a mail that is in no mailbox. None if it was taken before."""
        with transaction(self.db):
            self.check_clock(now)
            entry = self.take(Arrival(raw, size or len(raw), arrived or now), None, now)
        log_taken(entry)
        return entry and entry.fate

    def take(
        self,
        arrival: Arrival,
        bookmark: Bookmark | None,
        now: datetime,
        *,
        hurried: bool = False,
        replay_until: datetime | None = None,
    ) -> Entry | None:
        """Inside a transaction. None if the mail was taken before, or is left in the spam folder.

        Up to `replay_until`, mail has been taken once before a restore, and is taken again as of its own time.
        """
        tries = Tries(self.config.data, arrival.raw)
        if tries.exhausted(now):
            tries.clear()
            return self._record_failure(arrival, bookmark, self._envelope(arrival), _FATAL, now)
        with tries.counted(now):
            parsed = None
            try:
                with savepoint(self.db):
                    parsed = self._parse(arrival)
                    if not bookmark:
                        inbox.forget_set_aside(self.db, parsed.fingerprint)  # the operator is trying it again
                    if self._is_repeat(parsed, arrival.arrived, bookmark):
                        return None
                    again = replay_until is not None and arrival.arrived <= replay_until
                    when = arrival.arrived if again else now
                    return self._admit(arrival, bookmark, parsed, when, hurried, replay_until)
            except Exception as error:
                self.reraise_if_not_ours(error)
                failure = describe(error, _texts(parsed) if parsed else None)
            envelope = parsed or self._envelope(arrival)
            return self._record_failure(arrival, bookmark, envelope, failure, now)

    def _envelope(self, arrival: Arrival) -> ParsedMail:
        """Never raises, or the mail could not be set aside and would hold up all that come after it."""
        try:
            return arrival.parsed or read_envelope(arrival.raw, self.config.address)
        except Exception:
            return ParsedMail(hashlib.sha256(arrival.raw).hexdigest(), "", Ignored("unreadable"), identified=True)

    def _parse(self, arrival: Arrival) -> ParsedMail:
        if arrival.parsed:
            return arrival.parsed
        if arrival.size > MAX_BYTES:
            return refuse_oversize(arrival.raw, arrival.size, self.config.address)
        return read_mail(arrival.raw, self.config.address, self.config.authserv_id)

    def _admit(
        self,
        arrival: Arrival,
        bookmark: Bookmark | None,
        parsed: ParsedMail,
        now: datetime,
        hurried: bool,
        replay_until: datetime | None,
    ) -> Entry | None:
        arrived, mail = arrival.arrived, _answerable(parsed)
        # By arrival, so that a backlog that is read in a minute after an outage is not taken for a flood.
        limit = self.config.mails_per_hour
        used = inbox.allowances_used(self.db, parsed.sender, arrived - _HOUR, arrived) if limit else {}
        # Signing on twice is dear, so the seat is asked for first only where it decides whether the mail is taken.
        seat_decides = arrival.spam or 0 < limit <= sum(map(_spent, used.values()))
        seat = self.host.seat_proved(mail, arrived, now) if mail and seat_decides else None
        if arrival.spam and seat is None:
            return None  # unrecorded, so that it counts if somebody moves it to the inbox
        fates = used.get(_allowance(mail, seat), {})
        if mail and 0 < limit <= _spent(fates):
            fate = Fate.DROPPED if Fate.WARNED in fates else self._warn_of_limit(mail, seat, now)
        elif isinstance(parsed.mail, Incoming):
            entered = self.host.receive(parsed.mail, arrived, now, hurried=hurried, told_until=replay_until)
            fate, seat = Fate.ANSWERED, seat if seat_decides else entered
        else:
            fate = self._take_unread(parsed.mail, now)
        reason = f"\n{parsed.mail.reason}" if isinstance(parsed.mail, Ignored | Refusal) else ""
        detail = _where(arrival, bookmark) + reason
        entry = Entry(parsed.fingerprint, parsed.sender, arrived, fate, detail, _allowance(mail, seat))
        inbox.record(self.db, entry)
        return entry

    def _is_repeat(self, parsed: ParsedMail, arrived: datetime, bookmark: Bookmark | None) -> bool:
        known = inbox.with_fingerprint(self.db, parsed.fingerprint)
        if parsed.identified or not known:
            return bool(known)
        # With neither Message-ID nor Date, the same orders sent again look like a second delivery. They count, unless
        # they follow straight on themselves or are the very mail that was read before the mailbox was renumbered.
        if known[-1] == inbox.latest_from(self.db, parsed.sender) and (
            abs(arrived - known[-1].arrived) < _REDELIVERY_WINDOW
        ):
            return True
        source = bookmark.source if bookmark else _BY_HAND
        return any(
            abs(arrived - entry.arrived) < timedelta(seconds=1) and not entry.detail.startswith(source)
            for entry in known
        )

    def _warn_of_limit(self, mail: Incoming, seat: int | None, now: datetime) -> Fate:
        text = (
            f"This judge takes at most {self.config.mails_per_hour} mails an hour from one address, and you have "
            "reached that limit. Nothing in this mail was done, and further mail over the limit is dropped without an "
            "answer. Please wait an hour, and then send again whatever was not confirmed."
        )
        if seat is None:
            text += " A reply to one of your game's mails is counted apart, and so is a mail that signs on."
        self._answer_safely(mail, "Too many mails", text, now)
        return Fate.WARNED

    def _take_unread(self, mail: Bounce | Refusal | Ignored, now: datetime) -> Fate:
        match mail:
            case Bounce():
                self.host.bounced(mail, now)
                return Fate.BOUNCE
            case Refusal():
                self.host.tell(mail.mail.sender, "Your mail was not read", wrap(mail.reason), now, answering=mail.mail)
                return Fate.REFUSED
            case Ignored():
                return Fate.IGNORED

    def _record_failure(
        self, arrival: Arrival, bookmark: Bookmark | None, parsed: ParsedMail, failure: str, now: datetime
    ) -> Entry | None:
        if bookmark and self._is_repeat(parsed, arrival.arrived, bookmark):
            return None
        inbox.forget_set_aside(self.db, parsed.fingerprint)
        mail = _answerable(parsed)
        detail = f"{_where(arrival, bookmark)}\nMessage-ID: {(mail and mail.message_id) or 'none'}\n{failure}"
        entry = Entry(parsed.fingerprint, parsed.sender, arrival.arrived, Fate.SET_ASIDE, detail)
        inbox.record(self.db, entry)
        fates = inbox.allowances_used(self.db, parsed.sender, arrival.arrived - _HOUR, arrival.arrived).get("", {})
        if not arrival.spam and not 0 < self.config.mails_per_hour < fates.get(Fate.SET_ASIDE, 0):
            self._report_set_aside(mail, entry, now)
        return entry

    def _report_set_aside(self, mail: Incoming | None, entry: Entry, now: datetime) -> None:
        if mail:
            text = (
                "The judge failed on your mail, through a fault of its own, and nothing in the mail was done. "
                "It has been set aside for the operator. If it held orders, please send them again in a new, "
                "plain mail that signs on, and write to your master if that is not confirmed."
            )
            self._answer_safely(mail, "Your mail was set aside", text, now)
        summary = wrap(f"A mail from {entry.sender or 'an unknown sender'} made the judge fail, and was set aside.")
        self.notify_safely(
            lambda: self.host.tell_operator("A mail was set aside", paragraphs(summary, entry.detail), now)
        )

    def _answer_safely(self, mail: Incoming, subject: str, text: str, now: datetime) -> None:
        # The mail's own headers may be what the code fails on.
        if not self.notify_safely(lambda: self.host.tell(mail.sender, subject, wrap(text), now, answering=mail)):
            self.notify_safely(lambda: self.host.tell(mail.sender, subject, wrap(text), now))


def _where(arrival: Arrival, bookmark: Bookmark | None) -> str:
    return f"{bookmark.source}, UID {arrival.uid}" if bookmark else arrival.source


def _allowance(mail: Incoming | None, seat: int | None) -> str:
    """Which of its sender's hourly allowances a mail uses. Anyone can write a From, so nobody can use up a seat's."""
    if seat is not None:
        return f"seat {seat}"
    return "forged" if mail and mail.forged else ""


def _spent(fates: dict[Fate, int]) -> int:
    return sum(fates.get(fate, 0) for fate in (Fate.ANSWERED, Fate.REFUSED, Fate.SET_ASIDE))


def _answerable(parsed: ParsedMail) -> Incoming | None:
    mail = parsed.mail.mail if isinstance(parsed.mail, Refusal) else parsed.mail
    return mail if isinstance(mail, Incoming) else None


def _texts(parsed: ParsedMail) -> list[str] | None:
    mail = _answerable(parsed)
    return [mail.subject, *(line.text for line in mail.lines), *mail.quoted, *mail.references] if mail else None


def log_taken(entry: Entry | None) -> None:
    if entry is None:
        log.info("Passed over a mail that was taken before, or is spam.")
    elif entry.fate is Fate.SET_ASIDE:
        log.error("Mail from %s set aside: %s", entry.sender or "nobody", entry.detail)
    else:
        level = logging.WARNING if entry.fate is Fate.WARNED else logging.INFO
        log.log(level, "Mail from %s: %s (%s)", entry.sender or "nobody", entry.fate, entry.detail.replace("\n", "; "))
