"""Stopping an endless loop by counting its lines, which needs no signal and no thread."""

import dis
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

# A call is stopped only once it has run this many lines of the learner's own, and has then used
# this much of the processor's time. Waiting on a busy machine adds to neither.
_FREE_LINES = 5000
_SECONDS = 0.2
_LAP = 200  # lines to watch in order to find the top of the loop
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Endless(BaseException):
    """Not an `Exception`, so that a learner's `except Exception` lets it through."""


@contextmanager
def stopping_endless_loops(notebook: dict[str, Any] | None) -> Iterator[None]:
    """Raise `Endless` inside a learner's code that runs on and on. `notebook` holds its globals."""
    clock = getattr(time, "thread_time", time.process_time)  # a browser has no threads
    lines, deadline = 0, 0.0
    overtime: list[tuple[int, int]] = []  # the depth and the number of each line run too late

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines, deadline
        lines += 1
        if lines == _FREE_LINES:
            deadline = clock() + _SECONDS
        if overtime or (deadline and lines % 100 == 0 and clock() > deadline):
            overtime.append((len(list(traceback.walk_stack(frame))), frame.f_lineno))
            # Python lets us raise only once. At the top of the loop, no `except:` in it can catch.
            at_the_top = len(overtime) > _LAP and overtime[-1] == min(overtime[-_LAP:])
            if at_the_top and event in ("line", "opcode"):
                raise Endless
        return on_line

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        in_a_module = frame.f_globals.get("__name__", "__main__") != "__main__"
        if in_a_module and frame.f_globals is not notebook:
            return None  # a library's lines don't count: importing one runs millions
        if _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True  # Python 3.11 reports no line for `while True: pass`
        return on_line

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(debugger)
