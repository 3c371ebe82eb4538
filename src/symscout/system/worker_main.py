"""The main loop of a `WorkerProcess`: lists of tasks come in on stdin, and their results go out.

It ends when either pipe closes, or when its parent dies.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback

from symscout.system.console import is_closed_pipe
from symscout.system.parent import wait_for_parent
from symscout.system.time_limit import enable_alarms

_FAILED = 70


def main() -> None:
    # The parent decides what an interrupt means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    enable_alarms()
    # On Windows the direct parent may be a launcher, which lives as long as this process does.
    parent = int(sys.argv[1]) if sys.platform == "win32" else os.getppid()
    threading.Thread(target=_exit_with_parent, args=[parent], daemon=True).start()
    # Tasks make many short-lived objects and few cycles, so collecting once a task is enough.
    gc.disable()
    # Anything that a library prints must stay out of the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        pickle.dump(message, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    # `os._exit`: there is nothing to save, and llama.cpp's Metal back end aborts in a normal exit.
    try:
        send((os.getpid(), threading.get_native_id()))
        while True:
            for task in pickle.load(sys.stdin.buffer):
                send(task())
                gc.collect(0)
    except Exception as error:
        if isinstance(error, EOFError) or is_closed_pipe(error):
            os._exit(0)
        traceback.print_exc()
        os._exit(_FAILED)


def _exit_with_parent(parent: int) -> None:
    """A closed pipe also shows that the parent has died, but only once the task is done."""
    wait_for_parent(parent)
    os._exit(0)


if __name__ == "__main__":
    main()
