"""Where the `go` command keeps downloaded modules and the standard library."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from symscout.languages.packages import first
from symscout.multirepo.libraries.environments.folders import UserFolders, metadata_text, real
from symscout.multirepo.libraries.environments.go.build_list import Release, version_order
from symscout.multirepo.libraries.environments.go.platforms import PROCESSOR, SYSTEM
from symscout.multirepo.libraries.environments.scanning import (
    program_on_path,
    real_below,
)

_MODULE = re.compile(r"[\w~-][\w.~-]*(?:/[\w~-][\w.~-]*)*@v[\w.+-]+")


class GoPlaces:
    def __init__(self, variables: Mapping[str, str], root: Path) -> None:
        self._user, self._root = UserFolders(variables), root

    def downloaded(self, release: Release) -> Path | None:
        label = "@".join(release)
        # Capitals are escaped, for file systems that ignore case.
        escaped = re.sub("[A-Z]", lambda letter: f"!{letter[0].lower()}", label)
        return real_below(self._module_cache, escaped) if _MODULE.fullmatch(label) else None

    def standard(self, asked: str) -> tuple[str, Path] | None:
        """Its version and source. Go downloads a newer toolchain if a module asks for one."""
        installed = self._installed
        if not installed or version_order(installed[0]) < version_order(asked):
            exact = asked if asked.count(".") != 1 or "rc" in asked else f"{asked}.0"
            toolchain = Release("golang.org/toolchain", f"v0.0.1-go{exact}.{SYSTEM}-{PROCESSOR}")
            return _standard_in(self.downloaded(toolchain)) or installed
        return installed

    @cached_property
    def _installed(self) -> tuple[str, Path] | None:
        if folder := self._setting("GOROOT"):
            return _standard_in(real(folder))
        program = program_on_path("go", self._user, self._root)
        return _standard_in(program.parent.parent if program else None)

    @cached_property
    def _module_cache(self) -> Path:
        workspace = self._setting("GOPATH") or self._user.home / "go"
        return real(self._setting("GOMODCACHE") or workspace / "pkg" / "mod")

    def _setting(self, name: str) -> Path | None:
        """The first folder that it lists."""
        text = self._user.variables.get(name) or first(rf"^{name}=(.*)", self._written)
        return self._user.at(text.split(os.pathsep)[0])

    @cached_property
    def _written(self) -> str:
        """What `go env -w` has set."""
        return metadata_text(real(self._user.named("GOENV") or self._user.config / "go" / "env"))


def _standard_in(root: Path | None) -> tuple[str, Path] | None:
    if root is None:
        return None
    # Debian links these to a shared folder.
    stamp, source = real(root / "VERSION"), real(root / "src")
    version = first(r"\Ago(\d[\w.]*)", metadata_text(stamp))
    return (version, source) if version and source.is_dir() else None
