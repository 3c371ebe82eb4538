"""One installed crate: its modules, which are found as a look-up reaches them."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

from symscout.core.facts import Inclusion, Interface
from symscout.core.paths import folders_above, is_inside, joined
from symscout.languages.imports import Target, any_of
from symscout.multirepo.libraries.environments.cargo.contents import Contents, contents_of
from symscout.multirepo.libraries.environments.scanning import scanned, text_at
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.libraries.sources import FolderSource

_RENAMED = re.compile(r"^(?:pub )?extern crate (\w+) as (\w+);", re.M)
_NOT_LIBRARY_CODE = frozenset({"tests", "tests.rs", "benches", "examples", "target"})


@dataclass(eq=False)
class Crate:
    """Its paths are those within the library, which for the standard one holds several crates."""

    library: Library
    root: str
    heading: Callable[[str], Interface]

    @property
    def target(self) -> Target:
        return Target(self.library.cite(self.root))

    @cached_property
    def contents(self) -> Contents:
        source, folder = self.library.source, posixpath.dirname(self.root)
        if self.library.is_standard:
            return _standard_contents(source.place, folder, source.stamp([self.root]))
        return scanned(source, list(filter(_is_code, source.paths(folder))), contents_of)

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The crates that its root gives another name, by that name."""
        text = text_at(self.library.source.place, self.root)
        return {alias: name for name, alias in _RENAMED.findall(text)}

    def submodule(self, path: str, name: str) -> Target | None:
        file, _, scope = path.partition("#")
        if name == "super":
            return Target(self.library.cite(parent)) if (parent := self._parent(file)) else None
        declared = [each for each in self._declared(file) if each[:2] == (scope, name)]
        # A macro may declare it. Where file names ignore case, a type must not pass for a module.
        wanted = declared or [Inclusion(scope, name)] * name.islower()
        found = (next(self._files_of(file, each, bool(declared)), None) for each in wanted)
        return any_of(self.library.cite(each) for each in found if each)

    def _declared(self, file: str) -> tuple[Inclusion, ...]:
        return self.heading(self.library.cite(file)).inclusions

    def _files_of(self, file: str, module: Inclusion, is_declared: bool) -> Iterator[str]:
        beside, name = posixpath.split(file)
        folders = [beside if name == "mod.rs" or file == self.root else file.removesuffix(".rs")]
        # A file that `#[path]` loads has its children beside it.
        for folder in [*folders, beside] if is_declared else folders:
            inner = joined(folder, module.scope.replace(".", "/"))
            stem = joined(inner, module.module.removeprefix("r#"))
            named = [joined(inner if module.scope else beside, module.path)]
            paths = named if module.path else [f"{stem}.rs", f"{stem}/mod.rs"]
            yield from (path for path in paths if path != file and self.library.source.has(path))

    def _parent(self, file: str) -> str | None:
        """By where the file lies, since to follow every declaration would parse the whole crate."""
        top, own = posixpath.dirname(self.root), file.removesuffix("/mod.rs")
        for folder in folders_above(own):
            if file == self.root or not is_inside(folder, top):
                break
            options = [self.root] if folder == top else [f"{folder}.rs", f"{folder}/mod.rs"]
            if parent := next(filter(self.library.source.has, options), None):
                scope = posixpath.dirname(own)[len(folder) :].strip("/").replace("/", ".")
                is_inline = scope and any(each.scope == scope for each in self._declared(parent))
                return f"{parent}#{scope}" if is_inline else parent
        return None


def _is_code(path: str) -> bool:
    return path.endswith(".rs") and _NOT_LIBRARY_CODE.isdisjoint(path.split("/"))


@lru_cache(maxsize=12)
def _standard_contents(place: Path, folder: str, _stamp: str) -> Contents:
    """A toolchain is replaced whole, so its hundreds of files are not checked for each request."""
    source = FolderSource(place, _is_code)
    return scanned(source, source.paths(folder), contents_of)


class Crates(Protocol):
    """The crates that a repository can use, as its `CargoEnvironment` finds them."""

    def crate_named(self, name: str, importer: str) -> Crate | None: ...
    def crate_of(self, path: str) -> Crate | None: ...
    def macro_crates(self, name: str, user: str) -> list[Crate]: ...
    def standard_crates(self) -> list[Crate]: ...
