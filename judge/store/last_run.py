"""A file beside the database that outlives it, by which the judge notices that it was emptied or put back in time.

That the file exists says that there has been a database. It holds the moment up to which the mailbox was last read.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

FILE_NAME = "last-run"
UNKNOWN = datetime(9999, 1, 1, tzinfo=UTC)  # a backup has been restored to a folder that had no such moment


def read(data: Path) -> datetime | None:
    try:
        return datetime.fromisoformat((data / FILE_NAME).read_text().strip()).astimezone(UTC)
    except (FileNotFoundError, ValueError):
        return None


def write(data: Path, moment: datetime) -> None:
    draft = data / f".{FILE_NAME}.{os.getpid()}"
    draft.write_text(f"{moment.isoformat()}\n")
    draft.chmod(0o644)  # root may restore for the judge's user
    draft.replace(data / FILE_NAME)


def create(data: Path) -> None:
    with suppress(OSError):  # a full disk must not keep the database shut
        (data / FILE_NAME).touch()
