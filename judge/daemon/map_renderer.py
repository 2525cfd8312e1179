"""Drawing the maps that go with letters, away from the event loop and from any transaction."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import Popen
from typing import Any

from judge.core.rules import Rules
from judge.daemon.db_thread import DatabaseThread
from judge.failures import describe
from judge.mail.model import Picture
from judge.store.database import to_json

log = logging.getLogger(__name__)

_REMEMBERED = 8
_PATIENCE_SECONDS = 30


class MapRenderer:
    def __init__(self, db_thread: DatabaseThread) -> None:
        self._db_thread = db_thread
        self._recent: dict[tuple[str, str], asyncio.Task[bytes | None]] = {}
        self._spare: Popen[bytes] | None = None
        self._wants_spare = False
        self._spare_lock = threading.Lock()

    async def png(self, picture: Picture | None) -> bytes | None:
        """Drawn once for all who get the same scene. None if it cannot be: the letter's text stands alone."""
        if picture is None:
            return None
        key = (picture.edition, to_json(picture.scene))
        drawing = self._recent.pop(key, None) or asyncio.create_task(self._draw(picture))
        self._recent[key] = drawing
        if len(self._recent) > _REMEMBERED:
            del self._recent[next(iter(self._recent))]
        return await asyncio.shield(drawing)

    async def _draw(self, picture: Picture) -> bytes | None:
        try:
            rules = await self._db_thread.do(self._db_thread.desk.host.editions.rules, picture.edition)
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await asyncio.to_thread(self._render, rules, picture)
        except Exception as error:
            log.error("A map could not be drawn, so its letter goes without it:\n%s", describe(error))
            return None

    def _render(self, rules: Rules[Any], picture: Picture) -> bytes:
        from judge.pictures import render_png_apart  # slow to import

        svg = rules.draw(picture.scene)
        try:
            return render_png_apart(svg, self._take_spare())  # apart, as the renderer holds the GIL while it works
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
