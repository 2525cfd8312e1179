"""Parsing the mails of a backlog in a child process, while the desk works on those before them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.daemon.child import Child
from judge.mail.incoming import MAX_BYTES, ParsedMail, read_mail

if TYPE_CHECKING:
    from judge.desk import Arrival  # which the child need not import

_PATIENCE_SECONDS = 5


class ReadAhead:
    def __init__(self, address: str, authserv_id: str | None) -> None:
        self._child = Child(f"{__name__}:{_Parser.__name__}", address, authserv_id)
        self._failed = False

    async def parsed(self, arrivals: Sequence["Arrival"]) -> list["Arrival"]:
        """After any failure the mails are left to the desk, which finds the one at fault and sets it aside."""
        raws = {each.uid: each.raw for each in arrivals if each.size <= MAX_BYTES}
        mails: dict[int, ParsedMail] = {}
        try:
            if not self._failed:
                mails = await self._child.call("parse", raws, seconds=_PATIENCE_SECONDS)
        except Exception:
            self._failed = True
        return [each._replace(parsed=mails.get(each.uid)) for each in arrivals]

    async def aclose(self) -> None:
        await self._child.end()


class _Parser:
    def __init__(self, address: str, authserv_id: str | None) -> None:
        self._address, self._authserv_id = address, authserv_id

    def parse(self, raws: dict[int, bytes]) -> dict[int, ParsedMail]:
        return {uid: read_mail(raw, self._address, self._authserv_id) for uid, raw in raws.items()}
