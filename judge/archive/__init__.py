"""A static site of the games that may be shown, kept up to date in a folder.

A ledger in the folder holds each game's revision, so an update that finds none changed reads one file and makes one
query. A ledger in each game's folder holds a summary of its turns, so a changed game reads only its latest ones.
Ledgers are served with the rest, and therefore hold nothing that the pages do not show.
"""

import hashlib
from functools import cache
from pathlib import Path

from sqlite_utils import Database

from judge.archive.files import Folder, locked
from judge.archive.update_state import SECRET, GameCard, Site, SiteLedger, folder_name, secret_entry
from judge.core.errors import JudgeError
from judge.host import public
from judge.store.editions import Editions
from judge.store.games import Archived

_HERE = Path(__file__).parent


class Archive:
    def __init__(self, folder: Path, base_url: str | None = None, address: str = "") -> None:
        """`address` is the judge's, to which the pages' links send mail."""
        self._folder = Folder(folder)
        self._url = f"{base_url.rstrip('/')}/" if base_url else ""
        self._address = address

    def update(self, db: Database, editions: Editions, *, afresh: bool = False) -> int:
        """Bring the site up to date, and say how many games that touched. It only reads the database.

        A game that cannot be written is left as it was, and is reported once the others are done.
        """
        with locked(self._folder):
            shown = {_entry(game): game for game in public.archived(db)}
            revisions = {entry: game.revision for entry, game in shown.items()}
            ledger = SiteLedger.read(self._folder)
            site = Site(self._url, self._address, _design(self._url, self._address))
            if afresh or ledger.design != site.design:
                ledger = SiteLedger(site.design, dict.fromkeys(ledger.games))
            changed = [entry for entry in sorted({*shown, *ledger.games}) if ledger.differs(entry, revisions)]
            if not changed and ledger.finished:
                return 0
            return self._rewrite(db, editions, site, ledger, {entry: shown.get(entry) for entry in changed})

    def _rewrite(
        self, db: Database, editions: Editions, site: Site, ledger: SiteLedger, changed: dict[str, Archived | None]
    ) -> int:
        from judge.archive import games, pages  # slow to import, and most updates never come here

        # Should the process die below, the next update knows which folders are the judge's, and finishes the job.
        ledger.games = dict.fromkeys(changed) | ledger.games
        ledger.finished = False
        ledger.write(self._folder)
        for path in sorted((_HERE / "static").iterdir()):
            self._folder.write(path.name, path.read_text("utf-8"))
        touched, faults = 0, []
        for entry, row in changed.items():
            known = ledger.games[entry]
            try:
                with db.atomic():  # one view of the game, whatever the daemon commits meanwhile
                    game = row and public.public_game(db, editions, row.name)
                    if row and game and game.secret == row.secret:
                        folder, rules = self._folder / folder_name(game.folder), editions.rules(game.edition)
                        afresh = not known or row.revision < known.revision  # as when a backup has been restored
                        games.write(game, rules, folder, site, row.revision, afresh=afresh)
                        ledger.games[entry] = GameCard.of(game, row.revision)
                    else:
                        for folder in self._folders_of(entry):
                            games.remove(folder)
                        del ledger.games[entry]
                touched += 1
            except Exception as error:
                faults.append(f"'{row.name if row else entry}' ({type(error).__name__}: {error})")
        self._folder.write("index.html", pages.front(site, ledger))
        ledger.finished = True
        ledger.write(self._folder)
        if faults:
            raise JudgeError(f"The archive could not be brought up to date for {', '.join(faults)}.")
        return touched

    def _folders_of(self, entry: str) -> list[Folder]:
        if not entry.startswith(SECRET):
            return [self._folder / folder_name(entry)]
        return [Folder(path) for path in self._folder.path.iterdir() if secret_entry(path.name) == entry]


def _entry(game: Archived) -> str:
    return secret_entry(folder_name(public.folder_of(game.name, game.secret))) if game.secret else game.name


@cache
def _design(url: str, address: str) -> str:
    sources = sorted(path for pattern in ("*.py", "templates/*", "static/*") for path in _HERE.glob(pattern))
    parts = [url.encode(), address.encode(), *(path.read_bytes() for path in sources)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
