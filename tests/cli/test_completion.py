"""The completion scripts, with Tab pressed in the shells that are installed."""

import os
import re
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals.")

# What is typed, and what Tab adds to it.
ENDINGS = {
    "disp": "atch-sites",
    "--repo=folder --json dashb": "oard",
    "search --limit 3 retry --mod": "e",
    "search --mode key": "word",
    "search --mode=key": "word",
    "search --repo fo": "lder",
    "search --path a --path my": " file.py",
    "outline a my": " file.py",
    "repos pru": "ne",
    "hook after-e": "dit",
    "install-agent claude cod": "ex",
    "install-agent claude --scope us": "er",
    "help dashb": "oard",
}
_TIMEOUT_SECONDS = 60


@contextmanager
def terminal(command, home):
    """Gives a function that types a line, and returns the words that `symscout` was run with."""

    def type_in(line):
        os.write(ours, f"{line}\n".encode())
        shown = b""
        while not (found := re.search(rb"RAN<(.*)>\r", shown)):
            assert select.select([ours], [], [], _TIMEOUT_SECONDS)[0], shown
            shown += os.read(ours, 65536)
        return found[1].decode().removesuffix("/")

    ours, theirs = pty.openpty()
    environment = {"HOME": str(home), "PATH": f"{home}:{os.environ['PATH']}", "TERM": "xterm"}
    # On a terminal that is not its own, a shell would not edit lines.
    login = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
    words = [sys.executable, "-c", login, *command]
    with subprocess.Popen(words, stdin=theirs, cwd=home, env=environment) as shell:
        try:
            yield type_in
        finally:
            shell.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize(
    ("command", "loading"),
    [
        ("bash --norc", "source _symscout"),
        ("zsh --no-rcs", "fpath+=~; autoload compinit; compinit -uD"),
        ("zsh --no-rcs", "autoload compinit; compinit -uD; source ./_symscout"),
        ("fish --no-config", "source _symscout"),
    ],
)
@pytest.mark.slow
def test_it_completes_commands_flags_values_and_paths(cli, tmp_path, command, loading):
    if not shutil.which(shell := command.split()[0]):
        pytest.skip(f"{shell} is not installed")
    (home := tmp_path / "shell").mkdir()
    (home / "folder").mkdir()
    (home / "my file.py").touch()
    (home / "_symscout").write_text(cli("completion", shell).out)
    (home / "symscout").write_text('#!/bin/sh\necho "RAN<$*>"')
    (home / "symscout").chmod(0o755)
    with terminal(command.split(), home) as type_in:
        type_in(f"{loading}; symscout")
        completed = {typed: type_in(f"symscout {typed}\t") for typed in ENDINGS}
    assert completed == {typed: typed + ending for typed, ending in ENDINGS.items()}


def test_an_unknown_shell_is_refused(cli):
    outcome = cli("completion", "bsh")
    assert (outcome.status, outcome.out) == (2, "")
    assert "Did you mean 'bash'?" in outcome.err
