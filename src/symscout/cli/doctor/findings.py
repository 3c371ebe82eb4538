"""What a check is given, and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from symscout.cli.arguments import Options
from symscout.cli.session import Session
from symscout.client import launch
from symscout.client.connection import Exchange
from symscout.client.record import Record
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.workspace.location import check_root

_DAEMON_SECONDS = 5


class Status(StrEnum):
    OK = "ok"
    # Something optional is not in use, or could not be checked.
    NOTE = "note"
    WARNING = "warning"
    PROBLEM = "problem"


class Finding(NamedTuple):
    status: Status
    detail: str
    fix: str = ""


def ok(detail: str) -> Finding:
    return Finding(Status.OK, detail)


def note(detail: str, fix: str = "") -> Finding:
    return Finding(Status.NOTE, detail, fix)


def warning(detail: str, fix: str) -> Finding:
    return Finding(Status.WARNING, detail, fix)


def problem(detail: str, fix: str) -> Finding:
    return Finding(Status.PROBLEM, detail, fix)


class UncheckableError(Exception):
    """A check cannot run, for a reason that another check reports."""


@dataclass
class CheckContext:
    session: Session
    options: Options

    @cached_property
    def root(self) -> Path | None:
        """The repository, or None in a folder that cannot be one, such as the home folder."""
        root = self.session.root(self.options)
        try:
            check_root(root, self.session.preferences(self.options).settings(None))
        except SymscoutError:
            return None
        return root

    @cached_property
    def settings(self) -> Settings:
        try:
            return self.session.preferences(self.options).settings(self.root)
        except SymscoutError:
            raise UncheckableError("the settings cannot be read") from None

    @cached_property
    def daemon(self) -> Record | None:
        return launch.running()

    def ask_daemon(self, path: str) -> Any:
        """Any failure is an OSError."""
        assert self.daemon
        seconds = self.options.timeout or _DAEMON_SECONDS
        with Exchange(self.daemon, "GET", path, timeout=seconds) as exchange:
            envelope = exchange.json()
        if not envelope["ok"]:
            raise ConnectionError(envelope["error"]["message"].removesuffix("."))
        return envelope["result"]


Check = Callable[[CheckContext], Iterable[Finding]]
