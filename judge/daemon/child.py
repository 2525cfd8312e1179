"""An object that lives in a child process, so that its work takes the interpreter's lock from nobody.

The child ends as soon as its parent does, or hangs up, even in the middle of a call that is waiting for a server.
"""

import asyncio
import inspect
import pickle
import pkgutil
import signal
import socket
import sys
from contextlib import suppress
from typing import Any

from judge.core.errors import JudgeError

_COMMAND = (sys.executable, "-P", "-m", "judge.daemon.child")
_LENGTH_BYTES = 8


class ChildDied(JudgeError):
    pass


class Child:
    """`maker` is "module:name", and is called with `arguments`. The process starts with the first call."""

    def __init__(self, maker: str, *arguments: object) -> None:
        self._making = maker, arguments
        self._process: asyncio.subprocess.Process | None = None

    @property
    def is_started(self) -> bool:
        return self._process is not None

    async def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """One at a time. Raises what the method raises. After `ChildDied`, the next call starts a new process."""
        try:
            async with asyncio.timeout(seconds):
                if self._process is None:
                    await self._start()
                _write(self._writer, (method, arguments))
                answer = await _read(self._reader)
        except BaseException as error:  # also if cancelled, or the next call would get this one's answer
            await self.end()
            if isinstance(error, EOFError | OSError):
                raise ChildDied(f"The child process for {self._making[0]} has died, hung or not started.") from error
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _start(self) -> None:
        ours, theirs = socket.socketpair()
        self._reader, self._writer = await asyncio.open_connection(sock=ours)
        with theirs:
            self._process = await asyncio.create_subprocess_exec(*_COMMAND, stdin=theirs.fileno())
        _write(self._writer, self._making)

    async def end(self) -> None:
        process, self._process = self._process, None
        if hasattr(self, "_writer"):
            self._writer.transport.abort()
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _write(writer: asyncio.StreamWriter, message: object) -> None:
    data = pickle.dumps(message)
    writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)


async def _read(reader: asyncio.StreamReader) -> Any:
    return pickle.loads(await reader.readexactly(int.from_bytes(await reader.readexactly(_LENGTH_BYTES))))


async def _answer(writer: asyncio.StreamWriter, served: object, method: str, arguments: tuple[object, ...]) -> None:
    try:
        answer = getattr(served, method)(*arguments)
        _write(writer, await answer if inspect.isawaitable(answer) else answer)
    except Exception as error:
        _write(writer, error)


async def _serve() -> None:
    reader, writer = await asyncio.open_connection(sock=socket.socket(fileno=sys.stdin.fileno()))
    try:
        maker, arguments = await _read(reader)
        served = pkgutil.resolve_name(maker)(*arguments)
        async with asyncio.TaskGroup() as calls:
            while True:
                calls.create_task(_answer(writer, served, *await _read(reader)))
    except* (EOFError, OSError):
        pass


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM):  # the parent lets a mail that is under way finish
        signal.signal(number, signal.SIG_IGN)
    asyncio.run(_serve())
