"""Choose the environment of each project in a repository. Its folder is called a prefix."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from symscout.core.memory import Memo
from symscout.core.paths import folders_above, folders_from, joined
from symscout.languages.packages import first
from symscout.languages.supported.python.projects import MANIFESTS
from symscout.multirepo.libraries.environments.base import Project
from symscout.multirepo.libraries.environments.folders import (
    UserFolders,
    metadata_text,
    real,
)
from symscout.multirepo.libraries.environments.python.interpreters import (
    CONFIG,
    Interpreter,
    interpreter_at,
    interpreter_in,
)
from symscout.multirepo.libraries.environments.python.managers import Managers

_USUAL_NAMES = (".venv", "venv", "env", ".env", ".virtualenv", ".conda", ".pixi/envs/default")
_CONDA_FILES = ("environment.yml", "environment.yaml")
_MANIFEST_ENDS = (*(glob.rpartition("*")[2] for glob in MANIFESTS), "Pipfile", *_CONDA_FILES)


class Prefix(NamedTuple):
    folder: Path
    # No file of the repository is in it or has chosen it, so the paths in it are the user's.
    is_users_own: bool


class Prefixes:
    def __init__(self, project: Project) -> None:
        self._project, self._root = project, project.root
        self._user = UserFolders(project.variables)
        self._managers = Managers(self._user)
        self._by_project = Memo[str, Prefix | None](self._choose)
        self._own = Memo[str, Prefix | None](lambda folder: self._first(self._made_for(folder)))

    @cached_property
    def all(self) -> list[Prefix]:
        found = (self._by_project[folder] for folder in sorted(self._projects))
        return list(dict.fromkeys(filter(None, found)))

    def of(self, path: str) -> Prefix | None:
        """A file outside every project that has one gets the repository's only one."""
        found = self._by_project[next(f for f in folders_above(path) if f in self._projects)]
        return found or (self.all[0] if len(self.all) == 1 else None)

    def interpreter(self, prefix: Prefix) -> Interpreter | None:
        """`pyvenv.cfg` may be the repository's, and then counts only if it names a known Python."""
        config = metadata_text(prefix.folder / CONFIG)
        if not (home := self._user.at(first(r"^home\s*=(.+)", config))):
            return interpreter_in(prefix.folder)
        found = interpreter_at(home, first(r"^version(?:_info)?\s*=\s*(\d+(?:\.\d+){1,2})", config))
        is_known = (
            found is None
            or not prefix.folder.is_relative_to(self._root)
            or self._managers.keeps(found.standard)
            or any(found == interpreter_at(each, found.version) for each in self._on_path)
        )
        return found if is_known else None

    @cached_property
    def _on_path(self) -> list[Path]:
        """An active environment puts its own folder there, whose links may lead anywhere."""
        return [each for each in self._user.listed("PATH") if not self._is_inside(each)]

    def _is_inside(self, path: Path) -> bool:
        return any(real(each).is_relative_to(self._root) for each in (path, *path.parents))

    @cached_property
    def _projects(self) -> set[str]:
        return {"", *map(posixpath.dirname, self._project.layout.with_suffix(*_MANIFEST_ENDS))}

    def _choose(self, project: str) -> Prefix | None:
        """A project's own comes before one that happens to be active."""
        above = [folder for folder in folders_from(project) if folder in self._projects]
        own = next(filter(None, (self._own[folder] for folder in above)), None)
        return own or self._first(self._shared(above))

    def _made_for(self, project: str) -> Iterator[Prefix]:
        place, for_uv = self._root / project, self._project.variables.get("UV_PROJECT_ENVIRONMENT")
        if for_uv and joined(project, "uv.lock") in self._project.layout.paths:
            yield from self._admitted([place / for_uv])
        yield from self._admitted(place / name for name in _USUAL_NAMES)
        yield from self._admitted(self._managers.made_for(place))

    def _shared(self, projects: list[str]) -> Iterator[Prefix]:
        user, managers = self._user, self._managers
        yield from self._admitted(user.listed("VIRTUAL_ENV"))
        for name in self._declared(projects, _CONDA_FILES, r"""^name:[ \t"']*([^\s"']+)"""):
            yield from self._admitted(managers.of_conda(name), is_chosen=True)
        yield from self._admitted(user.listed("CONDA_PREFIX"))
        yield from self._admitted(managers.of_pyenv(user.variables.get("PYENV_VERSION", "")))
        for version in self._declared(projects, (".python-version",), r"^(\w\S*)"):
            yield from self._admitted(managers.of_pyenv(version), is_chosen=True)

    def _declared(self, projects: list[str], names: tuple[str, ...], pattern: str) -> list[str]:
        texts = (metadata_text(self._root / each / name) for each in projects for name in names)
        return [found for text in texts if (found := first(pattern, text))]

    def _admitted(self, paths: Iterable[Path], *, is_chosen: bool = False) -> Iterator[Prefix]:
        """A link in the repository may lead only to where the user's tools keep environments."""
        for path in filter(os.path.isdir, paths):
            folder, is_inside = real(path), self._is_inside(path)
            if not is_inside:
                is_active = folder in map(real, self._user.listed("CONDA_PREFIX"))
                yield Prefix(folder, is_active or not is_chosen)
            elif folder.is_relative_to(self._root) or self._managers.keeps(folder):
                yield Prefix(folder, False)

    @staticmethod
    def _first(prefixes: Iterable[Prefix]) -> Prefix | None:
        return next((each for each in prefixes if _is_environment(each.folder)), None)


def _is_environment(folder: Path) -> bool:
    """A virtual environment, or a whole Python, as conda and pyenv install it."""
    return os.path.isfile(folder / CONFIG) or interpreter_in(folder) is not None
