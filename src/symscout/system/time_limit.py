"""End a process whose time runs out: nothing gentler stops a parser that is in C.

The time is CPU time, which a busy or sleeping machine does not use up.
"""

import faulthandler
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

# `faulthandler` works everywhere, but goes by the wall clock.
_HAS_TIMER = hasattr(signal, "setitimer")
# The status with which the process then ends.
TIMED_OUT = -signal.SIGPROF if _HAS_TIMER else 1


def enable_alarms() -> None:
    """Restore the timer's signal, which this process may have inherited as ignored or blocked."""
    if _HAS_TIMER:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])


@contextmanager
def cpu_time_limit(seconds: float) -> Iterator[None]:
    if _HAS_TIMER:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        return
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
