"""Getting the strong players' orders from another process, since a thread would hold the interpreter's lock."""

import asyncio
import json
import logging
import sys
from asyncio.subprocess import PIPE

from judge.core.thinking import Question
from judge.daemon.db_thread import DatabaseThread

log = logging.getLogger(__name__)

_COMMAND = (sys.executable, "-P", "-m", "judge.daemon.thinking_process")
_PATIENCE_SECONDS = 300


async def think(db_thread: DatabaseThread, name: str) -> bool:
    """Order for all the strong players that this game waits for. False if there was nothing to ask."""
    desk = db_thread.desk
    if not (task := await db_thread.do(desk.computer_task, name, db_thread.clock())):
        return False
    try:
        answer = await _ask(task.question)
    except (OSError, ValueError) as error:  # a TimeoutError is an OSError
        log.error("Game %s: the strong player failed, so the simple one orders in this phase. %r", name, error)
        answer = None
    await db_thread.do(lambda: desk.file_answer(task, answer, db_thread.clock()))
    return True


async def _ask(question: Question) -> list[list[str]]:
    child = await asyncio.create_subprocess_exec(*_COMMAND, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            output, complaint = await child.communicate(json.dumps(question).encode())
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ChildProcessError(cause or f"exit status {child.returncode}")
    return list(json.loads(output))
