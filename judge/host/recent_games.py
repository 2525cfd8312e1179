"""The games that the last mails of a backlog saved, so that the next need not load them again."""

from sqlite_utils import Database

from judge.host.game import Game
from judge.store import games

_MOST = 50


class RecentGames:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._kept: dict[str, tuple[Game, object]] = {}

    def keep(self, game: Game) -> None:
        """Call it just after saving the game, and change the game no more."""
        self._kept[game.name] = game, games.unparsed(self._db, game.name)
        if len(self._kept) > _MOST:
            del self._kept[next(iter(self._kept))]

    def take(self, name: str) -> Game | None:
        """Once, since the taker may change it and not save it. None if its row has changed, or a save was undone."""
        game, row = self._kept.pop(name, (None, None))
        return game if game and row == games.unparsed(self._db, name) else None
