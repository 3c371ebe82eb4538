"""Have the daemon run a command line, and print what it would have printed here."""

import json
import os
import sys
from collections.abc import Callable

from symscout.client.connection import Exchange
from symscout.client.record import Record, passed_variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OFF = ("0", "false", "f", "no", "n", "off")
_TAKE_VALUES = ("--repo", "--timeout", "--port")
# These must work when the daemon hangs.
_LOCAL = ("stop", "status", "doctor", "install", "uninstall", "completion")
_GRACE_SECONDS, _LONGEST_SECONDS = 0.5, 1e6


class NoAnswerError(Exception):
    """The daemon may have begun the command, but it then died or exceeded `--timeout`."""

    def __init__(self, *, is_late: bool) -> None:
        self.is_late = is_late


def declines_daemon(words: list[str]) -> bool:
    is_off = os.environ.get("SYMSCOUT_DAEMON", "").lower() in _OFF
    return is_off or "--no-daemon" in _flags(words) or command_of(words) in _LOCAL


def has_colour(is_terminal: bool) -> bool:
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def forward(record: Record, words: list[str], listener: Callable[[int, int], None]) -> int | None:
    """The exit status; None if the daemon is not there, or leaves the command to this process."""
    try:
        outcome = send(record, words, listener, os.getcwd())
    except TimeoutError:
        raise NoAnswerError(is_late=True) from None
    except OSError:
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


def send(
    record: Record,
    words: list[str],
    listener: Callable[[int, int], None],
    folder: str,
    stdin: str = "",
) -> "Any":
    """The daemon's `Outcome`."""
    invocation = {
        "words": words,
        "folder": folder,
        "stdin": stdin,
        "environment": passed_variables(),
        "colours": [has_colour(stream.isatty()) for stream in (sys.stdout, sys.stderr)],
    }
    body, seconds = json.dumps(invocation).encode(), _longest_silence(words)
    with Exchange(record, "POST", "/api/command", body, timeout=seconds) as exchange:
        # The daemon sends this status before it begins the work.
        if exchange.status != 200:
            raise ConnectionRefusedError
        try:
            for frame in map(json.loads, exchange.lines()):
                if "progress" not in frame:
                    return frame
                listener(*frame["progress"])
        except (ConnectionError, ValueError):
            pass
    raise NoAnswerError(is_late=False)


def _longest_silence(words: list[str]) -> float | None:
    """The daemon keeps to `--timeout` itself, but cannot while it is starting, or if it hangs."""
    try:
        seconds = float(flag_value(words, "--timeout") or "")
    except ValueError:
        return None
    # For `mcp` it bounds each call.
    is_ours = 0 < seconds < _LONGEST_SECONDS and command_of(words) != "mcp"
    return seconds + _GRACE_SECONDS if is_ours else None


def _flags(words: list[str]) -> list[str]:
    return words[: words.index("--")] if "--" in words else words


def flag_value(words: list[str], flag: str) -> str | None:
    parts = [part for word in _flags(words) for part in word.split("=", 1)]
    return parts[parts.index(flag) + 1] if flag in parts[:-1] else None


def operands(words: list[str]) -> list[str]:
    """The words that are neither flags, nor the values of those that every command takes."""
    pairs = zip(["", *words], words, strict=False)
    return [word for last, word in pairs if word[:1] != "-" and last not in _TAKE_VALUES]


def command_of(words: list[str]) -> str:
    return next(iter(operands(words)), "")
