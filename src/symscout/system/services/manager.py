"""What every service manager does for us."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

MARK = "Written by `symscout install`; `symscout uninstall` removes it."


class Program(NamedTuple):
    command: list[str]
    environment: Mapping[str, str]


class State(NamedTuple):
    starts_at_login: bool
    pid: int | None


class Manager(ABC):
    name: ClassVar[str]

    @property
    @abstractmethod
    def file(self) -> Path: ...

    @property
    @abstractmethod
    def log(self) -> str:
        """The file, or the command, that shows why the daemon did not start."""

    @abstractmethod
    def definition(self, program: Program) -> str: ...

    @abstractmethod
    def executable_in(self, definition: str) -> str:
        """The program that a service file runs; empty if it names none."""

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def enable(self) -> None:
        """Have it start at login. This also shows that the manager can be reached."""

    @abstractmethod
    def restart(self) -> None:
        """Restart it with the current service file."""

    @abstractmethod
    def disable(self) -> None:
        """Stop it, and keep it from starting at login."""

    def installed(self) -> str | None:
        """The text of its file."""
        return self.file.read_text("utf-8", "replace") if self.file.is_file() else None
