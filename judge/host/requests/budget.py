"""What one mail may cause, and one sender in a day. docs/mail.md states the figures.

No command knows of these limits. `charge` does a line's work, measures what came of it, and undoes and refuses a line
that passed one. A seat's own orders are never charged, so they are filed whatever else the mail has asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from judge.core import cpu
from judge.core.errors import JudgeError
from judge.core.words import count
from judge.host.letters.mailer import copies
from judge.host.requests.request import Request
from judge.mail.model import attached_bytes
from judge.store import games, spending
from judge.store.database import savepoint
from judge.store.spending import Cost

SECONDS = 1.6  # for the whole mail, reply included
FOR_ORDERS = 0.7  # of those, what commands may not use
_SECONDS_WITH_EXCUSED = 1.2
MAILS = 280
REPLY_BYTES = 500_000  # of text as it is sent; the HTML part and the maps have limits of their own
STRANGERS_A_DAY = 20
A_DAY = Cost(seconds=300, mails=5000, size=200_000_000)
# What a mail's commands may still cause once the day's limit is reached
_LAST_SECONDS, _LAST_REPLY_BYTES = 0.1, 50_000
_SEATS_SHARE = 0.1
_PLAIN_BYTES = bytes(range(32, 127)).replace(b"=", b"") + b"\n"

_TOO_SLOW = "This mail has used up its share of the judge's time. Send this line again in a new mail."
TOO_SLOW_TO_READ = (
    "Reading this mail took more than its share of the judge's time, so nothing in it was done. Please send it again "
    "in shorter mails, with your orders in one of their own."
)


class OverBudget(JudgeError):
    pass


@dataclass(slots=True)
class Budget:
    request: Request
    last_seat: int  # members above it are this mail's own making
    _first_letter: int
    _day: dict[int, Cost]  # what the sender's earlier mails have cost, by seat
    _began: float = field(default_factory=cpu.used)
    _gone_out: set[str] = field(default_factory=set)  # what has used its right to go out once, whatever it costs

    @classmethod
    def open(cls, request: Request) -> "Budget":
        db = request.db
        day = spending.of_day(db, request.mailer.sender, request.arrived)
        return cls(request, games.last_seat(db), spending.last_letter(db), day)

    @property
    def proved_seat(self) -> int | None:
        """The member that the mail has entered as, unless the mail itself made that member, as anyone's can."""
        request = self.request
        return request.member.id if request.entered and request.member.id <= self.last_seat else None

    def charge(self, work: Callable[[], None], name: str = "", *, for_orders: bool = False) -> None:
        """Do all of the work of the command `name`, or raise OverBudget and do none.

        `for_orders`: a seat's orders depend on it, as on a sign-on, so only the mail that it sends is limited.
        """
        request, db = self.request, self.request.db
        game, last_letter = request.game if request.entered else None, spending.last_letter(db)
        members, phase, unannounced = _addresses(request), _phase(request), _unannounced(request)
        used_up = self._used_up()
        with request.all_or_nothing():
            if for_orders:
                work()
            else:
                self._in_time(work, used_up)
                self._check_reply(used_up)
            if not request.entered or request.game is not game:
                members = _addresses(request)
            mailed = spending.recipients_after(db, last_letter)
            if mailed or _unannounced(request) > unannounced:
                kind = "results" if _phase(request) != phase and not for_orders else "press" * (name == "press")
                self._check_mails(kind, used_up, first=last_letter == self._first_letter)
            self._check_strangers((mailed | _addresses(request)) - members)

    def run(self, work: Callable[[], None]) -> bool:
        """Do all that a mail asks. False if its time ran out: the database is then as it was before."""
        try:
            with savepoint(self.request.db, "timed"):
                cpu.within(SECONDS, work)
        except cpu.OutOfTime:
            return False
        return True

    def close(self) -> None:
        """Add the mail's cost to its sender's day."""
        request = self.request
        cost = Cost(cpu.used() - self._began, *spending.letters_after(request.db, self._first_letter))
        spending.add(request.db, request.mailer.sender, self.proved_seat or 0, cost, request.arrived)

    def _used_up(self) -> set[str]:
        """Which of the day's limits are reached. Anyone can write a From, so each seat keeps a share of its own."""
        own = self._day.get(seat, Cost()) if (seat := self.proved_seat) else A_DAY
        return {
            what
            for place, (what, limit) in enumerate(zip(Cost._fields, A_DAY, strict=True))
            if sum(cost[place] for cost in self._day.values()) >= limit and own[place] >= limit * _SEATS_SHARE
        }

    def _in_time(self, work: Callable[[], None], used_up: set[str]) -> None:
        kept = SECONDS - _LAST_SECONDS if "seconds" in used_up else FOR_ORDERS
        # The limits stand still while a board is loaded or a phase played, but a mail cannot ask for that without end.
        is_late = cpu.used() - self._began > _SECONDS_WITH_EXCUSED
        try:
            cpu.within(0 if is_late and "results" in self._gone_out else cpu.left() - kept, work)
        except cpu.OutOfTime:
            why = _tomorrow(f"{A_DAY.seconds} seconds of the judge's time") if "seconds" in used_up else _TOO_SLOW
            raise OverBudget(why) from None

    def _check_reply(self, used_up: set[str]) -> None:
        size = _reply_bytes(self.request)
        if "size" in used_up and size > _LAST_REPLY_BYTES:
            raise OverBudget(_tomorrow(f"{A_DAY.size // 10**6} MB of mail"))
        if size > REPLY_BYTES:
            raise OverBudget(
                f"With this the reply would pass its limit of {REPLY_BYTES // 1000} KB. Ask for less in one mail."
            )

    def _check_mails(self, kind: str, used_up: set[str], *, first: bool) -> None:
        request = self.request
        if kind != "results" and used_up & {"mails", "size"}:
            raise OverBudget(_tomorrow(f"{A_DAY.mails} mails" if "mails" in used_up else f"{A_DAY.size // 10**6} MB"))
        mails = spending.letters_after(request.db, self._first_letter)[0]
        if to_come := bool(request.changed_settings) + bool(request.ordered_for):  # each is announced once, later
            mails += to_come * len(copies(request.game.members))
        if kind and kind not in self._gone_out:
            self._gone_out.add(kind)
        elif mails > MAILS and not first:
            raise OverBudget(
                f"One mail may make the judge send {MAILS} others, and this line would pass that. Send it again in a "
                "new mail."
            )

    def _check_strangers(self, addresses: set[str]) -> None:
        request, mailer = self.request, self.request.mailer
        addresses -= {request.mail.sender, mailer.policy.operator}
        strangers = [address for address in addresses if not spending.has_written(request.db, address)]
        if strangers and spending.introduce(request.db, mailer.sender, strangers, request.arrived) > STRANGERS_A_DAY:
            raise OverBudget(
                f"On one sender's word the judge mails at most {STRANGERS_A_DAY} addresses a day that have never "
                "written to it. Wait a day, or ask them to send it any mail first, such as HELP."
            )

    def note_withheld(self) -> None:
        if withheld := self.request.mailer.withheld:
            self.request.say(
                f"Your own words were not passed on to {count(len(withheld), 'recipient')} whose address you gave the "
                "judge. That lasts until the judge has had a mail from there."
            )


def _tomorrow(what: str) -> str:
    return (
        f"Mail from one address may cause {what} in a day, and yours has. Orders are still taken; the rest must wait."
    )


def _addresses(request: Request) -> set[str]:
    return {address for member in request.game.members for address in member.addresses} if request.entered else set()


def _unannounced(request: Request) -> int:
    return len(request.changed_settings) + len(request.ordered_for)


def _phase(request: Request) -> int | None:
    return request.game.last_results if request.entered else None


def _reply_bytes(request: Request) -> int:
    """As quoted-printable, which takes three bytes for any but a plain character."""
    answer = request.answer
    text = "".join(map(str, answer.parts)).encode(errors="replace")
    attached = sum(len(attached_bytes(*each)) for each in answer.attachments) * 4 // 3
    return len(text) + 2 * len(text.translate(None, _PLAIN_BYTES)) + attached
