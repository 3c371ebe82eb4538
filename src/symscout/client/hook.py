"""`symscout hook`: whatever happens, it prints hook JSON or nothing, and exits 0 in a second."""

import json
import os
import re
import sys
import threading
import time
from contextlib import suppress

from symscout.client import hook_log
from symscout.client.commands import NoAnswerError, declines_daemon, flag_value, operands, send
from symscout.client.hook_log import Verdict
from symscout.client.record import Record, read_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each of ours, with Claude Code's name for the event and the tools that it follows.
EVENTS = {
    "session-start": ("SessionStart", ()),
    "prompt": ("UserPromptSubmit", ()),
    "after-read": ("PostToolUse", ("Grep", "Read", "Bash")),
    "after-edit": ("PostToolUse", ("Edit", "MultiEdit", "Write")),
}
# The rest of the second is for Python to start and to end.
_SECONDS = 0.8
_MOST_BYTES = 3 << 20
_SEARCH_PROGRAM = r"\b(?:[ef]?grep|rg)\s"


def run(words: list[str]) -> int:
    started, attempt = time.monotonic(), _Attempt(words)
    with suppress(Exception, KeyboardInterrupt):
        # Nothing can interrupt a read, so the work is left behind in a thread.
        thread = threading.Thread(target=attempt.make, daemon=True)
        thread.start()
        thread.join(_SECONDS)
        if attempt.is_declined:
            return 0
        verdict, context = attempt.state
        try:
            if context:
                reply = {"hookEventName": EVENTS[attempt.event][0], "additionalContext": context}
                os.write(1, json.dumps({"hookSpecificOutput": reply}).encode() + b"\n")
        finally:
            hook_log.add(attempt.event, verdict, time.monotonic() - started)
    return 0


def ask(record: Record, event: str, folder: str, repo: str | None, text: str) -> "Any":
    """The daemon's verdict and context; None if it is not there, or not wanted."""
    words = ["hook", event, *[f"--repo={repo}"] * (repo is not None)]
    try:
        outcome = send(record, words, lambda *_: None, folder, text)
    except (OSError, NoAnswerError):
        return None
    return json.loads(outcome["out"]) if outcome["status"] == 0 else None


class _Attempt:
    def __init__(self, words: list[str]) -> None:
        self._words = words
        self._named = "".join(operands(words)[1:2])
        self.event = self._named if self._named in EVENTS else ""
        # The outcome to report if the time runs out now.
        self.state = Verdict.BAD_INPUT, ""
        # Most shell commands are no search. They reach neither the daemon nor the log.
        self.is_declined = False

    def make(self) -> None:
        try:
            self.state = self._outcome()
        except Exception:
            self.state = Verdict.ERROR, ""

    def _outcome(self) -> tuple[Verdict, str]:
        message, text = _read_input()
        if self._named != self.event:
            return Verdict.UNKNOWN_EVENT, ""
        if message is None:
            return Verdict.BAD_INPUT, ""
        self.event = self.event or _event_of(message)
        if not self.event:
            return Verdict.UNKNOWN_EVENT, ""
        if message.get("tool_name") == "Bash" and not _may_search(message.get("tool_input")):
            self.is_declined = True
            return Verdict.QUIET, ""
        # The agent may change its own folder, but not the project's.
        folders = os.environ.get("CLAUDE_PROJECT_DIR"), message.get("cwd"), "."
        folder = os.path.abspath(next(f for f in folders if f and isinstance(f, str)))
        repo = flag_value(self._words, "--repo")
        request = self.event, folder, repo and os.path.abspath(os.path.expanduser(repo)), text
        is_off = declines_daemon(self._words)
        self.state = Verdict.LATE, ""
        record = None if is_off else read_record()
        answer = ask(record, *request) if record and record.is_current else None
        if answer is None and "--no-start" in self._words and not is_off:
            return Verdict.NO_DAEMON, ""
        if answer is None:
            self.state = Verdict.NO_DAEMON, ""
            answer = _ask_helper(request, is_off)
        return Verdict(answer[0]), answer[1]


def _read_input() -> "tuple[dict[str, Any] | None, str]":
    """It stops at the end of the object, for the writer may never close its end."""
    data = b""
    with suppress(OSError):
        while chunk := os.read(0, 1 << 20):
            # The excess is still taken, or the writer would report a broken pipe.
            data += chunk * (len(data) <= _MOST_BYTES)
            if len(data) <= _MOST_BYTES and chunk.rstrip().endswith(b"}"):
                with suppress(ValueError, RecursionError):
                    text = data.decode("utf-8-sig", "replace")
                    return json.loads(text), text
    return None, ""


def _event_of(message: "dict[str, Any]") -> str:
    name, tool = message.get("hook_event_name"), message.get("tool_name")
    fitting = (
        e for e, (of, tools) in EVENTS.items() if name == of and (not tools or tool in tools)
    )
    return next(fitting, "")


def _may_search(tool_input: object) -> bool:
    command = tool_input.get("command") if isinstance(tool_input, dict) else None
    return isinstance(command, str) and bool(re.search(_SEARCH_PROGRAM, command))


def _ask_helper(request: tuple[str | None, ...], is_off: bool) -> "Any":
    """Ask a process that can read the settings, and that outlives the hook to start an index."""
    import subprocess

    from symscout.system.detached import start_detached

    helper = start_detached(
        # -P: the current folder may be a repository, whose code must never be imported.
        [sys.executable, "-P", "-m", "symscout.cli.hook_helper", *["--no-daemon"] * is_off],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    assert helper.stdin
    assert helper.stdout
    with helper.stdin:
        helper.stdin.write(json.dumps(request).encode())
    # Unbuffered: this thread may still be waiting when Python exits.
    with open(helper.stdout.fileno(), "rb", buffering=0, closefd=False) as answers:
        return json.loads(answers.readline())
