"""A real folder to index, and the ways to ask about it."""

import json
import os
import re
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from functools import cached_property

import pytest

import symscout

# Under `make coverage`, a process that is killed loses what it has measured.
MEASURES_COVERAGE = "COVERAGE_PROCESS_CONFIG" in os.environ
needs_events = pytest.mark.skipif(
    sys.platform != "linux", reason="Only on Linux are events sure to be used for every answer."
)
ON_WINDOWS = sys.platform == "win32"
only_on_windows = pytest.mark.skipif(not ON_WINDOWS, reason="This is about Windows.")
# The status of a process that `os.kill(pid, 9)` has ended.
KILLED = 9 if ON_WINDOWS else -9


def not_on_windows(reason):
    return pytest.mark.skipif(ON_WINDOWS, reason=reason)


def files_in(fixture):
    """Split text at its `#- path` lines into {path: content}."""
    _, *parts = re.split(r"^#- (.+)\n", textwrap.dedent(fixture), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


class Project(ExitStack):
    def __init__(self, root):
        super().__init__()
        root.mkdir(parents=True, exist_ok=True)
        self.root = root

    def write(self, files):
        """Takes {path: text or bytes}, or a fixture for `files_in`."""
        for path, content in (files_in(files) if isinstance(files, str) else files).items():
            target = self.root / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, "-c", "protocol.file.allow=always", *arguments]
        done = subprocess.run(command, cwd=self.root, capture_output=True)
        if re.search(rb"'submodule' is not a git command|cannot spawn sh", done.stderr):
            pytest.skip("This git comes without a shell.")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self

    def open(self, **settings):
        """A new handle, closed with the project."""
        return self.enter_context(symscout.open(self.root, **settings))

    @cached_property
    def repo(self):
        return self.open()

    def run(self, request):
        return self.repo.run(request)

    def cli(self, *words, **options):
        """The real command, in a process of its own."""
        command = [sys.executable, "-P", "-m", "symscout", *words]
        options = {"cwd": self.root, "capture_output": True, "encoding": "utf-8"} | options
        return subprocess.run(command, check=False, timeout=120, **options)

    def envelope(self, *words, **options):
        return json.loads(self.cli(words[0], "--json", *words[1:], **options).stdout)
