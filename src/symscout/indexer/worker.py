"""A worker process: lists of tasks come in on stdin, and the result of each task goes out.

It ends when either pipe closes, or its parent dies.
"""

import gc
import os
import pickle
import signal
import sys
import traceback

from symscout.system.processes import end_with_parent
from symscout.system.time_limit import enable_alarms

READY = "ready"
_FAILED = 70


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    enable_alarms()
    end_with_parent()
    # Extraction makes many short-lived objects and few cycles: collecting once a file is enough.
    gc.disable()
    # Anything that a library prints must stay out of the pipe.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(message: object) -> None:
        pickle.dump(message, replies, pickle.HIGHEST_PROTOCOL)
        replies.flush()

    try:
        send(READY)
        while True:
            for task in pickle.load(sys.stdin.buffer):
                send(task())
                gc.collect(0)
    except (EOFError, BrokenPipeError):
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(_FAILED)


if __name__ == "__main__":
    main()
