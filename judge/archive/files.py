"""Writing into a folder that a web server is reading."""

import errno
import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from judge.core.errors import JudgeError
from judge.core.play import Json

LEDGER = ".ledger.json"
FORMAT = 2
_DRAFT = ".draft"


@dataclass(frozen=True, slots=True)
class Folder:
    path: Path

    def __truediv__(self, name: str) -> "Folder":
        return Folder(self.path / name)

    def create(self) -> None:
        with suppress(FileExistsError):
            self.path.mkdir(parents=True)
            self.path.chmod(0o755)  # the daemon's umask keeps orders private, but these files are for all

    def write(self, name: str, text: str) -> None:
        """A reader gets the old file or the new, never a part. An unchanged file keeps its date."""
        target, draft, content = self.path / name, self.path / _DRAFT, text.encode(errors="replace")
        with suppress(FileNotFoundError):
            if target.read_bytes() == content:
                return
        draft.write_bytes(content)
        draft.chmod(0o644)
        draft.replace(target)

    def delete(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def abandon(self) -> None:
        """Take away the ledger, and the folder too unless someone keeps files of their own in it."""
        self.delete(_DRAFT)
        self.delete(LEDGER)
        try:
            self.path.rmdir()
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.ENOENT):
                raise

    def refuse_to_replace(self, names: list[str]) -> None:
        for name in names:
            if (self.path / name).exists():
                raise JudgeError(
                    f"The judge did not write {self.path / name}, and will not replace it. "
                    "Move it, or give the archive a folder of its own."
                )

    def read_ledger(self) -> Json:
        """None if the judge has never written here."""
        path = self.path / LEDGER
        try:
            ledger = json.loads(path.read_bytes())
            newer = ledger["format"] > FORMAT
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise JudgeError(f"{path} is damaged. Delete the archive's folder, and it will be written anew.") from error
        if newer:
            raise JudgeError(f"{path} is from a newer judge. Upgrade the judge, or delete the archive's folder.")
        return ledger

    def write_ledger(self, fields: dict[str, Json]) -> None:
        self.write(LEDGER, json.dumps({"format": FORMAT, **fields}, separators=(",", ":")))


@contextmanager
def locked(folder: Folder) -> Iterator[None]:
    """Wait for any other writer, such as `judge archive` beside the daemon."""
    folder.create()
    handle = os.open(folder.path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
