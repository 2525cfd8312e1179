"""The rules and boards that games began with."""

import hashlib
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from judge.core import cpu
from judge.core.catalogue import Catalogue
from judge.core.play import Json
from judge.core.rules import Rules
from judge.store.database import from_json, to_json


class Editions:
    def __init__(self, db: Database, catalogue: Catalogue) -> None:
        self._db = db
        self._catalogue = catalogue
        self.rules = lru_cache(maxsize=32)(cpu.excused(self._restore))

    def keep(self, family: str, definition: Json) -> str:
        text = to_json(definition)
        digest = hashlib.sha256(f"{family}\n{text}".encode()).hexdigest()[:32]
        self._db.execute("INSERT OR IGNORE INTO editions VALUES (?, ?, ?)", [digest, family, text])
        return digest

    def stored(self, digest: str) -> tuple[str, Json]:
        """An edition's family and definition."""
        row = self._db.table("editions").get(digest)
        return row["family"], from_json(row["definition"])

    def _restore(self, digest: str) -> Rules[Any]:
        return self._catalogue.restore(*self.stored(digest))
