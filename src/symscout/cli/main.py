"""The entry point of the `symscout` command. It loads nothing until a command needs it."""

import os
import sys
from collections.abc import Sequence

from symscout import __version__

_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words == ["--version"]:
        print(f"symscout {__version__}")
        return 0
    try:
        from symscout.cli.commands import run

        return run(words)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`; Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
