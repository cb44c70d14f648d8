"""Stopping a plug-in's function that does not return.

Rules run on the event loop, so a thread watches from outside. It costs a shot nothing, and covers every way into a
plug-in's code.
"""

import signal
import sys
import threading
import time
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from types import FrameType

from enfilade_bridge import limits
from enfilade_bridge.plugins import Overrun

LOOKS_A_SECOND = 10

if sys.platform == "win32":
    SIGNAL = signal.SIGBREAK

    def _signal(thread: int) -> None:
        signal.raise_signal(SIGNAL)
else:
    SIGNAL = signal.SIGALRM

    def _signal(thread: int) -> None:
        """Sent to that thread, it also ends a sleep or a wait for a socket."""
        signal.pthread_kill(thread, SIGNAL)


@contextmanager
def watching(packages: Collection[str]) -> Iterator[None]:
    """Enter it on the main thread, which is where a signal's handler runs."""
    main, done = threading.get_ident(), threading.Event()
    overdue: FrameType | None = None

    def call_in(frame: FrameType | None) -> FrameType | None:
        """The outermost call into a plug-in that is under way."""
        stack = [each for each, _ in traceback.walk_stack(frame)] if frame else []
        theirs = (f for f in reversed(stack) if f.f_globals.get("__name__", "").partition(".")[0] in packages)
        return next(theirs, None)

    def interrupt(_: int, frame: FrameType | None) -> None:
        if overdue and call_in(frame) is overdue:
            raise Overrun(f"it did not return within {limits.PLUGIN_SECONDS} s")

    def watch() -> None:
        nonlocal overdue
        call, since = None, 0.0
        while not done.wait(1 / LOOKS_A_SECOND):
            if (now := call_in(sys._current_frames()[main])) is not call:
                call, since, overdue = now, time.monotonic(), None
            elif call and time.monotonic() - since > limits.PLUGIN_SECONDS:
                overdue = call
                _signal(main)

    if packages:
        signal.signal(SIGNAL, interrupt)
        threading.Thread(target=watch, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        done.set()
