"""Find the installed libraries that a request names, however it spells them."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, nearest_few, suggestion
from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.languages.registry import family_of
from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.multirepo.libraries.sources import PartOfSource

_STANDARD = frozenset({"std", "stdlib", "standard", "standardlibrary"})
_WITH_VERSION = re.compile(r"(?P<name>.+?)(?:@|==)(?P<version>[^/]+)/?")
# Go ends a module's name with its major version.
_LAST_STEP = re.compile(r"(?:.*[/:])??([^/:]+)(?:/v\d+)?")
_IMPORT_NAME = re.compile(r"@?\w[\w./:-]*")


class InstalledLibraries:
    def __init__(self, environments: Mapping[str, Environment], own: Sequence[FileRecord]) -> None:
        """`environments` go by family of languages. `own` are the repository's files."""
        self._environments, self._own = environments, own

    @cached_property
    def _all(self) -> dict[Library, Environment]:
        return {each: place for place in self._environments.values() for each in place.libraries()}

    def chosen(self, names: Iterable[str], paths: Iterable[str], *, direct: bool) -> list[Library]:
        """Those of some names and cited paths, and perhaps the direct dependencies."""
        found = list(filter(self._is_direct, self._all)) if direct else []
        found += [library for name in names for library in self._named(name)]
        found += [library for path in paths for library in self.holding(path)]
        return list(map(_merged, grouped((each.label, each) for each in found).values()))

    def missing(self) -> list[str]:
        """The names of the direct dependencies that are not installed."""
        return [name for place in self._environments.values() for name in place.missing()]

    def _named(self, text: str) -> list[Library]:
        """Usually one. A name may be installed in several versions, or for several ecosystems."""
        written = _WITH_VERSION.fullmatch(text := text.strip())
        name, version = written.groups() if written else (text, "")
        if not (found := next(filter(None, self._meanings(name)), [])):
            raise self._unknown(name)
        labels = sorted({library.label for library in found})
        if version:
            found = [each for each in found if _bare(each.version) == _bare(version)]
            if not found:
                message = f"{text!r:.200} is not installed."
                raise SymscoutError(ErrorCode.NOT_FOUND, message, suggestion(labels), labels)
        found = list(filter(self._is_direct, found)) or found
        if len({_folded(library.name) for library in found if not library.is_standard}) > 1:
            message = f"{text!r:.200} names {len(labels)} libraries."
            raise SymscoutError(ErrorCode.AMBIGUOUS, message, "Pass one of them.", labels)
        return found

    def holding(self, path: str) -> list[Library]:
        """The library that a cited file, folder or glob is in, if any."""
        if not (cited := read_citation(f"{path.rstrip('/')}/.")):
            return []
        places = self._environments.values()
        return [each for place in places for each in place.find(cited.name, cited.version)][:1]

    def lacking(self, path: str) -> SymscoutError | None:
        """The error for a citation of an installed library that leads to no file."""
        if not (cited := read_citation(path) or read_citation(f"{path.rstrip('/')}/.")):
            return None
        if not (holding := self.holding(path)):
            labels = sorted({each.label for each in self._all if each.name == cited.name})
            near = [f"{label}/{cited.path}" for label in labels]
            message = f"{cited.name}@{cited.version:.100} is not installed."
            error = SymscoutError(ErrorCode.NOT_FOUND, message, suggestion(near), near)
            return error if near else None
        library = holding[0]
        beside = library.source.paths(posixpath.dirname(cited.path), recursive=False)
        names = {each.lower(): library.cite(each) for each in beside}
        near = [names[each] for each in nearest_few(cited.path, names)]
        listing = hints.call("search_text", regex=".", library=[library.label], output="files")
        message = f"No file {cited.path!r:.300} in {library.label}."
        if cited.path == ".":
            message, near = f"{library.label} is a library, not a file.", []
        hint = suggestion(near) or f"{listing} lists its files."
        return SymscoutError(ErrorCode.NOT_FOUND, message, hint, near)

    def citations_of(self, real: Path) -> Iterator[str]:
        """How the libraries that have a real file or folder cite it."""
        for library in self._all:
            if real.is_relative_to(library.source.place):
                path = "/".join(real.relative_to(library.source.place).parts)
                if library.source.paths(path) if real.is_dir() else library.source.has(path):
                    yield library.cite(path)

    def _is_direct(self, library: Library) -> bool:
        return library in self._all and self._all[library].is_direct(library)

    def _meanings(self, name: str) -> Iterator[list[Library]]:
        """The likeliest first."""
        folded = _folded(name)
        yield [each for each in self._all if each.name == name]
        yield [each for each in self._all if _folded(each.name) == folded]
        yield [each for each in self._all if each.is_standard and folded in _STANDARD]
        yield list(self._imported(name)) if _IMPORT_NAME.fullmatch(name) else []
        yield [each for each in self._all if _folded(_last_step(each.name)) == folded]
        # Coordinates, as in `group:artifact`, where the library goes by the second alone.
        yield [each for each in self._all if each.name == name.rpartition(":")[2]]

    def _imported(self, module: str) -> Iterator[Library]:
        files = sorted(self._own, key=lambda file: -file.path.count("/"))
        nearest_root = {family_of(file.language): file.path for file in files}
        for family, environment in self._environments.items():
            importer = nearest_root.get(family)
            target = environment.locate(module, importer) if importer else None
            located = target and target.path
            for path in [located] if located else environment.files_declaring(module):
                for library in self.holding(path):
                    yield _module_of(library, module, path) if library.is_standard else library

    def _unknown(self, name: str) -> SymscoutError:
        spellings = {_last_step(each.name).lower(): each.name for each in self._all}
        spellings |= {each.name.lower(): each.name for each in self._all}
        near = list(dict.fromkeys(spellings[each] for each in nearest_few(name, spellings)))
        otherwise = f"{hints.call('list_libraries')} lists them." if self._all else "None is found."
        message = f"No installed library is named {name!r:.200}."
        return SymscoutError(ErrorCode.NOT_FOUND, message, suggestion(near) or otherwise, near)


def _module_of(standard: Library, module: str, cited: str) -> Library:
    """Whoever names `json` does not mean the whole standard library."""
    path = cited.removeprefix(standard.cite(""))
    stem = posixpath.splitext(path)[0]
    is_own_file = posixpath.basename(stem) == re.split(r"[./:]", module)[-1]
    parts = [path, stem] if is_own_file else [posixpath.dirname(path)]
    return replace(standard, source=PartOfSource(standard.source, parts))


def _merged(same: list[Library]) -> Library:
    """Of several with one label: the first, which citations lead to, or else all the parts."""
    if whole := [each for each in same if not isinstance(each.source, PartOfSource)]:
        return whole[0]
    sources = [each.source for each in same if isinstance(each.source, PartOfSource)]
    parts = [part for source in sources for part in source.parts]
    return replace(same[0], source=PartOfSource(sources[0].whole, parts))


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _bare(version: str) -> str:
    return version.removeprefix("v")


def _last_step(name: str) -> str:
    return found[1] if (found := _LAST_STEP.fullmatch(name)) else name
