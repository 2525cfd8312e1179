"""A Maildir in the place of SMTP."""

import asyncio
import os
from pathlib import Path


class Maildir:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def open(self) -> None:
        for part in ("", "tmp", "new", "cur"):
            (self._folder / part).mkdir(mode=0o700, parents=True, exist_ok=True)

    async def send(self, recipient: str, raw: bytes, name: str) -> None:
        await asyncio.to_thread(self._write, raw.replace(b"\r\n", b"\n"), name)

    async def ask(self, recipient: str) -> None:
        pass

    async def close(self) -> None:
        pass

    def _write(self, raw: bytes, name: str) -> None:
        # Not mailbox.Maildir, which picks its own names: a letter sent again after a crash replaces its first copy.
        draft = self._folder / "tmp" / name
        with draft.open("wb") as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._folder / "new" / name)
