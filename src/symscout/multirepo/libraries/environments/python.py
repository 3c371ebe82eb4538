"""Python's virtual environments, and the standard library that each was made from."""

import csv
import os
import posixpath
import re
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from symscout.core.relations import grouped
from symscout.indexer.reading import manifest_text
from symscout.languages.imports import Target, folders_above, joined
from symscout.languages.packages import first
from symscout.languages.supported.python.manifests import PYTHON
from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.multirepo.libraries.sources import FolderSource

_SUFFIXES = (".py", ".pyi")
_CONFIG = "pyvenv.cfg"
_MOST_METADATA_BYTES = 16 << 20
_DISTRIBUTION = re.compile(r"(?P<name>[^-]+)-(?P<version>[^-]+)\.dist-info")


class _Distribution(NamedTuple):
    name: str
    version: str
    paths: frozenset[str]
    # The first steps of its modules' names.
    tops: frozenset[str]


class PythonEnvironment(Environment):
    ecosystem = PYTHON

    def libraries(self) -> list[Library]:
        return [*self._standard, *(library for library, _ in self._installed)]

    def locate(self, module: str, importer: str) -> Target | None:
        dotted = module.lstrip(".")
        if level := len(module) - len(dotted):
            citation = read_citation(importer)
            above = list(folders_above(citation.path)) if citation else []
            if level > len(above):
                return None
            return self._at(joined(above[level - 1], dotted.replace(".", "/")))
        if not self._prefix and dotted.partition(".")[0] not in sys.stdlib_module_names:
            self.project.warn(
                "No Python environment was found, so calls into libraries are not followed. "
                "Make one in .venv, or set VIRTUAL_ENV."
            )
        return self._at(dotted.replace(".", "/"))

    def submodule(self, path: str, name: str) -> Target | None:
        citation = read_citation(path)
        folder, file = posixpath.split(citation.path if citation else "")
        is_package = folder and (not file or file.startswith("__init__."))
        return self._at(joined(folder, name)) if is_package else None

    def _at(self, stem: str) -> Target | None:
        libraries = [*self._standard, *self._by_top.get(stem.partition("/")[0], ())]
        for suffix in _SUFFIXES:
            for library in libraries:
                for path in (f"{stem}/__init__{suffix}", stem + suffix):
                    if library.source.has(path):
                        return Target(library.cite(path))
        # A namespace package is a bare folder, which several distributions may share.
        holding = (each for each in libraries if stem and each.source.paths(stem))
        return next((Target(each.cite(f"{stem}/")) for each in holding), None)

    @cached_property
    def _prefix(self) -> Path | None:
        """The project's own environment comes before one that happens to be active."""
        root = self.project.root
        inside = [root / name for name in (".venv", "venv", "env")]
        folders = [folder for folder in inside if not folder.is_symlink()]
        if active := self.project.variables.get("VIRTUAL_ENV"):
            folders.append(Path(os.path.realpath(active)))
        return next((folder for folder in folders if (folder / _CONFIG).is_file()), None)

    @cached_property
    def _standard(self) -> list[Library]:
        if self._prefix is None:
            return []
        config = manifest_text(self._prefix, _MOST_METADATA_BYTES, _CONFIG)
        version = first(r"^version(?:_info)?\s*=\s*(\d+\.\d+(?:\.\d+)?)", config)
        home = Path(os.path.realpath(first(r"^home\s*=(.+)", config)))
        short = ".".join(version.split(".")[:2])
        return [
            Library(PYTHON.name, "python", version, FolderSource(folder, _is_standard), True)
            for folder in (home.parent / "lib" / f"python{short}", home / "Lib")
            if version and (folder / "os.py").is_file()
        ]

    @cached_property
    def _installed(self) -> list[tuple[Library, frozenset[str]]]:
        return [
            (Library(PYTHON.name, name, version, FolderSource(site, paths.__contains__)), tops)
            for site in self._site_folders()
            for name, version, paths, tops in _distributions(site, site.stat().st_mtime_ns)
        ]

    @cached_property
    def _by_top(self) -> dict[str, list[Library]]:
        return grouped((top, library) for library, tops in self._installed for top in tops)

    def _site_folders(self) -> Iterator[Path]:
        if prefix := self._prefix:
            found = (*prefix.glob("lib/python*/site-packages"), prefix / "Lib" / "site-packages")
            yield from (each for each in found if each.is_dir() and each.resolve() == each)


def _is_standard(path: str) -> bool:
    top = path.partition("/")[0].removesuffix(".py")
    return path.endswith(".py") and top in sys.stdlib_module_names


@lru_cache(maxsize=16)
def _distributions(site: Path, _modified: int) -> list[_Distribution]:
    """Installing or removing one changes the folder's time, so they are then read again."""
    found = []
    for name in sorted(os.listdir(site)):
        if (named := _DISTRIBUTION.fullmatch(name)) and not (site / name).is_symlink():
            record = manifest_text(site, _MOST_METADATA_BYTES, f"{name}/RECORD")
            rows = csv.reader(record.splitlines())
            paths = frozenset(row[0] for row in rows if row and row[0].endswith(_SUFFIXES))
            tops = frozenset(re.split(r"[./]", path)[0] for path in paths)
            name = PYTHON.canonical(named["name"])
            found.append(_Distribution(name, named["version"], paths, tops))
    return found
