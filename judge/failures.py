"""Telling the machine's failures from the code's, and describing one without quoting a player."""

import errno
import re
import sqlite3
import traceback
from collections.abc import Iterable

from judge.mail.secrets import HIDDEN, redact

_MACHINE_ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS, errno.EMFILE, errno.ENFILE}
_MACHINE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_WORD = re.compile(r"[^\W_]+")


def is_machine_fault(error: BaseException | None) -> bool:
    """A full disk, a lock, an I/O error or the like: the same work may succeed later."""
    while error:
        if isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorcode", 0) & 0xFF in _MACHINE_CODES:
            return True
        if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno in _MACHINE_ERRNOS):
            return True
        error = error.__context__
    return False


def describe(error: BaseException, private: Iterable[str] | None = ()) -> str:
    """A traceback whose message holds no word of the `private` texts; with None, where they are unknown, no message."""
    frames = "".join(traceback.format_tb(error.__traceback__, limit=-20))
    if private is None:
        return frames + type(error).__name__
    words = {word.casefold() for text in private for word in _WORD.findall(text)}

    def hide(found: re.Match[str]) -> str:
        word = found[0].casefold()
        return HIDDEN if word in words or word[1:] in words else found[0]  # repr() makes "\nword" of a line's start

    message = str(error)[:2000].encode(errors="replace").decode()  # SQLite stores no half of a character
    return f"{frames}{type(error).__name__}: {_WORD.sub(hide, redact(message))}"
