"""Where Python's tools keep environments and interpreters, outside any project."""

import base64
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from symscout.languages.packages import read_toml, string, table
from symscout.multirepo.libraries.environments.folders import (
    UserFolders,
    metadata_text,
    names_in,
    real,
)
from symscout.system.desktop import for_system

_CONDAS = ("miniconda3", "anaconda3", "miniforge3", "mambaforge", "micromamba", ".conda")
_SYSTEM_PYTHONS = (
    *("/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/Cellar", "/nix/store"),
    *("/opt/homebrew", "/opt/local", "/opt/conda", "/opt/hostedtoolcache"),
    *("/Library", "/Applications/Xcode.app", "/home/linuxbrew", "C:/Program Files"),
)


class Managers:
    def __init__(self, user: UserFolders) -> None:
        self._user = user

    def made_for(self, project: Path) -> Iterator[Path]:
        """Each tool names an environment by a hash of its project's path."""
        yield from self._of_poetry(project)
        yield from _holding(self._pipenv, f"-{_hash(str(project / 'Pipfile'))}")
        yield from _holding(self._pdm, f"-{_hash(project.as_posix(), 'md5')}-")
        code = _hash(str(project))
        for name in names_in(self._hatch):
            yield self._hatch / name / code / name

    def of_conda(self, name: str) -> Iterator[Path]:
        """Names are only compared, so that none can climb out of a folder."""
        for folder in self._conda_folders:
            yield from (folder / each for each in names_in(folder) if each == name)
        yield from (each for each in self._known_to_conda if each.name == name)

    def of_pyenv(self, version: str) -> list[Path]:
        """`3.12` means the latest 3.12. pyenv-virtualenv's environments are versions too."""
        names = [each for each in names_in(self._pyenv) if f"{each}.".startswith(f"{version}.")]
        return [self._pyenv / each for each in sorted(names, key=_numbers, reverse=True)]

    def keeps(self, folder: Path) -> bool:
        """Whether a real path lies where the user's tools, or the system, install Pythons."""
        return any(folder.is_relative_to(real(each)) for each in self._folders)

    @cached_property
    def _folders(self) -> list[Path]:
        user = self._user
        return [
            *map(Path, (*_SYSTEM_PYTHONS, sys.base_prefix)),
            *(self._poetry, self._pipenv, self._pdm, self._hatch, self._pyenv),
            *self._condas,
            *self._conda_folders,
            *self._known_to_conda,
            *user.listed("CONDA_PREFIX"),
            user.named("UV_PYTHON_INSTALL_DIR") or user.xdg_data / "uv/python",
            *(each / "uv" for each in user.listed("APPDATA")),
            *(user.data / each for each in ("pypoetry", "pdm", "hatch", "Programs/Python")),
            *(user.home / each for each in (".virtualenvs", ".asdf/installs", ".rye/py")),
            user.xdg_data / "mise/installs",
        ]

    def _of_poetry(self, project: Path) -> list[Path]:
        """The one that `poetry env use` chose comes first."""
        mark = f"-{_hash(os.path.normcase(project))}-py"
        if len(found := _holding(self._poetry, mark)) > 1:
            chosen = read_toml(metadata_text(self._poetry / "envs.toml"))
            used = {f"{name}-py{table(chosen, name).get('minor')}" for name in chosen}
            found.sort(key=lambda each: each.name not in used)
        return found

    @cached_property
    def _poetry(self) -> Path:
        user = self._user
        settings = read_toml(metadata_text(real(user.config / "pypoetry/config.toml")))
        cache = (
            user.named("POETRY_CACHE_DIR")
            or user.at(string(settings.get("cache-dir")))
            or user.cache / for_system("pypoetry", on_windows="pypoetry/Cache")
        )
        written = string(table(settings, "virtualenvs").get("path"))
        return (
            user.named("POETRY_VIRTUALENVS_PATH")
            or user.at(written.replace("{cache-dir}", str(cache)))
            or cache / "virtualenvs"
        )

    @property
    def _pipenv(self) -> Path:
        user = self._user
        usual = for_system(user.xdg_data / "virtualenvs", on_windows=user.home / ".virtualenvs")
        return user.named("WORKON_HOME") or usual

    @property
    def _pdm(self) -> Path:
        return self._user.data / for_system("pdm/venvs", on_windows="pdm/pdm/venvs")

    @property
    def _hatch(self) -> Path:
        return (self._user.named("HATCH_DATA_DIR") or self._user.data / "hatch") / "env/virtual"

    @property
    def _pyenv(self) -> Path:
        usual = self._user.home / for_system(".pyenv", on_windows=".pyenv/pyenv-win")
        return (self._user.named("PYENV_ROOT") or usual) / "versions"

    @property
    def _condas(self) -> list[Path]:
        user = self._user
        return [*user.listed("MAMBA_ROOT_PREFIX"), *(user.home / each for each in _CONDAS)]

    @property
    def _conda_folders(self) -> list[Path]:
        return [*self._user.listed("CONDA_ENVS_PATH"), *(each / "envs" for each in self._condas)]

    @cached_property
    def _known_to_conda(self) -> list[Path]:
        lines = metadata_text(self._user.home / ".conda/environments.txt").splitlines()
        return list(filter(None, map(self._user.at, lines)))


def _hash(path: str, algorithm: str = "sha256") -> str:
    digest = hashlib.new(algorithm, os.fsencode(path), usedforsecurity=False).digest()
    return base64.urlsafe_b64encode(digest).decode()[:8]


def _holding(folder: Path, mark: str) -> list[Path]:
    """Those for the newest Python come first."""
    names = [name for name in names_in(folder) if mark in name]
    return [folder / name for name in sorted(names, key=_numbers, reverse=True)]


def _numbers(name: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", name)]
