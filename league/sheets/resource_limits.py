"""Reading an upload in a process of its own, which is ended if it takes too much time or memory.

A few kilobytes of workbook can ask for gigabytes, and a reader that cannot have them aborts its process.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

from league.errors import LeagueError

# Of the processor's time, so that a busy machine does not refuse a sound file.
MOST_SECONDS = 1.3
MOST_WAITED_SECONDS = 20
MOST_MEMORY = 120 * 1024 * 1024
TOO_HEAVY = (
    "The file takes too much time or memory to read. "
    "Copy only the rows that you need into a new sheet, or paste them."
)

P = ParamSpec("P")
T = TypeVar("T")


class TooHeavyError(LeagueError):
    """A file that was given up on."""


def run_limited(read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Return or raise what `read` does. It must not need Django. Call this outside any transaction."""
    return run_within(MOST_SECONDS, MOST_MEMORY, partial(read, *args, **kwargs))


def run_within(seconds: float, memory: int, read: Callable[[], T]) -> T:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((seconds, memory, read)),
            capture_output=True,
            timeout=max(MOST_WAITED_SECONDS, 3 * seconds),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        raise TooHeavyError(TOO_HEAVY) from None
    if child.returncode == 1:
        raise RuntimeError(f"The process that reads uploads failed:\n{child.stderr.decode(errors='replace')}")
    answer = MemoryError() if child.returncode else pickle.loads(child.stdout)
    if isinstance(answer, MemoryError):
        raise TooHeavyError(TOO_HEAVY)
    if isinstance(answer, Exception):
        raise answer
    return cast(T, answer)


def _set_limits(seconds: float, memory: int) -> None:
    if sys.platform != "win32":
        # The signal ends the process even in the middle of a library's native code.
        signal.setitimer(signal.ITIMER_PROF, seconds)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _answer() -> bytes:
    seconds, memory, read = pickle.load(sys.stdin.buffer)
    _set_limits(seconds, memory)
    # A long sheet makes many small objects, and the process is too short-lived to search them for cycles.
    gc.disable()
    answer: Any
    try:
        return pickle.dumps(read())
    except MemoryError:
        answer = MemoryError()
    except Exception as error:
        error.add_note(traceback.format_exc())
        answer = error
    return pickle.dumps(answer)


if __name__ == "__main__":
    sys.stdout.buffer.write(_answer())
