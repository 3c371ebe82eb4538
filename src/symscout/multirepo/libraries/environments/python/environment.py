"""Follow Python's imports into the environment of the file that has them."""

import os
import posixpath
import sys
from collections.abc import Iterator
from contextlib import suppress

from symscout.core.memory import Memo
from symscout.core.paths import folders_above, joined
from symscout.indexer.reading import SkippedFileError
from symscout.languages.imports import Target
from symscout.languages.supported.python.manifests import PYTHON
from symscout.multirepo.libraries.environments.base import Environment, Project
from symscout.multirepo.libraries.environments.python.installation import Installation
from symscout.multirepo.libraries.environments.python.lazy_imports import lazy_sources
from symscout.multirepo.libraries.environments.python.prefixes import Prefix, Prefixes
from symscout.multirepo.libraries.library import Library, read_citation

# The standard library puts these in `sys.modules` as it runs.
_ALIASES = {"os/path": os.path.__name__, "collections/abc": "_collections_abc"}
_MOST_LAZY_BYTES = 1 << 20
_NO_ENVIRONMENT = (
    "No Python environment was found, so calls into libraries are not followed. "
    "Make one in .venv, or set VIRTUAL_ENV."
)


class PythonEnvironment(Environment):
    ecosystem = PYTHON

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._prefixes = prefixes = Prefixes(project)
        self._at = Memo[Prefix, Installation](
            lambda prefix: Installation(project, prefix, prefixes.interpreter(prefix))
        )
        # By a library's label: its own imports stay in the environment where it was reached.
        self._reached_in: dict[str, Installation] = {}

    def libraries(self) -> list[Library]:
        installations = [self._at[prefix] for prefix in self._prefixes.all]
        if not installations:
            self.project.warn(_NO_ENVIRONMENT)
        for installed in (each for place in installations for each in place.installed):
            if installed.refusal:
                self.project.warn(installed.refusal)
        found = {(x.label, x.source.place): x for each in installations for x in each.libraries}
        return list(found.values())

    def find(self, name: str, version: str) -> list[Library]:
        installation = self._having(label := f"{name}@{version}")
        return installation.by_label[label] if installation else []

    def locate(self, module: str, importer: str) -> Target | None:
        dotted = module.lstrip(".")
        stem, level = dotted.replace(".", "/"), len(module) - len(dotted)
        installation, path = self._citing(importer)
        if installation and level:
            above = list(folders_above(path))[level - 1 :]
            return self._module(installation, joined(above[0], stem)) if above else None
        if installation:
            return self._module(installation, stem)
        # Frameworks' rules ask for `conftest` and `*.models`, which are the repository's own.
        if level or stem.startswith("*") or stem == "conftest":
            return None
        installation = self._at[prefix] if (prefix := self._prefixes.of(importer)) else None
        found = self._module(installation, stem) if installation else None
        if not found and (reason := self._why_not_followed(installation, dotted)):
            self.project.warn(reason)
        return found

    def submodule(self, path: str, name: str) -> Target | None:
        installation, inner = self._citing(path)
        folder, file = posixpath.split(inner)
        is_package = folder and (not file or file.startswith("__init__."))
        return (
            self._module(installation, joined(folder, name))
            if installation and is_package
            else None
        )

    def other_sources(self, path: str, name: str) -> Iterator[Target]:
        """What a module imports only when asked for it, and then what its stubs declare."""
        installation, inner = self._citing(path)
        if not installation or not inner.endswith(".py"):
            return
        stem = inner.removesuffix(".py").removesuffix("/__init__")
        for library, file in installation.files(stem):
            if file.endswith(".pyi"):
                yield self._cite(installation, library, file)
            elif file == inner:
                with suppress(SkippedFileError):
                    text = library.source.read(file, _MOST_LAZY_BYTES).decode(errors="replace")
                    found = (self.locate(module, path) for module in lazy_sources(text, name))
                    yield from filter(None, found)

    def _module(self, installation: Installation, stem: str) -> Target | None:
        stem = _ALIASES.get(stem, stem).replace("-stubs", "", 1)
        if found := next(installation.files(stem), None):
            return self._cite(installation, *found)
        library = installation.namespace(stem)
        return self._cite(installation, library, f"{stem}/") if library else None

    def _cite(self, installation: Installation, library: Library, path: str) -> Target:
        self._reached_in.setdefault(library.label, installation)
        return Target(library.cite(path))

    def _citing(self, path: str) -> tuple[Installation | None, str]:
        """The environment of a library's file or folder, and the path within the library."""
        if path in self.project.layout.paths or not (cited := read_citation(path)):
            return None, ""
        return self._having(cited.label), cited.path

    def _having(self, label: str) -> Installation | None:
        others = (self._at[prefix] for prefix in self._prefixes.all)
        having = (each for each in others if label in each.by_label)
        return self._reached_in.get(label) or next(having, None)

    def _why_not_followed(self, installation: Installation | None, module: str) -> str:
        """Why one of the repository's imports leads nowhere, if the user can learn from that."""
        top = module.partition(".")[0]
        if top in sys.stdlib_module_names:
            return ""
        if installation is None:
            return _NO_ENVIRONMENT
        if holders := installation.by_top.get(top):
            label = holders[0].library.label
            return holders[0].refusal or f"{label} has no Python source for {module}."
        if PYTHON.canonical(top) in self._required.keys() - installation.in_repositories:
            return f"{top} is not installed in {installation.prefix.folder}."
        return ""
