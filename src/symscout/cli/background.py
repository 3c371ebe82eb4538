"""The daemon's entry point: `python -m symscout.cli.background [--on-demand] [--port=N]`."""

import sys
from collections.abc import Mapping

from symscout.core.errors import SymscoutError
from symscout.core.memory import without_collection
from symscout.core.settings import Preferences
from symscout.server.claim import AlreadyRunningError, claimed


def run_daemon(overrides: Mapping[str, object], *, echo: bool, on_demand: bool = False) -> None:
    preferences = Preferences(overrides)
    settings = preferences.settings(None)
    # Its starter will read the port from the record, and needs no particular one.
    any_port = on_demand and "port" not in settings.model_fields_set
    with claimed(settings.port, any_port=any_port) as claim:
        # Clients can connect from here on, and wait while these load.
        with without_collection():
            from symscout.cli.commands import run_for_client
            from symscout.server.process import serve

        serve(claim, preferences, run_for_client, echo=echo)


def main(words: list[str]) -> int:
    overrides = dict(word[2:].split("=", 1) for word in words if word.startswith("--port="))
    try:
        run_daemon(overrides, echo=False, on_demand="--on-demand" in words)
    except AlreadyRunningError:
        pass
    except SymscoutError as error:
        print(error, file=sys.stderr)
        return error.code.exit_status
    return 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
