"""What the archive remembers between updates. Times are seconds since 1970."""

import hashlib
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.archive.files import Folder
from judge.archive.leaders import headline
from judge.core.play import Json, Role
from judge.host.public import PublicGame, PublicTurn

SECRET = "~"  # in no game's name


def folder_name(game: str) -> str:
    """Safe in a path and in a link, whatever the game is called."""
    return re.sub(r"[^a-z0-9_-]", lambda odd: f"~{ord(odd[0]):x}~", game)


def secret_entry(folder: str) -> str:
    """What the site's ledger, which anyone can fetch, calls a game whose address is secret."""
    return f"{SECRET}{hashlib.sha256(folder.encode()).hexdigest()[:32]}"


class Site(NamedTuple):
    url: str  # with its last slash; empty if unknown
    address: str  # the judge's
    design: str  # changes whenever pages that are already written would come out differently


class GameCard(NamedTuple):
    """What the front page shows of a game."""

    revision: int
    title: str
    stage: str
    phase: str
    deadline: float | None
    zone: str
    headline: str = ""
    free: int = 0  # seats

    @classmethod
    def of(cls, game: PublicGame, revision: int) -> "GameCard":
        if game.secret:
            return cls(revision, "", "", "", None, "")
        deadline = game.deadline.timestamp() if game.deadline else None
        return cls(
            revision, game.title, game.stage, game.phase_name, deadline, game.zone, headline(game), game.places_left
        )

    @classmethod
    def read(cls, row: Json) -> "GameCard":
        first = row["revision"], row["title"], row["stage"], row["phase"], row["deadline"], row["zone"]
        return cls(*first, row.get("headline", ""), row.get("free", 0))


@dataclass(slots=True)
class SiteLedger:
    design: str = ""
    games: dict[str, GameCard | None] = field(default_factory=dict)  # None: to be written from its first turn
    finished: bool = False

    def differs(self, name: str, revisions: dict[str, int]) -> bool:
        listing = self.games.get(name)
        return listing is None or listing.revision != revisions.get(name)

    @classmethod
    def read(cls, folder: Folder) -> "SiteLedger":
        if (data := folder.read_ledger()) is None:
            folder.refuse_to_replace(["index.html", "archive.css", "archive.js"])
            return cls()
        games = {name: row and GameCard.read(row) for name, row in data["games"].items()}
        return cls(data["design"], games, data["finished"])

    def write(self, folder: Folder) -> None:
        games = {
            name: row
            and {
                "revision": row.revision,
                "title": row.title,
                "stage": row.stage,
                "phase": row.phase,
                "deadline": row.deadline,
                "zone": row.zone,
                "headline": row.headline,
                "free": row.free,
            }
            for name, row in self.games.items()
        }
        folder.write_ledger({"design": self.design, "finished": self.finished, "games": games})


class TurnSummary(NamedTuple):
    """What other pages show of a turn."""

    id: int
    number: int
    name: str
    period: str
    played: float
    counts: dict[Role, int]
    has_map: bool
    notices: int

    @classmethod
    def of(cls, turn: PublicTurn, notices: int) -> "TurnSummary":
        counts = {role: len(held) for role, held in turn.holdings.items()}
        name, played = turn.name if turn.number else "Start", turn.played.timestamp()
        return cls(turn.id, turn.number, name, turn.period, played, counts, turn.scene is not None, notices)

    @property
    def page(self) -> str:
        return f"turn-{self.number}.html"

    @property
    def map(self) -> str:
        return f"turn-{self.number}.svg"


@dataclass(slots=True)
class GameLedger:
    files: list[str] = field(default_factory=list)  # all that the judge may replace or delete here
    turns: list[TurnSummary] = field(default_factory=list)
    scene: str = ""  # a digest of what the present map shows

    @classmethod
    def read(cls, folder: Folder) -> "GameLedger":
        if (data := folder.read_ledger()) is None:
            return cls()
        turns = [
            TurnSummary(t["id"], t["number"], t["name"], t["period"], t["played"], t["counts"], t["map"], t["notices"])
            for t in data["turns"]
        ]
        return cls(data["files"], turns, data["scene"])

    def write(self, folder: Folder) -> None:
        turns = [
            {
                "id": turn.id,
                "number": turn.number,
                "name": turn.name,
                "period": turn.period,
                "played": turn.played,
                "counts": turn.counts,
                "map": turn.has_map,
                "notices": turn.notices,
            }
            for turn in self.turns
        ]
        folder.write_ledger({"files": self.files, "turns": turns, "scene": self.scene})
