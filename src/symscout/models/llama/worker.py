"""The process that holds one model. It reads how to load it, then calls, until its input ends."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from symscout.core.errors import SymscoutError
from symscout.system.processes import end_with_parent


def main() -> None:
    # The parent decides what an interrupt means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    # What the library prints must not land among the replies.
    os.dup2(2, 1)
    load = pickle.load(requests)
    model: Callable[..., object] | None = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            arguments = pickle.load(requests)
            try:
                model = model or load()
                reply = model(*arguments)
            except SymscoutError as error:
                reply = error
            replies.write(pickle.dumps(reply))
            replies.flush()
    # There is nothing to save, and llama.cpp's Metal back end aborts in an orderly exit.
    os._exit(0)


if __name__ == "__main__":
    main()
