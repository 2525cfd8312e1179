"""The demo from beginning to end."""

import asyncio
import time
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

from sqlite_utils import Database
from tqdm import tqdm

from judge import games
from judge.config import Config, load_config
from judge.core.errors import JudgeError
from judge.core.rules import Rules
from judge.core.words import count, wrap
from judge.daemon.archive_updater import update_archive
from judge.daemon.service import serve
from judge.demo.narration import Narrator
from judge.demo.players import DOMAIN, JUDGE, spell
from judge.demo.postoffice import HOST, Ports, PostOffice
from judge.demo.scripted_game import ScriptedGame
from judge.demo.web_server import serve_site
from judge.host.game import Stage
from judge.host.seats.seating import places_left
from judge.host.storage import load_game
from judge.store.database import open_database
from judge.store.editions import Editions

PASSWORD = "demo"  # of every mailbox
_GAME, _YOUR_GAME = "demo", "yours"
_STALL_SECONDS = 30

_SETTINGS = """\
address = "{judge}"
data = "."
mails_per_hour = 0
{site}
[imap]
host = "{host}"
port = {ports.imap}
security = "none"
password = "{password}"

[smtp]
host = "{host}"
port = {ports.smtp}
security = "none"
password = "{password}"
"""

_INVITATION = """
The judge is still running, and a new game has one seat left for you. Add this account to your mail client:

    Address and user   you@{domain}
    Password           {password}
    IMAP               {host}, port {ports.imap}, no encryption
    SMTP               {host}, port {ports.smtp}, no encryption

Then send this line to {judge}, with a password of your own:

    signon {seat}@{game} mypassword

The game starts at once, and the other players answer as soon as they can. Ctrl-C stops it all."""


def say(text: str = "") -> None:
    with tqdm.external_write_mode():
        print(text, flush=True)


async def play(rules: Rules[Any], folder: Path, *, stay: bool) -> None:
    post_office = PostOffice(PASSWORD)
    async with post_office.serve() as ports:
        settings = folder / "judge.toml"
        with serve_site(folder / "archive") if stay else nullcontext() as url:
            site = f'archive_url = "{url}"\n' if url else ""
            settings.write_text(_SETTINGS.format(judge=JUDGE, host=HOST, ports=ports, password=PASSWORD, site=site))
            config = load_config(settings)
            with closing(open_database(config.data)) as db:
                await Demo(rules, config, db, post_office, ports).run(stay)


class Demo:
    def __init__(self, rules: Rules[Any], config: Config, db: Database, post_office: PostOffice, ports: Ports) -> None:
        self._rules, self._config, self._db, self._post_office, self._ports = rules, config, db, post_office, ports
        self._seats = list(rules.seats(rules.new()))
        self._tasks = asyncio.TaskGroup()
        self._background: list[asyncio.Task[Any]] = []

    async def run(self, stay: bool) -> None:
        try:
            async with self._tasks:
                self._background.append(self._tasks.create_task(serve(self._config)))
                await self._show_a_game()
                if stay:
                    await self._host_a_visitor()
                for task in self._background:
                    task.cancel()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    def _open_game(self, name: str, free_seats: int = 0) -> ScriptedGame:
        scripted = ScriptedGame(self._rules, name, self._seats[free_seats:], self._db, self._config.data / "mail")
        self._background.append(self._tasks.create_task(scripted.run(self._post_office, self._ports.smtp)))
        scripted.form()
        return scripted

    async def _show_a_game(self) -> None:
        scripted = self._open_game(_GAME)
        ports, players = self._ports, count(len(scripted.players), "scripted player")
        say(f"A post office is up on {HOST} (IMAP {ports.imap}, SMTP {ports.smtp}), and the judge is reading its mail.")
        say(f"The master creates a game of {self._rules.title}, and {players} sign on.")
        if self._rules.traits.open_table:
            scripted.command("force begin")
        narrator = Narrator(scripted, self._db)
        await self._follow(scripted, narrator)
        scripted.playing = False
        await scripted.quiet()
        narrator.catch_up()
        say("\nSome of one player's mail, as its text part has it:")
        for mail in narrator.mails():
            say(f"{mail}\n")
        say(wrap(narrator.summary()))
        await asyncio.to_thread(update_archive, self._db, self._config)
        folder, archive = self._config.data, self._config.archive
        assert archive
        say(f"\nThe master's and one player's mails, the log and the database are in\n    {folder}")
        tapping = ", or to choose a power and tap its orders" * self._rules.traits.tapped_orders
        say(f"Open the game's board to see every phase{tapping}:")
        say(f"    {self._config.archive_url or archive.as_uri()}/{_GAME}/index.html")

    async def _follow(self, scripted: ScriptedGame, narrator: Narrator) -> None:
        began = last_stir = time.monotonic()
        with tqdm(bar_format="{desc}", disable=None, leave=False) as progress:
            while not narrator.has_shown_enough():
                await asyncio.sleep(0.1)
                for line in narrator.catch_up():
                    say(f"  {time.monotonic() - began:3.0f} s  {line}")
                phase = narrator.status.phase if narrator.status else "signing on"
                progress.set_description_str(f"         {phase}, {count(scripted.mails, 'mail')} so far")
                if not scripted.is_quiet():
                    last_stir = time.monotonic()
                elif time.monotonic() - last_stir > _STALL_SECONDS:
                    raise JudgeError(f"The demo's game stands still at {phase}. See {self._config.data}.")

    async def _host_a_visitor(self) -> None:
        scripted = self._open_game(_YOUR_GAME, free_seats=1)
        await scripted.quiet()
        details = {"host": HOST, "ports": self._ports, "password": PASSWORD, "domain": DOMAIN, "judge": JUDGE}
        say(_INVITATION.format(seat=spell(self._seats[0]), game=_YOUR_GAME, **details))
        editions = Editions(self._db, games.catalogue())
        while (game := load_game(self._db, editions, _YOUR_GAME)).stage is Stage.FORMING and places_left(game):
            await asyncio.sleep(0.5)
        if game.stage is Stage.FORMING:
            scripted.command("force begin")
        say("You are in. Reply to the judge's mail with your orders, or follow its link to the board.")
        await asyncio.Event().wait()
