"""A home folder, a project and a PATH of the test's own, and the command run among them."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from symscout.cli.main import main
from tests.cli.conftest import Outcome
from tests.support import ON_WINDOWS

EXE = ".exe" * ON_WINDOWS
_ROAMING = "AppData/Roaming"
APPLICATIONS = {"darwin": "Library/Application Support", "win32": _ROAMING}.get(
    sys.platform, ".config"
)
DEVIN = f"~/{_ROAMING if ON_WINDOWS else '.config'}/devin"


class Machine:
    def __init__(self, top, capsys):
        self.top, self.capsys = top, capsys
        self.home, self.root, self.bin = top / "user", top / "project", top / "bin"

    def run(self, *words):
        return Outcome(main(list(words)), *self.capsys.readouterr())

    def changes(self, *words):
        """Runs a command that must succeed, and gives what it did to each file."""
        outcome = self.run(*words, "--json")
        assert outcome.status == 0, outcome.out
        return {each["file"]: each["action"] for each in outcome.json["result"]["changes"]}

    def path(self, name):
        return self.home / name[2:] if name.startswith("~/") else self.root / name

    def write(self, name, content):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return self.path(name).read_bytes().decode("utf-8-sig")

    def add_program(self, name):
        (self.bin / f"{name}{EXE}").touch(mode=0o755)

    def snapshot(self):
        """Every folder, link and file of the home and the project."""
        return {
            path: os.readlink(path) if path.is_symlink() else path.is_file() and path.read_bytes()
            for top in (self.home, self.root)
            for path in top.rglob("*")
        }


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys):
    machine = Machine(tmp_path, capsys)
    for folder in (machine.root, machine.bin):
        folder.mkdir()
    git = Path(shutil.which("git"))
    if not ON_WINDOWS:
        (machine.bin / "git").symlink_to(git)
    machine.add_program("symscout")
    # On Windows git has a folder to itself.
    monkeypatch.setenv("PATH", os.pathsep.join([str(machine.bin), *[str(git.parent)] * ON_WINDOWS]))
    # The files are real, but need not outlast a power cut.
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.chdir(machine.root)
    return machine
