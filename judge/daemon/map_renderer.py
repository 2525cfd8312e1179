"""Drawing the maps that go with letters, away from the event loop and from any transaction."""

import asyncio
import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from subprocess import Popen
from typing import Any

from judge.core.rules import Rules
from judge.daemon.db_thread import DatabaseThread
from judge.failures import describe
from judge.mail.model import Letter, Picture
from judge.store.database import to_json

log = logging.getLogger(__name__)

_REMEMBERED = 8
_PATIENCE_SECONDS = 30


class _Share(Enum):
    """Which share of a mail's bytes a picture gets."""

    ALONE = auto()
    MAIN = auto()
    SHARED = auto()


class MapRenderer:
    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread = db_thread
        self._recent: dict[tuple[str, str, _Share], asyncio.Task[Sequence[bytes | None]]] = {}
        self._spare: Popen[bytes] | None = None
        self._wants_spare = False
        self._spare_lock = threading.Lock()

    async def pngs(self, letter: Letter) -> list[bytes | None]:
        """Those of `letter.pictures`, small enough for one mail. None for one that fails: the text stands alone."""
        if letter.picture is None:
            return []
        main, *others = letter.pictures
        first = await self.png(main, alone=not letter.document)
        return [first, *await self._draw(others, _Share.SHARED)]

    async def png(self, picture: Picture | None, *, alone: bool = True) -> bytes | None:
        """Drawn once for all who get the same scene. `alone`: its letter has no other, and little text."""
        if picture is None:
            return None
        share = _Share.ALONE if alone else _Share.MAIN
        key = (picture.edition, to_json(picture.scene), share)
        drawing = self._recent.pop(key, None) or asyncio.create_task(self._draw([picture], share))
        self._recent[key] = drawing
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        return (await asyncio.shield(drawing))[0]

    async def _draw(self, pictures: Sequence[Picture], share: _Share) -> Sequence[bytes | None]:
        if not pictures:
            return []
        try:
            rules = await self._db_thread.do(self._db_thread.desk.host.editions.rules, pictures[0].edition)
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.to_thread(self._render, rules, pictures, share)
        except Exception as error:
            log.error("A map could not be drawn, so its letter goes without it:\n%s", describe(error))
            return [None] * len(pictures)

    def _render(self, rules: Rules[Any], wanted: Sequence[Picture], share: _Share) -> list[bytes]:
        from judge import pictures  # slow to import

        most = {
            _Share.ALONE: pictures.MAX_BYTES,
            _Share.MAIN: pictures.WHOLE_BYTES,
            _Share.SHARED: 3 * pictures.CLOSE_UP_BYTES // len(wanted),
        }[share]
        jobs = [(rules.draw(picture.scene), most) for picture in wanted]
        try:
            return pictures.render_pngs_apart(jobs, self._take_spare())  # apart, as the renderer holds the GIL
        finally:
            self._start_spare()

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        """From the first map on, keep a renderer started, which takes a third off the time of a small one."""
        self._wants_spare = True
        try:
            yield
        finally:
            with self._spare_lock:
                self._wants_spare = False
            if spare := self._take_spare():
                with spare:
                    spare.kill()

    def _start_spare(self) -> None:
        from judge.pictures import start_renderer

        with self._spare_lock:
            if self._wants_spare and not self._spare:
                self._spare = start_renderer()

    def _take_spare(self) -> Popen[bytes] | None:
        with self._spare_lock:
            spare, self._spare = self._spare, None
        return spare if spare and spare.poll() is None else None
