"""The folders that clients' files are found from, and the command that they are to run."""

import os
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from symscout.system.desktop import applications_folder, for_system, home_folder
from symscout.system.programs import which

PROGRAM = "symscout"
# Without -P, a repository's own modules could be imported.
_AS_MODULE = ("-P", "-m", PROGRAM)


class Scope(StrEnum):
    PROJECT = "project"
    USER = "user"


@dataclass(frozen=True)
class Places:
    root: Path
    environment: Mapping[str, str]

    @cached_property
    def home(self) -> Path:
        return home_folder(self.environment)

    @property
    def has_project(self) -> bool:
        """False in the home folder, where a project's files would be taken for the user's."""
        return not self.home.resolve().is_relative_to(self.root)

    def top(self, scope: Scope) -> Path:
        return self.root if scope is Scope.PROJECT else self.home

    def path(self, scope: Scope, template: str) -> Path:
        return self.top(scope) / template.format_map(self._folders)

    @cached_property
    def _folders(self) -> dict[str, Path]:
        """What a template's fields stand for. One command asks for hundreds of paths."""
        config = self._folder("XDG_CONFIG_HOME", ".config")
        roaming = self._folder("APPDATA", "AppData/Roaming")
        return {
            "home": self.home,
            "config": config,
            "applications": applications_folder(self.home, on_windows=roaming, on_linux=config),
            "claude": self._folder("CLAUDE_CONFIG_DIR", ".claude"),
            "claude_state": self._folder("CLAUDE_CONFIG_DIR", ""),
            "codex": self._folder("CODEX_HOME", ".codex"),
            "gemini_home": self._folder("GEMINI_CLI_HOME", ""),
            "devin": for_system(config, on_windows=roaming) / "devin",
        }

    def shown(self, scope: Scope, path: Path) -> str:
        if not path.is_relative_to(self.top(scope)):
            return str(path)
        return "~/" * (scope is Scope.USER) + path.relative_to(self.top(scope)).as_posix()

    def which(self, program: str) -> str | None:
        return which(program, self._path)

    @property
    def own_program(self) -> str | None:
        """Our command on PATH, if a client can start it without a shell."""
        return which(PROGRAM, self._path, or_script=False)

    @property
    def _path(self) -> str:
        return self.environment.get("PATH", os.defpath)

    def may_run(self, program: str) -> bool:
        # Only the client knows what a variable or a relative path stands for.
        is_relative = bool(os.path.dirname(program)) and not Path(program).anchor
        return is_relative or "{" in program or bool(self.which(program))

    def command(self, scope: Scope) -> tuple[str, ...]:
        """A project's files are shared, so they get the bare name if that works.

        The user's get the full path, since an editor seldom has the PATH of a shell.
        """
        found = self.own_program
        if found and scope is Scope.PROJECT:
            return (PROGRAM,)
        if found := found or which(PROGRAM, sysconfig.get_path("scripts"), or_script=False):
            return (os.path.abspath(found),)
        return (sys.executable, *_AS_MODULE)

    def _folder(self, variable: str, usual: str) -> Path:
        return self.home / (self.environment.get(variable) or usual)


def is_our_command(words: Sequence[str]) -> bool:
    """Whether `Places.command` could have given it."""
    return tuple(words[1:]) == _AS_MODULE or [Path(word).stem for word in words] == [PROGRAM]
