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
from judge.archive.update_state import Listing, SiteLedger, folder_name
from judge.core.errors import JudgeError
from judge.host import public
from judge.store.editions import Editions

_HERE = Path(__file__).parent


class Archive:
    def __init__(self, folder: Path, base_url: str | None = None) -> None:
        self._folder = Folder(folder)
        self._url = f"{base_url.rstrip('/')}/" if base_url else ""

    def update(self, db: Database, editions: Editions, *, afresh: bool = False) -> int:
        """Bring the site up to date, and say how many games that touched. It only reads the database.

        A game that cannot be written is left as it was, and is reported once the others are done.
        """
        with locked(self._folder):
            revisions = public.revisions(db)
            ledger = SiteLedger.read(self._folder)
            design = _design(self._url)
            if afresh or ledger.design != design:
                ledger = SiteLedger(design, dict.fromkeys(ledger.games))
            changed = [name for name in sorted({*revisions, *ledger.games}) if ledger.differs(name, revisions)]
            if not changed and ledger.finished:
                return 0
            return self._rewrite(db, editions, ledger, {name: revisions.get(name) for name in changed})

    def _rewrite(self, db: Database, editions: Editions, ledger: SiteLedger, changed: dict[str, int | None]) -> int:
        from judge.archive import games, pages  # slow to import, and most updates never come here

        # Should the process die below, the next update knows which folders are the judge's, and finishes the job.
        ledger.games = dict.fromkeys(changed) | ledger.games
        ledger.finished = False
        ledger.write(self._folder)
        touched, faults = 0, []
        for name, revision in changed.items():
            folder, known = self._folder / folder_name(name), ledger.games[name]
            try:
                with db.atomic():  # one view of the game, whatever the daemon commits meanwhile
                    game = None if revision is None else public.public_game(db, editions, name)
                    if game is None or revision is None:
                        games.remove(folder)
                        del ledger.games[name]
                    else:
                        url = self._url and f"{self._url}{folder_name(name)}/"
                        # A revision falls only when a backup has been restored.
                        games.write(
                            game, editions, folder, url, revision, afresh=not known or revision < known.revision
                        )
                        ledger.games[name] = Listing.of(game, revision)
                touched += 1
            except Exception as error:
                faults.append(f"'{name}' ({type(error).__name__}: {error})")
        for path in sorted((_HERE / "static").iterdir()):
            self._folder.write(path.name, path.read_text("utf-8"))
        self._folder.write("index.html", pages.front(ledger))
        ledger.finished = True
        ledger.write(self._folder)
        if faults:
            raise JudgeError(f"The archive could not be brought up to date for {', '.join(faults)}.")
        return touched


@cache
def _design(url: str) -> str:
    """Changes whenever pages that are already written would come out differently."""
    sources = sorted(path for pattern in ("*.py", "templates/*", "static/*") for path in _HERE.glob(pattern))
    return hashlib.sha256(b"\0".join([url.encode(), *(path.read_bytes() for path in sources)])).hexdigest()[:16]
