"""End a process whose time runs out: nothing gentler stops a parser that is in C."""

import faulthandler
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

# `faulthandler` works everywhere, but its thread for each file costs a tenth of a small one's time.
_HAS_TIMER = hasattr(signal, "setitimer")
# The status with which the process then ends.
TIMED_OUT = -signal.SIGALRM if _HAS_TIMER else 1


def heed_alarms() -> None:
    """A process inherits the signals that its parent ignores or blocks."""
    if _HAS_TIMER:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])


@contextmanager
def dying_after(seconds: float) -> Iterator[None]:
    if _HAS_TIMER:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        return
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
