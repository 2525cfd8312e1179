"""Reading the mailbox up to a known moment."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from judge.daemon.db_thread import DatabaseThread, real_time
from judge.desk import Arrival
from judge.mail.incoming import HEAD_BYTES, MAX_BYTES
from judge.store import inbox

if TYPE_CHECKING:
    from judge.mail.imap import Listing, Mailbox

# A server stamps a mail a moment before it shows it, so a search vouches only for what is this much older.
SETTLING = timedelta(seconds=1)
_BATCH_MAILS = 100
_BATCH_BYTES = 4_000_000


class _Parcel(NamedTuple):
    arrivals: list[Arrival]
    through: int  # the last UID that it covers
    span: int  # how many mails it covers, old ones included


class _LeftOut(Exception):
    """The server found a mail in a search, and left it out of a fetch."""

    def __init__(self, uid: int) -> None:
        self.uid = uid


def latest_arrival(stamp: datetime, seen: datetime) -> datetime:
    """The last moment at which a mail can have arrived, given a stamp that is cut to the second.

    Deadlines are whole seconds, so this makes no mail late, and an answer to results is never dated before them.
    """
    return min(stamp + timedelta(seconds=1, microseconds=-1), seen)


class MailReader:
    """`on_taken` hears, after each commit, how many mails are still to be read."""

    def __init__(
        self, db_thread: DatabaseThread, mailbox: "Mailbox", on_taken: Callable[[int], None] = lambda _: None
    ) -> None:
        self._db_thread, self._mailbox, self._on_taken = db_thread, mailbox, on_taken
        self.found = 0  # by the last read

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        db_thread, mailbox = self._db_thread, self._mailbox
        known = await db_thread.read(inbox.bookmark, mailbox.name)
        async with mailbox:
            # A server that is restored from a backup may keep its UIDVALIDITY.
            rewound = bool(known and mailbox.uidnext and mailbox.uidnext <= known.uid)
            now = min(
                db_thread.clock(), real_time()
            )  # a clock set ahead for a rehearsal must not make today's mail old
            self._place = await db_thread.do(
                lambda: db_thread.desk.open_mailbox(mailbox.name, mailbox.uidvalidity, now, rewound=rewound)
            )
            yield

    async def read(self) -> datetime:
        """Take all that the mailbox holds, and return the moment at which it held nothing else."""
        missed = None
        while True:
            began = self._db_thread.clock()
            uids = await self._mailbox.uids_after(self._place.uid)
            self.found = self._unread = len(uids)
            try:
                await self._take_all(self._fetch(uids, self._db_thread.clock()))
                return began
            except _LeftOut as left_out:
                if left_out.uid == missed:  # had it been deleted, the second search would not have found it
                    raise self._mailbox.trouble(
                        f"it lists a mail with UID {missed} but does not hand it over"
                    ) from None
                missed = left_out.uid

    async def _take_all(self, parcels: AsyncIterator[_Parcel]) -> None:
        """While the desk works on one parcel, the last is marked as read and the next is fetched."""
        taken: list[int] = []
        parcel = await anext(parcels, None)
        while parcel:
            working = asyncio.create_task(self._hand_in(parcel))
            try:
                await self._mailbox.mark_seen(taken)
                following = await anext(parcels, None)
            except asyncio.CancelledError:
                working.cancel()
                raise
            finally:
                await working
            taken, parcel = [arrival.uid for arrival in parcel.arrivals], following
        await self._mailbox.mark_seen(taken)

    async def _fetch(self, uids: Sequence[int], seen: datetime) -> AsyncIterator[_Parcel]:
        for start in range(0, len(uids), _BATCH_MAILS):
            batch = uids[start : start + _BATCH_MAILS]
            listings = await self._mailbox.describe(batch)
            if absent := set(batch) - listings.keys():
                raise _LeftOut(min(absent))
            for group in _by_weight([listings[uid] for uid in batch]):
                wanted = [listing for listing in group if listing.stamp >= self._place.since]
                mails = await self._download(wanted)
                if absent := {listing.uid for listing in wanted} - mails.keys():
                    raise _LeftOut(min(absent))
                arrivals = [
                    Arrival(mails[uid], max(size, len(mails[uid])), latest_arrival(stamp, seen), uid)
                    for uid, stamp, size in wanted
                ]
                yield _Parcel(arrivals, group[-1].uid, len(group))

    async def _download(self, listings: Sequence["Listing"]) -> dict[int, bytes]:
        small = [listing.uid for listing in listings if listing.size <= MAX_BYTES]
        large = [listing.uid for listing in listings if listing.size > MAX_BYTES]
        # One byte more than the limit, in case the server's sizes are estimates.
        return await self._mailbox.download(small, MAX_BYTES + 1) | await self._mailbox.download(large, HEAD_BYTES)

    async def _hand_in(self, parcel: _Parcel) -> None:
        db_thread, arrivals, through = self._db_thread, parcel.arrivals, parcel.through
        self._unread -= parcel.span
        while self._place.uid < through:
            self._place = await db_thread.do(
                db_thread.desk.receive_batch, self._place, arrivals, through, db_thread.clock()
            )
            arrivals = [arrival for arrival in arrivals if arrival.uid > self._place.uid]
            self._on_taken(self._unread + len(arrivals))


def _by_weight(listings: Sequence["Listing"]) -> Iterator[list["Listing"]]:
    """Groups that fit in memory."""
    group: list[Listing] = []
    weight = 0
    for listing in listings:
        if group and weight + listing.size > _BATCH_BYTES:
            yield group
            group, weight = [], 0
        group.append(listing)
        weight += listing.size
    yield group
