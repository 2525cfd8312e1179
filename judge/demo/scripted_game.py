"""One game of the demo: its master, its scripted players, and their mail to the judge."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosmtplib
from sqlite_utils import Database

from judge.core.play import Roles
from judge.core.rules import Rules
from judge.demo import players
from judge.demo.players import DOMAIN, JUDGE, Player
from judge.demo.postoffice import HOST, PostOffice
from judge.store import inbox, outbox


class ScriptedGame:
    def __init__(self, rules: Rules[Any], name: str, seats: Sequence[Roles], db: Database, folder: Path) -> None:
        self.rules, self.name = rules, name
        self.players = players.cast(rules, name, seats)
        self.master = f"master.{name}@{DOMAIN}"
        self.playing = True
        self.mails = 0  # both ways
        self._db, self._folder = db, folder
        self._password = secrets.token_hex(6)
        self._unsent: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue()
        self._written: Counter[str] = Counter()
        self._unread: asyncio.Queue[tuple[Player, bytes]] = asyncio.Queue()

    async def run(self, post_office: PostOffice, smtp_port: int) -> None:
        """Read and answer mail until cancelled."""
        post_office.programs[self.master] = partial(self._keep, self.master)
        for player in self.players:
            post_office.programs[player.address] = partial(self._player_receives, player)
        await asyncio.gather(self._answer(), self._send(smtp_port))

    def _player_receives(self, player: Player, raw: bytes) -> None:
        self._keep(player.address, raw)
        self._unread.put_nowait((player, raw))

    def _keep(self, address: str, raw: bytes) -> None:
        self.mails += 1
        if address in (self.master, self.players[0].address):  # everyone's, each with its map, would fill a disk
            folder = self._folder / address
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{self.mails:04}.eml").write_bytes(raw)

    async def _answer(self) -> None:
        while True:
            player, raw = await self._unread.get()
            if self.playing and (answer := player.answer(raw)):
                self._post(player.address, answer)
            await asyncio.sleep(0)

    def _post(self, sender: str, raw: bytes) -> None:
        self.mails += 1
        self._written[sender] += 1
        self._unsent.put_nowait((sender, raw))

    async def _send(self, port: int) -> None:
        while True:
            sender, raw = await self._unsent.get()
            await aiosmtplib.send(raw, sender=sender, recipients=JUDGE, hostname=HOST, port=port, local_hostname=DOMAIN)

    def is_quiet(self) -> bool:
        """No mail is on its way, in either direction."""
        return (
            self._unread.empty()
            and all(inbox.count_from(self._db, sender) >= number for sender, number in self._written.items())
            and not outbox.count_waiting(self._db)
        )

    async def quiet(self) -> None:
        while not self.is_quiet():
            await asyncio.sleep(0.05)

    def command(self, line: str) -> None:
        signon = f"signon master@{self.name} {self._password}"
        self._post(self.master, players.write(self.master, line.capitalize(), [signon, line]))

    def form(self) -> None:
        creation = players.creation(self.rules, self.name, self._password)
        self._post(self.master, players.write(self.master, "A new game", creation))
        for player in self.players:
            for raw in player.sign_ons(maps=player is self.players[0]):  # whose mails are kept
                self._post(player.address, raw)
