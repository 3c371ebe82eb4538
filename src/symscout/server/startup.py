"""Start the daemon. The port is claimed first, and the slow imports come after."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from symscout.core.memory import without_collection
from symscout.core.preferences import Preferences
from symscout.server.claim import claimed

if TYPE_CHECKING:
    from symscout.server.invocation import Runner


def run_daemon(
    overrides: Mapping[str, object],
    load_runner: Callable[[], "Runner"],
    *,
    echo: bool,
    on_demand: bool = False,
) -> None:
    """Serve until stopped. `load_runner` gives the function that runs a client's command line."""
    preferences = Preferences(overrides)
    settings = preferences.settings(None)
    # The command that started it reads the port from the record, so any port will do.
    any_port = on_demand and "port" not in settings.model_fields_set
    with claimed(settings.port, any_port=any_port) as claim:
        # Clients can connect from here on, and wait while these load.
        with without_collection():
            runner = load_runner()
            from symscout.server.process import serve

        serve(claim, preferences, runner, echo=echo)
