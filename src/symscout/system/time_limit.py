"""End a worker whose time runs out: nothing gentler stops a parser that is in C.

The time is CPU time, which a busy or sleeping machine does not use up.
"""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    from symscout.system.windows.time_limit import TIMED_OUT, cpu_time_limit, enforcing_limits
else:
    # The status with which the process then ends.
    TIMED_OUT = -signal.SIGPROF

    @contextmanager
    def cpu_time_limit(seconds: float) -> Iterator[None]:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    @contextmanager
    def enforcing_limits(process: int, thread: int) -> Iterator[None]:
        """For the parent, while the worker works. Here the system enforces them."""
        yield


__all__ = ["TIMED_OUT", "cpu_time_limit", "enable_alarms", "enforcing_limits"]


def enable_alarms() -> None:
    """Restore the timer's signal, which this process may have inherited as ignored or blocked."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGPROF])
