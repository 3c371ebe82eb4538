"""Run git without letting a repository's configuration run anything."""

import os
import subprocess
import sys
from pathlib import Path

from symscout.system.processes import without_window
from symscout.system.programs import find_program

# Set inside git hooks, where they would point us at another repository.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def git_command(folder: Path, *arguments: str) -> list[str]:
    """Raises `FileNotFoundError` if git is not installed."""
    options = "--no-optional-locks", "-c", "core.fsmonitor=", "-C", str(folder)
    return [find_program("git"), *options, *arguments]


def decode_output(printed: bytes) -> str:
    """As `os.fsdecode`, which on Windows fails on bytes that are not UTF-8."""
    return printed.decode(sys.getfilesystemencoding(), "surrogateescape")


def git_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _INHERITED}


def git(folder: Path, *arguments: str) -> str | None:
    """What git prints, or None if it fails or is not installed."""
    try:
        done = subprocess.run(
            git_command(folder, *arguments),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=git_environment(),
            creationflags=without_window(),
            check=False,
        )
    except OSError:
        return None
    return decode_output(done.stdout) if done.returncode == 0 else None


def git_path(folder: Path, *arguments: str) -> Path | None:
    """The one path that git prints."""
    printed = git(folder, *arguments)
    return folder / printed.removesuffix("\n") if printed else None
