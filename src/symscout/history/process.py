"""Run a git command that may be long, and that reads more of a repository than its file list."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.system.git import git_command, git_environment
from symscout.system.processes import without_window

_POLL_SECONDS = 0.05
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "log.showSignature": "false",
    "log.follow": "false",
    "log.showRoot": "true",
    "i18n.logOutputEncoding": "UTF-8",
    "color.ui": "false",
}
_ENVIRONMENT = {
    # A partial clone would fetch what it lacks, with a program that its configuration names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_DIFF_OPTS": "",
    "LC_ALL": "C",
}


class HistoryError(SymscoutError):
    """Git has no history to give, or has failed to give it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(ErrorCode.WORKSPACE_UNAVAILABLE, message, hint)


def run_git(
    folder: Path,
    arguments: Sequence[str],
    deadline: Deadline,
    stdin: bytes = b"",
    settings: Mapping[str, str] | None = None,
) -> bytes:
    """What git prints. It is killed when the deadline passes."""
    deadline.check()
    try:
        with _holding(stdin) if stdin else nullcontext(subprocess.DEVNULL) as source:
            process = subprocess.Popen(
                git_command(folder, *arguments),
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=_environment({**_SETTINGS, **(settings or {})}),
                creationflags=without_window(),
            )
    except OSError as error:
        raise HistoryError(f"Cannot run git: {error.strerror}.", "History needs git.") from None
    with process:
        try:
            printed, stderr_text = _finish(process, deadline)
        finally:
            process.kill()
    if process.returncode:
        raise _failure(arguments[0], stderr_text.decode(errors="replace"))
    return printed


def _failure(command: str, stderr_text: str) -> HistoryError:
    if "promisor" in stderr_text or "lazy fetching" in stderr_text:
        return HistoryError(
            "This partial clone lacks the old contents that are needed, and nothing is fetched.",
            "Git fetches them when you run `git diff`, `git blame` or `git backfill` yourself.",
        )
    cause = (stderr_text.partition("fatal: ")[2] or stderr_text).strip().partition("\n")[0]
    return HistoryError(f"git {command} failed: {cause:.300}")


def _finish(process: "subprocess.Popen[bytes]", deadline: Deadline) -> tuple[bytes, bytes]:
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_POLL_SECONDS)
        deadline.check()


def _holding(data: bytes) -> IO[bytes]:
    # `communicate` does not go on writing to a pipe after a timeout.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file


def _environment(settings: Mapping[str, str]) -> dict[str, str]:
    # Unlike `-c`, these variables can spell any key. The user's own come first.
    environment = git_environment() | _ENVIRONMENT
    count = environment.get("GIT_CONFIG_COUNT", "")
    first = int(count) if count.isdecimal() else 0
    for number, (key, value) in enumerate(settings.items(), first):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment | {"GIT_CONFIG_COUNT": str(first + len(settings))}
