"""Find the installed libraries that a request names, however it spells them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, nearest_few, suggestion
from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.library import Library, read_citation
from symscout.view.unanalysed import family_of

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
        # Of two with one label, citations lead to the first.
        return [same[0] for same in grouped((each.label, each) for each in found).values()]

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

    def citations_of(self, real: Path) -> Iterator[str]:
        """How the libraries that have a real file cite it."""
        for library in self._all:
            if real.is_relative_to(library.source.place):
                path = real.relative_to(library.source.place).as_posix()
                yield from [library.cite(path)] * library.source.has(path)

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

    def _imported(self, module: str) -> Iterator[Library]:
        files = sorted(self._own, key=lambda file: -file.path.count("/"))
        nearest_root = {family_of(file.language): file.path for file in files}
        for family, environment in self._environments.items():
            if family in nearest_root and (to := environment.locate(module, nearest_root[family])):
                yield from self.holding(to.path)

    def _unknown(self, name: str) -> SymscoutError:
        spellings = {_last_step(each.name).lower(): each.name for each in self._all}
        spellings |= {each.name.lower(): each.name for each in self._all}
        near = list(dict.fromkeys(spellings[each] for each in nearest_few(name, spellings)))
        otherwise = f"{hints.call('list_libraries')} lists them." if self._all else "None is found."
        message = f"No installed library is named {name!r:.200}."
        return SymscoutError(ErrorCode.NOT_FOUND, message, suggestion(near) or otherwise, near)


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _bare(version: str) -> str:
    return version.removeprefix("v")


def _last_step(name: str) -> str:
    return found[1] if (found := _LAST_STEP.fullmatch(name)) else name
