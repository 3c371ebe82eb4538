"""Find Python modules without knowing `sys.path`."""

import posixpath
import sys
from functools import cache, cached_property

from symscout.languages.imports import ImportRule, Layout, Target, closeness, folders_above


class PythonImports(ImportRule):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._at = cache(self._find)
        self._is_package = cache(self._has_init)

    def locate(self, module: str, importer: str) -> Target | None:
        dotted = module.lstrip(".")
        tail = dotted.replace(".", "/")
        if level := len(module) - len(dotted):
            above = list(folders_above(importer))
            return self._at(posixpath.join(above[level - 1], tail)) if level <= len(above) else None
        if module == "conftest":
            others = (posixpath.join(f, "conftest.py") for f in folders_above(importer))
            found = self.layout.first(path for path in others if path != importer)
            return Target(found) if found else None
        top = dotted.partition(".")[0]
        if top == self.layout.name and self._is_package(""):
            return self._at(tail.partition("/")[2])
        for root in self._roots(top, importer):
            target = self._at(posixpath.join(root, tail))
            # A bare folder does not hide the standard library, nor does a neighbour in a package.
            if target and not (top in sys.stdlib_module_names and target.path.endswith("/")):
                return target
        return None

    def submodule(self, path: str, name: str) -> Target | None:
        folder, file = posixpath.split(path)
        is_package = not file or file.startswith("__init__.")
        return self._at(posixpath.join(folder, name)) if is_package else None

    def _roots(self, top: str, importer: str) -> list[str]:
        """The folders above a file that are not packages, then wherever such a package lies."""
        above = [folder for folder in folders_above(importer) if not self._is_package(folder)]
        if top in sys.stdlib_module_names:
            return above
        homes = sorted(self._homes.get(top, ()), key=lambda home: -closeness(f"{home}/", importer))
        return (
            [*homes[:1], *above, "src", *homes[1:], ""]
            if homes and not self._has(above, top)
            else [*above, "src", *homes]
        )

    def _has(self, roots: list[str], top: str) -> bool:
        """Whether a real module of this name, not just a folder, lies in one of the roots."""
        found = (self._at(posixpath.join(root, top)) for root in roots)
        return any(target and not target.path.endswith("/") for target in found)

    def _has_init(self, folder: str) -> bool:
        return posixpath.join(folder, "__init__.py") in self.layout.paths

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        """For each top-level package's name, the folders that hold one."""
        homes: dict[str, list[str]] = {}
        for path in self.layout.named("__init__.py"):
            home, name = posixpath.split(posixpath.dirname(path))
            if not self._is_package(home):
                homes.setdefault(name, []).append(home)
        return homes

    def _find(self, stem: str) -> Target | None:
        stem = stem.rstrip("/")
        package = posixpath.join(stem, "__init__")
        if found := self.layout.first(
            (f"{package}.py", f"{stem}.py", f"{package}.pyi", f"{stem}.pyi")
        ):
            return Target(found)
        return Target(f"{stem}/" if stem else "") if stem in self.layout.folders else None
