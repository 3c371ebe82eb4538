"""A repository that keeps changing, and the record that says which answers are right."""

import random
import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from symscout.system.atomic import write_atomically

PACKAGES = ("asyncio", "concurrent", "email", "http", "json", "logging", "urllib", "xml")
IGNORED_FOLDERS = 5000
# Untracked files that edits rewrite, so that their text tells which edit was the last.
LEDGERS = ("heron", "otter", "walrus", "puffin")
_LIBRARY_SHARE = 0.1
_BRANCHES = ("main", "topic")


class State(NamedTuple):
    versions: dict[str, int]
    # None while git is switching: it removes a file and then writes it.
    branch: str | None


class Probe(NamedTuple):
    command: str
    arguments: dict[str, Any]
    observe: Callable[[Any], object]
    expect: Callable[[State], object]

    def is_right(self, reply: Any, states: list[State]) -> bool:
        """Whether it tells of the tree as that was at some moment during the request."""
        expected = list(map(self.expect, states))
        if not reply["ok"]:
            return None in expected and reply["error"]["code"] == "not_found"
        return None in expected or self.observe(reply["result"]) in expected


def _line(version: int) -> int:
    return 3 + version % 7


def _function(name: str, version: int) -> str:
    return f"def {name}_ledger():\n    return {name}_anchor({version})"


def ledger_text(name: str, version: int) -> str:
    blanks = "\n" * (_line(version) - 1)
    return f"from soak.anchors import {name}_anchor{blanks}{_function(name, version)}\n"


def probes_of(name: str) -> list[Probe]:
    def whole(state: State) -> object:
        return _line(state.versions[name]), _function(name, state.versions[name])

    def call(state: State) -> object:
        return [(_line(state.versions[name]) + 1, f"return {name}_anchor({state.versions[name]})")]

    def calls(rows: Any) -> object:
        return [(row["line"], row["text"].strip()) for row in rows]

    def source(row: Any) -> object:
        return row["start_line"], row["source"]

    ledger, anchor = f"{name}_ledger", f"{name}_anchor"
    return [
        Probe("definition", {"symbol": ledger}, lambda r: source(r["symbol"]), whole),
        Probe(
            "search",
            {"query": ledger, "context": "full", "limit": 1},
            lambda r: list(map(source, r["hits"])),
            lambda state: [whole(state)],
        ),
        Probe(
            "references",
            {"symbol": anchor, "kinds": ["call"]},
            lambda r: calls(r["references"]),
            call,
        ),
        Probe("grep", {"query": f"return {anchor}"}, lambda r: calls(r["matches"]), call),
        # These two read no file, so nothing but the watcher keeps them fresh.
        Probe(
            "outline",
            {"path": f"soak/{name}.py"},
            lambda r: [row["start_line"] for row in r["symbols"]],
            lambda state: [_line(state.versions[name])],
        ),
        Probe(
            "symbols",
            {"query": "only_on", "path": "soak"},
            lambda r: [row["name"] for row in r["symbols"]],
            lambda state: state.branch and [f"only_on_{state.branch}"],
        ),
    ]


class ChangingTree:
    """One thread changes it. A state is recorded before it is made, and counted once it is."""

    def __init__(self, root: Path, seed: int) -> None:
        self.root = root
        self._chance = random.Random(seed)
        self.states = [State(dict.fromkeys(LEDGERS, 0), "main")]
        self.current = 0
        self._create()

    def edit(self) -> None:
        """Rewrite a ledger; now and then, also edit one of the library's files in place."""
        name, (versions, branch) = self._chance.choice(LEDGERS), self.states[-1]
        version = len(self.states)
        self.states.append(State(versions | {name: version}, branch))
        if self._chance.random() < _LIBRARY_SHARE:
            self._add_function(self._chance.choice(self._library()), f"added_{version}")
        write_atomically(self.root / f"soak/{name}.py", ledger_text(name, version).encode())
        self.current = len(self.states) - 1

    def switch_branch(self) -> None:
        versions, branch = self.states[-1]
        other = _BRANCHES[branch == "main"]
        self.states += [State(versions, None), State(versions, other)]
        self._git("checkout", "--force", other)
        self.current = len(self.states) - 1

    def _create(self) -> None:
        for package in PACKAGES:
            source = Path(sysconfig.get_path("stdlib"), package)
            shutil.copytree(
                source, self.root / package, ignore=shutil.ignore_patterns("__pycache__")
            )
        (soak := self.root / "soak").mkdir()
        anchors = "".join(f"def {name}_anchor(number): ...\n" for name in LEDGERS)
        (soak / "anchors.py").write_text(anchors)
        (self.root / ".gitignore").write_text("node_modules/\n")
        self._git("init", "--initial-branch", "main")
        self._commit("main")

        self._git("checkout", "-b", "topic")
        (soak / "main.py").unlink()
        files = self._chance.sample(self._library(), 8)
        for file in files[:4]:
            self._add_function(file, "added_on_topic")
        for file in files[4:6]:
            file.rename(file.with_name(f"moved_{file.name}"))
        for file in files[6:]:
            file.unlink()
        self._commit("topic")
        self._git("checkout", "main")

        for name in LEDGERS:
            (soak / f"{name}.py").write_text(ledger_text(name, 0))
        for number in range(IGNORED_FOLDERS):
            (self.root / "node_modules" / str(number)).mkdir(parents=True)

    def _commit(self, branch: str) -> None:
        (self.root / f"soak/{branch}.py").write_text(f"def only_on_{branch}(): ...\n")
        self._git("add", "--all")
        self._git("commit", "--message", branch)

    def _library(self) -> list[Path]:
        return sorted(file for package in PACKAGES for file in (self.root / package).rglob("*.py"))

    def _add_function(self, file: Path, name: str) -> None:
        text = f"import json\ndef {name}(text):\n    return json.loads(text)\n"
        file.write_bytes(text.encode() + file.read_bytes())

    def _git(self, *words: str) -> None:
        identity = ["-c", "user.name=soak", "-c", "user.email=soak@example.invalid"]
        subprocess.run(["git", *identity, *words], cwd=self.root, check=True, capture_output=True)
