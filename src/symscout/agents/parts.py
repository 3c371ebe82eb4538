"""What is put in a client's files. Each part can add itself to a text, and take itself out."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from symscout.agents import entries
from symscout.agents.entries import PASSED_KEY, SERVER, Dialect, Entry
from symscout.agents.formats.config import Config, Keys
from symscout.agents.formats.files import config_of
from symscout.agents.formats.jsonc import JsonConfig
from symscout.agents.formats.text import FormatError
from symscout.agents.places import is_our_command
from symscout.client.hook import EVENTS
from symscout.system.programs import shell_line

# A hook gives up by itself well before this.
_HOOK_SECONDS = 5
# The tools that 0.1.0 had `after-read` follow.
_FORMER_MATCHER = "Grep|Read"


class Part(Protocol):
    @property
    def path(self) -> Path: ...

    @property
    def label(self) -> str: ...

    def add(self, text: str) -> str: ...

    def remove(self, text: str) -> str: ...


@dataclass(frozen=True)
class Server:
    label: ClassVar[str] = "server"
    path: Path
    dialect: Dialect
    command: Sequence[str]
    # Whether the program of an entry that is there can still be found.
    may_run: Callable[[str], bool]

    def find(self, text: str) -> Entry | None:
        config = config_of(self.path, text)
        return entry if isinstance(entry := config.get(self._keys(config)), dict) else None

    def add(self, text: str) -> str:
        """Add the entry.

        One that works keeps its command, and a broken one keeps its flags and other keys.
        """
        entry = self.find(text) or {}
        words = entries.words_of(entry)
        if entries.url_of(entry) or ("mcp" in words and self.may_run(words[0])):
            return self.pass_variables(text)
        new = self.dialect.stdio_entry([*self.command, "mcp", *entries.flags_of(entry)])
        return self.pass_variables(self.update(text, new))

    def pass_variables(self, text: str) -> str:
        """Name the variables that the client would withhold, before any that the user has named."""
        entry = self.find(text) or {}
        if missing := self.dialect.withheld_variables(entry):
            # An inline table takes no new key. It still works, and `doctor` says what it lacks.
            with suppress(FormatError):
                return self.update(text, {PASSED_KEY: missing + entry.get(PASSED_KEY, [])})
        return text

    def update(self, text: str, new: Entry, dropped: Sequence[str] = ()) -> str:
        config = config_of(self.path, text)
        keys = self._keys(config)
        if not isinstance(old := config.get(keys), dict):
            config.put(keys, new)
            return config.text
        for key, value in new.items():
            config.put((*keys, key), value)
        for key in dropped:
            if key in old and key not in new:
                config.remove((*keys, key))
        return config.text

    def remove(self, text: str) -> str:
        config = config_of(self.path, text)
        if config.get(keys := self._keys(config)) is not None:
            config.remove(keys, prune=True)
        return config.text

    def _keys(self, config: Config) -> Keys:
        usual, *others = self.dialect.tables
        for table in others:
            servers = config.get(table)
            # With a `type`, it is a server that happens to have the table's name.
            is_table = isinstance(servers, dict) and not isinstance(servers.get("type"), str)
            if is_table and config.get((*usual, SERVER)) is None:
                return (*table, SERVER)
        return (*usual, SERVER)


@dataclass(frozen=True)
class EntryApproval:
    """An approval that is a key of the server entry, and is removed with it."""

    label: ClassVar[str] = "approvals"
    server: Server
    setting: Entry

    @property
    def path(self) -> Path:
        return self.server.path

    def add(self, text: str) -> str:
        return self.server.update(text, self.setting)

    def remove(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class AllowRules:
    label: ClassVar[str] = "approvals"
    _KEYS: ClassVar[Keys] = ("permissions", "allow")
    path: Path
    rules: list[str]

    def add(self, text: str) -> str:
        config = JsonConfig(text)
        if config.get(self._KEYS) is None:
            config.put(self._KEYS, self.rules)
        for rule in self.rules:
            if rule not in (present := config.items(self._KEYS)):
                config.put((*self._KEYS, len(present)), rule)
        return config.text

    def remove(self, text: str) -> str:
        config = JsonConfig(text)
        for index, rule in reversed(list(enumerate(config.items(self._KEYS)))):
            if rule in self.rules:
                config.remove((*self._KEYS, index), prune=True)
        return config.text


@dataclass(frozen=True)
class AllowKeys:
    label: ClassVar[str] = "approvals"
    path: Path
    names: list[str]

    def add(self, text: str) -> str:
        config = JsonConfig(text)
        for name in self.names:
            # A tool that the user has denied stays denied.
            if config.get(("permission", name)) is None:
                config.put(("permission", name), "allow")
        return config.text

    def remove(self, text: str) -> str:
        config = JsonConfig(text)
        for name in reversed(self.names):
            if config.get(("permission", name)) == "allow":
                config.remove(("permission", name), prune=True)
        return config.text


@dataclass(frozen=True)
class Hooks:
    label: ClassVar[str] = "hooks"
    path: Path
    command: Sequence[str]

    def add(self, text: str) -> str:
        config = JsonConfig(text)
        for verb, (event, tools) in EVENTS.items():
            command = _hook_command([*self.command, "hook", verb])
            present = [keys for keys, each in _our_hooks(config) if each == verb]
            for keys in present:
                for key, value in command.items():
                    config.put((*keys, key), value)
                if "args" not in command and "args" in config.get(keys):
                    config.remove((*keys, "args"))
            if not present:
                hook = {"type": "command", **command, "timeout": _HOOK_SECONDS}
                group = ({"matcher": "|".join(tools)} if tools else {}) | {"hooks": [hook]}
                config.put(("hooks", event, len(config.items(("hooks", event)))), group)
        return config.text

    def upgrade(self, text: str) -> str:
        """Follow today's tools, unless the user has changed the group or added a hook to it."""
        config = JsonConfig(text)
        for keys, verb in _our_hooks(config):
            matcher, is_alone = (*keys[:-2], "matcher"), len(config.items(keys[:-1])) == 1
            if verb == "after-read" and is_alone and config.get(matcher) == _FORMER_MATCHER:
                config.put(matcher, "|".join(EVENTS[verb][1]))
        return config.text

    def remove(self, text: str) -> str:
        config = JsonConfig(text)
        for keys, _ in reversed(_our_hooks(config)):
            is_alone = len(config.items(keys[:-1])) == 1
            config.remove(keys[:-2] if is_alone else keys, prune=True)
        return config.text


def _hook_command(words: list[str]) -> Entry:
    """With `args`, Claude Code runs it without a shell. Its older releases know only the line."""
    line = shell_line(words)
    return {"command": line} if line else {"command": words[0], "args": words[1:]}


def _our_hooks(config: Config) -> list[tuple[Keys, str]]:
    """The keys and the verb of each of our hooks."""
    found: list[tuple[Keys, str]] = []
    for event in dict.fromkeys(event for event, _ in EVENTS.values()):
        for group in range(len(config.items(("hooks", event)))):
            hooks = ("hooks", event, group, "hooks")
            for index in range(len(config.items(hooks))):
                if verb := _verb_of(config.get((*hooks, index))):
                    found.append(((*hooks, index), verb))
    return found


def _verb_of(hook: object) -> str | None:
    """The verb of our hook. A command that does anything more belongs to the user."""
    if not isinstance(hook, dict) or not isinstance(command := hook.get("command"), str):
        return None
    try:
        *program, name, verb = entries.words_of(hook) if "args" in hook else shlex.split(command)
    except ValueError:
        return None
    return verb if name == "hook" and verb in EVENTS and is_our_command(program) else None
