"""Fetching the new mail of one IMAP folder, past any mail that the server will not hand over."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Self, TypeAlias, TypeVar

from judge.daemon.db_thread import DatabaseThread, real_time
from judge.mail.incoming import HEAD_BYTES, MAX_BYTES
from judge.mail.transport import ServerTrouble
from judge.store import inbox
from judge.store.inbox import Bookmark

if TYPE_CHECKING:
    from judge.mail.imap import Mailbox, MailSummary

T = TypeVar("T")
_Fetch: TypeAlias = Callable[[Sequence[int]], Awaitable[dict[int, T]]]

BATCH_MAILS = 100
_WITNESSES = 3  # other mails that must fail too before the server is blamed, and not the mail
_MOST_WITNESSES = 20


class FolderReader:
    def __init__(self, db_thread: DatabaseThread, mailbox: "Mailbox", bookmark: Bookmark) -> None:
        self._db_thread, self.mailbox, self.bookmark = db_thread, mailbox, bookmark
        self.last_listed = 0  # the highest UID that `new_mail` last met
        self._cause = ""  # of the last fetch's failure

    @classmethod
    async def open(cls, db_thread: DatabaseThread, mailbox: "Mailbox", since: datetime | None = None) -> Self:
        """Connects. Whoever called closes the mailbox."""
        known = await db_thread.read(inbox.bookmark, mailbox.name)
        await mailbox.open()
        # A server that is restored from a backup may keep its UIDVALIDITY.
        rewound = bool(known and mailbox.uidnext and mailbox.uidnext <= known.uid)
        now = min(db_thread.clock(), real_time())  # a clock set ahead for a rehearsal must not make today's mail old
        bookmark = await db_thread.do(
            lambda: db_thread.desk.open_mailbox(mailbox.name, mailbox.uidvalidity, now, rewound=rewound, since=since)
        )
        return cls(db_thread, mailbox, bookmark)

    async def new_mail(self) -> list["MailSummary"]:
        """In the order of its UIDs."""
        uids = await self.mailbox.uids_after(self.bookmark.uid)
        self.last_listed = max(uids, default=0)
        return [summary for summary in await self.describe(uids) if summary.stamp >= self.bookmark.since]

    async def describe(self, uids: Sequence[int]) -> list["MailSummary"]:
        summaries: dict[int, MailSummary] = {}
        for start in range(0, len(uids), BATCH_MAILS):
            summaries |= await self._fetch(self.mailbox.describe, uids[start : start + BATCH_MAILS])
        return [summaries[uid] for uid in uids if uid in summaries]

    async def download(self, summaries: Sequence["MailSummary"]) -> dict[int, bytes]:
        small = [summary.uid for summary in summaries if summary.size <= MAX_BYTES]
        large = [summary.uid for summary in summaries if summary.size > MAX_BYTES]
        # One byte more than the limit, in case the server's sizes are estimates.
        whole = await self._fetch(lambda uids: self.mailbox.download(uids, MAX_BYTES + 1), small)
        return whole | await self._fetch(lambda uids: self.mailbox.download(uids, HEAD_BYTES), large)

    async def _fetch(self, fetch: _Fetch[T], uids: Sequence[int]) -> dict[int, T]:
        """Leaves out a mail that has been deleted or set aside. Raises if one is to be tried again."""
        db_thread, withheld = self._db_thread, []
        found = await self._try(fetch, uids)
        for uid in [uid for uid in uids if uid not in found]:
            found |= await self._try(fetch, [uid])
            cause = self._cause
            if uid in found or uid not in (listed := await self.mailbox.uids_after(0)):
                continue
            others = [other for other in listed if other != uid]
            if not (found or self.mailbox.holds_spam or await self._hands_over_any(fetch, others)):
                raise ServerTrouble(f"No mail can be fetched. {cause}")
            if not await db_thread.do(db_thread.desk.give_up_fetching, self.bookmark, uid, cause, db_thread.clock()):
                withheld.append(f"The mail with UID {uid} in {self.mailbox.folder} cannot be fetched. {cause}")
        if withheld:
            raise ServerTrouble(f"{withheld[0]} If that lasts, the mail will be set aside.")
        return found

    async def _hands_over_any(self, fetch: _Fetch[T], others: list[int]) -> bool:
        for uid in reversed(others[-_MOST_WITNESSES:]):
            if await self._try(fetch, [uid]):
                return True
        return len(others) < _WITNESSES

    async def _try(self, fetch: _Fetch[T], uids: Sequence[int]) -> dict[int, T]:
        """Over one bad mail a server may say nothing, refuse the whole batch, or hang up."""
        self._cause = "The server answered with nothing."
        try:
            return await fetch(uids) if uids else {}
        except ServerTrouble as trouble:
            self._cause = str(trouble)
            await self.mailbox.recover(trouble)
            return {}
