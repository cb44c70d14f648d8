"""One readable line for each attack or fault, written so that a stalled console never stalls a shot."""

import logging
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LINES_KEPT = 10_000
LONGEST_LINE = 1000
FLUSH_SECONDS = 0.1


class OneLine(logging.Formatter):
    """Users' text cannot start a line of its own, or steer the terminal."""

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and record.exc_info[0]:
            # Only the kind: a web server's error may quote a header, and a header may hold a token.
            text += f" ({record.exc_info[0].__name__})"
        if len(text) > LONGEST_LINE:
            text = f"{text[:LONGEST_LINE]}…"
        if not text.isprintable():
            text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {text}\n"


class _Backlog(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.records: deque[logging.LogRecord] = deque(maxlen=LINES_KEPT)
        self.setFormatter(OneLine())

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)

    def write_until(self, done: threading.Event) -> None:
        while not done.is_set() or self.records:
            done.wait(FLUSH_SECONDS)
            if lines := [self.format(self.records.popleft()) for _ in range(len(self.records))]:
                # A full disk loses log lines, and nothing more. Stuck in sys.stderr, this would stop Python exiting.
                with (
                    suppress(OSError),
                    open(sys.stderr.fileno(), "w", encoding="utf-8", closefd=False) as stream,
                ):
                    stream.write("".join(lines))


def log_directly() -> None:
    """For a process that may be killed, and that no shot waits for."""
    handler = logging.StreamHandler()
    handler.terminator = ""
    handler.setFormatter(OneLine())
    logging.basicConfig(handlers=[handler], force=True)


@contextmanager
def logging_in_background() -> Iterator[None]:
    backlog, done = _Backlog(), threading.Event()
    logging.basicConfig(handlers=[backlog], force=True)
    # No line shows these, and finding them for each attack takes time.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.captureWarnings(True)
    logging.getLogger("enfilade_bridge").setLevel(logging.INFO)
    writer = threading.Thread(target=backlog.write_until, args=[done], daemon=True)
    writer.start()
    try:
        yield
    finally:
        done.set()
        writer.join(timeout=2)
