"""The entry point of the `symscout` command. With a daemon running, it loads next to nothing."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from symscout import __version__
from symscout.cli.progress import ProgressBar
from symscout.client.commands import NoAnswerError, command_of, declines_daemon, forward
from symscout.client.record import Record, read_record
from symscout.system.console import is_closed_pipe, prepare_streams

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_RELAY_FLAGS = {"--repo", "--timeout", "--tools"}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words == ["--version"]:
        print(f"symscout {__version__}")
        return 0
    if command_of(words) == "hook" and words[1:] not in (["--help"], ["-h"]):
        from symscout.client import hook

        return hook.run(words)
    if argv is None:
        # The process is about to end and its stores get closed, so skip the last garbage
        # collection.
        atexit.register(gc.freeze)
        # Most of its objects come from imports and last, so collecting often finds nothing.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    prepare_streams()
    try:
        return _run(words)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has gone, as after `| head`; Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED


def _run(words: list[str]) -> int:
    # Each thread of BLAS spins when NumPy is imported, and no matrix here is large enough for two.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # No plugin has a part here, and looking for them reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
    record = unanswered = None
    if not declines_daemon(words):
        record = read_record() or _start_for_agent(words)
    if record and record.is_current:
        try:
            if (status := forward(record, words, ProgressBar())) is not None:
                return status
        except NoAnswerError as error:
            unanswered = error
    from symscout.core.memory import without_collection

    with without_collection():
        from symscout.cli.commands import run

    return run(words, unanswered)


def _start_for_agent(words: list[str]) -> Record | None:
    """An agent waits only briefly for `mcp`, so the daemon starts before the slow imports here.

    Flags that concern the daemon, and any failure, are left to the command itself.
    """
    flags = {word.partition("=")[0] for word in words if word.startswith("-")}
    if words[:1] != ["mcp"] or not flags <= _RELAY_FLAGS:
        return None
    from symscout.client import launch
    from symscout.core.errors import SymscoutError
    from symscout.core.preferences import Preferences

    with suppress(SymscoutError, launch.DaemonError):
        if Preferences({}).settings(None).daemon:
            return launch.ensure_running()
    return None
