"""Ask git for a listed repository. It cannot prompt, and runs no hook or filter."""

import os
import platform
import subprocess
import tempfile
from pathlib import Path

from symscout.core.errors import unavailable
from symscout.multirepo.fleet.sources import Source
from symscout.system.git import git_command, git_environment
from symscout.system.processes import without_window

_ASKING_SECONDS, _CLONING_SECONDS = 120, 4 * 3600
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    # A server that sends nothing for five minutes has stalled.
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=300",
)
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    # SSH then puts its questions to a program that fails, and not to the terminal.
    "SSH_ASKPASS_REQUIRE": "force",
    "SSH_ASKPASS": "false",
    "GCM_INTERACTIVE": "never",
    "LC_ALL": "C",
}
_LONGEST_CAUSE = 300


def remote_commit(source: Source) -> str:
    """The commit that a clone would have, which is learnt without making one."""
    if os.path.isabs(source.location) and not os.path.exists(source.location):
        raise unavailable(f"There is no such folder on {platform.node()}.")
    printed = _git(source, _ASKING_SECONDS, "ls-remote", "--", source.location, "HEAD")
    for line in printed.splitlines():
        commit, _, name = line.partition("\t")
        if name == "HEAD":
            return commit
    raise unavailable("Its default branch has no commit.")


def clone(source: Source, target: Path) -> None:
    """The default branch with its history, by which a repository is recognised, and no files."""
    options = "--quiet", "--bare", "--single-branch", "--no-tags", "--template="
    _git(source, _CLONING_SECONDS, "clone", *options, "--", source.location, str(target))
    _git(
        source, _ASKING_SECONDS, f"--git-dir={target}", "config", "remote.origin.url", source.label
    )


def _git(source: Source, seconds: float, *arguments: str) -> str:
    settings = (word for setting in _SETTINGS for word in ("-c", setting))
    # Files, since a pipe would stay open for as long as any of git's children lives.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            done = subprocess.run(
                # At the root, no repository's own configuration is read.
                git_command(Path(os.path.abspath(os.sep)), *settings, *arguments),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env=git_environment() | _ENVIRONMENT,
                creationflags=without_window(),
                timeout=seconds,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise unavailable(f"git did not finish in {seconds:,.0f} seconds.") from None
        except OSError as error:
            raise unavailable(f"Cannot run git on {platform.node()}: {error.strerror}.") from None
        (printed := errors if done.returncode else output).seek(0)
        text = printed.read().decode(errors="replace")
    if done.returncode:
        raise unavailable(*_failure(source.without_secrets(text), done.returncode))
    return text


def _failure(printed: str, status: int) -> tuple[str, str]:
    if "terminal prompts disabled" in printed:
        hint = "Check the address, and give git a credential helper on each worker."
        return "The server wants a password.", hint
    # What a server or SSH says comes before git's own verdict, and is more to the point.
    before, _, after = printed.partition("fatal: ")
    lines = [*before.splitlines()[-2:], *after.splitlines()[:1]]
    cause = "; ".join(line.strip().rstrip(".") for line in lines if line.strip())
    return f"git failed: {cause[:_LONGEST_CAUSE] or f'status {status}'}.", ""
