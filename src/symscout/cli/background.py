"""The daemon's entry point: `python -m symscout.cli.background [--on-demand] [--port=N]`.

Installed service files name this module, so it cannot be moved or renamed.
"""

import sys
from typing import TYPE_CHECKING

from symscout.core.errors import SymscoutError
from symscout.server.claim import AlreadyRunningError
from symscout.server.startup import run_daemon

if TYPE_CHECKING:
    from symscout.server.invocation import Runner


def _load_runner() -> "Runner":
    from symscout.cli.commands import run_for_client

    return run_for_client


def main(words: list[str]) -> int:
    overrides = dict(word[2:].split("=", 1) for word in words if word.startswith("--port="))
    try:
        run_daemon(overrides, _load_runner, echo=False, on_demand="--on-demand" in words)
    except AlreadyRunningError:
        pass
    except SymscoutError as error:
        print(error, file=sys.stderr)
        return error.code.exit_status
    return 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
