"""Have the daemon run a command line, and print what it would have printed here."""

import json
import os
import sys
from collections.abc import Callable

from symscout.client.connection import Exchange
from symscout.client.record import Record, settings_variables

_OFF = ("0", "false", "f", "no", "n", "off")


def declines_daemon(words: list[str]) -> bool:
    flags = words[: words.index("--")] if "--" in words else words
    return "--no-daemon" in flags or os.environ.get("SYMSCOUT_DAEMON", "").lower() in _OFF


def has_colour(is_terminal: bool) -> bool:
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def forward(record: Record, words: list[str], listener: Callable[[int, int], None]) -> int | None:
    """The exit status; None if the daemon has gone, or leaves the command to this process."""
    try:
        invocation = {
            "words": words,
            "folder": os.getcwd(),
            "environment": settings_variables(),
            "colours": [has_colour(stream.isatty()) for stream in (sys.stdout, sys.stderr)],
        }
        with Exchange(record, "POST", "/api/command", json.dumps(invocation).encode()) as exchange:
            frames = map(json.loads, exchange.lines() if exchange.status == 200 else ())
            for outcome in frames:
                if "progress" not in outcome:
                    break
                listener(*outcome["progress"])
            else:
                return None
    except (OSError, ValueError):
        return None
    finally:
        listener(0, 0)
    if plan := outcome.get("relay"):
        from symscout.client.relay import Relay

        return Relay(plan).run()
    for stream, text in ((sys.stdout, outcome["out"]), (sys.stderr, outcome["err"])):
        stream.buffer.write(text.encode(errors="backslashreplace"))
        stream.flush()
    status: int | None = outcome["status"]
    return status
